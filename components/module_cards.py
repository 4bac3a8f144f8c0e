"""The submodule list, and the card that describes what is selected."""

import numpy as np
import pandas as pd
from dash import html

from ..core import Module
from ..core.arrays import Ints
from ..core.data.study import SIGNIFICANT_P
from ..core.export.columns import column, p_text
from ..core.rfim.explain import explain
from .widgets import Component, explained, note, view_link

LISTED = 60
NEIGHBORS = 8


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def submodule_list(communities: pd.DataFrame) -> Component:
    if communities.empty:
        return note("No two genes of the module interact. Raise H or the coupling.")
    divided = communities["submodule"].duplicated(keep=False)
    items = [
        view_link(
            [
                html.B(row.name),
                html.Span(f"{row.genes} genes, {count(row.loci, 'locus', 'loci')}", className="size"),
                html.Span(row.pathway, className="pathway"),
            ],
            "submodule",
            f"{'A community of submodule' if part else 'Submodule'} {row.submodule}. {row.pathway}",
            gene=row.lead,
            scope="submodule",
            pathway="",
        )
        for row, part in zip(communities.head(LISTED).itertuples(), divided, strict=False)
    ]
    rest = [note(f"{len(communities) - LISTED:,} smaller ones are in the gene table.")] * (len(communities) > LISTED)
    return items + rest


def _facts(module: Module, genes: Ints) -> str:
    study = module.study
    loci = study.positions.count_loci(genes, module.curve.model.loci_window)
    significant = (study.p[genes] < SIGNIFICANT_P).sum()
    return f"{count(len(genes), 'gene')} at {count(loci, 'locus', 'loci')}; {significant:,} with P < {SIGNIFICANT_P}."


def module_card(module: Module, hint: str = "") -> Component:
    if not module.size:
        return [html.H2("The module is empty"), note("Raise H or the number of genes.")]
    ask = view_link("Is it real?", tab="evidence")
    facts = html.P([_facts(module, module.members), " ", ask])
    return [
        html.H2(f"The module of {module.study.scores.name}"),
        facts,
        *([html.P(hint, className="caution")] if hint else []),
    ]


def community_card(module: Module, genes: Ints) -> Component:
    study, submodule = module.study, module.submodule[genes[0]]
    top = genes[np.argsort(study.p[genes], kind="stable")]
    whole = int((module.submodule == submodule).sum())
    place = f"A community of submodule {submodule}, which has {whole:,} genes." if whole > len(genes) else ""
    return [
        html.H2(" · ".join(study.genes[top[:3]])),
        html.P(f"{_facts(module, genes)} {place}"),
        html.Div(
            [_gene_link(study.genes[g], study.p[g]) for g in top[:14]] + ["…"] * (len(top) > 14), className="chips"
        ),
    ]


def _gene_link(gene: str, p: float, detail: str = "") -> Component:
    style = "chip red" if p < SIGNIFICANT_P else "chip"
    return view_link(gene, style, f"P = {p_text(p)}{detail}", gene=gene, scope="gene", pathway="")


def gene_card(module: Module, gene: int, submodule_terms: pd.DataFrame | None, stability: float | None) -> Component:
    curve, study = module.curve, module.study
    name, why = study.genes[gene], explain(curve, gene)
    entry_size = int((curve.entry <= curve.entry[gene]).sum())
    facts = [
        ("P", p_text(study.p[gene])),
        (_term("entry_field"), f"{curve.entry[gene]:.3f}"),
        (_term("degree"), f"{study.degree[gene]:,}"),
        (_term("stability"), "…" if stability is None else f"{stability:.0%}"),
    ]
    helpers = why.neighbors[why.neighbors["help"] > 0].head(NEIGHBORS)
    inside = int((why.neighbors["rank"] < module.size).sum())
    card = [
        html.H2([name, html.Span(study.description(name), className="subtitle")]),
        html.Dl([html.Div([html.Dt(label), html.Dd(value)]) for label, value in facts]),
        html.P(
            [
                html.B(_reason(module, gene, why.own)),
                f" Own z {why.own:+.2f}, support from neighbors {why.support:+.2f}, coupling {why.pull:+.2f}.",
                f" Neighbors in the module: {inside:,}.",
            ]
        ),
    ]
    if not module.mask[gene]:
        card.append(
            html.P(view_link(f"Grow the module to {entry_size:,} genes to include it", size=entry_size, field=None))
        )
    if len(helpers):
        links = [_gene_link(row.gene, row.p, f"; adds {row.help:.2f}") for row in helpers.itertuples()]
        card.append(html.Div([html.Span("Helped most by"), *links], className="chips"))
    if submodule_terms is not None:
        best = [html.Li(f"{t.name} ({t.overlap} genes, P = {p_text(t.p)})") for t in submodule_terms.itertuples()]
        card += [html.P(view_link("Its submodule's enrichment", scope="submodule", pathway="")), html.Ul(best)]
    return card


def _term(name: str) -> Component:
    return explained(*column(name)[:2])


def _reason(module: Module, gene: int, own: float) -> str:
    if not module.mask[gene]:
        return "Not in the module at this H."
    if module.curve.label == "ready-made":
        return "In by the field and couplings of the file."
    if own + module.field >= 0:
        return "In on its own signal."
    return (
        "In by its own signal and its neighbors."
        if module.study.p[gene] < SIGNIFICANT_P
        else "Absorbed by its neighbors."
    )

"""The contents of the Phenotype tab."""

from typing import Any

import numpy as np
import pandas as pd
from dash import html

from ..core import Module, Ranking, Subtypes
from ..core.arrays import Ints
from ..core.cipher.ranking import NO_PATH
from ..core.cipher.subtypes import SEPARATION_GENES
from ..core.convergence import Convergence
from ..core.export.columns import cell_text
from ..core.figures.theme import SUBTYPE_COLORS, abridged
from .grids import columns_of
from .module_cards import count
from .network import key
from .widgets import Component, note, static_table, view_link


def title(ranking: Ranking) -> Component:
    network = ranking.network
    return [ranking.name, html.Span("" if network.profile else network.ids[ranking.node], className="subtitle")]


def notes(ranking: Ranking) -> Component:
    network, known = ranking.network, int(ranking.known.sum())
    facts = (
        f"{count(known, 'known gene')} and {count(len(ranking.neighbors) - known, 'similar phenotype')}, in a "
        "network of "
        f"{network.gene_count:,} genes and {len(network.phenotypes):,} phenotypes "
        f"({', '.join(source.name for source in network.sources)})."
    )
    return [
        html.P(facts, className="note", title=" ".join(network.notes)),
        *(html.P(n, className="caution") for n in ranking.notes),
    ]


def rank_note(ranking: Ranking, threshold: float) -> Component:
    prioritized = f"{count(int((ranking.mht <= threshold).sum()), 'gene')} prioritized"
    if threshold == ranking.knee:
        return f"{prioritized}, at the knee."
    return [f"{prioritized}. ", view_link(f"Back to the knee ({ranking.knee:.4f})", rank_threshold=None, subtype=0)]


def ranking_rows(
    ranking: Ranking, threshold: float, subtypes: Subtypes | None, module: Module | None
) -> dict[str, list[Any]]:
    """The ranking alone at first; with its reasons and subtypes once they are ready."""
    table = subtypes.to_frame() if subtypes else ranking.to_frame().assign(credible=False, closest_reference="…")
    marks = [table["known"], table["credible"], table["mht"] <= threshold]
    table["status"] = np.select(marks, ["known", "credible", "prioritized"], "")
    if module:
        rows = module.study.locate(table["gene"].tolist())
        table["gwas_p"] = module.study.p_of(table["gene"].tolist())
        table["in_module"] = (rows >= 0) & module.mask[rows]
    return columns_of(table.drop(columns=["known", "credible", "prioritized"], errors="ignore"))


def subtype_chips(subtypes: Subtypes) -> Component:
    if subtypes.reason:
        return note(subtypes.reason)
    return [
        view_link(
            key(SUBTYPE_COLORS[number - 1], f"{number}: {abridged(name, 30)} ({len(subtypes.members(number))})"),
            "chip",
            f"Subtype {number}, near {name}",
            subtype=number,
            candidate="",
        )
        for number, name in enumerate(subtypes.names, 1)
    ]


def separation_table(subtypes: Subtypes, separation: pd.DataFrame) -> Component:
    table = static_table(separation, {"name": lambda row: {"subtype": row["subtype"], "candidate": ""}})
    return [table] + [note(f"Pairs are among the {SEPARATION_GENES} best-ranked genes.")] * (
        len(subtypes.genes) > SEPARATION_GENES
    )


def _gene_link(gene: str) -> Component:
    return view_link(gene, "chip", candidate=gene, subtype=0)


def convergence_panel(module: Module, both: Convergence) -> Component:
    against = (
        f"Against the module of {module.study.scores.name} ({module.size:,} genes) in the Module tab. {both.sentence}"
    )
    return [note(against), html.Div([_gene_link(gene) for gene in both.table["gene"][:300]], className="chips")]


def neighbor_table(subtypes: Subtypes) -> Component:
    table = subtypes.prioritization.neighbor_frame()
    if table.empty:
        return note("It has none.")
    columns = ["name", "node", "modularity", "credible", "similarity"] + ["shared_terms"] * table["shared_terms"].any()

    def opened(row: dict[str, Any]) -> dict[str, Any]:
        return {"candidate": row["node"], "subtype": 0} if pd.isna(row["similarity"]) else {"phenotype": row["node"]}

    return static_table(table[columns], {"name": opened})


def group_card(heading: str, text: str, genes: list[str], *, selected: bool) -> Component:
    chips = html.Div([_gene_link(gene) for gene in genes[:24]] + ["…"] * (len(genes) > 24), className="chips")
    return [_heading(heading, "", selected), html.P(text), chips]


def _heading(text: str, subtitle: str, selected: bool) -> Component:
    heading = html.H2([text, html.Span(subtitle, className="subtitle")])
    return html.Div(
        [heading, view_link("Clear", "quiet", candidate="", subtype=0)] if selected else heading, className="row"
    )


def reference_card(subtypes: Subtypes, node: int, genes: Ints) -> Component:
    network = subtypes.prioritization.ranking.network
    text = f"A similar phenotype, and the closest reference of {count(len(genes), 'new prioritized gene')}."
    card = group_card(network.labels[node], text, network.ids[genes].tolist(), selected=True)
    return [*card, html.P(view_link("Rank genes for this phenotype", phenotype=network.ids[node]))]


def candidate_card(subtypes: Subtypes, gene: int, module: Module | None) -> Component:
    ranking = subtypes.prioritization.ranking
    name = ranking.network.ids[gene]
    row = subtypes.to_frame().set_index("gene").loc[name]
    in_study = module.study.locate([name])[0] if module else -1
    facts = [
        ("Rank", NO_PATH if pd.isna(row["rank"]) else f"{row['rank']:,}"),
        ("MHT", NO_PATH if pd.isna(row["mht"]) else f"{row['mht']:.4f}"),
        ("Subtype", "–" if pd.isna(row["subtype"]) else str(row["subtype"])),
        ("GWAS P", cell_text("p", module.study.p_of([name])[0] if module else None)),
    ]
    if row["known"]:
        reason = "A known gene of this phenotype."
    elif pd.isna(row["mht"]):
        reason = "No path joins this gene to the phenotype, so it has no rank."
    else:
        status = "Credible" if row["credible"] else "Prioritized" if row["prioritized"] else "Not prioritized"
        reason = f"{status}. Its closest reference is {row['closest_reference']}."
    links = []
    if not pd.isna(row["subtype"]):
        links.append(view_link("Its subtype's enrichment", subtype=int(row["subtype"]), candidate=""))
    if module and in_study >= 0:
        where = "In the module" if module.mask[in_study] else "Not in the module"
        links.append(
            view_link(f"{where}: show it there", tab="module", gene=module.study.genes[in_study], scope="gene")
        )
    return [
        _heading(name, ranking.network.universe.description(name), True),
        html.Dl([html.Div([html.Dt(label), html.Dd(value)]) for label, value in facts]),
        html.P(reason),
        *map(html.P, links),
    ]

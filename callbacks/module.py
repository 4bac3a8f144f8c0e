"""The Module tab."""

from collections.abc import Iterator

import pandas as pd
from dash import html

from ..components import module_cards as cards
from ..components import network
from ..components.controls import offer
from ..components.direction import direction_choice
from ..components.enrichment import term_dots, term_rows
from ..components.grids import Cells, rows
from ..components.independence import independence_switch
from ..components.module_tab import (
    LOCUS_WINDOWS,
    PANES,
    SCOPES,
    SELECTS_GENE,
    SETTINGS_FOLDED,
    curve_steps,
    mark_switches,
    module_tab,
)
from ..components.verdict import FIRST_TEST, verdict_line
from ..components.widgets import Anchor, Children, Component, Content, caution, view_link
from ..core import Analysis, Model
from ..core.base.arrays import Ints
from ..core.data import built_in
from ..core.data.kinds import in_labels
from ..core.data.significance import threshold_label
from ..core.data.study import DIRECTIONS
from ..core.data.unused_seeds import seeds_outside
from ..core.module.rfim.models import MODELS
from ..core.module.submodules import submodule_of
from ..core.reporting.opening import what_was_found
from ..core.reporting.plots.module_scene import cap_notice, drawn_genes, mark_data
from ..core.reporting.plots.scenes import Caption
from ..server.fields import Field, Values
from ..server.screens import Outputs, Screen, panel
from ..server.view import View
from .common import SIZE, card_of_edge, gene_cards, layer_stages, rerun_stages, search_panel, size_panel
from .picture import color_panel, picture_panel

SETTINGS = ("coupling", "support", "locus_window")
STUDY = ("study", "network")
CURVE = (*STUDY, "gene_table", "keep_ids", "exclude_mhc", "direction", "model", *SETTINGS)
NETWORK_PANE = {"pane": "network"}


def _arguments(view: View) -> Values:
    return {
        "model": Model(view.model or None, **{name: getattr(view, name) for name in SETTINGS}),
        "direction": view.direction or None,
        "field": view.field if view.size is None else None,
    }


@panel("module-curve", "model-picker", "model-note", "coupling-slider", "support-slider", "window-picker", ignores=SIZE)
def curve_and_model(view: View, analysis: Analysis) -> Outputs:
    curve = analysis.curve
    automatic = "Automatic" if view.model else f"{curve.definition.title.capitalize()} (automatic)"
    values = {name: curve.settings.get(name, 0) for name in SETTINGS}
    return (
        curve_steps(curve, analysis.threshold),
        offer(
            {"": automatic} | {name: each.title.capitalize() for name, each in MODELS.items()},
            disabled=curve.definition not in MODELS.values(),
        ),
        curve.note if view.model else curve.choice,
        *({"value": values[name], "disabled": name not in curve.settings} for name in ("coupling", "support")),
        offer(LOCUS_WINDOWS, values["locus_window"], disabled="locus_window" not in curve.settings),
    )


@panel("module-folding", ignores=SIZE)
def folding(view: View, analysis: Analysis) -> Content:
    return {"genes": analysis.curve.default_size}


def _selects_submodule(_: int, caption: Caption) -> Values:
    return {"gene": caption.lead, "scope": "submodule"}


picture = picture_panel("module-network", _selects_submodule, NETWORK_PANE, sets_size=False)
colors = color_panel("module-network", NETWORK_PANE)


@panel("submodule-list", "shortfall", "cap-notice")
def submodules(view: View, analysis: Analysis) -> Outputs:
    module = analysis.module
    # A step of a gene or two short of the default size is not worth a notice.
    shortfall = module.shortfall if view.size is not None or module.size < 0.98 * module.wanted else ""
    return cards.submodule_list(analysis.submodules), caution(shortfall), caution(cap_notice(analysis))


@panel("module-marks", "module-network.marks", uses=["marks"], live=["marks", *SIZE], when=NETWORK_PANE)
def marks(view: View, analysis: Analysis) -> Iterator[Outputs]:
    drawn = analysis.curve.order[: drawn_genes(analysis.curve, analysis.module.size)]
    for genes in layer_stages(analysis, drawn):
        yield mark_switches(genes), mark_data(genes, view.marks)


@panel("gene-table", when={"pane": "genes"})
def gene_table(view: View, analysis: Analysis) -> Iterator[Content]:
    for genes in layer_stages(analysis):
        yield rows(genes, gene=Cells(96, pinned=True))


@panel("missing-table", "missing-note", ignores=SIZE, when={"pane": "missing"})
def missing_genes(view: View, analysis: Analysis) -> Outputs:
    study = analysis.study
    if study.scores.is_list:
        text = "The listed names that have no interaction. A known gene among them is a seed all the same."
        return rows(seeds_outside(study)), text
    if study.scores.is_lead_snps:
        alone = study.genes[analysis.loci.is_lead & (study.degree == 0)]
        text = f"Leads with no interaction: {len(alone):,}. They can be in the module all the same."
        return rows(pd.DataFrame({"gene": alone})), text
    missing = study.without_lone_genes.missing_significant(analysis.threshold)
    fate = (
        "Those with a known position can still enter the module, by their own signal"
        if study.lone_genes
        else "No module can hold them"
    )
    text = f"Genes with {threshold_label(analysis.threshold)} and no interaction: {len(missing):,}. {fate}."
    return rows(missing[["gene", "input_id", "p", "outcome"]]), f"{text} Another interactome may have them."


def _selected(view: View, analysis: Analysis) -> tuple[int | None, Ints | None]:
    """The selected gene, and its community if it is in the module."""
    gene, module = int(analysis.study.locate([view.gene])[0]), analysis.module
    if gene < 0:
        return None, None
    return gene, submodule_of(module, gene) if module.mask[gene] else None


@panel("selection-card", uses=["scope", "gene", "edge"])
def selection(view: View, analysis: Analysis) -> Iterator[list[Component]]:
    gene, community = _selected(view, analysis)
    if view.scope == "module":
        yield cards.module_card(analysis)
    elif view.scope == "gene" and (ends := network.edge_ends(view.edge)):
        yield [Anchor(view.edge).build(), *card_of_edge(analysis, ends)]
    elif not view.gene:
        hints = {
            "gene": "Click a gene or an edge, or find a gene by name.",
            "submodule": "Click a submodule, in the picture or in the list.",
        }
        yield cards.module_card(analysis, hints[view.scope])
    elif view.scope == "gene" or gene is None:
        for card in gene_cards(analysis, view.gene, in_network_view=True, opens_pathways=True):
            yield [Anchor(view.gene).build(), *card]
    elif community is None:
        yield cards.module_card(analysis, f"{view.gene} is not in the module at this size, so it has no submodule.")
    else:
        yield cards.submodule_card(analysis, community)


@panel("pathway-card", uses=["pathway"], when={"pathway": True})
def pathway(view: View, analysis: Analysis) -> Iterator[list[Component]]:
    for stage in rerun_stages(analysis):
        yield cards.pathway_card(stage, view.pathway)


@panel("module-found", live=SIZE)
def opening(view: View, analysis: Analysis) -> Iterator[Component]:
    for stage in rerun_stages(analysis):
        yield html.Span(text := what_was_found(stage), title=text)


@panel("example-note", uses=["study"])
def example(view: View) -> Children:
    return cards.example_note(view.dataset("study").name) if view.study in built_in.BUILT_IN else None


@panel("direction-choice", uses=["study"])
def direction(view: View) -> Children:
    """It needs no analysis, so it stays when a direction has too few genes."""
    return direction_choice(view.dataset("study"))


@panel("verdict-line", ignores=SIZE)
def verdict(view: View, analysis: Analysis) -> Iterator[Component]:
    if not analysis.ready("verdict"):
        yield FIRST_TEST
        yield verdict_line(analysis, analysis.verdict_on_all_edges, is_first_half=True)
    yield verdict_line(analysis, analysis.verdict)


@panel("study-findings", ignores=SIZE, when={"scope": "module"})
def study_findings(view: View, analysis: Analysis) -> Children:
    return [caution(in_labels(text)) for text in analysis.cautions]


@panel("candidates-line", ignores=SIZE, when={"scope": "module"})
def candidates(view: View, analysis: Analysis) -> Children:
    found = analysis.candidates
    return None if found is None else [found.sentence, " ", view_link("See the loci", tab="loci")]


@panel("enrichment-note", "dot-plot", "enrichment-table", "submodule-terms", uses=["scope", "gene", "grouped"])
def enrichment(view: View, analysis: Analysis) -> Iterator[Outputs]:
    gene, community = _selected(view, analysis)
    for stage in rerun_stages(analysis):
        found, best = stage.enrichment, None
        whole = "list" if found.of_seeds else "module"
        within = None if community is None else found.within(community)
        if view.scope == "gene" and gene is not None:
            heading = f"Its pathways, by their enrichment in the {whole}. "
            terms = found.of_gene(gene, grouped=view.grouped)
            best = cards.submodule_terms(within.leading_terms(limit=30)) if within and len(within.genes) > 1 else None
        elif view.scope == "submodule" and within:
            heading, found, terms = "Its enrichment. ", within, within.leading_terms(grouped=view.grouped)
        else:
            heading, terms = f"The {whole}'s pathways. ", found.leading_terms(grouped=view.grouped)
        filled = " Filled dots are significant." if view.scope != "gene" and terms["marked"].any() else ""
        said = [html.B(heading), found.statement + filled, independence_switch(analysis.study)]
        yield said, term_dots(terms), term_rows(terms), best


@panel("module-network.lit", uses=["scope", "gene", "pathway"], when=NETWORK_PANE)
def lit_genes(view: View, analysis: Analysis) -> Content:
    gene, community = _selected(view, analysis)
    lit = analysis.pathways.genes_of(view.pathway) if view.pathway else community if view.scope == "submodule" else None
    names = analysis.study.genes
    chosen = names[gene] if gene is not None and view.scope == "gene" else ""
    return network.lit(None if lit is None else names[lit], chosen, outward=not view.pathway)


MODULE = Screen(
    "module",
    "Module",
    module_tab,
    inputs=[
        Field("sets", "reactome", kinds=("gene_sets",), label="Sets for enrichment", argument="gene_sets"),
        Field("annotations", (), kinds=("annotations",), label="Gene annotations", argument="annotations"),
        Field("direction", choices=tuple(DIRECTIONS), reset_by=("study",)),
        Field("model", choices=tuple(MODELS)),
        Field("coupling", None, type=float, between=(0, 100), reset_by=("model", "study")),
        Field("support", None, type=float, between=(0, 100), reset_by=("model", "study")),
        Field("locus_window", None, type=int, between=(0, 250_000_000), reset_by=("model", "study")),
        Field("size", None, type=int, between=(0, float("inf")), argument="size", reset_by=(*STUDY, "model", "field")),
        Field("field", None, type=float, reset_by=(*CURVE, "size")),
        Field("significance", None, type=str, argument="significance"),
    ],
    fields=[
        Field("whole", False),
        Field("pane", "network", choices=tuple(PANES)),
        Field("scope", "module", choices=tuple(SCOPES), reset_by=STUDY),
        Field("pathway", reset_by=(*STUDY, "sets", "scope", "gene", "edge", "panel", "topic", "term")),
        Field("grouped", True),
        Field("marks", ()),
        Field("hide_settings", None, type=bool),
        Field("hide_details", None, type=bool),
        Field("crowded", choices=("details", "both"), kept_in="page"),
    ],
    arguments=_arguments,
    panels=[
        curve_and_model,
        folding,
        picture,
        submodules,
        selection,
        enrichment,
        lit_genes,
        gene_table,
        missing_genes,
        pathway,
        opening,
        example,
        direction,
        verdict,
        study_findings,
        candidates,
        marks,
        colors,
        search_panel("gene-search", SELECTS_GENE),
        size_panel("stage-size", when=SETTINGS_FOLDED),
    ],
)

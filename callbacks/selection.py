"""The Module tab's selection: the module, a submodule or a gene, with its enrichment."""

from typing import Any

from dash import Dash, Input, Output, html

from ..components.enrichment import term_rows
from ..components.ids import Id
from ..components.module_cards import community_card, gene_card, module_card
from ..core import Enrichment, Module
from ..core.arrays import Ints
from ..core.communities import community_of
from ..core.enrichment import ALPHA, enrich_genes, pathways_for
from ..core.figures.enrichment import dot_plot
from ..server.view import View
from ..server.workspace import Workspace
from .wiring import Values, children, data, in_browser, on, rows, when_valid


def register(app: Dash, workspace: Workspace) -> None:
    in_browser(app, "termRowSelected", Input(Id.ENRICHMENT_TABLE, "selectedRows"))
    in_browser(app, "dotClicked", Input(Id.DOT_PLOT, "clickData"))

    @on(
        app,
        children(Id.SELECTION_CARD),
        children(Id.ENRICHMENT_NOTE),
        Output(Id.DOT_PLOT, "figure"),
        rows(Id.ENRICHMENT_TABLE),
        data(Id.SELECTION_VIEW),
        data(Id.RERUNS_READY),
    )
    @when_valid
    def show_selection(values: Values, _: Values) -> tuple[Any, ...]:
        view = workspace.view(values)
        module, enrichment = workspace.module(view), workspace.enrichment(view)
        gene, community = _selected(module, view)
        within = None if community is None else _within(enrichment, community)
        if view.scope == "gene" and gene is not None:
            loss = workspace.simulations.ready_edge_loss(module.curve)
            best = within.leading_terms(limit=30).head(2) if within and len(within.genes) > 1 else None
            card = gene_card(module, gene, best, loss.stability(module.size)[gene] if loss else None)
            terms = enrichment.leading_terms(enrichment.pathways.of_gene(gene), grouped=view.grouped)
            heading = "Its pathways, by their enrichment in the module. "
        elif view.scope == "submodule" and within:
            card, terms = community_card(module, within.genes), within.leading_terms(grouped=view.grouped)
            heading = "Its enrichment. Calibrated P is the whole module's. "
        else:
            card, terms = module_card(module, _hint(view, gene)), enrichment.leading_terms(grouped=view.grouped)
            heading = ""
        filled = " Filled dots are significant." * bool((terms["calibrated_p"] <= ALPHA).any())
        return card, [html.B(heading), enrichment.statement + filled], dot_plot(terms), term_rows(terms)

    @on(app, Output(Id.LIT_GENES, "data"), data(Id.PATHWAY_VIEW))
    @when_valid
    def light_genes(values: Values) -> Values:
        view = workspace.view(values)
        module = workspace.module(view)
        gene, community = _selected(module, view)
        lit = community if view.scope == "submodule" else None
        if view.pathway:
            lit = pathways_for(module.study, workspace.gene_sets(view)).genes_of(view.pathway)
        genes = module.study.genes
        return {
            "view": values,
            "lit": None if lit is None else genes[lit].tolist(),
            "chosen": None if gene is None else genes[gene],
        }


def _selected(module: Module, view: View) -> tuple[int | None, Ints | None]:
    """The selected gene, and its community if it is in the module."""
    gene = int(module.study.locate([view.gene])[0])
    if gene < 0:
        return None, None
    return gene, community_of(module, gene) if module.mask[gene] else None


def _within(enrichment: Enrichment, genes: Ints) -> Enrichment:
    window, calibrated_p = enrichment.locus_window, enrichment.calibrated_p
    return enrich_genes(enrichment.pathways, genes, locus_window=window, calibrated_p=calibrated_p)


def _hint(view: View, gene: int | None) -> str:
    if view.scope == "module":
        return ""
    if gene is not None:
        return f"{view.gene} is not in the module at this H, so it has no submodule."
    if view.gene:
        return f"{view.gene} is not in the analyzed network."
    return (
        "Click a gene, or find it by name." if view.scope == "gene" else "Click an island, or a submodule in the list."
    )

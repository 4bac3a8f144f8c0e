"""The Phenotype tab's selection: a gene, a subtype or a reference, the same in every panel."""

from typing import Any

import numpy as np
from dash import Dash, Input, Output, html

from ..components import phenotype_cards as cards
from ..components.enrichment import term_rows
from ..components.ids import Id
from ..components.module_cards import count
from ..core.enrichment import enrich_genes, pathways_for
from ..core.figures.enrichment import dot_plot
from ..server.workspace import Workspace
from .phenotype import open_module
from .wiring import Values, children, data, in_browser, on, rows, when_valid


def register(app: Dash, workspace: Workspace) -> None:
    in_browser(app, "candidateRowSelected", Input(Id.RANKING_TABLE, "selectedRows"))
    in_browser(app, "heatmapClicked", Input(Id.HEATMAP, "clickData"))
    in_browser(app, "lightCandidates", data(Id.CANDIDATE_GENES))

    @on(
        app,
        children(Id.CANDIDATE_CARD),
        children(Id.CANDIDATE_NOTE),
        Output(Id.CANDIDATE_DOT_PLOT, "figure"),
        rows(Id.CANDIDATE_TABLE),
        Output(Id.CANDIDATE_GENES, "data"),
        data(Id.SUBTYPES_READY),
        data(Id.CANDIDATE_VIEW),
    )
    @when_valid
    def show_selection(values: Values, selection: Values) -> tuple[Any, ...]:
        view = workspace.view({**selection, **values})
        subtypes = workspace.subtypes(view)
        ranking = subtypes.prioritization.ranking
        network = ranking.network
        pathways = pathways_for(network.universe, workspace.gene_sets(view))
        genes = ranking.order[subtypes.prioritization.prioritized[ranking.order]]
        node = next(iter(np.flatnonzero(network.ids == view.candidate).tolist()), None)
        among, lit, heading = None, None, "Their enrichment. "

        if node is not None and node < network.gene_count:
            card, among = (
                cards.candidate_card(subtypes, node, open_module(workspace, selection)),
                pathways.of_gene(node),
            )
            heading = "Its pathways, by their enrichment among the prioritized genes. "
        elif node is not None and node in ranking.neighbors:
            genes = lit = subtypes.genes[
                ranking.neighbors[subtypes.prioritization.references.closest[subtypes.genes]] == node
            ]
            card = cards.reference_card(subtypes, node, genes)
        elif 0 < view.subtype <= len(subtypes.names):
            genes = lit = subtypes.members(view.subtype)
            text = f"{count(len(genes), 'new gene')}, closest through {subtypes.names[view.subtype - 1]}."
            card = cards.group_card(f"Subtype {view.subtype}", text, network.ids[genes].tolist(), selected=True)
        else:
            text = f"{count(len(genes), 'gene')}. Select a gene or a subtype anywhere to see it everywhere."
            card = cards.group_card("The prioritized genes", text, network.ids[genes[:12]].tolist(), selected=False)

        terms = enrich_genes(pathways, genes).leading_terms(among)
        caveat = (
            f"Neighbors in a network share pathways, so this describes and does not test. {len(pathways.ids):,} "
            f"{pathways.gene_sets.name} sets against the network's {network.gene_count:,} genes."
        )
        lit_genes = {"lit": None if lit is None else network.ids[lit].tolist()}
        return card, [html.B(heading), caveat], dot_plot(terms), term_rows(terms), lit_genes

"""The Phenotype tab: the search and thresholds, the ranking and subtypes, and the selection's enrichment."""

import dash_mantine_components as dmc
from dash import dcc, html

from ..core.cipher.subtypes import SEPARATION_CAVEAT, SUBTYPE_COUNTS
from ..core.figures.theme import GOLD
from .enrichment import term_grid
from .grids import field, grid
from .ids import Id
from .network import island_view, key, view_buttons
from .widgets import Component, attributes, explained, note, picker, plot, poll, slider, switch

MEANINGS = {
    "terms": "For a disease that is not in the catalog: its HPO ids or exact term names, separated by commas. It joins "
    "the network beside the 10 diseases that it resembles most.",
    "mht": "MHT is the mean time that a random walk takes from a gene to the phenotype, scaled to at most 1. Click the "
    "curve to set θ_R.",
    "rank": "Genes with an MHT up to this are prioritized. By default it is at the knee of the curve.",
    "references": "The phenotype's known genes (circles) and similar phenotypes (squares). One with a small modularity "
    "level lies close to another, which makes it a credible reference.",
    "modularity": "Neighbors with a modularity level below this are credible references.",
    "credible": "A new prioritized gene that ranks better by its time to the credible references than by MHT.",
    "subtypes": "The new prioritized genes, clustered by which neighbor they are close through (CMHT, the conditional "
    "mean hitting time). Each subtype is named after its closest neighbor. A white cell has no path through "
    "that neighbor.",
}


def phenotype_tab() -> Component:
    stores = [Id.PHENOTYPE_STAGE, Id.RANKING_READY, Id.SUBTYPES_READY, Id.SEPARATION_READY, Id.SUBTYPE_SCENE]
    return html.Section(
        [
            _controls(),
            _results(),
            _details(),
            *(dcc.Store(id=store) for store in [*stores, Id.CANDIDATE_GENES]),
            poll(Id.PHENOTYPE_POLL),
        ],
        className="screen columns",
        **attributes(data_tab="phenotype", aria_label="Phenotype"),
    )


def _controls() -> Component:
    search = picker(
        Id.PHENOTYPE_SEARCH,
        "Find a disease",
        placeholder="Name or id",
        searchable=True,
        filter={"function": "unfiltered"},
        selectFirstOptionOnChange=True,
        nothingFoundMessage="Type part of a name or an id; or give HPO terms below",
        comboboxProps={"width": 420, "position": "bottom-start"},
    )
    terms = dmc.TextInput(
        id=Id.HPO_TERMS,
        label=explained("Or HPO terms", MEANINGS["terms"]),
        placeholder="HP:0001250, HP:0001263",
        size="xs",
    )
    tables = [
        picker(Id.HPO_PICKER, "HPO release"),
        picker(Id.SIMILARITY_PICKER, "Similarities"),
        picker(Id.ASSOCIATIONS_PICKER, "Gene links"),
        picker(Id.NAMES_PICKER, "Names"),
    ]
    return html.Div(
        [
            search,
            html.Div([terms, dmc.Button("Rank", id=Id.USE_TERMS, size="xs", variant="default")], className="row terms"),
            html.Details([html.Summary("Phenotype data"), *tables]),
            html.Div(
                [
                    html.H2(explained("Hitting times", MEANINGS["mht"]), className="divided"),
                    plot("hitting-times", height=150, id=Id.MHT_PLOT),
                    slider(
                        Id.RANK_THRESHOLD,
                        "Rank threshold θ_R",
                        MEANINGS["rank"],
                        wide=True,
                        min=0,
                        max=1,
                        step=0.0001,
                        value=1,
                    ),
                    html.Div(id=Id.RANK_NOTE, className="note"),
                    html.H2(explained("References", MEANINGS["references"]), className="divided"),
                    slider(
                        Id.MODULARITY_THRESHOLD,
                        "Modularity threshold θ_M",
                        MEANINGS["modularity"],
                        wide=True,
                        min=0,
                        max=1,
                        step=0.01,
                        value=0.3,
                    ),
                    html.Div(id=Id.REFERENCE_NOTE, className="note"),
                    plot("modularity", id=Id.MODULARITY_PLOT),
                ],
                className="needs-ranking",
            ),
        ],
        className="side",
    )


def _results() -> Component:
    ranking = [
        field("rank", 46, filter=False),
        field("gene", 88, "text"),
        field("mht", 56, filter=False, valueFormatter={"function": "numberText(params.value, '.4f') || 'no path'"}),
        field("status", 78, "text", headerTooltip=f"Known, prioritized or credible. Credible: {MEANINGS['credible']}")
        | {"cellClass": {"function": "'status-' + params.value"}, "tooltipField": None},
        field("subtype", 78),
        field("closest_reference", 104, "text", flex=500),
        field("gwas_p", 72),
        field("in_module", 74, "boolean"),
    ]
    counts = [{"value": "0", "label": "automatic"}, *({"value": str(k), "label": str(k)} for k in SUBTYPE_COUNTS)]
    text_filter = dmc.TextInput(
        id=Id.RANKING_FILTER,
        placeholder="Filter the ranking",
        size="xs",
        w=170,
        **attributes(aria_label="Filter the ranking"),
    )
    legend = [key(GOLD, "Known gene"), key(GOLD, "Similar phenotype", "square"), "Other colors: subtypes"]
    subtypes = [
        html.Div(
            [
                html.H2(explained("Subtypes", MEANINGS["subtypes"])),
                picker(Id.SUBTYPE_COUNT, "Number", data=counts, className="inline-picker narrow"),
                switch(Id.EVERY_GENE, "Label every gene"),
            ],
            className="row divided",
        ),
        html.Div(id=Id.SUBTYPE_CHIPS, className="chips"),
        html.Div(
            [
                plot("subtypes", id=Id.HEATMAP),
                html.H2("Subtypes around their references", className="divided"),
                html.Div(island_view(Id.SUBTYPE_NETWORK), className="canvas"),
                html.Div(
                    [html.Div(legend, className="legend"), view_buttons(Id.SUBTYPE_NETWORK, "phenotype.svg")],
                    className="row",
                ),
                html.H2("Separation", className="divided"),
                note(SEPARATION_CAVEAT),
                html.Div(id=Id.SEPARATION),
            ],
            className="needs-subtypes",
        ),
    ]
    return html.Div(
        [
            html.Div(
                [html.H2(id=Id.PHENOTYPE_TITLE), html.Div(text_filter, className="needs-ranking")], className="row"
            ),
            html.Div(id=Id.PHENOTYPE_PROGRESS),
            html.Div(id=Id.PHENOTYPE_ERROR),
            html.Div(
                [
                    html.Div(id=Id.PHENOTYPE_NOTES),
                    grid(Id.RANKING_TABLE, ranking, "gene", "No gene matches."),
                    *subtypes,
                    html.H2("Genes that both methods support", className="divided"),
                    html.Div(id=Id.CONVERGENCE),
                    html.H2("The phenotype's neighbors", className="divided"),
                    html.Div(id=Id.NEIGHBOR_TABLE),
                ],
                className="needs-ranking",
            ),
        ],
        className="stage scrolls",
    )


def _details() -> Component:
    return html.Div(
        [
            html.Div(id=Id.CANDIDATE_CARD),
            html.Div(id=Id.CANDIDATE_NOTE, className="note divided"),
            plot("phenotype-enrichment", height=222, id=Id.CANDIDATE_DOT_PLOT),
            term_grid(Id.CANDIDATE_TABLE, calibrated=False),
        ],
        className="side details needs-ranking",
    )

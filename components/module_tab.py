"""The Module tab: the curve and its controls, the network, and the selection's enrichment."""

import dash_mantine_components as dmc
from dash import dcc, html

from ..core.figures.theme import BLUE, GOLD, RED
from ..core.rfim.models import MODEL_NAMES
from .enrichment import term_grid
from .grids import field, grid
from .ids import Id
from .network import island_view, key, view_buttons
from .widgets import Component, attributes, deferred, explained, picker, plot, poll, slider, switch

LOCUS_WINDOWS = {
    0: "off",
    250_000: "250 kb",
    500_000: "500 kb",
    1_000_000: "1 Mb",
    2_000_000: "2 Mb",
    5_000_000: "5 Mb",
}
MEANINGS = {
    "curve": "M is 2 × (share of genes in the module) − 1. Genes that enter at the same H are an avalanche. "
    "The curve is "
    "exact; click it to set H.",
    "field": "The external field acts on all genes alike: raising it lets more of them into the module.",
    "size": "The module is the largest ground state with at most this many genes.",
    "model": "balanced: corrected for degree and linkage. published: what the authors' code computes, which "
    "favors hubs. "
    "printed: the paper's equations, which jump from about 100 genes to most of the network.",
    "coupling": "β: how much an edge inside the module is rewarded. With support also at 0, only P-values count.",
    "support": "α: how much significant neighbors raise a gene's own field.",
    "window": "Genes this close share their GWAS signal, so an edge between them gives no support and no coupling.",
    "submodules": "Submodules are the module's connected parts. Large ones are divided into communities, "
    "each named after "
    "its top genes and the pathway that fits it best.",
    "absorbed": "P ≥ 0.001: in the module with help from its neighbors, or because the module is large.",
    "stability": "Fade each gene by how often it leaves the module when 10 to 50% of the edges are removed.",
    "marks": "Mark the known and prioritized genes of the phenotype that is open in the Phenotype tab.",
    "grouped": "Show one term for each group of terms that hit nearly the same genes.",
}


def module_tab() -> Component:
    stores = [Id.MODULE_SCENE, Id.MODULE_CAPTIONS, Id.LIT_GENES, Id.STABILITIES, Id.MARKED_GENES, Id.RERUNS_READY]
    return html.Section(
        [
            _controls(),
            _stage(),
            _details(),
            html.Div(html.P("Solving the model…", role="status"), id=Id.MODULE_ERROR, className="cover"),
            *(dcc.Store(id=store) for store in stores),
            poll(Id.RERUN_POLL),
        ],
        className="screen columns",
        **attributes(data_tab="module", aria_label="Module"),
    )


def _late_plot(name: str, id: str, mount: str, height: int) -> Component:
    """Plotly takes a second to start, which the network should not wait for."""
    return deferred(plot(name, height=height, id=id), mount, height)


def _controls() -> Component:
    windows = [{"value": str(size), "label": label} for size, label in LOCUS_WINDOWS.items()]
    return html.Div(
        [
            html.Div(
                [html.H2(explained("M(H)", MEANINGS["curve"])), switch(Id.WHOLE_CURVE, "Whole curve")], className="row"
            ),
            html.Div(
                [_late_plot("curve", Id.CURVE_PLOT, Id.CURVE_PLOT_MOUNT, 184), html.Div(id=Id.CURVE_CURSOR)],
                className="curve",
            ),
            slider(
                Id.FIELD_SLIDER, "External field H", MEANINGS["field"], wide=True, min=-10, max=0, step=0.001, value=0
            ),
            slider(
                Id.SIZE_SLIDER, "Genes in the module", MEANINGS["size"], wide=True, min=0, max=1000, step=1, value=0
            ),
            html.Div(id=Id.MODULE_COUNTS, role="status"),
            html.Div(id=Id.SHORTFALL, className="caution"),
            html.Div(
                [
                    picker(Id.MODEL_PICKER, explained("Model", MEANINGS["model"]), data=list(MODEL_NAMES)),
                    picker(Id.LOCUS_WINDOW, explained("Locus window", MEANINGS["window"]), data=windows),
                ],
                className="row divided",
            ),
            slider(Id.COUPLING_SLIDER, "Coupling", MEANINGS["coupling"], min=0, max=2, step=0.01, value=0.5),
            slider(Id.SUPPORT_SLIDER, "Support", MEANINGS["support"], min=0, max=2, step=0.01, value=0.5),
            html.Div(id=Id.MODEL_NOTE, className="note"),
            html.H2(explained("Submodules and their communities", MEANINGS["submodules"]), className="divided"),
            html.Div(id=Id.SUBMODULE_LIST),
        ],
        className="side",
    )


def _stage() -> Component:
    panes = [("network", "Network"), ("genes", "Gene table"), ("missing", "Not in the interactome")]
    search = picker(
        Id.GENE_SEARCH,
        placeholder="Find a gene",
        searchable=True,
        limit=12,
        filter={"function": "prefixFirst"},
        nothingFoundMessage="No such symbol. Enter tries it as an alias or id.",
        w=150,
        **attributes(aria_label="Find a gene"),
    )
    genes = [
        field("gene", 80, "text"),
        field("p", 70),
        field("degree", 58, filter=False),
        field("entry_field", 70),
        field("in_module", 76, "boolean"),
        field("submodule", 78, filter=False),
        field("community", 98),
        field("stability", 84),
    ]
    missing = [field("gene", 90, "text"), field("input_id", 90, "text"), field("p", 70), field("outcome", 160, "text")]
    legend = html.Div(
        [
            key(RED, "Significant", id=Id.LEGEND_RED),
            key(BLUE, explained("Absorbed", MEANINGS["absorbed"])),
            switch(Id.SHOW_STABILITY, explained("Stability", MEANINGS["stability"])),
            switch(Id.SHOW_MARKS, explained("Phenotype genes", MEANINGS["marks"])),
        ],
        className="legend",
    )
    marks = html.Div(
        [key(GOLD, "Known", "square"), key(GOLD, "Prioritized", "ring"), html.Span("Ranking…", id=Id.MARKS_NOTE)],
        className="legend marks",
    )
    contents = {
        "network": [
            html.Div(island_view(Id.MODULE_NETWORK), className="canvas"),
            html.Div([marks, html.Div(id=Id.CAP_NOTICE, className="caution")], className="over-canvas"),
            html.Div([legend, view_buttons(Id.MODULE_NETWORK, "module.svg")], className="row"),
        ],
        "genes": [grid(Id.GENE_TABLE, genes, "gene", "No gene.")],
        "missing": [html.P(id=Id.MISSING_NOTE, className="note"), grid(Id.MISSING_TABLE, missing, "input_id", "None.")],
    }
    choice = dmc.SegmentedControl(id=Id.PANE, data=[{"value": v, "label": text} for v, text in panes], size="xs")
    stack = [html.Div(children, className="pane", **attributes(data_pane=pane)) for pane, children in contents.items()]
    return html.Div(
        [html.Div([choice, search], className="row"), html.Div(stack, className="stack")], className="stage"
    )


def _details() -> Component:
    scopes = [{"value": scope, "label": scope.capitalize()} for scope in ("module", "submodule", "gene")]
    return html.Div(
        [
            dmc.SegmentedControl(id=Id.SCOPE, data=scopes, size="xs", fullWidth=True),
            html.Div(id=Id.SELECTION_CARD),
            html.Div(
                [
                    picker(Id.SETS_PICKER, "Gene sets", className="inline-picker"),
                    switch(Id.GROUP_TERMS, explained("Group terms", MEANINGS["grouped"])),
                ],
                className="row divided",
            ),
            html.Div(id=Id.RERUN_PROGRESS),
            html.Div(id=Id.ENRICHMENT_NOTE, className="note"),
            _late_plot("enrichment", Id.DOT_PLOT, Id.DOT_PLOT_MOUNT, 222),
            term_grid(Id.ENRICHMENT_TABLE, calibrated=True),
        ],
        className="side details",
    )

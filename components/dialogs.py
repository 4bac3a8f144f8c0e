"""The dialogs that bring data in, and that show how the open study was read."""

import dash_mantine_components as dmc
from dash import dcc, html

from ..core.data import limits
from ..core.data.catalog import CATALOG
from ..core.data.store import NAME_LENGTH, Entry
from .ids import Id
from .widgets import Component, action, attributes, explained, note, picker, poll, switch

KINDS = {
    "scores": "Gene scores",
    "network": "Interactome",
    "gene_sets": "Gene sets (GMT)",
    "gene_list": "Gene list",
    "similarity": "Phenotype similarities",
    "associations": "Phenotype–gene links",
    "names": "Phenotype names",
    "hpo": "HPO release",
    "gene_table": "HGNC gene table",
}
# The fields of the view that a kind of data can fill, where there are several.
ROLES = {
    "scores": {"study": "The study", "second": "A second study"},
    "gene_sets": {"sets": "Sets for enrichment", "known": "Known genes"},
    "gene_list": {"known": "Known genes", "lists": "Another method's genes"},
}
SCALES = {"p": "P", "neg-log10-p": "−log₁₀ P", "ln-p": "ln P", "z": "z, one-sided", "signed-z": "z, signed"}
LOAD_PICKERS = {
    "kind": Id.LOAD_KIND,
    "sheet": Id.LOAD_SHEET,
    "gene_column": Id.LOAD_GENE_COLUMN,
    "p_column": Id.LOAD_P_COLUMN,
    "scale": Id.LOAD_SCALE,
    "organism": Id.LOAD_ORGANISM,
    "min_score": Id.LOAD_MIN_SCORE,
    "partner": Id.LOAD_PARTNER,
}


def options_of(labels: dict[str, str]) -> list[dict[str, str]]:
    return [{"value": value, "label": label} for value, label in labels.items()]


def _dialog(id: str, title: str, children: Component) -> Component:
    close = {"aria-label": "Close"}
    return dmc.Modal(children, id=id, title=title, size=880, closeButtonProps=close, className="dialog")


def load_dialog() -> Component:
    panels = {"Load a file": _file_panel(), "Published data": _catalog_panel(), "My data": html.Div(id=Id.STORED_LIST)}
    tabs = dmc.Tabs(
        [
            dmc.TabsList([dmc.TabsTab(name, value=name) for name in panels]),
            *(dmc.TabsPanel(panel, value=name, pt="sm") for name, panel in panels.items()),
        ],
        value="Load a file",
    )
    hidden = [dcc.Store(id=Id.UPLOADED), dcc.Download(id=Id.LEDGER_DOWNLOAD), poll(Id.LOAD_POLL), poll(Id.CATALOG_POLL)]
    return html.Div([_dialog(Id.LOAD_DIALOG, "Load data", tabs), *hidden])


def _file_panel() -> Component:
    automatic = {"placeholder": "automatic", "clearable": True}
    cut_off = "Edge weights serve only as a filter. STRING is cut at 0.7 by default, and other files not at all."
    options = [
        picker(Id.LOAD_KIND, "Kind of data", data=options_of(KINDS), **automatic),
        picker(Id.LOAD_SHEET, "Sheet", **automatic),
        picker(Id.LOAD_GENE_COLUMN, "Gene column", **automatic),
        picker(Id.LOAD_P_COLUMN, "Value column", **automatic),
        picker(Id.LOAD_SCALE, "The values are", data=options_of(SCALES), **automatic),
        dmc.NumberInput(
            id=Id.LOAD_MIN_SCORE, label=explained("Score cut-off", cut_off), size="xs", debounce=600, step=0.1
        ),
        dmc.TextInput(id=Id.LOAD_ORGANISM, label="NCBI taxon", placeholder="automatic", size="xs", debounce=600),
        picker(Id.LOAD_PARTNER, "Join with", placeholder="the open one", clearable=True),
    ]
    drop = html.Div(
        [
            action("Choose a file", "chooseFiles", class_name="primary"),
            html.Span("or drop it here. STRING's two files, or HPO's three, go together."),
            note(
                "Gene scores (MAGMA, FUMA, VEGAS2, PEGASUS, fastBAT, PASCAL, S-PrediXcan, FUSION, DESeq2, "
                "edgeR, limma or any "
                "gene/P table), an interactome, gene sets, a gene list or phenotype tables. Text or xlsx, gzipped or "
                f"zipped, up to {limits.UPLOAD_BYTES // limits.MB:,} MB. It stays on the machine that runs Isinglass."
            ),
        ],
        className="drop",
    )
    actions = [
        dmc.TextInput(id=Id.LOAD_NAME, label="Name", size="xs", inputProps={"maxLength": NAME_LENGTH}),
        picker(Id.LOAD_ROLE, "Use as"),
        dmc.Button("Download what was merged or left out", id=Id.LOAD_LEDGER, size="xs", variant="default"),
        dmc.Button("Use this data", id=Id.LOAD_USE, size="xs"),
    ]
    return [
        drop,
        html.Div(id=Id.UPLOAD_STATUS, className="note", role="status"),
        html.Div(options, id=Id.LOAD_OPTIONS, hidden=True),
        html.Div(id=Id.LOAD_PREVIEW),
        html.Div(actions, id=Id.LOAD_ACTIONS, className="row terms divided", hidden=True),
    ]


def _catalog_panel() -> Component:
    rows = [
        html.Div(
            [
                html.Div([html.B(item.name), note(f"{KINDS[item.kind]}. {item.description}.")]),
                dmc.Button(
                    "Download",
                    id={"type": Id.CATALOG_GET, "id": key},
                    size="xs",
                    variant="default",
                    **attributes(aria_label=f"Download {item.name}"),
                ),
            ],
            className="row divided",
        )
        for key, item in CATALOG.items()
    ]
    stop = dmc.Button("Cancel", id=Id.CATALOG_STOP, size="compact-xs", variant="default", display="none")
    status = html.Div([html.Div(id=Id.CATALOG_STATUS), stop], className="row work")
    return [
        note("Nothing is downloaded until you ask. A download is kept under My data, and opened at once."),
        status,
        *rows,
    ]


def stored_list(entries: list[Entry]) -> Component:
    if not entries:
        return note("Nothing yet. What you load or download is kept here, across restarts.")
    rows = [
        html.Div(
            [
                dmc.TextInput(
                    id={"type": Id.STORED_NAME, "id": entry.id},
                    value=entry.name,
                    label=f"{KINDS[entry.kind]}, added {entry.added[:10]}",
                    size="xs",
                    debounce=True,
                    inputProps={"maxLength": NAME_LENGTH},
                ),
                dcc.ConfirmDialogProvider(
                    html.Button("Delete", className="quiet", **attributes(aria_label=f"Delete {entry.name}")),
                    id={"type": Id.STORED_DELETE, "id": entry.id},
                    message=f"Delete {entry.name} from Isinglass? The file that it was read from is not touched.",
                ),
            ],
            className="row terms stored",
        )
        for entry in entries
    ]
    return [note("To rename a dataset, edit its name and press Enter."), *rows]


def reading_dialog() -> Component:
    keep = "Match identifiers exactly as they are written, with no mapping to approved symbols."
    controls = [
        picker(Id.GENE_TABLE_PICKER, "Gene table", className="inline-picker"),
        switch(Id.KEEP_IDS, explained("Keep identifiers", keep)),
        action("Download what was merged or left out", "download", "input.tsv"),
    ]
    return _dialog(
        Id.READING_DIALOG, "What was read", [html.Div(id=Id.READING), html.Div(controls, className="row divided")]
    )

"""The address holds the view. assets/view.js keeps the address, the controls and the view's stores in step."""

from dataclasses import asdict, fields
from typing import Any

from dash import ClientsideFunction, Dash, Input, Output

from ..components.grids import rows_of
from ..components.ids import Id
from ..core.data import limits
from ..server.view import View, kind_of
from ..server.workspace import Workspace
from .wiring import data, in_browser

CONTROLS = {
    "tab": (Id.TABS, "value"),
    "exclude_mhc": (Id.EXCLUDE_MHC, "checked"),
    "keep_ids": (Id.KEEP_IDS, "checked"),
    "model": (Id.MODEL_PICKER, "value"),
    "coupling": (Id.COUPLING_SLIDER, "value"),
    "support": (Id.SUPPORT_SLIDER, "value"),
    "locus_window": (Id.LOCUS_WINDOW, "value"),
    "whole": (Id.WHOLE_CURVE, "checked"),
    "pane": (Id.PANE, "value"),
    "scope": (Id.SCOPE, "value"),
    "grouped": (Id.GROUP_TERMS, "checked"),
    "stability": (Id.SHOW_STABILITY, "checked"),
    "marks": (Id.SHOW_MARKS, "checked"),
    "modularity_threshold": (Id.MODULARITY_THRESHOLD, "value"),
    "subtypes": (Id.SUBTYPE_COUNT, "value"),
    "every_gene": (Id.EVERY_GENE, "checked"),
}
# The server sets these pickers' values, together with their options.
PICKERS = {
    "study": Id.STUDY_PICKER,
    "network": Id.NETWORK_PICKER,
    "sets": Id.SETS_PICKER,
    "gene_table": Id.GENE_TABLE_PICKER,
    "hpo": Id.HPO_PICKER,
    "similarity": Id.SIMILARITY_PICKER,
    "associations": Id.ASSOCIATIONS_PICKER,
    "names": Id.NAMES_PICKER,
    "known": Id.KNOWN_PICKER,
    "second": Id.SECOND_PICKER,
    "lists": Id.LISTS_PICKER,
}
GRIDS = [Id.GENE_TABLE, Id.MISSING_TABLE, Id.ENRICHMENT_TABLE, Id.RANKING_TABLE, Id.CANDIDATE_TABLE]

STUDY = ["study", "network", "gene_table", "keep_ids", "exclude_mhc"]
CURVE = [*STUDY, "model", "coupling", "support", "locus_window"]
MODULE = [*CURVE, "size", "field", "sets"]
PHENOTYPE_DATA = ["network", "gene_table", "keep_ids", "hpo", "similarity", "associations", "names"]
RANKED = [*PHENOTYPE_DATA, "phenotype", "rank_threshold"]
PHENOTYPE = [*RANKED, "modularity_threshold", "subtypes"]
IN_PHENOTYPE_TAB = {"tab": "phenotype"}

# Each store's fields of the view, and the values that the view must have for the store to follow it.
STORES: dict[str, tuple[list[str], dict[str, Any]]] = {
    Id.SOURCES_VIEW: (list(PICKERS), {}),
    Id.READING_VIEW: ([*STUDY, "sets"], {}),
    Id.CURVE_VIEW: (CURVE, {}),
    Id.MODULE_VIEW: (MODULE, {}),
    Id.SELECTION_VIEW: ([*MODULE, "scope", "gene", "grouped"], {}),
    Id.GENE_TABLE_VIEW: (MODULE, {"pane": "genes"}),
    Id.PATHWAY_VIEW: ([*MODULE, "scope", "gene", "pathway"], {}),
    Id.STABILITY_VIEW: (MODULE, {"stability": True}),
    Id.MARKS_VIEW: ([*MODULE, *RANKED], {"marks": True, "tab": "module"}),
    Id.PHENOTYPE_DATA_VIEW: (PHENOTYPE_DATA, IN_PHENOTYPE_TAB),
    Id.PHENOTYPE_VIEW: (PHENOTYPE, IN_PHENOTYPE_TAB),
    Id.RANKING_VIEW: (MODULE, IN_PHENOTYPE_TAB),
    Id.HEATMAP_VIEW: (["every_gene"], IN_PHENOTYPE_TAB),
    Id.CANDIDATE_VIEW: ([*MODULE, "candidate", "subtype"], IN_PHENOTYPE_TAB),
    Id.KNOWN_VIEW: (["known", "known_set"], {"tab": "evidence"}),
    Id.EVIDENCE_VIEW: ([*MODULE, *RANKED, "known", "known_set", "second", "lists"], {"tab": "evidence"}),
}

# When a field changes, these others no longer apply and return to their defaults.
FRESH_MODULE = ["size", "field", "gene", "scope", "pathway"]
FRESH_RANKING = ["rank_threshold", "candidate", "subtype"]
RESETS = {
    **{name: ["field"] for name in CURVE},
    **dict.fromkeys([*PHENOTYPE_DATA[3:], "phenotype"], FRESH_RANKING),
    "study": FRESH_MODULE,
    "network": [*FRESH_MODULE, *FRESH_RANKING],
    "sets": ["pathway"],
    "rank_threshold": ["subtype"],
    "subtypes": ["subtype"],
    "known": ["known_set"],
}


def browser_settings(workspace: Workspace) -> dict[str, Any]:
    return {
        "defaults": asdict(workspace.defaults),
        "types": {field.name: kind_of(field.type) for field in fields(View)},
        "controls": CONTROLS,
        "pickers": {**PICKERS, "known_set": Id.KNOWN_SET},
        "stores": STORES,
        "resets": RESETS,
        "uploadLimit": limits.UPLOAD_BYTES,
    }


def register(app: Dash, workspace: Workspace) -> None:
    app.clientside_callback(ClientsideFunction("isinglass", "start"), Output(Id.PAGE, "data"), data(Id.SETTINGS))
    for id, prop in [*CONTROLS.values(), *((picker, "value") for picker in [*PICKERS.values(), Id.KNOWN_SET])]:
        in_browser(app, "controlChanged", Input(id, prop))
    in_browser(app, "changeView", data(Id.VIEW_REQUEST))
    for grid in GRIDS:
        in_browser(app, "fillGrid", data(rows_of(grid)))

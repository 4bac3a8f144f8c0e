"""The dataset pickers, the list of stored data, and the account of what was read."""

import secrets
from collections import Counter
from typing import Any

from dash import ALL, Dash, Input, Output, State, ctx, no_update
from dash.exceptions import PreventUpdate

from ..components.dialogs import ROLES, options_of, stored_list
from ..components.ids import Id
from ..components.reading import dataset_reading, study_reading
from ..components.widgets import alert
from ..core import InputError
from ..server.access import owner
from ..server.view import NONE
from ..server.workspace import OF_PHENOTYPE, Workspace
from .address import PICKERS
from .wiring import Values, children, data, on

TAB_OF_FIELD = {
    **dict.fromkeys(["hpo", "similarity", "associations", "names"], "phenotype"),
    **dict.fromkeys(["known", "second", "lists"], "evidence"),
}
# For each picker, the kinds that it offers and the choices that are no dataset.
OFFERS: dict[str, tuple[list[str], dict[str, str]]] = {
    "study": (["scores"], {}),
    "sets": (["gene_sets"], {}),
    "similarity": (["similarity"], {NONE: "From HPO"}),
    "associations": (["associations"], {NONE: "From HPO"}),
    "names": (["names"], {NONE: "From HPO"}),
    "known": (["gene_list", "gene_sets"], {NONE: "None", OF_PHENOTYPE: "Those of the Phenotype tab's disease"}),
    "second": (["scores"], {NONE: "None"}),
    "lists": (["gene_list"], {}),
}


def opening(field: str, dataset_id: str) -> Values:
    """The change of view that puts a dataset in a field, and shows the tab that uses it."""
    return {field: dataset_id} | ({"tab": TAB_OF_FIELD[field]} if field in TAB_OF_FIELD else {})


def usual_field(kind: str) -> str:
    return next(iter(ROLES.get(kind, [kind])))


def changed() -> str:
    """A new value for the library store, so that every list of datasets is read again."""
    return secrets.token_hex(4)


def labels_of(choices: list[tuple[str, str, str]], kinds: list[str]) -> dict[str, str]:
    seen: Counter[str] = Counter()
    labels = {}
    for key, kind, name in choices:
        if kind in kinds:
            seen[name] += 1
            labels[key] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return labels


def register(app: Dash, workspace: Workspace) -> None:
    @on(
        app,
        [Output(picker, prop) for picker in PICKERS.values() for prop in ("data", "value")],
        data(Id.SOURCES_VIEW),
        data(Id.LIBRARY),
    )
    def fill_pickers(values: Values, _: str) -> list[Any]:
        view = workspace.view(values)
        lists = [key for key in view.lists.split(",") if key]
        choices = workspace.choices(owner(), [getattr(view, field) for field in PICKERS] + lists)
        outputs: list[Any] = []
        for field in PICKERS:
            kinds, others = OFFERS.get(field, ([field], {}))
            chosen = lists if field == "lists" else [getattr(view, field)]
            labels = others | labels_of(choices, kinds)
            labels |= {key: "(not found)" for key in chosen if key not in labels}
            outputs += [options_of(labels), chosen if field == "lists" else chosen[0]]
        return outputs

    @on(app, children(Id.STORED_LIST), Input(Id.LOAD_DIALOG, "opened"), data(Id.LIBRARY))
    def list_stored(opened: bool, _: str) -> Any:
        return stored_list(workspace.store.entries(owner())) if opened else no_update

    @on(app, Output(Id.LIBRARY, "data", allow_duplicate=True), Input({"type": Id.STORED_NAME, "id": ALL}, "value"))
    def rename(names: list[str]) -> str:
        if len(ctx.triggered) != 1 or not ctx.triggered_id:
            raise PreventUpdate
        dataset_id, name = ctx.triggered_id["id"], ctx.triggered[0]["value"]
        if name == workspace.store.entry(dataset_id).name:
            raise PreventUpdate
        workspace.store.rename(dataset_id, str(name or ""), owner=owner())
        return changed()

    @on(
        app,
        Output(Id.LIBRARY, "data", allow_duplicate=True),
        Output(Id.VIEW_REQUEST, "data", allow_duplicate=True),
        Input({"type": Id.STORED_DELETE, "id": ALL}, "submit_n_clicks"),
        State(Id.SOURCES_VIEW, "data"),
    )
    def delete(clicks: list[int | None], values: Values) -> tuple[str, Values]:
        if len(ctx.triggered) != 1 or not ctx.triggered[0]["value"]:
            raise PreventUpdate
        dataset_id = ctx.triggered_id["id"]
        workspace.store.delete(dataset_id, owner=owner())
        in_use = [field for field in PICKERS if dataset_id in values[field].split(",")]
        return changed(), {field: getattr(workspace.defaults, field) for field in in_use}

    for button, dialog in ((Id.OPEN_LOAD, Id.LOAD_DIALOG), (Id.OPEN_READING, Id.READING_DIALOG)):
        app.clientside_callback(
            "() => true", Output(dialog, "opened"), Input(button, "n_clicks"), prevent_initial_call=True
        )

    @on(app, children(Id.READING), Input(Id.READING_DIALOG, "opened"), data(Id.READING_VIEW))
    def show_reading(opened: bool, values: Values) -> Any:
        if not opened:
            raise PreventUpdate
        try:
            view = workspace.view(values)
            study = workspace.study(view)
            datasets = [*study.sources, workspace.gene_sets(view)]
        except InputError as problem:
            return alert(problem)
        return [*map(dataset_reading, datasets), *study_reading(study)]

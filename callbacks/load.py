"""Loading a file: read it in the background, show what was read, and store it only when the user says so."""

from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
from dash import Dash, Input, Output, State, dcc, html, no_update, set_props
from dash.exceptions import PreventUpdate

from ..components.dialogs import LOAD_PICKERS, ROLES, options_of
from ..components.ids import Id
from ..components.reading import dataset_reading, study_reading
from ..components.widgets import Component, alert, progress_line
from ..core import ChoiceNeeded, InputError, Study
from ..core.data import ledger
from ..core.data.datasets import Dataset, GeneSets, Network, Scores
from ..core.data.readers.any_kind import OPTIONS, kind_of, read_any
from ..core.data.readers.scores import column_names
from ..core.data.readers.source import Source
from ..core.data.store import NAME_LENGTH
from ..core.enrichment import pathways_for
from ..core.export.tables import to_tsv
from ..server.access import owner
from ..server.jobs import Job
from ..server.view import View
from ..server.workspace import Workspace
from .library import TAB_OF_FIELD, changed, labels_of, opening, usual_field
from .wiring import PAGE, Values, children, data, on

PARTNER = {"scores": "network", "network": "scores"}


@dataclass
class Preview:
    """How far the reading got. A `problem` with a `dataset` means that it was read, but does not fit the open study."""

    tokens: list[str] = field(default_factory=list)
    kind: str = ""
    choices: dict[str, list[str]] = field(default_factory=dict)
    dataset: Dataset | None = None
    study: Study | None = None
    problem: InputError | None = None
    partner: Values = field(default_factory=dict)


def register(app: Dash, workspace: Workspace) -> None:
    @on(
        app,
        children(Id.LOAD_PREVIEW),
        Output(Id.LOAD_POLL, "disabled"),
        Output(Id.LOAD_ACTIONS, "hidden"),
        data(Id.UPLOADED),
        Input(Id.LOAD_POLL, "n_intervals"),
        [Input(picker, "value") for picker in LOAD_PICKERS.values()],
        State(Id.READING_VIEW, "data"),
        State(Id.TABS, "value"),
        PAGE,
    )
    def follow_reading(tokens: list[str] | None, _: int, *rest: Any) -> tuple[Any, ...]:
        *chosen, values, tab, page = rest
        if not tokens:
            set_props(Id.LOAD_OPTIONS, {"hidden": True})
            return None, True, True
        options, view, visitor = dict(zip(LOAD_PICKERS, chosen, strict=True)), workspace.view(values), owner()

        def read(job: Job) -> Preview:
            return _preview(
                workspace, view, [workspace.uploads.source(visitor, t, options["sheet"]) for t in tokens], options, job
            )

        job = workspace.jobs.claim(visitor + page, "load", (visitor, view, *tokens, *chosen), read).wait(1.0)
        if job.running:
            return progress_line(job, "Reading the file"), False, True
        preview = job.result or Preview(problem=job.error)
        _offer_choices(workspace, preview, options)
        if preview.dataset:
            set_props(Id.LOAD_NAME, {"value": preview.dataset.name[:NAME_LENGTH]})
            _offer_roles(preview.dataset.kind, tab)
            set_props(Id.LOAD_USE, {"children": "Keep for later" if preview.problem else "Use this data"})
        return _shown(preview), True, preview.dataset is None

    def read_dataset(page: str) -> tuple[Preview, Dataset]:
        job = workspace.jobs.current(owner() + page, "load")
        if not job or not job.result or not job.result.dataset:
            raise InputError("That upload is no longer here. Choose the file again.")
        return job.result, job.result.dataset

    @on(app, Output(Id.LEDGER_DOWNLOAD, "data"), Input(Id.LOAD_LEDGER, "n_clicks"), PAGE)
    def download_ledger(clicks: int | None, page: str) -> Any:
        if not clicks:
            raise PreventUpdate
        preview, dataset = read_dataset(page)
        return dcc.send_bytes(to_tsv(_ledger(preview, dataset)), "input.tsv")

    @on(
        app,
        Output(Id.LIBRARY, "data", allow_duplicate=True),
        Output(Id.VIEW_REQUEST, "data", allow_duplicate=True),
        Output(Id.LOAD_DIALOG, "opened", allow_duplicate=True),
        Output(Id.UPLOADED, "data"),
        Input(Id.LOAD_USE, "n_clicks"),
        State(Id.LOAD_NAME, "value"),
        State(Id.LOAD_ROLE, "value"),
        State(Id.LISTS_PICKER, "value"),
        PAGE,
    )
    def use(
        clicks: int | None, name: str | None, role: str | None, lists: list[str] | None, page: str
    ) -> tuple[Any, ...]:
        if not clicks:
            raise PreventUpdate
        preview, dataset = read_dataset(page)
        name = " ".join(str(name or "").split()) or dataset.name
        entry = workspace.store.add(replace(dataset, name=name[:NAME_LENGTH]), owner=owner())
        workspace.jobs.release(owner() + page, "load")
        workspace.uploads.discard(preview.tokens)
        if preview.problem:
            set_props(Id.UPLOAD_STATUS, {"children": f"Kept {entry.name}. Now load the file that goes with it."})
            return changed(), no_update, True, None
        set_props(Id.UPLOAD_STATUS, {"children": None})
        role = role if role and role in ROLES.get(entry.kind, ()) else usual_field(entry.kind)
        chosen = ",".join([*(lists or []), entry.id]) if role == "lists" else entry.id
        return changed(), preview.partner | opening(role, chosen), False, None


def _preview(workspace: Workspace, view: View, sources: list[Source], options: Values, job: Job) -> Preview:
    preview = Preview([source.path.name for source in sources])
    try:
        preview.kind = options["kind"] or kind_of(sources)
        if preview.kind == "scores":
            preview.choices = dict.fromkeys(["gene_column", "p_column"], column_names(sources[0]))
        settings = {name: options[name] for name in OPTIONS.get(preview.kind, ())}
        preview.dataset = dataset = read_any(sources, preview.kind, progress=job, **settings)
        if isinstance(dataset, Scores):
            preview.partner = {"network": options["partner"] or view.network}
            preview.study = workspace.join(view, dataset, workspace.dataset(preview.partner["network"], Network))
        elif isinstance(dataset, Network):
            preview.partner = {"study": options["partner"] or view.study}
            preview.study = workspace.join(view, workspace.dataset(preview.partner["study"], Scores), dataset)
        elif isinstance(dataset, GeneSets):
            preview.study = workspace.study(view)
    except InputError as problem:
        preview.problem = problem
        if isinstance(problem, ChoiceNeeded) and problem.option == "sheet":
            preview.choices["sheet"] = problem.choices
    return preview


def _offer_choices(workspace: Workspace, preview: Preview, options: Values) -> None:
    """Show the pickers that apply to this kind of file, and mark the one that needs an answer."""
    asked = preview.problem.option if isinstance(preview.problem, ChoiceNeeded) else ""
    shown = {"kind", asked, *OPTIONS.get(preview.kind, ()), *(name for name, value in options.items() if value)}
    props: dict[str, Values] = {name: {"data": choices} for name, choices in preview.choices.items()}
    if preview.kind in PARTNER:
        shown.add("partner")
        props["partner"] = {"data": options_of(labels_of(workspace.choices(owner(), []), [PARTNER[preview.kind]]))}
    for name, picker in LOAD_PICKERS.items():
        set_props(
            picker, props.get(name, {}) | {"display": "block" if name in shown else "none", "error": name == asked}
        )
    set_props(Id.LOAD_OPTIONS, {"hidden": False})


def _offer_roles(kind: str, tab: str) -> None:
    """A file loaded from the Evidence tab is most likely meant for it."""
    roles = ROLES.get(kind, {})
    likely = next((role for role in roles if TAB_OF_FIELD.get(role) == tab), next(iter(roles), None))
    set_props(Id.LOAD_ROLE, {"data": options_of(roles), "value": likely, "display": "block" if roles else "none"})


def _shown(preview: Preview) -> Component:
    dataset, study, problem = preview.dataset, preview.study, preview.problem
    if isinstance(problem, ChoiceNeeded):
        choices = "" if problem.option in ("kind", "scale") else f" Candidates: {', '.join(problem.choices[:12])}."
        return html.P(f"{problem.question}{choices} Choose above.", className="caution", role="alert")
    parts = [dataset_reading(dataset)] if dataset else []
    if problem:
        return [*parts, alert(problem)]
    if study and isinstance(dataset, GeneSets):
        tested = len(pathways_for(study, dataset).ids)
        return [*parts, html.P(f"{tested:,} of its {len(dataset.sets):,} sets have 5 to 500 genes of the open study.")]
    return parts + (study_reading(study) if study else [])


def _ledger(preview: Preview, dataset: Dataset) -> pd.DataFrame:
    if preview.study is None:
        return ledger.left_out(dataset)
    if isinstance(dataset, GeneSets):
        return ledger.gene_set_changes(dataset, preview.study.naming)
    return ledger.ledger(preview.study)

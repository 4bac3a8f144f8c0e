"""The Evidence tab. One job runs the analyses in turn, and each appears as it ends."""

from typing import Any

from dash import Dash, Input, Output, State, no_update

from ..components.evidence_tab import evidence_panels, verdict
from ..components.ids import Id
from ..components.widgets import note, progress_line
from ..core import InputError
from ..server.workspace import Workspace
from .wiring import PAGE, Values, children, data, in_browser, on, when_valid


def register(app: Dash, workspace: Workspace) -> None:
    in_browser(app, "sizeClicked", Input(Id.SIZE_PLOT, "clickData"))

    @on(
        app,
        children(Id.EVIDENCE_PROGRESS),
        Output(Id.EVIDENCE_POLL, "disabled"),
        Output(Id.EVIDENCE_STOP, "display"),
        children(Id.EVIDENCE_STOP),
        Output(Id.EVIDENCE_SHOWN, "data"),
        data(Id.EVIDENCE_VIEW),
        Input(Id.EVIDENCE_POLL, "n_intervals"),
        Input(Id.EVIDENCE_STOP, "n_clicks"),
        State(Id.EVIDENCE_SHOWN, "data"),
        PAGE,
    )
    def follow_work(values: Values, _: int, clicks: int | None, shown: Values | None, page: str) -> tuple[Any, ...]:
        # Each click turns the work off or on again, until the view changes.
        shown = shown if shown and shown["view"] == values else {"stopped": False, "clicks": clicks}
        state = {"view": values, "stopped": shown["stopped"] != (shown["clicks"] != clicks), "clicks": clicks}
        try:
            view = workspace.view(values)
            key = (workspace.curve(view), view)
        except InputError as problem:
            return None, True, "none", no_update, state | {"error": str(problem)}
        if state["stopped"]:
            workspace.jobs.release(page, "evidence")
            return (
                note("Cancelled. What was finished is kept."),
                True,
                "block",
                "Resume",
                shown | state | {"running": False},
            )
        job = workspace.jobs.claim(
            page, "evidence", key, lambda job: workspace.evaluation(view, job, on_update=job.publish)
        )
        running = job.wait(0.2).running
        state |= {
            "error": job.error and str(job.error),
            "running": running,
            "tables": job.result and len(job.result.tables),
        }
        status = progress_line(job) if running else None
        return status, not running, "block" if running else "none", "Cancel", no_update if state == shown else state

    @on(
        app,
        children(Id.VERDICT),
        Output(Id.SIZE_PLOT, "figure"),
        children(Id.SIZE_NOTE),
        children(Id.EVIDENCE_SECTIONS),
        data(Id.EVIDENCE_SHOWN),
        PAGE,
    )
    def show_evidence(state: Values, page: str) -> tuple[Any, ...]:
        if state["stopped"] and state.get("tables"):
            return (no_update,) * 4
        job = workspace.jobs.current(page, "evidence")
        evaluation = job.result if job and not state.get("error") else None
        return verdict(evaluation, state.get("error"), running=bool(state.get("running"))), *evidence_panels(evaluation)

    @on(app, [Output(Id.KNOWN_SET, prop) for prop in ("data", "value", "disabled")], data(Id.KNOWN_VIEW))
    @when_valid
    def offer_sets(values: Values) -> list[Any]:
        view = workspace.view(values)
        sets = workspace.known_sets(view)
        options = [] if sets is None else [{"value": row.id, "label": row.name} for row in sets.sets.itertuples()]
        return [options, view.known_set or None, len(options) < 2]

"""Downloading published data, when the user asks for it."""

from typing import Any

from dash import ALL, Dash, Input, Output, ctx, html, no_update
from dash.exceptions import PreventUpdate

from ..components.ids import Id
from ..components.widgets import alert, note, progress_line
from ..core.data.catalog import download
from ..server.access import owner
from ..server.workspace import Workspace
from .library import changed, opening, usual_field
from .wiring import PAGE, children, on


def register(app: Dash, workspace: Workspace) -> None:
    @on(app, Output(Id.CATALOG_POLL, "disabled"), Input({"type": Id.CATALOG_GET, "id": ALL}, "n_clicks"), PAGE)
    def start(clicks: list[int | None], page: str) -> bool:
        if len(ctx.triggered) != 1 or not ctx.triggered[0]["value"]:
            raise PreventUpdate
        item, visitor = ctx.triggered_id["id"], owner()
        workspace.jobs.claim(
            visitor + page,
            "download",
            (visitor, page, item, *clicks),
            lambda job: download(item, workspace.store, owner=visitor, progress=job),
        )
        return False

    @on(app, Input(Id.CATALOG_STOP, "n_clicks"), PAGE)
    def stop(clicks: int | None, page: str) -> None:
        if clicks:
            workspace.jobs.release(owner() + page, "download")

    @on(
        app,
        children(Id.CATALOG_STATUS),
        Output(Id.CATALOG_STOP, "display"),
        Output(Id.CATALOG_POLL, "disabled", allow_duplicate=True),
        Output(Id.LIBRARY, "data", allow_duplicate=True),
        Output(Id.VIEW_REQUEST, "data", allow_duplicate=True),
        Input(Id.CATALOG_POLL, "n_intervals"),
        PAGE,
    )
    def follow(_: int, page: str) -> tuple[Any, ...]:
        job = workspace.jobs.current(owner() + page, "download")
        if job is None:
            return note("Cancelled. Nothing was saved."), "none", True, no_update, no_update
        if job.running:
            return progress_line(job, "Connecting"), "block", False, no_update, no_update
        if job.error:
            return alert(job.error), "none", True, no_update, no_update
        entry = job.result
        return (
            html.P(f"Stored and opened {entry.name}.", role="status"),
            "none",
            True,
            changed(),
            opening(usual_field(entry.kind), entry.id),
        )

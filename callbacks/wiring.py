"""Shorthands for the callbacks."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, State
from dash.exceptions import PreventUpdate

from ..components.grids import rows_of
from ..components.ids import Id
from ..core import InputError

Values = dict[str, Any]
PAGE = State(Id.PAGE, "data")


def on(app: Dash, *dependencies: Any) -> Callable[[Callable[..., Any]], Any]:
    """A callback that waits for its inputs to change: nothing runs until the address has been read."""
    return app.callback(*dependencies, prevent_initial_call=True)


def in_browser(app: Dash, function: str, *dependencies: Any) -> None:
    """Run a function of assets/callbacks.js."""
    app.clientside_callback(ClientsideFunction("isinglass", function), *dependencies, prevent_initial_call=True)


def data(id: str) -> Input:
    return Input(id, "data")


def children(id: str) -> Output:
    return Output(id, "children")


def rows(grid: str) -> Output:
    return Output(rows_of(grid), "data")


def when_valid(callback: Callable[..., Any]) -> Callable[..., Any]:
    """Do nothing while the view, which is the first argument, is unset or cannot be opened: its tab says why."""

    @wraps(callback)
    def guarded(values: Values | None, *others: Any) -> Any:
        if not values:
            raise PreventUpdate
        try:
            return callback(values, *others)
        except InputError:
            raise PreventUpdate from None

    return guarded

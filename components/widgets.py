"""Small pieces that several panels use."""

import json
from typing import Any

import dash_mantine_components as dmc
import pandas as pd
from dash import dcc, html

from ..core.export.columns import cell_text, column
from ..core.figures.theme import Figure, message
from ..core.progress import Progress

Component = Any


def attributes(**values: Any) -> dict[str, Any]:
    """data-* and aria-* attributes, from keywords."""
    return {name.replace("_", "-"): value for name, value in values.items()}


def explained(text: str, meaning: str) -> Component:
    """A term that shows its meaning under the pointer or the keyboard's focus."""
    return dmc.Tooltip(
        html.Span(text, className="term", tabIndex=0),
        label=meaning,
        multiline=True,
        w=280,
        withArrow=True,
        openDelay=200,
        events={"hover": True, "focus": True, "touch": True},
        boxWrapperProps={"display": "inline-block"},
    )


def view_link(children: Component, class_name: str = "link", title: str | None = None, **changes: Any) -> Component:
    """A button that changes the view."""
    return html.Button(children, className=class_name, title=title, **attributes(data_view=json.dumps(changes)))


def action(text: str, name: str, argument: str = "", class_name: str = "quiet") -> Component:
    """A button for one of the actions in assets/actions.js."""
    return html.Button(text, className=class_name, **attributes(data_action=name, data_argument=argument))


def picker(id: str, label: Component = None, **settings: Any) -> Component:
    defaults = {"data": [], "size": "xs", "allowDeselect": False, "comboboxProps": {"zIndex": 500}}
    return dmc.Select(id=id, label=label, **defaults | settings)


def switch(id: str, label: Component) -> Component:
    return dmc.Switch(id=id, label=label, size="xs", checked=False)


def slider(id: str, label: str, meaning: str, *, wide: bool = False, **settings: Any) -> Component:
    control = dcc.Slider(id=id, marks=None, **settings)
    return html.Div(
        [explained(label, meaning), control],
        className="slider" + " wide" * wide,
        role="group",
        **attributes(aria_label=label),
    )


def plot(name: str, figure: Figure | None = None, *, height: int | None = None, id: str | None = None) -> Component:
    """A figure with buttons that save it. Without `height`, it takes the figure's own."""
    named: dict[str, Any] = {"id": id} if id else {}
    graph = dcc.Graph(
        figure=figure or message(),
        config={"displayModeBar": False, "responsive": True, "showTips": False},
        style={"height": height} if height else {},
        **named,
    )
    buttons = [action(extension.upper(), "savePlot", f"{name}.{extension}") for extension in ("svg", "png")]
    return html.Div([graph, html.Div(buttons, className="save")], className="plot")


def progress_line(progress: Progress, fallback: str = "Working") -> Component:
    counted = f": {progress.done:,} of {progress.total:,}" if 1 < progress.total <= 10_000 else "…"
    bar = html.Progress(value=str(progress.done), max=progress.total) if progress.total else html.Progress()
    return html.Div([html.Span((progress.stage or fallback) + counted), bar], className="progress", role="status")


def alert(text: object) -> Component:
    return html.Div(str(text), className="alert", role="alert")


def note(text: Component) -> Component:
    return html.P(text, className="note")


def static_table(frame: pd.DataFrame, links: dict[str, Any] | None = None) -> Component:
    """A small table. `links` maps a column to a function from a row to the change of view that a click makes."""
    numeric = {name: "number" if frame[name].dtype.kind in "iuf" else None for name in frame.columns}

    def cell(name: str, row: dict[str, Any]) -> Component:
        text = cell_text(name, row[name])
        return html.Td(
            view_link(text, **links[name](row)) if links and name in links else text, className=numeric[name]
        )

    headings = [
        html.Th(explained(*column(name)[:2]) if column(name).meaning else column(name).label, className=numeric[name])
        for name in frame.columns
    ]
    rows = [html.Tr([cell(name, row) for name in frame.columns]) for row in frame.to_dict("records")]
    return html.Div(html.Table([html.Thead(html.Tr(headings)), html.Tbody(rows)]), className="table", tabIndex=0)


def poll(id: str) -> Component:
    return dcc.Interval(id=id, interval=400, disabled=True)


def deferred(content: Component, id: str, height: int | None = None) -> Component:
    """Content that callbacks can fill at once, but that is drawn only when a script sets this id's value to "open"."""
    return dmc.Tabs(dmc.TabsPanel(content, value="open"), id=id, value="closed", keepMounted=False, h=height)

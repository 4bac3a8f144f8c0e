"""Small pieces that several panels use, and the base of the widgets."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from typing import Any, ClassVar, Literal

import orjson
import pandas as pd
from dash import html
from dash.development import base_component

from ..core.base.columns import cell_text, columns_of
from ..core.base.theme import Figure

Component = base_component.Component | str | None
Children = Component | Sequence[Component]
"""Dash cannot draw a list inside a list."""
Content = dict[str, Any]
"""What a panel feeds a widget."""
Changes = Mapping[str, object]
"""Fields of the view with their new values. "name+" and "name-" add an item to a list or take it out, and "name.key"
sets an entry of a dict."""


def attributes(**values: object) -> dict[str, Any]:
    """data-* and aria-* attributes, from keywords. What is not text becomes JSON."""
    given = {name.replace("_", "-"): value for name, value in values.items() if value is not None}
    return {name: value if isinstance(value, str) else _json(value) for name, value in given.items()}


def _json(value: object) -> str:
    return orjson.dumps(value, lambda other: other.tolist(), orjson.OPT_SERIALIZE_NUMPY).decode()


@dataclass(frozen=True)
class Widget:
    """An element that the script of this name in assets/ fills. Its fields are the options that the script gets.

    With an `id`, a panel can feed it what its docstring names.
    """

    UNSENT: ClassVar[tuple[str, ...]] = ()
    """The fields that only `build` reads."""
    _: KW_ONLY
    id: str = ""

    def build(self) -> Component:
        return self.element()

    def element(self, content: object = None, **props: Any) -> Component:
        """`content` is what it starts with."""
        name = type(self).__name__
        options = {each.name: getattr(self, each.name) for each in fields(self) if each.name not in self.UNSENT}
        text = None if content is None else _json(content)
        props |= attributes(data_widget=name, data_options=options, data_content=text)
        props.setdefault("className", name.lower())
        if self.id:
            props["id"] = self.id
        props["disable_n_clicks"] = True  # or Dash would count each click in its store, and compare all components
        # The key keeps React from reusing the element, with the script's children, for something else.
        return html.Span(key=json.dumps([name, self.id, options.get("field")]), **props)


@dataclass(frozen=True)
class Anchor(Widget):
    """The top of a card or an answer. Its column scrolls there whenever the `subject` changes."""

    subject: str | Sequence[str]


@dataclass(frozen=True)
class Plot(Widget):
    """A Plotly figure, with buttons that save it as `name`. Without `height`, it takes the figure's own.

    A click on a point sets the field `click` to its customdata (the first item of a list), or to its value on `axis`.
    Customdata that is a dict is itself the change of view.
    """

    UNSENT = ("figure",)
    name: str
    figure: Figure | None = None
    _: KW_ONLY
    height: int | None = None
    click: str = ""
    axis: Literal["x", "y"] | None = None
    also: Changes | None = None

    def __post_init__(self) -> None:
        if self.axis and not self.click:
            raise ValueError(f"The plot {self.name} has an axis to click on, but no field to set.")

    def build(self) -> Component:
        return savable(self.element(self.figure, style={"height": self.height} if self.height else {}))


def titled(title: str, subtitle: str) -> Component:
    return html.H2([title, html.Span(subtitle, className="subtitle")])


def answer(text: Children, style: str = "") -> Component:
    """The sentence that a tab leads with."""
    return html.P(text, className=f"answer {style}", role="status")


def chips(links: Sequence[Component], label: Component = None, total: int = 0) -> Component:
    """A row of links. `total` counts those that were left off too."""
    rest = f"and {total - len(links):,} more" if total > len(links) else None
    return html.Div([None if label is None else html.Span(label), *links, rest], className="chips")


def explained(text: Component, meaning: str) -> Component:
    """A term that shows its meaning under the pointer or the keyboard's focus."""
    return html.Span(text, className="term", tabIndex=0, **attributes(data_help=meaning)) if meaning else text


def view_link(
    children: Children, changes: Changes | None = None, /, *, style: str = "link", hint: str = "", **more: object
) -> Component:
    """A button that changes the view. Its `style` is "link", "quiet", "primary" or "chip"."""
    return html.Button(
        children, className=style, title=hint or None, **attributes(data_view={**(changes or {}), **more})
    )


def selecting_link(children: Children, changes: Changes, *, style: str = "link", hint: str = "") -> Component:
    """A button that selects something. A second click clears the fields that it set."""
    return html.Button(
        children, className=style, title=hint or None, **attributes(data_view=changes, data_toggles=True)
    )


def task_button(
    text: str,
    action: str,
    argument: str | None = None,
    *,
    label: str = "",
    confirm: str | None = None,
    style: str = "quiet",
) -> Component:
    """A button that starts one of the screens' actions. `label` names the work while it runs."""
    task = {"action": action, "argument": argument, "label": label or text}
    return html.Button(
        text, className=style, **attributes(data_task=task, data_confirm=confirm, aria_label=label or None)
    )


def export_button(text: str, file: str, *, as_png: bool = False, style: str = "quiet") -> Component:
    """A button for one of the screens' exports. The browser can turn an SVG file into a PNG."""
    task = {"action": "export", "argument": file, "label": f"Exporting {file}", "asPng": as_png}
    return html.Button(text, className=style, **attributes(data_task=task))


def command(text: str, name: str) -> Component:
    """A button that the widget in the same "framed" element answers."""
    return html.Button(text, className="quiet", **attributes(data_command=name))


def when(conditions: Changes | Sequence[Changes], *children: Component, **props: Any) -> Component:
    """Shown only while the fields have these values, which are given as for a panel."""
    return html.Div(list(children), hidden=True, **props, **attributes(data_when=conditions))


def folded(title: str, *children: Component) -> Component:
    """Settings that few users touch."""
    return html.Details([html.Summary(title), html.Div(list(children), className="fields")])


def savable(drawing: Component) -> Component:
    buttons = html.Div([command("SVG", "svg"), command("PNG", "png")], className="save")
    return html.Div([drawing, buttons], className="framed")


def alert(text: object) -> Component:
    return html.Div(str(text), className="alert", role="alert")


def note(text: Children) -> Component:
    return html.P(text, className="note")


def caution(text: Children) -> Component:
    return html.P(text, className="caution") if text else None


def static_table(
    frame: pd.DataFrame,
    links: Mapping[str, Callable[[dict[str, Any]], Changes]] | None = None,
    buttons: Sequence[list[Component]] = (),
) -> Component:
    """A small table. `links` maps a column to a function from a row to the change of view that a click makes.

    `buttons` has those at the end of each row.
    """
    columns = {name: column for name, column in columns_of(frame).items() if not column.minor}
    numeric = {name: "number" if frame[name].dtype.kind in "iuf" else None for name in columns}

    def cell(name: str, row: dict[str, Any]) -> Component:
        text = cell_text(name, row[name], frame)
        return html.Td(view_link(text, links[name](row)) if links and name in links else text, className=numeric[name])

    headings = [html.Th(explained(each.label, each.meaning), className=numeric[name]) for name, each in columns.items()]
    cells = [[cell(name, row) for name in columns] for row in frame.to_dict("records")]
    if buttons:
        headings.append(html.Th("Actions"))
        cells = [[*row, html.Td(own, className="actions")] for row, own in zip(cells, buttons, strict=True)]
    rows = [html.Tr(row) for row in cells]
    return html.Div(html.Table([html.Thead(html.Tr(headings)), html.Tbody(rows)]), className="table", tabIndex=0)

"""Sortable, filterable tables, whose columns come from a frame's own description."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

import dash_ag_grid as dag
import pandas as pd

from ..core.base.columns import Column, columns_of
from .widgets import Changes, Component, Content, Widget, attributes

THEME = (
    "themeQuartz.withParams({fontSize: 12, headerFontSize: 12, fontFamily: 'inherit', spacing: 4, "
    "cellHorizontalPadding: 6, accentColor: '#1c5d99', foregroundColor: '#1f2933', headerBackgroundColor: '#f5f7f9', "
    "wrapperBorderRadius: 4, iconSize: 13})"
)
LETTER, WIDEST = 7, 260
"""Pixels: of a letter, and of a column before it gets its share of the spare room."""


@dataclass(frozen=True)
class Grid(Widget):
    """Feed it with `rows`, and its part "lit" with `lit_rows`. Without a `height` it fills a column's spare room.

    A click on a row, or Enter, sets each field of `click` to the row's value in the column named there. The row with
    the view's values is highlighted. `empty` is shown in place of rows.
    """

    empty: str
    _: KW_ONLY
    click: Mapping[str, str] | None = None
    also: Changes | None = None
    height: int | None = None
    filters: bool = True
    two_lines: bool = False

    def __post_init__(self) -> None:
        if not self.id:
            raise ValueError("A grid needs an id, by which a panel feeds it.")

    def build(self) -> Component:
        options = {
            "theme": {"function": THEME},
            "animateRows": False,
            "tooltipShowDelay": 300,
            "localeText": {"noRowsToShow": self.empty, "noMatchingRows": "No row matches the filter."},
        }
        table = dag.AgGrid(
            id=f"{self.id}-grid",
            className="ag",
            style={"height": None},
            defaultColDef={"wrapHeaderText": True, "autoHeaderHeight": True},
            dashGridOptions=options | {"rowHeight": 36} if self.two_lines else options,
        )
        size = {"height": self.height, "flex": "none"} if self.height else {}
        return self.element(style=size, **attributes(data_table=table.to_plotly_json()["props"]))


@dataclass(frozen=True)
class GridFilter(Widget):
    """A box that keeps the rows which hold its text. It empties when the grid turns to another subject."""

    grid: str
    label: str = "Filter the table"


class Cells(NamedTuple):
    """How a column is shown. The last four name other columns, with each cell's tooltip, CSS class and badge, and with
    further text for the filter."""

    width: int | None = None
    flex: int | None = None
    pinned: bool | None = None
    tooltip: str | None = None
    style: str | None = None
    badge: str | None = None
    searched: str | None = None


def rows(frame: pd.DataFrame, hidden: Iterable[str] = (), **cells: Cells) -> Content:
    """A grid's content. Minor and `hidden` columns are not shown; clicks and `Cells` can use the hidden ones."""
    hidden = set(hidden)
    columns = {name: column for name, column in columns_of(frame).items() if name in hidden or not column.minor}
    shown = {name: cells.get(name, Cells()) for name in columns if name not in hidden}
    if lacking := {other for each in shown.values() for other in each if isinstance(other, str)} - columns.keys():
        raise ValueError(f"The table has no column {min(lacking)!r}.")
    return {
        "columns": [_definition(name, columns[name], frame[name], each) for name, each in shown.items()],
        "values": {name: frame[name].to_numpy(object, na_value=None).tolist() for name in columns},
    }


def lit_rows(column: str, values: Iterable[str | int]) -> Content:
    return {"column": column, "values": list(values)}


def _definition(name: str, column: Column, values: pd.Series, cells: Cells) -> Content:
    kind = "boolean" if values.dtype.kind == "b" else "number" if values.dtype.kind in "iuf" else "text"
    if kind == "text":
        cell = max((len(str(value)) for value in values.head(200).dropna()), default=0)
    else:
        cell = 7 if values.dtype.kind == "f" else len(f"{values.max():,}") if values.notna().any() else 0
    word = max(map(len, column.label.split()), default=0)
    width = min(WIDEST, max(LETTER * cell + 16, LETTER * word + 34))
    chosen = {option: value for option, value in cells._asdict().items() if value is not None}
    described = {"name": name, "label": column.label, "meaning": column.meaning, "format": column.format}
    return described | {"type": kind, "width": width} | chosen

"""Sortable, filterable tables."""

from typing import Any

import dash_ag_grid as dag
import pandas as pd
from dash import dcc, html

from ..core.export.columns import column
from .widgets import Component

THEME = (
    "themeQuartz.withParams({fontSize: 12, headerFontSize: 12, fontFamily: 'inherit', spacing: 4, "
    "cellHorizontalPadding: 6, accentColor: '#1c5d99', foregroundColor: '#1f2933', headerBackgroundColor: '#f5f7f9', "
    "wrapperBorderRadius: 4, iconSize: 13})"
)


def field(name: str, width: int, kind: str = "number", **settings: Any) -> dict[str, Any]:
    """A column that is at least `width` pixels wide. `kind` is "text", "number" or "boolean"."""
    label, meaning, spec = column(name)
    definition = {"field": name, "headerName": label, "headerTooltip": meaning, "minWidth": width, "flex": width}
    definition |= {"cellDataType": kind}
    if kind == "number":
        definition |= {
            "cellClass": "ag-right-aligned-cell",
            "headerClass": "number-header",
            "valueFormatter": {"function": f"numberText(params.value, '{spec}')"},
        }
        definition |= {"comparator": {"function": "missingLast"}}
    elif kind == "boolean":
        definition |= {"cellRenderer": None, "valueFormatter": {"function": "params.value ? 'yes' : ''"}}
    else:
        definition |= {"tooltipField": name}
    return definition | settings


def grid(
    id: str, columns: list[dict[str, Any]], key: str, empty: str, *, filters: bool = True, **options: Any
) -> Component:
    """Rows are known by their `key`. A click, or the space bar, selects one."""
    table = dag.AgGrid(
        id=id,
        className="grid",
        style={"height": None},
        columnDefs=columns,
        getRowId=f"params.data.{key}",
        defaultColDef={"filter": filters, "wrapHeaderText": True, "autoHeaderHeight": True},
        dashGridOptions={
            "theme": {"function": THEME},
            "rowSelection": {"mode": "singleRow", "checkboxes": False, "enableClickSelection": True},
            "animateRows": False,
            "tooltipShowDelay": 300,
            "localeText": {"noRowsToShow": empty},
            **options,
        },
    )
    return html.Div([table, dcc.Store(id=rows_of(id))], className="grid-frame")


def rows_of(id: str) -> str:
    """The store that feeds a grid. Dash would compare a `rowData` of thousands of rows at every update."""
    return f"{id}-rows"


def columns_of(frame: pd.DataFrame) -> dict[str, list[Any]]:
    """A table as the browser takes it: by column, with null for a missing value."""
    return {name: values.astype(object).where(values.notna(), None).tolist() for name, values in frame.items()}

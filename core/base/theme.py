"""One quiet look for every plot and network. The colors stay apart for color-blind readers."""

import html
import textwrap
from collections.abc import Iterable
from typing import Any

Figure = dict[str, Any]

INK, MUTED, FAINT, GRID = "#1f2933", "#5c6773", "#aab3bd", "#e9edf1"
RED, BLUE, GOLD, ACCENT = "#d1382e", "#4f93ce", "#e8b923", "#1c5d99"
# In pictures of networks, red and blue mean up and down alone.
SIGNIFICANT, NOT_SIGNIFICANT = "#ee8a12", "#778492"
GROUP_COLORS = ["#009e73", "#7b4fb0", "#cc79a7", "#7a4a21", "#8fd3bf", "#ee8a12", "#999933", "#444444"]
RISING = ("#faeaa8", "#f7c04a", "#e8820c", "#9c4a08", "#3f2008")
FONT = "-apple-system, 'Segoe UI', Roboto, 'Liberation Sans', Arial, sans-serif"


def plain(text: object, width: int = 0) -> str:
    """Users' text for Plotly, which reads tags and entities in labels. `width` shortens it; hover has the whole."""
    return html.escape(shortened(str(text), width), quote=False)


def shortened(text: str, width: int) -> str:
    return text if not width or len(text) <= width else text[: width - 1].rstrip() + "…"


def abridged(name: str, width: int) -> str:
    """A disease's name with its middle cut out: related diseases differ at the end."""
    end = width // 3
    return name if len(name) <= width else shortened(name, width - end) + name[-end:].lstrip()


def wrapped(text: str, width: int = 50) -> str:
    return "<br>".join(plain(line) for line in textwrap.wrap(text, width))


def axis(title: str = "", /, **settings: object) -> dict[str, Any]:
    base = {"gridcolor": GRID, "linecolor": FAINT, "zeroline": False, "automargin": True, "fixedrange": True}
    return {"title": {"text": title, "standoff": 6}, **base, **settings}


def figure(data: list[dict[str, Any]], **layout: object) -> Figure:
    """Figures are plain dictionaries: building Plotly's objects would take longer than a click may."""
    base = {
        "font": {"family": FONT, "size": 11, "color": INK},
        "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "showlegend": False,
        "legend": {"orientation": "h", "y": 1.0, "yanchor": "bottom", "x": 0},
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": "white", "font": {"family": FONT, "size": 12, "color": INK}, "align": "left"},
    }
    return {"data": data, "layout": base | layout}


def message(text: str = "") -> Figure:
    """A figure with nothing to plot, that says why."""
    note = {"text": wrapped(text, 44), "showarrow": False, "xref": "paper", "yref": "paper", "font": {"color": MUTED}}
    return figure([], xaxis={"visible": False}, yaxis={"visible": False}, annotations=[note] if text else [])


def vertical_line(x: float, color: str = INK, dash: str = "solid") -> dict[str, Any]:
    line = {"color": color, "width": 1.5, "dash": dash}
    return {"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "line": line}


def horizontal_line(y: float) -> dict[str, Any]:
    line = {"color": MUTED, "width": 1, "dash": "dot"}
    return {"type": "line", "y0": y, "y1": y, "x0": 0, "x1": 1, "xref": "paper", "line": line}


def line(
    x: Iterable[float], y: Iterable[float], name: str, color: str, dash: str = "solid", /, **settings: object
) -> dict[str, Any]:
    style = {"color": color, "width": 2, "dash": dash}
    return {"type": "scatter", "mode": "lines", "x": list(x), "y": list(y), "name": name, "line": style, **settings}


def size_axis() -> dict[str, Any]:
    ticks = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000]
    return axis("Module size (genes)", type="log", tickvals=ticks, tickformat=",")


def note_above(x: float, text: str) -> dict[str, object]:
    font = {"size": 10, "color": MUTED}
    return {"x": x, "y": 1, "yref": "paper", "yanchor": "bottom", "text": text, "showarrow": False, "font": font}

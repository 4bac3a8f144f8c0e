"""The M(H) plot."""

import math

import numpy as np

from ..rfim.curve import Curve
from .scenes import drawn_genes
from .theme import ACCENT, RED, Figure, axis, figure, vertical_line

SMALLEST_AVALANCHE = 3


def curve_ranges(curve: Curve) -> dict[str, dict[str, list[float]]]:
    """The ranges of H, size and M for the useful part of the curve, and for the whole.

    The top genes enter far out, so the useful part starts once the first few are in.
    """
    entry = curve.entry[curve.order]
    count = len(entry)
    largest = min(count, max(drawn_genes(curve), round(1.25 * curve.default_size)))
    first = min(40, curve.reachable(largest) // 20)

    def ranges(low: float, high: float, size: int) -> dict[str, list[float]]:
        margin = max(0.01 * (high - low), 0.05)
        field = [math.floor(10 * (low - margin)) / 10, math.ceil(10 * (high + margin)) / 10]
        return {"field": field, "size": [0, size], "magnetization": [-1, 2 * size / count - 1]}

    return {"useful": ranges(entry[first], entry[largest - 1], largest), "whole": ranges(entry[0], entry[-1], count)}


def curve_figure(curve: Curve, *, whole: bool = False, cursor: float | None = None) -> Figure:
    steps, ranges = curve.to_frame(), curve_ranges(curve)
    field, size, magnetization = (steps[column].to_numpy() for column in steps)
    jump = np.diff(size, prepend=0)
    large = jump >= SMALLEST_AVALANCHE
    staircase = {
        "type": "scatter",
        "mode": "lines",
        "x": [ranges["whole"]["field"][0], *field.tolist(), ranges["whole"]["field"][1]],
        "y": [-1, *magnetization.round(6).tolist(), 1],
        "customdata": [0, *size.tolist(), int(size[-1])],
        "line": {"shape": "hv", "color": ACCENT, "width": 1.5},
        "hovertemplate": "H = %{x:.3f}: %{customdata:,} genes<extra></extra>",
        "showlegend": False,
    }
    tops = magnetization[large]
    avalanches = {
        "type": "scatter",
        "mode": "lines+markers",
        # Most avalanches are under a pixel high, so a dot marks the top of each.
        "marker": {"size": [0, 4.5, 0] * len(tops), "line": {"width": 0}, "opacity": 1},
        "x": [x for value in field[large].tolist() for x in (value, value, None)],
        "y": [y for top, rise in zip(tops, 2 * jump[large] / size[-1], strict=True) for y in (top - rise, top, None)],
        "line": {"color": RED, "width": 2.5},
        "hoverinfo": "skip",
        "name": f"avalanche of {SMALLEST_AVALANCHE}+ genes",
    }
    shown = ranges["whole" if whole else "useful"]
    return figure(
        [staircase, avalanches],
        xaxis=axis("External field H", range=shown["field"]),
        yaxis=axis("Magnetization M", range=shown["magnetization"]),
        hovermode="x",
        hoverdistance=-1,
        showlegend=True,
        legend={
            "x": 0,
            "y": 1,
            "yanchor": "bottom",
            "orientation": "h",
            "font": {"size": 10},
            "bgcolor": "rgba(0,0,0,0)",
            "itemclick": False,
        },
        shapes=[] if cursor is None else [vertical_line(cursor)],
    )

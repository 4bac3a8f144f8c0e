"""A Cytoscape view of islands. assets/islands.js fills it and keeps its text readable at any zoom."""

from typing import Any

import dash_cytoscape as cyto
from dash import html

from ..core.figures.theme import GOLD, INK
from .widgets import Component, action

STYLES = {
    "core": {"active-bg-opacity": 0},
    "node": {
        "width": "data(size)",
        "height": "data(size)",
        "shape": "data(shape)",
        "background-color": "data(color)",
        "overlay-opacity": 0,
        "font-family": "Arial, Liberation Sans, sans-serif",
        "color": INK,
        "text-outline-color": "white",
        "border-color": INK,
        "border-opacity": 0,
        "underlay-shape": "ellipse",
        "underlay-padding": 4,
    },
    ".named": {"label": "data(label)", "text-valign": "top", "z-index": 1, "border-opacity": 1},
    ".rated": {"background-opacity": "mapData(stability, 0, 1, 0.08, 1)"},
    ".prioritized": {"underlay-color": GOLD, "underlay-opacity": 1},
    ".known": {"underlay-color": GOLD, "underlay-opacity": 1, "underlay-shape": "round-rectangle", "shape": "diamond"},
    ".dim": {"background-color": "#d3dae1"},
    ".chosen": {"underlay-color": INK, "underlay-opacity": 0.85, "font-weight": "bold", "z-index": 2},
    ".off": {"display": "none"},
}


def island_view(id: str) -> Component:
    return cyto.Cytoscape(
        id=id,
        className="islands",
        style={"width": "100%", "height": "100%"},
        elements=[],
        stylesheet=[{"selector": selector, "style": style} for selector, style in STYLES.items()],
        layout={"name": "preset"},
        autoRefreshLayout=False,
        autoungrabify=True,
        autounselectify=True,
        boxSelectionEnabled=False,
        minZoom=0.05,
        maxZoom=5,
    )


def view_buttons(id: str, svg: str) -> Component:
    return html.Div(
        [
            action("Fit", "fit", id),
            action("Zoom in", "zoomIn", id),
            action("SVG", "download", svg),
            action("PNG", "savePicture", svg),
        ],
        className="buttons",
    )


def key(color: str, text: Component, shape: str = "dot", **settings: Any) -> Component:
    return html.Span([html.I(className=shape, style={"--color": color}), html.Span(text, **settings)], className="key")

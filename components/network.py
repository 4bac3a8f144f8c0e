"""A Cytoscape view of islands. assets/islands.js fills it and keeps its text readable at any zoom."""

import dash_cytoscape as cyto
from dash import html

from ..core.figures.theme import ACCENT, FAINT, GOLD, INK, ISLAND, MUTED
from .widgets import Component, action

TEXT = {"font-family": "Arial, Liberation Sans, sans-serif", "color": INK, "text-outline-color": "white"}
STYLES = {
    "node": {"z-index-compare": "manual", "overlay-opacity": 0, **TEXT},
    "edge": {"z-index-compare": "manual", "z-index": 1, "events": "no", "curve-style": "haystack", "width": 0.9},
    "edge.inside": {"line-color": FAINT, "z-index": 2},
    "edge.between": {"line-color": "#e9edf1"},
    ".island": {"width": "data(width)", "height": "data(height)", "shape": "data(shape)", "background-color": ISLAND},
    ".caption": {
        "label": "data(text)",
        "width": 1,
        "height": 1,
        "background-opacity": 0,
        "text-wrap": "wrap",
        "text-valign": "top",
        "text-events": "yes",
        "color": MUTED,
        "z-index": 6,
    },
    ".caption.title": {"font-weight": "bold", "color": INK},
    ".gene": {
        "width": "data(size)",
        "height": "data(size)",
        "shape": "data(shape)",
        "background-color": "data(color)",
        "z-index": 3,
    },
    ".gene.named": {"label": "data(label)", "text-valign": "top", "z-index": 4, "border-width": 1.6, "border-color": INK},
    ".gene.rated": {"background-opacity": "mapData(stability, 0, 1, 0.08, 1)"},
    ".gene.prioritized": {"border-width": 5, "border-color": GOLD},
    ".gene.known": {"border-width": 3.5, "border-color": INK, "shape": "diamond"},
    ".gene.dim": {"background-color": "#d3dae1", "border-width": 0},
    "edge.dim": {"line-color": "#e3e8ed"},
    "edge.near": {"line-color": ACCENT, "width": 1.6, "z-index": 2},
    ".gene.chosen": {"underlay-color": INK, "underlay-opacity": 0.85, "underlay-padding": 4, "underlay-shape": "ellipse"},
    ".gene.chosen.named": {"font-weight": "bold", "z-index": 7},
    ".off": {"visibility": "hidden"},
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
            action("PNG", "savePicture", id),
        ],
        className="buttons",
    )


def key(color: str, text: Component, shape: str = "dot", **settings: str) -> Component:
    return html.Span([html.I(className=shape, style={"--color": color}), html.Span(text, **settings)], className="key")

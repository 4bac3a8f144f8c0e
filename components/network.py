"""The picture of a network, as a Cytoscape view. assets/picture*.js fill it and keep its text readable at any zoom."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, asdict, dataclass

import dash_cytoscape as cyto
from dash import html

from ..core.reporting.figure.panels import Key
from ..core.reporting.plots.on_screen import Size, place
from ..core.reporting.plots.scenes import Caption, Scene, legend_data
from .controls import Picker, Switch
from .widgets import Changes, Component, Content, Widget, command, export_button

MEANINGS = {
    "color": "Color the genes by any column of the gene table, by your own annotations, or by expression in a tissue.",
    "experimental": "Hide the interactions that no experiment in BioGRID or IntAct records. The module stays the same.",
}


@dataclass(frozen=True)
class Picture(Widget):
    """Feed it with `picture`, its parts "captions", "colors" and "lit" with those functions, and "marks" with
    `mark_data`.

    A click on a node sets the field `node`, one on an edge the field `edge`, and either `also` those. One on the
    background, or a second one on the selection, empties them and makes the changes of `background`. It `follows` a
    field, also during a drag of its slider. `options` are controls under it, and `svg` is the export that its SVG and
    PNG buttons save. Without a `height` it fills a column's spare room.
    """

    UNSENT = ("options",)
    _: KW_ONLY
    options: Sequence[Component] = ()
    node: str = "gene"
    also: Changes | None = None
    background: Changes | None = None
    follows: str = ""
    svg: str = ""
    height: int | None = None

    def build(self) -> Component:
        view = cyto.Cytoscape(
            id=f"{self.id}-cytoscape",
            className="cytoscape",
            style={"width": "100%", "height": "100%"},
            elements=[],
            layout={"name": "preset"},
            autoRefreshLayout=False,
        )
        saving = [export_button("SVG", self.svg), export_button("PNG", self.svg, as_png=True)] if self.svg else []
        buttons = html.Div([command("Fit", "fit"), command("Zoom in", "zoomIn"), *saving], className="buttons")
        controls = html.Div([html.Div(list(self.options), className="options"), buttons], className="picture-controls")
        return html.Div(
            [self.element(children=view, className="canvas"), html.Div(className="legend"), controls],
            className="framed picture",
            style={"height": self.height, "flex": "none"} if self.height else {},
        )


def color_picker(id: str) -> Component:
    return Picker("color", "Color", {"": "Significance"}, meaning=MEANINGS["color"], inline=True, id=id).build()


def experimental_switch() -> Component:
    return Switch("experimental", "Experiments only", meaning=MEANINGS["experimental"]).build()


def edge_name(a: str, b: str) -> str:
    """What the field `edge` holds for the edge between two genes."""
    return f"{a}~{b}"


def edge_ends(edge: str) -> tuple[str, str] | None:
    a, _, b = edge.partition("~")
    return (a, b) if a and b else None


def picture(scene: Scene | None, frame: Size) -> Content:
    if scene is None or scene.nodes.empty:
        return {"scene": None}
    placed = scene.to_dict() | {"placement": place(scene, frame).to_dict()}
    return {"scene": placed, "legend": legend_data(scene.whole_legend)}


def growing(picture: Content, enters: Sequence[float], size: int | None) -> Content:
    """A node shows once the followed field, or `size` while that is None, reaches its value in `enters`."""
    return picture | {"enters": enters, "size": size}


def captions(texts: Mapping[int, Caption], changes: Callable[[int, Caption], Changes]) -> dict[int, Content]:
    """`changes` gives what a click on the titled panel of this number and caption does."""
    return {
        number: asdict(text) | {"changes": changes(number, text) if number > 0 else None}
        for number, text in texts.items()
    }


def colors(of: Mapping[str, str], keys: Sequence[Key]) -> Content:
    """Colors by node. Their keys take the place of the legend's first group."""
    return {"of": of, "keys": legend_data([list(keys)])[0]}


def lit(genes: Iterable[str] | None = None, chosen: str = "", *, outward: bool = False) -> Content:
    """Dim all but some nodes, and mark one with its edges. `outward` also shows the edges from those to the others."""
    return {"lit": None if genes is None else list(genes), "chosen": chosen, "outward": outward}


def key(color: str, text: Component, shape: str = "dot") -> Component:
    """An entry of a legend. `shape` is "dot", "block", or a mark's."""
    return html.Span([html.I(className=shape, style={"--color": color}), html.Span(text)], className="key")

"""What the tabs' pictures share: their fields, and the panels that draw and color the module."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from ..components import network
from ..components.controls import offer
from ..components.widgets import Changes
from ..core import Analysis, InputError
from ..core.reporting.figure.colors import color_choices, coloring
from ..core.reporting.plots.module_scene import drawn_genes, entry_sizes, module_captions, module_scene
from ..core.reporting.plots.on_screen import Size
from ..core.reporting.plots.scenes import Caption
from ..server.fields import Field
from ..server.screens import Outputs, Panel, panel
from ..server.view import View
from .common import SIZE, layer_stages

FIELDS = [
    # In a patient's picture it says something of the patient, so no server may see it in an address.
    Field("edge", reset_by=("study", "network", "gene", "candidate", "subtype", "subject"), kept_in="fragment"),
    Field("panel", reset_by=("study", "network", "gene", "edge", "pair", "topic", "term")),
    Field("color"),
    Field("experimental", False),
    # Each picture's room in the window, by its id.
    Field("frames", {}, kept_in="page"),
]
SMALLEST_FRAME, LARGEST_FRAME = 300, 4000
USUAL_FRAME = "800x750"


def has_frame(id: str) -> Changes:
    """The condition of a panel that needs `frame_of`."""
    return {f"frames.{id}": True}


def frame_of(view: View, id: str) -> Size:
    if not (sides := re.fullmatch(r"(\d{1,6})x(\d{1,6})", view.frames.get(id, USUAL_FRAME))):
        raise InputError("The page did not say how large the picture is. Reload it.")
    width, height = np.clip([int(side) for side in sides.groups()], SMALLEST_FRAME, LARGEST_FRAME).tolist()
    return width, height


def selects_panel(_: int, caption: Caption) -> Changes:
    """The field `panel` holds a gene of the selected panel."""
    return {"panel": caption.lead}


def picture_panel(
    id: str, selects: Callable[[int, Caption], Changes], when: Changes | None = None, *, sets_size: bool = True
) -> Panel:
    """The module in the picture of this id. Unless it `sets_size`, another widget says how many genes are shown."""

    @panel(id, f"{id}.captions", uses=["frames"], live=["frames", *SIZE], when={**(when or {}), **has_frame(id)})
    def picture(view: View, analysis: Analysis) -> Outputs:
        scene, frame = module_scene(analysis), frame_of(view, id)
        cache = view.workspace.cache_for(view)
        placed = cache.get((scene, frame), lambda: network.picture(scene, frame), view.progress)
        enters = entry_sizes(analysis.curve, len(scene.nodes))
        return (
            network.growing(placed, enters, analysis.module.size if sets_size else None),
            network.captions(module_captions(analysis, scene), selects),
        )

    return picture


def color_panel(id: str, when: Changes | None = None) -> Panel:
    """The colors of the module's picture of this id, and the choices of the picker "<id>-color"."""

    @panel(f"{id}.colors", f"{id}-color", uses=["color"], live=["color", *SIZE], when=when)
    def colors(view: View, analysis: Analysis) -> Iterator[Outputs]:
        drawn = analysis.curve.order[: drawn_genes(analysis.curve, analysis.module.size)]
        for genes in layer_stages(analysis):
            choices = color_choices(analysis, genes)
            # A column may still be on its way, or belong to another study.
            found = coloring(analysis, view.color if view.color in choices else "", genes)
            by_gene = dict(zip(analysis.study.genes[drawn], found.colors[drawn], strict=True))
            absent = {} if view.color in choices else {view.color: f"{choices['']} (no {view.color} here)"}
            yield network.colors(by_gene, found.keys), offer(choices | absent)

    return colors

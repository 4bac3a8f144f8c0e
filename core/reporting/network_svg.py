"""A scene of the dashboard, such as the subtypes', as SVG for print."""

import numpy as np
import pandas as pd

from ..base.wording import counted
from .figure.drawing import POINTS_PER_MM, SMALL
from .figure.fitting import fitted
from .figure.panels import MOST_PANELS, SMALLEST_PANEL, FigurePanel, FigurePlan, Node
from .figure.widths import WIDTHS
from .plots.scenes import LONE, PIXELS_PER_POINT, Caption, Scene

# A page has no room for more, and the time to place a panel grows with the square of its nodes.
PAGE_NODES, PANEL_NODES, LISTED_NODES = 700, 450, 150


def network_svg(
    scene: Scene, captions: dict[int, Caption], shown: int | None = None, notice: str = "", whole: str = ""
) -> str:
    """The scene's first `shown` nodes, two columns wide, with its large panels and a strip of the rest.

    If not all of them fit, a note on how much of the `whole`, such as "950 genes", is drawn replaces the `notice`.
    """
    table = scene.nodes.assign(panel=scene.panels.of).reset_index(drop=True).iloc[:shown]
    table = table.sort_values("priority", kind="stable")
    sizes = table["panel"].value_counts()
    captioned = [panel for panel in captions if panel > 0 and panel in sizes]
    smallest = 1 if len(captioned) <= MOST_PANELS else SMALLEST_PANEL
    largest = sorted(captioned, key=lambda panel: -sizes[panel])[:MOST_PANELS]
    titled = [panel for panel in captioned if panel in largest and sizes[panel] >= smallest]
    table["panel"] = table["panel"].where(table["panel"].isin(titled), LONE)

    def plan_of(share: float) -> FigurePlan:
        kept = _thinned(table, share)
        nodes = [
            Node(node.label, node.color, node.radius / PIXELS_PER_POINT, SMALL, square=node.square, hint=node.hint)
            for node in kept.itertuples()
        ]
        panels = [
            FigurePanel(captions[panel].title, captions[panel].subtitle, np.flatnonzero(kept["panel"] == panel))
            for panel in titled
        ]
        if len(others := np.flatnonzero(kept["panel"] == LONE)):
            panels.append(FigurePanel("Others" if panels else "Genes", "", others, listed=True))
        legend = [
            [key for key in keys if not key.node or (kept["color"] == key.node.color).any()] for keys in scene.legend
        ]
        note = notice
        if len(kept) < len(table):
            note = (
                f"Drawn: {len(kept):,} of the {whole or counted(len(table), 'gene')}, the first of each color in each "
                "panel. The page has no room for more; the tables are complete."
            )
        rows = kept.index.to_numpy()
        return FigurePlan(
            "Network", nodes, scene.graph[rows][:, rows], panels, legend, note, WIDTHS["double"] * POINTS_PER_MM
        )

    return fitted(plan_of).to_svg()


def _thinned(table: pd.DataFrame, share: float) -> pd.DataFrame:
    """The first nodes of each panel, with its colors in their true proportions. Small panels are the last to lose."""
    sizes = table["panel"].value_counts()
    room = sizes.clip(upper=np.where(sizes.index == LONE, LISTED_NODES, PANEL_NODES))
    limits = np.arange(1, PANEL_NODES + 1)
    fits = np.minimum.outer(limits, room.to_numpy()).sum(axis=1) <= share * min(PAGE_NODES, room.sum())
    room = room.clip(upper=limits[fits].max(initial=1))
    alike = table.groupby(["panel", "color"])["color"]
    place = alike.cumcount() / alike.transform("size")
    return table[place.groupby(table["panel"]).rank(method="first") <= table["panel"].map(room)]

"""A network drawn as titled panels, one for each submodule, above a legend."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ...base.arrays import Floats, Ints, Mask
from ...base.columns import Mark
from ...base.theme import INK, MUTED
from .drawing import LINE, POINTS_PER_MM, SMALL, Box, Drawing, Lines, Shape, Text
from .layout import Frame, Group, Layout, bottom_of
from .lettering import Font, printable
from .placing import Spacing

SMALLEST_PANEL, MOST_PANELS = 4, 9  # of those that get a panel unasked
TITLE = Font(7, bold=True)
HEADING_LINES = 3  # of a subtitle, or of a title that no user wrote
PADDING = 5.0
SPACING = Spacing(gap=5, padding=PADDING, narrowest=96, heading=3 * LINE, columns=True)
LABEL_WIDTH = 72.0
USUAL_HEIGHT, TALLEST = 175 * POINTS_PER_MM, 500 * POINTS_PER_MM
# The shares of a panel that its nodes and labels may cover, from airy to tight.
FILLS = (0.24, 0.3, 0.36, 0.42)
PAPER, EDGE, LINK = "#f4f6f8", "#a9b3be", "#d3d9e0"
OUTLINE_GAP = 1.25


class Node(NamedTuple):
    """A node that is `wanted` has its label whatever that takes; another has it if there is room, in order."""

    label: str
    color: str
    radius: float
    font: Font = SMALL
    ink: str = INK
    outlines: tuple[Mark, ...] = ()
    square: bool = False
    wanted: bool = False
    hint: str = ""
    rimmed: bool = False

    def _outline_radii(self) -> Iterator[tuple[Mark, float]]:
        """Each outline, with its distance from the center to a corner or side. It clears all those inside it."""
        clear = self.radius
        for mark in self.outlines:
            inner = clear + OUTLINE_GAP * (0.5 if mark.shape == "diamond" else 0.8)
            yield mark, inner * 2**0.5 if mark.shape == "diamond" else inner
            clear = inner + 0.3 if mark.shape == "ring" else inner * 2**0.5 - 0.4

    @property
    def reach(self) -> float:
        return max([self.radius, *(radius + 0.4 for _, radius in self._outline_radii())])

    def symbol(self, x: float, y: float) -> Iterator[Shape]:
        for mark, radius in self._outline_radii():
            if mark.shape == "diamond":
                corners = np.array([(-0.5, -0.5), (0, -1), (1, 0), (0, 1), (-1, 0), (-0.5, -0.5)])
                yield Lines((corners * radius + (x, y))[None], mark.color, 0.8)
            else:
                yield Box(x, y, 2 * radius, 2 * radius, radius if mark.shape == "ring" else 0, None, mark.color, 0.7)
        side, rounding = 2 * self.radius, 0 if self.square else self.radius
        is_pale = sum(bytes.fromhex(self.color[1:])) > 3 * 215
        stroke, weight = (INK, 0.9) if self.rimmed else (MUTED if is_pale else "#ffffff", 0.4)
        yield Box(x, y, side, side, rounding, self.color, stroke, weight, printable(self.hint))

    @property
    def text(self) -> str:
        return self.font.fit(printable(self.label), LABEL_WIDTH)

    def size(self, labelled: bool) -> tuple[float, float]:
        side = 2 * self.reach + 1.5
        return (max(side, self.font.width(self.text) + 3), side + LINE) if labelled else (side, side)


class FigurePanel(NamedTuple):
    """`nodes` are places in the list of nodes. A `listed` panel is a strip with its nodes in rows, and comes last.

    A title that a user wrote is kept `whole`, on as many lines as it takes.
    """

    title: str
    subtitle: str
    nodes: Ints
    italic: bool = False
    listed: bool = False
    whole: bool = False


class Key(NamedTuple):
    """An entry of the legend: text, after a node's symbol or a line of some color if it has one."""

    text: str
    node: Node | None = None
    line: str = ""
    dashed: bool = False
    help: str = ""


RECORD_KEYS = [
    Key(
        "Experiment", line=EDGE, help="BioGRID, IntAct or the interactome's own file records an experiment on the pair."
    ),
    Key("None recorded", line=EDGE, dashed=True, help="The edge may rest on curated pathways, coexpression or papers."),
]


def blend(color: str, toward: str, share: float) -> str:
    ends = [np.array(list(bytes.fromhex(each[1:]))) for each in (color, toward)]
    return "#" + bytes(np.rint(ends[0] + share * (ends[1] - ends[0])).astype(np.uint8)).hex()


def are_in(graph: sparse.csr_array | None, edges: Ints) -> Mask:
    """Which of these edges, each a row of its two ends, the graph has."""
    if graph is None or not len(edges):
        return np.zeros(len(edges), dtype=bool)
    return np.asarray(graph[edges[:, 0], edges[:, 1]]) > 0


def edges_within(graph: sparse.csr_array, panels: Sequence[FigurePanel]) -> tuple[int, int]:
    """How many edges lie inside submodules, and how many others there are."""
    inside = sum(sparse.triu(graph[panel.nodes][:, panel.nodes]).nnz for panel in panels if not panel.listed)
    return inside, sparse.triu(graph).nnz - inside


@dataclass(frozen=True, eq=False)
class FigurePlan:
    """All that a figure shows, before it is placed.

    `nodes` are in the order in which they deserve labels. `legend` has groups of keys; `width` is in points.
    The edges of `unrecorded` are dashed.
    """

    title: str
    nodes: Sequence[Node]
    graph: sparse.csr_array
    panels: Sequence[FigurePanel]
    legend: Sequence[Sequence[Key]]
    note: str
    width: float
    links: bool = True
    unrecorded: sparse.csr_array | None = None

    def draw(self, tallest: float = TALLEST) -> Drawing | None:
        """None if it does not fit in this height."""
        room = tallest - self._foot(0)[1]
        for labelled, fill in self._attempts():
            sizes = np.array([node.size(has) for node, has in zip(self.nodes, labelled, strict=True)]).reshape(-1, 2)
            if placed := self._place(sizes, fill, room):
                break
        else:
            return None
        frames, centers = placed
        xy = centers - np.outer(labelled, (0, LINE / 2))
        shapes: list[Shape] = [
            Box(left + width / 2, top + height / 2, width, height, 4, PAPER) for left, top, width, height, _ in frames
        ]
        shapes += self._edges(xy)
        for node, (x, y) in zip(self.nodes, xy.tolist(), strict=True):
            shapes += node.symbol(x, y)
        for node, (x, y), has_label in zip(self.nodes, xy.tolist(), labelled, strict=True):
            if has_label:
                shapes.append(Text(x, y + node.reach + 5.6, node.text, node.font, node.ink, centered=True))
        for panel, frame in zip(self.panels, frames, strict=True):
            shapes += self._heading_shapes(panel, frame)
        foot, height = self._foot(bottom_of(frames))
        return Drawing(self.width, height, printable(self.title), shapes + foot, self._cut(shapes + foot, labelled))

    def _cut(self, shapes: list[Shape], labelled: list[bool]) -> tuple[str, ...]:
        """The labels, headings and keys that the figure does not hold whole."""
        written = "".join(shape.text for shape in shapes if isinstance(shape, Text)).replace(" ", "")
        texts = [node.label for node, has_label in zip(self.nodes, labelled, strict=True) if has_label]
        texts += [panel.subtitle for panel in self.panels] + [key.text for group in self.legend for key in group]
        return tuple(text for text in map(printable, texts) if text.replace(" ", "") not in written)

    @cached_property
    def _networks(self) -> list[FigurePanel]:
        return [panel for panel in self.panels if not panel.listed]

    @cached_property
    def _layout(self) -> Layout:
        groups = [Group(panel.nodes, panel.listed) for panel in self.panels]
        return Layout(self.graph, groups, self.width, SPACING, self._headroom)

    def _attempts(self) -> Iterator[tuple[list[bool], float]]:
        """Which nodes to label and how tightly to pack: first all that keeps the usual height, then what is taller."""
        count, room = len(self.nodes), USUAL_HEIGHT - self._foot(0)[1]
        listed = {place for panel in self.panels if panel.listed for place in panel.nodes.tolist()}
        for share in np.linspace(1, 0, 11):
            labelled = [
                bool(node.label) and (node.wanted or place < share * count or place in listed)
                for place, node in enumerate(self.nodes)
            ]
            sizes = np.array([node.size(has) for node, has in zip(self.nodes, labelled, strict=True)]).reshape(-1, 2)
            for fill in FILLS:
                if bottom_of(self._layout.frames(sizes, fill)) <= room:
                    yield labelled, fill
        for fill in (*FILLS[::-1], 0.15, 0.1):
            yield labelled, fill

    def _heading(self, panel: FigurePanel, width: float) -> list[tuple[str, Font, str]]:
        font, room = TITLE._replace(italic=panel.italic), width - 2 * PADDING
        title = printable(panel.title)
        while panel.italic and font.width(title) > room and " · " in title:
            title = title.rpartition(" · ")[0]
        lines = [(line, font, INK) for line in font.wrap(title, room, None if panel.whole else HEADING_LINES)]
        return lines + [(line, SMALL, MUTED) for line in SMALL.wrap(printable(panel.subtitle), room, HEADING_LINES)]

    def _headroom(self, panel: int, width: float) -> float:
        return PADDING + sum(1.2 * font.size for _, font, _ in self._heading(self.panels[panel], width)) + 2

    def _place(self, sizes: Floats, fill: float, lowest: float) -> tuple[list[Frame], Floats] | None:
        frames, centers = self._layout.frames(sizes, fill), np.zeros_like(sizes)
        if bottom_of(frames) > lowest:
            return None
        for number, (panel, frame) in enumerate(zip(self.panels, frames, strict=True)):
            if (xy := self._layout.centers(number, frame, sizes, fill)) is None:
                return None
            centers[panel.nodes] = xy
        return frames, centers

    def _heading_shapes(self, panel: FigurePanel, frame: Frame) -> list[Shape]:
        shapes: list[Shape] = []
        x, y = frame.left + PADDING, frame.top + PADDING - 1.5
        for text, font, color in self._heading(panel, frame.width):
            y += 1.2 * font.size
            # The links between panels pass behind the heading.
            length = font.width(text)
            shapes.insert(0, Box(x + length / 2, y - 2.2, length + 3, 1.25 * font.size, 0, PAPER))
            shapes.append(Text(x, y, text, font, color))
        return shapes

    def _edges(self, xy: Floats) -> list[Shape]:
        """Links between panels bend. A panel's edges are paler the more it has, so that its labels stay clear."""
        ends = np.column_stack(sparse.triu(self.graph).nonzero())
        between, is_dashed = np.ones(len(ends), dtype=bool), are_in(self.unrecorded, ends)
        shapes: list[Shape] = []
        for panel in self._networks:
            inside = np.isin(ends, panel.nodes).all(axis=1)
            between &= ~inside
            crowding = float(np.clip((inside.sum() / len(panel.nodes) - 1.5) / 5, 0, 1))
            color, weight = blend(EDGE, PAPER, 0.45 * crowding), round(0.45 - 0.15 * crowding, 2)
            shapes += [
                Lines(xy[ends[inside & (is_dashed == dashed)]], color, weight, dashed) for dashed in (True, False)
            ]
        start, end = xy[ends[between, 0], None], xy[ends[between, 1], None]
        along = np.linspace(0, 1, 11)[:, None]
        bent = start + along * (end - start) + 0.3 * along * (1 - along) * (end - start)[..., ::-1] * (1, -1)
        crowding = min(1.0, between.sum() / 400)
        return [Lines(bent, blend(LINK, PAPER, 0.55 * crowding), 0.25), *shapes] if self.links else shapes

    def _foot(self, top: float) -> tuple[list[Shape], float]:
        """The legend, set like words in lines, then the note; and where they end."""
        shapes: list[Shape] = []
        x, y = 1.0, top + 10
        for group in self.legend:
            keys = [(key, SMALL.fit(printable(key.text), self.width - 24)) for key in group]
            indents = [2 * key.node.reach + 3 if key.node else 13 if key.line else 0 for key in group]
            widths = [indent + SMALL.width(text) + 6 for indent, (_, text) in zip(indents, keys, strict=True)]
            for place, ((key, text), indent) in enumerate(zip(keys, indents, strict=True)):
                if x > 1 and x + (sum(widths) if place == 0 else widths[place]) - 6 > self.width:
                    x, y = 1.0, y + 12
                if key.node:
                    shapes += key.node.symbol(x + key.node.reach, y)
                elif key.line:
                    shapes.append(Lines(np.array([[(x, y), (x + 10, y)]]), key.line, 0.7, key.dashed))
                shapes.append(Text(x + indent, y + 2.1, text, SMALL))
                x += widths[place]
            x += 6
        y += 7
        # The PNG rounds each letter to whole pixels, which can lengthen a line.
        for line in SMALL.wrap(printable(self.note), 0.96 * self.width):
            y += LINE
            shapes.append(Text(1, y, line, SMALL, MUTED))
        return shapes, y + 3

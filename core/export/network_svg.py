"""A network picture as SVG, with real text, for figures and for the report."""

import re
import textwrap
from html import escape

import numpy as np

from ..arrays import Floats, Mask
from ..figures.islands import CAPTION, LOOSE
from ..figures.scenes import Caption, Scene
from ..figures.theme import FAINT, INK, ISLAND, MUTED, shortened

FONT_PIXELS = 9.5
ENLARGEMENT = 1.45  # over the screen, with text at the same size, so that more genes are labelled
CHARACTER_WIDTH = 0.68
TITLE_CHARACTERS = 30


def network_svg(scene: Scene, captions: dict[int, Caption], shown: int | None = None, notice: str = "") -> str:
    """The scene's first `shown` nodes, each labelled if there is room."""
    layout, pixel = scene.layout, scene.layout.pixel / ENLARGEMENT
    nodes, island_of = scene.nodes.iloc[:shown], layout.island_of[:shown]
    xy = layout.xy[:shown] / pixel
    radius = nodes["size"].to_numpy() / 2 / pixel
    shapes, titles, corners = [], [], [(0.0, 0.0), (640.0, 40.0)]
    for island in layout.islands:
        if island.number not in island_of:
            continue
        x, y, width, height = np.array([island.x, island.y, island.width, island.height]) / pixel
        top, rounding = y - height / 2, 6 if island.number == LOOSE else width / 2
        corners.append((x + max(width, ENLARGEMENT * CAPTION[0]) / 2, top + height))
        shapes.append(_rectangle(x, y, width, height, f'rx="{rounding:.1f}" fill="{ISLAND}"'))
        if island.captioned and (caption := captions.get(island.number)):
            lines = textwrap.wrap(caption.subtitle, 38, max_lines=2, placeholder="…")
            titles.append(_text(x, top - 4 - 11 * len(lines), _title(caption.title), 'font-weight="bold"'))
            titles += [
                _text(x, top - 4 - 11 * (len(lines) - 1 - row), text, f'fill="{MUTED}"')
                for row, text in enumerate(lines)
            ]

    edges = scene.edges[scene.edges[:, 1] < len(nodes)]
    inside = island_of[edges[:, 0]] == island_of[edges[:, 1]]
    for chosen, opacity in ((~inside, 0.25), (inside, 1)):
        path = "".join(f"M{a:.1f} {b:.1f}L{c:.1f} {d:.1f}" for a, b, c, d in xy[edges[chosen]].reshape(-1, 4))
        shapes.append(f'<path d="{path}" stroke="{FAINT}" stroke-width="0.5" opacity="{opacity}" fill="none"/>')
    above, names = xy[:, 1] - radius - 1.5, nodes["label"].tolist()
    labelled = _room_for_label(xy[:, 0], above, names)
    labels = [_text(xy[place, 0], above[place], names[place]) for place in np.flatnonzero(labelled)]
    for (x, y), size, node, has_label in zip(xy, radius, nodes.itertuples(), labelled, strict=True):
        rounding = size if node.shape == "ellipse" else 0
        style = f'rx="{rounding:.1f}" fill="{node.color}"' + f' stroke="{INK}" stroke-width="0.8"' * bool(has_label)
        shapes.append(_rectangle(x, y, 2 * size, 2 * size, style, node.hint))

    width, height = np.max(corners, axis=0) + 10
    left = 10.0
    for color, meaning in scene.legend:
        titles.append(f'<circle cx="{left}" cy="{height + 6:.0f}" r="4.5" fill="{color}"/>')
        titles.append(_text(left + 9, height + 9, meaning, 'text-anchor="start"'))
        left += 30 + 5.2 * len(meaning)
    if notice:
        height += 14
        titles.append(_text(5, height + 9, notice, 'text-anchor="start"'))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 -5 {width + 10:.0f} {height + 25:.0f}" '
        f'width="{width + 10:.0f}" height="{height + 25:.0f}" font-family="Arial, Helvetica, sans-serif" '
        f'font-size="{FONT_PIXELS}" text-anchor="middle" fill="{INK}">{"".join(shapes)}'
        f'<g stroke="white" stroke-width="2.5" stroke-linejoin="round" paint-order="stroke">'
        f"{''.join(labels + titles)}</g></svg>"
    )


def _room_for_label(x: Floats, y: Floats, names: list[str]) -> Mask:
    """Earlier nodes get their labels first."""
    half = np.array([len(name) for name in names]) * FONT_PIXELS * CHARACTER_WIDTH / 2 + 3
    free = np.ones(len(names), dtype=bool)
    for place in range(len(names)):
        if free[place]:
            clear = (np.abs(x - x[place]) > half + half[place]) | (np.abs(y - y[place]) > 2 * FONT_PIXELS)
            free[place + 1 :] &= clear[place + 1 :]
    return free


def _title(title: str) -> str:
    """As many of an island's names as fit over it."""
    while len(title) > TITLE_CHARACTERS and " · " in title:
        title = title.rpartition(" · ")[0]
    return shortened(title, TITLE_CHARACTERS)


def _xml(text: str) -> str:
    return escape(re.sub(r"[\x00-\x1f]", " ", text))


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{_xml(text)}</text>'


def _rectangle(x: float, y: float, width: float, height: float, attributes: str, title: str = "") -> str:
    box = f'x="{x - width / 2:.1f}" y="{y - height / 2:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return f"<rect {box} {attributes}>{f'<title>{_xml(title)}</title>' if title else ''}</rect>"

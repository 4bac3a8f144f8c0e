"""The subtypes as a heatmap of new genes against references. The page, the report and the figure draw this one."""

from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from ...analysis.phenotype import PhenotypeAnalysis
from ...base.arrays import Floats, Ints
from ...base.errors import InputError
from ...base.theme import FAINT, GOLD, GROUP_COLORS, INK, MUTED, RISING
from ...base.wording import counted
from ...phenotype.cipher.subtypes import BY_MECHANISM, Subtypes
from .drawing import LINE, POINTS_PER_MM, SMALL, Box, Drawing, Lines, Shape, Text, Tiles
from .heatmap_axes import GENE, PITCH, Reference, band_heights, columns_for, leaf_places, spread
from .lettering import Font, printable
from .panels import TITLE, blend
from .widths import width_in_mm

SHADES = [blend(a, b, step / 5) for a, b in pairwise(("#ffffff", *RISING)) for step in range(5)] + [RISING[-1]]
SATURATED = 0.99  # the quantile at which the scale ends, as a few extreme cells would leave the rest one shade
BEST = 10  # genes, whose names are bold
BOLD_GENE, HEADING = Font(6, bold=True, italic=True), Font(6.5, bold=True)
MARGIN, BAND, LEADER, LONGEST_NAME = 1, 4, 10, 60
LEFT = MARGIN + BAND + 1.5
SCALE_WIDTH, LEGEND_WIDTH, LEGEND_HEIGHT = 60, 126, 24
PRINTED_HEIGHT = 170 * POINTS_PER_MM
UNGROUPED = "No distinct groups"


class Band(NamedTuple):
    """A subtype, or all genes as number 0. `rows` are places among the clustered genes, from `top` to `bottom`."""

    number: int
    title: str
    rows: Ints
    title_top: float
    top: float
    bottom: float


@dataclass(frozen=True, eq=False)
class Heatmap:
    """The drawing, and where its parts are. `named` has the middle of each name, by the place of its gene."""

    drawing: Drawing
    bands: list[Band]
    columns: list[Reference]
    named: dict[int, float]


def heatmap_figure(phenotype: PhenotypeAnalysis, width: str | float = "double") -> Drawing:
    """The heatmap at a journal's column width, with a title and the caveat."""
    return heatmap(phenotype, width_in_mm(width) * POINTS_PER_MM, PRINTED_HEIGHT, printed=True).drawing


def heatmap(
    phenotype: PhenotypeAnalysis, width: float, height: float, *, whole: bool = False, printed: bool = False
) -> Heatmap:
    """It keeps to this size in points where it can. A `whole` one grows until every gene and reference is named."""
    if phenotype.by_match:
        raise InputError("The heatmap shows subtypes. For a patient, those need `method` hitting.")
    subtypes = phenotype.subtypes
    if subtypes.gene_tree is None:
        raise InputError(subtypes.reason)
    ids = phenotype.ranking.network.ids[subtypes.genes]
    ranks = phenotype.change(candidates=None).genes.set_index("gene")["new_rank"][ids].to_numpy(float, na_value=np.inf)
    names = [BOLD_GENE.fit(printable(name), LONGEST_NAME) for name in ids]
    nameable = range(len(names)) if whole else _nameable(subtypes, ranks, height)
    beside = LEADER + max(BOLD_GENE.width(names[gene]) for gene in nameable) + MARGIN
    columns = columns_for(subtypes, LEFT, width - LEFT - beside, whole=whole)
    width = max(width, columns[-1].left + columns[-1].width + beside)
    title = printable(f"{phenotype.name}: new genes, by the references that they are close to")

    shapes: list[Shape] = []
    top = _paragraph(shapes, TITLE.wrap(title, width - 2 * MARGIN, 3), 0, TITLE, INK) + 4 if printed else 0
    darkest = max(0.01, round(float(np.quantile(subtypes.affinity, SATURATED)), 2))
    shapes += _legend(top + 1, darkest, columns)
    top = _column_heads(shapes, subtypes, columns, top)

    note = SMALL.wrap(_note(subtypes, columns, printed=printed), width - 2 * MARGIN)
    room = np.inf if whole else height - top - LINE * len(note) - 5
    shades = np.rint(np.minimum(subtypes.affinity / darkest, 1) * (len(SHADES) - 1)).astype(int)
    bands = _bands(subtypes, ranks, top, room, width)
    named: dict[int, float] = {}
    for band in bands:
        named |= (own := _named_genes(band, ranks))
        shapes += _band_head(band, width)
        shapes += _cells(band, columns, shades)
        shapes += _gene_names(band, columns[-1].left + columns[-1].width, own, names, ranks)
    bottom = _paragraph(shapes, note, bands[-1].bottom + 3, SMALL, MUTED)
    cut = [" ".join(each.lines) for each in columns if each.lines[-1].endswith("…")]
    return Heatmap(Drawing(width, bottom + 2, title, shapes, tuple(cut)), bands, columns, named)


def _counts(subtypes: Subtypes, ranks: Floats) -> tuple[Ints, Ints, Ints]:
    """Each band's number, its genes, and how many of them are among the best."""
    numbers, band, sizes = np.unique(subtypes.subtype, return_inverse=True, return_counts=True)
    return numbers, sizes, np.bincount(band[ranks <= BEST], minlength=len(sizes))


def _nameable(subtypes: Subtypes, ranks: Floats, height: float) -> list[int]:
    """The genes that would be named if the bands had all of the height."""
    numbers, sizes, leading = _counts(subtypes, ranks)
    order, lines = np.argsort(ranks, kind="stable"), band_heights(sizes, leading, height) / PITCH
    best = (order[subtypes.subtype[order] == n][: int(count) + 1] for n, count in zip(numbers, lines, strict=True))
    return [gene for genes in best for gene in genes.tolist()]


def _paragraph(shapes: list[Shape], lines: list[str], top: float, font: Font, color: str) -> float:
    """Adds the lines, and returns where they end."""
    shapes += [Text(MARGIN, top + 1.2 * font.size * (n + 0.8), line, font, color) for n, line in enumerate(lines)]
    return top + 1.2 * font.size * len(lines)


def _color_of(number: int) -> str:
    return GROUP_COLORS[number - 1] if number else FAINT


def _mark(x: float, y: float, *, is_gene: bool) -> Box:
    """As in the subtypes' network."""
    return Box(x, y, 4.2, 4.2, 2.1 if is_gene else 0, GOLD, INK, 0.3)


def _legend(top: float, darkest: float, columns: list[Reference]) -> list[Shape]:
    step, y = SCALE_WIDTH / len(SHADES), top + 11
    shapes: list[Shape] = [
        Text(MARGIN, top + 6, "Relative closeness", SMALL),
        *(Box(MARGIN + step * (n + 0.5), y, step + 0.1, 5, fill=shade) for n, shade in enumerate(SHADES)),
        Box(MARGIN + SCALE_WIDTH / 2, y, SCALE_WIDTH, 5, stroke=FAINT, weight=0.3),
        Text(MARGIN, y + 8.5, "0", SMALL, MUTED),
        Text(MARGIN + SCALE_WIDTH - SMALL.width(end := f"≥ {darkest:g}"), y + 8.5, end, SMALL, MUTED),
    ]
    for line, is_gene in enumerate(dict.fromkeys(each.is_gene for each in columns)):
        shapes.append(_mark(SCALE_WIDTH + 11, top + 4 + 8 * line, is_gene=is_gene))
        shapes.append(
            Text(SCALE_WIDTH + 16, top + 6 + 8 * line, "Known gene" if is_gene else "Similar phenotype", SMALL)
        )
    return shapes


def _column_heads(shapes: list[Shape], subtypes: Subtypes, columns: list[Reference], top: float) -> float:
    """Adds each column's label, mark and subtype, and returns where they end. The legend lies over the first ones."""
    foot = top + max(each.length + (LEGEND_HEIGHT if each.left < LEGEND_WIDTH else 1) for each in columns)
    for each in columns:
        middle = each.left + each.width / 2
        first = middle - PITCH * (len(each.lines) - 1) / 2 + 2.1
        shapes += [Text(first + PITCH * n, foot, line, each.font, upward=True) for n, line in enumerate(each.lines)]
        shapes.append(_mark(middle, foot + 4.2, is_gene=each.is_gene))
    if not subtypes.names:
        return foot + 7
    for (number, _), run in groupby(columns, lambda each: (int(subtypes.home[each.place]), each.is_gene)):
        alike = list(run)
        left, right = alike[0].left, alike[-1].left + alike[-1].width
        shapes.append(Box((left + right) / 2, foot + 9.5, right - left - 0.6, 3, fill=_color_of(number)))
    return foot + 11


def _heading(title: str, width: float) -> list[str]:
    """The count stays on one line with its noun."""
    lines = HEADING.wrap(title, width - LEFT - MARGIN)
    if lines[-1] in ("gene", "genes"):
        lines[-2], _, count = lines[-2].rpartition(" ")
        lines[-1] = f"{count} {lines[-1]}"
    return lines


def _bands(subtypes: Subtypes, ranks: Floats, top: float, room: float, width: float) -> list[Band]:
    order = np.argsort(leaf_places(subtypes.gene_tree))
    numbers, sizes, leading = _counts(subtypes, ranks)
    titles = [
        printable(f"{f'{number}. {subtypes.names[number - 1]}' if number else UNGROUPED} · {counted(size, 'gene')}")
        for number, size in zip(numbers, sizes, strict=True)
    ]
    heads = [3.5 + 1.2 * HEADING.size * len(_heading(title, width)) for title in titles]
    heights = PITCH * sizes if np.isinf(room) else band_heights(sizes, leading, room - sum(heads))
    bands = []
    for number, title, head, height in zip(numbers.tolist(), titles, heads, heights.tolist(), strict=True):
        bands.append(
            Band(number, title, order[subtypes.subtype[order] == number], top, top + head, top + head + height)
        )
        top = bands[-1].bottom
    return bands


def _band_head(band: Band, width: float) -> list[Shape]:
    start, lines = band.title_top + 3, _heading(band.title, width)
    return [
        Box(MARGIN + BAND / 2, (start + band.bottom) / 2, BAND, band.bottom - start, fill=_color_of(band.number)),
        *(Text(LEFT, start + HEADING.size * (1.2 * n + 0.88), line, HEADING) for n, line in enumerate(lines)),
    ]


def _cells(band: Band, columns: list[Reference], shades: Ints) -> list[Shape]:
    row_height = (band.bottom - band.top) / len(band.rows)
    lefts, widths = np.array([(each.left, each.width) for each in columns]).T
    shown = shades[np.ix_(band.rows, np.array([each.place for each in columns]))]
    shapes: list[Shape] = []
    for shade in np.unique(shown[shown > 0]):
        rows, places = np.nonzero(shown == shade)
        tops = band.top + row_height * rows
        corners = np.column_stack([lefts[places], tops, lefts[places] + widths[places], tops + row_height])
        shapes.append(Tiles(corners, SHADES[shade]))
    for _, run in groupby(columns, lambda each: each.is_gene):
        block = list(run)
        left, right = block[0].left, block[-1].left + block[-1].width
        size = right - left, band.bottom - band.top
        shapes.append(Box((left + right) / 2, (band.top + band.bottom) / 2, *size, stroke=FAINT, weight=0.3))
    return shapes


def _row_middles(band: Band) -> Floats:
    return band.top + (np.arange(len(band.rows)) + 0.5) * (band.bottom - band.top) / len(band.rows)


def _named_genes(band: Band, ranks: Floats) -> dict[int, float]:
    """As many of the band's best-ranked genes as fit, from the top down, with the middle of each name."""
    lines = int((band.bottom - band.top) / PITCH + 1e-6)
    # With some lines to spare, names stay near their rows.
    best = int((ranks[band.rows] <= BEST).sum())
    count = lines if lines >= len(band.rows) else max(min(lines, 5), int(0.7 * lines), best)
    rows = np.sort(np.lexsort((band.rows, ranks[band.rows]))[:count])
    middles = spread(_row_middles(band)[rows], band.top, band.bottom)
    return dict(zip(band.rows[rows].tolist(), middles.tolist(), strict=True))


def _gene_names(band: Band, edge: float, named: dict[int, float], names: list[str], ranks: Floats) -> list[Shape]:
    at, middles = _row_middles(band)[np.isin(band.rows, list(named))], list(named.values())
    across = np.broadcast_to(edge + np.array([0, 1.5, LEADER - 2.5, LEADER - 1]), (len(named), 4))
    return [
        Lines(np.stack([across, np.column_stack([at, at, middles, middles])], axis=-1), MUTED, 0.3),
        *(
            Text(edge + LEADER, middle + 2.1, names[gene], BOLD_GENE if ranks[gene] <= BEST else GENE)
            for gene, middle in named.items()
        ),
    ]


def _note(subtypes: Subtypes, columns: list[Reference], *, printed: bool) -> str:
    references = len(subtypes.home)
    sentences = [f"Rows are the new genes that CIPHER-HIT prioritizes; bold ones are in the ranking's first {BEST}."]
    if len(columns) < references:
        sentences.append(f"Drawn: the closest {len(columns):,} of {references:,} references.")
    if printed:
        sentences.append(
            "Closeness grows with the time that a random walk saves through a reference, against the median gene's, "
            "and is scaled within each row."
        )
        sentences.append(BY_MECHANISM if subtypes.names else "The genes form no distinct groups.")
    return " ".join(sentences)

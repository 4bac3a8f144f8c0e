"""All that the live picture shows, as plain data: a layout for each range of sizes, the colors, and the cards."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from ...analysis.analysis import Analysis
from ...base.columns import columns_of
from ..edge_cards import edge_cards
from ..figure.colors import coloring, column_choices
from ..gene_cards import ARITHMETIC, GeneCard, GeneCards
from ..plots.module_scene import cap_notice, drawn_genes, entry_sizes, mark_data, module_captions, scene_up_to
from ..plots.on_screen import place
from ..plots.scenes import laid_out_for, legend_data, served_up_to, strip_captions

FRAME = (780, 720)


def live_content(analysis: Analysis, genes: pd.DataFrame) -> dict[str, Any]:
    """`genes` is the gene table, or a part of its columns."""
    study, cap = analysis.study, drawn_genes(analysis.curve, analysis.module.size)
    scene = scene_up_to(analysis, cap)
    drawn = analysis.curve.order[: len(scene.nodes)]
    cards, is_drawn = GeneCards(analysis), analysis.curve.rank < len(drawn)
    later_end = np.maximum(analysis.curve.rank[study.gene_a], analysis.curve.rank[study.gene_b])
    edges = np.flatnonzero(is_drawn[study.gene_a] & is_drawn[study.gene_b] & (later_end <= scene.edges.max(initial=0)))
    colorings = {label: coloring(analysis, name, genes) for name, label in column_choices(genes).items()}
    return {
        "scene": scene.to_dict(),
        "legend": legend_data(scene.whole_legend),
        "hasRecords": scene.unrecorded is not None,
        "size": min(analysis.module.size, len(drawn)),
        "enters": entry_sizes(analysis.curve, len(drawn)),
        "notice": cap_notice(analysis),
        "layouts": list(_layouts(analysis, cap)),
        "colorings": [
            {"label": label, "colors": found.colors[drawn].tolist(), "keys": legend_data([found.keys])[0]}
            for label, found in colorings.items()
        ],
        "marks": list(_marks(genes.head(len(drawn)))),
        "geneCards": list(_gene_cards(cards, drawn.tolist(), genes)),
        "edgeCards": edge_cards(cards, edges),
        "arithmetic": ARITHMETIC,
    }


def _gene_cards(cards: GeneCards, drawn: list[int], genes: pd.DataFrame) -> Iterator[GeneCard]:
    for gene in drawn:
        cards.analysis.progress.advance(0)  # where a server pauses for clicks, or stops
        yield cards.of(gene, genes)


def _marks(genes: pd.DataFrame) -> Iterator[dict[str, Any]]:
    """Those that some gene has. Only the user's own choices are shown from the start, as in the tab."""
    for name, column in columns_of(genes).items():
        for mark in mark_data(genes, [name]):
            if mark.get("genes") or mark.get("values"):
                yield mark | {"label": mark["label"] or column.label, "help": column.meaning, "on": name == "pinned"}


def _layouts(analysis: Analysis, cap: int) -> Iterator[dict[str, Any]]:
    """From the smallest on. Each is titled as at one size; beyond that, its strips have the `laterCaptions`."""
    curve = analysis.curve
    first, last = 0, curve.reachable(cap)
    while first <= last:
        analysis.progress.advance(0)
        laid_out = laid_out_for(first, curve.reachable(curve.default_size))
        end = served_up_to(laid_out)
        size = analysis.module.size if first <= analysis.module.size <= end else curve.reachable(min(laid_out, last))
        sized = analysis.change(size=max(first, size), field=None)
        scene = scene_up_to(sized, cap)
        yield {
            "upTo": end,
            "size": sized.module.size,
            "planned": scene.panels.planned,
            "panel": scene.panels.of.tolist(),
            "placement": place(scene, FRAME).to_dict(),
            "captions": {number: asdict(each) for number, each in module_captions(sized, scene).items()},
            "laterCaptions": {n: asdict(each) for n, each in strip_captions(scene, scene.panels.planned).items()},
        }
        first = int(curve.sizes[curve.sizes > end].min(initial=last + 1))

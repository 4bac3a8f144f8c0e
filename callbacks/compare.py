"""The Compare tab."""

import re
from collections.abc import Iterator
from itertools import combinations

import pandas as pd

from ..components import compare_tab as parts
from ..components import network
from ..components.controls import offer
from ..components.grids import Cells, rows
from ..components.independence import independence_switch
from ..components.widgets import Anchor, Component, Content, caution
from ..core import Analysis, InputError
from ..core.analysis.compare.comparison import Comparison
from ..core.analysis.compare.pair import Pair
from ..core.base.columns import about
from ..core.base.theme import message, shortened
from ..core.data import built_in
from ..core.reporting.comparison import comparison_report, pair_svg
from ..core.reporting.files import table_exports
from ..core.reporting.plots.compare import overlap_heatmap, score_scatter
from ..core.reporting.plots.pair_scene import pair_picture, slider_end
from ..core.reporting.plots.scenes import Caption
from ..server.fields import Field, Values
from ..server.screens import Download, Outputs, Screen, panel
from ..server.view import View
from .common import SIZE, card_of_edge, gene_cards, search_panel
from .module import SETTINGS
from .picture import frame_of, has_frame, selects_panel

STUDIES = ["study", "others"]
PAIR = [*STUDIES, "pair"]
CHOSEN = {"others": True}
NAME_IN_FILE = 20
NO_ROWS = rows(pd.DataFrame())


def _ids(view: View) -> list[str]:
    """The compared studies, the open one first."""
    return list(dict.fromkeys([view.study, *view.others]))


def _comparison(view: View, analysis: Analysis) -> Comparison:
    """The open study and the others. Until a size is chosen, it does not depend on which of them is open."""
    others = [scores for id, scores in zip(view.others, view.datasets("others"), strict=True) if id != view.study]
    if not others:
        raise InputError("There is no other study to compare the open one with. Choose one in the Compare tab.")
    studies = [analysis, *map(analysis.of_scores, others)]
    return Comparison(
        studies, size=analysis.size if analysis.field is None else analysis.unsteered_module.wanted, field=None
    )


def _places(view: View, comparison: Comparison) -> tuple[int, int] | None:
    """The two studies that are shown in detail: the only two, or those whose places the view has, as in 0-3."""
    count, places = len(comparison.names), re.fullmatch(r"(\d\d?)-(\d\d?)", view.pair)
    a, b = (0, 1) if count == 2 else map(int, places.groups()) if places else (0, 0)
    return (a, b) if a != b and max(a, b) < count else None


def _opened(view: View, comparison: Comparison) -> Pair | None:
    places = _places(view, comparison)
    return comparison.pair(*places) if places else None


@panel("compare-others", "compare-add", uses=STUDIES)
def choices(view: View) -> Outputs:
    """Every study but the open one. Only the visitor's own are added all at once."""
    library = view.workspace.library
    names = {id: name for id, kind, name in library.choices(view.visitor, view.others) if kind == "scores"}
    offered = {id: name for id, name in names.items() if id != view.study or id in view.others}
    return offer(offered), parts.add_buttons(view.others, [id for id in offered if id not in built_in.BUILT_IN])


@panel("compare-size", uses=STUDIES, live=SIZE, when=CHOSEN)
def size_range(view: View, analysis: Analysis) -> Content:
    size = _comparison(view, analysis).size
    return {"min": 0, "max": slider_end(size), "value": size}


@panel("compare-answer", uses=PAIR, when=CHOSEN)
def answer(view: View, analysis: Analysis) -> list[Component]:
    comparison = _comparison(view, analysis)
    switch = independence_switch(*(each.joined for each in comparison.analyses))
    if pair := _opened(view, comparison):
        return [parts.pair_answer(pair, of_many=len(comparison.names) > 2), switch]
    return [parts.matrix_answer(comparison.sentence), switch]


@panel("matrix-plot", "matrix-table", "matrix-table-note", uses=[*STUDIES, "overview"], live=["overview"], when=CHOSEN)
def matrix(view: View, analysis: Analysis) -> Outputs:
    comparison = _comparison(view, analysis)
    if view.overview == "pairs":
        places = [f"{a}-{b}" for a, b in combinations(range(len(comparison.names)), 2)]
        table = comparison.pairs.assign(pair=places, gene="").sort_values(["p", "shared"], ascending=[True, False])
        return overlap_heatmap(comparison), rows(table, hidden=["pair", "gene"]), about(table)
    table = comparison.shared_genes.assign(pair="")
    return overlap_heatmap(comparison), rows(table, hidden=["pair"], found_in=Cells(520)), about(table)


@panel(
    "pair-network",
    "pair-network.captions",
    "pair-notice",
    uses=[*PAIR, "frames"],
    live=["frames", *SIZE],
    when={**CHOSEN, "drawn": "network", **has_frame("pair-network")},
)
def pair_network(view: View, analysis: Analysis) -> Outputs:
    comparison = _comparison(view, analysis)
    pair = _opened(view, comparison)
    frame = frame_of(view, "pair-network")
    if pair is None or (found := pair_picture(pair)) is None:
        return network.picture(None, frame), {}, caution("Both modules are empty at this size." if pair else "")
    picture = network.growing(network.picture(found.scene, frame), found.enters.tolist(), comparison.size)
    return picture, network.captions(found.captions, selects_panel), caution(found.notice)


def _selected_panel(view: View, comparison: Comparison) -> tuple[Caption, list[str]] | None:
    """The caption and the genes of the picture's panel that holds the view's `panel`."""
    if not view.panel or (pair := _opened(view, comparison)) is None or (found := pair_picture(pair)) is None:
        return None
    panel_of = pd.Series(found.scene.panels.of, found.scene.nodes["id"]).head(found.shown)
    if (number := panel_of.get(view.panel)) not in found.captions:
        return None
    return found.captions[number], panel_of.index[panel_of == number].tolist()


@panel("pair-network.lit", uses=[*PAIR, "gene", "panel"], when=CHOSEN)
def chosen_gene(view: View, analysis: Analysis) -> Content:
    selected = _selected_panel(view, _comparison(view, analysis))
    return network.lit(selected[1] if selected else None, view.gene, outward=True)


@panel("pair-scatter", uses=PAIR, when=CHOSEN | {"drawn": "scores"})
def pair_scatter(view: View, analysis: Analysis) -> Content:
    pair = _opened(view, _comparison(view, analysis))
    return score_scatter(pair) if pair else message()


@panel("pair-table", "pair-table-note", uses=[*PAIR, "drawn"], when=CHOSEN | {"drawn": [*parts.PAIR_TABLES]})
def pair_table(view: View, analysis: Analysis) -> Outputs:
    if (pair := _opened(view, _comparison(view, analysis))) is None:
        return NO_ROWS, None
    table = getattr(pair, view.drawn)
    if view.drawn == "genes":
        return rows(table, support=Cells(190)), about(table)
    if view.drawn == "pathways":
        return rows(table.assign(gene=""), hidden=["gene"], name=Cells(340)), about(table)
    # A click on a locus opens its lead's card.
    leads = [
        (lead_a or lead_b).partition(",")[0] for lead_a, lead_b in zip(table["lead_a"], table["lead_b"], strict=True)
    ]
    hidden = ["gene", "genes", "start", "end"]
    return rows(table.assign(gene=leads), hidden, found_in=Cells(searched="genes"), support=Cells(300)), about(table)


@panel("compare-card", uses=[*PAIR, "gene", "edge", "panel", "card_study"], when=CHOSEN)
def card(view: View, analysis: Analysis) -> Iterator[list[Component]]:
    """The findings; or a gene's or an edge's card in one study, with a way to its card in the others."""
    comparison = _comparison(view, analysis)
    if selected := _selected_panel(view, comparison):
        caption, genes = selected
        yield parts.panel_card(caption.title, caption.subtitle, genes)
        return
    ends = network.edge_ends(view.edge)
    if not (gene := ends[0] if ends else view.gene):
        pair = _opened(view, comparison)
        findings = pair.findings[len(pair.gene_findings) :] if pair else comparison.recurring
        yield parts.findings_card(findings, comparison.cautions)
        return
    ids, places = _ids(view), _places(view, comparison)
    offered = list(places or comparison.holding(gene) or [0])
    place = ids.index(view.card_study) if view.card_study in ids else comparison.strongest_for(gene, offered)
    studies = {ids[at]: comparison.names[at] for at in dict.fromkeys([*offered, place])}
    study = comparison.analyses[place].change(size=comparison.size)
    also, opening = {"card_study": ids[place]}, _opening(view, comparison, place)
    for each in [card_of_edge(study, ends, also)] if ends else gene_cards(study, gene, also=also, opening=opening):
        yield [Anchor(view.edge or gene).build(), *parts.card_in(studies, ids[place], each)]


def _opening(view: View, comparison: Comparison, place: int) -> Values:
    """The change of view that opens one of the studies as it is compared, and leaves the comparison as it is."""
    ids, moved = _ids(view), {0: place, place: 0}
    ids[0], ids[place] = ids[place], ids[0]
    pair = "-".join(str(moved.get(at, at)) for at in _places(view, comparison) or ()) if view.pair else ""
    settings = {name: getattr(view, name) for name in SETTINGS}
    return {"study": ids[0], "others": ids[1:], "pair": pair, "size": comparison.size, **settings}


def _pair_name(view: View) -> str:
    comparison = _comparison(view, view.analysis)
    return " vs ".join(shortened(comparison.names[at], NAME_IN_FILE) for at in _places(view, comparison) or ())


def _comparison_name(view: View) -> str:
    """Such as "crohn vs colitis", "5 studies", or "5 studies, crohn vs colitis"."""
    count = len(_ids(view))
    return _pair_name(view) if count == 2 else f"{count} studies, {_pair_name(view)}"


def _report(view: View) -> str:
    comparison = _comparison(view, view.analysis)
    return comparison_report(comparison, _opened(view, comparison))


def _pair_svg(view: View) -> str:
    if (pair := _opened(view, _comparison(view, view.analysis))) is None:
        raise InputError("Open a pair of studies first.")
    return pair_svg(pair)


def _tables(view: View) -> dict[str, pd.DataFrame]:
    comparison = _comparison(view, view.analysis)
    pair = _opened(view, comparison)
    return comparison.tables | (pair.tables if pair else {})


COMPARE = Screen(
    "compare",
    "Compare",
    parts.compare_tab,
    fields=[
        Field("others", (), kinds=("scores",), label="A study to compare with", swaps_with="study"),
        Field("pair", reset_by=("study", "others")),
        Field("card_study", reset_by=(*PAIR, "gene")),
        Field("overview", "shared_genes", choices=tuple(parts.MATRIX_TABLES)),
        Field("drawn", "network", choices=(*parts.PICTURES, *parts.PAIR_TABLES)),
    ],
    panels=[
        choices,
        size_range,
        answer,
        matrix,
        pair_network,
        chosen_gene,
        pair_scatter,
        pair_table,
        card,
        search_panel("compare-search"),
    ],
    exports=[
        Download("comparison.html", "Comparison", "Report (HTML)", _report, _comparison_name),
        *(
            Download(each.file, each.group, each.label, each.make, _comparison_name)
            for each in table_exports("comparison", "Comparison", _tables)
        ),
        Download("modules.svg", "", "", _pair_svg, _pair_name),
    ],
)

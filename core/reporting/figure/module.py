"""The module as a figure for a paper."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd

from ...analysis.analysis import Analysis
from ...analysis.results import EVERYTHING, result
from ...base.arrays import Ints, Mask
from ...base.columns import Column
from ...base.errors import InputError
from ...base.theme import INK, NOT_SIGNIFICANT, shortened
from ...base.wording import counted, listed
from ...data.edge_evidence import unrecorded_among
from ...data.study import Study
from ...module.directions import direction_sentence
from ..standing import standing
from ..steering import choices
from .choices import AUTO, Choice, by_prominence, chosen_marks, chosen_panels, gene_words, wanted_labels
from .colors import Coloring, coloring
from .drawing import POINTS_PER_MM, Drawing
from .fitting import fitted
from .lettering import Font
from .marks import available_marks, fades, genes_with, usual_marks
from .panels import EDGE, LINK, PAPER, RECORD_KEYS, FigurePanel, FigurePlan, Key, Node, blend, edges_within
from .widths import width_in_mm

STRONGEST = 12  # −log10 P of the largest circle
PLAIN = 2  # and that of a gene without a P-value
NAME_LENGTH = 120  # of a dataset, in the note
GREY_INK = "#39434d"


def radius_of(strength: float) -> float:
    """Beyond a smallest size, a circle's area grows with −log10 P."""
    return math.sqrt(3.2 + 1.25 * min(strength, STRONGEST))


def gene_radius(study: Study, gene: int) -> float:
    """Without P-values, the genes that the input points to are the large ones."""
    if study.scores.has_p:
        return radius_of(-study.log_p[gene] / math.log(10))
    return radius_of(STRONGEST if study.stands_out(0)[gene] else PLAIN)


def size_keys(study: Study) -> list[Key]:
    return SIZE_KEYS if study.scores.has_p else []


LEAD_KEY = Key("Lead of a locus", Node("", PAPER, 3, rimmed=True), help="The likeliest gene of an associated locus.")
SEED_KEY = Key("Seeds have a rim", Node("", PAPER, 3, rimmed=True), help="A gene of the list.")
SIZE_KEYS = [
    Key("−log10 P:"),
    *(
        Key(f"≥ {step}" if step == STRONGEST else str(step), Node("", EDGE, radius_of(step)))
        for step in (1, 6, STRONGEST)
    ),
]


def figure(
    analysis: Analysis,
    *,
    islands: Choice = None,
    labels: Choice = None,
    names: Mapping[str | int, str] | None = None,
    marks: Choice = None,
    width: str | float = "double",
    links: bool = True,
    color: str = "",
) -> Drawing:
    """The module at a journal's column width, with a panel for each submodule and a legend.

    No text is smaller than 6 points, and no label overlaps another. Genes that have no room are left out, and a note
    under the legend counts them.

    Parameters
    ----------
    analysis
        Whose module to draw.
    islands
        The submodules to draw, each by one of its genes or by its number in `analysis.submodules`; and "rest" for a
        strip of the lead genes outside them. By default the strip and the largest submodules of 4 or more genes.
    labels
        Genes, or "leads", "significant", "marked", "all" or "none". By default "auto": as many as fit, leads first.
    names
        Titles for submodules, in place of their genes and pathway.
    marks
        Columns of `analysis.genes` that have a mark, such as "drugs" or "stability", or "none".
        By default those that are outlines, up to six.
    width
        "single" (89 mm), "one-and-a-half" (120 mm), "double" (183 mm), or millimeters.
    links
        Whether to draw the interactions between submodules.
    color
        A column of `analysis.genes`, or a tissue such as "Liver". By default the color shows significance, and the
        direction if the study has one.

    Returns
    -------
    Drawing
        A notebook shows it, and `save` writes it as SVG or PNG.

    Examples
    --------
    >>> drawing = figure(Analysis(permutations=0, only=()), names={"CETP": "Lipid transfer"}, width="single")
    >>> "Lipid transfer" in drawing.to_svg()
    True
    """
    if not isinstance(analysis, Analysis):
        raise InputError("`analysis` must be an Analysis, as in figure(Analysis(scores, size=200)).")
    millimeters, study = width_in_mm(width), analysis.study
    shown_marks = chosen_marks(analysis, marks)
    outlined = {name: genes_with(analysis, name) for name, column in shown_marks.items() if not fades(column)}
    words = gene_words(analysis, AUTO if labels is None else labels)
    wanted, named = wanted_labels(analysis, words, outlined)
    crowding = usual_marks(analysis)[1] if marks is None else []
    colors = coloring(analysis, color, analysis.genes)

    def plan_of(share: float) -> FigurePlan:
        panels = chosen_panels(analysis, islands, names or {}, named, millimeters, share)
        genes = by_prominence(analysis, np.concatenate([np.array([], dtype=int), *(panel.nodes for panel in panels)]))
        panels = [panel._replace(nodes=pd.Index(genes).get_indexer(panel.nodes)) for panel in panels]
        nodes = [_node(analysis, gene, colors, shown_marks, outlined, wanted[gene], AUTO in words) for gene in genes]
        graph = study.adjacency[genes][:, genes]
        inside, between = edges_within(graph, panels)
        unrecorded = unrecorded_among(study, genes)
        kinds = [Key("Interaction", line=EDGE)] if unrecorded is None else [Key("Interactions:"), *RECORD_KEYS]
        lines = kinds if inside else []
        if between and links:
            lines.append(Key("Between submodules" if inside else "Interaction", line=LINK))
        return FigurePlan(
            f"The module of {analysis.scores.name}",
            nodes,
            graph,
            panels,
            [*_legend(analysis, genes, nodes, colors, shown_marks), lines],
            _note(analysis, panels, crowding, links_hidden=between > 0 and not links),
            millimeters * POINTS_PER_MM,
            links,
            unrecorded,
        )

    return fitted(plan_of, on_a_page=islands is None and marks is None and words == [AUTO])


@result(EVERYTHING)
def usual_figure(analysis: Analysis) -> Drawing:
    """With no choice made, as the report and the exports have it."""
    return figure(analysis)


def _node(
    analysis: Analysis,
    gene: int,
    colors: Coloring,
    marks: dict[str, Column],
    outlined: dict[str, Mask],
    wanted: bool,
    if_room: bool,
) -> Node:
    study, loci = analysis.study, analysis.loci
    lead, significant = bool(loci.is_lead[gene] or study.seeds[gene]), bool(study.stands_out(analysis.threshold)[gene])
    color = colors.colors[gene]
    for name in marks.keys() - outlined.keys():
        color = _faded(color, np.nan_to_num(analysis.genes.at[gene, name], nan=1))
    return Node(
        label=study.genes[gene] if wanted or if_room else "",
        color=color,
        radius=gene_radius(study, gene),
        font=Font(6.5 if lead else 6, bold=lead, italic=True),
        ink=INK if lead or significant else GREY_INK,
        outlines=tuple(mark for name, has in outlined.items() if has[gene] and (mark := marks[name].mark)),
        rimmed=lead,
        wanted=wanted,
        hint=f"{study.genes[gene]}, {standing(study, gene)}",
    )


def _faded(color: str, value: float) -> str:
    return blend(color, PAPER, 0.75 * (1 - value))


def _legend(
    analysis: Analysis, genes: Ints, nodes: list[Node], colors: Coloring, marks: dict[str, Column]
) -> list[list[Key]]:
    """Keys to what these genes show, and to nothing else."""
    if not nodes:
        return []
    # A scale is given whole, and starts with its title.
    is_scale, used = colors.keys[0].node is None, set(colors.colors[genes])
    groups = [[key for key in colors.keys if is_scale or (key.node and key.node.color in used)]]
    if leads := [node for node in nodes if node.rimmed]:
        noun = "Seeds have a rim" if analysis.scores.is_list else "Lead gene of a locus"
        text = f"{noun} (bold name)" if any(node.wanted for node in leads) else noun
        groups.append([Key(text, Node("", PAPER, 3, rimmed=True))])
    drawn = {mark for node in nodes for mark in node.outlines}
    for column in marks.values():
        if fades(column):
            steps = [Key(f"{value:.0%}", Node("", _faded(NOT_SIGNIFICANT, value), 3)) for value in (0, 0.5, 1)]
            groups.append([Key(f"{column.label}:"), *steps])
        elif column.mark and column.mark in drawn:
            groups.append([Key(column.mark.label or column.label, Node("", EDGE, 1.9, outlines=(column.mark,)))])
    return [*groups, size_keys(analysis.study)]


def _note(analysis: Analysis, panels: list[FigurePanel], crowding: list[str], *, links_hidden: bool) -> str:
    size, drawn = analysis.module.size, sum(len(panel.nodes) for panel in panels)
    if not size:
        return "The module is empty."
    network = "the model's own network" if analysis.scores.ready_made else shortened(analysis.network.name, NAME_LENGTH)
    count = f"Drawn: {drawn:,} of the {size:,} genes" if drawn < size else f"All {size:,} genes"
    sentences = [f"{'The one gene' if drawn == size == 1 else count} of the module, on {network}."]
    if analysis.curve.steering.acts:
        sentences.append(choices(analysis))
    subtitles = {panel.subtitle for panel in panels if panel.subtitle and not panel.listed}
    pathways = tuple(filter(None, analysis.submodules["pathway"]))
    if any(subtitle.endswith(pathways) for subtitle in subtitles):
        subject = "Subtitles" if subtitles <= {*pathways} else "Subtitles that name a pathway"
        sets = shortened(analysis.gene_sets.name, NAME_LENGTH)
        sentences.append(f"{subject} are the best-fitting sets of {sets}: a description, not a test.")
    if analysis.scores.signed:
        sentences.append(shortened(direction_sentence(analysis.study), 2 * NAME_LENGTH))
    if analysis.study.scored.from_mouse:
        sentences.append("Mouse genes are shown as their human orthologs.")
    if links_hidden:
        sentences.append("Interactions between submodules are not drawn.")
    if crowding:
        marks = available_marks(analysis)
        names = listed(shortened(marks[name].label, 30) for name in crowding)
        sentences.append(f"Left out for lack of room: {counted(len(crowding), 'mark')} ({names}).")
    return " ".join(sentences)

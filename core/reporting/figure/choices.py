"""What the figure shows: the defaults, and a user's words for submodules, labels, marks and width."""

import re
from collections.abc import Iterable, Mapping

import numpy as np

from ...analysis.analysis import Analysis
from ...base.arrays import Ints, Mask
from ...base.columns import Column
from ...base.errors import InputError
from ...base.wording import counted
from ...data.inputs import as_names
from ...module.directions import Way
from ...module.submodules import subtitles
from .marks import available_marks, told_apart, usual_marks
from .panels import MOST_PANELS, SMALLEST_PANEL, FigurePanel

LABEL_GROUPS = {"leads": "Lead genes", "significant": "Significant genes", "marked": "Marked genes", "all": "All genes"}
AUTO, NONE, REST = "auto", "none", "rest"
MOST_CHOSEN = 40
LONGEST_TITLE = 400
FEWEST_GENES = 8  # that a panel keeps, however many others there are
# For each millimeter of the width.
PANEL_GENES, ALL_GENES, LISTED_GENES = 0.4, 1.2, 0.2
Choice = str | int | Iterable[str | int] | None


def usual_submodules(analysis: Analysis) -> list[int]:
    """The largest, but none that rests on bystanders while there are others."""
    table = analysis.submodules.set_index("number")
    sound = table[table["caution"] == ""]
    sizes = (sound if len(sound) else table)["genes"].sort_values(ascending=False, kind="stable")
    large = sizes[sizes >= SMALLEST_PANEL]
    return (large.index[:MOST_PANELS] if len(large) else sizes.index[:4]).tolist()


def words_of(choice: str | int | Iterable[str | int]) -> list[str]:
    return [word for word in as_names(map(str, [choice] if isinstance(choice, str | int) else choice)) if word]


def gene_words(analysis: Analysis, choice: str | int | Iterable[str | int]) -> list[str]:
    """Blanks and semicolons part names as commas do, except inside the name of one of the study's genes."""
    genes = set(analysis.study.genes)
    return words_of(word if word in genes else re.sub(r"[\s;，、；]+", ",", word) for word in words_of(choice))


def chosen_marks(analysis: Analysis, marks: Choice) -> dict[str, Column]:
    available = available_marks(analysis)
    chosen = usual_marks(analysis)[0] if marks is None else [word for word in words_of(marks) if word != NONE]
    if unknown := [name for name in chosen if name not in available]:
        raise InputError(f"This analysis has no mark {unknown[0]!r}. `marks` takes: {', '.join([*available, NONE])}.")
    return told_apart({name: available[name] for name in chosen})


def _is_member(analysis: Analysis, gene: int) -> bool:
    return gene >= 0 and analysis.curve.rank[gene] < analysis.module.size


def absent_labels(analysis: Analysis, words: list[str]) -> tuple[list[str], list[str]]:
    """Of the words that name no group of labels: the genes outside the module, and what is no gene of the study."""
    names = [word for word in words if word not in (*LABEL_GROUPS, AUTO, NONE)]
    genes = dict(zip(names, analysis.study.locate(names).tolist(), strict=True))
    outside = [name for name, gene in genes.items() if gene >= 0 and not _is_member(analysis, gene)]
    return outside, [name for name, gene in genes.items() if gene < 0]


def _member(analysis: Analysis, name: str, argument: str) -> int:
    gene = int(analysis.study.locate([name])[0])
    if not _is_member(analysis, gene):
        raise InputError(
            f"`{argument}` names {name!r}, which is not among the module's {analysis.module.size:,} genes."
        )
    return gene


def wanted_labels(analysis: Analysis, words: list[str], outlined: dict[str, Mask]) -> tuple[Mask, list[int]]:
    """Which genes of the study must have a label, and those that were given by name."""
    nothing = np.zeros(len(analysis.study.genes), dtype=bool)
    groups = {
        "leads": analysis.loci.is_lead,
        "significant": analysis.study.stands_out(analysis.threshold),
        "marked": np.any([nothing, *outlined.values()], axis=0),
        "all": ~nothing,
        NONE: nothing,
        AUTO: analysis.loci.is_lead | analysis.study.seeds,
    }
    named = [_member(analysis, word, "labels") for word in words if word not in groups]
    wanted = np.any([nothing, *(groups[word] for word in words if word in groups)], axis=0)
    wanted[named] = True
    return wanted, named


def _submodule(analysis: Analysis, word: str, argument: str) -> int | str:
    numbers = analysis.submodules["number"].tolist()
    if word == REST:
        return REST
    if word.isdecimal() and int(word) in numbers:
        return int(word)
    if word.isdecimal() and analysis.study.locate([word])[0] < 0:
        raise InputError(
            f"`{argument}` names submodule {word}, but the module has {counted(len(numbers), 'submodule')}."
        )
    if (number := int(analysis.module.submodule[_member(analysis, word, argument)])) not in numbers:
        raise InputError(
            f"`{argument}` names {word}, which is in no submodule: it interacts with no gene of the module."
        )
    return number


def by_prominence(analysis: Analysis, genes: Ints) -> Ints:
    """Leads, then the other significant genes, then the rest; each in order of entry."""
    weak = ~analysis.study.stands_out(analysis.threshold)[genes]
    return genes[np.lexsort((analysis.curve.rank[genes], weak, ~analysis.loci.is_lead[genes]))]


def chosen_panels(
    analysis: Analysis,
    islands: Choice,
    names: Mapping[str | int, str],
    named: list[int],
    millimeters: float,
    share: float,
) -> list[FigurePanel]:
    """Panels with this share of the genes that the width allows. Their nodes are rows of the study.

    A gene that was named for a label is drawn in any case.
    """
    module, loci = analysis.module, analysis.loci
    if islands is None:
        islands = [*map(str, usual_submodules(analysis)), REST]
    chosen = list(dict.fromkeys(_submodule(analysis, word, "islands") for word in gene_words(analysis, islands)))
    if len(chosen) > MOST_CHOSEN:
        raise InputError(f"A figure holds at most {MOST_CHOSEN} `islands`.")
    titles = {_submodule(analysis, str(word), "names"): title for word, title in names.items() if title.strip()}
    if absent := [number for number in titles if number not in chosen]:
        raise InputError(f"`names` has a title for submodule {absent[0]}, which is not drawn. Add it to `islands`.")
    if (longest := max(map(len, titles.values()), default=0)) > LONGEST_TITLE:
        raise InputError(f"A title has {longest:,} characters. Shorten it to {LONGEST_TITLE}.")

    def first(genes: Ints, count: float) -> Ints:
        ordered = by_prominence(analysis, genes)
        return ordered[(np.arange(len(genes)) < max(1, share * count)) | np.isin(ordered, named)]

    rows = analysis.submodules.set_index("number").loc[[number for number in chosen if number != REST]]
    kept = min(1.0, ALL_GENES * millimeters / max(1, rows["genes"].clip(upper=PANEL_GENES * millimeters).sum()))
    panels, under = [], subtitles(analysis.submodules)
    for row in rows.itertuples():
        genes = module.members[module.submodule[module.members] == row.Index]
        shown = first(genes, max(FEWEST_GENES, kept * min(len(genes), PANEL_GENES * millimeters)))
        title, subtitle = row.name, under[row.Index]
        if row.Index in titles:
            title, subtitle = titles[row.Index], Way.of(analysis.study.effect[genes]).heading
        panels.append(FigurePanel(title, subtitle, shown, italic=row.Index not in titles, whole=row.Index in titles))

    others = module.members[~np.isin(module.members, [gene for panel in panels for gene in panel.nodes])]
    notable = loci.is_lead if len(loci) else analysis.study.stands_out(analysis.threshold)
    rest = others[(notable[others] | (not panels)) & (REST in chosen) | np.isin(others, named)]
    if len(shown := first(rest, LISTED_GENES * millimeters)):
        notables = "seeds" if analysis.scores.is_list else "lead genes" if len(loci) else "significant genes"
        kind = notables if notable[rest].all() else "genes"
        title = f"Other {kind}" if panels else kind.capitalize()
        part = f"{len(shown):,} of {len(rest):,}" if len(shown) < len(rest) else ""
        panels.append(FigurePanel(titles.get(REST, title), part, shown, listed=True, whole=True))
    return panels

"""Two to fifty studies, each solved and rerun once, and what their modules share."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import combinations
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...base.arrays import Ints
from ...base.columns import Column, described
from ...base.errors import InputError
from ...base.progress import Progress
from ...base.sections import Finding
from ...base.statistics import benjamini_hochberg
from ...base.wording import counted, distinct, listed
from ...base.works import CIRCULAR_PERMUTATION, Work
from ...data.cautions import cautions_about
from ...data.datasets import Dataset
from ...data.inputs import Given
from ...data.significance import ALPHA
from ...evidence.overlap import COLUMNS, SHARED_PARTICIPANTS, Modules, Overlap, Runs, overlap
from ...evidence.verdict import why_no_reruns
from ...module.rfim.leading import SHALLOW
from ...module.rfim.reruns import rerun_to_depth
from ...module.rfim.validity import why_no_test, with_remedy
from ..analysis import Analysis
from ..results import Lazy, result
from .pair import Pair

MOST_STUDIES = 50
FEWEST_IN_COMMON = 0.25
EXPRESSION_LIMITS = (
    "It compares expression between samples, so it has no loci, and can neither support nor contradict those of "
    "another study. A gene's expression may change because of a disease, so sharing it is no genetic replication."
)


def check_count(studies: int) -> None:
    if not 2 <= studies <= MOST_STUDIES:
        raise InputError(f"Give 2 to {MOST_STUDIES} studies to compare, not {studies:,}.")


class Solved(NamedTuple):
    """What is kept of one study."""

    runs: Runs
    organism: str
    model: str
    works: tuple[Work, ...]
    cautions: list[str]


# Parameters alone, so that a study's runs are still found when a cache has dropped the much larger curve and reruns.
SOLVED_BY = (
    "scores",
    "network",
    "gene_table",
    "keep_ids",
    "exclude_mhc",
    "independent",
    "direction",
    "model",
    "permutations",
    "seed",
)


@result(*SOLVED_BY)
def _for_every_size(analysis: Analysis) -> Solved:
    return _solved(analysis, None if analysis.reruns is None else analysis.reruns.orders)


@result(*SOLVED_BY)
def _for_usual_sizes(analysis: Analysis) -> Solved:
    curve, permutations = analysis.unsteered_curve, analysis.permutations
    if why_no_reruns(curve.study, permutations) or analysis.ready("reruns"):
        return _for_every_size(analysis)
    depth = max(SHALLOW, curve.default_size)
    return _solved(
        analysis, rerun_to_depth(curve, depth, permutations, analysis.seed, analysis.workers, analysis.progress)
    )


def _solved(analysis: Analysis, rerun_orders: Ints | None) -> Solved:
    curve, study = analysis.unsteered_curve, analysis.study
    organism = "human" if study.naming.human else f"taxon {analysis.network.taxon}"
    model = ", ".join([curve.label, *(f"{name.replace('_', ' ')} {value:,}" for name, value in curve.settings.items())])
    limits = [EXPRESSION_LIMITS] if study.scores.from_expression else []
    if reason := why_no_test(study):
        limits.append(with_remedy(reason))
    return Solved(
        Runs.of(curve, rerun_orders), organism, model, curve.definition.works, [*limits, *cautions_about(study)]
    )


def _in_common(first: Solved, second: Solved, names: tuple[str, str]) -> int:
    """How many genes both studies analyze. Refuses two that cannot be compared."""
    both, count = listed(names), first.runs.in_common(second.runs)
    if first.organism != second.organism:
        raise InputError(
            f"{both} seem to be of different organisms, so they cannot be compared. Map the genes of one to their "
            "orthologs in the other first."
        )
    if count < FEWEST_IN_COMMON * min(len(first.runs.genes), len(second.runs.genes)):
        raise InputError(
            f"{both} have only {count:,} genes in common, so they cannot be compared. Give all tested genes of each."
        )
    return count


class _StudyProgress(Progress):
    """Says which study a stage belongs to."""

    def __init__(self, whole: Progress, label: str) -> None:
        super().__init__()
        self._whole, self._label = whole, label

    def begin(self, stage: str, total: int) -> None:
        self._whole.begin(f"{self._label}. {stage}", total)

    def advance(self, steps: int = 1) -> None:
        self._whole.advance(steps)


class Comparison:
    """The modules of several studies, side by side. Each result is computed when first asked for.

    Parameters
    ----------
    studies
        2 to 50 of what `Analysis` takes as scores, or analyses themselves.
    network
        The interactome of them all.
    **parameters
        Any other parameter of `Analysis` but `field`, such as `size`, `permutations` and `workers`.

    Examples
    --------
    >>> comparison = Comparison(["hdl", "hdl"], size=50, permutations=0)
    >>> comparison.pairs["shared"].tolist()
    [50]
    >>> "CETP" in comparison.pair().genes["gene"].tolist()
    True
    """

    def __init__(self, studies: Iterable[Given | Analysis], network: Given | None = None, **parameters: Any) -> None:
        given = [studies] if isinstance(studies, str | PathLike | Dataset | Analysis) else list(studies)
        check_count(len(given))
        parameters |= {} if network is None else {"network": network}
        if steering := {"pin", "exclude", "evidence"} & {*parameters}:
            raise InputError(f"Studies are compared unsteered, so `{min(steering)}` has no part. Leave it out.")
        shared = cache(lambda: Analysis(**parameters))
        self.analyses = [
            study.unsteered.change(**parameters) if isinstance(study, Analysis) else shared().change(scores=study)
            for study in given
        ]
        self.names = distinct(analysis.scores.name for analysis in self.analyses)
        for name, analysis in zip(self.names, self.analyses, strict=True):
            if analysis.field is not None:
                raise InputError("One `field` gives each study a module of another size. Give `size` to compare them.")
            if not analysis.scores.has_p:
                what = "a list of genes" if analysis.scores.is_list else "a table of lead SNPs"
                raise InputError(f"{name} is {what}, which has no scores to compare. Open a study of scores.")
            if analysis.scores.ready_made:
                raise InputError(f"{name} is a ready-made model, which has no gene scores to compare. Leave it out.")
        if len({analysis.size for analysis in self.analyses}) > 1:
            raise InputError("These analyses have different sizes. Give one `size` to compare them at.")

    def __repr__(self) -> str:
        return f"<Comparison of {listed(self.names, 3)}>"

    @cached_property
    def solved(self) -> list[Solved]:
        """Each study's orders of entry. Two studies are also compared in detail, which takes their whole reruns."""
        is_usual = len(self.analyses) > 2 and (self.analyses[0].size or 0) <= SHALLOW
        solve = _for_usual_sizes if is_usual else _for_every_size
        found: list[Solved] = []
        for number, (name, analysis) in enumerate(zip(self.names, self.analyses, strict=True), 1):
            progress = _StudyProgress(analysis.progress, f"Study {number} of {len(self.names)}")
            progress.begin("Solving", 0)
            found.append(solve(analysis.change(progress=progress)))
            _in_common(found[0], found[-1], (self.names[0], name))  # refuses before the rest is solved
            # Asking keeps the earlier studies' runs among the last used, ahead of their curves and reruns.
            for earlier in self.analyses[:number]:
                earlier.ready(solve)
        return found

    @property
    def size(self) -> int:
        """The size asked of every module: by default the smallest of the studies' own defaults."""
        size = self.analyses[0].size
        return min(each.runs.default_size for each in self.solved) if size is None else size

    @cached_property
    def modules(self) -> list[Modules]:
        return [each.runs.at(self.size) for each in self.solved]

    def holding(self, gene: str) -> list[int]:
        """The places of the studies whose modules hold a gene."""
        return [place for place, module in enumerate(self.modules) if gene in module.genes]

    def strongest_for(self, gene: str, places: Sequence[int]) -> int:
        """The first of these studies whose module holds the gene, or else the one in which it enters earliest."""
        holding = self.holding(gene)
        return min(places, key=lambda place: -1 if place in holding else self.solved[place].runs.rank_of(gene))

    @property
    def inputs(self) -> list[Dataset]:
        """Every dataset that the comparison rests on."""
        used = ((each.scores, each.network, each.gene_table, each.gene_sets) for each in self.analyses)
        return list(dict.fromkeys(dataset for datasets in zip(*used, strict=True) for dataset in datasets))

    @property
    def works(self) -> list[Work]:
        """The works behind the models and the test."""
        works = [work for each in self.solved for work in each.works]
        return [*works, CIRCULAR_PERMUTATION] if self.analyses[0].permutations else works

    @property
    def studies(self) -> pd.DataFrame:
        """A row for each study: its model, its genes and the size of its module."""
        rows = [
            (name, each.model, analysis.scores.reading.rows, len(each.runs.genes), module.size, " ".join(each.cautions))
            for name, analysis, each, module in zip(self.names, self.analyses, self.solved, self.modules, strict=True)
        ]
        return described(
            pd.DataFrame(rows, columns=["study", "model", "rows", "analyzed_genes", "size", "cautions"]),
            "The studies that were compared.",
            study="The study's name.",
            model="The model that it was solved with, and its settings.",
            rows="The rows of its file.",
            analyzed_genes="The genes that the model was solved on. The module command lists what was left out.",
            cautions="What about its scores calls for care.",
            size=Column("Module", "The genes in its module."),
        )

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """A row for each pair of studies: how many genes their modules share, and whether that is more than chance."""
        first: Lazy = self.analyses[0]
        key = (Comparison, self.size, *(each.runs for each in self.solved))
        counts = first.cache.get(key, self._count_pairs, first.progress)
        rows = [(*names, *row) for names, row in zip(combinations(self.names, 2), counts, strict=True)]
        frame = pd.DataFrame(rows, columns=["study_a", "study_b", *Overlap._fields, "size_a", "size_b", "in_common"])
        frame.insert(4, "p", frame.pop("p"))
        tested = frame["p"].dropna()
        frame.insert(5, "q", pd.Series(benjamini_hochberg(tested.to_numpy()), tested.index))
        return described(
            frame,
            f"What each pair of modules shares. {SHARED_PARTICIPANTS}",
            COLUMNS,
            study_a=Column("Study A", "The first study."),
            study_b=Column("Study B", "The second study."),
            q=Column("q", "The Benjamini–Hochberg value of the calibrated P over all tested pairs.", ".3f"),
            size_a=Column("Size A", "The genes in the first module.", minor=True),
            size_b=Column("Size B", "The genes in the second module.", minor=True),
            in_common=Column("Genes in common", "Genes that both studies score. Only these can be shared."),
        )

    def _count_pairs(self) -> list[tuple[float, ...]]:
        studies = zip(self.names, self.solved, self.modules, strict=True)
        return [
            (*overlap(first, second), first.size, second.size, _in_common(ours, theirs, (a, b)))
            for (a, ours, first), (b, theirs, second) in combinations(studies, 2)
        ]

    @cached_property
    def shared_genes(self) -> pd.DataFrame:
        """The genes in two or more modules, those in the most first."""
        held = pd.concat(
            pd.DataFrame({"gene": module.genes, "study": name, "rank": np.arange(1, module.size + 1)})
            for name, module in zip(self.names, self.modules, strict=True)
        )
        frame = (
            held[held["gene"].duplicated(keep=False)]
            .groupby("gene", as_index=False)
            .agg(studies=("study", "size"), mean_rank=("rank", "mean"), found_in=("study", "; ".join))
        )
        frame["scored_in"] = sum(module.runs.locate(frame["gene"].to_numpy()) >= 0 for module in self.modules)
        return described(
            frame.sort_values(["studies", "mean_rank", "gene"], ascending=[False, True, True], ignore_index=True),
            "The genes that are in more than one study's module.",
            studies=Column("Modules", "How many studies' modules hold it."),
            mean_rank=Column("Mean rank", "Its mean place in those modules' order of entry.", ".0f"),
            found_in=Column("Studies", "The studies whose modules hold it."),
            scored_in=Column("Scored in", "How many of the studies score it."),
        )

    def matrix(self, column: str = "shared") -> pd.DataFrame:
        """A column of `pairs` as a table of studies by studies, with similar studies next to each other."""
        names = [self.names[study] for study in self._clustered]
        return pd.DataFrame(self._square(column)[np.ix_(self._clustered, self._clustered)], names, names)

    def _square(self, column: str) -> np.ndarray:
        square, (a, b) = np.full((len(self.names),) * 2, np.nan), np.triu_indices(len(self.names), 1)
        square[a, b] = square[b, a] = self.pairs[column]
        return square

    @cached_property
    def _clustered(self) -> Ints:
        """Average linkage on the Jaccard distance."""
        from scipy.cluster.hierarchy import leaves_list, linkage  # slow to import

        pairs = self.pairs
        either = np.maximum(pairs["size_a"] + pairs["size_b"] - pairs["shared"], 1)
        return leaves_list(linkage(1 - pairs["shared"] / either, "average", optimal_ordering=True))

    def pair(self, first: str | int = 0, second: str | int = 1) -> Pair:
        """Two of the studies in detail, by name or by place."""
        a, b = self._place(first), self._place(second)
        if a == b:
            raise InputError("A pair needs two different studies.")
        ours, theirs = (self.analyses[study].change(size=self.size) for study in (a, b))
        return Pair((ours, theirs), (self.names[a], self.names[b]), overlap(self.modules[a], self.modules[b]))

    def _place(self, study: str | int) -> int:
        if study in self.names:
            return self.names.index(str(study))
        if isinstance(study, int) and 0 <= study < len(self.names):
            return study
        raise InputError(f"There is no study {study!r} in this comparison. Choose from: {', '.join(self.names)}.")

    @property
    def sentence(self) -> str:
        """The answer in a sentence."""
        if len(self.names) == 2:
            return self.pair().sentence
        pairs = self.pairs
        best = pairs.iloc[pairs["shared"].argmax()]
        if not best["shared"]:
            return f"No two of the {len(self.names)} modules share a gene."
        most = f"{best['study_a']} and {best['study_b']} share the most, {counted(best['shared'], 'gene')}."
        if not (tested := int(pairs["p"].count())):
            return f"The overlaps were not tested; {most}"
        beyond = int((pairs["q"] <= ALPHA).sum())
        overlapping = "1 overlaps" if beyond == 1 else f"{beyond or 'none'} overlap"
        which = "pairs of studies" if tested == len(pairs) else "pairs of studies that have a valid test"
        return f"Of {tested:,} {which}, {overlapping} beyond chance at FDR {ALPHA}; {most}"

    @property
    def cautions(self) -> list[Finding]:
        """What about each study's scores calls for care, as findings."""
        studies = zip(self.names, self.solved, strict=True)
        return [Finding(f"Caution on {name}", " ".join(each.cautions)) for name, each in studies if each.cautions]

    @property
    def recurring(self) -> list[Finding]:
        """The genes in the most modules, as a finding; none if no gene recurs."""
        genes = self.shared_genes
        named = [f"{gene} ({count})" for gene, count in zip(genes["gene"], genes["studies"], strict=True)]
        return [Finding("Genes in the most modules", f"{listed(named, 10)}.")] if named else []

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table, by the name under which the command saves it. Two studies are also given in detail."""
        tables = {"pairs": self.pairs, "shared_genes": self.shared_genes, "studies": self.studies}
        return tables | (self.pair().tables if len(self.names) == 2 else {})

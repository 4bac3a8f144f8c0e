"""The null of a list: lists whose genes are as connected, as annotated and as studied as its own."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from ..base.arrays import Floats, Ints, Mask, kernel
from ..base.errors import InputError
from ..base.statistics import standardized
from ..data import built_in
from ..data.built_in_tables import papers
from ..data.datasets import GeneList
from ..data.membership import membership
from ..data.study import Study

# Around a much-studied gene, the 100 nearest are far less studied, and a list of such genes would beat them by chance.
FEWEST_NEAREST, MOST_NEAREST, RADIUS = 10, 100, 0.35
PAPERS_WEIGHT = 2
# In the first round the seeds are in each other's way. Lists that shun them would make any long list stand out.
ROUNDS = 4


def traits(study: Study) -> Floats:
    """Standardized log(1 + x) of each gene's degree, GO sets and papers. Another organism's have only the degree."""
    counts, weights = [study.degree], [1]
    if study.naming.human:
        cited = papers().set_index("symbol")["papers"].reindex(study.naming.symbols(study.genes), fill_value=0)
        counts += [membership(study, built_in.gene_ontology()).sum(axis=1), cited.to_numpy()]
        weights += [1, PAPERS_WEIGHT]
    return np.column_stack([standardized(np.log1p(count.astype(float))) for count in counts]) * weights


def could_be_picked(study: Study, background: GeneList | None) -> Mask:
    """All analyzed genes; or the background's, to which the seeds always belong."""
    if background is None:
        return np.ones(len(study.genes), bool)
    pool = study.seeds.copy()
    pool[study.find(background.table["gene"])] = True
    if (others := int((pool & ~study.seeds).sum())) < max(study.seeds.sum(), FEWEST_NEAREST):
        raise InputError(
            f"The background has only {others:,} known genes beside the list's own, which is too few "
            "to draw other lists from. Give all the genes that could have been picked, or no `background`."
        )
    return pool


@dataclass(frozen=True, eq=False)
class MatchedLists:
    """`nearest` has a row for each of the `seeds`: the genes nearest to it. The first `counts` may stand in for it."""

    methods: ClassVar[str] = (
        "In each, every seed was replaced by one of its nearest genes (those within 0.35, but 10 to 100) in "
        "standardized log(1 + x) of degree and, for human genes, of the numbers of Gene Ontology sets and of papers, "
        "the last counted double."
    )

    seeds: Ints
    nearest: Ints
    counts: Ints
    pool: int
    seed: int

    @classmethod
    def of(cls, study: Study, background: GeneList | None = None, seed: int = 0) -> "MatchedLists":
        seeds, pool = np.flatnonzero(study.seeds), np.flatnonzero(could_be_picked(study, background))
        return cls.around(seeds, traits(study), pool, seed)

    @classmethod
    def around(cls, seeds: Ints, places: Floats, pool: Ints, seed: int) -> "MatchedLists":
        """`places` has every gene's `traits`, and the `pool` holds the seeds."""
        from scipy.spatial import KDTree  # a slow import that only a list needs

        # Many genes have equal traits. Untied, the alphabet would choose among them, and so pick paralogs.
        places = places + 1e-6 * np.random.default_rng(seed).random(places.shape)
        distances, found = KDTree(places[pool]).query(places[seeds], min(len(pool), MOST_NEAREST))
        counts = np.maximum((distances <= RADIUS).sum(axis=1), FEWEST_NEAREST)
        return cls(seeds, pool[found], counts, len(pool), seed)

    def draw(self, index: int) -> Ints:
        """One list of different genes, in rising order as the seeds are."""
        rng = np.random.default_rng([self.seed, index])
        turns = np.tile(rng.permutation(len(self.seeds)), ROUNDS)
        genes, held = self.seeds.copy(), np.bincount(self.seeds, minlength=self._gene_limit) > 0
        free = np.empty(self.nearest.shape[1], np.int64)
        _replace(genes, self.nearest, self.counts, turns, rng.random(len(turns)), held, free)
        return np.sort(genes)

    @cached_property
    def _gene_limit(self) -> int:
        return int(self.nearest.max()) + 1


@kernel
def _replace(genes: Ints, nearest: Ints, counts: Ints, turns: Ints, chances: Floats, held: Mask, free: Ints) -> None:
    """In each turn, a seed's place goes to one of its nearest genes that the list does not hold elsewhere."""
    for turn, place in enumerate(turns):
        held[genes[place]], count = False, 0
        for gene in nearest[place, : counts[place]]:
            free[count] = gene
            count += not held[gene]
        genes[place] = free[int(chances[turn] * count)]
        held[genes[place]] = True

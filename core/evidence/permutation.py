"""Do the module's genes interact across loci more than those of the reruns' modules?"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..base.arrays import Floats, Ints, kernel
from ..base.columns import Column, described
from ..base.errors import InputError
from ..base.progress import Progress
from ..base.statistics import empirical_p
from ..base.workers import Workers
from ..data.edges import adjacency, neighbor_lists
from ..data.study import Study
from ..module.rfim.balanced import between_loci
from ..module.rfim.curve import Curve, solve
from ..module.rfim.leading import SHALLOW, leading_orders
from ..module.rfim.locus import softened
from ..module.rfim.null import Draws
from ..module.rfim.reruns import Reruns
from ..module.rfim.validity import null_for
from .stopping import is_settled, reruns_wanted

STATISTIC = "links between different loci, weighted against hubs"
VERDICT_SIZES = np.array([50, 71, 100, 141, 200, 283, 400, 566, 800])
# Lead SNPs have no weak signals to fill a large module, so theirs is judged at these multiples of their loci.
SIZES_PER_LOCUS = np.array([0.5, 0.71, 1, 1.41, 2])


@dataclass(frozen=True, eq=False)
class PermutationTest:
    """`weight[run, n]` sums 1/√((k_i + 3)(k_j + 3)) over the pairs of places that a run's first n genes join.

    Run 0 is the real one. The sizes may end before all `genes` are in. `further` has the weights, at the verdict's
    sizes alone, of each batch of reruns that was added because the verdict's P was near 0.05.
    """

    weight: NDArray[np.float32]
    genes: int
    further: tuple[NDArray[np.float32], ...] = ()
    wanted_sizes: Ints = field(default_factory=VERDICT_SIZES.copy)

    @property
    def permutations(self) -> int:
        return len(self.weight) - 1

    @property
    def verdict_reruns(self) -> int:
        return self.permutations + sum(map(len, self.further))

    @property
    def sizes(self) -> Ints:
        """The sizes that the verdict averages over: those of at most half the genes."""
        return self.wanted_sizes[self.genes >= 2 * self.wanted_sizes]

    @property
    def excess(self) -> Floats:
        """Each run's weight, standardized over all runs at each size, and averaged over the sizes."""
        weight = np.vstack([self.weight[:, self.sizes], *self.further], dtype=float)
        return ((weight - weight.mean(axis=0)) / np.maximum(weight.std(axis=0), 1e-6)).mean(axis=1)

    @property
    def as_extreme(self) -> int:
        excess = self.excess
        return int((excess[1:] >= excess[0]).sum())

    @property
    def overall_p(self) -> float:
        return float(empirical_p(self.as_extreme, self.verdict_reruns))

    @property
    def is_settled(self) -> bool:
        """Whether another seed would hardly put the verdict's P on the other side of 0.05."""
        return is_settled(self.as_extreme, self.verdict_reruns)

    def p(self, sizes: Ints) -> Floats:
        """The P at each size alone; NaN past the last one."""
        last = self.weight.shape[1] - 1
        weight = self.weight[:, np.minimum(sizes, last)]
        return np.where(sizes > last, np.nan, empirical_p((weight[1:] >= weight[0]).sum(axis=0), self.permutations))

    def to_frame(self, sizes: Ints) -> pd.DataFrame:
        weight = self.weight[:, sizes].astype(float)
        low, median, high = np.quantile(weight[1:], [0.05, 0.5, 0.95], axis=0)
        null = {"null_5": low, "null_median": median, "null_95": high}
        return described(
            pd.DataFrame({"size": sizes, "weight": weight[0], **null, "p": self.p(sizes)}),
            "The module against the reruns, at each size alone.",
            size="The module's size.",
            weight=Column("Weight", f"The module's {STATISTIC}.", ".2f"),
            null_5=Column("Reruns, 5%", "The 5th percentile of the reruns' weights.", ".2f"),
            null_median=Column("Reruns, median", "The median of the reruns' weights.", ".2f"),
            null_95=Column("Reruns, 95%", "The 95th percentile of the reruns' weights.", ".2f"),
            p="The permutation P at this size.",
        )


def permutation_test(reruns: Reruns, depth: int = SHALLOW) -> PermutationTest:
    """The test of the sizes up to `depth`."""
    return _test(reruns.curve, reruns.orders[:, :depth])


def shallow_test(curve: Curve, permutations: int, seed: int, workers: Workers, progress: Progress) -> PermutationTest:
    """The test up to 1,000 genes, which is all that a verdict needs."""
    return _shallow_test(curve, null_for(curve.study, seed), range(permutations), workers, progress)


def settled(test: PermutationTest, curve: Curve, seed: int, workers: Workers, progress: Progress) -> PermutationTest:
    """The curve's test with as many more reruns as the stopping rule asks for."""
    while len(test.sizes) and (wanted := reruns_wanted(test.as_extreme, test.verdict_reruns)) > test.verdict_reruns:
        indices = range(test.verdict_reruns, wanted)
        progress.begin(f"Rerunning up to {wanted:,} times, since P is near 0.05", len(indices))
        batch = _shallow_test(curve, null_for(curve.study, seed), indices, workers, progress)
        test = replace(test, further=(*test.further, batch.weight[1:, test.sizes]))
    return test


def curve_without_mhc(curve: Curve) -> Curve | None:
    """The same model on the study without the MHC, if it has genes there and edges elsewhere."""
    if not curve.study.positions.in_mhc.any():
        return None
    try:
        return solve(curve.study.without_mhc(), curve.model)
    except InputError:  # no edge lies outside it
        return None


def _shallow_test(curve: Curve, null: Draws, indices: range, workers: Workers, progress: Progress) -> PermutationTest:
    return _test(curve, leading_orders(curve.wiring, null, indices, SHALLOW, workers, progress))


def _test(curve: Curve, orders: Ints) -> PermutationTest:
    weigh = weights_by_size(curve.study, curve.model.loci_window)
    weights = [weigh(order) for order in [curve.order[: orders.shape[1]], *orders]]
    return PermutationTest(np.stack(weights), len(curve.study.genes), wanted_sizes=verdict_sizes(curve.study))


def verdict_sizes(study: Study) -> Ints:
    if not study.scores.is_lead_snps:
        return VERDICT_SIZES
    sizes = np.round(SIZES_PER_LOCUS * len(study.snps_among_genes.leads)).astype(np.int64)
    return np.unique(sizes.clip(2, VERDICT_SIZES[-1]))


def weights_by_size(study: Study, window: int) -> Callable[[Ints], NDArray[np.float32]]:
    """What gives the statistic for the first 0, 1, 2 … of some genes."""
    count, where = len(study.genes), study.positions.locus
    a, b, _ = between_loci(study.positions, study.gene_a, study.gene_b, window)
    start, partners = neighbor_lists(adjacency(a, b, count))
    along, scale = np.argsort(where, kind="stable"), softened(study.degree)
    first, stop = np.searchsorted(where[along], where - window), np.searchsorted(where[along], where + window, "right")
    stop[np.isnan(where)] = 0

    def weigh(genes: Ints) -> NDArray[np.float32]:
        order = genes.astype(np.int64)
        place, size = np.full(count, -1), np.full(count, len(order) + 1)
        size[order] = np.arange(1, len(order) + 1)
        places = _found_places(order, along, first, stop, place)
        by_place = order[::-1][np.argsort(place[order[::-1]], kind="stable")]
        added, (joined_to, joined_at) = np.zeros(len(order) + 1), np.full((2, places), -1)
        _add_by_size(by_place, place, size, start, partners, scale, joined_to, joined_at, np.zeros(places), added)
        # Rounding removes what the subtractions leave, so that equal runs tie.
        return np.round(np.cumsum(added), 9).astype(np.float32)

    return weigh


@kernel
def _found_places(order: Ints, along: Ints, first: Ints, stop: Ints, place: Ints) -> int:
    """A gene that enters without a place founds one, of the free genes in along[first:stop]. Counts the places."""
    count = 0
    for gene in order:
        if place[gene] < 0:
            place[gene] = count
            for near in range(first[gene], stop[gene]):
                if place[along[near]] < 0:
                    place[along[near]] = count
            count += 1
    return count


@kernel
def _add_by_size(
    by_place: Ints,
    place: Ints,
    size: Ints,
    start: Ints,
    partners: Ints,
    scale: Floats,
    joined_to: Ints,
    joined_at: Ints,
    weight: Floats,
    added: Floats,
) -> None:
    """Two places count once, by the edge that joins them first; of several at once, by the heaviest.

    Otherwise one signal in a cluster of paralogs would count for each paralog that shares a partner elsewhere.
    `size` is the size at which each gene enters. For each place, the next three say how it was last joined.
    """
    for gene in by_place:
        here = place[gene]
        for arc in range(start[gene], start[gene + 1]):
            other = partners[arc]
            if size[other] > len(by_place) or place[other] >= here:
                continue
            there, at, edge = place[other], max(size[gene], size[other]), scale[gene] * scale[other]
            if joined_to[there] == here:
                if at > joined_at[there] or (at == joined_at[there] and edge <= weight[there]):
                    continue
                added[joined_at[there]] -= weight[there]
            joined_to[there], joined_at[there], weight[there] = here, at, edge
            added[at] += edge


def size_grid(curve: Curve, size: int) -> Ints:
    """About 60 reachable sizes from 10 genes to a fifth of the network, and the given one."""
    largest = min(len(curve.order), max(len(curve.order) // 5, 2 * size, 50))
    sizes = {curve.reachable(int(wanted)) for wanted in np.geomspace(min(10, largest), largest, 60).round()}
    return np.array(sorted({*sizes, size} - {0}), dtype=np.int64)

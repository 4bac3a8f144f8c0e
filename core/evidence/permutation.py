"""The module's permutation P: has it more edges between different loci than the reruns' modules of its size?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Ints, kernel
from ..rfim.curve import Curve, ranks
from ..rfim.reruns import Reruns
from ..statistics import empirical_p

STATISTIC = "edges that join different loci"


@dataclass(frozen=True, eq=False)
class PermutationTest:
    """`edges[run, n]` is the statistic of a run's first n genes. Run 0 is the real one."""

    curve: Curve
    edges: Ints

    @property
    def permutations(self) -> int:
        return len(self.edges) - 1

    def p(self, size: int) -> float:
        return float(empirical_p((self.edges[1:, size] >= self.edges[0, size]).sum(), self.permutations))

    def to_frame(self, sizes: Ints) -> pd.DataFrame:
        real, null = self.edges[0, sizes], self.edges[1:, sizes]
        low, median, high = np.quantile(null, [0.05, 0.5, 0.95], axis=0)
        p = empirical_p((null >= real).sum(axis=0), self.permutations)
        return pd.DataFrame(
            {"size": sizes, "edges": real, "null_5": low, "null_median": median, "null_95": high, "p": p}
        )


def permutation_test(reruns: Reruns) -> PermutationTest:
    curve, study = reruns.curve, reruns.curve.study
    a, b = edges_between_loci(curve, study.gene_a, study.gene_b)
    return PermutationTest(
        curve, np.stack([edges_by_size(ranks(order), a, b) for order in (curve.order, *reruns.orders)])
    )


def edges_between_loci(curve: Curve, gene_a: Ints, gene_b: Ints) -> tuple[Ints, Ints]:
    apart = ~curve.study.positions.same_locus(gene_a, gene_b, curve.model.loci_window)
    return gene_a[apart], gene_b[apart]


@kernel
def edges_by_size(rank: Ints, gene_a: Ints, gene_b: Ints) -> Ints:
    counts = np.zeros(len(rank) + 1, np.int32)
    for edge in range(len(gene_a)):
        counts[max(rank[gene_a[edge]], rank[gene_b[edge]]) + 1] += 1
    return np.cumsum(counts).astype(np.int32)


def size_grid(curve: Curve, size: int) -> Ints:
    """About 60 reachable sizes from 10 genes to a fifth of the network, and the given one."""
    largest = min(len(curve.order), max(len(curve.order) // 5, 2 * size, 50))
    sizes = {curve.reachable(int(wanted)) for wanted in np.geomspace(min(10, largest), largest, 60).round()}
    return np.array(sorted({*sizes, size} - {0}), dtype=np.int64)

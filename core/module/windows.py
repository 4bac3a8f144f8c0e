"""The genes that share each gene's signal."""

from dataclasses import dataclass

import numpy as np

from ..base.arrays import Floats, Ints, kernel
from ..data.genome import Positions
from ..data.universe import Universe

BASES_PER_CENTIMORGAN = 1_000_000


@dataclass(frozen=True, eq=False)
class Windows:
    """Gene i's window is along[first[i]:stop[i]], itself included. `along` lists the genes along the genome."""

    along: Ints
    first: Ints
    stop: Ints

    @classmethod
    def around(cls, genes: Universe, locus_window: int) -> "Windows":
        """The windows of a study's genes, which for human ones follow the genetic map too."""
        return cls.of(genes.positions, locus_window, genes.centimorgans)

    @classmethod
    def of(cls, positions: Positions, locus_window: int, centimorgans: Floats | None = None) -> "Windows":
        """The genes that start within half the locus window, on the genome or on the genetic map at 1 cM for 1 Mb.

        An MHC gene has the whole MHC, and no other gene. A gene without a position has only itself, as has every gene
        if the window is 0.
        """
        along = positions.along
        first, stop = _within(positions.coordinate[along], locus_window / 2)
        if centimorgans is not None:
            on_map = _within(centimorgans[along], locus_window / 2 / BASES_PER_CENTIMORGAN)
            first, stop = np.minimum(first, on_map[0]), np.maximum(stop, on_map[1])
        if len(mhc := np.flatnonzero(positions.in_mhc[along])):
            first[mhc], stop[mhc] = mhc[0], mhc[-1] + 1
        if not locus_window:
            first, stop = np.arange(len(along)), np.arange(len(along)) + 1
        place = _inverse(along)
        return cls(along, first[place], stop[place])

    def moved(self, source: Ints) -> "Windows":
        """The windows if each gene stood in the place of the gene in its row of `source`, a permutation."""
        return Windows(_inverse(source)[self.along], self.first[source], self.stop[source])

    def peaks(self, z: Floats) -> Ints:
        """Each gene's peak. A gene points to the largest z of its window, the first on a tie, and a peak to itself."""
        pointer, peak = np.empty((2, len(z)), np.int64)
        _find_peaks(z[self.along], self.along, self.first, self.stop, pointer, peak)
        return peak


def _inverse(permutation: Ints) -> Ints:
    inverse = np.empty(len(permutation), np.int64)
    inverse[permutation] = np.arange(len(permutation))
    return inverse


def _within(places: Floats, reach: float) -> tuple[Ints, Ints]:
    """For each of the rising places, the run of those within reach. NaN is within reach of no other."""
    first, stop = np.empty(len(places), np.int64), np.empty(len(places), np.int64)
    _slide(places, reach, first, stop)
    return first, stop


@kernel
def _slide(places: Floats, reach: float, first: Ints, stop: Ints) -> None:
    low = high = 0
    for index, place in enumerate(places):
        while low < index and not place - places[low] <= reach:
            low += 1
        high = max(high, index + 1)
        while high < len(places) and places[high] - place <= reach:
            high += 1
        first[index], stop[index] = low, high


@kernel
def _find_peaks(height: Floats, along: Ints, first: Ints, stop: Ints, pointer: Ints, peak: Ints) -> None:
    # Both ends of the windows rise along the genome, so the last one's best gene serves until it falls out.
    best, seen = -1, 0
    for place, gene in enumerate(along):
        if best < first[gene]:
            best = seen = first[gene]
        for other in range(seen, stop[gene]):
            best = other if height[np.uint64(other)] > height[np.uint64(best)] else best
        pointer[place], seen = best, stop[gene]
    for place, gene in enumerate(along):
        top = pointer[place]
        while pointer[top] != top:
            top = pointer[top]
        pointer[place], peak[gene] = top, along[top]

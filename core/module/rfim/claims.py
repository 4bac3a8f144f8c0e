"""The competition for a signal: each gene's claim on its group, what it keeps, and its probability."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...base.arrays import Floats, Ints, kernel

# What a gene's claim is raised to, over its group's strongest, when the couplings let it enter first.
NARROW_WIN = 1.01


class Standing(NamedTuple):
    """For each gene, the lead of its group, and its own probability of being the group's gene."""

    lead: Ints
    probability: Floats


@dataclass(frozen=True, eq=False)
class Claims:
    """The genes of one `peak` are a group. A gene's claim is exp(`total`), and `parts` has the named terms of that sum.

    All evidence on which gene it is enters through `plus`, and so reaches both the module and the probabilities.
    """

    peak: Ints
    parts: Mapping[str, Floats]
    total: Floats

    @classmethod
    def even(cls, peak: Ints) -> "Claims":
        return cls(peak, {}, np.zeros(len(peak)))

    def plus(self, **parts: Floats) -> "Claims":
        return Claims(self.peak, {**self.parts, **parts}, sum(parts.values(), self.total))

    @property
    def relative(self) -> Floats:
        """Each claim over the strongest of its group."""
        below = np.empty(len(self.total))
        _fill_below_strongest(self.total, self.peak, np.full(len(below), -np.inf), below)
        return np.exp(below, out=below)

    def kept(self, signal: Floats) -> Floats:
        """The strongest claimant keeps all of its signal, and the others their relative claim. None loses below 0."""
        return np.minimum(signal, signal * self.relative)

    def standing(self, order: Ints) -> Standing:
        """A group's lead is its first gene in this order of entry, and always its most probable.

        The claims cannot know how the couplings will pull. Where these decide a close contest, their winner's claim is
        raised to just above the strongest.
        """
        peaks, first = np.unique(self.peak[order], return_index=True)
        leads, claim = order[first], self.relative
        claim[leads] = np.where(claim[leads] < 1, NARROW_WIN, 1)
        return Standing(leads[np.searchsorted(peaks, self.peak)], claim / np.bincount(self.peak, claim)[self.peak])


@kernel
def _fill_below_strongest(total: Floats, peak: Ints, strongest: Floats, below: Floats) -> None:
    for gene in range(len(total)):
        group = np.uint64(peak[gene])
        strongest[group] = max(strongest[group], total[gene])
    for gene in range(len(total)):
        below[gene] = total[gene] - strongest[np.uint64(peak[gene])]

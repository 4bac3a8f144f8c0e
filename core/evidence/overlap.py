"""The genes that two modules share, and the test of their number against each study's reruns."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Ints, Mask, Names, kernel
from ..base.columns import Column, p_text
from ..base.statistics import empirical_p
from ..base.wording import counted
from ..data.significance import ALPHA
from ..module.rfim.curve import Curve, compact

SHARED_PARTICIPANTS = "Studies that share participants, such as controls, share noise too, which this test cannot see."
COLUMNS = {
    "shared": Column("Shared genes", "Genes in both modules."),
    "expected": Column("Expected genes", "What one module shares with the other study's reruns, on average.", ".1f"),
    "independent": Column("Places", "The shared genes, with neighbors on the genome counted once. P tests this."),
    "independent_expected": Column("Expected places", "The same count in the reruns, on average.", ".1f"),
    "p": Column(
        "Calibrated P",
        "Of the shared genes, counted once for each locus, against each study's reruns; the larger of the two.",
        ".3f",
    ),
}


@dataclass(frozen=True, eq=False, repr=False)
class Runs:
    """All that a comparison needs of one study, small enough to keep for fifty.

    `orders` has the real order of entry and then each rerun's, as far as those were solved; `order` is the whole real
    one. `places` is where each gene lies, the MHC being one point. `sizes` are those that the module can have.
    """

    genes: Names
    places: Floats
    window: int
    order: Ints
    orders: Ints
    sizes: Ints
    default_size: int

    @classmethod
    def of(cls, curve: Curve, rerun_orders: Ints | None) -> "Runs":
        study, real = curve.study, compact(curve.order)
        orders = real[None]
        if rerun_orders is not None:
            orders = np.vstack([real[: rerun_orders.shape[1]], rerun_orders.astype(real.dtype, copy=False)])
        places, window = study.positions.locus, curve.model.loci_window
        return cls(study.genes, places, window, real, orders, curve.sizes, curve.default_size)

    def at(self, size: int) -> "Modules":
        """The largest module with at most that many genes."""
        return Modules(self, int(self.sizes[self.sizes <= size].max(initial=0)))

    @cached_property
    def _index(self) -> pd.Index:
        return pd.Index(self.genes, dtype=object)

    def locate(self, genes: Names) -> Ints:
        """Each gene's row, or −1."""
        return self._index.get_indexer(pd.Index(genes, dtype=object))

    def rank_of(self, gene: str) -> float:
        """Its place in the real order of entry, from 0; infinite if it is not analyzed."""
        found = np.flatnonzero(self.genes[self.order] == gene)
        return float(found[0]) if len(found) else np.inf

    def in_common(self, other: "Runs") -> int:
        """How many genes both studies analyze."""
        return int((self.locate(other.genes) >= 0).sum())


@dataclass(frozen=True, eq=False, repr=False)
class Modules:
    """A study's real module and its reruns' modules, of one size."""

    runs: Runs
    size: int

    @cached_property
    def genes(self) -> Names:
        """The real module, in order of entry."""
        return self.runs.genes[self.runs.orders[0, : self.size]]

    @cached_property
    def _along_genome(self) -> Ints:
        members = self.runs.orders[:, : self.size].astype(np.int32)
        return np.take_along_axis(members, np.argsort(self.runs.places[members], axis=1), axis=1)

    def count(self, genes: Names) -> tuple[Ints, Ints]:
        """How many of these genes each run's module holds, and at how many loci."""
        rows, wanted = self.runs.locate(genes), np.zeros(len(self.runs.genes), dtype=bool)
        wanted[rows[rows >= 0]] = True
        return _count(self._along_genome, wanted, self.runs.places, float(self.runs.window))


@kernel
def _count(modules: Ints, wanted: Mask, places: Floats, window: float) -> tuple[Ints, Ints]:
    genes, loci = np.zeros(len(modules), np.int64), np.zeros(len(modules), np.int64)
    for run in range(len(modules)):
        last = -np.inf
        for gene in modules[run]:
            if wanted[gene]:
                genes[run] += 1
                # A gene without a position is a locus of its own.
                loci[run] += not places[gene] - last <= window
                last = places[gene]
    return genes, loci


class Overlap(NamedTuple):
    """The shared genes, and the same counted once for each locus. Without reruns, what is expected and P are NaN."""

    shared: int
    expected: float
    independent: int
    independent_expected: float
    p: float

    @property
    def clause(self) -> str:
        """What follows "they share" in a sentence."""
        if not self.shared:
            return "no gene"
        text = f"{counted(self.shared, 'gene')} at {counted(self.independent, 'place')} of the genome"
        if np.isnan(self.p):
            return f"{text}; that was not tested"
        judged = "more than" if self.p <= ALPHA else "which is within chance of"
        return f"{text}, {judged} the {self.independent_expected:.1f} places expected (calibrated P = {p_text(self.p)})"


def overlap(first: Modules, second: Modules) -> Overlap:
    """Hold one real module still and replace the other by its reruns; do so both ways, and keep the larger P.

    Only a gene that both studies score can be shared, in a rerun as in the real run. So studies with different genes
    are compared on those in common.
    """
    ways = []
    for ours, theirs in ((first, second), (second, first)):
        genes, loci = ours.count(theirs.genes)
        if len(genes) == 1:
            return Overlap(int(genes[0]), np.nan, int(loci[0]), np.nan, np.nan)
        p = float(empirical_p((loci[1:] >= loci[0]).sum(), len(loci) - 1))
        ways.append(Overlap(int(genes[0]), float(genes[1:].mean()), int(loci[0]), float(loci[1:].mean()), p))
    return max(ways, key=lambda way: (way.p, way.independent_expected, way.expected))

"""Scores without their link to the genes: rotated among like genes, with the effect of gene length left in place."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from ...base.arrays import Floats, Ints
from ...data.genome import Positions
from ...data.study import Study
from .strata import strata_of

SMALLEST_SHIFT = 0.02
# Among fewer genes, three coefficients would fit much of the signal itself.
FEWEST_FOR_FIT = 100
SPREAD_RANGE = (0.5, 2.0)


class Draws(Protocol):
    """What gives each rerun its scores, and the `source` that `Wiring.build` takes with them."""

    methods: ClassVar[str]

    @property
    def seed(self) -> int: ...

    def draw(self, index: int) -> tuple[Floats, Ints]: ...


@dataclass(frozen=True, eq=False)
class Rotation:
    """Moves values along the genome, each stratum by its own shift. Genes without a position are shuffled.

    `located` lists one stratum after another, each along the genome, and `sizes` counts their genes.
    """

    located: Ints
    unlocated: Ints
    sizes: Ints

    @classmethod
    def of(cls, positions: Positions, strata: Ints | None = None) -> "Rotation":
        """Without strata the genome moves as a whole, which keeps linked genes together."""
        strata = np.zeros(len(positions.start), np.int64) if strata is None else strata
        located, unlocated = np.split(positions.along, [np.isfinite(positions.coordinate).sum()])
        return cls(located[np.argsort(strata[located], kind="stable")], unlocated, np.bincount(strata[located]))

    def source(self, rng: np.random.Generator) -> Ints:
        """The rows for which values[rows] is one rotation, by at least 2% of each stratum."""
        located, sizes = self.located, self.sizes
        least = np.minimum(np.ceil(SMALLEST_SHIFT * sizes).astype(np.int64), sizes // 2)
        shifts = rng.integers(least, sizes - least, endpoint=True)
        # A rolled stratum is two runs of places: its last genes, and then its first.
        lengths = np.column_stack([shifts, sizes - shifts]).ravel()
        steps = np.column_stack([sizes - shifts, -shifts]).ravel()
        rows = np.empty(len(located) + len(self.unlocated), np.int64)
        rows[located] = located[np.arange(len(located)) + np.repeat(steps, lengths)]
        rows[self.unlocated] = rng.permutation(self.unlocated)
        return rows


def length_covariates(positions: Positions) -> Floats:
    """Columns of 1, log gene length about its mean, and its square. An unknown length counts as the mean."""
    known, log_length = positions.length > 0, np.zeros(len(positions.length))
    if known.sum() >= FEWEST_FOR_FIT:
        log_length[known] = np.log(positions.length[known])
        log_length[known] -= log_length[known].mean()
    return np.vander(log_length, 3, increasing=True)


def _stratum_means(values: Floats, strata: Ints) -> Floats:
    return (np.bincount(strata, values) / np.bincount(strata))[strata]


@dataclass(frozen=True, eq=False)
class Null:
    """The scores of the reruns: the fit on stratum and gene length, plus its residuals, rotated within the strata.

    Gene-dense regions and those of little recombination lie near more causal variants, and hold many housekeeping
    complexes. A rotation of the whole genome would break that link, and unrelated loci would look connected.

    Long genes score higher in polygenic traits. They also vary more, since they catch more variants. So residuals move
    in units of `spread`, which is the fit of their size on length.
    """

    methods: ClassVar[str] = (
        "Genes were put in strata by the number of scored genes within 500, 100 and 30 kb, and, for human "
        "genes, by those within 0.02 and 0.1 cM. In each rerun, the fit of the z-scores on stratum, log gene length "
        "and its square stayed in place. The residuals, scaled for length, were rotated along the genome within each "
        "stratum, or shuffled where positions are unknown."
    )

    rotation: Rotation
    fit: Floats
    spread: Floats
    residuals: Floats
    seed: int

    @classmethod
    def of(cls, study: Study, seed: int) -> "Null":
        z, strata = study.z, strata_of(study)
        lengths = length_covariates(study.positions)[:, 1:]
        lengths -= np.column_stack([_stratum_means(column, strata) for column in lengths.T])

        def by_length(values: Floats) -> Floats:
            return lengths @ np.linalg.lstsq(lengths, values)[0]

        middle = np.median(z)  # fitting around it leaves equal values exactly equal
        fit = middle + _stratum_means(z - middle, strata) + by_length(z - middle)
        size = np.abs(z - fit)
        usual = _stratum_means(size, strata)
        spread = np.clip(1 + np.divide(by_length(size), usual, out=np.zeros(len(z)), where=usual > 0), *SPREAD_RANGE)
        return cls(Rotation.of(study.positions, strata), fit, spread, (z - fit) / spread, seed)

    def draw(self, index: int) -> tuple[Floats, Ints]:
        """One rerun's scores, and the gene that each one's residual comes from."""
        source = self.rotation.source(np.random.default_rng([self.seed, index]))
        return self.fit + self.spread * self.residuals[source], source

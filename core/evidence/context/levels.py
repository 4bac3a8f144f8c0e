"""An expression table joined to a study, and its test."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints, Mask, Names
from ...data.expression import Expression
from ...data.genome import Positions
from ...data.study import Study
from ...data.universe import Universe
from .scan import FEWEST_GENES, Scan, scan

SURROUNDINGS = 500_000
SPECIFIC_SHARE = 0.1
# About the median protein-coding gene's mean in the built-in tables. Other tables are scaled to it before 1 is added.
TYPICAL_TPM = 12


@dataclass(frozen=True, eq=False, repr=False)
class Levels:
    """An expression table on a logarithmic scale, with a row for each of `genes`, which are rows of a study."""

    genes: Ints
    names: Names
    values: Floats
    cap: float

    @cached_property
    def _means(self) -> Floats:
        return self.values.mean(axis=1)

    def excess(self, column: int) -> Floats:
        """How far each gene's value in one tissue lies above its mean."""
        return self.values[:, column] - self._means

    @cached_property
    def specific(self) -> Mask:
        """For each tissue, the tenth of the genes that lie furthest above their own mean there."""
        columns = map(self.excess, range(len(self.names)))
        return np.array([above > np.maximum(np.quantile(above, 1 - SPECIFIC_SHARE), 1e-6) for above in columns]).T


def amounts_for(background: Universe, expression: Expression) -> pd.DataFrame:
    """The table in its own unit, indexed by rows of the background. Rows of one gene are averaged."""
    rows = located(background, expression.table["gene"].tolist())
    amounts = expression.amounts()
    # Only the repeated genes are grouped, since each copy of 2,000 cell types takes 150 MB.
    usable = np.flatnonzero((rows >= 0) & ~np.isnan(np.fmax.reduce(amounts, axis=1, initial=np.nan)))
    genes, first, counts = np.unique(rows[usable], return_index=True, return_counts=True)
    means, repeated = amounts[usable[first]], np.isin(rows, genes[counts > 1])
    means[counts > 1] = pd.DataFrame(amounts[repeated]).groupby(rows[repeated]).mean()
    return pd.DataFrame(means, genes, expression.tissues, copy=False)


@lru_cache(maxsize=4)
def levels_for(background: Universe, expression: Expression) -> Levels:
    """A value that is still missing is taken as its gene's mean."""
    amounts = amounts_for(background, expression)
    genes, names, numbers = amounts.index.to_numpy(), amounts.columns.to_numpy(), amounts.to_numpy(copy=True)
    del amounts
    if expression.logged and numbers.size:
        numbers /= np.nanstd(numbers) or 1.0
    elif numbers.size:
        if not expression.in_tpm:
            _scale_like_tpm(numbers)
        np.log2(np.add(numbers, 1, out=numbers), out=numbers)
    incomplete = np.flatnonzero(np.isnan(numbers).any(axis=1))
    some = numbers[incomplete]
    numbers[incomplete] = np.where(np.isnan(some), np.nanmean(some, axis=1, keepdims=True), some)
    return Levels(genes, names, numbers, np.inf if expression.cap is None else np.log2(expression.cap + 1))


def _scale_like_tpm(numbers: Floats) -> None:
    """In place, so that the numbers are the same in any unit, and at any depth of sequencing in each tissue."""
    np.maximum(numbers, 0, out=numbers)
    totals = _means(numbers, axis=0)
    numbers /= np.where(totals > 0, totals, 1)
    means = _means(numbers, axis=1)
    numbers *= TYPICAL_TPM / (np.median(means[means > 0]) if means.any() else 1)


def _means(numbers: Floats, axis: int) -> Floats:
    """Without the missing values, and without the copy that NumPy's nanmean makes."""
    known = ~np.isnan(numbers)
    return numbers.sum(axis, dtype=float, where=known) / np.maximum(known.sum(axis), 1)


def located(background: Universe, identifiers: list[str]) -> Ints:
    """Each identifier's row, or −1; −1 for all if they are another organism's, and match only by coincidence."""
    rows = background.locate(identifiers)
    foreign = background.naming.is_foreign(identifiers, int((rows >= 0).sum()), len(background.genes))
    return np.where(foreign, -1, rows)


def scan_expression(study: Study, expression: Expression, seed: int = 0) -> Scan | str:
    """Test each tissue's expression less the gene's mean; or say why that cannot be done."""
    if expression.reading.cautions:
        return expression.reading.cautions[0]
    levels = levels_for(study, expression)
    along = study.positions.take(levels.genes).along
    along = along[~study.positions.in_mhc[levels.genes[along]]]
    genes, values = levels.genes[along], levels.values[along]
    if len(genes) < FEWEST_GENES:
        return (
            f"it has {len(genes):,} of the study's genes outside the MHC, and the test needs {FEWEST_GENES}. "
            "Give a table of all genes, of the study's organism."
        )
    mean = np.minimum(values, levels.cap, out=values).mean(axis=1, dtype=float)
    values -= mean[:, None]
    level = (mean - mean.mean()) / (mean.std() or 1)
    covariates = np.column_stack([level, level**2, level**3, *surroundings(study.positions.take(genes), level)])
    return scan(study, genes, values, levels.names, covariates=covariates, seed=seed)


def surroundings(positions: Positions, level: Floats) -> tuple[Floats, Floats]:
    """How many genes lie near each gene, and how strongly the others among them are expressed.

    Crowded, active stretches of the genome score high in most traits, and they hold the genes that cerebellum and
    testis express most. Without these two covariates, those tissues come out for unrelated traits.
    """
    known = np.flatnonzero(np.isfinite(positions.coordinate))
    order = known[np.argsort(positions.coordinate[known], kind="stable")]
    places, sums = positions.coordinate[order], np.append(0, np.cumsum(level[order]))
    first, end = np.searchsorted(places, places - SURROUNDINGS), np.searchsorted(places, places + SURROUNDINGS, "right")
    count, others = np.ones(len(level)), np.zeros(len(level))
    count[order], others[order] = end - first, sums[end] - sums[first] - level[order]
    return np.log(count), others / np.sqrt(count)

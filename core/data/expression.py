"""Tables of genes by tissues or cell types, and what their numbers mean in any unit."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
import pandas as pd

from ..base.arrays import Floats
from .datasets import Dataset

# The 99th percentile of expression is about twice its upper quartile in logarithms, and 10 to 30 times in counts.
LONG_TAIL = 4
# Fewer genes show no shape, and cannot be tested. No table of logarithms goes above 30.
GENES_FOR_A_SHAPE, LARGEST_LOGARITHM = 200, 30
AMOUNT = r"(log2?)?(expr|exp|expression|[np]?tpm|n?cpm|[fr]pkm|counts?|values?)"
SUMMARY = re.compile(
    rf"(row|gene|base|overall|grand)?(average|avg|ave|mean|median|max|maximum|min|minimum|sum|total)s?({AMOUNT}|all)?|"
    r"var|variance|cv|tau|entropy|gini|specificity|(n|num|number(of)?)(cells|samples|tissues)|readcount"
)
SPREAD_WORDS = {"sd", "sem", "std", "stdev", "stderr", "pct", "percent", "percentage", "frac", "fraction", "ncells"}


def is_statistic(name: str) -> bool:
    """Whether a column is named as a summary of the others, a spread or a share of cells, and so is no tissue."""
    words = re.findall(r"[^\W_]+", name.lower())
    return bool(SUMMARY.fullmatch("".join(words)) or SPREAD_WORDS.intersection(words))


def are_logarithms(values: Floats) -> bool:
    """Judged by the shape of the values, which no change of unit alters. NaN is a blank."""
    positive = values[values > 0]
    if not len(positive):
        return True
    if len(values) < GENES_FOR_A_SHAPE:
        return bool((values < 0).any() or positive.max() <= LARGEST_LOGARITHM)
    upper, high = np.quantile(positive, [0.75, 0.99], overwrite_input=True)
    # A subtracted background leaves a few counts just below zero.
    return bool(high <= LONG_TAIL * upper or ((values < 0).any() and np.nanquantile(values, 0.01) < -high / 20))


def blanks_are_undetected(values: Floats) -> bool:
    """A table that has blanks, and next to no zero, writes a blank for what it did not detect."""
    return bool((values == 0).sum() < np.isnan(values).sum() / 10)


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Expression(Dataset):
    """`table` has the genes as the file names them, then a column of numbers for each tissue or cell type.

    `logged` says that the numbers need no logarithm. The test counts a number above `cap` as `cap`, if that is set.
    """

    kind = "expression"
    noun = "a table of expression by tissue or cell type"
    in_tpm: ClassVar[bool] = False

    table: pd.DataFrame
    logged: bool = False
    cap: float | None = None

    @cached_property
    def tissues(self) -> list[str]:
        """The columns to test. Earlier releases also stored columns such as Average."""
        return [name for name in self.table.columns[1:] if not is_statistic(name)]

    def amounts(self) -> Floats:
        """The numbers of `tissues`, with no expression in place of the blanks that stand for it."""
        values = self.table[self.tissues].to_numpy(np.float32)
        if not blanks_are_undetected(values):
            return values
        return np.nan_to_num(values, nan=np.nanmin(values) if self.logged else 0)

    def gene_ids(self) -> list[list[str]]:
        return [self.table["gene"].tolist()]

    def to_frame(self) -> pd.DataFrame:
        return self.table.copy()


class TpmExpression(Expression):
    """A built-in table, whose unit is known."""

    in_tpm = True

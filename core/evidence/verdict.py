"""One plain answer to "is this module real?"."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..enrichment import ALPHA
from ..rfim.curve import Module
from .permutation import STATISTIC, PermutationTest


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["beats chance", "one locus", "chance", "untested"]
    headline: str
    detail: str


def untested(reason: str) -> Verdict:
    return Verdict("untested", "This module has not been tested against chance.", reason)


def judge(module: Module, test: PermutationTest, p_without_mhc: float | None) -> Verdict:
    p, size = test.p(module.size), module.size
    if not size:
        return untested("It is empty. Raise H or the number of genes.")
    if 1 / (1 + test.permutations) > ALPHA:
        return untested(f"With {test.permutations} permutations, no P can reach {ALPHA}. Use 200.")
    floor = ", the smallest that this many reruns can give" if p * (1 + test.permutations) < 1.5 else ""
    median = np.median(test.edges[1:, size])
    detail = (
        f"Its {size:,} genes have {test.edges[0, size]:,} {STATISTIC}; modules of that size from {test.permutations:,} "
        f"reruns on permuted scores have a median of {median:,.0f}. P = {p:.3f}{floor}."
    )
    if p_without_mhc is not None:
        detail += f" Without the MHC, P = {p_without_mhc:.3f}."
    if p > ALPHA:
        advice = " Its top genes and calibrated pathways may still be real, but at this size its edges are no evidence."
        return Verdict("chance", "This module is no better connected than chance.", detail + advice)
    if p_without_mhc is not None and p_without_mhc > ALPHA:
        advice = " Do not read it as a pathway until it holds with the MHC excluded."
        return Verdict("one locus", "This module beats chance only with the MHC, a single locus.", detail + advice)
    also = "" if p_without_mhc is None else ", with or without the MHC"
    return Verdict("beats chance", f"This module is better connected than chance{also}.", detail)

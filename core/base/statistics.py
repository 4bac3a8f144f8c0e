"""Small tests and corrections. They stand in for scipy.stats, which is slow both to import and to call."""

import math

import numpy as np

from .arrays import Floats, Ints, kernel


@kernel
def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


@kernel
def log_hypergeometric_tail(hits: int, total: int, marked: int, drawn: int) -> float:
    """log P(at least `hits` marked items among `drawn` of `total`). The shorter tail is summed."""
    fewest, most = max(0, marked + drawn - total), min(marked, drawn)
    if hits <= fewest:
        return 0.0
    if hits > most:
        return -math.inf
    upper = hits * total > marked * drawn
    k = hits if upper else hits - 1
    first = _log_choose(marked, k) + _log_choose(total - marked, drawn - k) - _log_choose(total, drawn)
    term = series = 1.0
    while term > 1e-17 * series and (k < most if upper else k > fewest):
        if upper:
            term *= (marked - k) * (drawn - k) / ((k + 1) * (total - marked - drawn + k + 1))
            k += 1
        else:
            term *= k * (total - marked - drawn + k) / ((marked - k + 1) * (drawn - k + 1))
            k -= 1
        series += term
    return min(0.0, first + math.log(series)) if upper else math.log1p(-math.exp(first) * series)


def hypergeometric_tail(hits: int, total: int, marked: int, drawn: int) -> float:
    """The one-sided P of an overlap, which is also Fisher's exact test for a positive association."""
    return math.exp(log_hypergeometric_tail(int(hits), int(total), int(marked), int(drawn)))


def hypergeometric_tails(hits: Ints, total: int, marked: Ints, drawn: int) -> Floats:
    _fill_tails(hits, total, marked, drawn, p := np.empty(len(hits)))
    return p


@kernel
def _fill_tails(hits: Ints, total: int, marked: Ints, drawn: int, p: Floats) -> None:
    for index in range(len(hits)):
        p[index] = math.exp(log_hypergeometric_tail(hits[index], total, marked[index], drawn))


def benjamini_hochberg(p: Floats) -> Floats:
    order = np.argsort(p)
    q = np.empty_like(p)
    q[order] = np.minimum.accumulate((p[order] * len(p) / np.arange(1, len(p) + 1))[::-1])[::-1]
    return q


def empirical_p(as_extreme: Ints | int, draws: int) -> Floats:
    return (1 + np.asarray(as_extreme, dtype=float)) / (1 + draws)


def standardized(values: Floats) -> Floats:
    """Mean 0 and variance 1; all 0 if the values differ by no more than rounding."""
    centered = values - values.mean()
    spread = math.sqrt(np.square(centered).mean())
    return centered / spread if spread > 1e-12 else np.zeros(len(values))

"""Genes that are alike in their chance of lying near a causal variant, whatever they do."""

import math

import numpy as np

from ...base.arrays import Floats, Ints
from ...data.study import Study
from ..windows import BASES_PER_CENTIMORGAN

WIDE_BP, NARROW_BP = 500_000, 100_000
# Housekeeping genes often lie head to head, and so share more signals than the wider counts tell.
ADJACENT_BP = 30_000
# A variant's signal spreads by linkage, so its reach is short on the genetic map, and of no fixed length in bases.
LINKED_CENTIMORGANS = (0.02, 0.1)
PARTS_WITH_MAP, PARTS_WITHOUT_MAP = (5, 6, 7), (10, 10)
PARTS_BY_LENGTH = (8, 6, 4)
SMALLEST_STRATUM = 50


def strata_of(study: Study) -> Ints:
    """Each gene's stratum, from 0. The genes without a position have the last.

    Strata are nested and of equal count: by the scored genes within 500 kb, then by those within 100 and 30 kb, and
    then, if there is a genetic map, by those that are closely linked.
    """
    positions = study.positions
    along = positions.along[: np.isfinite(positions.coordinate).sum()]
    scored = np.sort(study.with_lone_genes.positions.coordinate)
    reaches = (WIDE_BP, NARROW_BP, ADJACENT_BP)
    wide, narrow, adjacent = (_count_within(scored, positions.coordinate[along], reach) for reach in reaches)
    keys = [wide, narrow * adjacent]
    parts: tuple[int, ...] = PARTS_WITHOUT_MAP
    if np.isfinite(study.centimorgans).any():
        keys, parts = [*keys, _linked_genes(study, along)], PARTS_WITH_MAP
    nested = _nested(keys, parts)
    strata = np.full(len(study.genes), nested.max(initial=-1) + 1)
    strata[along] = nested
    return strata


def strata_by_length(starts: Floats, lengths: Floats) -> Ints:
    """The same for genes that all have a place, with their length as the third key."""
    densities = [_count_within(np.sort(starts), starts, reach) for reach in (WIDE_BP, NARROW_BP)]
    return _nested([*densities, lengths], PARTS_BY_LENGTH)


def _nested(keys: list[Floats], parts: tuple[int, ...]) -> Ints:
    nested: Ints = np.zeros(len(keys[0]), np.int64)
    for key, count in zip(keys, _affordable(parts, len(nested)), strict=True):
        nested = _divided(nested, key, count)
    return nested


def _linked_genes(study: Study, genes: Ints) -> Floats:
    """The product of each gene's numbers of scored genes within the two reaches. Off the map, 1 Mb counts as 1 cM."""
    scored, product = study.with_lone_genes, np.ones(len(genes))
    places, centimorgans = study.positions.coordinate[genes], study.centimorgans[genes]
    for reach in LINKED_CENTIMORGANS:
        on_map = _count_within(np.sort(scored.centimorgans), centimorgans, reach)
        bases = reach * BASES_PER_CENTIMORGAN
        off_map = _count_within(np.sort(scored.positions.coordinate), places, bases)
        product *= np.where(np.isnan(centimorgans), off_map, on_map)
    return product


def _count_within(starts: Floats, around: Floats, reach: float) -> Floats:
    return (np.searchsorted(starts, around + reach, side="right") - np.searchsorted(starts, around - reach)) * 1.0


def _affordable(parts: tuple[int, ...], genes: int) -> list[int]:
    """Fewer parts for a small study, in about the same proportions, so that no stratum is under the smallest size."""
    fewer = list(parts)
    while math.prod(fewer) > max(1, genes // SMALLEST_STRATUM):
        level = max((level for level, count in enumerate(fewer) if count > 1), key=lambda i: (fewer[i] / parts[i], i))
        fewer[level] -= 1
    return fewer


def _divided(strata: Ints, key: Floats, parts: int) -> Ints:
    """Each stratum cut into parts of equal count by the key. Ties keep their order."""
    order, sizes = np.lexsort((key, strata)), np.bincount(strata)
    place = np.empty(len(strata), np.int64)
    place[order] = np.arange(len(strata)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return strata * parts + place * parts // sizes[strata]

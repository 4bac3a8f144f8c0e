"""What can be measured of any set of genes: its connectivity, and how many known genes it holds."""

import math

import numpy as np

from ..base.arrays import Floats, Ints, Mask, kernel
from ..base.columns import Column
from ..data.edges import neighbor_lists
from ..data.study import Study
from ..module.rfim.division import growth

RANDOM_SETS = 1000
TOP_GENES = 20
KNOWN_BINS = 20
EXPECTED = {
    f"{name}_expected": Column(f"Expected {name}", "What random genes of the same degrees would score.", ".3f")
    for name in ("accuracy", "sensitivity", "specificity")
}


def ratio(numerator: float, denominator: float) -> float:
    return float(numerator / denominator) if denominator else math.nan


def _mean(values: Floats | Ints) -> float:
    return ratio(values.sum(), len(values))


def jaccard(first: Ints, second: Ints) -> float:
    shared = len(np.intersect1d(first, second, assume_unique=True))
    return ratio(shared, len(first) + len(second) - shared)


def connectivity(study: Study, genes: Ints, *, seed: int = 0) -> dict[str, float]:
    """Degrees, and the largest component against 1,000 random sets with the same degrees.

    A method that selects for connectivity beats such sets on noise too, so the z-score describes and does not test.
    """
    inside = np.isin(np.arange(len(study.genes)), genes)
    links_inside = study.adjacency @ inside
    mean_degree = _mean(study.degree[genes])
    start, neighbors = neighbor_lists(study.adjacency)
    edges, _, _, largest = growth(start, neighbors, genes.astype(np.int64))[-1]
    random_largest = _largest_components(start, neighbors, degree_matched_sets(study.degree, genes, seed))
    return {
        "size": len(genes),
        "top_20_held": float(inside[study.by_p[:TOP_GENES]].mean()) if study.scores.has_p else np.nan,
        "edges": int(edges),
        "with_neighbor": _mean(links_inside[genes] > 0),
        "mean_degree": mean_degree,
        "degree_over_network": ratio(mean_degree, _mean(study.degree[study.degree > 0])),
        "degree_over_surroundings": ratio(mean_degree, _mean(study.degree[~inside & (links_inside > 0)])),
        "largest_component": int(largest),
        "largest_component_expected": float(np.mean(random_largest)),
        "largest_component_z": ratio(float(largest - np.mean(random_largest)), float(np.std(random_largest))),
    }


def _largest_components(start: Ints, neighbors: Ints, sets: Ints) -> Ints:
    largest, queue = np.zeros(len(sets), np.int64), np.empty(sets.shape[1], np.int64)
    _measure_components(start, neighbors, sets, np.zeros(len(start) - 1, bool), queue, largest)
    return largest


@kernel
def _measure_components(start: Ints, neighbors: Ints, sets: Ints, waiting: Mask, queue: Ints, largest: Ints) -> None:
    for row, genes in enumerate(sets):
        for gene in genes:
            waiting[gene] = True
        for seed in genes:
            queue[0], done, found = seed, 0, np.int64(waiting[seed])
            waiting[seed] = False
            while done < found:
                for neighbor in neighbors[start[queue[done]] : start[queue[done] + 1]]:
                    if waiting[neighbor]:
                        queue[found], waiting[neighbor] = neighbor, False
                        found += 1
                done += 1
            largest[row] = max(largest[row], found)


def degree_bins(degree: Ints, bins: int) -> Ints:
    """About that many bins of equal count; genes of one degree share a bin."""
    return np.searchsorted(np.quantile(degree, np.arange(1, bins) / bins), degree, side="left")


def degree_matched_sets(degree: Ints, genes: Ints, seed: int) -> Ints:
    """Random sets with as many genes as `genes` from each degree bin of about 100."""
    bins = degree_bins(degree, max(KNOWN_BINS, len(degree) // 100))
    pool = np.argsort(bins, kind="stable")
    wanted = np.sort(bins[genes])
    first = np.searchsorted(bins[pool], wanted) + np.arange(len(genes)) - np.searchsorted(wanted, wanted)
    last = np.searchsorted(bins[pool], wanted, side="right")
    return _partial_shuffles(pool, first, np.random.default_rng(seed).integers(first, last, (RANDOM_SETS, len(genes))))


@kernel
def _partial_shuffles(pool: Ints, places: Ints, picks: Ints) -> Ints:
    for draw in range(len(picks)):
        for index, place in enumerate(places):
            pick = picks[draw, index]
            pool[place], pool[pick] = pool[pick], pool[place]
            picks[draw, index] = pool[place]
    return picks


def _scores(hits: float, size: int, known: int, total: int) -> dict[str, float]:
    true_negatives = total - size - known + hits
    return {
        "known": hits,
        "accuracy": (hits + true_negatives) / total,
        "sensitivity": ratio(hits, known),
        "specificity": ratio(true_negatives, total - known),
    }


def recovery(study: Study, genes: Ints, known: Ints) -> dict[str, float]:
    """Known genes held, accuracy, sensitivity and specificity; and, as *_expected, those of genes of these degrees."""
    bins = degree_bins(study.degree, KNOWN_BINS)
    share = np.bincount(bins[known], minlength=KNOWN_BINS) / np.maximum(np.bincount(bins, minlength=KNOWN_BINS), 1)
    observed, expected = (
        _scores(hits, len(genes), len(known), len(bins))
        for hits in (int(np.isin(genes, known).sum()), float(share[bins[genes]].sum()))
    )
    return observed | {f"{name}_expected": value for name, value in expected.items()}

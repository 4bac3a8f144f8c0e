"""Undirected edges as two index arrays."""

import numpy as np
from scipy import sparse

from ..base.arrays import Floats, Ints


def unique_edges(a: Ints, b: Ints, count: int) -> tuple[Ints, Ints]:
    """Each pair once with a < b, in sorted order, without self-loops or ends marked −1."""
    low, high = np.minimum(a, b), np.maximum(a, b)
    keep = (low >= 0) & (low != high)
    keys = np.sort(low[keep].astype(np.int64) * count + high[keep])
    keys = keys[np.diff(keys, prepend=-1) > 0]
    return (keys // count).astype(np.int32), (keys % count).astype(np.int32)


def find_edges(a: Ints, b: Ints, one_end: Ints, other_end: Ints, count: int) -> Ints:
    """Each pair's place among edges that `unique_edges` gave, or −1."""
    low, high = np.minimum(one_end, other_end), np.maximum(one_end, other_end)
    keys, wanted = a.astype(np.int64) * count + b, low.astype(np.int64) * count + high
    places = np.searchsorted(keys, wanted)
    found = keys.take(places, mode="clip") == wanted if len(keys) else False
    return np.where((low >= 0) & found, places, -1)


def degrees(a: Ints, b: Ints, count: int) -> Ints:
    return np.bincount(a, minlength=count) + np.bincount(b, minlength=count)


def adjacency(a: Ints, b: Ints, count: int, weights: Floats | None = None) -> sparse.csr_array:
    """The symmetric matrix of the edges."""
    weights = np.ones(len(a)) if weights is None else weights
    ends = np.append(a, b).astype(np.int32), np.append(b, a).astype(np.int32)
    return sparse.csr_array((np.tile(weights, 2), ends), shape=(count, count))


def neighbor_lists(matrix: sparse.csr_array) -> tuple[Ints, Ints]:
    """A graph as the kernels take it: node i's neighbors are neighbors[start[i]:start[i + 1]]."""
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int64)

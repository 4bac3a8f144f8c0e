"""The start of the order of entry, without solving for the genes that cannot be in it."""

import numpy as np

from ...base.arrays import Floats, Ints, Mask, kernel
from ...base.progress import Progress
from ...base.workers import Workers
from .curve import entry_order
from .null import Draws
from .parametric_cut import entry_fields
from .wiring import Wiring

# Genes this close to the bound may share an avalanche with one above it.
MARGIN = 1e-6
SHALLOW = 1000
"""A depth that serves the verdict, and modules of the usual sizes."""


def leading_order(wiring: Wiring, depth: int, z: Floats, source: Ints | None = None) -> Ints:
    """The first `depth` genes to enter, exactly.

    A gene enters within the sum of its couplings of its field. So `depth` genes are surely in by a known H, and a gene
    that is surely out until then acts on its neighbors as a constant field.
    """
    terms, depth = wiring.build(z, source), min(depth, len(z))
    slack = _summed(wiring.gene_a, wiring.gene_b, terms.couplings, len(z))
    possible = terms.fields + slack >= np.partition(terms.fields - slack, -depth)[-depth] - MARGIN
    entry = entry_fields(*_restricted(possible, terms.fields - slack, wiring.gene_a, wiring.gene_b, terms.couplings))
    return np.flatnonzero(possible)[entry_order(entry, z[possible])[:depth]]


def leading_orders(
    wiring: Wiring, null: Draws, indices: range, depth: int, workers: Workers, progress: Progress
) -> Ints:
    """The same for each of these reruns."""
    return np.stack(workers.map(_leading_rerun, (wiring, null, depth), indices, progress))


def _leading_rerun(shared: tuple[Wiring, Draws, int], index: int) -> Ints:
    wiring, null, depth = shared
    return leading_order(wiring, depth, *null.draw(index))


def _summed(gene_a: Ints, gene_b: Ints, couplings: Floats, count: int) -> Floats:
    _add_to_ends(gene_a, gene_b, couplings, sums := np.zeros(count))
    return sums


@kernel
def _add_to_ends(gene_a: Ints, gene_b: Ints, couplings: Floats, sums: Floats) -> None:
    for edge in range(len(couplings)):
        sums[np.uint32(gene_a[edge])] += couplings[edge]
        sums[np.uint32(gene_b[edge])] += couplings[edge]


def _restricted(
    kept: Mask, lowest: Floats, gene_a: Ints, gene_b: Ints, couplings: Floats
) -> tuple[Floats, Ints, Ints, Floats]:
    """The problem on the kept genes alone. `lowest` has the fields with every neighbor out."""
    row, edges = np.cumsum(kept, dtype=np.int32) - 1, np.empty(len(couplings), np.int64)
    edges, fields = edges[: _list_inner_edges(kept, gene_a, gene_b, edges)], lowest[kept]
    a, b, inside = row.take(gene_a[edges]), row.take(gene_b[edges]), couplings[edges]
    return fields + _summed(a, b, inside, len(fields)), a, b, inside


@kernel
def _list_inner_edges(kept: Mask, gene_a: Ints, gene_b: Ints, edges: Ints) -> int:
    count = 0
    for edge in range(len(edges)):
        edges[np.uint64(count)] = edge
        count += kept[np.uint32(gene_a[edge])] & kept[np.uint32(gene_b[edge])]
    return count

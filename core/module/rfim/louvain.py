"""Communities by Louvain's method (Blondel et al., J. Stat. Mech. 2008). NetworkX's takes longer just to import."""

import numpy as np
from scipy import sparse

from ...base.arrays import Floats, Ints, kernel
from ...data.edges import neighbor_lists


def louvain(graph: sparse.csr_array) -> Ints:
    """Each node's community, from 0. Nodes are visited in their order, so the result needs no seed."""
    community = np.arange(graph.shape[0])
    while True:
        moved, strength = np.arange(graph.shape[0]), graph.sum(axis=1).astype(float)
        weights, links = graph.data.astype(float), np.zeros(len(moved))
        _move_nodes(*neighbor_lists(graph), weights, strength, strength.sum(), moved, strength.copy(), links)
        kept, merged = np.unique(moved, return_inverse=True)
        if len(kept) == len(moved):
            return community
        community = merged[community]
        joins = sparse.csr_array((np.ones(len(merged)), (np.arange(len(merged)), merged)))
        graph = (joins.T @ graph @ joins).tocsr()


@kernel
def _move_nodes(
    start: Ints,
    neighbors: Ints,
    weights: Floats,
    strength: Floats,
    total: float,
    community: Ints,
    held: Floats,
    links: Floats,
) -> None:
    """Move each node to the neighboring community that raises the modularity most, until none moves.

    `held` is each community's summed strength, and `links` are zeros to work in.
    """
    moving = True
    while moving:
        moving = False
        for node in range(len(community)):
            best = community[node]
            held[best] -= strength[node]
            for arc in range(start[node], start[node + 1]):
                if neighbors[arc] != node:
                    links[community[neighbors[arc]]] += weights[arc]
            for arc in range(start[node], start[node + 1]):
                other = community[neighbors[arc]]
                if (links[other] - links[best]) * total > (held[other] - held[best]) * strength[node]:
                    best, moving = other, True
            for arc in range(start[node], start[node + 1]):
                links[community[neighbors[arc]]] = 0
            community[node] = best
            held[best] += strength[node]

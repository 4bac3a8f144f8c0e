"""A module's connected parts, and the submodules into which the large ones are divided."""

from typing import Any

import numpy as np
from scipy import sparse

from ...base.arrays import Ints, Mask, kernel
from ...data.edges import neighbor_lists
from .louvain import louvain

LARGEST_UNDIVIDED = 30


def assign_panels(adjacency: sparse.csr_array, order: Ints, anchor_size: int) -> Ints:
    """Louvain's method on the first genes to enter. Each later gene joins most of its earlier neighbors.

    Panels found anew at each H would be renamed and redrawn at every step of the slider.
    """
    anchor = order[:anchor_size]
    graph = adjacency[anchor][:, anchor]
    component = _components(*neighbor_lists(graph))
    group, sizes = component * anchor_size, np.bincount(component)
    for large in np.flatnonzero(sizes > LARGEST_UNDIVIDED):
        inside = np.flatnonzero(component == large)
        group[inside] += louvain(graph[inside][:, inside])
    panel_of = np.full(len(order), -1, dtype=np.int64)
    joined = sizes[component] > 1
    panel_of[anchor[joined]] = _numbered_by_size(group[joined]) - 1
    entered = np.isin(np.arange(len(order)), anchor)
    _attach(*neighbor_lists(adjacency), order[anchor_size:], entered, panel_of, *np.zeros((2, len(order)), np.int64))
    return panel_of


def _components(start: Ints, neighbors: Ints) -> Ints:
    """Each node's component, named by its first node. SciPy's function would load all of its linear algebra."""
    component, is_open = np.full(len(start) - 1, -1), np.ones(len(start) - 1, bool)
    _name_components(start, neighbors, is_open, component, np.empty_like(component))
    return component


@kernel
def _name_components(start: Ints, neighbors: Ints, is_open: Mask, component: Ints, queue: Ints) -> None:
    for seed in range(len(component)):
        if component[seed] < 0:
            _flood(start, neighbors, is_open, component, queue, seed, seed)


@kernel
def _flood(start: Ints, neighbors: Ints, is_open: Mask, labels: Ints, queue: Ints, seed: int, label: int) -> None:
    """Give a label to the seed, and to all that it reaches through open nodes that have none."""
    labels[seed], queue[0], done, found = label, seed, 0, 1
    while done < found:
        for arc in range(start[queue[done]], start[queue[done] + 1]):
            neighbor = neighbors[arc]
            if is_open[neighbor] and labels[neighbor] < 0:
                labels[neighbor], queue[found] = label, neighbor
                found += 1
        done += 1


@kernel
def _attach(start: Ints, neighbors: Ints, later: Ints, entered: Mask, panel_of: Ints, votes: Ints, queue: Ints) -> None:
    for gene in later:
        entered[gene] = True
        best: Any = np.int64(-1)  # for a literal, `_flood` would be compiled twice
        for arc in range(start[gene], start[gene + 1]):
            panel = panel_of[neighbors[arc]]
            if panel >= 0:
                votes[panel] += 1
                if best < 0 or votes[panel] > votes[best]:
                    best = panel
        if best >= 0:
            for arc in range(start[gene], start[gene + 1]):
                if panel_of[neighbors[arc]] >= 0:
                    votes[panel_of[neighbors[arc]]] = 0
            # The gene brings along those that had been waiting for a link.
            _flood(start, neighbors, entered, panel_of, queue, gene, best)


def divide(adjacency: sparse.csr_array, members: Ints, panel_of: Ints) -> tuple[Ints, Ints]:
    """Every gene's connected part and submodule in the module of these members."""
    part, submodule = np.zeros((2, len(panel_of)), dtype=np.int64)
    if len(members):
        component = _components(*neighbor_lists(adjacency[members][:, members]))
        divided = np.bincount(component)[component] > LARGEST_UNDIVIDED
        part[members] = _numbered_by_size(component)
        submodule[members] = _numbered_by_size(part[members] * (len(panel_of) + 2) + divided * (panel_of[members] + 1))
    return part, submodule


def _numbered_by_size(labels: Ints) -> Ints:
    _, first, inverse, counts = np.unique(labels, return_index=True, return_inverse=True, return_counts=True)
    return np.argsort(np.lexsort((first, -counts)))[inverse] + 1


def growth(start: Ints, neighbors: Ints, order: Ints) -> Ints:
    """For each size from 0 on, a row of: edges, components, lone genes, and genes in the largest component."""
    counts = np.zeros((len(order) + 1, 4), np.int64)
    _join_in_order(start, neighbors, order, np.full(len(start) - 1, -1), np.ones(len(start) - 1, np.int64), counts)
    return counts


@kernel
def _join_in_order(start: Ints, neighbors: Ints, order: Ints, parent: Ints, weight: Ints, counts: Ints) -> None:
    edges = components = lone = largest = 0
    for size, gene in enumerate(order):
        parent[gene] = root = np.int64(gene)
        components += 1
        lone += 1
        for neighbor in neighbors[start[gene] : start[gene + 1]]:
            other = np.int64(neighbor)
            if parent[other] < 0:
                continue
            edges += 1
            while parent[other] != other:
                parent[other] = parent[parent[other]]
                other = parent[other]
            if other != root:
                components -= 1
                lone -= (weight[root] == 1) + (weight[other] == 1)
                if weight[other] > weight[root]:
                    root, other = other, root
                parent[other] = root
                weight[root] += weight[other]
        largest = max(largest, weight[root])
        row = counts[size + 1]
        row[0], row[1], row[2], row[3] = edges, components, lone, largest

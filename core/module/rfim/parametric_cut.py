"""Every gene's exact entry field, by parametric minimum cut.

The negated entry fields u minimize  ½ Σ (u_i − h_i)² + Σ J_ij |u_i − u_j|.  Once it is known which end of an edge
enters first, the edge acts as a constant field on both ends and can be dropped. The solver drops edges in two ways:
by bounds, which is cheap and settles most of them, and then by cuts.
"""

import numpy as np

from ...base.arrays import Floats, Ints, Mask, kernel

TIE_TOLERANCE = 1e-9


def entry_fields(fields: Floats, gene_a: Ints, gene_b: Ints, couplings: Floats) -> Floats:
    """The external field H at which each gene joins the ground state.

    Gene i is in the largest ground state at H exactly when H ≥ result[i]. Genes whose entry fields agree to within
    1e-9 get the same value. The worst case is one maximum flow for each step of the curve; weak couplings take a few
    passes over the edges.

    Parameters
    ----------
    fields
        Each gene's field h.
    gene_a, gene_b, couplings
        The two ends of each edge, as rows of `fields`, and its coupling J ≥ 0.

    Returns
    -------
    numpy.ndarray
        The field H for each gene.

    Examples
    --------
    >>> entry_fields([3.0, 0.0], [0], [1], [1.0]).tolist()
    [-2.0, -1.0]

    References
    ----------
    Hochbaum, J. ACM 48 (2001); Chambolle and Darbon, Int. J. Comput. Vis. 84 (2009).
    """
    fields = np.ascontiguousarray(fields, dtype=np.float64)
    couplings = np.ascontiguousarray(couplings, dtype=np.float64)
    gene_a = np.ascontiguousarray(gene_a, dtype=np.int32)
    gene_b = np.ascontiguousarray(gene_b, dtype=np.int32)
    if not len(gene_a) == len(gene_b) == len(couplings):
        raise ValueError("Give one coupling and two ends for every edge.")
    if not np.isfinite(fields).all():
        raise ValueError("Fields must be finite.")
    if not _edges_are_valid(len(fields), gene_a, gene_b, couplings):
        raise ValueError("Edges must join two different genes of the network, with a finite coupling of 0 or more.")
    entry = -_divide_and_conquer(*_settle_by_bounds(fields, gene_a, gene_b, couplings))
    _merge_ties(entry, np.argsort(entry))
    return entry


@kernel
def _edges_are_valid(count: int, gene_a: Ints, gene_b: Ints, couplings: Floats) -> bool:
    valid = True
    for edge in range(len(couplings)):
        a, b, weight = gene_a[edge], gene_b[edge], couplings[edge]
        valid &= (a >= 0) & (a < count) & (b >= 0) & (b < count) & (a != b) & (weight >= 0) & (weight < np.inf)
    return valid


@kernel
def _merge_ties(entry: Floats, order: Ints) -> None:
    previous = shared = -np.inf
    for gene in order:
        if entry[gene] - previous > TIE_TOLERANCE:
            shared = entry[gene] + 0.0  # turns −0.0 into 0.0
        previous = entry[gene]
        entry[gene] = shared


def _settle_by_bounds(
    fields: Floats, gene_a: Ints, gene_b: Ints, couplings: Floats
) -> tuple[Floats, Ints, Ints, Floats]:
    """Drop the edges whose ends cannot meet; return the new fields and the open edges.

    u_i lies within h_i ± (sum of its open couplings). Each dropped edge narrows two such intervals, so passes repeat
    while they pay. The loops have no branches, since the outcome for an edge cannot be predicted.
    """
    # Unsigned indices spare Numba its test for negative ones.
    (first, second), weights = np.empty((2, len(couplings)), np.uint32), np.empty(len(couplings))
    genes = np.zeros((len(fields), 4))  # one cache line serves all that an edge needs of a gene
    genes[:, 0] = fields
    remaining = _narrow_bounds(gene_a, gene_b, couplings, genes, first, second, weights)
    return genes[:, 0].copy(), first[:remaining], second[:remaining], weights[:remaining]


@kernel
def _narrow_bounds(
    gene_a: Ints, gene_b: Ints, couplings: Floats, genes: Floats, first: Ints, second: Ints, weights: Floats
) -> np.uint64:
    count, remaining = len(genes), np.uint64(0)
    for edge in range(len(couplings)):
        first[remaining], second[remaining], weights[remaining] = gene_a[edge], gene_b[edge], couplings[edge]
        remaining += np.uint64(couplings[edge] > 0)

    center, slack, low, high = 0, 1, 2, 3
    for edge in range(remaining):
        genes[first[edge], slack] += weights[edge]
        genes[second[edge], slack] += weights[edge]

    while True:
        for gene in range(count):
            genes[gene, low] = genes[gene, center] - genes[gene, slack]
            genes[gene, high] = genes[gene, center] + genes[gene, slack]
            genes[gene, slack] = 0.0
        before, remaining = remaining, np.uint64(0)
        for edge in range(before):
            a, b, weight = first[edge], second[edge], weights[edge]
            sign = np.int64(genes[a, low] > genes[b, high]) - np.int64(genes[b, low] > genes[a, high])
            is_open = 1 - sign * sign
            genes[a, center] -= sign * weight
            genes[a, slack] += is_open * weight
            genes[b, center] += sign * weight
            genes[b, slack] += is_open * weight
            first[remaining], second[remaining], weights[remaining] = a, b, weight
            remaining += np.uint64(is_open)
        if before - remaining <= 0.03 * (before + count):
            return remaining


def _divide_and_conquer(levels: Floats, first: Ints, second: Ints, weights: Floats) -> Floats:
    """Cut each connected group at its mean field until it flips as one; overwrite `levels` with u.

    Flow and excess pass from parent to child. A gene's open arcs are arcs[start[gene]:stop[gene]], each a row of
    (head, slot), where residual[slot] is the arc's capacity and residual[slot ^ 1] its reverse's.
    """
    count = len(levels)
    start, arcs = np.zeros(count + 1, np.uint32), np.empty((2 * len(weights), 2), np.uint32)
    stop, queue, current = np.empty((3, count), np.uint32)
    _list_arcs(first, second, start, stop, arcs)
    order, pending = np.arange(count, dtype=np.uint32), np.empty((count + 1, 2), np.int64)
    (label, seen), upper = np.zeros((2, count), np.int32), np.zeros(count, bool)
    flow = weights.repeat(2), levels.copy(), label, current, queue, upper
    _cut_groups(levels, weights, order, pending, seen, start, stop, arcs, *flow)
    return levels


@kernel
def _list_arcs(first: Ints, second: Ints, start: Ints, stop: Ints, arcs: Ints) -> None:
    for edge in range(len(first)):
        start[first[edge] + 1] += 1
        start[second[edge] + 1] += 1
    for gene in range(len(stop)):
        stop[gene] = start[gene]
        start[gene + 1] += start[gene]
    for edge in range(len(first)):
        a, b = first[edge], second[edge]
        arcs[stop[a], 0], arcs[stop[a], 1] = b, 2 * edge
        arcs[stop[b], 0], arcs[stop[b], 1] = a, 2 * edge + 1
        stop[a] += 1
        stop[b] += 1


@kernel
def _cut_groups(
    levels: Floats,
    weights: Floats,
    order: Ints,
    pending: Ints,
    seen: Ints,
    start: Ints,
    stop: Ints,
    arcs: Ints,
    residual: Floats,
    excess: Floats,
    label: Ints,
    current: Ints,
    queue: Ints,
    upper: Mask,
) -> None:
    """Every group is a run of `order`, and `pending` stacks the ends of those that wait."""
    depth, visit, begin, end = 0, 0, 0, len(levels)
    while True:
        # Drop the arcs across the last cut, and stack the connected groups that are left.
        visit += 1
        filled = begin
        for seed in order[begin:end]:
            if seen[seed] == visit:
                continue
            seen[seed] = visit
            queue[filled] = seed
            group_begin = cursor = filled
            filled += 1
            while cursor < filled:
                gene = queue[cursor]
                cursor += 1
                kept = start[gene]
                for arc in range(start[gene], stop[gene]):
                    head, slot = arcs[arc, 0], arcs[arc, 1]
                    if upper[head] != upper[gene]:
                        levels[gene] += weights[slot >> 1] if upper[head] else -weights[slot >> 1]
                        continue
                    arcs[kept, 0], arcs[kept, 1] = head, slot
                    kept += np.uint32(1)
                    if seen[head] != visit:
                        seen[head] = visit
                        queue[filled] = head
                        filled += 1
                stop[gene] = kept
            if filled - group_begin > 1:
                pending[depth, 0], pending[depth, 1] = group_begin, filled
                depth += 1
        for position in range(begin, end):
            order[position] = queue[position]

        while True:
            if depth == 0:
                return
            depth -= 1
            begin, end = pending[depth, 0], pending[depth, 1]
            group = order[begin:end]
            if 0 < _push_relabel(group, start, stop, arcs, residual, excess, label, current, queue, upper) < len(group):
                break
            mean = _mean(levels, group)
            for gene in group:
                levels[gene] = mean


@kernel
def _mean(values: Floats, group: Ints) -> float:
    total = 0.0
    for gene in group:
        total += values[gene]
    return total / len(group)


@kernel
def _push_relabel(
    group: Ints,
    start: Ints,
    stop: Ints,
    arcs: Ints,
    residual: Floats,
    excess: Floats,
    label: Ints,
    current: Ints,
    queue: Ints,
    upper: Mask,
) -> int:
    """Send the group's excess over its mean toward its deficits. Mark and count the genes that can reach none.

    First-in first-out push-relabel with global relabeling (Cherkassky and Goldberg, Algorithmica 19, 1997). A push
    empties an arc or a gene exactly, so floating-point capacities need no tolerance.
    """
    size = len(group)
    mean = _mean(excess, group)
    budget = size
    for gene in group:
        excess[gene] -= mean
        budget += int(np.int64(stop[gene]) - np.int64(start[gene])) // 4

    while True:
        reached = 0
        for gene in group:
            label[gene] = size
            if excess[gene] < 0:
                label[gene] = 0
                queue[reached] = gene
                reached += 1
        cursor = 0
        while cursor < reached < size:
            gene = queue[cursor]
            cursor += 1
            for arc in range(start[gene], stop[gene]):
                head = arcs[arc, 0]
                if label[head] == size and residual[arcs[arc, 1] ^ 1] > 0:
                    label[head] = label[gene] + 1
                    queue[reached] = head
                    reached += 1

        active = 0
        for gene in group:
            current[gene] = start[gene]
            upper[gene] = label[gene] == size
            if excess[gene] > 0 and label[gene] < size:
                queue[active] = gene
                active += 1
        if active == 0:
            return size - reached

        front, back, work = 0, active % size, 0
        while active > 0 and work < budget:
            gene = queue[front]
            front = front + 1 if front + 1 < size else 0
            active -= 1
            while excess[gene] > 0 and label[gene] < size:
                arc = current[gene]
                while arc < stop[gene]:
                    head, slot = arcs[arc, 0], arcs[arc, 1]
                    if label[head] < label[gene] and residual[slot] > 0:
                        amount = min(excess[gene], residual[slot])
                        residual[slot] -= amount
                        residual[slot ^ 1] += amount
                        excess[gene] -= amount
                        if excess[head] <= 0 < excess[head] + amount:
                            queue[back] = head
                            back = back + 1 if back + 1 < size else 0
                            active += 1
                        excess[head] += amount
                        if excess[gene] == 0:
                            break
                    arc += np.uint32(1)
                current[gene] = arc
                if excess[gene] > 0:
                    lowest = size - 1
                    for arc in range(start[gene], stop[gene]):
                        if residual[arcs[arc, 1]] > 0:
                            lowest = min(lowest, label[arcs[arc, 0]])
                    label[gene] = lowest + 1
                    current[gene] = start[gene]
                    work += 1 + int(np.int64(stop[gene]) - np.int64(start[gene]))

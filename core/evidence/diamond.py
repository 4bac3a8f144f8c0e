"""DIAMOnD (Ghiassian, Menche and Barabási, PLoS Comput. Biol. 11, 2015)."""

import numpy as np

from ..base.arrays import Ints, Mask, kernel
from ..base.statistics import log_hypergeometric_tail
from ..data.edges import adjacency, degrees, neighbor_lists


def diamond(gene_a: Ints, gene_b: Ints, count: int, seeds: Ints, steps: int) -> Ints:
    """The genes added to the seeds, in order: at each step, the one whose links into the module are least likely.

    With s of N genes in the module, a gene with k links, k_s of them into it, scores the hypergeometric P of k_s or
    more. A self-loop adds 2 to k. Ties go to the first gene. It stops early if no gene touches the module.
    """
    start, neighbors = neighbor_lists(adjacency(gene_a, gene_b, count))
    degree, seeds = degrees(gene_a, gene_b, count), np.unique(seeds)
    genes, is_inside = np.append(seeds, np.zeros(steps, np.int64)), np.isin(np.arange(count), seeds)
    links, contender = np.zeros(count, np.int64), np.empty(degree.max(initial=0) + 1, np.int64)
    return genes[len(seeds) : _grow(start, neighbors, degree, len(seeds), genes, is_inside, links, contender)]


@kernel
def _grow(
    start: Ints, neighbors: Ints, degree: Ints, size: int, genes: Ints, is_inside: Mask, links: Ints, contender: Ints
) -> int:
    """Fill `genes` after its first `size`, and count those that it then holds."""
    count, linked = len(degree), 0
    while size < len(genes):
        for gene in genes[linked:size]:
            for arc in range(start[gene], start[gene + 1]):
                links[neighbors[arc]] += 1
        linked = size
        # Among genes with as many links into the module, only the one with the fewest in all can win.
        for number in range(len(contender)):
            contender[number] = -1
        for gene in range(count):
            rival = contender[links[gene]]
            if links[gene] and not is_inside[gene] and (rival < 0 or degree[gene] < degree[rival]):
                contender[links[gene]] = gene
        best, best_score = -1, np.inf
        for gene in contender:
            if gene >= 0:
                score = log_hypergeometric_tail(links[gene], count, size, min(degree[gene], count))
                if score < best_score or (score == best_score and gene < best):
                    best, best_score = gene, score
        if best < 0:
            break
        genes[size], is_inside[best] = best, True
        size += 1
    return size

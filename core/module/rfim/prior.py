"""How much each gene resembles the associated genes of other chromosomes, by its gene sets and its cell types."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from ...base.arrays import Floats, Ints, kernel
from ...base.prepared import prepared
from ...base.statistics import standardized
from ...data import built_in
from ...data.built_in_tables import gene_locations
from ...data.membership import membership
from ...data.universe import Universe

LARGEST_SET, FEWEST_SCORED = 500, 5
BINS, SMALLEST_BIN = 20, 50
EXPRESSION_AXES = 50
PRIOR_RANGE = (-3.0, 5.0)
# Memory grows with the chromosomes, so an assembly's many scaffolds are dealt into this many.
MOST_CHROMOSOMES = 48


@dataclass(frozen=True, eq=False)
class Annotation:
    """What the priors need of the genes, whatever the scores and the edges (docs/rfim.md).

    `sets` is X without its weights, and `expression` is B. Their r-th rows are those of the gene `by_chromosome[r]`.
    `bounds` divides the rows by chromosome, and the first block has the genes whose chromosome is unknown.
    """

    by_chromosome: Ints
    bounds: Ints
    set_start: Ints
    sets: Ints
    set_weight: Floats
    row_scale: Floats
    set_counts: Ints
    expression: NDArray[np.float32]

    @classmethod
    def of(cls, genes: Universe) -> "Annotation":
        columns = []
        for gene_sets in (built_in.reactome(), built_in.gene_ontology()):
            matrix = membership(genes, gene_sets)
            listed = np.bincount(gene_sets.members["set"], minlength=matrix.shape[1])
            columns.append(matrix[:, (listed <= LARGEST_SET) & (np.diff(matrix.indptr) >= FEWEST_SCORED)])
        expression = np.zeros((len(genes.genes), EXPRESSION_AXES), np.float32)
        if genes.naming.human:
            expression[:] = expression_axes().reindex(genes.naming.symbols(genes.genes), fill_value=0)
        return cls.from_matrices(genes.positions.chromosome, sparse.hstack(columns).tocsr(), expression)

    @classmethod
    def from_matrices(
        cls, chromosome: np.ndarray, sets: sparse.csr_array, expression: NDArray[np.float32]
    ) -> "Annotation":
        block = np.where(chromosome == "", 0, 1 + pd.factorize(chromosome)[0] % MOST_CHROMOSOMES)
        order, weight = np.argsort(block, kind="stable"), 1 / sets.sum(axis=0)
        rows, squares = sets[order], sets @ weight
        return cls(
            order,
            np.append(0, np.cumsum(np.bincount(block))),
            rows.indptr.astype(np.uint32),
            rows.indices.astype(np.uint16),
            weight,
            np.where(squares > 0, squares, 1) ** -0.25,
            np.diff(sets.indptr),
            expression[order],
        )

    @property
    def specificity(self) -> Floats:
        """How far each gene's expression departs from the average over cell types: the length of its row of B."""
        lengths = np.empty(len(self.by_chromosome))
        lengths[self.by_chromosome] = np.linalg.norm(self.expression, axis=1)
        return lengths

    def bins(self, degree: Ints) -> Ints:
        """Bins of equal count, of genes that are about equally well known."""
        count, known = len(degree), np.minimum(degree + self.set_counts, 2**16 - 1)
        order = np.argsort(known.astype(np.uint16), kind="stable")  # a radix sort, at this width
        bins = np.empty(count, np.int64)
        bins[order] = np.arange(count) * np.clip(count // SMALLEST_BIN, 1, BINS) // count
        return bins

    def pathway_prior(self, signal: Floats, bins: Ints) -> Floats:
        """u = X Xᵀ y over the genes of other chromosomes, as a z-score among the genes of each bin."""
        y = self.row_scale * _less_bin_means(signal, bins)
        u = _less_bin_means(standardized(self.row_scale * self._from_elsewhere(y)), bins)
        return standardized(u / (np.sqrt(_bin_means(u * u, bins)) + 0.05)[bins]).clip(*PRIOR_RANGE)

    def _from_elsewhere(self, y: Floats) -> Floats:
        """For each gene, the weighted sum over its sets of their genes' y, less that of its own chromosome.

        A gene of unknown chromosome leaves out only itself.
        """
        y, rows, u = y[self.by_chromosome], np.empty(len(y)), np.empty(len(y))
        sums = np.zeros((len(self.bounds) - 1, len(self.set_weight)), np.float32)
        total, elsewhere = np.zeros((2, len(self.set_weight)))
        _over_other_blocks(y, self.bounds, self.set_start, self.sets, self.set_weight, sums, total, elsewhere, rows)
        u[self.by_chromosome] = rows
        return u

    def cell_type_prior(self, signal: Floats) -> Floats:
        """v = B Bᵀ y over the genes of other chromosomes, as a z-score."""
        y, blocks = signal[self.by_chromosome].astype(np.float32), [slice(*ends) for ends in pairwise(self.bounds)]
        # For arrays this small, `@` would hold the interpreter, and a server's clicks would wait for the reruns.
        sums = np.array([np.dot(y[block], self.expression[block]) for block in blocks])
        elsewhere, unplaced = sums.sum(axis=0) - sums, blocks[0]
        elsewhere[0] += sums[0]
        rows = np.concatenate(
            [np.dot(self.expression[block], other) for block, other in zip(blocks, elsewhere, strict=True)]
        )
        rows[unplaced] -= y[unplaced] * np.square(self.expression[unplaced]).sum(axis=1)
        v = np.empty(len(signal))
        v[self.by_chromosome] = rows
        return standardized(v).clip(*PRIOR_RANGE)


@prepared()
def expression_axes() -> pd.DataFrame:
    """B, by symbol: the first left singular vectors of the coding genes' log expression in the built-in cell types."""
    genes, levels = gene_locations(38), built_in.cell_types().table.set_index("gene")
    levels = levels[levels.index.isin(genes["symbol"][genes["coding"]])]
    matrix = np.log2(1 + levels.to_numpy(float))
    matrix -= matrix.mean(axis=1, keepdims=True)
    matrix -= matrix.mean(axis=0)
    squares, vectors = np.linalg.eigh(matrix.T @ matrix)
    axes = matrix @ (vectors[:, -EXPRESSION_AXES:] / np.sqrt(squares[-EXPRESSION_AXES:]))
    return pd.DataFrame(axes.astype(np.float32), levels.index)


def _less_bin_means(values: Floats, bins: Ints) -> Floats:
    return values - _bin_means(values, bins)[bins]


def _bin_means(values: Floats, bins: Ints) -> Floats:
    sums, counts = np.zeros(BINS), np.zeros(BINS)
    _add_to_bins(values, bins, sums, counts)
    return sums / np.maximum(counts, 1)


@kernel
def _add_to_bins(values: Floats, bins: Ints, sums: Floats, counts: Floats) -> None:
    for gene in range(len(values)):
        sums[np.uint64(bins[gene])] += values[gene]
        counts[np.uint64(bins[gene])] += 1


@kernel
def _over_other_blocks(
    y: Floats,
    bounds: Ints,
    start: Ints,
    sets: Ints,
    weight: Floats,
    sums: NDArray[np.float32],
    total: Floats,
    elsewhere: Floats,
    u: Floats,
) -> None:
    """Fills `u`. `sums` (of each block and set), `total` and `elsewhere` (of each set) are zeros to work in."""
    for block in range(len(sums)):
        for row in range(bounds[block], bounds[block + 1]):
            value = np.float32(y[row])
            for entry in range(start[row], start[row + 1]):
                sums[block, sets[entry]] += value
        for column in range(len(weight)):
            total[column] += sums[block, column]
    for block in range(len(sums)):
        is_placed = np.float32(block > 0)
        for column in range(len(weight)):
            elsewhere[column] = (total[column] - is_placed * sums[block, column]) * weight[column]
        for row in range(bounds[block], bounds[block + 1]):
            others = own = 0.0
            for entry in range(start[row], start[row + 1]):
                others += elsewhere[sets[entry]]
            if not block:
                for entry in range(start[row], start[row + 1]):
                    own += weight[sets[entry]]
            u[row] = others - y[row] * own

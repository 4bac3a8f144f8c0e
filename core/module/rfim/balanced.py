"""The balanced model: a gene's own score, and its neighbors' corrected for degree."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from ...base.arrays import Floats, Ints, kernel
from ...base.statistics import standardized
from ...data.edges import degrees
from ...data.genome import LOCUS_WINDOW, Positions
from .wiring import ModelDefinition, Terms, Wiring

SUPPORT_FLOOR, SUPPORT_RANGE = 1.64, 5.0
# A signal is dense and correlated past all of these, which no GWAS that we tried is (docs/rfim.md).
DENSE_GENES, DENSE_SHARE, DENSE_CORRELATION = 1000, 0.2, 0.06


@dataclass(frozen=True, eq=False)
class Balanced(Wiring):
    """h_i = z_i + support · Σ_j c_j / √k_i + Σ_j J_ij  and  J_ij = coupling · max(0, z_i + z_j) / √(k_i k_j).

    c is clip(z − 1.64, 0, 5), standardized. Only edges between loci count. Where a dense signal has a correlation ρ
    between neighbors, as expression data do, k becomes k (1 + (k − 1) ρ).
    """

    inverse_root_degree: Floats
    coupling: float
    support: float
    correlation: float

    def build(self, z: Floats, source: Ints | None = None) -> Terms:
        lent, scale = signal(z), self.inverse_root_degree
        support, reward, couplings = np.zeros(len(z)), np.zeros(len(z)), np.empty(len(self.gene_a))
        _spread(z, lent, self.gene_a, self.gene_b, scale, self.coupling, support, reward, couplings)
        support = support * scale * self.support
        return Terms(z + support + reward, couplings, z, support, lent)

    def help(self, terms: Terms, gene: int, others: Ints, couplings: Floats, earlier: Floats) -> Floats:
        # The field already holds each coupling once, so an earlier neighbor pulls twice and a later one not at all.
        return terms.lent[others] * self.support * self.inverse_root_degree[gene] + couplings * (1 + earlier)

    @property
    def remark(self) -> str:
        if not self.correlation:
            return ""
        return (
            f"Many genes have a signal, and interacting genes have similar scores (ρ = {self.correlation:.3f}), "
            "so genes with many partners get less help from them."
        )


def wire(
    positions: Positions, z: Floats, gene_a: Ints, gene_b: Ints, *, coupling: float, support: float, locus_window: int
) -> Balanced:
    a, b, kept = between_loci(positions, gene_a, gene_b, locus_window)
    degree = np.maximum(degrees(gene_a, gene_b, len(z)), 1)
    correlation = _dense_correlation(z, a, b, degree)
    inverse_root_degree = (degree * (1 + (degree - 1) * correlation)) ** -0.5
    return Balanced(a, b, kept, inverse_root_degree, float(coupling), support, correlation)


def between_loci(positions: Positions, gene_a: Ints, gene_b: Ints, window: int) -> tuple[Ints, Ints, Ints]:
    """The ends and the rows of the edges whose genes are at different loci; of all edges if the window is 0."""
    a, b, rows = np.empty((3, len(gene_a)), np.int32)
    count = _copy_far_edges(positions.locus, gene_a, gene_b, window or -1, a, b, rows)
    return a[:count], b[:count], rows[:count]


@kernel
def _copy_far_edges(place: Floats, gene_a: Ints, gene_b: Ints, distance: int, a: Ints, b: Ints, rows: Ints) -> int:
    count = 0
    for edge in range(len(gene_a)):
        if not abs(place[np.uint32(gene_a[edge])] - place[np.uint32(gene_b[edge])]) <= distance:  # NaN is far
            a[count], b[count], rows[count] = gene_a[edge], gene_b[edge], edge
            count += 1
    return count


def over_neighbors(values: Floats, gene_a: Ints, gene_b: Ints) -> Floats:
    """Each gene's sum of its neighbors' values."""
    _add_over_neighbors(values, gene_a, gene_b, sums := np.zeros(len(values)))
    return sums


@kernel
def _add_over_neighbors(values: Floats, gene_a: Ints, gene_b: Ints, sums: Floats) -> None:
    for edge in range(len(gene_a)):
        a, b = np.uint32(gene_a[edge]), np.uint32(gene_b[edge])
        sums[a] += values[b]
        sums[b] += values[a]


def signal(z: Floats) -> Floats:
    """The c of the balanced model: what a gene lends to its neighbors."""
    return standardized(np.clip(z - SUPPORT_FLOOR, 0, SUPPORT_RANGE))


def _dense_correlation(z: Floats, gene_a: Ints, gene_b: Ints, degree: Ints) -> float:
    """The correlation ρ of c among a gene's neighbors, or 0 unless the signal is dense and ρ is large.

    Σ c / √k has variance 1 + (k − 1) ρ, so uncorrected, the hubs of a co-regulated complex outscore every other gene.
    """
    if len(z) < DENSE_GENES or np.mean(z > SUPPORT_FLOOR) <= DENSE_SHARE:
        return 0.0
    support = over_neighbors(signal(z), gene_a, gene_b) * (1 / np.sqrt(degree))
    correlation = float((support**2 - 1).sum() / max(1, (degree - 1).sum()))
    return min(correlation, 1.0) if correlation > DENSE_CORRELATION else 0.0


@kernel
def _spread(
    z: Floats,
    signal: Floats,
    gene_a: Ints,
    gene_b: Ints,
    inverse_root_degree: Floats,
    coupling: float,
    support: Floats,
    reward: Floats,
    couplings: Floats,
) -> None:
    for edge in range(len(gene_a)):
        a, b = np.uint32(gene_a[edge]), np.uint32(gene_b[edge])
        weight = coupling * max(0.0, z[a] + z[b]) * inverse_root_degree[a] * inverse_root_degree[b]
        couplings[edge] = weight
        reward[a] += weight
        reward[b] += weight
        support[a] += signal[b]
        support[b] += signal[a]


BALANCED = ModelDefinition(
    "balanced",
    "the balanced model",
    "Each gene counts with its own score and those of its partners, allowing for how many partners it has. It suits "
    "scores that are not linked along the genome, such as expression.",
    "Isinglass's balanced model, which differs from the paper's. A gene's field is its z-score, plus its neighbors' "
    "standardized signal over the root of its degree (weight {support:g}), plus its couplings. An edge's coupling is "
    "the positive part of its genes' summed z-scores over the root of the product of their degrees (weight "
    "{coupling:g}). Edges within a locus (window {locus_window:,} bp) count for neither",
    lambda study, **settings: partial(wire, study.positions, study.z, **settings),
    {"coupling": 0.5, "support": 0.5, "locus_window": LOCUS_WINDOW},
)

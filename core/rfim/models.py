"""The three models: from z-scores and a network to each gene's field and each edge's coupling."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from ..arrays import Floats, Ints, kernel
from ..data.edges import degrees
from ..data.genome import LOCUS_WINDOW, Positions
from ..errors import InputError

ModelName = Literal["balanced", "published", "printed"]
MODEL_NAMES: tuple[ModelName, ...] = get_args(ModelName)
# The authors' program gives the top gene this z when it computes couplings.
TOP_GENE_Z = 2.0**31 - 1
SUPPORT_FLOOR, SUPPORT_RANGE = 1.64, 5.0
# A signal is dense and correlated past all of these, which no GWAS that we tried is (docs/rfim.md).
DENSE_GENES, DENSE_SHARE, DENSE_CORRELATION = 1000, 0.2, 0.06


@dataclass(frozen=True)
class Model:
    """A model and its settings. Only `balanced` uses the settings.

    balanced:   h_i = z_i + support · Σ_j c_j / √k_i + Σ_j J_ij,   J_ij = coupling · max(0, z_i + z_j) / √(k_i k_j)
    printed:    h_i = the largest z of the gene and its neighbors,  J_ij = max(0, z_i + z_j)
    published:  as printed, with the top gene's z set to 2³¹ − 1 in J, and J divided by its mean

    c is clip(z − 1.64, 0, 5), standardized. Edges within `locus_window` base pairs give no support and no coupling.
    Where a dense signal has a correlation ρ between neighbors, as expression data do, k becomes k (1 + (k − 1) ρ).
    """

    name: ModelName = "balanced"
    coupling: float = 0.5
    support: float = 0.5
    locus_window: int = LOCUS_WINDOW

    def __post_init__(self) -> None:
        if self.name not in MODEL_NAMES:
            raise InputError(f"There is no model called {self.name!r}. Choose one of: {', '.join(MODEL_NAMES)}.")
        for label, value, limit in [
            ("coupling", self.coupling, 100),
            ("neighbor support", self.support, 100),
            ("locus window", self.locus_window, 250_000_000),
        ]:
            if not 0 <= value <= limit:
                raise InputError(f"The {label} must be between 0 and {limit:,}, not {value}.")

    @property
    def loci_window(self) -> int:
        """The window by which loci are counted. Linked genes stay linked when the model's rule is off."""
        return self.locus_window or LOCUS_WINDOW


@dataclass(frozen=True, eq=False)
class Wiring:
    """What a model needs of a network and can reuse for any scores. `balanced` keeps only the edges between loci."""

    model: Model
    gene_a: Ints
    gene_b: Ints
    kept: Ints
    inverse_root_degree: Floats
    correlation: float

    @classmethod
    def of(cls, model: Model, gene_a: Ints, gene_b: Ints, positions: Positions, z: Floats) -> "Wiring":
        window = model.locus_window if model.name == "balanced" else 0
        kept = np.flatnonzero(~positions.same_locus(gene_a, gene_b, window))
        degree = np.maximum(degrees(gene_a, gene_b, len(z)), 1)
        a, b = gene_a[kept].astype(np.int32), gene_b[kept].astype(np.int32)
        correlation = _dense_correlation(z, a, b, degree) if model.name == "balanced" else 0.0
        return cls(model, a, b, kept, (degree * (1 + (degree - 1) * correlation)) ** -0.5, correlation)

    def build(self, z: Floats) -> tuple[Floats, Floats, Floats]:
        """Each gene's field, the part of it that its neighbors' scores give, and each kept edge's coupling."""
        if self.model.name == "balanced":
            support, reward, couplings = _balanced(
                z, signal(z), self.gene_a, self.gene_b, self.inverse_root_degree, float(self.model.coupling)
            )
            support *= self.model.support
            return z + support + reward, support, couplings
        coupled = z.copy()
        if self.model.name == "published":
            coupled[z.argmax()] = TOP_GENE_Z
        fields, couplings = _neighborhood_maximum(z, coupled, self.gene_a, self.gene_b)
        if self.model.name == "published" and couplings.any():
            couplings /= couplings.mean()
        return fields, fields - z, couplings


def signal(z: Floats) -> Floats:
    """The c of the balanced model: what a gene lends to its neighbors."""
    clipped = np.clip(z - SUPPORT_FLOOR, 0, SUPPORT_RANGE)
    return (clipped - clipped.mean()) / clipped.std() if np.ptp(clipped) > 0 else np.zeros_like(z)


def _dense_correlation(z: Floats, gene_a: Ints, gene_b: Ints, degree: Ints) -> float:
    """The correlation ρ of c among a gene's neighbors, or 0 unless the signal is dense and ρ is large.

    Σ c / √k has variance 1 + (k − 1) ρ, so uncorrected, the hubs of a co-regulated complex outscore every other gene.
    """
    if len(z) < DENSE_GENES or np.mean(z > SUPPORT_FLOOR) <= DENSE_SHARE:
        return 0.0
    support, _, _ = _balanced(z, signal(z), gene_a, gene_b, 1 / np.sqrt(degree), 0.0)
    correlation = float((support**2 - 1).sum() / max(1, (degree - 1).sum()))
    return min(correlation, 1.0) if correlation > DENSE_CORRELATION else 0.0


@kernel
def _balanced(
    z: Floats, signal: Floats, gene_a: Ints, gene_b: Ints, inverse_root_degree: Floats, coupling: float
) -> tuple[Floats, Floats, Floats]:
    support, reward, couplings = np.zeros(len(z)), np.zeros(len(z)), np.empty(len(gene_a))
    for edge in range(len(gene_a)):
        a, b = np.uint32(gene_a[edge]), np.uint32(gene_b[edge])
        weight = coupling * max(0.0, z[a] + z[b]) * inverse_root_degree[a] * inverse_root_degree[b]
        couplings[edge] = weight
        reward[a] += weight
        reward[b] += weight
        support[a] += signal[b]
        support[b] += signal[a]
    return support * inverse_root_degree, reward, couplings


@kernel
def _neighborhood_maximum(z: Floats, coupled: Floats, gene_a: Ints, gene_b: Ints) -> tuple[Floats, Floats]:
    fields, couplings = z.copy(), np.empty(len(gene_a))
    for edge in range(len(gene_a)):
        a, b = np.uint32(gene_a[edge]), np.uint32(gene_b[edge])
        fields[a] = max(fields[a], z[b])
        fields[b] = max(fields[b], z[a])
        couplings[edge] = max(0.0, coupled[a] + coupled[b])
    return fields, couplings

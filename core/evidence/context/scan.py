"""Which columns of a table of genes go with a study's scores, judged against rotations along the genome."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ...base.arrays import Floats, Ints, Mask, Names
from ...base.errors import InputError
from ...base.statistics import empirical_p
from ...data.significance import ALPHA
from ...data.study import Study
from ...module.rfim.null import SMALLEST_SHIFT, Rotation, length_covariates

ROTATIONS = 1000
Z_RANGE = (-3.0, 6.0)
FEWEST_GENES = 200
# Rotations are multiplied this many at a time, which bounds the memory.
BLOCK = 128


@dataclass(frozen=True, eq=False, repr=False)
class Scan:
    """Each column's z and family-wise P. A z above `threshold` is significant.

    `genes` are the rows of the study that were tested, and `signal` is what the covariates leave of their scores.
    """

    genes: Ints
    signal: Floats
    names: Names
    z: Floats
    calibrated_p: Floats
    threshold: float

    def __repr__(self) -> str:
        return f"<Scan: {self.significant.sum():,} of {len(self.z):,} significant>"

    @property
    def significant(self) -> Mask:
        return self.calibrated_p <= ALPHA


def scan(
    study: Study,
    genes: Ints,
    columns: Floats | sparse.csr_array,
    names: Names,
    *,
    covariates: Floats | None = None,
    least_variance: Floats | float = 0.0,
    seed: int = 0,
) -> Scan:
    """Test each column's product with the signal. `columns` and `covariates` have a row for each of `genes`.

    The signal is z, clipped, less its fit on gene length and the covariates. Each column is standardized over the real
    run and the rotations, and compared with each rotation's largest, which controls the family-wise error.
    A column's variance counts as at least `least_variance` times that of one gene's signal.
    """
    positions = study.positions.take(genes)
    design = length_covariates(positions)
    basis = _basis(design if covariates is None else np.column_stack([design, covariates]))
    z = np.clip(study.z[genes], *Z_RANGE)
    signal = z - basis @ (basis.T @ z)
    signal[np.abs(signal) < 1e-9] = 0  # equal scores leave only rounding, which is no signal

    if seed < 0:
        raise InputError("`seed` must be 0 or more.")
    rotation, rng = Rotation.of(positions), np.random.default_rng(seed)
    order = np.append(rotation.located, rotation.unlocated)
    tested, fitted = columns.astype(np.float32, copy=False), basis[order].astype(np.float32)
    if (np.diff(order) < 0).any():  # a table that lies along the genome already is not copied
        tested = tested[order]
    # Removing the covariates from a rotation changes each product by a term of this low rank.
    explained = fitted.T @ tested
    # For a wide table in single precision, `@` would first make a copy in double.
    products = [signal @ columns if sparse.issparse(columns) else np.einsum("i,ij->j", signal, columns)]
    for start in range(0, ROTATIONS, BLOCK):
        rotated = rotations(rotation, signal.astype(np.float32), min(BLOCK, ROTATIONS - start), rng)
        products.append(rotated @ tested - (rotated @ fitted) @ explained)
    runs = np.vstack(products, dtype=np.float32)
    runs -= runs.mean(axis=0)
    # A column that the covariates explain varies by rounding alone, and must stay near 0.
    runs /= np.sqrt(np.maximum(runs.var(axis=0), least_variance * signal.var())) + 1e-3

    real, largest = runs[0], np.sort(runs[1:].max(axis=1))
    as_extreme = ROTATIONS - np.searchsorted(largest, real)
    threshold = largest[-int(ALPHA * (ROTATIONS + 1))]
    return Scan(genes, signal, names, real.astype(float), empirical_p(as_extreme, ROTATIONS), float(threshold))


def rotations(rotation: Rotation, values: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Many rotations at once, a row each. The columns are the located genes along the genome, and then the others."""
    along, others = values[rotation.located], values[rotation.unlocated]
    least = min(math.ceil(SMALLEST_SHIFT * len(along)), len(along) // 2)
    shifts = rng.integers(least, len(along) - least, count, endpoint=True)
    rolled = np.lib.stride_tricks.sliding_window_view(np.tile(along, 2), len(along))[shifts]
    return np.hstack([rolled, rng.permuted(np.tile(others, (count, 1)), axis=1)])


def _basis(design: Floats) -> Floats:
    """Orthonormal columns with the same span. Covariates repeat each other where genes have no positions."""
    left, strengths, _ = np.linalg.svd(design, full_matrices=False)
    return left[:, strengths > 1e-9 * strengths[0]]

"""Solves with the graph Laplacian L = diag(d) − W, many right-hand sides at a time."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from ...base.arrays import Floats, Ints, Mask
from ...base.progress import Progress
from ...base.workers import Workers
from .conjugate_gradients import conjugate_gradients
from .lanes import LANES, as_matrix, multiply, predictable_order, zero_rows

TOLERANCE = 1e-11
ABSORBING_TOLERANCE = 1e-12
ENTRYWISE_TOLERANCE = 1e-8
DIGITS_A_PASS = 4.5  # what single precision can be trusted to gain
MOST_PASSES = 6
ROUNDING = 1e-14  # of the solution: a residual cannot be computed much more finely


class Laplacian:
    """Conjugate gradients in single precision, repeated on the residual in double precision until that is small.

    A sparse factorization serves the graphs on which they fall short.
    """

    def __init__(self, weights: sparse.csr_array, component: Ints) -> None:
        self.weights = weights
        self.component = component
        self.degree = weights.sum(axis=1)
        self.volume = np.bincount(component, self.degree)[component]
        self._first_nodes = np.unique(component, return_index=True)[1]
        self._scale = np.where(self.degree > 0, self.degree, 1.0) ** -0.5
        self._order = predictable_order(weights)
        self._place = np.argsort(self._order)
        scaled = (sparse.diags_array(self._scale) @ weights @ sparse.diags_array(self._scale)).tocsr()
        scaled = scaled[self._order][:, self._order]
        self._scaled = as_matrix(scaled, np.float64)
        self._lower = as_matrix(sparse.tril(scaled, format="csr"), np.float32)
        self._upper = as_matrix(sparse.triu(scaled, format="csr"), np.float32)

    def hitting_potentials(self, nodes: Ints, tolerance: float = TOLERANCE) -> Floats:
        """For each node v, a column x with L x = e_v − d / vol. The mean time from a to v is vol · (x_v − x_a)."""
        inside = self.component[:, None] == self.component[nodes]
        sources = inside * (-self.degree[:, None] / self.volume[nodes])
        sources[nodes, np.arange(len(nodes))] += 1
        return self.solve_balanced(sources, tolerance)

    def hitting_times(self, targets: Ints, tolerance: float = TOLERANCE) -> Floats:
        """For each target, a column of the mean times to reach it; NaN where there is no path."""
        potentials = self.hitting_potentials(targets, tolerance)
        times = self.volume[targets] * (potentials[targets, np.arange(len(targets))] - potentials)
        return np.where(self.component[:, None] == self.component[targets], times, np.nan)

    def times_to_any(self, targets: Ints) -> Floats:
        """The mean time from each node to the first of the targets; NaN where there is no path."""
        reaches = np.isin(self.component, self.component[targets])
        free = self._off(targets)
        sources = (self.degree * (free & reaches))[:, None]
        times = self._joined([next(self._solutions(free, sources, ABSORBING_TOLERANCE), None)], free, sources)
        return np.where(reaches, times[:, 0], np.nan)

    def solve_balanced(self, sources: Floats, tolerance: float = TOLERANCE) -> Floats:
        """A solution of L x = sources, whose columns each sum to 0 on every component. Constants are arbitrary."""
        free = np.ones(len(sources), dtype=bool)
        solved = [next(self._solutions(free, block, tolerance), None) for block in _blocks(sources)]
        return self._joined(solved, self._off(np.array([], dtype=int)), sources)

    def solve_absorbing(self, absorbing: Ints, sources: Floats, workers: Workers, progress: Progress) -> Floats:
        """The solution of L x = sources off the absorbing nodes, with 0 on them, for sources of 0 or more.

        Conditional times divide by entries that can be tiny, so each entry must be accurate by itself. If every
        residual is at most ε · d · x, an entry's relative error is at most ε times its conditional hitting time.
        """
        free = self._off(absorbing)
        sources = sources * free[:, None]
        return self._joined(workers.map(_entrywise, (self, free), _blocks(sources), progress), free, sources)

    def solve_entrywise(self, free: Mask, sources: Floats) -> Floats | None:
        for solution in self._solutions(free, sources, ABSORBING_TOLERANCE):
            outflow = self.degree[:, None] * solution
            if (np.abs(sources + self.weights @ solution - outflow) <= ENTRYWISE_TOLERANCE * outflow)[free].all():
                return solution
        return None

    def _joined(self, blocks: list[Floats | None], free: Mask, sources: Floats) -> Floats:
        solved = [block for block in blocks if block is not None]
        return np.hstack(solved) if len(solved) == len(blocks) else self._factor_and_solve(free, sources)

    def _off(self, absorbing: Ints) -> Mask:
        """All nodes but these, and but one in each component without any, which makes L invertible on the rest."""
        free = np.ones(len(self.degree), dtype=bool)
        free[np.delete(self._first_nodes, self.component[absorbing])] = False
        free[absorbing] = False
        return free

    def _solutions(self, free: Mask, sources: Floats, tolerance: float) -> Iterator[Floats]:
        """Ever better solutions for one block, from the first whose residual is within the tolerance."""
        scale, free, width = self._scale[self._order, None], free[self._order], sources.shape[1]
        work, (given, solution, residual) = zero_rows(5, len(free)), zero_rows(3, len(free), dtype=np.float64)
        np.multiply(sources.take(self._order, axis=0), scale, out=given[:, :width])
        rows, size = np.flatnonzero(free), _lengths(given)
        goal, digits = tolerance * size, -np.log10(tolerance / 4)
        gain = 10 ** -(digits / np.ceil(digits / DIGITS_A_PASS - 0.1))
        for done_passes in range(MOST_PASSES):
            np.multiply(residual if done_passes else given, 1 / np.where(size > 0, size, 1), out=work[0])
            if not conjugate_gradients(self._lower, self._upper, rows, work, gain):
                return
            solution += np.multiply(work[1], size, out=residual)
            multiply(self._scaled, solution, residual)
            residual += given
            residual -= solution
            residual[~free] = 0
            size = _lengths(residual)
            done = size <= goal + ROUNDING * _lengths(solution)
            if done.all():
                yield (solution[:, :width] * scale).take(self._place, axis=0)
            elif free.all():
                residual[:, done] = 0  # L is singular, and mere rounding need not lie in its range
            work[1:] = 0

    def _factor_and_solve(self, free: Mask, sources: Floats) -> Floats:
        """Without pivoting, the factors of this M-matrix keep their signs, so the solve has no cancellation."""
        from scipy.sparse.linalg import splu

        matrix = (sparse.diags_array(self.degree) - self.weights).tocsr()[free][:, free].tocsc()
        factors = splu(matrix, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
        solution = np.zeros_like(sources)
        solution[free] = factors.solve(sources[free])
        return solution


def _entrywise(shared: tuple[Laplacian, Mask], sources: Floats) -> Floats | None:
    """No bound method, or a cluster would be sent the matrix with every block."""
    laplacian, free = shared
    return laplacian.solve_entrywise(free, sources)


def _blocks(sources: Floats) -> list[Floats]:
    return [sources[:, start : start + LANES] for start in range(0, sources.shape[1], LANES)]


def _lengths(columns: Floats) -> Floats:
    return np.sqrt(np.einsum("ij,ij->j", columns, columns))

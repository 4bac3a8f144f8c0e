"""Conjugate gradients for (I − A) x = b, sixteen right-hand sides at a time, in single precision.

The preconditioner is symmetric Gauss–Seidel in Eisenstat's form (SIAM J. Sci. Stat. Comput. 2, 1981): with A split
into its triangles B + Bᵀ, iterate on (I − B)⁻¹ (I − A) (I − Bᵀ)⁻¹, which costs one pass over A a step, as plain
conjugate gradients do, and takes far fewer steps.
"""

from ...base.arrays import Ints, kernel
from .lanes import LANES, Matrix, Rows, load, plus_row_product, store, zero_rows, zeros

MOST_ITERATIONS = 400
# The rows of the table of scalars, which has a column for each lane.
NORM, NEW, GOAL, RATIO = range(4)


def conjugate_gradients(lower: Matrix, upper: Matrix, rows: Ints, work: Rows, tolerance: float) -> bool:
    """Solve on these rising rows, with 0 on the others, and say whether all lanes converged.

    `work` holds five matrices: the sources, which are used up; the solution; and zeros.
    """
    return _iterate(lower, upper, rows, tuple(work), zero_rows(4), tolerance)


@kernel
def _iterate(lower: Matrix, upper: Matrix, rows: Ints, work: tuple[Rows, ...], scalars: Rows, tolerance: float) -> bool:
    residual, solution, direction, backward, forward = work
    total = zeros(residual)
    for row in rows:
        value = plus_row_product(load(residual, row), residual, row, lower)
        store(residual, row, value)
        total = total + value * value
    store(scalars, NORM, total)
    for lane in range(LANES):
        scalars[GOAL, lane] = tolerance * tolerance * scalars[NORM, lane]

    for _ in range(MOST_ITERATIONS):
        active = 0
        for lane in range(LANES):
            active += scalars[NORM, lane] > scalars[GOAL, lane]
        if not active:
            return True
        memory = load(scalars, RATIO)
        for place in range(len(rows) - 1, -1, -1):
            row = rows[place]
            value = load(residual, row) + memory * load(direction, row)
            store(direction, row, value)
            store(backward, row, plus_row_product(value, backward, row, upper))
        total = zeros(residual)
        for row in rows:
            along, behind = load(direction, row), load(backward, row)
            value = plus_row_product(along - behind, forward, row, lower)
            store(forward, row, value)
            total = total + along * (behind + value)
        store(scalars, NEW, total)
        for lane in range(LANES):  # a lane that has converged takes no more steps
            goes_on = scalars[NORM, lane] > scalars[GOAL, lane]
            scalars[RATIO, lane] = scalars[NORM, lane] / scalars[NEW, lane] if goes_on else 0
        step, total = load(scalars, RATIO), zeros(residual)
        for row in rows:
            behind = load(backward, row)
            store(solution, row, load(solution, row) + step * behind)
            value = load(residual, row) - step * (behind + load(forward, row))
            store(residual, row, value)
            total = total + value * value
        store(scalars, NEW, total)
        for lane in range(LANES):
            goes_on = scalars[NORM, lane] > scalars[GOAL, lane]
            scalars[RATIO, lane] = scalars[NEW, lane] / scalars[NORM, lane] if goes_on else 0
        store(scalars, NORM, total)
    return False

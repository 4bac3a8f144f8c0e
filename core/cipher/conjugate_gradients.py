"""Conjugate gradients for (I − A) x = b, eight right-hand sides at a time.

The preconditioner is symmetric Gauss–Seidel in Eisenstat's form (SIAM J. Sci. Stat. Comput. 2, 1981): with A split
into its triangles B + Bᵀ, iterate on (I − B)⁻¹ (I − A) (I − Bᵀ)⁻¹, which costs one pass over A a step, as plain
conjugate gradients do, and takes far fewer steps.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ..arrays import Floats, Ints, Mask, kernel

LANES = 8
MOST_ITERATIONS = 1000
Triangle = tuple[Ints, Ints, Floats]


@kernel
def conjugate_gradients(
    lower: Triangle, upper: Triangle, free: Mask, sources: Floats, tolerance: float
) -> tuple[Floats, bool]:
    """Solve on the free rows, with 0 on the others. The triangles are CSR arrays; `sources` has LANES columns."""
    count = len(sources)
    residual = sources.copy()
    for row in range(count):
        if free[row]:
            _add_row_product(residual, row, lower)
    direction, solution = np.zeros((count, LANES)), np.zeros((count, LANES))
    backward, forward = np.zeros((count, LANES)), np.zeros((count, LANES))
    norm, memory = (residual * residual).sum(axis=0), np.zeros(LANES)
    goal = tolerance * tolerance * norm

    for _ in range(MOST_ITERATIONS):
        active = norm > goal
        if not active.any():
            return solution, True
        for row in range(count - 1, -1, -1):
            if free[row]:
                for k in range(LANES):
                    direction[row, k] = backward[row, k] = residual[row, k] + memory[k] * direction[row, k]
                _add_row_product(backward, row, upper)
        curvature = np.zeros(LANES)
        for row in range(count):
            if free[row]:
                for k in range(LANES):
                    forward[row, k] = direction[row, k] - backward[row, k]
                _add_row_product(forward, row, lower)
                for k in range(LANES):
                    curvature[k] += direction[row, k] * (backward[row, k] + forward[row, k])
        step = np.where(active, norm / curvature, 0.0)
        previous, norm = norm, np.zeros(LANES)
        for row in range(count):
            for k in range(LANES):
                solution[row, k] += step[k] * backward[row, k]
                residual[row, k] -= step[k] * (backward[row, k] + forward[row, k])
                norm[k] += residual[row, k] * residual[row, k]
        memory = np.where(active, norm / previous, 0.0)
    return solution, False


@kernel
def _add_row_product(x: Floats, row: int, triangle: Triangle) -> None:
    start, columns, values = triangle
    _add_rows(x, row, columns, values, np.int64(start[row]), np.int64(start[row + 1]))  # type: ignore[call-arg]


@intrinsic
def _add_rows(_: Any, x: Any, row: Any, columns: Any, values: Any, begin: Any, end: Any) -> Any:
    """x[row] += Σ values[e] · x[columns[e]] for e from begin to end, each row of x taken as one SIMD vector.

    Numba does not vectorize a loop of eight by itself.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = ir.VectorType(ir.DoubleType(), LANES)
        rows, indices, weights = (
            context.make_array(signature.args[i])(context, builder, arguments[i]).data for i in (0, 2, 3)
        )
        rows = builder.bitcast(rows, vector.as_pointer())
        target = builder.gep(rows, [arguments[1]])
        total = cgutils.alloca_once_value(builder, builder.load(target, align=8))
        with cgutils.for_range(builder, arguments[5], start=arguments[4]) as loop:
            other = builder.zext(builder.load(builder.gep(indices, [loop.index])), ir.IntType(64))
            weight = builder.load(builder.gep(weights, [loop.index]))
            spread = ir.Constant(vector, ir.Undefined)
            for lane in range(LANES):
                spread = builder.insert_element(spread, weight, ir.IntType(32)(lane))
            term = builder.fmul(spread, builder.load(builder.gep(rows, [other]), align=8))
            builder.store(builder.fadd(builder.load(total), term), total)
        builder.store(builder.load(total), target, align=8)

    return types.void(x, row, columns, values, begin, end), generate

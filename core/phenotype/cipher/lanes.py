"""A row of a matrix as one SIMD vector inside a kernel. Numba does not vectorize a loop this short by itself."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import DTypeLike, NDArray
from scipy import sparse

from ...base.arrays import Ints, kernel

LANES = 16
CACHE_LINE = 64
Rows = NDArray[np.floating[Any]]
Matrix = tuple[NDArray[np.uint32], NDArray[np.uint32], Rows]
"""The arrays of a CSR matrix."""


class _Lanes(types.Type):
    def __init__(self, number: Any) -> None:
        self.vector = ir.VectorType(ir.FloatType() if number == types.float32 else ir.DoubleType(), LANES)
        super().__init__(f"Lanes({number})")


register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.vector))


def zero_rows(*shape: int, dtype: DTypeLike = np.float32) -> Rows:
    """Zeros of this shape by LANES, with each row at the start of a cache line."""
    size = int(np.prod(shape)) * LANES
    memory = np.zeros(size + LANES, dtype)
    start = -memory.ctypes.data % CACHE_LINE // memory.itemsize
    return memory[start : start + size].reshape(*shape, LANES)


def as_matrix(matrix: sparse.csr_array, dtype: DTypeLike) -> Matrix:
    return matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32), matrix.data.astype(dtype)


def predictable_order(matrix: sparse.csr_array) -> Ints:
    """An order of the nodes in which a row is as long as the last, and so are its halves on each side of the diagonal.

    The processor then foresees where each row ends, which saves a third of the time.
    """
    lengths = np.diff(matrix.indptr)
    rows = np.repeat(np.arange(len(lengths)), lengths)
    return np.lexsort((np.bincount(rows, lengths[matrix.indices] < lengths[rows], len(lengths)), lengths))


def _address(context: Any, builder: Any, kind: Any, rows: Any, row: Any) -> Any:
    data = context.make_array(kind)(context, builder, rows).data
    return builder.gep(builder.bitcast(data, _Lanes(kind.dtype).vector.as_pointer()), [row])


@intrinsic
def _load(_: Any, rows: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, rows, *arguments), align=4)

    return _Lanes(rows.dtype)(rows, types.int64), generate


@intrinsic
def _store(_: Any, rows: Any, row: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, rows, *arguments[:2]), align=4)

    return types.void(rows, types.int64, _Lanes(rows.dtype)), generate


@intrinsic
def _zeros(_: Any, rows: Any) -> Any:
    return _Lanes(rows.dtype)(rows), lambda *_: ir.Constant(_Lanes(rows.dtype).vector, None)


@intrinsic
def _plus_row_product(_: Any, value: Any, rows: Any, row: Any, matrix: Any) -> Any:
    """As a Python function this would count references to its arrays at every row, which costs more than the sum."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        starts, columns, weights = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(matrix, cgutils.unpack_tuple(builder, arguments[3]), strict=True)
        )

        def index(array: Any, place: Any) -> Any:
            return builder.zext(builder.load(builder.gep(array, [place])), ir.IntType(64))

        total = cgutils.alloca_once_value(builder, arguments[0])
        end = index(starts, builder.add(arguments[2], ir.IntType(64)(1)))
        with cgutils.for_range(builder, end, start=index(starts, arguments[2])) as loop:
            weight, spread = builder.load(builder.gep(weights, [loop.index])), ir.Constant(value.vector, ir.Undefined)
            for lane in range(LANES):
                spread = builder.insert_element(spread, weight, ir.IntType(32)(lane))
            other = builder.load(_address(context, builder, rows, arguments[1], index(columns, loop.index)), align=4)
            builder.store(builder.fadd(builder.load(total), builder.fmul(spread, other)), total)
        return builder.load(total)

    return value(value, rows, types.int64, matrix), generate


def _define(function: Callable[..., Any], instruction: str) -> None:
    @intrinsic
    def generated(_: Any, a: Any, b: Any) -> Any:
        return a(a, b), lambda context, builder, signature, pair: getattr(builder, instruction)(*pair)

    apply: Any = generated
    overload(function)(lambda a, b: (lambda a, b: apply(a, b)) if isinstance(a, _Lanes) and a == b else None)


for _function, _instruction in ((operator.add, "fadd"), (operator.sub, "fsub"), (operator.mul, "fmul")):
    _define(_function, _instruction)

# Only kernels can call these.
zeros: Any = _zeros  # (rows): a vector of their precision
load: Any = _load  # (rows, row)
store: Any = _store  # (rows, row, vector)
plus_row_product: Any = _plus_row_product  # (vector, rows, row, matrix): vector + matrix[row] @ rows


@kernel
def multiply(matrix: Matrix, rows: Rows, product: Rows) -> None:
    for row in range(len(product)):
        store(product, row, plus_row_product(zeros(rows), rows, row, matrix))

"""Array types, and the decorator that every compiled kernel uses."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Names = NDArray[np.object_]

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile once, keep the result on disk, and release the GIL so that threads use every core."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))

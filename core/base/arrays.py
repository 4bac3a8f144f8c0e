"""Array types, and the decorator that every compiled kernel uses."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numpy.typing import NDArray

from .folders import cache_folder

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Names = NDArray[np.object_]

Function = TypeVar("Function", bound=Callable[..., Any])
# No kernel is passed to C, so that wrapper need not be compiled.
OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


class _Cache(FunctionCache):
    """Numba's cache, in our cache folder unless NUMBA_CACHE_DIR names one. Its faults cost only time."""

    def __init__(self, function: Callable[..., Any]) -> None:
        # Numba reads its setting here and no later, so other libraries' kernels are not affected.
        config: Any = numba.config
        setting = config.CACHE_DIR
        config.CACHE_DIR = os.environ.get("NUMBA_CACHE_DIR") or str(cache_folder() / "numba")
        try:
            super().__init__(function)
        finally:
            config.CACHE_DIR = setting

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first import all that its compiler knows. Compiled code needs only the runtime.
        rtsys.initialize(context)
        try:
            return self._load_overload(signature, context)
        except Exception:  # a damaged pickle can raise anything
            advice = "The compiled code in %s is damaged, and is compiled again. If this recurs, delete that folder."
            logging.getLogger(__name__).warning(advice, self.cache_path)
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that could not be replaced
            super().save_overload(*arguments)


def kernel(function: Function) -> Function:
    """Compile once, keep the result on disk, and release the GIL so that threads use every core.

    Write plain loops, over arrays that the caller made. Numba compiles every NumPy function that a kernel calls, once
    for each type, and for `a[:] = b` even its strings. A first run waits for all of that.
    """
    compiled: Any = numba.njit(**OPTIONS)(function)
    with suppress(RuntimeError):  # no folder can be written, so it is compiled at each start
        compiled._cache = _Cache(function)
    return cast(Function, compiled)

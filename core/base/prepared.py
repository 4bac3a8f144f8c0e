"""Results that follow from the built-in data alone. They are made once, and wait in the cache folder for later runs."""

import hashlib
import io
import mmap
import os
import pickle
import shutil
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache, wraps
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
import pandas as pd
import pyarrow as pa
import scipy

from .atomic import write_atomically
from .folders import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])
Plain = str | int | None
CORE = Path(__file__).parents[1]
KEPT_INSTALLATIONS = 2
DIGITS = 16
FOLDERS = "prepared-" + "[0-9a-f]" * DIGITS  # the user may have chosen a cache folder that holds other things
ALIGNMENT = 64
WORD = np.dtype(np.uint64)


class _Recipe(NamedTuple):
    name: str
    call: tuple[str, str, tuple[Any, ...]]
    """The function's module, its name, and the arguments."""


_functions: dict[tuple[str, str], Callable[..., Any]] = {}
_results: dict[str, Any] = {}
_recipes: dict[int, _Recipe] = {}
"""By the id of the result, which lives as long as the process."""
_locks: dict[str, threading.Lock] = defaultdict(threading.Lock)


def prepared(*, others: int = 0) -> Callable[[Function], Function]:
    """Keep a function's result on disk, if each argument is itself a prepared result, or a name that we chose.

    A user's dataset is neither, so nothing of it is written; the last few `others` results stay in memory. Never pass
    a user's text. Keyword arguments, such as a progress, must not change the result. Results are shared: change none.
    """

    def decorate(function: Function) -> Function:
        place = function.__module__, function.__qualname__
        for_others = lru_cache(others)(function) if others else function

        @wraps(function)
        def look_up(*arguments: Any, **resources: Any) -> Any:
            names = [repr(each) if isinstance(each, Plain) else prepared_name(each) for each in arguments]
            if not all(names):
                return for_others(*arguments, **resources)
            name = f"{'.'.join(place)}({', '.join(names)})"
            with _locks[name]:
                if name not in _results:
                    file = _folder() / f"{function.__name__.strip('_')}-{_digest(name)}"
                    result = _read_or_make(file, lambda: function(*arguments, **resources))
                    _results[name] = result
                    _recipes.setdefault(id(result), _Recipe(name, (*place, arguments)))
            return _results[name]

        _functions[place] = look_up
        return cast(Function, look_up)

    return decorate


def prepared_name(value: object) -> str:
    """What tells a prepared result from all others; "" for any other object."""
    return recipe.name if (recipe := _recipes.get(id(value))) else ""


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:DIGITS]


@cache
def _folder() -> Path:
    """A folder for this very code, these tables and these libraries, so that no result outlives what made it."""
    libraries = sys.version, np.__version__, pd.__version__, pa.__version__, scipy.__version__
    return cache_folder() / f"prepared-{_digest(repr([libraries, sorted(_stamps(CORE))]))}"


def _stamps(folder: str | Path) -> Iterator[tuple[str, int, int]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith((".py", ".parquet")):
                yield entry.name, entry.stat().st_size, entry.stat().st_mtime_ns
            elif entry.is_dir() and entry.name != "__pycache__":
                yield from _stamps(entry.path)


def _read_or_make(file: Path, make: Callable[[], Any]) -> Any:
    with suppress(OSError, ValueError):  # not made yet, or damaged
        return _read(file)
    result = make()
    with suppress(OSError):  # a full or read-only cache only costs time
        if not file.parent.exists():
            file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            _forget_old_installations(file.parent.parent)
        write_atomically(file, _packed(result), durable=False)
    return result


def _forget_old_installations(parent: Path) -> None:
    for folder in sorted(parent.glob(FOLDERS), key=lambda each: each.stat().st_mtime)[:-KEPT_INSTALLATIONS]:
        shutil.rmtree(folder, ignore_errors=True)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """Another prepared result is written as the call that gives it, so that all go on sharing one copy."""
        recipe = _recipes.get(id(value))
        return (_result_of, recipe.call) if recipe else NotImplemented


def _result_of(module: str, function: str, arguments: tuple[Any, ...]) -> Any:
    import_module(module)
    return _functions[module, function](*arguments)


def _packed(result: Any) -> bytes:
    """The number of parts and their sizes; the pickle and its arrays, each aligned; and a checksum of all that."""
    arrays: list[pickle.PickleBuffer] = []
    _Pickler(objects := io.BytesIO(), protocol=5, buffer_callback=arrays.append).dump(result)
    parts = [objects.getbuffer(), *(array.raw() for array in arrays)]
    header = memoryview(np.array([len(parts), *map(len, parts)], WORD).tobytes())
    content = b"".join(piece for part in (header, *parts) for piece in (part, bytes(-len(part) % ALIGNMENT)))
    return content + _checksum(np.frombuffer(content, WORD)).tobytes()


def _read(file: Path) -> Any:
    with file.open("rb") as stream:
        content = memoryview(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_COPY))
    words = np.frombuffer(content, WORD)
    if _checksum(words[:-1]) != words[-1]:
        raise ValueError(f"{file} is damaged.")
    start, parts = 0, []
    for size in [WORD.itemsize * (1 + int(words[0])), *words[1 : 1 + words[0]].tolist()]:
        parts.append(content[start : start + size])
        start += size + -size % ALIGNMENT
    return pickle.loads(parts[1], buffers=parts[2:])


def _checksum(words: np.ndarray) -> np.uint64:
    """A plain sum, since a CRC of these arrays would take longer than most commands. The length tells a zeroed file."""
    return words.sum(initial=len(words) + 1)

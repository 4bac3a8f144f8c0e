"""A cache, bounded in bytes, for results that several threads may ask for at once."""

import copy
import sys
import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd

from .prepared import prepared_name
from .progress import SILENT, Progress

T = TypeVar("T")
# Results grow cached properties after they are measured, and hold on to earlier ones that have left the cache.
LEAST_BYTES = 2**18
SAMPLE = 64
HELD_ON_TOP = 4


@dataclass(eq=False)
class _Slot:
    account: str
    lock: threading.Lock = field(default_factory=threading.Lock)
    values: list[Any] = field(default_factory=list)
    progress: Progress = SILENT
    size: int = 0
    parts: set[int] = field(default_factory=set)
    """The ids of the objects that its size covers."""


class Memo:
    """Keeps the results used last. A result is computed once; others who want it meanwhile wait for it.

    When it holds more than `most_bytes`, or one account more than `most_each`, the account that holds most loses its
    oldest results. A few results that each take over a third of `most_each` are held on top. The study, curve and
    reruns of a huge network would otherwise push each other out, and be computed again at every step.
    """

    def __init__(self, most_bytes: int = 2**30, most_each: int | None = None) -> None:
        self._most_bytes, self._most_each = most_bytes, most_each or most_bytes
        self._slots: OrderedDict[Hashable, _Slot] = OrderedDict()
        self._sizes: Counter[str] = Counter()
        self._measured: set[int] = set()
        self._lock = threading.Lock()
        self._account, self._private = "", False

    def account(self, name: str, *, private: bool = False) -> Self:
        """The same cache, with new results counted under a name. Private results are found under that name alone."""
        other = copy.copy(self)
        other._account, other._private = name, private
        return other

    @property
    def size(self) -> int:
        """The bytes held, in all accounts."""
        return self._sizes.total()

    def get(self, key: Hashable, compute: Callable[[], T], progress: Progress = SILENT) -> T:
        """A caller that must wait sees the other's progress in its own, and can be cancelled meanwhile."""
        key = self._full(key)
        while True:
            with self._lock:
                slot = self._slots.setdefault(key, _Slot(self._account))
                self._slots.move_to_end(key)
            while not slot.lock.acquire(timeout=0.05):
                progress.follow(slot.progress)
            try:
                if not slot.values and self._slots.get(key) is slot:
                    self._fill(key, slot, compute, progress)
                if slot.values:  # otherwise the one who computed it failed or was cancelled
                    return slot.values[0]
            finally:
                slot.lock.release()

    def peek(self, key: Hashable) -> Any:
        """The result if it is ready, or else None."""
        with self._lock:
            slot = self._slots.get(key := self._full(key))
            if slot is None or not slot.values:
                return None
            self._slots.move_to_end(key)
            return slot.values[0]

    def _full(self, key: Hashable) -> Hashable:
        return self._account if self._private else None, key

    def _fill(self, key: Hashable, slot: _Slot, compute: Callable[[], Any], progress: Progress) -> None:
        slot.progress = progress
        try:
            value = compute()
        except BaseException:
            with self._lock:
                del self._slots[key]
            raise
        finally:
            slot.progress = SILENT
        size = max(LEAST_BYTES, _bytes_of(value, self._measured, slot.parts))
        with self._lock:
            slot.values, slot.size = [value], size
            self._measured |= slot.parts
            self._sizes[slot.account] += size
            self._make_room(slot)

    def _is_overfull(self) -> bool:
        sizes = self._sizes.copy()
        for slot in [slot for slot in self._slots.values() if 3 * slot.size > self._most_each][-HELD_ON_TOP:]:
            sizes[slot.account] -= slot.size
        return sizes.total() > self._most_bytes or max(sizes.values(), default=0) > self._most_each

    def _make_room(self, newest: _Slot) -> None:
        while self._is_overfull():
            done = [(key, slot) for key, slot in self._slots.items() if slot.size and slot is not newest]
            if not done:
                return
            key, slot = max(done, key=lambda item: self._sizes[item[1].account])
            del self._slots[key]
            self._measured -= slot.parts
            self._sizes -= Counter({slot.account: slot.size})


def _bytes_of(value: Any, measured: set[int], parts: set[int]) -> int:
    """An estimate that counts each object once: results point to each other. Long collections are sampled."""
    if isinstance(value, str | bytes | int | float | None):
        return sys.getsizeof(value)
    if id(value) in measured or id(value) in parts or isinstance(value, Memo | Progress) or callable(value):
        return 0
    if prepared_name(value):  # it stays whatever the cache drops
        return 0
    parts.add(id(value))
    if isinstance(value, pd.DataFrame | pd.Series):
        return int(np.sum(value.memory_usage()))
    if isinstance(value, np.ndarray):
        return value.nbytes
    items = value if isinstance(value, list | tuple | set | frozenset | dict) else getattr(value, "__dict__", {})
    sample = list(islice(items.copy().values() if isinstance(items, dict) else items, SAMPLE))
    inside = sum(_bytes_of(item, measured, parts) for item in sample)
    return sys.getsizeof(items) + inside * len(items) // max(len(sample), 1)

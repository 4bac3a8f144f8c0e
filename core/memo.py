"""A bounded cache for results that several threads may ask for at once."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from .progress import SILENT, Progress

T = TypeVar("T")


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    values: list[Any] = field(default_factory=list)
    progress: Progress = SILENT


class Memo:
    """Keeps the results used last. A result is computed once; others who want it meanwhile wait for it."""

    def __init__(self, size: int = 32) -> None:
        self._size = size
        self._slots: OrderedDict[Hashable, _Slot] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, compute: Callable[[], T], progress: Progress = SILENT) -> T:
        """A caller that must wait sees the other's progress in its own, and can be cancelled meanwhile."""
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
            while len(self._slots) > self._size:
                self._slots.popitem(last=False)
        while not slot.lock.acquire(timeout=0.1):
            progress.follow(slot.progress)
        try:
            if not slot.values:
                slot.progress = progress
                slot.values.append(compute())
            return slot.values[0]
        finally:
            slot.progress = SILENT
            slot.lock.release()

    def peek(self, key: Hashable) -> Any:
        """The result if it is ready, or else None."""
        with self._lock:
            slot = self._slots.get(key)
            if slot is None or not slot.values:
                return None
            self._slots.move_to_end(key)
            return slot.values[0]

"""Knowing when Numba compiles, so that a command or a page can say why a first run is slow."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from numba.core import event

COMPILING = "Compiling code, which later runs will reuse"


class Compiling(event.Listener):
    """One kernel's compiling holds that of the kernels that it calls. Numba compiles in one thread at a time."""

    def __init__(self, on_change: Callable[[bool], None] = lambda is_active: None) -> None:
        self._on_change, self._depth = on_change, 0

    @property
    def is_active(self) -> bool:
        return self._depth > 0

    def listening(self) -> AbstractContextManager[object]:
        return event.install_listener("numba:compile", self)

    def on_start(self, _: event.Event) -> None:
        self._depth += 1
        self._on_change(True)

    def on_end(self, _: event.Event) -> None:
        self._depth = max(0, self._depth - 1)
        self._on_change(self.is_active)

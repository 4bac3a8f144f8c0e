"""The Isinglass library. docs/library.md shows how the pieces fit, and library.py lists the names.

They are imported when the first is asked for, so that a command loads only the files that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .library import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        library = import_module(".library", __name__)
        if name not in ("__all__", *library.__all__):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(library, name)

    def __dir__() -> list[str]:
        return __getattr__("__all__")

"""Where Isinglass keeps things on the user's machine."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path


def data_folder() -> Path:
    return Path(os.environ.get("ISINGLASS_DATA") or user_data_path("isinglass", appauthor=False))


def cache_folder() -> Path:
    return Path(os.environ.get("ISINGLASS_CACHE") or user_cache_path("isinglass", appauthor=False))

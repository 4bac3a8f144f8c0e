"""Many score files in one command: a folder each, one summary table, and no work done twice."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from ..core import InputError
from ..core.data.atomic import write_atomically
from ..core.data.readers.source import EXTENSIONS
from ..core.export.tables import to_tsv
from .console import complain, say

Analyze = Callable[[str | None, Path, bool], dict[str, Any]]
"""Takes a score file, its folder and whether an earlier result may stand; returns its summary."""


def run_each(files: list[str], out: Path, analyze: Analyze) -> None:
    if len(files) < 2:
        analyze(files[0] if files else None, out, False)
        return
    out.mkdir(parents=True, exist_ok=True)
    rows = []
    for file, folder in zip(files, _folder_names(files), strict=True):
        row = {"file": file, "folder": folder, "status": "done", "error": None}
        try:
            row |= analyze(file, out / folder, True)
        except (InputError, OSError) as problem:
            complain(problem)
            row |= {"status": "failed", "error": str(problem)}
        rows.append(row)
        write_atomically(out / "summary.tsv", to_tsv(pd.DataFrame(rows).convert_dtypes()))
    say(f"Wrote {out / 'summary.tsv'}")
    if failed := sum(row["status"] == "failed" for row in rows):
        raise InputError(
            f"{failed} of {len(files)} files could not be analyzed; summary.tsv says why. The rest are done."
        )


def _folder_names(files: list[str]) -> list[str]:
    """Safe names, distinct even where the file system ignores case."""
    names: list[str] = []
    for file in files:
        stem = re.sub(r"[^\w.-]+", "_", EXTENSIONS.sub("", Path(file).name)).strip("._-")[:100] or "study"
        name, copy = stem, 1
        while name.lower() in {"summary.tsv", *map(str.lower, names)}:
            copy += 1
            name = f"{stem}-{copy}"
        names.append(name)
    return names

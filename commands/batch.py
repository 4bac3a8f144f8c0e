"""Many score files in one command: a folder each, one summary table, and no work done twice."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from ..core.base.atomic import write_atomically
from ..core.base.errors import InputError
from ..core.data.files.source import EXTENSIONS
from ..core.reporting.tables import to_tsv
from . import out_folder
from .console import complain, say
from .out_folder import RECORD, SUMMARY, SUMMARY_COLUMNS, FolderUnchanged
from .run import ExportsMissing
from .spelling import with_options

Analyze = Callable[[str | None, Path, bool], dict[str, Any]]
"""Takes a score file, its folder and whether an earlier result may stand; returns its summary."""


def run_each(files: list[str], out: Path, analyze: Analyze) -> None:
    if len(files) < 2:
        analyze(files[0] if files else None, out, False)
        return
    folders = _folder_names(files)
    rows: list[dict[str, Any]] = [
        dict(zip(SUMMARY_COLUMNS, (*names, "waiting", None), strict=True)) for names in zip(files, folders, strict=True)
    ]

    def write_summary() -> None:
        write_atomically(out / SUMMARY, to_tsv(pd.DataFrame(rows).convert_dtypes()))

    with out_folder.only_writer(out):
        _make_room(out, folders, files)
        write_summary()  # it lists every folder from the start, so that an interrupted batch is recognized
        for row in rows:
            folder = out / row["folder"]
            try:
                row |= {"status": "done"} | analyze(row["file"], folder, True)
            except (InputError, OSError) as problem:
                complain(problem)
                row |= {"status": "failed", "error": with_options(problem)}
                if not isinstance(problem, ExportsMissing):
                    # An earlier result must not pass for this file's. If it cannot move, the row still says "failed".
                    with suppress(FolderUnchanged):
                        out_folder.set_aside(folder, out_folder.run_files(folder))
            write_summary()
    say(f"Wrote {out / SUMMARY}")
    if failed := sum(row["status"] == "failed" for row in rows):
        raise InputError(f"{failed} of {len(files)} files failed; summary.tsv says why. The rest are done.")


def _make_room(out: Path, folders: list[str], files: list[str]) -> None:
    """Set aside a single run, and the studies of an earlier batch that this one does not have."""
    studies = out_folder.batch_studies(out)
    leaving = out_folder.study_files(out, [study for study in studies or [] if study not in folders])
    earlier = [*out_folder.run_files(out), *leaving]
    if leaving or studies is None:
        earlier.append(SUMMARY)
    given = {Path(file).resolve() for file in files}
    inputs = {out_folder.checksum(out / name) for name in earlier if (out / name).resolve() in given}
    out_folder.set_aside(out, earlier, inputs)


def _folder_names(files: list[str]) -> list[str]:
    """Safe names, distinct even where the file system ignores case."""
    names: list[str] = []
    for file in files:
        stem = re.sub(r"[^\w.-]+", "_", EXTENSIONS.sub("", Path(file).name)).strip("._-")[:100] or "study"
        name, copy = stem, 1
        while name.lower() in {SUMMARY, RECORD, *map(str.lower, names)}:
            copy += 1
            name = f"{stem}-{copy}"
        names.append(name)
    return names

"""An --out folder holds one run, or one batch. What an earlier one left there is moved into a subfolder."""

import csv
import hashlib
import json
import shutil
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from ..core.base.atomic import lock
from ..core.base.errors import InputError
from .console import say

RECORD = "run.json"
SUMMARY = "summary.tsv"
SUMMARY_COLUMNS = ["file", "folder", "status", "error"]
EARLIER, NEWER = "earlier-", "newer-"
OWNER_ONLY_FILE, OWNER_ONLY_FOLDER = 0o600, 0o700


class FolderUnchanged(InputError):
    """A file could not be moved, so all were left as they were."""


def check_is_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give a folder with --out.")


@contextmanager
def only_writer(folder: Path, *, private: bool = False) -> Iterator[None]:
    check_is_folder(folder)
    folder.mkdir(OWNER_ONLY_FOLDER if private else 0o777, parents=True, exist_ok=True)
    with lock(folder / ".isinglass.lock", lambda: say(f"Waiting for another run, which is writing into {folder}.")):
        yield


def checksum(path: Path) -> str | None:
    with suppress(OSError), path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
    return None


def read_record(folder: Path) -> dict[str, Any]:
    """The folder's run.json; empty if it has none that Isinglass wrote."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        record = json.loads((folder / RECORD).read_bytes())
        if "isinglass" in record["versions"] and isinstance(record["files"], list):
            return record
    return {}


def _children(names: Iterable[object]) -> list[str]:
    """A record that was edited or damaged must not lead out of its folder."""
    return [name for name in names if isinstance(name, str) and name not in ("", "..") and Path(name).name == name]


def run_files(folder: Path) -> list[str]:
    """The files of the run in a folder, its record last."""
    record = read_record(folder)
    return [*_children(record["files"]), RECORD] if record else []


def batch_studies(folder: Path) -> list[str] | None:
    """The subfolders of the batch in a folder; None if it holds no batch."""
    with suppress(OSError, ValueError, csv.Error), (folder / SUMMARY).open(encoding="utf-8", newline="") as stream:
        table = csv.DictReader(stream, delimiter="\t")
        if list(table.fieldnames or [])[: len(SUMMARY_COLUMNS)] == SUMMARY_COLUMNS:
            return _children(row["folder"] for row in table)
    return None


def study_files(folder: Path, studies: Iterable[str]) -> list[str]:
    return [f"{study}/{name}" for study in studies for name in run_files(folder / study)]


def unused_subfolder(folder: Path, prefix: str) -> Path:
    return next(path for number in count(1) if not (path := folder / f"{prefix}{number}").exists())


def set_aside(
    folder: Path, names: Iterable[str], inputs: Container[str | None] = (), arriving: Sequence[Path] = ()
) -> None:
    """Move these files into a new subfolder, and the `arriving` ones into the folder: all of them, or none.

    A file whose checksum is among the `inputs` also stays where it is, unless an arriving one has its name.
    """
    target = unused_subfolder(folder, EARLIER)
    leaving = replace_files(folder, names, target, arriving)
    for name in leaving:
        place = folder / name
        if inputs and not place.exists() and checksum(target / name) in inputs:
            shutil.copy2(target / name, place)
        if place.parent != folder:
            with suppress(OSError):  # a study's folder goes only if it is empty
                place.parent.rmdir()
    if leaving:
        say(f"Moved the earlier results in {folder} to {target}")


def replace_files(folder: Path, names: Iterable[str], target: Path, arriving: Sequence[Path]) -> list[str]:
    """Move those of the named files that exist into `target`, then the `arriving` ones in. Returns the former."""
    leaving = [name for name in dict.fromkeys(names) if (folder / name).is_file()]
    moves = [(folder / name, target / name) for name in leaving] + [(path, folder / path.name) for path in arriving]
    # Each step registers its undoing. A rename either happens or does not, where a copy and delete could do half.
    with ExitStack() as undo:
        for source, destination in moves:
            for parent in (target, destination.parent):
                if leaving and not parent.exists():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            try:
                source.rename(destination)
            except OSError as problem:
                stuck = destination if source in arriving else source
                raise FolderUnchanged(
                    f"{stuck} cannot be replaced ({problem.strerror}); another program may have it open. "
                    f"The earlier results in {folder} are as they were."
                ) from None
            undo.callback(destination.rename, source)
        undo.pop_all()
    return leaving

"""One run's output folder, with the run.json that says how it was made."""

import json
import math
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..core import InputError
from ..core.data.atomic import write_atomically
from ..core.data.datasets import Dataset
from ..core.export import provenance
from ..core.export.tables import to_tsv

RECORD = "run.json"


def parameters_of(*groups: Any, **others: Any) -> dict[str, Any]:
    return {name: value for group in groups for name, value in asdict(group).items()} | others


def _plain(value: Any) -> Any:
    """JSON has no NaN, and no NumPy numbers."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


class Run:
    """run.json is removed first and written last, so a folder that has one is complete."""

    def __init__(self, folder: Path, command: str, parameters: dict[str, Any]) -> None:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file. Give a folder with --out.")
        self.folder = folder
        self.seconds: dict[str, float] = {}
        self._record = {"command": command, "versions": provenance.versions(), "parameters": _plain(parameters)}
        self._files: list[str] = []

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds[name] = self.seconds.get(name, 0.0) + time.perf_counter() - started

    def uses(self, datasets: Iterable[Dataset]) -> None:
        self._record["inputs"] = provenance.inputs(datasets)

    def earlier_summary(self) -> dict[str, Any] | None:
        """The summary of a finished run in this folder with the same versions, parameters and inputs."""
        try:
            earlier = json.loads((self.folder / RECORD).read_bytes())
            whole = all((self.folder / name).is_file() for name in earlier["files"])
            same = all(earlier[key] == value for key, value in self._record.items())
            return earlier["summary"] if whole and same else None
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def write(self, name: str, content: bytes | str) -> None:
        if not self._files:
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / RECORD).unlink(missing_ok=True)
        write_atomically(self.folder / name, content)
        self._files.append(name)

    def write_tables(self, tables: Mapping[str, pd.DataFrame]) -> None:
        for name, frame in tables.items():
            self.write(f"{name}.tsv", to_tsv(frame))

    def write_json(self, name: str, content: dict[str, Any]) -> None:
        self.write(name, json.dumps(_plain(content), indent=2) + "\n")

    def finish(self, summary: dict[str, Any]) -> None:
        self.write_json(RECORD, self._record | {"seconds": self.seconds, "summary": summary, "files": self._files})

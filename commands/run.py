"""One run's output folder, with the run.json that says how it was made."""

import hashlib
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

from ..core.base.atomic import partial_folder, write_through
from ..core.base.errors import InputError
from ..core.data.datasets import Dataset
from ..core.reporting import provenance
from ..core.reporting.tables import to_tsv
from . import out_folder
from .out_folder import NEWER, OWNER_ONLY_FILE, RECORD, SUMMARY, FolderUnchanged


def parameters_of(*groups: Any, **others: object) -> dict[str, Any]:
    return {name: value for group in groups for name, value in asdict(group).items()} | others


def _plain(value: object) -> object:
    """JSON has no NaN, and no NumPy numbers."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    value = value.item() if isinstance(value, np.generic) else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _json(content: dict[str, Any]) -> str:
    return json.dumps(_plain(content), indent=2) + "\n"


class ExportsMissing(InputError):
    """The run's tables are in its folder, but not all that was asked for."""


class Run:
    """Nothing reaches the folder before `finish`, and run.json comes last, so a folder that has one is complete.

    A `private` run is about a patient. Only its owner can read its files, and run.json has no checksums of them:
    a few terms are quickly guessed from their checksum. So it is never taken for a repeat of an earlier run.
    """

    def __init__(self, folder: Path, command: str, parameters: dict[str, Any], *, private: bool = False) -> None:
        out_folder.check_is_folder(folder)
        self.folder = folder
        self.private = private
        self.seconds: dict[str, float] = {}
        self._record: dict[str, Any] = {"command": command, "versions": provenance.versions(), "parameters": parameters}
        self._files: dict[str, bytes] = {}
        self._failed: dict[str, Exception] = {}

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds[name] = self.seconds.get(name, 0.0) + time.perf_counter() - started

    def uses(self, datasets: Iterable[Dataset]) -> None:
        self._record["inputs"] = provenance.inputs(datasets)

    def earlier_summary(self) -> dict[str, Any] | None:
        """The summary of a run in this folder with the same versions, parameters and inputs, if its files are whole."""
        earlier = out_folder.read_record(self.folder)
        if self.private or "not_written" in earlier:
            return None
        if any(earlier.get(key) != value for key, value in json.loads(_json(self._record)).items()):
            return None
        found = {name: out_folder.checksum(self.folder / name) for name in out_folder.run_files(self.folder)[:-1]}
        return earlier.get("summary") if found == earlier.get("sha256") else None

    def write(self, name: str, content: bytes | str) -> None:
        self._files[name] = content.encode() if isinstance(content, str) else content

    def write_tables(self, tables: Mapping[str, pd.DataFrame]) -> None:
        for name, frame in tables.items():
            self.write(f"{name}.tsv", to_tsv(frame))

    def write_json(self, name: str, content: dict[str, Any]) -> None:
        self.write(name, _json(content))

    @contextmanager
    def extra(self, name: str) -> Iterator[None]:
        """Around the making of a picture or another export. If it fails, the tables are written all the same."""
        try:
            yield
        except Exception as problem:
            self._failed[name] = problem

    def finish(self, summary: dict[str, Any]) -> None:
        outcome = {"seconds": self.seconds, "summary": summary, "files": list(self._files)}
        if not self.private:
            outcome["sha256"] = {name: hashlib.sha256(content).hexdigest() for name, content in self._files.items()}
        if self._failed:
            outcome["not_written"] = list(self._failed)
        self.write_json(RECORD, self._record | outcome)
        with out_folder.only_writer(self.folder, private=self.private), partial_folder(self.folder) as partial:
            for name, content in self._files.items():
                write_through(partial / name, content, destined_for=self.folder / name)
                if self.private:
                    (partial / name).chmod(OWNER_ONLY_FILE)
            try:
                self._move_in(partial)
            except FolderUnchanged as problem:
                kept = partial.rename(out_folder.unused_subfolder(self.folder, NEWER))
                raise FolderUnchanged(f"{problem} This run's results are in {kept}.") from None
        self._report_failures()

    def _move_in(self, partial: Path) -> None:
        """Set aside all that this run would replace or stand beside, unless that is this very run, made before."""
        folder, earlier = self.folder, out_folder.run_files(self.folder)
        arriving = [partial / name for name in self._files]
        if {*earlier} == {*self._files} and self._repeats_earlier():
            out_folder.replace_files(folder, earlier, partial / "replaced", arriving)
            return
        if (studies := out_folder.batch_studies(folder)) is not None:
            earlier += [*out_folder.study_files(folder, studies), SUMMARY]
        inputs = {dataset["sha256"] for dataset in self._record.get("inputs", [])}
        out_folder.set_aside(folder, [*earlier, *self._files], inputs, arriving)

    def _repeats_earlier(self) -> bool:
        """Whether the record and the tables are the earlier run's. The other files hold their date, and so differ."""
        tables = (name for name in self._files if name.endswith(".tsv"))
        return self.earlier_summary() is not None and all(
            (self.folder / name).read_bytes() == self._files[name] for name in tables
        )

    def _report_failures(self) -> None:
        for problem in self._failed.values():
            if not isinstance(problem, InputError):
                problem.add_note(f"The tables were written to {self.folder}.")
                raise problem
        if self._failed:
            reasons = " ".join(f"{name} was not written. {problem}" for name, problem in self._failed.items())
            raise ExportsMissing(f"{reasons} All else is in {self.folder}.")

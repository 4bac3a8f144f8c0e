"""A dataset on disk: a folder with dataset.json and one Parquet file for each table.

What a release has stored must open in every later one. A change to the datasets' fields or columns needs a new
FORMAT_VERSION, a migration here, and a new sample in tests/fixtures.
"""

import json
import shutil
import tempfile
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from ..errors import InputError
from .atomic import write_atomically
from .datasets import Dataset, Reading

FORMAT_VERSION = 1
MANIFEST = "dataset.json"
D = TypeVar("D", bound=Dataset)


def write_dataset(dataset: Dataset, folder: Path, **labels: str) -> None:
    """Write beside `folder`, then move into place. `labels` are kept in the manifest."""
    folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    partial = Path(tempfile.mkdtemp(prefix=".partial-", dir=folder.parent))
    try:
        values = {field.name: getattr(dataset, field.name) for field in fields(dataset)}
        tables = [name for name, value in values.items() if isinstance(value, pd.DataFrame)]
        for name in tables:
            write_atomically(partial / f"{name}.parquet", values.pop(name).to_parquet(index=False))
        values["reading"] = asdict(dataset.reading)
        manifest = {
            "format": FORMAT_VERSION,
            "kind": dataset.kind,
            "labels": labels,
            "tables": tables,
            "values": values,
        }
        write_manifest(partial, manifest)
        shutil.rmtree(folder, ignore_errors=True)
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def write_manifest(folder: Path, manifest: dict[str, Any]) -> None:
    write_atomically(folder / MANIFEST, json.dumps(manifest, indent=1))


def read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        version = int(manifest["format"])
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError("This dataset is missing or damaged. Load its file again.") from None
    if version > FORMAT_VERSION:
        raise InputError("This dataset was stored by a newer Isinglass. Upgrade to open it.")
    return manifest


def read_dataset(folder: Path, dataset_type: type[D]) -> D:
    manifest = read_manifest(folder)
    values = manifest["values"]
    if manifest["kind"] != dataset_type.kind:
        raise InputError(f"{values['name']} is not {dataset_type.noun}.")
    try:
        tables = {name: pd.read_parquet(folder / f"{name}.parquet") for name in manifest["tables"]}
    except (OSError, ValueError):
        raise InputError(
            f"The stored copy of {values['name']} is damaged. Delete it and load its file again."
        ) from None
    return dataset_type(**values | tables | {"reading": Reading(**values["reading"])})

"""The user's loaded data, kept across restarts."""

import re
import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from ..errors import InputError
from .datasets import Dataset
from .folders import data_folder
from .stored_format import read_dataset, read_manifest, write_dataset, write_manifest

LOCAL_OWNER = "local"
NAME_LENGTH = 120
D = TypeVar("D", bound=Dataset)


@dataclass(frozen=True)
class Entry:
    id: str
    kind: str
    name: str
    owner: str
    added: str
    catalog_id: str


class Store:
    """Datasets under random ids. Knowing an id opens a dataset; only its owner lists, renames or deletes it."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or data_folder()) / "datasets"

    def add(self, dataset: Dataset, *, owner: str = LOCAL_OWNER, catalog_id: str = "") -> Entry:
        dataset_id = secrets.token_hex(16)
        added = datetime.now(UTC).isoformat()
        try:
            write_dataset(dataset, self.folder / dataset_id, owner=owner, added=added, catalog_id=catalog_id)
        except OSError as problem:
            raise InputError(
                f"The data folder cannot be written ({problem.strerror}). Free some space, or set ISINGLASS_DATA."
            ) from None
        return self.entry(dataset_id)

    def entry(self, dataset_id: str) -> Entry:
        manifest = read_manifest(self._folder_of(dataset_id))
        return Entry(dataset_id, manifest["kind"], manifest["values"]["name"], **manifest["labels"])

    def entries(self, owner: str = LOCAL_OWNER) -> list[Entry]:
        found = []
        for folder in self.folder.glob("[0-9a-f]*"):
            with suppress(InputError):  # deleted meanwhile, or stored by a newer release
                found.append(self.entry(folder.name))
        return sorted((entry for entry in found if entry.owner == owner), key=lambda entry: entry.added)

    def open(self, dataset_id: str, dataset_type: type[D]) -> D:
        return read_dataset(self._folder_of(dataset_id), dataset_type)

    def rename(self, dataset_id: str, name: str, *, owner: str = LOCAL_OWNER) -> None:
        name = " ".join(name.split())
        if not 0 < len(name) <= NAME_LENGTH:
            raise InputError(f"A name needs 1 to {NAME_LENGTH} characters.")
        folder = self._owned(dataset_id, owner)
        manifest = read_manifest(folder)
        manifest["values"]["name"] = name
        write_manifest(folder, manifest)

    def delete(self, dataset_id: str, *, owner: str = LOCAL_OWNER) -> None:
        # The rename takes it off the list in one step, however far the removal gets.
        shutil.rmtree(self._owned(dataset_id, owner).rename(self.folder / f".deleted-{dataset_id}"))

    def _folder_of(self, dataset_id: str) -> Path:
        if not re.fullmatch(r"[0-9a-f]{32}", dataset_id) or not (self.folder / dataset_id).is_dir():
            raise InputError("That dataset is not on this machine, or was deleted. Choose another, or load it again.")
        return self.folder / dataset_id

    def _owned(self, dataset_id: str, owner: str) -> Path:
        if self.entry(dataset_id).owner != owner:
            raise InputError("Only the visitor who loaded a dataset can rename or delete it.")
        return self.folder / dataset_id

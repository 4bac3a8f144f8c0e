"""The datasets that a page can name: built in, given on the command line, or stored. All go by id, never by path."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from ..core import InputError
from ..core.base.memo import Memo
from ..core.base.progress import SILENT, Progress
from ..core.base.wording import distinct
from ..core.data import built_in
from ..core.data.datasets import Dataset
from ..core.data.kinds import DATASET_TYPES
from ..core.data.store.store import Entry, Store


class Listed(NamedTuple):
    id: str
    kind: str
    name: str


class Library:
    def __init__(self, given: Iterable[Dataset], cache: Memo) -> None:
        self.store = Store()
        self._given = {self.id_of(dataset): dataset for dataset in given}
        self._cache = cache
        self._revisions: Counter[str] = Counter()
        self._public: Mapping[str, Listed] = {
            **{key: Listed(key, each.kind, each.name) for key, each in built_in.BUILT_IN.items()},
            **{key: Listed(key, dataset.kind, dataset.name) for key, dataset in self._given.items()},
        }

    @staticmethod
    def id_of(given: Dataset) -> str:
        return f"file-{given.kind}-{given.reading.sha256[:12]}"

    def is_public(self, dataset_id: str) -> bool:
        return dataset_id in self._public

    def describe(self, dataset_id: str) -> Listed:
        """Reads the store each time, and so notices a rename or a deletion."""
        return self._public.get(dataset_id) or _choice(self.store.entry(dataset_id))

    def usable(self, visitor: str) -> list[Entry]:
        return [entry for entry in self.store.entries(visitor) if not entry.problem]

    def choices(self, visitor: str, in_use: Iterable[str] = ()) -> list[Listed]:
        """What a visitor can pick, with namesakes numbered. One from someone's link is listed while it is in use."""
        every = dict.fromkeys([*self._public.values(), *map(_choice, self.usable(visitor)), *self.found(in_use)])
        kinds = {each.kind for each in every}
        names = {kind: iter(distinct(each.name for each in every if each.kind == kind)) for kind in kinds}
        return [each._replace(name=next(names[each.kind])) for each in every]

    def found(self, dataset_ids: Iterable[str]) -> Iterator[Listed]:
        for dataset_id in dataset_ids:
            with suppress(InputError):
                yield self.describe(dataset_id)

    def open(self, dataset_id: str, visitor: str, progress: Progress = SILENT) -> Dataset:
        if dataset_id in self._given:
            return self._given[dataset_id]
        if dataset_id in built_in.BUILT_IN:
            load = built_in.BUILT_IN[dataset_id].load
            return self._cache.get(
                dataset_id, lambda: built_in.hpo(progress=progress) if load is built_in.hpo else load(), progress
            )
        choice = self.describe(dataset_id)
        cache = self._cache.account(visitor, private=True)
        return cache.get(choice, lambda: self.store.open(dataset_id, DATASET_TYPES[choice.kind]), progress)

    def changed(self, visitor: str) -> None:
        self._revisions[visitor] += 1

    def revision(self, visitor: str) -> int:
        """Changes when the visitor adds, renames or deletes a dataset."""
        return self._revisions[visitor]


def _choice(entry: Entry) -> Listed:
    if entry.problem:
        raise InputError(f"That dataset is {entry.problem}. Choose another, or load it again.")
    return Listed(entry.id, entry.kind, entry.name)

"""The view: everything that the browser holds, and that the address restores."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Protocol, TypeVar

from ..core import Analysis
from ..core.base.memo import Memo
from ..core.base.progress import SILENT, Progress
from ..core.base.workers import Workers
from ..core.data.datasets import Dataset
from ..core.data.store.store import LOCAL_OWNER
from .fields import Field, Values
from .library import Library
from .uploads import Uploads

CACHE_BYTES, EACH_VISITORS_BYTES = 700 * 2**20, 300 * 2**20


class _Named(Protocol):
    @property
    def name(self) -> str: ...


Record = TypeVar("Record", bound=_Named)


class Holdings:
    """What every view draws on: each screen's fields, the datasets, the cache and the uploads.

    `inputs` are the fields that the analysis depends on, and `arguments` give its other arguments.
    """

    def __init__(
        self,
        fields_of: Mapping[str, Sequence[Field]],
        inputs: Sequence[Field],
        opening: Mapping[str, object],
        arguments: Sequence[Callable[["View"], Values]],
        workers: Workers,
    ) -> None:
        self.fields_of, self.inputs, self.arguments, self.workers = fields_of, inputs, arguments, workers
        self.fields = by_name([field for fields in fields_of.values() for field in fields])
        opening = {name: value for name, value in opening.items() if value is not None}
        given = [each for value in opening.values() for each in _as_tuple(value) if isinstance(each, Dataset)]
        self.cache, self.uploads = Memo(CACHE_BYTES, EACH_VISITORS_BYTES), Uploads()
        self.library = Library(given, self.cache)
        self.defaults = {name: field.default for name, field in self.fields.items()}
        self.defaults |= {name: self.fields[name].parse(_with_ids(value)) for name, value in opening.items()}

    def without(self, field: Field, dataset_id: str) -> Values:
        """The change of view that takes a dataset out of a field."""
        return {f"{field.name}-": dataset_id} if field.holds is tuple else {field.name: self.defaults[field.name]}

    def ids_in(self, values: Mapping[str, Any]) -> list[str]:
        return [each for name, value in values.items() for each in self.fields[name].dataset_ids(value)]

    def cache_for(self, view: "View") -> Memo:
        """Visitors share what is made from public data alone. Either way it counts against the one who asked."""
        personal = any(value for name, value in view.values.items() if self.fields[name].kept_in == "fragment")
        stored = not all(map(self.library.is_public, self.ids_in(view.values)))
        return self.cache.account(view.visitor, private=view.visitor != LOCAL_OWNER and (personal or stored))


class View:
    """The fields that one panel or action may read, as attributes, and the way to the datasets that they name."""

    def __init__(self, workspace: Holdings, values: Mapping[str, Any], visitor: str, progress: Progress = SILENT):
        self.workspace, self.values, self.visitor, self.progress = workspace, values, visitor, progress

    def __getattr__(self, name: str) -> Any:
        if name not in self.values:
            raise AttributeError(f"A panel that reads the field {name!r} must name it in `uses`.")
        return self.values[name]

    def datasets(self, name: str) -> tuple[Any, ...]:
        """The datasets that a field names."""
        field = self.workspace.fields[name]
        ids = field.dataset_ids(getattr(self, name))
        return tuple(self.workspace.library.open(each, self.visitor, self.progress) for each in ids)

    def dataset(self, name: str) -> Any:
        """The dataset that a field names, or None."""
        return next(iter(self.datasets(name)), None)

    @property
    def resources(self) -> Values:
        """The `workers`, `progress` and `cache` of any analysis that is built for this view."""
        return {"workers": self.workspace.workers, "progress": self.progress, "cache": self.workspace.cache_for(self)}

    @cached_property
    def analysis(self) -> Analysis:
        """Inputs that the panel ignores have their defaults here."""
        workspace = self.workspace
        view = View(workspace, {**workspace.defaults, **self.values}, self.visitor, self.progress)
        arguments = {field.argument: view._argument(field) for field in workspace.inputs if field.argument}
        for further in workspace.arguments:
            arguments |= further(view)
        return Analysis(**arguments, **view.resources)

    def _argument(self, field: Field) -> Any:
        if not field.kinds:
            return self.values[field.name]
        return self.datasets(field.name) if field.holds is tuple else self.dataset(field.name)


def by_name(records: Sequence[Record]) -> dict[str, Record]:
    if twice := [name for name, count in Counter(record.name for record in records).items() if count > 1]:
        raise ValueError(f"Declared twice: {', '.join(twice)}.")
    return {record.name: record for record in records}


def _as_tuple(value: object) -> tuple[object, ...]:
    return value if isinstance(value, tuple) else (value,)


def _with_ids(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(map(_with_ids, value))
    return Library.id_of(value) if isinstance(value, Dataset) else value

"""Frozen sets of parameters whose results are computed when first asked for, and shared while they hold."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import KW_ONLY, fields
from typing import Any, Generic, Self, TypeVar, overload

from ..base.memo import Memo
from ..base.progress import SILENT, Progress
from ..base.workers import LOCAL, Workers
from ..data.datasets import Dataset, fingerprint
from .parameters import Converted, with_parameters

T = TypeVar("T")
# These say how results are computed and kept, and change none of them.
RESOURCES = ("workers", "progress", "cache")
NAMES = "names"
EVERYTHING = "everything"
"""The need of a result that gathers others: every parameter, and the datasets' names."""


def _key_of(value: Any) -> Hashable:
    if isinstance(value, Dataset):
        return fingerprint(value)
    if isinstance(value, Lazy):
        return _key_of((type(value), *value.parameters.values()))
    return tuple(map(_key_of, value)) if isinstance(value, tuple) else value


def _datasets_in(value: Any) -> Iterator[Dataset]:
    if isinstance(value, Dataset):
        yield value
    elif isinstance(value, Lazy | tuple):
        for part in value.parameters.values() if isinstance(value, Lazy) else value:
            yield from _datasets_in(part)


def _as_memo(analysis: object, given: Memo | None) -> Memo:
    return Memo() if given is None else given


@with_parameters
class Lazy:
    """A subclass declares its parameters as fields, under `with_parameters`."""

    _: KW_ONLY
    workers: Workers = LOCAL
    progress: Progress = SILENT
    cache: Converted[Memo | None, Memo] = Converted(_as_memo)

    @property
    def parameters(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in RESOURCES}

    @property
    def datasets(self) -> list[Dataset]:
        """The datasets among the parameters, each once."""
        return list(dict.fromkeys(_datasets_in(self)))

    def change(self, **changes: Any) -> Self:
        """A copy with other parameters. It shares every result that does not depend on them."""
        return type(self)(**(vars(self) | changes))

    def ready(self, name: "str | Result[Any]") -> bool:
        """Whether a result can be had without computing anything."""
        return _resolve(type(self), name).kept(self) is not None


def _resolve(owner: type[Lazy], need: Any) -> Any:
    """The result that a name stands for; a parameter's name stays as it is."""
    found = getattr(owner, need, None) if isinstance(need, str) else need
    return found if isinstance(found, Result) else need


class _Entry:
    """Later results are keyed by the `token` of the very object that they were made from, so all agree."""

    def __init__(self, value: Any) -> None:
        self.value, self.token = value, object()


class Result(Generic[T]):
    """One cached step. It is an attribute when assigned in a class, and a function of the analysis elsewhere."""

    def __init__(self, compute: Callable[[Any], T], needs: tuple["str | Result[Any]", ...]) -> None:
        self._compute, self._needs, self.__doc__ = compute, needs, compute.__doc__

    @overload
    def __get__(self, subject: None, owner: type) -> Self: ...
    @overload
    def __get__(self, subject: Lazy, owner: type) -> T: ...
    def __get__(self, subject: Lazy | None, owner: type) -> Self | T:
        return self if subject is None else self(subject)

    def __call__(self, subject: Lazy) -> T:
        return self.entry(subject).value

    def entry(self, subject: Lazy) -> _Entry:
        def compute() -> _Entry:
            return _Entry(self._compute(self._narrowed(subject)))

        return subject.cache.get(self._key(subject, Result.entry), compute, subject.progress)

    def kept(self, subject: Lazy) -> _Entry | None:
        return subject.cache.peek(self._key(subject, Result.kept))

    def depends_on(self, parameter: str, owner: type[Lazy]) -> bool:
        return parameter in self._parameters(owner)

    def _key(self, subject: Lazy, find: Callable[["Result[Any]", Lazy], _Entry | None]) -> Hashable:
        parts: list[Hashable] = [self]
        for need in (_resolve(type(subject), need) for need in self._needs):
            if isinstance(need, Result):
                parts.append((entry := find(need, subject)) and entry.token)
            elif need == EVERYTHING:
                parts.append((_key_of(subject), *(dataset.name for dataset in subject.datasets)))
            elif need == NAMES and NAMES not in vars(subject):
                parts.append(tuple(dataset.name for dataset in self._narrowed(subject).datasets))
            else:
                parts.append(_key_of(getattr(subject, need)))
        return tuple(parts)

    def _parameters(self, owner: type[Lazy]) -> Iterator[str]:
        for need in (_resolve(owner, need) for need in self._needs):
            if isinstance(need, Result):
                yield from need._parameters(owner)
            else:
                yield from (each.name for each in fields(owner)) if need == EVERYTHING else [need]

    def _narrowed(self, subject: Lazy) -> Lazy:
        """The subject with only the declared parameters: reading another fails, and cannot leave a stale result."""
        declared = {*self._parameters(type(subject)), *RESOURCES}
        narrowed = object.__new__(type(subject))
        vars(narrowed).update({name: value for name, value in vars(subject).items() if name in declared})
        return narrowed


def result(*needs: "str | Result[Any]") -> Callable[[Callable[[Any], T]], Result[T]]:
    """Cache a function of an analysis by the parameters and earlier results that it needs.

    The earlier results are computed first. Datasets count by content; a result that quotes their names also needs
    "names", unless a parameter is called so.

        @result("curve", "seed")
        def shuffled(analysis): ...
    """
    return lambda compute: Result(compute, needs)

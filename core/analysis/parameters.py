"""How an analysis declares its parameters. A dataset's declaration also gives its option and its control."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any, Generic, TypeVar, dataclass_transform

from ..data import built_in
from ..data.datasets import Dataset, Scores
from ..data.inputs import Given, as_dataset, as_datasets, as_scores

T = TypeVar("T")
Taken = TypeVar("Taken")
Held = TypeVar("Held")
D = TypeVar("D", bound=Dataset)


class Converted(Generic[Taken, Held]):
    """A parameter that is None by default, and is converted when it is set.

    `convert` also gets the analysis, which by then has the parameters that are declared above this one.
    """

    def __init__(self, convert: Callable[[Any, Taken], Held]) -> None:
        self._convert = convert

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __set__(self, analysis: object, given: Taken) -> None:
        vars(analysis)[self.name] = self._convert(analysis, given)

    def __get__(self, analysis: object, owner: type) -> Held:
        if analysis is None:
            return None  # type: ignore[return-value]  # dataclasses ask the class for the default
        if self.name not in vars(analysis):
            raise AttributeError(f"A result that reads {self.name!r} must name it among its needs.")
        return vars(analysis)[self.name]


@dataclass(eq=False)
class Input(Converted[Taken, Held]):
    """A parameter that is data: a dataset, a path, or a stored or built-in name.

    Where a check needs it, it has a `label`. It then gets an option in the commands and a control on the page, both
    explained by `help`. `option` and `field` name those, where their names are not the parameter's.
    """

    dataset_type: type[Dataset]
    _: KW_ONLY
    label: str = ""
    help: str = ""
    option: str = ""
    field: str = ""
    built_in: str = ""
    """The id of the built-in dataset that serves where none is given."""

    def _convert(self, analysis: Any, given: Any) -> Any:
        if given is None:
            return None
        return as_dataset(given, self.dataset_type, progress=analysis.progress, keep_ids=analysis.keep_ids)


class One(Input[Given | None, D]):
    """One dataset, which is the built-in one unless another is given."""

    def _convert(self, analysis: Any, given: Any) -> Any:
        return built_in.BUILT_IN[self.built_in].load() if given is None else super()._convert(analysis, given)


class ScoresOrList(Input[Given | Sequence[str] | None, Scores]):
    """What the study starts from. A list of genes is held as scores without P-values."""

    def _convert(self, analysis: Any, given: Any) -> Scores:
        given = built_in.BUILT_IN[self.built_in].load() if given is None else given
        return as_scores(
            given,
            as_list=analysis.as_list,
            lead_snps=analysis.lead_snps,
            progress=analysis.progress,
            keep_ids=analysis.keep_ids,
        )


class OneOrNone(Input[Given | None, D | None]):
    """One dataset, or None."""


class Several(Input[Given | Sequence[Given] | None, tuple[D, ...]]):
    """Any number of datasets."""

    def _convert(self, analysis: Any, given: Any) -> Any:
        return as_datasets(given, self.dataset_type, keep_ids=analysis.keep_ids)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def with_parameters(analysis_type: type[T]) -> type[T]:
    """A frozen dataclass that keeps no defaults as class attributes, so a result cannot read one by mistake."""
    declared = dataclass(frozen=True, eq=False, repr=False)(analysis_type)
    for parameter in fields(declared):  # type: ignore[arg-type]
        if parameter.name in vars(declared) and not isinstance(vars(declared)[parameter.name], Converted):
            delattr(declared, parameter.name)
    return declared

"""The options that several commands share, in groups."""

import inspect
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, is_dataclass, make_dataclass
from functools import cached_property, wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Option
from typer.core import TyperCommand

from ..core.base.errors import InputError, reworded
from ..core.base.workers import LOCAL, DaskWorkers, Workers
from ..core.data import built_in
from ..core.data.datasets import Associations, Dataset, GeneTable, Network, PhenotypeNames, Scores, Similarity
from ..core.data.hpo.release import Hpo
from ..core.data.inputs import as_dataset
from ..core.data.kind import Option as ReadingOption
from ..core.data.kinds import KINDS, SHEET
from .spelling import running, with_options

Many = list[str] | None
Text = str | None
Out = Annotated[Path, Option(metavar="DIR", help="The folder to write into.")]
Report = Annotated[bool, Option("--report", help="Also write report.html.")]


def option(panel: str, help: str, *names: str, metavar: str | None = None, **settings: Any) -> Any:
    return Option(*names, help=help, rich_help_panel=panel, metavar=metavar, **settings)


class StrictCommand(TyperCommand):
    """Refuses a second value for an option that takes one, where Typer would silently keep the last.

    Its messages name its own options.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given = Counter(argument.partition("=")[0] for argument in args if argument.startswith("--"))
        for flag in (flag for parameter in self.params if not parameter.multiple for flag in parameter.opts):
            if given[flag] > 1:
                advice = ' Join conditions as in "tissue=Liver & mask=lof".' if flag == "--where" else ""
                raise InputError(f"Give {flag} only once.{advice}")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with running(ctx):
            try:
                return super().invoke(ctx)
            except InputError as problem:
                raise InputError(with_options(problem)) from None


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer each field of a command's dataclass arguments as an option of its own."""
    parameters = inspect.signature(command).parameters
    groups: dict[str, Any] = {name: p.annotation for name, p in parameters.items() if is_dataclass(p.annotation)}
    fields = {name: inspect.signature(group).parameters for name, group in groups.items()}
    flat = [p for name, p in parameters.items() if name not in groups] + [
        p for g in fields.values() for p in g.values()
    ]

    @wraps(command)
    def run(**values: Any) -> None:
        built = {name: group(**{field: values.pop(field) for field in fields[name]}) for name, group in groups.items()}
        command(**values, **built)

    run.__dict__["__signature__"] = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in flat])
    run.__annotations__ = {p.name: p.annotation for p in flat}
    return run


def reading_options(panel: str, options: Mapping[str, ReadingOption]) -> type:
    """A group of options, by these names, from readers' own declarations."""
    declared: list[Any] = []
    for name, given in options.items():
        help = f"{given.help} One of: {', '.join(given.choices)}." if given.choices else given.help
        declared.append((name, Annotated[given.value_type | None, option(panel, help, _flag(name))], None))
    return make_dataclass(panel, declared)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _options_of(dataset_type: type[Dataset]) -> dict[str, ReadingOption]:
    kinds = [kind for kind in KINDS.values() if kind.dataset_type is dataset_type]
    return {each.name: each for kind in kinds for each in kind.options}


SCORE_READING = _options_of(Scores) | {SHEET.name: SHEET}
# An option that the scores have too is the network's with a prefix.
NETWORK_READING = {
    f"network_{name}" if name in SCORE_READING else name: each for name, each in _options_of(Network).items()
}
_NetworkReading = reading_options("Interactome", NETWORK_READING)


@dataclass
class NetworkOptions(_NetworkReading):  # type: ignore[misc, valid-type]
    network: Annotated[Text, option("Interactome", "Edge list, SIF, GraphML or a database's export.", metavar="F")] = (
        None
    )
    network_info: Annotated[Text, option("Interactome", "STRING's protein.info file.", metavar="F")] = None
    gene_table: Annotated[Text, option("Interactome", "Another release of HGNC's gene names.", metavar="F")] = None
    keep_ids: Annotated[bool, option("Interactome", "Do not turn gene ids into symbols.", "--keep-ids")] = False

    @cached_property
    def interactome(self) -> Network:
        reading = {each.name: getattr(self, name) for name, each in NETWORK_READING.items()}
        try:
            given = self.network or built_in.network()
            return as_dataset(given, Network, keep_ids=self.keep_ids, info=self.network_info, **reading)
        except InputError as problem:
            spellings = {each.name: _flag(name) for name, each in NETWORK_READING.items()}
            raise InputError(reworded(str(problem), spellings)) from None

    @cached_property
    def genes(self) -> GeneTable:
        return as_dataset(self.gene_table or built_in.gene_table(), GeneTable)

    @property
    def arguments(self) -> dict[str, Any]:
        """As `Analysis` and `PhenotypeAnalysis` take them."""
        return {"network": self.interactome, "gene_table": self.genes, "keep_ids": self.keep_ids}


@dataclass
class PhenotypeOptions:
    similarity: Annotated[
        Text, option("Phenotypes", "A table of two phenotypes and their similarity.", metavar="F")
    ] = None
    associations: Annotated[Text, option("Phenotypes", "A table of phenotypes and their genes.", metavar="F")] = None
    names: Annotated[Text, option("Phenotypes", "A table of phenotypes' ids and names.", metavar="F")] = None
    hpo: Annotated[Text, option("Phenotypes", "A folder with another HPO release.", metavar="DIR")] = None

    @cached_property
    def tables(self) -> dict[str, Any]:
        """The datasets that were given, by the names of `load_phenotype_network`'s arguments."""
        types: dict[str, type[Dataset]] = {
            "similarity": Similarity,
            "associations": Associations,
            "names": PhenotypeNames,
            "hpo": Hpo,
        }
        return {name: as_dataset(given, kind) for name, kind in types.items() if (given := getattr(self, name))}


@dataclass
class WorkerOptions:
    workers: Annotated[int | None, option("Workers", "Threads to use; all cores by default.", min=1, max=1024)] = None
    scheduler: Annotated[Text, option("Workers", "Run on this Dask scheduler.", metavar="ADDRESS")] = None

    def start(self) -> Workers:
        if self.workers and self.scheduler:
            raise InputError("Give --workers or --scheduler, not both.")
        return DaskWorkers(self.scheduler) if self.scheduler else Workers(self.workers or LOCAL.count)

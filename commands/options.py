"""The options that several commands share, in groups."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from functools import cached_property, wraps
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Option

from ..core import (
    DaskWorkers,
    InputError,
    Model,
    Workers,
    read_associations,
    read_gene_sets,
    read_gene_table,
    read_hpo,
    read_names,
    read_network,
    read_scores,
    read_similarity,
)
from ..core.data import limits, starter
from ..core.data.datasets import (
    Associations,
    Dataset,
    GeneSets,
    GeneTable,
    Hpo,
    Network,
    PhenotypeNames,
    Scores,
    Similarity,
)
from ..core.data.genome import LOCUS_WINDOW
from ..core.data.store import Store
from ..core.rfim.reruns import DEFAULT_PERMUTATIONS
from ..core.workers import LOCAL

D = TypeVar("D", bound=Dataset)
Text = str | None
Out = Annotated[Path, Option(metavar="DIR", help="The folder to write into.")]
Report = Annotated[bool, Option("--report", help="Also write report.html.")]


def option(panel: str, help: str, *names: str, metavar: str | None = None, **settings: Any) -> Any:
    return Option(*names, help=help, rich_help_panel=panel, metavar=metavar, **settings)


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


def open_dataset(given: str, dataset_type: type[D], reader: Callable[..., D], **options: Any) -> D:
    """A file; or, if there is none of that name, a built-in or stored dataset by its id or name."""
    if not Path(given).exists():
        store = Store()
        for entry in reversed(store.entries()):
            if entry.kind == dataset_type.kind and given in (entry.id, entry.name, entry.catalog_id):
                return store.open(entry.id, dataset_type)
        kind, _, load = starter.BUILT_IN.get(given, ("", "", None))
        if load and kind == dataset_type.kind and isinstance(dataset := load(), dataset_type):
            return dataset
        raise InputError(f"{given} does not exist. Give a path, or the name of a dataset from `isinglass data`.")
    return reader(given, **options)


@dataclass
class NetworkOptions:
    network: Annotated[Text, option("Interactome", "Edge list, SIF, GraphML or a database's export.", metavar="F")] = (
        None
    )
    network_info: Annotated[Text, option("Interactome", "STRING's protein.info file.", metavar="F")] = None
    min_score: Annotated[float | None, option("Interactome", "Keep edges of this weight or more; STRING: 0.7.")] = None
    organism: Annotated[Text, option("Interactome", "The NCBI taxon to keep from a mixed file.", metavar="TAXON")] = (
        None
    )
    gene_table: Annotated[Text, option("Interactome", "HGNC's complete set, to map identifiers by.", metavar="F")] = (
        None
    )
    keep_ids: Annotated[bool, option("Interactome", "Take identifiers as they are.", "--keep-ids")] = False

    @cached_property
    def interactome(self) -> Network:
        reading = {"info": self.network_info, "min_score": self.min_score, "organism": self.organism}
        if any(value is not None for value in reading.values()) and not Path(self.network or "?").is_file():
            raise InputError(
                "--network-info, --min-score and --organism say how to read a file. Give one with --network."
            )
        return open_dataset(self.network, Network, read_network, **reading) if self.network else starter.network()

    @cached_property
    def genes(self) -> GeneTable:
        return open_dataset(self.gene_table, GeneTable, read_gene_table) if self.gene_table else starter.gene_table()


@dataclass
class ColumnOptions:
    gene_column: Annotated[Text, option("Scores", "The column of genes.", metavar="NAME")] = None
    p_column: Annotated[Text, option("Scores", "The column of values.", metavar="NAME")] = None
    scale: Annotated[Text, option("Scores", "What they are: p, neg-log10-p, ln-p, z or signed-z.", "--scale")] = None
    sheet: Annotated[Text, option("Scores", "The sheet of a workbook.", metavar="NAME")] = None

    def read(self, scores: Text) -> Scores:
        return open_dataset(scores, Scores, read_scores, **vars(self)) if scores else starter.scores()


@dataclass
class ModuleOptions:
    gene_sets: Annotated[Text, option("Module", "A GMT file, or go; Reactome by default.", metavar="F")] = None
    model: Annotated[Any, option("Module", "balanced, published or printed.", metavar="M", parser=str)] = "balanced"
    coupling: Annotated[float, option("Module", "β, the reward for edges inside the module.")] = Model.coupling
    support: Annotated[float, option("Module", "α, the support from significant neighbors.")] = Model.support
    locus_window: Annotated[int, option("Module", "Closer genes lend each other nothing.", metavar="BP")] = LOCUS_WINDOW
    size: Annotated[int | None, option("Module", "At most this many genes; under 5% by default.", min=0)] = None
    field: Annotated[float | None, option("Module", "The external field H, in place of a size.")] = None
    exclude_mhc: Annotated[bool, option("Module", "Leave out chr6:25–34 Mb.", "--exclude-mhc")] = False
    permutations: Annotated[int, option("Module", "Reruns on permuted scores.", min=0, max=limits.PERMUTATIONS)] = (
        DEFAULT_PERMUTATIONS
    )
    seed: Annotated[int, option("Module", "The seed of everything random.", min=0)] = 0

    def __post_init__(self) -> None:
        self.settings = Model(self.model, self.coupling, self.support, self.locus_window)
        if self.size is not None and self.field is not None:
            raise InputError("Give --size or --field, not both.")

    @cached_property
    def sets(self) -> GeneSets:
        return open_dataset(self.gene_sets, GeneSets, read_gene_sets) if self.gene_sets else starter.reactome()


@dataclass
class PhenotypeOptions:
    similarity: Annotated[Text, option("Phenotypes", "Phenotype, phenotype, similarity.", metavar="F")] = None
    associations: Annotated[Text, option("Phenotypes", "Phenotype, gene.", metavar="F")] = None
    names: Annotated[Text, option("Phenotypes", "Phenotype, name.", metavar="F")] = None
    hpo: Annotated[Text, option("Phenotypes", "A folder with another HPO release.", metavar="DIR")] = None

    @cached_property
    def tables(self) -> dict[str, Any]:
        """The datasets that were given, by the names of `load_phenotype_network`'s arguments."""
        readers: dict[str, tuple[type[Dataset], Callable[..., Any]]] = {
            "similarity": (Similarity, read_similarity),
            "associations": (Associations, read_associations),
            "names": (PhenotypeNames, read_names),
            "hpo": (Hpo, read_hpo),
        }
        return {name: open_dataset(given, *how) for name, how in readers.items() if (given := getattr(self, name))}


@dataclass
class WorkerOptions:
    workers: Annotated[int | None, option("Workers", "Threads to use; all cores by default.", min=1, max=1024)] = None
    scheduler: Annotated[Text, option("Workers", "Run on this Dask scheduler.", metavar="ADDRESS")] = None

    def start(self) -> Workers:
        return DaskWorkers(self.scheduler) if self.scheduler else Workers(self.workers or LOCAL.count)

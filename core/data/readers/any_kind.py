"""Read files as a given kind of data, or as the kind that they turn out to be."""

from collections.abc import Callable, Sequence
from typing import Any

from ...errors import ChoiceNeeded, InputError
from ...progress import SILENT, Progress
from ..datasets import DATASET_TYPES, Dataset
from .database_exports import string_info_header
from .gene_sets import read_gene_sets
from .genes import read_gene_list, read_gene_table
from .hpo import read_hpo
from .networks import read_network
from .phenotypes import read_associations, read_names, read_similarity
from .recognize import guess, recognize
from .scores import read_scores
from .source import Source
from .table import Table

READERS: dict[str, Callable[..., Dataset]] = {
    "scores": read_scores,
    "network": read_network,
    "gene_sets": read_gene_sets,
    "gene_list": read_gene_list,
    "gene_table": read_gene_table,
    "similarity": read_similarity,
    "associations": read_associations,
    "names": read_names,
}
OPTIONS = {"scores": ("gene_column", "p_column", "scale"), "network": ("min_score", "organism")}


def read_any(
    sources: Sequence[Source], kind: str | None = None, *, progress: Progress = SILENT, **options: Any
) -> Dataset:
    """Read one dataset. Only STRING (links and info) and HPO (three files) come as several files."""
    kind = kind or kind_of(sources)
    if kind not in DATASET_TYPES:
        raise ChoiceNeeded(f"There is no kind of data called {kind!r}.", "kind", list(DATASET_TYPES))
    if kind == "hpo":
        return read_hpo(sources, progress=progress)
    options = {name: options[name] for name in OPTIONS.get(kind, ()) if options.get(name) not in (None, "")}
    if kind == "network" and len(sources) == 2:
        links, info = sorted(sources, key=lambda source: string_info_header(Table(source)) is not None)
        return read_network(links, info=info, **options)
    if len(sources) != 1:
        raise InputError("Load one file at a time. Only STRING's two files, or HPO's three, go together.")
    return READERS[kind](sources[0], **options)


def kind_of(sources: Sequence[Source]) -> str:
    tables = [Table(source) for source in sources]
    kinds = [recognize(table) or guess(table) for table in tables]
    if "hpo" in kinds:
        return "hpo"
    if not kinds or kinds[0] is None:
        raise ChoiceNeeded("The file's columns do not say what it holds.", "kind", list(READERS))
    return kinds[0]

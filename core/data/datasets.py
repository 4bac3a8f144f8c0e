"""What the readers return: tables with identifiers as the file had them, and a record of how it was read."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

import pandas as pd

Kind = Literal[
    "scores", "network", "gene_sets", "gene_list", "gene_table", "similarity", "associations", "names", "hpo"
]
LeftOut = list[tuple[int, str, str]]


def left_out_frame(rows: LeftOut | None = None) -> pd.DataFrame:
    frame = pd.DataFrame(rows or [], columns=["line", "input_id", "reason"])
    return frame.astype({"line": "int64", "input_id": "str", "reason": "str"})


@dataclass(frozen=True)
class Reading:
    """How a file was understood. `columns` maps each role to the column that was chosen for it."""

    file: str
    sha256: str
    format: str
    rows: int
    columns: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    release: str = ""


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Dataset:
    kind: ClassVar[Kind]
    noun: ClassVar[str]

    name: str
    reading: Reading
    left_out: pd.DataFrame = field(default_factory=left_out_frame)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}: {self.reading.rows:,} rows of {self.reading.format}>"


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Scores(Dataset):
    """Gene P-values. `table` has line, p, chromosome and position; `ids` has that row's identifiers, best first.

    A file in the RFIM authors' format also brings `model_edges` (a, b, weight), between rows of `table`.
    """

    kind = "scores"
    noun = "a table of gene scores"

    table: pd.DataFrame
    ids: pd.DataFrame
    model_edges: pd.DataFrame = field(default_factory=pd.DataFrame)

    @property
    def ready_made(self) -> bool:
        return not self.model_edges.empty

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"gene": self.ids.iloc[:, 0], "p": self.table["p"]})


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Network(Dataset):
    """An interactome. `nodes` has id and alias; `edges` has a and b, each pair of rows of `nodes` once."""

    kind = "network"
    noun = "an interactome"

    nodes: pd.DataFrame
    edges: pd.DataFrame
    taxon: str = ""

    def to_frame(self) -> pd.DataFrame:
        ids = self.nodes["id"].to_numpy()
        return pd.DataFrame({"gene_a": ids[self.edges["a"]], "gene_b": ids[self.edges["b"]]})


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class GeneSets(Dataset):
    """Named gene sets. `sets` has id and name; `members` has set (a row of `sets`) and gene (categorical)."""

    kind = "gene_sets"
    noun = "a GMT file of gene sets"

    sets: pd.DataFrame
    members: pd.DataFrame

    def to_frame(self) -> pd.DataFrame:
        rows = self.sets.iloc[self.members["set"]].reset_index(drop=True)
        return rows.assign(gene=self.members["gene"].astype(str))


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Rows(Dataset):
    """A dataset that is a single table."""

    table: pd.DataFrame

    def to_frame(self) -> pd.DataFrame:
        return self.table.copy()


class GeneList(Rows):
    """Column: gene."""

    kind = "gene_list"
    noun = "a list of genes"


class GeneTable(Rows):
    """HGNC's columns: hgnc_id, symbol, name, alias_symbol, prev_symbol, entrez_id, ensembl_gene_id, uniprot_ids."""

    kind = "gene_table"
    noun = "HGNC's gene table"


class Similarity(Rows):
    """Columns: a, b, similarity."""

    kind = "similarity"
    noun = "a table of phenotype similarities"


class Associations(Rows):
    """Columns: phenotype, gene, alias (a second identifier of the gene), name (of the phenotype)."""

    kind = "associations"
    noun = "a table of phenotype–gene associations"


class PhenotypeNames(Rows):
    """Columns: phenotype, name."""

    kind = "names"
    noun = "a table of phenotype names"


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Hpo(Dataset):
    """One release of the Human Phenotype Ontology, with the disease network derived from it.

    `terms` has id, name and weight; `ancestors` has term and ancestor (rows of `terms`, itself included); `replaced`
    has id and by; `diseases` has phenotype and name; `annotations` has disease and term (rows of those two tables).
    `similarity` and `associations` have the columns of the datasets of those names.
    """

    kind = "hpo"
    noun = "a file of the Human Phenotype Ontology"

    terms: pd.DataFrame
    ancestors: pd.DataFrame
    replaced: pd.DataFrame
    diseases: pd.DataFrame
    annotations: pd.DataFrame
    similarity: pd.DataFrame
    associations: pd.DataFrame


DATASET_TYPES: dict[str, type[Dataset]] = {
    dataset_type.kind: dataset_type
    for dataset_type in (Scores, Network, GeneSets, GeneList, GeneTable, Similarity, Associations, PhenotypeNames, Hpo)
}

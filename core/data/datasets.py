"""What the readers return: tables with identifiers as the file had them, and a record of how it was read."""

import hashlib
import pickle
from dataclasses import dataclass, field, fields
from typing import ClassVar
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..base.arrays import Floats
from ..base.log_p import p_of_log
from ..base.prepared import prepared_name

LeftOut = list[tuple[int, str, str]]
PICKED_BY_NETWORK = {"picked by": "the network"}
"""The `columns` of a list whose genes a ranking on the interactome chose."""
FOLD_CHANGES = "table of fold changes"
EXPRESSION_FORMATS = frozenset({"DESeq2", "edgeR", "limma", "scanpy", "Seurat", FOLD_CHANGES})
INDEPENDENT_FORMATS = frozenset(
    {"REGENIE gene tests", "SAIGE-GENE", "burden and SKAT tests", "MAGeCK", "drugZ", "CRISPR screen"}
)


def left_out_frame(rows: LeftOut | None = None) -> pd.DataFrame:
    frame = pd.DataFrame(rows or [], columns=["line", "input_id", "reason"])
    return frame.astype({"line": "int64", "input_id": "str", "reason": "str"})


@dataclass(frozen=True)
class Reading:
    """How a file was understood. `columns` maps each role to the column that was chosen for it.

    `counts` gives the fates of the file's rows where they are too many to list. `cautions` go with every result.
    """

    file: str
    sha256: str
    format: str
    rows: int
    columns: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    release: str = ""
    counts: dict[str, int] = field(default_factory=dict)
    cautions: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Dataset:
    kind: ClassVar[str]
    noun: ClassVar[str]

    name: str
    reading: Reading
    left_out: pd.DataFrame = field(default_factory=left_out_frame)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}: {self.reading.rows:,} rows of {self.reading.format}>"

    def gene_ids(self) -> list[list[str]]:
        """The genes that the dataset names, as columns of identifiers, best first; none if it is not about genes."""
        return []


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Scores(Dataset):
    """Gene P-values. `table` has line, p, log_p, chromosome and position; `ids` has the row's identifiers, best first.

    `log_p` is the natural logarithm, exact where `p` stops at 2.2e-308. `position` is the start that the file gives.
    Further columns, such as end, snps and lead_snp, reach `Study.details`. `linked` says that a GWAS or TWAS tool wrote
    the scores; `numbered`, that the identifiers are numbers but no Entrez ids; `splits` lists what `where` can choose.
    A file in the RFIM authors' format also brings `model_edges` (a, b, weight), between rows of `table`.
    `lead_snps` has snp, chromosome, position, log_p, locus (from 0, the strongest first) and weight (within its locus).
    """

    kind = "scores"
    noun = "a table of gene scores"

    table: pd.DataFrame
    ids: pd.DataFrame
    model_edges: pd.DataFrame = field(default_factory=pd.DataFrame)
    lead_snps: pd.DataFrame = field(default_factory=pd.DataFrame)
    linked: bool = False
    numbered: bool = False
    splits: list[str] = field(default_factory=list)

    def gene_ids(self) -> list[list[str]]:
        return [self.ids[column].tolist() for column in self.ids]

    @property
    def ready_made(self) -> bool:
        return not self.model_edges.empty

    @property
    def is_list(self) -> bool:
        """Whether these are only genes to grow a module from. Every P is then NaN."""
        return self.reading.format == GeneList.format

    @property
    def is_lead_snps(self) -> bool:
        """Whether the study is only some lead SNPs. `table` then has every gene that could lie near one."""
        return not self.lead_snps.empty

    @property
    def has_p(self) -> bool:
        """Whether the genes have P-values. Where they have none, none is shown."""
        return not (self.is_list or self.is_lead_snps)

    @property
    def from_expression(self) -> bool:
        """Whether the P-values compare expression between samples. Such a study has no loci, and shows no cause."""
        return self.reading.format in EXPRESSION_FORMATS

    @property
    def from_independent_tests(self) -> bool:
        """Whether the file is that of a burden test or a screen, in which each gene has its own variants or guides."""
        return self.reading.format in INDEPENDENT_FORMATS

    @property
    def signed(self) -> bool:
        """Whether `table` has effect, which is above 0 where a gene goes up. `reading.columns` names its source."""
        return "effect" in self.table

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"gene": self.ids.iloc[:, 0], "p": self.table["p"]})


def score_table(log_p: Floats, **columns: ArrayLike) -> pd.DataFrame:
    """The `table` of a Scores, from the logarithms and whichever other columns there are."""
    given = {"line": np.arange(1, len(log_p) + 1), "p": p_of_log(log_p), "log_p": log_p}
    return pd.DataFrame(given | {"chromosome": "", "position": np.nan} | columns)


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Network(Dataset):
    """An interactome. `nodes` has id and alias; `edges` has a and b, each pair of rows of `nodes` once.

    Where the file says so, `edges` also has experimental and the columns of `edge_columns`. `numbered` says that the
    ids are numbers, but no Entrez ids.
    """

    kind = "network"
    noun = "an interactome"

    nodes: pd.DataFrame
    edges: pd.DataFrame
    taxon: str = ""
    numbered: bool = False

    def gene_ids(self) -> list[list[str]]:
        return [self.nodes["id"].tolist(), self.nodes["alias"].tolist()]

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

    def gene_ids(self) -> list[list[str]]:
        return [self.members["gene"].cat.categories.tolist()]

    def to_frame(self) -> pd.DataFrame:
        rows = self.sets.iloc[self.members["set"]].reset_index(drop=True)
        return rows.assign(gene=self.members["gene"].astype(str))


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Rows(Dataset):
    """A dataset that is a single table."""

    table: pd.DataFrame

    def to_frame(self) -> pd.DataFrame:
        return self.table.copy()

    def first_rows(self) -> pd.DataFrame:
        return self.table.head(4)


class GeneList(Rows):
    """Columns: gene, and effect if the file has a fold change."""

    kind = "gene_list"
    noun = "a list of genes"
    format = "gene list"

    def gene_ids(self) -> list[list[str]]:
        return [self.table["gene"].tolist()]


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

    def gene_ids(self) -> list[list[str]]:
        genes = self.table.drop_duplicates("gene")
        return [genes["gene"].tolist(), genes["alias"].tolist()]


class PhenotypeNames(Rows):
    """Columns: phenotype, name."""

    kind = "names"
    noun = "a table of phenotype names"


_fingerprints: WeakKeyDictionary[Dataset, str] = WeakKeyDictionary()


def fingerprint(dataset: Dataset) -> str:
    """A hash of all that a dataset holds but its name. A built-in one needs no hashing."""
    if name := prepared_name(dataset):
        return name
    if dataset not in _fingerprints:
        content = [getattr(dataset, field.name) for field in fields(dataset) if field.name != "name"]
        _fingerprints[dataset] = hashlib.sha256(pickle.dumps([dataset.kind, *content])).hexdigest()
    return _fingerprints[dataset]

"""The plain tables of tables/. Each is read once and shared, so copy one before you change it."""

import hashlib
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from ..base.arrays import Ints
from ..base.prepared import prepared
from .datasets import GeneTable, Reading

FOLDER = Path(__file__).parent / "tables"
HGNC_RELEASE = "2026-06-20"
RECORD_DATABASES = {"biogrid": "BioGRID", "intact": "IntAct"}


def arrow_table(name: str, categories: list[str] | None = None) -> pa.Table:
    import pyarrow.parquet as pq  # only a first run reads these files

    with pq.ParquetFile(FOLDER / f"{name}.parquet", read_dictionary=categories) as file:
        return file.read(use_threads=False)


@prepared()
def table(name: str) -> pd.DataFrame:
    return arrow_table(name).to_pandas(use_threads=False)


def table_reading(name: str, format: str, rows: int, release: str = "") -> Reading:
    file = FOLDER / f"{name}.parquet"
    return Reading(file.name, hashlib.sha256(file.read_bytes()).hexdigest(), format, rows, release=release)


@prepared()
def gene_table() -> GeneTable:
    """The readers need this one to tell genes from other names, so it sits below the other built-in datasets."""
    reading = table_reading("hgnc", "HGNC", len(table("hgnc")), HGNC_RELEASE)
    return GeneTable(name=f"HGNC {HGNC_RELEASE}", reading=reading, table=table("hgnc"))


def edges_in(genes: pa.Table, column: str) -> tuple[Ints, Ints]:
    """The edges of a column that lists each gene's later neighbors, as rows of the table."""
    neighbors = genes[column].combine_chunks()
    return np.repeat(np.arange(len(genes), dtype=np.int32), np.diff(neighbors.offsets)), neighbors.values.to_numpy()


@prepared()
def experimental_records() -> tuple[pd.Index, dict[str, tuple[Ints, Ints]]]:
    """Approved symbols, and the pairs of them that each of RECORD_DATABASES records."""
    genes = arrow_table("experimental-records")
    return pd.Index(genes["id"].to_pandas()), {name: edges_in(genes, name) for name in RECORD_DATABASES}


def gene_locations(build: int) -> pd.DataFrame:
    """Ensembl 100's genes on GRCh37 or GRCh38, one row for each approved symbol, in order along the genome.

    Columns: symbol, ensembl_id, chromosome (1 to 22, X, Y), start and end (1-based, inclusive), strand (+ or -), and
    coding (for a protein).
    """
    return table(f"genes-{build}")


def markers(build: int) -> pd.DataFrame:
    """HapMap3's SNPs on GRCh37 or GRCh38, sorted. Columns: chromosome (1 to 22) and position (1-based)."""
    return table(f"markers-{build}")


def genetic_map() -> pd.DataFrame:
    """The genetic map at the genes' starts on GRCh38, sorted. Columns: chromosome, position and centimorgans."""
    return table("genetic-map")


def papers() -> pd.DataFrame:
    """How many papers NCBI Gene links to each gene that has any. Columns: symbol and papers."""
    return table("papers")


def mouse_orthologs() -> pd.DataFrame:
    """Ensembl's mouse genes. Columns: mouse_id, mouse_symbol, and human (approved symbols joined by |, or "")."""
    return table("mouse-orthologs")


def retired_ids() -> pd.DataFrame:
    """Ensembl gene ids that HGNC no longer lists. Columns: ensembl_id, and symbol (the approved one)."""
    return table("retired-ids")


def diseases() -> pd.DataFrame:
    """Mondo's human diseases.

    Columns: id and name, and the arrays exact_synonyms, other_synonyms (of any scope), omim, orphanet and parents.
    """
    return arrow_table("diseases").to_pandas(use_threads=False)

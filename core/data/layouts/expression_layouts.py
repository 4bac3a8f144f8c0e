"""The three layouts of an expression table: a column for each tissue, a row for each, or a row for each value."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from ...base import limits
from ...base.arrays import Floats
from ...base.errors import ChoiceNeeded
from ..datasets import LeftOut
from ..expression import AMOUNT, is_statistic
from ..files.batches import batches, numbers_in
from ..files.table import MISSING, Header, Table, mostly, number
from ..identifiers import built_in_index
from .gene_columns import GENE_PATTERN, MATRIX_COLUMNS, filled_sample, recognized

MOST_COLUMNS, MOST_VALUES, MOST_LONG_ROWS = 2_000, 50_000_000, 5_000_000
MOST_LABEL_COLUMNS, LARGEST_VALUE = 8, 1e30
NOT_VALUES = rf"{GENE_PATTERN}|chr(om(osome)?)?|(gene)?(start|end|stop|length)(bp|position)?|pos(ition)?|strand|index"
TISSUE_COLUMN = (
    r"(tissue|organ|cell(type|line|class)|subclass|(seurat)?cluster|(brain|sub)?region|(immune|blood)cell|leiden|louvain)"
    r"s?(name|id|label)?"
)
TISSUE_WORDS = re.compile(
    r"cell|cyte|blast|neuron|phage|glia|liver|brain|cortex|lung|heart|kidney|blood|muscle|adipose|spleen|skin|colon|"
    r"testis|ovary|pancreas|artery|intestin|thyroid|stomach"
)
# Where a table gives one amount in several units, the best normalized comes first.
VALUE_COLUMNS = [
    *("ntpm", "ncpm", "tpm", "cpm", "fpkm", "rpkm"),
    rf"(mean|avg|average|median){AMOUNT}?|{AMOUNT}(mean|avg|average|median)",
    AMOUNT,
]
NEEDED = "Give a column of genes, and a column of numbers for each of two or more tissues or cell types."
AVERAGE_CELLS = "Average the cells of each type first."


class Layout(NamedTuple):
    """`frame` has genes by tissues. `roles` names the columns that were chosen, and `used` lists all that were read."""

    frame: pd.DataFrame
    rows: int
    left_out: LeftOut
    roles: dict[str, str]
    used: list[int]


def numeric_columns(table: Table, header: Header) -> list[int]:
    others = set(header.matching(NOT_VALUES))
    named = (column for column, name in enumerate(header.names) if name and column not in others)
    # A sorted table may start with a column's blanks, so one without any value yet is judged when it is read.
    return [column for column in named if table.is_numeric(header, column) or _starts_blank(table, header, column)]


def _starts_blank(table: Table, header: Header, column: int) -> bool:
    return bool(table.head) and table.head[-1][0] > header.line and not table.sample(header, column)


def are_tissues(header: Header, columns: list[int]) -> bool:
    """Whether enough of these columns are named like tissues or cell types."""
    named = [c for c in columns if TISSUE_WORDS.search(header.keys[c]) and not is_statistic(header.names[c])]
    return len(named) >= max(2, len(columns) / 4)


def read_wide(table: Table, header: Header, genes: list[int]) -> Layout:
    numeric = [column for column in numeric_columns(table, header) if column not in genes]
    columns = [column for column in numeric if not is_statistic(header.names[column])]
    if len(columns) < 2:
        raise table.source.error(f"has {len(columns) or 'no'} column of expression values. {NEEDED}")
    limits.check(len(columns), MOST_COLUMNS, "columns of values", table.source.name, AVERAGE_CELLS)
    frame, left_out = _rows(table, header, genes[0], columns, "gene", limits.GENES)
    filled = frame.notna().any().to_numpy()
    used = [*genes, *np.array(columns)[filled].tolist()]
    return Layout(frame.loc[:, filled], len(frame) + len(left_out), left_out, {"gene": header.label(genes[0])}, used)


def header_of_genes(table: Table) -> Header | None:
    """The header of a table with a column for each gene and a row for each tissue, as scanpy writes it."""

    def names_genes(row: Header) -> bool:
        names = row.names[1 :: len(row.names) // 200 + 1]
        if len(names) < 3 or not table.is_numeric(row, len(row.names) // 2) or recognized(table.sample(row, 0)):
            return False
        if len(row.names) > MATRIX_COLUMNS and 0 in row.matching(TISSUE_COLUMN):
            return True
        index = built_in_index()
        return mostly(
            names, lambda name: re.match(r"ENS[A-Z]*G\d", name) or index.match(name, approved_only=True).known
        )

    header = table.header_where(lambda row: sum(map(bool, row.names)) > 2)
    if header is None or header.matching(GENE_PATTERN)[:1] == [0] or not names_genes(header):
        return None
    # Numbers above the columns are Entrez ids only where the rows are said to be tissues.
    return None if number(header.names[-1]) is not None and not header.matching(TISSUE_COLUMN) else header


def read_transposed(table: Table, header: Header, tissue_column: str | None) -> Layout:
    source, first = table.source, header.columns[:MOST_LABEL_COLUMNS]
    last = [c for c in header.columns[len(first) :][-MOST_LABEL_COLUMNS:] if not recognized([header.names[c]])]
    words = [
        column for column in (*first, *last) if table.sample(header, column) and not table.is_numeric(header, column)
    ]
    labels = words or header.matching(TISSUE_COLUMN)[:1] or [0]
    if tissue_column is not None:
        labels = [header.named(tissue_column, "tissue_column", source.name)]
    if len(labels) > 1:
        raise _which_tissue(table, header, labels)
    if not words and tissue_column is None and recognized([header.names[labels[0]]]):
        raise source.error("has a column for each gene, but none that names each row's tissue or cell type. Add one.")
    # Genes such as MAX are named like statistics, which come before the genes.
    others = {*words, *labels, *(c for c in first if is_statistic(name := header.names[c]) and not recognized([name]))}
    columns = [column for column, name in enumerate(header.names) if name and column not in others]
    frame, left_out = _rows(table, header, labels[0], columns, "tissue", MOST_COLUMNS)
    roles = {"genes": "the header", "tissue": header.label(labels[0])}
    return Layout(frame.T.dropna(how="all"), len(frame) + len(left_out), left_out, roles, [*labels, *columns])


def _rows(
    table: Table, header: Header, naming: int, columns: list[int], noun: str, most: int
) -> tuple[pd.DataFrame, LeftOut]:
    """The numbers of each row that has a name, which is that of a `noun`."""
    names: list[str] = []
    numbers = bytearray()  # thousands of small arrays would keep their memory after they are joined
    left_out: LeftOut = []
    source = table.source
    for line, (name, *texts) in table.records(header, [naming, *columns]):
        limits.check((len(names) + len(left_out)) * max(len(columns), 10), MOST_VALUES, "values", source.name)
        values = list(map(number, texts))
        row = np.array(values, dtype=float)
        if None in values or (np.abs(row) > LARGEST_VALUE).any():
            bad = next(place for place, value in enumerate(values) if value is None or abs(value) > LARGEST_VALUE)
            raise source.error(f"{texts[bad][:40]!r} in {header.label(columns[bad])} is not a usable number.", line)
        if name.lower() in MISSING:
            left_out.append((line, name, f"no {noun}"))
        elif np.isnan(row).all():
            left_out.append((line, name, "no value"))
        else:
            names.append(name)
            numbers += row.astype(np.float32).tobytes()
            limits.check(len(names), most, f"{noun}s", source.name, AVERAGE_CELLS if noun == "tissue" else "")
    if not names:
        raise source.error(f"has no row with a {noun} and a value. {NEEDED}")
    rows = np.frombuffer(numbers, np.float32).reshape(len(names), len(columns))
    return pd.DataFrame(rows, names, header.labels(columns), copy=False), left_out


def value_columns(table: Table, header: Header) -> list[int]:
    """The columns of a long table that are named as its amounts. More than one leaves a doubt."""
    found = ([c for c in header.matching(pattern) if table.is_numeric(header, c)] for pattern in VALUE_COLUMNS)
    return next(filter(None, found), [])


def label_columns(table: Table, header: Header, genes: list[int]) -> list[int]:
    """The columns that might name each row's tissue: those called so, and then any with words."""
    others = {*genes, *header.matching(NOT_VALUES)}
    named = [column for column in header.matching(TISSUE_COLUMN) if not _has_fractions(table, header, column)]
    words = [c for c in header.columns if filled_sample(table, header, c) and not table.is_numeric(header, c)]
    return [column for column in dict.fromkeys(named + words) if column not in others][:MOST_LABEL_COLUMNS]


def _has_fractions(table: Table, header: Header, column: int) -> bool:
    return any((number(cell) or 0) % 1 > 0 for cell in table.sample(header, column))


def find_tissue_column(table: Table, header: Header, genes: list[int]) -> int | None:
    """The column that gives each gene several rows; None where the tissues are the columns."""
    labels, source = label_columns(table, header, genes), table.source
    if not labels or are_tissues(header, numeric_columns(table, header)):
        return None
    named = [column for column in labels if column in header.matching(TISSUE_COLUMN)]
    has_amounts = bool(value_columns(table, header))
    if named == labels[:1] == labels and has_amounts:
        return named[0]
    notes = list(table.notes)
    parts, rows = [], 0
    for batch in batches(table, header, [genes[0], *labels]):
        rows += len(batch)
        limits.check(rows, MOST_LONG_ROWS, "rows", source.name)
        parts.append(batch[~batch[0].str.lower().isin(MISSING)].apply(pd.util.hash_pandas_object, index=False))
    table.notes[:] = notes  # reading the values notes the skipped lines again
    codes = pd.concat(parts).set_axis(["gene", *labels], axis=1) if rows else pd.DataFrame(columns=["gene", *labels])

    def distinct(*columns: object) -> int:
        return int((~codes.duplicated(list(columns))).sum())

    gene_count = distinct("gene")
    splitting = [c for c in labels if distinct("gene", c) > 1.2 * gene_count and distinct(c) < len(codes) / 1.5]
    if not splitting:
        return named[0] if named and has_amounts else None
    if len(splitting) > 1 and distinct(*splitting) > min(map(distinct, splitting)):
        raise _which_tissue(table, header, splitting)
    # Several columns that split the rows alike are an id and a name.
    return max(splitting, key=lambda column: (not table.is_numeric(header, column), column in named))


def _which_tissue(table: Table, header: Header, columns: list[int]) -> ChoiceNeeded:
    question = f"{table.source.name} has several columns that could name the tissues or cell types to test."
    return ChoiceNeeded(question, "tissue_column", header.labels(columns))


def find_value_column(table: Table, header: Header, genes: list[int], tissue: int) -> int:
    numeric = [column for column in numeric_columns(table, header) if column not in (*genes, tissue)]
    if not numeric:
        raise table.source.error(f"has no column of expression values. {NEEDED}")
    likely = value_columns(table, header) or [column for column in numeric if not is_statistic(header.names[column])]
    if len(likely) != 1:
        question = (
            f"{table.source.name} has a row for each gene and {header.label(tissue)}, but no column that is clearly "
            "the expression."
        )
        raise ChoiceNeeded(question, "value_column", header.labels(likely or numeric))
    return likely[0]


def read_long(table: Table, header: Header, genes: list[int], tissue: int, value: int) -> Layout:
    source, columns = table.source, [genes[0], tissue, value]
    names, tissues, amounts, rows = [], [], [], 0
    left_out: LeftOut = []
    for batch in batches(table, header, columns):
        rows += len(batch)
        limits.check(rows, MOST_LONG_ROWS, "rows", source.name)
        values, wrong = numbers_in(batch[2])
        if wrong := wrong or next(iter(batch.index[np.abs(values) > LARGEST_VALUE]), None):
            raise source.error(f"{batch[2][wrong][:40]!r} in {header.label(value)} is not a usable number.", wrong)
        faults = [batch[0].str.lower().isin(MISSING), batch[1] == "", np.isnan(values)]
        reasons = np.select(faults, ["no gene", "no tissue", "no value"], "")
        kept = reasons == ""
        left_out += zip(batch.index[~kept], batch[0][~kept], reasons[~kept].tolist(), strict=True)
        limits.check(len(left_out), limits.INCOMPLETE_ROWS, "incomplete rows", source.name, "Delete those rows.")
        names.append(pd.Categorical(batch[0][kept]))
        tissues.append(pd.Categorical(batch[1][kept]))
        amounts.append(values[kept])
    if rows == len(left_out):
        raise source.error(f"has no row with a gene and a value. {NEEDED}")
    by_gene, by_tissue = (union_categoricals(each, sort_categories=True) for each in (names, tissues))
    roles = dict(zip(("gene", "tissue", "value"), header.labels(columns), strict=True))
    frame = _widened(table, by_gene, by_tissue, np.concatenate(amounts))
    return Layout(frame, rows, left_out, roles, [*genes, tissue, value])


def _widened(table: Table, genes: pd.Categorical, tissues: pd.Categorical, values: Floats) -> pd.DataFrame:
    height, width = len(genes.categories), len(tissues.categories)
    limits.check(width, MOST_COLUMNS, "tissues or cell types", table.source.name, AVERAGE_CELLS)
    limits.check(height * width, MOST_VALUES, "pairs of a gene and a tissue", table.source.name)
    means = pd.Series(values).groupby(genes.codes.astype(np.int64) * width + tissues.codes).mean()
    if len(means) < len(values):
        table.notes.append(f"Repeats of a gene in a tissue, which are averaged: {len(values) - len(means):,}.")
    matrix = np.full((height, width), np.nan, dtype=np.float32)
    matrix.flat[means.index.to_numpy()] = means.to_numpy()
    return pd.DataFrame(matrix, genes.categories, tissues.categories, copy=False)

"""Which kind of data a file holds, so that one given in the wrong place gets a useful message."""

import re

from ..datasets import DATASET_TYPES, Kind
from .database_exports import special_format, string_info_header
from .graph_formats import has_edge_header, is_graphml, is_sif
from .phenotype_columns import association_header, names_header, similarity_header
from .rfim_input import is_rfim_input
from .score_columns import GENE_PATTERNS, find_score_header
from .table import Table, number

OPTIONS: dict[Kind, str] = {
    "scores": "SCORES",
    "network": "--network",
    "gene_sets": "--gene-sets",
    "gene_list": "--known",
    "gene_table": "--gene-table",
    "similarity": "--similarity",
    "associations": "--associations",
    "names": "--names",
    "hpo": "--hpo",
}


def recognize(table: Table) -> Kind | None:
    """The kind of data in the table, where its header or its shape leaves no doubt."""
    source = table.source
    if is_rfim_input(source):
        return "scores"
    if is_graphml(source) or source.has_extension(".sif") or special_format(table) or string_info_header(table):
        return "network"
    if source.has_extension(".gmt"):
        return "gene_sets"
    if source.has_extension(".obo") or table.header_where(lambda row: {"databaseid", "hpoid"} <= {*row.keys}):
        return "hpo"
    if table.header_where(lambda row: {"hgncid", "symbol", "prevsymbol"} <= {*row.keys}):
        return "gene_table"
    if similarity_header(table):
        return "similarity"
    scores = find_score_header(table)
    # In a score table with a gene column, "from" and "to" are positions.
    if has_edge_header(table) and not (scores and scores.matching("|".join(GENE_PATTERNS))):
        return "network"
    if scores:
        return "scores"
    if association_header(table):
        return "associations"
    if names_header(table):
        return "names"
    return _by_shape(table)


def _by_shape(table: Table) -> Kind | None:
    rows = [[cell for cell in cells if cell] for _, cells in table.head[len(table.head) // 2 :]]
    widths = {len(cells) for cells in rows}
    # DOMINO writes each module as a line in brackets.
    if widths == {1} or (rows and all(cells[0].startswith("[") for cells in rows)):
        return "gene_list"
    if widths == {2} and all(re.search(r"[.,]\d|e-", cells[1].lower()) and number(cells[1]) for cells in rows[:20]):
        return "scores"
    if len(widths) > 5 and table.separator == "\t" and not table.header_where(lambda h: h.matching(GENE_PATTERNS[1])):
        return "gene_sets"
    return None


def guess(table: Table) -> Kind | None:
    """The likely kind of a table that `recognize` is unsure of. The user sees the guess, and can change it."""
    rows = [cells for _, cells in table.head[len(table.head) // 2 :]]
    columns = [[number(cell) for cell in column] for column in zip(*rows, strict=False)]
    decimals = sum(None not in column and any(value and value % 1 > 0 for value in column) for column in columns)
    if is_sif(table) or (len(columns) == 2 and not decimals):
        return "network"
    words = sum(None in column for column in columns)
    return "scores" if decimals and words == 1 else None


def expect(table: Table, kind: Kind) -> None:
    found = recognize(table)
    if found is not None and found != kind:
        raise table.source.error(
            f"looks like {DATASET_TYPES[found].noun}, not {DATASET_TYPES[kind].noun}. "
            f"Load it as that ({OPTIONS[found]} in the command), or choose another file."
        )

"""A long table's chosen columns, many rows at a time."""

import csv
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...base.arrays import Floats
from .table import Header, Table, number

BATCH_CELLS, BATCH_CHARACTERS = 200_000, 8_000_000


def batches(table: Table, header: Header, columns: Sequence[int], *, quoted: bool = True) -> Iterator[pd.DataFrame]:
    """What `Table.records` gives, as frames of text with the lines as their index and columns numbered from 0.

    Blocks of plain rows are split at once. From the first block that is not plain, rows are parsed one by one.
    """
    done = 0
    if table.source.is_text:
        for block in table.source.blocks_of_lines():
            lines = pc.split_pattern(pa.array([block.removesuffix("\n")], pa.large_string()), "\n").flatten()
            above = min(len(lines), max(0, header.line - done))
            if above < len(lines):
                cells = _split_plain(lines[above:], table.separator, header, columns, quoted)
                if cells is None:
                    break
                yield _frame(np.arange(done + above, done + len(lines)) + 1, cells)
            done += len(lines)
        else:
            table.note_skipped(header)
            return
    records, width = table.records(header, columns, quoted=quoted, after=done), len(columns)
    while True:
        # One flat list, since a list for each row would keep the garbage collector busy.
        numbers, flat, characters = [], [], 0
        for line, row in islice(records, BATCH_CELLS // width + 1):
            numbers.append(line)
            flat += row
            characters += sum(map(len, row))
            if characters > BATCH_CHARACTERS:
                break
        if not numbers:
            return
        yield _frame(numbers, [flat[place::width] for place in range(width)])


def _frame(lines: Sequence[int] | np.ndarray, cells: Sequence[object]) -> pd.DataFrame:
    return pd.DataFrame({place: pd.array(column, dtype="str") for place, column in enumerate(cells)}, index=lines)


def _split_plain(
    lines: pa.Array, separator: str, header: Header, columns: Sequence[int], quoted: bool
) -> list[pa.Array] | None:
    """None unless each row is a full one, and there is no quotation mark, comment or repeated header."""
    odd = "|".join([r"^[\s\pZ]*#", *(['"'] if quoted else []), *(["\t"] if separator == " " else [])])
    if (
        pc.any(pc.match_substring_regex(lines, odd)).as_py()
        or pc.max(pc.binary_length(lines)).as_py() > csv.field_size_limit()
    ):
        return None
    padded = separator == " "
    rows = pc.ascii_split_whitespace(pc.utf8_trim_whitespace(lines)) if padded else pc.split_pattern(lines, separator)
    if not pc.all(pc.equal(pc.list_value_length(rows), len(header.names))).as_py():
        return None
    cells = [pc.utf8_trim_whitespace(pc.list_element(rows, column)) for column in columns]
    unusual = pa.array(["", header.names[columns[0]]], pa.large_string())
    return None if pc.any(pc.is_in(cells[0], unusual)).as_py() else cells


def numbers_in(texts: pd.Series) -> tuple[Floats, int | None]:
    """The cells as `number` reads them, and the line of the first that is no number, if there is one."""
    try:
        return pc.cast(pa.array(texts), pa.float64()).to_numpy(zero_copy_only=False), None
    except pa.ArrowInvalid:
        values = [number(text) for text in texts.tolist()]
        return np.array(values, dtype=float), int(texts.index[values.index(None)]) if None in values else None

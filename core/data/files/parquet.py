"""A Parquet table as tab-separated text, so that every reader takes it, within the limits of text."""

import io
import re
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from ...base import limits
from ...base.errors import InputError

if TYPE_CHECKING:
    from pyarrow.parquet import FileMetaData

BATCH_CELLS = 200_000
UNNAMED_INDEX = re.compile(r"__index_level_\d+__")


class _Stream(io.RawIOBase):
    def __init__(self, pieces: Iterator[memoryview]) -> None:
        self._pieces, self._rest = pieces, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, target: memoryview) -> int:  # type: ignore[override]
        self._rest = self._rest or next(self._pieces, self._rest)
        size = min(len(target), len(self._rest))
        target[:size], self._rest = self._rest[:size], self._rest[size:]
        return size


def as_text(file: IO[bytes], name: str) -> IO[bytes]:
    return io.BufferedReader(_Stream(_pieces(file, name)))


def _pieces(file: IO[bytes], name: str) -> Iterator[memoryview]:
    import pyarrow.parquet as pq  # few commands meet such a file

    metadata = pq.read_metadata(file)
    limits.check(metadata.num_columns, limits.ROW_CELLS, "cells in a row", name)
    repeated = _checked_dictionary_columns(metadata, name)
    table = pq.ParquetFile(file, metadata=metadata, read_dictionary=repeated, buffer_size=limits.MB, pre_buffer=False)
    order = _column_order(table.schema_arrow)
    names = table.schema_arrow.empty_table().select(order).flatten().column_names
    yield _lines([_cells(pa.array(["" if UNNAMED_INDEX.fullmatch(each) else each])) for each in names])
    for batch in table.iter_batches(BATCH_CELLS // metadata.num_columns, use_threads=False):
        columns = pa.table(batch).select(order).flatten().combine_chunks()
        arrays = [column.chunk(0) for column in columns.columns]
        limits.check_bytes(sum(map(_text_size, arrays)), limits.DOCUMENT_BYTES, name)
        try:
            yield _lines([*map(_cells, arrays)])
        except pa.ArrowNotImplementedError:
            raise InputError(f"{name} has a column of nested tables. Keep only columns of text and numbers.") from None


def _checked_dictionary_columns(metadata: "FileMetaData", name: str) -> list[str]:
    """The columns that store a repeated text once. They are read that way, so that their size is known beforehand."""
    repeated, others = set(), set()
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        for column in map(group.column, range(group.num_columns)):
            most = max(limits.SET_MEMBERS, 4 * group.num_rows)
            limits.check(column.num_values, most, f"values in the lists of {column.path_in_schema[:40]!r}", name)
            limits.check_bytes(column.total_uncompressed_size, limits.UNPACKED_BYTES, name)
            if any(encoding.startswith("DELTA") for encoding in column.encodings):  # pyarrow cannot read these so
                others.add(column.path_in_schema)
            elif column.physical_type == "BYTE_ARRAY" and column.has_dictionary_page:
                repeated.add(column.path_in_schema)
    return sorted(repeated - others)


def _column_order(schema: pa.Schema) -> list[int]:
    """pandas stores its index last. It becomes the first column, unless it only numbers the rows."""
    index = [name for name in (schema.pandas_metadata or {}).get("index_columns", []) if name in schema.names]
    kept = [
        column
        for column, field in enumerate(schema)
        if not (UNNAMED_INDEX.fullmatch(field.name) and pa.types.is_integer(field.type))
    ]
    return sorted(kept, key=lambda column: schema.field(column).name not in index) or [0]


def _is_list(values: pa.Array) -> bool:
    return isinstance(values, pa.ListArray | pa.LargeListArray | pa.FixedSizeListArray)


def _text_size(values: pa.Array) -> int:
    if _is_list(values):
        return _text_size(values.flatten())
    if pa.types.is_dictionary(values.type):
        return pc.sum(pc.binary_length(values.dictionary).take(values.indices)).as_py() or 0
    return values.nbytes


def _text(text: str) -> pa.Scalar:
    return pa.scalar(text, pa.large_string())


def _cells(values: pa.Array) -> pa.Array:
    if _is_list(values):
        values = pc.binary_join(values.cast(pa.large_list(pa.large_string())), _text(","))
    cells = values.cast(pa.large_string()).fill_null("")
    if pa.types.is_primitive(values.type) or not pc.any(pc.match_substring_regex(cells, r'^"|[\t\r\n]')).as_py():
        return cells
    cells = pc.replace_substring_regex(cells, r"[\t\r\n]", " ")
    quoted = pc.binary_join_element_wise(_text('"'), pc.replace_substring(cells, '"', '""'), _text('"'), _text(""))
    return pc.if_else(pc.starts_with(cells, '"'), quoted, cells)


def _lines(columns: list[pa.Array]) -> memoryview:
    rows = pc.binary_join_element_wise(*columns, _text("\t"))
    text = pc.binary_join(pa.LargeListArray.from_arrays([0, len(rows)], rows), _text("\n"))
    return memoryview(text[0].as_buffer().to_pybytes() + b"\n")

"""One sheet of an Excel workbook as rows of text."""

import io
import re
import zipfile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from ...errors import ChoiceNeeded
from .. import limits
from .source import ZIP, Source


def read_sheet(source: Source) -> list[list[str]]:
    content = source.document()
    try:
        if content.startswith(ZIP):
            _check_size(source, content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        name = _choose_sheet(source, book)
        rows = _sheet(book, name).to_python(skip_empty_area=False)
    except (CalamineError, zipfile.BadZipFile) as problem:
        raise source.error(f"is not a workbook that can be read ({problem}). Save it as xlsx or CSV.") from None
    return [[cell_text(cell) for cell in row] for row in rows]


def cell_text(cell: object) -> str:
    """Whole numbers lose the ".0" that spreadsheets and pandas give them: Entrez ids are such numbers."""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _sheet(book: CalamineWorkbook, name: str) -> CalamineSheet:
    return book.get_sheet_by_name(name, load_merged_cells=False)


def _check_size(source: Source, content: bytes) -> None:
    """The parser allocates the rectangle around all cells, so one stray cell can cost gigabytes."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        limits.check_bytes(sum(part.file_size for part in archive.infolist()), limits.DOCUMENT_BYTES, source.name)
        for part in archive.namelist():
            if part.startswith("xl/worksheets/") and part.endswith(".xml"):
                sheet = archive.read(part)
                letters = {match[1] for match in re.finditer(rb' r="([A-Z]+)\d', sheet)}
                columns = max((sum((c - 64) * 26**i for i, c in enumerate(name[::-1])) for name in letters), default=0)
                rows = max((int(match[1]) for match in re.finditer(rb'row r="(\d+)"', sheet)), default=0)
                fix = "Delete stray cells far from the table, or save it as CSV."
                limits.check(rows * columns, limits.WORKBOOK_CELLS, "cells in a sheet", source.name, fix)


def _choose_sheet(source: Source, book: CalamineWorkbook) -> str:
    if source.sheet in book.sheet_names:
        return source.sheet
    if source.sheet is not None:
        raise ChoiceNeeded(f"{source.name} has no sheet called {source.sheet!r}.", "sheet", book.sheet_names)
    widths = {name: sheet.width for name in book.sheet_names if (sheet := _sheet(book, name)).height}
    if not widths:
        raise source.error("is empty. Check that the table was saved in it.")
    tables = [name for name, width in widths.items() if width > 1] or list(widths)
    if len(tables) > 1:
        raise ChoiceNeeded(f"{source.name} has a table on more than one sheet.", "sheet", tables)
    return tables[0]

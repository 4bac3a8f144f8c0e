"""Tables as TSV and xlsx, in which no text can become a formula."""

import io
from collections.abc import Mapping

import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

FORMULA_START = r"^(?=\s*[=+\-@]|[\t\r])"


def to_tsv(frame: pd.DataFrame) -> bytes:
    """Booleans are true or false, floats have full precision and missing values are empty.

    Text that a spreadsheet would run as a formula gets an apostrophe in front.
    """
    columns = [_tsv_column(frame.iloc[:, place]) for place in range(frame.shape[1])]
    header = _tsv_column(pd.Series(frame.columns, dtype=str)).tolist()
    return pd.concat(columns, axis=1).to_csv(sep="\t", index=False, header=header, lineterminator="\n").encode()


def _tsv_column(column: pd.Series) -> pd.Series:
    if is_bool_dtype(column):
        return column.map({True: "true", False: "false"})
    if is_numeric_dtype(column):
        return column
    is_text = column.map(lambda value: isinstance(value, str)).astype(bool)
    return column.mask(is_text, column[is_text].astype(object).str.replace(FORMULA_START, "'", regex=True))


def to_xlsx(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        bold = book.add_format({"bold": True})
        for name, frame in sheets.items():
            sheet = book.add_worksheet(name[:31])
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, frame.shape[1], 16)
            for place, label in enumerate(frame.columns):
                sheet.write_string(0, place, str(label), bold)
                column = frame.iloc[:, place].reset_index(drop=True).dropna()
                for row, value in zip(column.index + 1, column.tolist(), strict=True):
                    (sheet.write_string if isinstance(value, str) else sheet.write)(row, place, value)
    return content.getvalue()

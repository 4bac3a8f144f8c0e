"""Every file that an analysis can be saved as. The commands and the dashboard both write them from here."""

import io
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..analysis.analysis import Analysis
from ..base.errors import InputError
from .figure.module import usual_figure
from .graphs import to_cytoscape_json, to_graphml
from .parts import all_tables
from .parts.reading import input_table
from .report import report
from .tables import to_tsv
from .workbook import to_workbook


@dataclass(frozen=True)
class Export:
    """`make` takes an analysis. `group` and `label`, if there is one, place it in the dashboard's menu."""

    file: str
    group: str
    label: str
    make: Callable[[Any], bytes | str]


def to_zip(tables: Mapping[str, pd.DataFrame]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, frame in tables.items():
            archive.writestr(f"{name}.tsv", to_tsv(frame))
    return content.getvalue()


def table_exports(stem: str, group: str, tables: Callable[[Any], Mapping[str, pd.DataFrame]]) -> list[Export]:
    """Some tables as one workbook, and as TSV files in a zip."""
    return [
        Export(f"{stem}.xlsx", group, "Tables (xlsx)", lambda analysis: to_workbook(tables(analysis))),
        Export(f"{stem}.zip", group, "Tables (TSV)", lambda analysis: to_zip(tables(analysis))),
    ]


EXPORTS = {
    export.file: export
    for export in [
        Export("report.html", "Everything", "Report (HTML)", report),
        *table_exports("tables", "Everything", all_tables),
        Export("genes.tsv", "Module", "Genes (TSV)", lambda analysis: to_tsv(analysis.genes)),
        Export("module.graphml", "Module", "GraphML", to_graphml),
        Export("module.cyjs", "Module", "Cytoscape JSON", to_cytoscape_json),
        Export("module.svg", "Module", "Figure (SVG)", lambda analysis: usual_figure(analysis).to_svg()),
        Export("module.png", "Module", "Figure (PNG)", lambda analysis: usual_figure(analysis).to_png()),
        Export("input.tsv", "Module", "", lambda analysis: to_tsv(input_table(analysis))),
    ]
}


def export_file(analysis: Analysis, file: str) -> bytes:
    """One of the files that the dashboard's Export menu offers.

    Parameters
    ----------
    analysis
        What to save.
    file
        Such as "report.html", "tables.xlsx", "genes.tsv", "module.graphml", "module.cyjs" or "module.svg".

    Returns
    -------
    bytes
        The file's content.

    Examples
    --------
    >>> export_file(Analysis(size=50, only=()), "module.graphml")[:5]
    b'<?xml'
    """
    if file not in EXPORTS:
        raise InputError(f"There is no export called {file!r}. Choose from: {', '.join(EXPORTS)}.")
    content = EXPORTS[file].make(analysis)
    return content.encode() if isinstance(content, str) else content

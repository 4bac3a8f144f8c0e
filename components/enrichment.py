"""The table under an enrichment dot plot."""

from typing import Any

import pandas as pd

from ..core.enrichment import ALPHA
from .grids import columns_of, field, grid
from .widgets import Component


def term_grid(id: str, *, calibrated: bool) -> Component:
    name = field("name", 150, "text", headerName="Pathway", tooltipField="details", cellClass="two-lines", flex=600)
    significant = {"significant": f"params.value != null && params.value <= {ALPHA}"}
    last = field("calibrated_p", 76, cellClassRules=significant) if calibrated else field("q", 60)
    columns = [name, field("overlap", 52), field("loci", 42), field("p", 62), last]
    return grid(id, columns, "set", "No gene set holds these genes.", filters=False, rowHeight=36)


def term_rows(terms: pd.DataFrame) -> dict[str, list[Any]]:
    names, details = [], []
    for term in terms.itertuples():
        names.append(term.name + (f" (+{len(term.similar)})" if term.similar else ""))
        genes = term.genes.split(",")
        text = f"{term.name}: {term.overlap} of {term.set_size} genes, q = {term.q:.2g}. {', '.join(genes[:25])}"
        alike = f"\nAlso stands for: {'; '.join(term.similar[:8])}" if term.similar else ""
        details.append(text + "…" * (len(genes) > 25) + alike + "…" * (len(term.similar) > 8))
    return columns_of(terms[["set", "overlap", "loci", "p", "q", "calibrated_p"]].assign(name=names, details=details))

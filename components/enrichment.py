"""The table under an enrichment dot plot."""

from typing import Any

import pandas as pd

from ..core.enrichment import ALPHA
from .grids import columns_of, field, grid
from .widgets import Component


def term_grid(id: str, *, calibrated: bool) -> Component:
    name = field("name", 112, "text", headerName="Pathway", tooltipField="details", cellClass="two-lines", flex=600)
    # The stylesheet shows --alike as a badge, which a long name cannot push out of sight.
    name["cellStyle"] = {"function": "({'--alike': params.data.alike})"}
    significant = {"significant": f"params.value != null && params.value <= {ALPHA}"}
    last = field("calibrated_p", 76, cellClassRules=significant) if calibrated else field("q", 60)
    columns = [name, field("overlap", 52), field("loci", 42), field("p", 62), last]
    return grid(id, columns, "set", "No gene set holds these genes.", filters=False, rowHeight=36)


def term_rows(terms: pd.DataFrame) -> dict[str, list[Any]]:
    details = []
    for term in terms.itertuples():
        genes = term.genes.split(",")
        text = f"{term.name}: {term.overlap} of {term.set_size} genes, q = {term.q:.2g}. {', '.join(genes[:25])}"
        alike = f"\nAlso stands for: {'; '.join(term.similar[:8])}" if term.similar else ""
        details.append(text + "…" * (len(genes) > 25) + alike + "…" * (len(term.similar) > 8))
    return columns_of(
        terms[["set", "name", "overlap", "loci", "p", "q", "calibrated_p"]].assign(
            alike=[f"'+{len(names)}'" if names else "none" for names in terms["similar"]], details=details
        )
    )

"""The tables that describe a result, by the names under which the command and the browser save them."""

import pandas as pd

from ..cipher.subtypes import Subtypes
from ..data.ledger import ledger
from ..enrichment import Enrichment
from ..rfim.curve import Module


def module_tables(module: Module, enrichment: Enrichment) -> dict[str, pd.DataFrame]:
    return {
        "genes": module.to_frame(),
        "edges": module.edge_frame(),
        "curve": module.curve.to_frame(),
        "enrichment": enrichment.to_frame(),
        "missing": module.study.missing_significant(),
        "input": ledger(module.study, enrichment.pathways.gene_sets),
    }


def phenotype_tables(subtypes: Subtypes, separation: pd.DataFrame) -> dict[str, pd.DataFrame]:
    return {
        "ranking": subtypes.to_frame(),
        "neighbors": subtypes.prioritization.neighbor_frame(),
        "closeness": subtypes.closeness_frame(),
        "separation": separation,
    }

"""A module's communities, described for people."""

from functools import lru_cache

import numpy as np
import pandas as pd

from .arrays import Ints
from .data.study import SIGNIFICANT_P
from .enrichment import Pathways
from .rfim.curve import Module

COLUMNS = ["community", "submodule", "island", "name", "pathway", "genes", "significant", "loci", "lead"]


def community_of(module: Module, gene: int) -> Ints:
    """The members of the module that share this gene's community, in the order in which they enter."""
    return module.members[module.community[module.members] == module.community[gene]]


@lru_cache(maxsize=16)
def describe(module: Module, pathways: Pathways) -> pd.DataFrame:
    """A row for each community of two or more genes, named after its top genes and the pathway that fits it best."""
    study, members = module.study, module.members
    rows = []
    for community, places in pd.Series(members).groupby(module.community[members]).indices.items():
        genes = members[places]
        if len(genes) < 2:
            continue
        top = genes[np.argsort(study.p[genes], kind="stable")[:3]]
        islands, counts = np.unique(module.curve.islands[genes], return_counts=True)
        rows.append(
            (
                community,
                module.submodule[genes[0]],
                islands[counts.argmax()],
                " · ".join(study.genes[top]),
                pathways.best_description(genes),
                len(genes),
                (study.p[genes] < SIGNIFICANT_P).sum(),
                study.positions.count_loci(genes, module.curve.model.loci_window),
                study.genes[top[0]],
            )
        )
    return pd.DataFrame(rows, columns=COLUMNS)

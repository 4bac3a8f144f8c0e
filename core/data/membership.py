"""Gene sets as a matrix over the genes of an analysis."""

import numpy as np
from scipy import sparse

from ..base.prepared import prepared
from .datasets import GeneSets
from .identifiers import Naming
from .universe import Universe


@prepared(others=8)
def membership(background: Universe, gene_sets: GeneSets) -> sparse.csc_array:
    """A 0/1 matrix with a row for each gene and a column for each set; all 0 for another organism's sets."""
    members, (identifiers,) = gene_sets.members, gene_sets.gene_ids()
    located = background.rows_of(_names(background.naming, gene_sets)).astype(np.int32)
    if background.naming.is_foreign(identifiers, int((located >= 0).sum()), len(background.genes)):
        located[:] = -1
    rows = located[members["gene"].array.codes]
    places = rows[rows >= 0], members["set"].to_numpy(np.int32)[rows >= 0]
    shape = len(background.genes), len(gene_sets.sets)
    return sparse.csc_array((np.ones(len(places[0]), bool), places), shape=shape).astype(float)


@prepared()
def _names(naming: Naming, gene_sets: GeneSets) -> list[str]:
    return naming.names(gene_sets.gene_ids()[0])

"""Gene sets as a matrix over the genes of an analysis."""

import numpy as np
from scipy import sparse

from ..base.prepared import prepared
from .datasets import GeneSets
from .universe import Universe


@prepared(others=8)
def membership(background: Universe, gene_sets: GeneSets) -> sparse.csc_array:
    """A 0/1 matrix with a row for each gene and a column for each set; all 0 for another organism's sets."""
    members = gene_sets.members
    genes = members["gene"].cat.categories.tolist()
    located = background.locate(genes)
    rows = located[members["gene"].cat.codes]
    found = (rows >= 0) & (not background.naming.is_foreign(genes, int((located >= 0).sum()), len(background.genes)))
    shape = (len(background.genes), len(gene_sets.sets))
    places = rows[found].astype(np.int32), members["set"].to_numpy(np.int32)[found]
    return sparse.csc_array((np.ones(len(places[0]), bool), places), shape=shape).astype(float)

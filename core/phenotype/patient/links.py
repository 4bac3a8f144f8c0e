"""The genes of every disease of OMIM and Orphanet, and the interactome among all genes."""

import numpy as np
import pandas as pd
from scipy import sparse

from ...base.arrays import Ints
from ...base.prepared import prepared
from ...data.datasets import Associations
from ...data.hpo.release import Hpo
from ...data.hpo.similarity import in_omim
from ...data.name_search import words_of
from ...data.universe import with_coding_genes
from ...likeness.blend import Likeness
from ..cipher.network import PhenotypeNetwork, linked_genes


class GeneLinks:
    """`genes` are the network's, the other coding genes, and then those that only Orphanet links.

    A link joins `gene_of[i]` to row `disease_of[i]` of `hpo.diseases`. `step` is the interactome, each edge divided by
    the geometric mean of its ends' degrees.
    """

    def __init__(self, network: PhenotypeNetwork, hpo: Hpo) -> None:
        self.disease_ids = hpo.diseases["phenotype"].to_numpy()
        self.id_text, self.name_text = (hpo.diseases[column].astype("str").array for column in ("phenotype", "name"))
        diseases, genes = network.ids[network.links].T
        # A user's own links replace all of HPO's.
        if not any(isinstance(source, Associations) for source in network.sources):
            diseases = np.append(diseases, hpo.orphanet_links["phenotype"].to_numpy())
            genes = np.append(genes, linked_genes(hpo.orphanet_links, network.universe.naming))
        ranked = with_coding_genes(network.universe.genes, network.universe.naming)
        self.genes = pd.Index([*ranked, *sorted({*genes} - {*ranked, ""})], dtype=object)
        self.likeness = Likeness(self.genes, network.universe.naming)
        self.gene_text = pd.array(self.genes, dtype="str")
        pairs = np.column_stack([self.genes.get_indexer(genes), pd.Index(self.disease_ids).get_indexer(diseases)])
        pairs = pairs[(pairs >= 0).all(axis=1)]
        # Orphanet links some genes only to a disease's subtypes, so it borrows those of its twin in OMIM.
        self.twins = _twins(hpo.diseases)
        twins = pd.DataFrame({"twin": self.twins}).reset_index()
        borrowed = pd.DataFrame(pairs, columns=["gene", "twin"]).merge(twins)[["gene", "index"]]
        self.gene_of, self.disease_of = np.unique(np.vstack([pairs, borrowed]), axis=0).T
        self.genes_per_disease = np.bincount(self.disease_of, minlength=len(self.disease_ids))

        interactions = network.layers[: network.gene_count, : network.gene_count].tocsr()
        interactions.resize((len(self.genes), len(self.genes)))
        scale = sparse.diags_array(np.maximum(np.diff(interactions.indptr), 1.0) ** -0.5)
        self.step = (scale @ interactions @ scale).tocsr()


def _twins(diseases: pd.DataFrame) -> Ints:
    """For each disease, its own row; for one of Orphanet, the row of the only OMIM disease with its name, if any."""
    names = pd.Series([" ".join(sorted(words_of(name))) for name in diseases["name"].tolist()])
    omim = names[: len(in_omim(diseases))].drop_duplicates(keep=False)
    rows = names.map(pd.Series(omim.index, index=omim))
    return np.where(rows.isna(), names.index, rows).astype(int)


@prepared(others=4)
def gene_links(network: PhenotypeNetwork, hpo: Hpo) -> GeneLinks:
    return GeneLinks(network, hpo)

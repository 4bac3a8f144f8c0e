"""The heterogeneous network: an interactome, a network of similar phenotypes, and the links between the two."""

import difflib
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ..arrays import Floats, Ints, Names
from ..data import starter
from ..data.datasets import Associations, Dataset, GeneTable, Hpo, Network, PhenotypeNames, Similarity
from ..data.edges import adjacency, unique_edges
from ..data.hpo_similarity import TermProfile, term_index
from ..data.identifiers import naming_for
from ..data.readers.networks import read_network
from ..data.readers.phenotypes import phenotype_id, read_associations, read_names, read_similarity
from ..data.universe import Universe, human_positions
from ..errors import InputError
from ..progress import SILENT, Progress
from .laplacian import Laplacian

BREAST_CANCER = "OMIM:114480"
ROMAN = dict(zip("123456789", ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"], strict=True))
NEW_PHENOTYPE = "HPO terms"


@dataclass(frozen=True, eq=False, repr=False)
class PhenotypeNetwork:
    """Nodes are the genes, then the phenotypes. `layers` has the edges within each; `links` has (phenotype, gene).

    `hpo` is set when the similarities come from it. `profile` describes the last phenotype, if terms defined it.
    """

    universe: Universe
    phenotypes: Names
    names: Names
    layers: sparse.csr_array
    links: Ints
    sources: list[Dataset]
    notes: list[str]
    hpo: Hpo | None = None
    profile: TermProfile | None = None

    def __repr__(self) -> str:
        counts = f"{self.gene_count:,} genes, {len(self.phenotypes):,} phenotypes, {len(self.links):,} links"
        return f"<PhenotypeNetwork: {counts}>"

    @property
    def gene_count(self) -> int:
        return len(self.universe.genes)

    @cached_property
    def ids(self) -> Names:
        return np.concatenate([self.universe.genes, self.phenotypes])

    @cached_property
    def labels(self) -> Names:
        return np.concatenate([self.universe.genes, self.names])

    @cached_property
    def link_weights(self) -> Floats:
        """√(a·b) of the two ends' weighted degrees in their own layers, each taken as 1 where it is 0."""
        within = self.layers.sum(axis=1)
        return np.sqrt(np.where(within > 0, within, 1.0)[self.links].prod(axis=1))

    @cached_property
    def weights(self) -> sparse.csr_array:
        return self.layers + adjacency(self.links[:, 0], self.links[:, 1], len(self.ids), self.link_weights)

    @cached_property
    def laplacian(self) -> Laplacian:
        return Laplacian(self.weights, connected_components(self.weights, directed=False)[1])

    def neighbors(self, node: int) -> Ints:
        return np.sort(self.weights.indices[self.weights.indptr[node] : self.weights.indptr[node + 1]]).astype(np.int64)

    def known_genes(self, node: int) -> Ints:
        return self.links[self.links[:, 0] == node, 1]

    @cached_property
    def _search_text(self) -> pd.Series:
        return pd.Series(self.names + " " + self.phenotypes, dtype=str).str.lower()

    def search(self, text: str, limit: int = 30, *, loosely: bool = False) -> list[int]:
        """Phenotype nodes with a word that starts with each word of the text; names that start with it first.

        A small number must be a whole word, in Arabic or Roman figures. `loosely`, those that lack a word follow.
        """
        names, words = self._search_text, re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", text.lower()))[:10]
        score = np.zeros(len(names))
        missed = np.zeros(len(names), dtype=int)
        for word in words:
            small = word.isdecimal() and len(word) < 3
            found = names.str.contains(rf"\b(?:{word}|{ROMAN.get(word, word)})\b" if small else rf"\b{word}")
            score += found * len(word) * np.log(len(names) / max(1, found.sum()))  # rare words say more
            missed += ~found
        rows = np.flatnonzero((missed == 0) | (loosely & (score > 0)))
        found = names[rows]
        order = np.lexsort((found.str.len(), ~found.str.startswith(" ".join(words)), -score[rows]))
        return (rows[order[:limit]] + self.gene_count).tolist()

    def node_of(self, phenotype: str) -> int:
        """The phenotype with this id or name, or the only one whose name holds these words."""
        text = phenotype.strip()
        for matches in (
            np.flatnonzero(self.phenotypes == phenotype_id(text)) + self.gene_count,
            [node for node, name in enumerate(self.names, self.gene_count) if name.lower() == text.lower()],
            self.search(text, 8),
        ):
            if len(matches) == 1:
                return int(matches[0])
            if len(matches):
                listed = "; ".join(f"{self.ids[node]} {self.labels[node]}" for node in matches)
                raise InputError(f"Several phenotypes match {text!r}. Give one id: {listed}.")
        close = difflib.get_close_matches(text.lower(), [name.lower() for name in self.names], n=3)
        hint = f"Did you mean: {'; '.join(close)}?" if close else "Give an id, part of a name, or HPO terms."
        raise InputError(f"No phenotype matches {text!r}. {hint}")

    def with_terms(self, terms: str) -> "PhenotypeNetwork":
        """This network with one more phenotype, joined to the 10 diseases that its HPO terms resemble most."""
        if self.hpo is None:
            raise InputError("HPO terms can only be compared in the HPO network. Use it in place of your similarities.")
        profile = term_index(self.hpo).profile(terms)
        new = len(self.ids)
        nearest = pd.Index(self.phenotypes).get_indexer(list(profile.nearest)) + self.gene_count
        joins = adjacency(nearest, np.full(len(nearest), new), new + 1, np.array(list(profile.nearest.values())))
        return replace(
            self,
            phenotypes=np.append(self.phenotypes, NEW_PHENOTYPE),
            names=np.append(self.names, f"Your {len(profile.terms)} HPO term{'s' * (len(profile.terms) > 1)}"),
            layers=sparse.block_diag([self.layers, sparse.csr_array((1, 1))], format="csr") + joins,
            profile=profile,
        )


def load_phenotype_network(
    network: Network | Any = None,
    *,
    similarity: Similarity | Any = None,
    associations: Associations | Any = None,
    names: PhenotypeNames | Any = None,
    hpo: Hpo | None = None,
    gene_table: GeneTable | None = None,
    keep_ids: bool = False,
    progress: Progress = SILENT,
) -> PhenotypeNetwork:
    """Each table is a dataset or a path. The starter interactome and HPO stand in for those that are not given."""
    if not isinstance(network, Network):
        network = starter.network() if network is None else read_network(network)
    if similarity is not None and not isinstance(similarity, Similarity):
        similarity = read_similarity(similarity)
    if associations is not None and not isinstance(associations, Associations):
        associations = read_associations(associations)
    if names is not None and not isinstance(names, PhenotypeNames):
        names = read_names(names)
    if similarity is not None and associations is not None:
        hpo, similar, linked = None, similarity.table, associations.table
    else:
        hpo = hpo or starter.hpo(progress)
        similar = hpo.similarity if similarity is None else similarity.table
        linked = hpo.associations if associations is None else associations.table

    naming = naming_for(network, gene_table or starter.gene_table(), keep_ids)
    matches = naming.match_rows([linked["gene"].tolist()] + [linked["alias"].tolist()] * (not keep_ids))
    linked = linked.assign(gene=matches["gene"].to_numpy())
    genes = pd.Index(sorted({*naming.nodes["gene"].tolist(), *linked["gene"].tolist()} - {""}))
    titles = pd.concat([table for table in (names and names.table, linked, hpo and hpo.diseases) if table is not None])
    phenotypes = pd.Index(sorted(pd.concat([titles["phenotype"], similar["a"], similar["b"]]).unique()))
    title_of = titles[titles["name"] != ""].drop_duplicates("phenotype").set_index("phenotype")["name"]

    count = len(genes) + len(phenotypes)
    row_of_node = genes.get_indexer(naming.nodes["gene"])
    interactions = unique_edges(row_of_node[network.edges["a"]], row_of_node[network.edges["b"]], count)
    a, b = (phenotypes.get_indexer(similar[end]) + len(genes) for end in "ab")
    layers = adjacency(*interactions, count) + adjacency(a, b, count, similar["similarity"].to_numpy())
    ends = phenotypes.get_indexer(linked["phenotype"]) + len(genes), genes.get_indexer(linked["gene"])
    links = np.unique(np.column_stack(ends)[ends[1] >= 0], axis=0)
    notes = _check_links(links, layers, network, linked)
    return PhenotypeNetwork(
        universe=Universe(genes=genes.to_numpy(), naming=naming, positions=human_positions(genes, naming)),
        phenotypes=phenotypes.to_numpy(),
        names=title_of.reindex(phenotypes).fillna(phenotypes.to_series()).to_numpy(),
        layers=layers,
        links=links,
        sources=[source for source in (network, hpo, similarity, associations, names) if source is not None],
        notes=notes,
        hpo=hpo if similarity is None else None,
    )


def _check_links(links: Ints, layers: sparse.csr_array, network: Network, linked: pd.DataFrame) -> list[str]:
    has_edges = np.diff(layers.indptr)[links] > 0
    if not has_edges[:, 1].any():
        raise InputError(
            f"No gene of the phenotype links (such as {', '.join(linked['gene'][:3])}) is in the interactome "
            f"{network.name} (such as {', '.join(network.nodes['id'][:3])}). Use tables of one organism."
        )
    counts = {
        "to a gene with no interaction, which is reached through its phenotypes only": (~has_edges[:, 1]).sum(),
        "to a phenotype with no similar one": (~has_edges[:, 0]).sum(),
        "left out, since a spreadsheet turned the gene into a date": (linked["gene"] == "").sum(),
    }
    return [f"Links {what}: {count:,}." for what, count in counts.items() if count]

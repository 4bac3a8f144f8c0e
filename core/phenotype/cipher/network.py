"""The heterogeneous network: an interactome, a network of similar phenotypes, and the links between the two."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from ...base.arrays import Floats, Ints, Names
from ...base.errors import InputError
from ...base.prepared import prepared
from ...base.progress import SILENT, Progress
from ...data import built_in
from ...data.datasets import Associations, Dataset, GeneTable, Network, PhenotypeNames, Similarity
from ...data.edges import adjacency, unique_edges
from ...data.hpo.release import Hpo
from ...data.hpo.similarity import in_omim, omim_profiles
from ...data.hpo.terms import TERM_ID
from ...data.identifiers import Naming, naming_for
from ...data.inputs import Given, as_dataset
from ...data.readers.patient import Patient, Terms, read_patient
from ...data.universe import Universe, human_positions
from ..hpo_mending import mended
from .finder import DiseaseFinder, Found
from .laplacian import Laplacian

BREAST_CANCER = "OMIM:114480"
NEW_PHENOTYPE = "HPO terms"


@dataclass(frozen=True, eq=False, repr=False)
class PhenotypeNetwork:
    """Nodes are the genes, then the phenotypes. `layers` has the edges within each; `links` has (phenotype, gene).

    `hpo` is set when the similarities come from it. `patient` describes the last phenotype, if terms defined it.
    `cautions` go with every result.

    Examples
    --------
    >>> network = load_phenotype_network()
    >>> "CFTR" in network.ids[network.known_genes(network.node_of("Cystic fibrosis"))]
    True
    """

    universe: Universe
    phenotypes: Names
    names: Names
    layers: sparse.csr_array
    links: Ints
    sources: list[Dataset]
    notes: list[str]
    cautions: list[str]
    hpo: Hpo | None = None
    patient: Patient | None = None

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
    @prepared()
    def laplacian(self) -> Laplacian:
        from scipy.sparse.csgraph import connected_components  # a slow import that most commands do not need

        return Laplacian(self.weights, connected_components(self.weights, directed=False)[1])

    def neighbors(self, nodes: int | Ints) -> Ints:
        """The nodes next to this one, or next to any of these and not among them."""
        return np.setdiff1d(self.weights[np.atleast_1d(nodes)].indices, nodes).astype(np.int64)

    def known_genes(self, nodes: int | Ints) -> Ints:
        return np.unique(self.links[np.isin(self.links[:, 0], nodes), 1])

    @cached_property
    @prepared()
    def finder(self) -> DiseaseFinder:
        return DiseaseFinder(self.phenotypes, self.names)

    def node_of(self, phenotype: str) -> int:
        """The phenotype with exactly this id, name or synonym. Anything else is refused, with what it may mean."""
        return self.gene_count + self.finder.row_of(phenotype)

    def require_hpo(self) -> Hpo:
        if self.hpo is None:
            raise InputError("HPO terms can only be compared in the HPO network. Leave out `similarity`.")
        return self.hpo

    def patient_of(self, terms: Terms) -> Patient:
        """Terms that are only mentioned, as in prose, are refused with a list of them."""
        return read_patient(self.require_hpo(), terms).confirmed()

    def describes_patient(self, text: str) -> bool:
        """Whether text holds HPO ids, starts with "terms:", or is no disease's name but several features' names."""
        if self.finder.listed(text):
            return False
        if TERM_ID.search(text) or text.lstrip().lower().startswith(("terms:", "{")):
            return True
        if not self.hpo or not re.search(r"[,;\n]|\. ", text) or self.finder.is_name(text):
            return False
        patient = read_patient(self.hpo, [text])
        return len([*patient.present, *patient.absent, *patient.proposals]) > max(1, len(patient.unread))

    def with_patient(self, patient: Patient) -> "PhenotypeNetwork":
        """This network with one more phenotype, joined to the diseases that the patient's features resemble most."""
        profiles, new = omim_profiles(patient.check().hpo), len(self.ids)
        nearest = profiles.nearest(patient.present)
        nodes = pd.Index(self.phenotypes).get_indexer(profiles.diseases[list(nearest)]) + self.gene_count
        joins = adjacency(nodes, np.full(len(nodes), new), new + 1, np.array(list(nearest.values())))
        return replace(
            self,
            phenotypes=np.append(self.phenotypes, NEW_PHENOTYPE),
            names=np.append(self.names, patient.name),
            layers=sparse.block_diag([self.layers, sparse.csr_array((1, 1))], format="csr") + joins,
            patient=patient,
        )


def load_phenotype_network(
    network: Given | None = None,
    *,
    similarity: Given | None = None,
    associations: Given | None = None,
    names: Given | None = None,
    hpo: Given | None = None,
    gene_table: Given | None = None,
    keep_ids: bool = False,
    progress: Progress = SILENT,
) -> PhenotypeNetwork:
    """Join an interactome to a network of similar diseases, by the diseases' known genes.

    Each table may be a dataset, a path or a stored name. The built-in data stands in for those that are not given.

    Parameters
    ----------
    network
        The interactome; also a NetworkX graph.
    similarity, associations, names
        Your own pairs of similar phenotypes, phenotype–gene links and phenotype names, each in place of HPO's.
    hpo
        Another release of the Human Phenotype Ontology, or its folder.
    gene_table, keep_ids
        HGNC's table, by which genes are named; or take their identifiers as they are.
    progress
        Hears of the building of HPO's disease network, which takes some seconds the first time.

    Returns
    -------
    PhenotypeNetwork
        What `rank_genes`, `match_patient` and `find_disease` take.

    Examples
    --------
    >>> network = load_phenotype_network()
    >>> network.labels[network.node_of("CF")]
    'Cystic fibrosis'
    """
    check_hpo_applies(similarity, associations, hpo)
    network = built_in.network() if network is None else as_dataset(network, Network)
    similarity = None if similarity is None else as_dataset(similarity, Similarity)
    associations = None if associations is None else as_dataset(associations, Associations)
    names = None if names is None else as_dataset(names, PhenotypeNames)
    hpo = None if hpo is None else as_dataset(hpo, Hpo)
    if similarity is None or associations is None:
        hpo = hpo or built_in.hpo(progress=progress)
    naming = naming_for(network, as_dataset(gene_table or built_in.gene_table(), GeneTable), keep_ids)
    return _joined(network, naming, hpo, similarity, associations, names)


@prepared()
def _joined(
    network: Network,
    naming: Naming,
    hpo: Hpo | None,
    similarity: Similarity | None,
    associations: Associations | None,
    names: PhenotypeNames | None,
) -> PhenotypeNetwork:
    cautions: list[str] = []
    if hpo:
        if not hpo.has_frequencies:
            hpo, *cautions = mended(hpo)
        similar = hpo.similarity if similarity is None else similarity.table
        linked = hpo.associations if associations is None else associations.table
    else:
        assert similarity and associations
        similar, linked = similarity.table, associations.table

    linked = linked.assign(gene=linked_genes(linked, naming))
    genes = pd.Index(sorted({*naming.nodes["gene"].tolist(), *linked["gene"].tolist()} - {""}))
    catalog = hpo and in_omim(hpo.diseases)
    titles = pd.concat([table for table in (names and names.table, linked, catalog) if table is not None])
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
        cautions=cautions,
        hpo=hpo if similarity is None else None,
    )


def find_disease(network: PhenotypeNetwork, text: str) -> Found:
    """Search a network's diseases and their families by name, synonym, abbreviation or id.

    Parameters
    ----------
    network
        From `load_phenotype_network`.
    text
        What to look for. Case, accents, possessives and a typo are forgiven.

    Returns
    -------
    Found
        Its `hits` are the diseases, best first. `notice` is empty if the first can be taken without asking.

    Examples
    --------
    >>> find_disease(load_phenotype_network(), "T2D").hits[0].id
    'OMIM:125853'
    """
    return network.finder.find(text)


def check_hpo_applies(similarity: object, associations: object, hpo: object) -> None:
    if not (similarity is None or associations is None or hpo is None):
        raise InputError("`similarity` and `associations` together replace HPO, so `hpo` cannot apply.")


def linked_genes(links: pd.DataFrame, naming: Naming) -> Names:
    """The name of each link's gene. A locus that has only a number says what the number is."""
    columns = ["gene"] if naming.keep_ids else ["gene", "alias"]
    genes = naming.match_rows([links[column].tolist() for column in columns])["gene"]
    nodes = naming.nodes["gene"]
    bare = genes.str.isdecimal() & ~genes.isin(nodes[nodes.str.isdecimal()]) & naming.human & (not naming.keep_ids)
    return genes.mask(bare, "NCBIGene:" + genes).to_numpy()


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

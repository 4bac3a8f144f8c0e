"""A study: gene scores joined to an interactome."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import ndtri

from ..arrays import Floats, Ints, Names
from ..errors import InputError
from . import starter
from .datasets import Dataset, GeneTable, Network, Scores
from .edges import adjacency, degrees, unique_edges
from .genome import Positions
from .identifiers import Naming, naming_for
from .readers.networks import read_network
from .readers.scores import read_scores
from .universe import Universe, human_positions

SIGNIFICANT_P = 1e-3
ANALYZED = "analyzed"
NOT_IN_NETWORK = "not in the interactome"
NO_NEIGHBOR = "no neighbor with a P-value"
IN_MHC = "in the MHC, which is excluded"
MERGED = "merged with a row of the same gene that has a smaller P"


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Study(Universe):
    """The analyzed network: genes with a P-value and a neighbor that has one, and the edges between them.

    `rows` has every usable row of the score file: line, input_id, gene, how, p, chromosome, position and outcome.
    `given_couplings` is set only by a ready-made model.
    """

    scores: Scores
    network: Network
    gene_table: GeneTable
    exclude_mhc: bool
    rows: pd.DataFrame
    input_ids: Names
    p: Floats
    gene_a: Ints
    gene_b: Ints
    given_couplings: Floats | None = field(default=None)

    def __repr__(self) -> str:
        return f"<Study {self.scores.name!r}: {len(self.genes):,} genes, {len(self.gene_a):,} edges>"

    @property
    def sources(self) -> list[Dataset]:
        """The datasets that were joined. A ready-made model is one file."""
        return [self.scores] if self.scores.ready_made else [self.scores, self.network]

    @cached_property
    def by_p(self) -> Ints:
        """The genes from the smallest P on."""
        return np.argsort(self.p, kind="stable")

    @cached_property
    def z(self) -> Floats:
        return -ndtri(np.clip(self.p, 1e-300, 1 - 1e-5))

    @cached_property
    def degree(self) -> Ints:
        return degrees(self.gene_a, self.gene_b, len(self.genes))

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        return adjacency(self.gene_a, self.gene_b, len(self.genes))

    @cached_property
    def _row_of(self) -> dict[str, int]:
        # A ready-made model keeps its file's names, but gene sets should still find them.
        names = self.naming.names(self.genes) if self.scores.ready_made else self.genes
        return {gene: row for row, gene in enumerate(names) if gene}

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"gene": self.genes, "input_id": self.input_ids, "p": self.p, "degree": self.degree})

    def missing_significant(self) -> pd.DataFrame:
        """Genes with P < 0.001 that the interactome lacks, and that no module can therefore hold."""
        rows = self.rows[(self.rows["p"] < SIGNIFICANT_P) & ~self.rows["outcome"].isin([ANALYZED, MERGED, IN_MHC])]
        return rows.sort_values(["p", "input_id"])[["gene", "input_id", "p", "outcome"]].reset_index(drop=True)

    def p_of(self, identifiers: list[str]) -> Floats:
        """Each gene's own P in the score file, analyzed or not; NaN if it has none. A ready-made model has none."""
        scored = self.rows[
            self.rows["outcome"].isin([ANALYZED, NO_NEIGHBOR, NOT_IN_NETWORK]) & (not self.scores.ready_made)
        ]
        return scored.set_index("gene")["p"].reindex(self.naming.names(identifiers)).to_numpy()

    def without_mhc(self) -> "Study":
        keep_ids = self.naming.keep_ids
        return load_study(self.scores, self.network, gene_table=self.gene_table, keep_ids=keep_ids, exclude_mhc=True)


def load_study(
    scores: Scores | Any = None,
    network: Network | Any = None,
    *,
    gene_table: GeneTable | None = None,
    keep_ids: bool = False,
    exclude_mhc: bool = False,
) -> Study:
    """Join scores to an interactome. Each is a dataset, or anything that its reader takes; None is the starter's."""
    scores = starter.scores() if scores is None else scores if isinstance(scores, Scores) else read_scores(scores)
    if scores.ready_made:
        network = _own_network(scores)
    elif not isinstance(network, Network):
        network = starter.network() if network is None else read_network(network)
    gene_table = gene_table or starter.gene_table()
    naming = naming_for(network, gene_table, keep_ids)

    rows = _named_rows(scores, naming)
    best = rows[rows["outcome"] == ANALYZED].sort_values("gene")
    if naming.human:
        positions = human_positions(best["gene"].tolist(), naming)
    else:
        positions = Positions.of(best["chromosome"], best["position"], human=False)
    excluded = positions.in_mhc & exclude_mhc

    node_names = network.nodes["id"] if scores.ready_made else naming.nodes["gene"]
    row_of_node = pd.Index(best["gene"]).get_indexer(node_names)
    in_network = np.isin(np.arange(len(best)), row_of_node)
    if naming.is_foreign(best["input_id"].tolist(), int(in_network.sum()), len(network.nodes)):
        raise InputError(
            f"{scores.reading.file} and {network.name} seem to be of different organisms: only {in_network.sum():,} "
            "names are in both, probably by coincidence. Use files of one organism, or keep identifiers as they are."
        )
    row_of_node[np.append(excluded, False)[row_of_node]] = -1
    a, b = (row_of_node[network.edges[end].to_numpy()] for end in "ab")
    gene_a, gene_b = unique_edges(a, b, len(best))
    if not len(gene_a):
        raise InputError(_no_overlap(scores, network, best, int(in_network.sum()), keep_ids))
    analyzed = ~excluded if scores.ready_made else degrees(gene_a, gene_b, len(best)) > 0

    outcome = np.select([analyzed, excluded, in_network], [ANALYZED, IN_MHC, NO_NEIGHBOR], NOT_IN_NETWORK)
    rows["chromosome"], rows["position"] = "", np.nan
    rows.loc[best.index, "outcome"] = outcome
    rows.loc[best.index, "chromosome"] = positions.chromosome
    rows.loc[best.index, "position"] = positions.start
    renumbered = (np.cumsum(analyzed) - 1).astype(np.int32)
    return Study(
        genes=best["gene"].to_numpy()[analyzed],
        naming=naming,
        positions=positions.take(analyzed),
        scores=scores,
        network=network,
        gene_table=gene_table,
        exclude_mhc=exclude_mhc,
        rows=rows,
        input_ids=best["input_id"].to_numpy()[analyzed],
        p=best["p"].to_numpy()[analyzed],
        gene_a=renumbered[gene_a],
        gene_b=renumbered[gene_b],
        given_couplings=_given_couplings(scores, a, b) if scores.ready_made else None,
    )


def _named_rows(scores: Scores, naming: Naming) -> pd.DataFrame:
    matched = naming.match_rows([scores.ids[column].tolist() for column in scores.ids])
    if scores.ready_made:
        matched = matched.assign(gene=matched["input_id"], how="kept as it is")
    rows = pd.concat([scores.table, matched], axis=1)
    repeated = rows.sort_values(["p", "input_id", "chromosome", "position"])["gene"].duplicated().sort_index()
    rows["outcome"] = np.where(rows["gene"] == "", rows["how"], np.where(repeated, MERGED, ANALYZED))
    return rows


def _own_network(scores: Scores) -> Network:
    nodes = pd.DataFrame({"id": scores.ids.iloc[:, 0], "alias": ""})
    return Network(name="the model's own network", reading=scores.reading, nodes=nodes, edges=scores.model_edges)


def _given_couplings(scores: Scores, a: Ints, b: Ints) -> Floats:
    """Each weight over the mean weight, in the order of `unique_edges`. A repeated edge keeps its largest weight."""
    weights = scores.model_edges["weight"]
    edges = pd.DataFrame({"a": np.minimum(a, b), "b": np.maximum(a, b), "weight": weights / (weights.mean() or 1)})
    return edges[(edges["a"] >= 0) & (a != b)].groupby(["a", "b"])["weight"].max().to_numpy(copy=True)


def _no_overlap(scores: Scores, network: Network, best: pd.DataFrame, shared: int, keep_ids: bool) -> str:
    if shared:
        return (
            f"Only {shared:,} genes of {scores.reading.file} can be used with {network.name}, and no two of them "
            "interact. Give the P-values of all tested genes, not only the significant ones."
        )
    ours, theirs = (", ".join(ids[:3]) for ids in (best["input_id"].tolist(), network.nodes["id"].tolist()))
    fix = "Let the identifiers be mapped." if keep_ids else "Check the gene column, and that both are of one organism."
    return (
        f"No gene of {scores.reading.file} is in the interactome {network.name}. "
        f"The scores name genes like {ours or 'dates'}; the interactome, like {theirs}. {fix}"
    )

"""CIPHER-HIT: rank genes by their mean hitting time to a phenotype, and find the credible ones."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...base import limits
from ...base.arrays import Floats, Ints, Mask
from ...base.errors import InputError
from ...base.progress import SILENT, Progress
from ...base.workers import LOCAL, Workers
from ...data.hpo.similarity import omim_profiles
from ...data.hpo.terms import vocabulary
from ...data.readers.patient import Patient
from .chain import Chain, scaled
from .families import Family
from .network import PhenotypeNetwork
from .restart_walk import restart_walk

MODULARITY_THRESHOLD = 0.3
# A family can have a thousand similar diseases, and each reference costs two solves.
FAMILY_SIMILAR = 30
NO_PATH = "no path"
# Genes that the network cannot tell apart differ by less than this after a solve.
TIE_DECIMALS = 10


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    """`mht` is each gene's mean hitting time to the phenotype over the largest of any node; NaN without a path.

    `nodes` has the phenotype's node, or those of a `family`'s members. A walk ends at the first that it meets.

    Examples
    --------
    >>> list(PhenotypeAnalysis("Marfan syndrome").ranking.to_frame())
    ['rank', 'gene', 'mht', 'known']
    """

    network: PhenotypeNetwork
    nodes: Ints
    mht: Floats
    family: Family | None = None

    def __repr__(self) -> str:
        return f"<Ranking for {self.name}: {np.isfinite(self.mht).sum():,} genes>"

    @property
    def id(self) -> str:
        return self.family.id if self.family else str(self.network.ids[self.nodes[0]])

    @property
    def name(self) -> str:
        return self.family.name if self.family else str(self.network.labels[self.nodes[0]])

    @cached_property
    def similarity(self) -> Floats:
        """The weight of each node's edge to the phenotype in the network of diseases; for a family, their sum."""
        return self.network.layers[self.nodes].sum(axis=0)

    @cached_property
    def neighbors(self) -> Ints:
        """The references: the known genes and the similar phenotypes, of which a family keeps the most similar."""
        nodes = self.network.neighbors(self.nodes)
        if not self.family:
            return nodes
        similar = nodes[nodes >= self.network.gene_count]
        return np.setdiff1d(nodes, similar[np.argsort(-self.similarity[similar], kind="stable")][FAMILY_SIMILAR:])

    @cached_property
    def known(self) -> Mask:
        return np.isin(np.arange(len(self.mht)), self.neighbors)

    @cached_property
    def order(self) -> Ints:
        return np.argsort(self.mht, kind="stable")

    @cached_property
    def knee(self) -> float:
        """Where the sorted times bend from the few close genes into the bulk. With few genes, all are prioritized."""
        x = np.sort(self.mht[np.isfinite(self.mht)])
        if len(x) < 8 or np.median(x) == x[0]:
            return float(x[-1]) if len(x) else 1.0
        lower = np.arange(len(x) // 2 + 1)
        return float(x[np.argmax((x[lower] - x[0]) / (np.median(x) - x[0]) - lower / (len(x) / 2))])

    @cached_property
    def visits(self) -> Floats:
        """Each gene's share of a random walk that restarts at the phenotype and its known genes."""
        return restart_walk(self.network).visits(self.nodes)[: len(self.mht)]

    def threshold(self, given: float | None) -> float:
        """θ_R: the one given, or else the knee."""
        return self.knee if given is None else given

    @property
    def notes(self) -> list[str]:
        """What the user should know about this phenotype's place in the network."""
        patient = self.network.patient
        notes = self.network.cautions + (patient.notes if patient else [])
        if self.family:
            notes += self.family.notes
        if patient and patient.absent:
            notes.append("The hitting time does not use absent features; the ranking by match does.")
        if not len(self.neighbors):
            notes.append(f"{self.name} has no known gene and no similar phenotype, so no gene can be ranked.")
        elif np.isnan(self.mht).all():
            notes.append(f"No path leads from {self.name} to a gene: none of its similar phenotypes has a known one.")
        elif not self.known.any() and not patient:
            notes.append("This phenotype has no known gene, so the ranking rests on its similar phenotypes.")
        if self.network.hpo and not patient and 0 < len(self.terms) < 3:
            described = ", ".join(vocabulary(self.network.hpo).names[term] for term in self.terms)
            notes.append(f"HPO describes it only as: {described}. Its similar phenotypes rest on that alone.")
        return notes

    @property
    def terms(self) -> list[int]:
        if self.network.patient:
            return self.network.patient.present
        if not self.network.hpo:
            return []
        return omim_profiles(self.network.hpo).terms_of(*self.network.ids[self.nodes])

    def member_frame(self) -> pd.DataFrame:
        """A family's members with their genes, and whether each is included. It has no rows for a single disease."""
        network, family = self.network, self.family or Family("", "", ())
        nodes = network.gene_count + np.array([*family.members, *family.left_out], dtype=np.int64)
        return pd.DataFrame(
            {
                "phenotype": network.ids[nodes],
                "name": network.labels[nodes],
                "genes": [", ".join(network.ids[network.known_genes(node)]) for node in nodes],
                "included": np.isin(nodes, self.nodes),
            }
        )

    def to_frame(self) -> pd.DataFrame:
        """A row for every gene, best first. A gene with no path has no rank."""
        mht = self.mht[self.order]
        rank = pd.arrays.IntegerArray(np.arange(1, len(mht) + 1), np.isnan(mht))
        genes = self.network.universe.genes[self.order]
        return pd.DataFrame({"rank": rank, "gene": genes, "mht": mht, "known": self.known[self.order]})


def rank_genes(network: PhenotypeNetwork, phenotype: str, *, without: str | Iterable[str] = ()) -> Ranking:
    """Rank all genes by their mean hitting time to a phenotype (CIPHER-HIT).

    Parameters
    ----------
    network
        From `load_phenotype_network`.
    phenotype
        The exact id, name or synonym of a disease or of a family of diseases; or HPO terms, as "HP:0001250,
        HP:0001263" or "terms: Seizure". For a patient, `match_patient` ranks far better.
    without
        Members to leave out of a family, by id or name.

    Returns
    -------
    Ranking
        `to_frame()` has a row for every gene, the closest first. `PhenotypeAnalysis.genes` has the blend.

    Examples
    --------
    >>> rank_genes(load_phenotype_network(), "Marfan syndrome").to_frame()["gene"][0]
    'FBN1'
    """
    without = as_members(without)
    if network.describes_patient(phenotype):
        check_no_members(without)
        return rank_for_patient(network, network.patient_of([phenotype]))
    found = network.finder.resolve(phenotype, without)
    if isinstance(found, Family):
        return rank_for_family(network, found)
    return rank_from(network, network.gene_count + found)


def as_members(given: str | Iterable[str] | None) -> tuple[str, ...]:
    if given is None:
        return ()
    return tuple(text for text in ([given] if isinstance(given, str) else given) if text.strip())


def check_no_members(without: tuple[str, ...]) -> None:
    if without:
        raise InputError("`without` leaves members out of a family of diseases, and does not apply to a patient.")


def rank_for_patient(network: PhenotypeNetwork, patient: Patient) -> Ranking:
    return rank_from(network.with_patient(patient), len(network.ids))


def rank_from(network: PhenotypeNetwork, node: int) -> Ranking:
    nodes = np.array([node])
    if not len(network.neighbors(node)):
        return Ranking(network, nodes, np.full(network.gene_count, np.nan))
    return Ranking(network, nodes, _scaled_for_genes(network, network.laplacian.hitting_times(nodes)[:, 0]))


def rank_for_family(network: PhenotypeNetwork, family: Family) -> Ranking:
    nodes = network.gene_count + np.array(family.members)
    return Ranking(network, nodes, _scaled_for_genes(network, network.laplacian.times_to_any(nodes)), family)


def _scaled_for_genes(network: PhenotypeNetwork, times: Floats) -> Floats:
    return scaled(times)[: network.gene_count].round(TIE_DECIMALS)


@dataclass(frozen=True, eq=False, repr=False)
class References:
    """How the phenotype's neighbors relate to each other and to the genes.

    `modularity[u]` is the least CMHT(v, {u} | {p}) over the other neighbors v. `closeness[g, u]` is
    CMHT(g, {p} | N ∖ {u}). Both are NaN where no such walk exists. A family's similar diseases that are no references
    are barriers in both.
    """

    ranking: Ranking
    chain: Chain | None
    modularity: Floats
    closeness: Floats

    @cached_property
    def closest(self) -> Ints:
        """For each gene, the place among the neighbors of the one through which it is closest; −1 without a path."""
        padded = np.column_stack([np.full(len(self.closeness), 2.0), np.nan_to_num(self.closeness, nan=3.0)])
        return padded.argmin(axis=1) - 1


def weigh_references(ranking: Ranking, *, workers: Workers = LOCAL, progress: Progress = SILENT) -> References:
    neighbors, network = ranking.neighbors, ranking.network
    if not len(neighbors):
        return References(ranking, None, np.empty(0), np.empty((network.gene_count, 0)))
    limits.check(
        len(neighbors), limits.PHENOTYPE_NEIGHBORS, "neighbors", ranking.name, "Use a sparser similarity table."
    )
    progress.begin("Weighing the phenotype's neighbors", 0)
    lost = np.setdiff1d(network.neighbors(ranking.nodes), neighbors)
    chain = Chain.on(network.laplacian, neighbors, ranking.nodes, lost, workers, progress)
    between = scaled(chain.times_to_each())[neighbors]
    np.fill_diagonal(between, np.nan)
    closeness = scaled(chain.times_through_each())
    return References(ranking, chain, np.fmin.reduce(between, axis=0), closeness[: network.gene_count])


@dataclass(frozen=True, eq=False, repr=False)
class Prioritization:
    """A ranking under its two thresholds, θ_R for genes and θ_M for references.

    Examples
    --------
    >>> "FBN1" in PhenotypeAnalysis("Marfan syndrome").prioritization.neighbor_frame()["node"].tolist()
    True
    """

    references: References
    rank_threshold: float
    modularity_threshold: float

    def __repr__(self) -> str:
        return f"<Prioritization for {self.ranking.name}: {self.prioritized.sum():,} genes>"

    @property
    def ranking(self) -> Ranking:
        return self.references.ranking

    @property
    def prioritized(self) -> Mask:
        return self.ranking.mht <= self.rank_threshold

    @property
    def credible_references(self) -> Mask:
        return self.references.modularity < self.modularity_threshold

    @cached_property
    def credible(self) -> Mask:
        """New prioritized genes that rank better by their time to the credible references than by MHT."""
        chain, chosen, ranking = self.references.chain, self.credible_references, self.ranking
        if chain is None or not chosen.any():
            return np.zeros(len(ranking.mht), dtype=bool)
        focused = _scaled_for_genes(ranking.network, chain.times_to(chosen))
        better = np.searchsorted(np.sort(focused), focused) < np.searchsorted(np.sort(ranking.mht), ranking.mht)
        return self.prioritized & ~ranking.known & np.isfinite(focused) & better

    @property
    def reference_summary(self) -> str:
        levels, threshold = self.references.modularity, self.modularity_threshold
        if np.isnan(levels).all():
            return (
                "No modularity level is defined: that needs two neighbors joined by a path that avoids the phenotype."
            )
        if self.credible_references.any():
            return (
                f"{self.credible_references.sum()} of {len(levels)} neighbors are credible references at "
                f"θ_M = {threshold:g}; they make {self.credible.sum():,} new genes credible."
            )
        best = self.ranking.network.labels[self.ranking.neighbors[np.nanargmin(levels)]]
        return (
            f"No neighbor is a credible reference at θ_M = {threshold:g}, as for most phenotypes, so no gene is marked "
            f"credible. The closest is {best}, at {np.nanmin(levels):.3f}."
        )

    def to_frame(self) -> pd.DataFrame:
        ranking = self.ranking
        reasons = np.append(ranking.network.labels[ranking.neighbors], NO_PATH)[self.references.closest]
        return ranking.to_frame().assign(
            prioritized=self.prioritized[ranking.order],
            credible=self.credible[ranking.order],
            closest_reference=reasons[ranking.order],
        )

    def neighbor_frame(self) -> pd.DataFrame:
        """The references, most modular first. With HPO, `shared_terms` says why a phenotype counts as similar."""
        ranking, network = self.ranking, self.ranking.network
        nodes, terms = ranking.neighbors, ranking.terms
        is_gene = nodes < network.gene_count
        shared = [
            "; ".join(omim_profiles(network.hpo).shared(terms, node)[:5]) if network.hpo and not gene else ""
            for node, gene in zip(network.ids[nodes], is_gene, strict=True)
        ]
        frame = pd.DataFrame(
            {
                "node": network.ids[nodes],
                "modularity": self.references.modularity,
                "credible": self.credible_references,
                "name": network.labels[nodes],
                "kind": np.where(is_gene, "gene", "phenotype"),
                "similarity": np.where(is_gene, np.nan, network.layers[ranking.nodes][:, nodes].toarray().max(axis=0)),
                "shared_terms": shared,
            }
        )
        return frame.sort_values("modularity", kind="stable", ignore_index=True)


def prioritize(
    ranking: Ranking | References,
    *,
    rank_threshold: float | None = None,
    modularity_threshold: float = MODULARITY_THRESHOLD,
) -> Prioritization:
    """Find the prioritized genes, the credible references, and the genes that those make credible.

    Parameters
    ----------
    ranking
        From `rank_genes`; or an earlier result's `references`, to move the thresholds without solving again.
    rank_threshold
        θ_R: genes with an MHT up to this are prioritized. By default it is at the knee of the sorted times.
    modularity_threshold
        θ_M: neighbors with a modularity level below this are credible references.

    Returns
    -------
    Prioritization
        `to_frame()` is the ranking, and says which genes are prioritized and which are credible.

    Examples
    --------
    >>> chosen = prioritize(rank_genes(load_phenotype_network(), "Marfan syndrome"), rank_threshold=0.9)
    >>> chosen.to_frame().query("prioritized")["gene"][0]
    'FBN1'
    """
    check_thresholds(rank_threshold=rank_threshold, modularity_threshold=modularity_threshold)
    references = weigh_references(ranking) if isinstance(ranking, Ranking) else ranking
    return Prioritization(references, references.ranking.threshold(rank_threshold), modularity_threshold)


def check_thresholds(**thresholds: float | None) -> None:
    for name, value in thresholds.items():
        if value is not None and not 0 <= value <= 1:
            raise InputError(f"`{name}` must be between 0 and 1, not {value:g}.")

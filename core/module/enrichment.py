"""Pathway enrichment, computed locally, and calibrated against permuted reruns."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from ..base.arrays import Floats, Ints, Mask, Names, kernel
from ..base.columns import Column, described
from ..base.errors import InputError
from ..base.prepared import prepared
from ..base.statistics import benjamini_hochberg, empirical_p, hypergeometric_tails
from ..data import built_in
from ..data.datasets import GeneSets
from ..data.edges import neighbor_lists
from ..data.genome import LOCUS_WINDOW
from ..data.inputs import Given, as_dataset
from ..data.membership import membership
from ..data.significance import ALPHA
from ..data.study import Study
from ..data.universe import Universe
from .loci.table import ASSOCIATED_LOCI, count_loci, find_loci
from .matched import MatchedLists
from .rfim.curve import Module
from .rfim.reruns import Reruns
from .rfim.validity import why_no_list_test, why_no_test

SET_SIZES = (5, 500)
NEAR_IDENTICAL = 0.6
# The prior now and then draws a whole small set into a rerun. Without this, such sets would outdo real ones.
ADDED_VARIANCE = 4


@dataclass(frozen=True, eq=False)
class Pathways:
    """The gene sets that can be tested against a background. `membership` has a row for each background gene."""

    background: Universe
    gene_sets: GeneSets
    ids: Names
    names: Names
    membership: sparse.csr_array

    @cached_property
    def sizes(self) -> Ints:
        return self.overlaps(np.arange(len(self.background.genes)))

    def overlaps(self, genes: Ints) -> Ints:
        overlaps = np.zeros(len(self.ids), np.int64)
        _count_overlaps(self.membership.indptr, self.membership.indices, genes.astype(np.int64), overlaps)
        return overlaps

    def places(self, genes: Ints) -> Ints:
        """At how many places of the genome each set holds these genes: a gap of over 1 Mb starts a new one."""
        where = self.background.positions.locus
        along = genes[np.argsort(where[genes])].astype(np.int64)
        places, last = np.zeros(len(self.ids), np.int64), np.full(len(self.ids), -np.inf)
        _count_places(self.membership.indptr, self.membership.indices, along, where, last, places)
        return places

    def p_values(self, genes: Ints) -> Floats:
        return hypergeometric_tails(self.overlaps(genes), len(self.background.genes), self.sizes, len(genes))

    def best_description(self, genes: Ints, is_lead: Mask, taken: Collection[str] = ()) -> str:
        """The set that best describes genes whose first three are their title, or "". A caption, not a finding.

        A lead weighs three genes, and a gene of the title double. The set must hold a quarter of the weight and a gene
        of the title, a lead if there is one. The best has most weight × −log(its share of the background).
        """
        if not len(genes):
            return ""
        in_title = np.arange(len(genes)) < 3
        weights = np.where(is_lead, 3, 1) * np.where(in_title, 2, 1)
        held = self.overlaps(np.repeat(genes, weights)) / weights.sum()
        fitting = np.flatnonzero(
            (held >= 0.25)
            & (self.overlaps(genes[in_title & (is_lead | ~is_lead.any())]) > 0)
            & (self.overlaps(genes) >= (2 if len(genes) <= 5 else 3))
            & (self.p_values(genes) < 1e-3)
        )
        fit = held[fitting] * np.log(len(self.background.genes) / self.sizes[fitting])
        best_first = self.names[fitting[np.argsort(-fit, kind="stable")]]
        return next((str(name) for name in best_first if name not in taken), "")

    def of_gene(self, gene: int) -> Ints:
        return self.membership.indices[self.membership.indptr[gene] : self.membership.indptr[gene + 1]]

    def genes_of(self, set_id: str) -> Ints:
        return self.membership[:, np.flatnonzero(self.ids == set_id)].nonzero()[0]


@kernel
def _count_overlaps(start: Ints, sets: Ints, genes: Ints, overlaps: Ints) -> None:
    for gene in genes:
        for entry in range(start[gene], start[gene + 1]):
            overlaps[sets[entry]] += 1


@kernel
def _count_places(start: Ints, sets: Ints, along: Ints, where: Floats, last: Floats, places: Ints) -> None:
    for gene in along:
        for entry in range(start[gene], start[gene + 1]):
            held = sets[entry]
            # A gene without a position is a place of its own.
            places[held] += not where[gene] - last[held] <= LOCUS_WINDOW
            last[held] = where[gene]


@prepared(others=8)
def pathways_for(background: Universe, gene_sets: GeneSets) -> Pathways:
    """Cut the sets to the background, and keep those with 5 to 500 genes."""
    matrix = membership(background, gene_sets)
    sizes = np.diff(matrix.indptr)
    tested = gene_sets.sets[(sizes >= SET_SIZES[0]) & (sizes <= SET_SIZES[1])].sort_values("id")
    rows = matrix[:, tested.index.to_numpy()].tocsr()
    return Pathways(background, gene_sets, tested["id"].to_numpy(), tested["name"].to_numpy(), rows)


@dataclass(frozen=True, eq=False)
class Calibration:
    """Each set's places in the module, their mean and spread over all runs, and each rerun's largest excess, sorted.

    Genes would not do in place of places: one signal in a cluster of paralogs would pass for a pathway.
    """

    places: Ints
    mean: Floats
    spread: Floats
    largest: Floats

    @classmethod
    def of(cls, pathways: Pathways, runs: Sequence[Ints]) -> "Calibration":
        """The first of the `runs` has the real genes."""
        places = np.stack([pathways.places(genes).astype(np.int16) for genes in runs])
        mean, spread = places.mean(axis=0), np.sqrt(places.var(axis=0) + ADDED_VARIANCE)
        largest = np.sort([((run - mean) / spread).max() for run in places[1:]])
        return cls(places[0].astype(np.int64), mean, spread, largest)

    def p(self, places: Ints) -> Floats:
        # A part of the module can have more places than the whole, if it lacks the gene that joins two.
        excess = (np.minimum(places, self.places) - self.mean) / self.spread
        return empirical_p(len(self.largest) - np.searchsorted(self.largest, excess - 1e-12), len(self.largest))


@dataclass(frozen=True, eq=False, repr=False)
class Enrichment:
    """Each tested set's overlap with some genes. Only `calibrated_p` marks a set as significant; NaN if not run.

    `locus_of` has each background gene's associated locus, or 0. `part` says that the genes are part of a module.
    `no_test` says why the study has no valid test, if it has none; the sets then only describe the genes.
    If the genes are `steered`, the calibration is that of the module without the user's choices.
    Of a list's module only the seeds count (`of_seeds`), since the others were added for sharing their functions.

    Examples
    --------
    >>> Analysis(permutations=0).enrichment.statement[:14]
    'Not calibrated'
    """

    pathways: Pathways
    genes: Ints
    locus_of: Ints
    calibration: Calibration | None = None
    part: bool = False
    no_test: str = ""
    steered: bool = False
    of_seeds: bool = False

    def __repr__(self) -> str:
        return f"<Enrichment of {len(self.genes):,} genes: {self.significant.sum():,} of {len(self.p):,} sets>"

    @cached_property
    def overlap(self) -> Ints:
        return self.pathways.overlaps(self.genes)

    @cached_property
    def p(self) -> Floats:
        return self.pathways.p_values(self.genes)

    @cached_property
    def fold(self) -> Floats:
        """The overlap, over that of as many random genes."""
        return self.overlap * len(self.pathways.background.genes) / (self.pathways.sizes * max(1, len(self.genes)))

    @cached_property
    def q(self) -> Floats:
        return benjamini_hochberg(self.p)

    @cached_property
    def calibrated_p(self) -> Floats:
        if self.calibration is None:
            return np.full(len(self.p), np.nan)
        return self.calibration.p(self.pathways.places(self.genes) if self.part else self.calibration.places)

    @property
    def significant(self) -> Mask:
        return self.calibrated_p <= ALPHA

    @cached_property
    def order(self) -> Ints:
        """By the hypergeometric P. A whole module's significant sets come first."""
        return np.lexsort((self.p, np.where(self.significant & (not self.part), self.calibrated_p, 1.0)))

    def within(self, genes: Ints) -> "Enrichment":
        """The enrichment of a part of the module, by the genes of that part alone.

        Its places must beat those of the reruns' whole modules, so no choice of a part can inflate the errors.
        A part of a steered module is not tested.
        """
        if self.of_seeds:
            genes = genes[np.isin(genes, self.genes)]
        return replace(self, genes=genes, part=True, calibration=None if self.steered else self.calibration)

    @cached_property
    def _rows(self) -> sparse.csr_array:
        return self.pathways.membership[self.genes]

    @cached_property
    def _hits(self) -> sparse.csc_array:
        return self._rows.tocsc()

    def genes_in(self, set_row: int) -> Ints:
        return self.genes[self._hits.indices[self._hits.indptr[set_row] : self._hits.indptr[set_row + 1]]]

    @property
    def statement(self) -> str:
        """What can be claimed, and against which background."""
        pathways, found = self.pathways, int(self.significant.sum())
        if not len(pathways.ids):
            return (
                f"No set of {pathways.gene_sets.name} can be tested: a set needs 5 to 500 of these genes, and "
                "to be of their organism. Load other gene sets."
            )
        tested = (
            f"{len(pathways.ids):,} {pathways.gene_sets.name} sets against the "
            f"{len(pathways.background.genes):,} analyzed genes"
        )
        if self.of_seeds:
            tested += ", for the seeds alone"
        if self.no_test:
            return f"{self.no_test} These sets only describe the genes. Counted: {tested}."
        if self.steered and self.part:
            return f"Your choices shaped these genes, so the sets only describe them. Counted: {tested}."
        if self.calibration is None:
            return (
                "Not calibrated, so no set is marked significant: a plain test finds pathways in noise. "
                f"Tested: {tested}."
            )
        alone = " on these genes alone" if self.part else ""
        if self.steered and not self.part:
            alone = " in the unsteered module"
        if found:
            return f"Significant{alone} at calibrated P ≤ {ALPHA}: {found:,} of {tested}."
        return f"No set is significant{alone} after calibration; the best are shown. Tested: {tested}."

    def of_gene(self, gene: int, *, grouped: bool = True) -> pd.DataFrame:
        """The leading terms among the sets that hold this gene."""
        return self.leading_terms(self.pathways.of_gene(gene), grouped=grouped)

    def leading_terms(self, among: Ints | None = None, *, grouped: bool = True, limit: int = 300) -> pd.DataFrame:
        """The best sets that hold any of the genes. `similar` lists the near-identical sets behind each.

        These are for showing, so where no test is valid they have no P of any kind.
        """
        rows = self.order[self.overlap[self.order] > 0] if among is None else self.order[np.isin(self.order, among)]
        rows = rows[:limit]
        leader = self._leaders(rows) if grouped else rows
        leading = rows[leader == rows]
        similar = [self.pathways.names[rows[leader == row][1:]].tolist() for row in leading]
        frame = self._frame(leading).assign(similar=pd.Series(similar, dtype=object))
        frame = frame.assign(marked=self.significant[leading])
        return frame.drop(columns=["p", "q", "calibrated_p"]) if self.no_test else frame

    def _leaders(self, set_rows: Ints) -> Ints:
        """For each set, the first leading one that hits nearly the same genes (a Jaccard index of 0.6 or more)."""
        by_set, by_gene = neighbor_lists(self._hits), neighbor_lists(self._rows)
        size = np.diff(by_set[0])
        leader = np.full(len(size), -1)
        _find_leaders(*by_set, *by_gene, set_rows.astype(np.int64), size, np.zeros_like(size), leader)
        return leader[set_rows]

    def to_frame(self) -> pd.DataFrame:
        """Every tested set, the best first. Where no test is valid, each kind of P is empty."""
        frame = self._frame(self.order).assign(group=self.pathways.names[self._leaders(self.order)])
        return described(frame, group="The best set that hits nearly the same genes, under which this one is shown.")

    def _frame(self, rows: Ints) -> pd.DataFrame:
        background, hits = self.pathways.background, [self.genes_in(row) for row in rows]
        frame = pd.DataFrame(
            {
                "set": self.pathways.ids[rows],
                "name": self.pathways.names[rows],
                "overlap": self.overlap[rows],
                "loci": np.array([count_loci(self.locus_of, genes) for genes in hits], dtype=int),
                "set_size": self.pathways.sizes[rows],
                "module_size": len(self.genes),
                "background": len(background.genes),
                "p": np.nan if self.no_test else self.p[rows],
                "q": np.nan if self.no_test else self.q[rows],
                "calibrated_p": self.calibrated_p[rows],
                "genes": [",".join(background.genes[genes]) for genes in hits],
                "fold": self.fold[rows],
            }
        )
        return described(
            frame,
            "Gene sets by their overlap with the genes, the best first.",
            set="The set's identifier.",
            name="The set's name.",
            loci=ASSOCIATED_LOCI,
            fold=Column("Fold", "The overlap, over that of as many random genes. It is no test.", ".1f"),
            module_size=Column("Genes tested", "The genes whose enrichment this is."),
            background="The analyzed genes.",
            p="The one-sided hypergeometric P. It describes, but finds pathways in noise too. Empty where no test is "
            "valid.",
            calibrated_p="The places of the genome at which the set holds these genes, against permuted reruns and "
            "corrected for all sets. Only this marks a pathway as significant.",
            genes="The set's genes among them, in the order in which they enter the module.",
        )


@kernel
def _find_leaders(
    set_start: Ints, genes: Ints, gene_start: Ints, sets: Ints, rows: Ints, size: Ints, common: Ints, leader: Ints
) -> None:
    for row in rows:
        if leader[row] >= 0:
            continue
        leader[row] = row
        for held in range(set_start[row], set_start[row + 1]):
            for entry in range(gene_start[genes[held]], gene_start[genes[held] + 1]):
                common[sets[entry]] += 1
        for held in range(set_start[row], set_start[row + 1]):
            for entry in range(gene_start[genes[held]], gene_start[genes[held] + 1]):
                other = sets[entry]
                if leader[other] < 0 and common[other] >= NEAR_IDENTICAL * (size[row] + size[other] - common[other]):
                    leader[other] = row
                common[other] = 0


def enrich_genes(pathways: Pathways, genes: Ints) -> Enrichment:
    """The plain enrichment of any genes of the background, which have no loci and no calibration."""
    return Enrichment(pathways, genes, np.zeros(len(pathways.background.genes), np.int64))


def enrich_seeds(pathways: Pathways, study: Study, matched: MatchedLists | None, permutations: int) -> Enrichment:
    """The enrichment of a list's own genes, calibrated by that many matched lists."""
    found = replace(enrich_genes(pathways, np.flatnonzero(study.seeds)), no_test=why_no_list_test(study), of_seeds=True)
    if matched is None or not len(pathways.ids):
        return found
    return replace(found, calibration=Calibration.of(pathways, [found.genes, *map(matched.draw, range(permutations))]))


def enrich(
    module: Module, gene_sets: Given | None = None, *, reruns: Reruns | None = None, threshold: float | None = None
) -> Enrichment:
    """A module's enrichment against the analyzed genes.

    With reruns, each set gets T = (places − mean) / √(variance + 4) over the real run and the reruns at the same size,
    where its genes in the module that lie within 1 Mb of the next are one place. Its calibrated P compares T with each
    rerun's largest T over all sets, which controls the family-wise error. Of a list, only the seeds count, and
    `Analysis.enrichment` calibrates them.

    Parameters
    ----------
    module
        From `Curve.module`.
    gene_sets
        Gene sets, the path of a GMT file, or a stored or built-in name such as "go". Reactome by default.
    reruns
        From `rerun`. Without them, no set is marked significant.
    threshold
        The P below which a gene makes its locus count as associated; 0.05 ÷ genes by default.

    Returns
    -------
    Enrichment
        `to_frame()` has a row for each set, the best first.

    Examples
    --------
    >>> "lipoprotein" in enrich(solve(load_study()).module()).to_frame()["name"][0]
    True
    """
    if not isinstance(module, Module):
        raise InputError("`module` must be a Module, such as curve.module() or analysis.module.")
    sets = built_in.reactome() if gene_sets is None else as_dataset(gene_sets, GeneSets)
    pathways, calibration = pathways_for(module.study, sets), None
    if module.study.scores.is_list:
        return enrich_seeds(pathways, module.study, None, 0)
    if reruns is not None and len(pathways.ids):
        reruns.check(module.curve)
        calibration = Calibration.of(pathways, [module.members, *reruns.orders[:, : module.size]])
    locus_of = find_loci(module.curve, threshold).locus_of
    return Enrichment(pathways, module.members, locus_of, calibration, no_test=why_no_test(module.study))

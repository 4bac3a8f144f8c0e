"""Pathway enrichment, computed locally, and calibrated against permuted reruns."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd
from scipy import sparse

from .arrays import Floats, Ints, Names, kernel
from .data import starter
from .data.datasets import GeneSets
from .data.genome import LOCUS_WINDOW
from .data.universe import Universe
from .rfim.curve import Module
from .rfim.reruns import Reruns
from .statistics import benjamini_hochberg, empirical_p, hypergeometric_tails

SET_SIZES = (5, 500)
ALPHA = 0.05
NEAR_IDENTICAL = 0.6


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
        return _count_overlaps(self.membership.indptr, self.membership.indices, genes.astype(np.int64), len(self.ids))

    def p_values(self, genes: Ints) -> Floats:
        return hypergeometric_tails(self.overlaps(genes), len(self.background.genes), self.sizes, len(genes))

    def best_description(self, genes: Ints) -> str:
        """The set that fits these genes best, if it holds at least two. A caption, not a finding."""
        p = np.where(self.overlaps(genes) >= 2, self.p_values(genes), 1.0)
        return str(self.names[p.argmin()]) if len(p) and p.min() < 1e-3 else ""

    def of_gene(self, gene: int) -> Ints:
        return self.membership.indices[self.membership.indptr[gene] : self.membership.indptr[gene + 1]]

    def genes_of(self, set_id: str) -> Ints:
        return self.membership[:, np.flatnonzero(self.ids == set_id)].nonzero()[0]


@kernel
def _count_overlaps(start: Ints, sets: Ints, genes: Ints, count: int) -> Ints:
    overlaps = np.zeros(count, np.int64)
    for gene in genes:
        for entry in range(start[gene], start[gene + 1]):
            overlaps[sets[entry]] += 1
    return overlaps


@lru_cache(maxsize=8)
def pathways_for(background: Universe, gene_sets: GeneSets) -> Pathways:
    """Cut the sets to the background, and keep those with 5 to 500 genes."""
    members = gene_sets.members
    genes = members["gene"].cat.categories.tolist()
    located = background.locate(genes)
    rows = located[members["gene"].cat.codes]
    found = (rows >= 0) & (not background.naming.is_foreign(genes, int((located >= 0).sum()), len(background.genes)))
    shape = (len(background.genes), len(gene_sets.sets))
    matrix = sparse.csc_array((np.ones(found.sum()), (rows[found], members["set"].to_numpy()[found])), shape=shape)
    sizes = np.diff(matrix.indptr)
    tested = gene_sets.sets[(sizes >= SET_SIZES[0]) & (sizes <= SET_SIZES[1])].sort_values("id")
    membership = matrix[:, tested.index.to_numpy()].tocsr().sign()
    return Pathways(background, gene_sets, tested["id"].to_numpy(), tested["name"].to_numpy(), membership)


@dataclass(frozen=True, eq=False)
class Enrichment:
    """Each tested set's overlap with some genes. Only `calibrated_p` marks a set as significant; NaN if not run."""

    pathways: Pathways
    genes: Ints
    overlap: Ints
    p: Floats
    q: Floats
    calibrated_p: Floats
    locus_window: int

    @cached_property
    def order(self) -> Ints:
        """Significant sets first, then by the hypergeometric P."""
        return np.lexsort((self.p, np.where(self.significant, self.calibrated_p, 1.0)))

    @property
    def significant(self) -> np.ndarray:
        return self.calibrated_p <= ALPHA

    @cached_property
    def _hits(self) -> sparse.csc_array:
        return self.pathways.membership[self.genes].tocsc()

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
        if np.isnan(self.calibrated_p).all():
            return (
                "Not calibrated, so no set is marked significant: a plain test finds pathways in noise. "
                f"Tested: {tested}."
            )
        if found:
            return f"Significant at calibrated P ≤ {ALPHA}: {found:,} of {tested}."
        return f"No set is significant after calibration; the best are shown. Tested: {tested}."

    def leading_terms(self, among: Ints | None = None, *, grouped: bool = True, limit: int = 300) -> pd.DataFrame:
        """The best sets that hold any of the genes. `similar` lists the near-identical sets behind each."""
        rows = self.order[self.overlap[self.order] > 0] if among is None else self.order[np.isin(self.order, among)]
        rows = rows[:limit]
        groups = self._groups(rows) if grouped else {row: [] for row in rows.tolist()}
        frame = self.to_frame(np.array(list(groups), dtype=int))
        return frame.assign(
            similar=pd.Series([self.pathways.names[rest].tolist() for rest in groups.values()], dtype=object)
        )

    def _groups(self, set_rows: Ints) -> dict[int, list[int]]:
        """Each leading set with the later ones that hit nearly the same genes (Jaccard index of 0.6 or more)."""
        hits = self._hits[:, set_rows]
        common = (hits.T @ hits).toarray()
        sizes = self.overlap[set_rows]
        alike = (common > 0) & (common >= NEAR_IDENTICAL * (sizes[:, None] + sizes - common))
        free = np.ones(len(set_rows), dtype=bool)
        groups = {}
        for place, leader in enumerate(set_rows):
            if free[place]:
                free[place] = False
                groups[int(leader)] = set_rows[alike[place] & free].tolist()
                free &= ~alike[place]
        return groups

    def to_frame(self, set_rows: Ints | None = None) -> pd.DataFrame:
        rows = self.order if set_rows is None else set_rows
        background = self.pathways.background
        hits = [self.genes_in(row) for row in rows]
        return pd.DataFrame(
            {
                "set": self.pathways.ids[rows],
                "name": self.pathways.names[rows],
                "overlap": self.overlap[rows],
                "loci": [background.positions.count_loci(genes, self.locus_window) for genes in hits],
                "set_size": self.pathways.sizes[rows],
                "module_size": len(self.genes),
                "background": len(background.genes),
                "p": self.p[rows],
                "q": self.q[rows],
                "calibrated_p": self.calibrated_p[rows],
                "genes": [",".join(background.genes[genes]) for genes in hits],
            }
        )


def enrich_genes(
    pathways: Pathways, genes: Ints, *, locus_window: int = LOCUS_WINDOW, calibrated_p: Floats | None = None
) -> Enrichment:
    """The one-sided hypergeometric P of every set, and its Benjamini–Hochberg q over all tested sets."""
    p = pathways.p_values(genes)
    calibrated_p = np.full(len(p), np.nan) if calibrated_p is None else calibrated_p
    return Enrichment(pathways, genes, pathways.overlaps(genes), p, benjamini_hochberg(p), calibrated_p, locus_window)


def enrich(module: Module, gene_sets: GeneSets | None = None, *, reruns: Reruns | None = None) -> Enrichment:
    """A module's enrichment against the analyzed network, in Reactome by default.

    With reruns, each set gets T = (overlap − mean) / √(variance + 1) over the real run and the reruns at the same
    size. Its calibrated P compares T with each rerun's largest T over all sets, which controls the family-wise error.
    """
    pathways = pathways_for(module.study, gene_sets or starter.reactome())
    calibrated_p = None
    if reruns is not None and len(pathways.ids):
        if reruns.curve.study is not module.study or reruns.curve.model != module.curve.model:
            raise ValueError("These reruns are of another study or model than the module.")
        runs = [module.members, *reruns.orders[:, : module.size]]
        overlaps = np.stack([pathways.overlaps(genes).astype(np.int16) for genes in runs])
        mean, spread = overlaps.mean(axis=0), np.sqrt(overlaps.var(axis=0) + 1)
        largest = np.sort([((run - mean) / spread).max() for run in overlaps[1:]])
        as_extreme = len(largest) - np.searchsorted(largest, (overlaps[0] - mean) / spread - 1e-12)
        calibrated_p = empirical_p(as_extreme, len(largest))
    return enrich_genes(
        pathways, module.members, locus_window=module.curve.model.loci_window, calibrated_p=calibrated_p
    )

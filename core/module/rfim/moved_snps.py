"""The null of lead SNPs: each locus moves to a gene like its own in length and in the density of its surroundings."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ...base.arrays import Floats, Ints, Mask, kernel
from ...data.snps.nearness import REACH, SnpsAmongGenes, in_mhc
from ...data.snps.variants import CHROMOSOME
from ...data.study import Study
from .strata import strata_by_length

LARGEST_SPACING, REDRAWS = 2_000_000, 20


def may_move(places: Ints) -> Mask:
    """No other place is like the MHC, or the X chromosome. So their SNPs stay, and no other SNP moves there."""
    return (places < 23 * CHROMOSOME) & ~in_mhc(places - REACH) & ~in_mhc(places + REACH)


@dataclass(frozen=True, eq=False)
class MovedSnps:
    """For each locus, `pool[start:stop]` are the genes that it may move to; none if it stays.

    Its lead SNP lies `offset` bases from the point at `share` of its gene's length.
    """

    methods: ClassVar[str] = (
        "Genes were put in strata by the number of genes within 500 kb and within 100 kb, and by length. In each "
        "rerun, each locus's SNPs moved together to a random gene of the stratum of the gene nearest to its lead SNP, "
        "at the same relative place or offset, and no closer to another locus than any two were (at most 2 Mb). Loci "
        "in the MHC and on the X chromosome stayed in place."
    )

    genome: SnpsAmongGenes
    pool: Ints
    start: Ints
    stop: Ints
    share: Floats
    offset: Ints
    spacing: int
    seed: int

    @classmethod
    def of(cls, study: Study, seed: int) -> "MovedSnps":
        genome = study.snps_among_genes
        leads, usable = genome.snps[genome.leads], np.flatnonzero(may_move(genome.first) & may_move(genome.last))
        strata = np.full(len(genome.first), -1)
        starts, ends = genome.first[usable].astype(float), genome.last[usable].astype(float)
        strata[usable] = strata_by_length(starts, ends - starts)
        pool = usable[np.argsort(strata[usable], kind="stable")]
        nearest = np.array([genome.distances(lead).argmin() for lead in leads])
        own = np.where(may_move(leads), strata[nearest], -1)
        start, stop = np.searchsorted(strata[pool], own), np.searchsorted(strata[pool], own, "right")
        first, last = genome.first[nearest], genome.last[nearest]
        within = leads.clip(first, last)
        spacing = int(np.diff(np.sort(leads)).min(initial=LARGEST_SPACING))
        return cls(genome, pool, start, stop, (within - first) / (last - first + 1), leads - within, spacing, seed)

    def places(self, index: int) -> Ints:
        """Where one rerun has the SNPs."""
        rng, genome = np.random.default_rng([self.seed, index]), self.genome
        rows = genome.leads
        leads, moves = genome.snps[rows], self.stop > self.start
        drawn = self.start + rng.random((1 + REDRAWS, len(rows))) * (self.stop - self.start)
        genes = self.pool[drawn.astype(np.int64)]
        length = genome.last[genes] - genome.first[genes] + 1
        options = np.where(moves, genome.first[genes] + (self.share * length).astype(np.int64) + self.offset, leads)
        turns = np.lexsort((rng.random(len(rows)), moves))
        _space(options, turns, self.spacing, chosen := np.empty(len(rows), np.int64))
        return genome.snps + np.repeat(chosen - leads, np.diff(rows, append=len(genome.snps)))

    def draw(self, index: int) -> tuple[Floats, Ints]:
        """One rerun's scores, and each gene's peak."""
        nearness = self.genome.nearness(self.places(index))
        return nearness.z, nearness.peak


@kernel
def _space(options: Ints, turns: Ints, spacing: int, chosen: Ints) -> None:
    """Each locus in turn takes the first of its options that is far enough from the earlier loci, or else its last."""
    for count, locus in enumerate(turns):
        for option in range(len(options)):
            chosen[locus], is_near = options[option, locus], False
            for earlier in range(count):
                is_near |= abs(chosen[turns[earlier]] - chosen[locus]) < spacing
            if not is_near:
                break

"""The locus model: the genes of a locus compete for its signal, and the network sees only what each has won."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from ...base.arrays import Floats, Ints, Mask
from ...base.statistics import standardized
from ...base.works import GENE_ONTOLOGY, GENETIC_MAP, POPS, PROTEIN_ATLAS, REACTOME
from ...data.edges import degrees
from ...data.genome import LOCUS_WINDOW, Positions
from ...data.study import Study
from ..windows import Windows
from .balanced import SUPPORT_FLOOR, Balanced, between_loci, over_neighbors, signal
from .claims import Claims
from .prior import Annotation
from .steering import Steering
from .wiring import ISING_WORKS, ModelDefinition, Terms, Wirer

ADDED_DEGREE = 3
# The weights in a claim: a conditional logistic regression on the tuning half of the `leads` benchmark, rounded.
SCORE_WEIGHT, SCORE_WEIGHT_WITH_SNPS, DISTANCE_WEIGHT = 3.5, 2.5, 0.3
ANNOTATION_WEIGHT, SPECIFICITY_WEIGHT = 0.1, 0.6
PATHWAY_WEIGHT, CELL_TYPE_WEIGHT, PARTNER_WEIGHT = 0.4, 0.5, 0.3
NEAR_SNP, LEAST_SPECIFICITY = 1000, 0.01
# The weights of the two priors in a field.
PATHWAY_FIELD, CELL_TYPE_FIELD = 0.3, 0.25
# A prior taught by the strong signals alone is as clumped in the reruns as in the study, and halves the candidates.
TEACHING_RANGE = (0.8, 6.64)
# MAGMA writes this P where its integration fails, as it does for very strong signals.
MAGMA_FAILURE = 5e-10


class Rivalry(ABC):
    """How the genes of a locus start their competition. Without a P for each gene, it has other rules."""

    in_mhc: Mask

    @abstractmethod
    def moved(self, source: Ints) -> "Rivalry":
        """For a rerun."""

    @abstractmethod
    def opening_claims(self, z: Floats) -> Claims:
        """The claims that need no prior."""

    @abstractmethod
    def at_stake(self, z: Floats) -> Floats:
        """The signal that a gene keeps if it wins."""

    @property
    def remark(self) -> str:
        return ""

    def teaching(self, kept: Floats) -> Floats:
        """The y that the priors learn from."""
        return standardized(kept.clip(*TEACHING_RANGE)) * ~self.in_mhc


def own_merits(annotation: Annotation) -> tuple[Floats, Floats]:
    """What a gene's number of annotations and the specificity of its expression add to its claim, in any study."""
    specificity = np.log(annotation.specificity + LEAST_SPECIFICITY)
    return ANNOTATION_WEIGHT * np.log1p(annotation.set_counts), SPECIFICITY_WEIGHT * specificity


@dataclass(frozen=True, eq=False)
class Contest(Rivalry):
    """Who competes with whom, and the terms of each gene's claim that need no prior.

    `annotation` and `specificity` belong to the gene, and the rest to its score. `failed` marks a P that MAGMA could
    not compute. `nearness` is None unless the scores were made from SNPs.
    """

    windows: Windows
    in_mhc: Mask
    failed: Mask
    nearness: Floats | None
    annotation: Floats
    specificity: Floats

    @classmethod
    def of(cls, study: Study, annotation: Annotation, locus_window: int) -> "Contest":
        distance, nearness = snp_distances(study), None
        if np.isfinite(distance).any():
            nearness = -DISTANCE_WEIGHT * np.log1p(np.nan_to_num(distance, nan=np.nanmax(distance)) / NEAR_SNP)
        return cls(
            Windows.around(study, locus_window),
            study.positions.in_mhc,
            magma_failed(study),
            nearness,
            *own_merits(annotation),
        )

    def moved(self, source: Ints) -> "Contest":
        """For a rerun. Left in place, the windows would split a gene-dense locus into several, each with a winner."""
        nearness = None if self.nearness is None else self.nearness[source]
        windows, in_mhc, failed = self.windows.moved(source), self.in_mhc[source], self.failed[source]
        return replace(self, windows=windows, in_mhc=in_mhc, failed=failed, nearness=nearness)

    def opening_claims(self, z: Floats) -> Claims:
        peak = self.windows.peaks(z)
        relative = np.maximum(z, 0) / np.maximum(z[peak], SUPPORT_FLOOR)
        relative[self.failed] = 1
        claims = Claims.even(peak).plus(annotation=self.annotation, specificity=self.specificity)
        if self.nearness is None:
            return claims.plus(score=SCORE_WEIGHT * relative)
        return claims.plus(score=SCORE_WEIGHT_WITH_SNPS * relative, distance=self.nearness)

    def at_stake(self, z: Floats) -> Floats:
        return _damped(z)

    @property
    def remark(self) -> str:
        if self.nearness is None:
            return ""
        return "A gene also counts for less the farther it lies from the strongest SNP nearby."


@dataclass(frozen=True, eq=False)
class Locus(Balanced):
    """The balanced model on what each gene keeps of its signal, with k + 3 for k, and with two priors in its field.

    The priors learn from what the genes keep, so bystanders teach them little. docs/rfim.md has the formulas.
    """

    contest: Rivalry
    annotation: Annotation
    bins: Ints

    @property
    def remark(self) -> str:
        return self.contest.remark

    def build(self, z: Floats, source: Ints | None = None) -> Terms:
        contest = self.contest if source is None else self.contest.moved(source)
        return self.compete(contest.opening_claims(z), contest.at_stake(z), contest)

    def build_steered(self, z: Floats, steering: Steering) -> Terms:
        opening = self.contest.opening_claims(z)
        # Without this, an excluded gene that has no rival would keep its signal, and teach the priors.
        at_stake = np.where(steering.excluded, np.minimum(z, 0), self.contest.at_stake(z))
        return self.compete(opening.plus(**steering.claims(opening.peak)), at_stake, self.contest)

    def compete(self, opening: Claims, at_stake: Floats, contest: Rivalry) -> Terms:
        """Add what the other loci say to the opening claims, and divide each gene's signal `at_stake` by the result."""
        # The cell types cost little, so they alone sharpen the first guess that all three kinds of evidence learn from.
        first_guess = self.annotation.cell_type_prior(contest.teaching(opening.kept(at_stake)))
        kept = opening.plus(cell_types=CELL_TYPE_WEIGHT * first_guess).kept(at_stake)
        teaching = contest.teaching(kept)
        pathways, cell_types = (
            self.annotation.pathway_prior(teaching, self.bins),
            self.annotation.cell_type_prior(teaching),
        )
        partners = np.arcsinh(self.inverse_root_degree * over_neighbors(signal(kept), self.gene_a, self.gene_b))
        claims = opening.plus(
            pathways=PATHWAY_WEIGHT * pathways,
            cell_types=CELL_TYPE_WEIGHT * cell_types,
            partners=PARTNER_WEIGHT * partners,
        )
        terms = Balanced.build(self, claims.kept(at_stake))
        added = PATHWAY_FIELD * pathways + CELL_TYPE_FIELD * cell_types
        priors = replace(terms, prior=pathways, cell_type_prior=cell_types, prior_field=added)
        return replace(priors, fields=terms.fields + added, claims=claims)


def _damped(z: Floats) -> Floats:
    """Past 5, a larger z says more of the variant's effect and frequency than of the gene."""
    damped, large = z.copy(), np.flatnonzero(z > 5)
    damped[large] = 5 + 0.75 * np.log(z[large] - 4) + 0.25 * (z[large] - 5)
    return damped


def _prepare(study: Study, *, locus_window: int, coupling: float, support: float) -> Wirer:
    genes = study.positions, *_before_edges(study, locus_window)
    return partial(wire, *genes, coupling=coupling, support=support, locus_window=locus_window)


@lru_cache(maxsize=4)
def _before_edges(study: Study, locus_window: int) -> tuple[Contest, Annotation]:
    annotation = Annotation.of(study)
    return Contest.of(study, annotation, locus_window), annotation


def snp_distances(study: Study) -> Floats:
    """The base pairs from each gene to the strongest SNP nearby; NaN unless the scores were made from SNPs."""
    return study.details.reindex(columns=["peak_distance"])["peak_distance"].to_numpy(float, na_value=np.nan).clip(0)


def magma_failed(study: Study) -> Mask:
    return np.isclose(study.p, MAGMA_FAILURE, rtol=1e-6, atol=0) & ("MAGMA" in study.scores.reading.format)


def wire(
    positions: Positions,
    contest: Rivalry,
    annotation: Annotation,
    gene_a: Ints,
    gene_b: Ints,
    *,
    coupling: float,
    support: float,
    locus_window: int,
) -> Locus:
    a, b, kept = between_loci(positions, gene_a, gene_b, locus_window)
    degree = degrees(gene_a, gene_b, len(positions.start))
    return Locus(
        a, b, kept, softened(degree), float(coupling), support, 0.0, contest, annotation, annotation.bins(degree)
    )


def softened(degree: Ints) -> Floats:
    """1 / √(k + 3): one edge of a leaf is weaker evidence than 1 / √k makes it."""
    return 1 / np.sqrt(np.maximum(degree, 1) + ADDED_DEGREE)


CLAIMS_IN_WORDS = (
    "its number of Reactome and GO annotations, the specificity of its expression, the signal of its network "
    "neighbors, and two priors. These measure how far it shares Reactome pathways and GO processes, and expression in "
    "the Human Protein Atlas's cell types, with the genes that keep a signal on other chromosomes. A gene keeps "
    "{signal} times its claim over the strongest one. Its field is that, plus 0.3 and 0.25 times the priors, plus the "
    "signal that its neighbors keep (weight {support:g}), plus its couplings (weight {coupling:g}). The last two are "
    "corrected for degree, and use only edges between loci"
)
LOCUS = ModelDefinition(
    "locus",
    "the locus model",
    "The genes of a locus compete for its signal, so a gene that only lies next to the causal one stays out. "
    "It suits GWAS and TWAS.",
    "Isinglass's locus model, which differs from the paper's. Each scored gene has a spin, also one without an "
    "edge. Each gene points to the largest z in its window ({locus_window:,} bp centered on its start, widened for "
    "human genes to the same span on the genetic map at 1 cM per Mb; the MHC is one window), and the genes that lead "
    "to one peak compete for its signal. A gene's claim grows with its z relative to the peak, "
    + CLAIMS_IN_WORDS.replace("{signal}", "its z-score, damped above 5,"),
    _prepare,
    {"coupling": 0.5, "support": 0.3, "locus_window": LOCUS_WINDOW},
    usual_size=200,
    lone_genes=True,
    works=(*ISING_WORKS, POPS, REACTOME, GENE_ONTOLOGY, PROTEIN_ATLAS, GENETIC_MAP),
)

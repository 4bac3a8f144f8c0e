"""The blend for a disease or a family: the walk, function, expression and similar diseases, joined by their ranks."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..base.arrays import Floats, Ints, Mask
from ..base.prepared import prepared
from ..data.hpo.similarity import omim_profiles
from ..data.universe import with_coding_genes
from ..likeness.blend import RANK_OFFSET, Likeness, blended, ranks_of
from .cipher.network import PhenotypeNetwork
from .cipher.ranking import Ranking

SIMILAR_GENES = 400
SIMILAR_SEEDS = 3.0  # together, the genes of similar diseases weigh as much as this many known genes
WEIGHTS = {"disease": 0.5}


@dataclass(frozen=True, eq=False, repr=False)
class Blend:
    """All arrays follow `likeness.genes`, which start with the network's.

    `ranks` has each new gene's rank by "walk", "function", "expression" and "disease". `disease_of` is the node of its
    most similar disease, or −1 if that is too far down to count. `score` is NaN for a known gene, and for one of
    which nothing is known.
    """

    ranking: Ranking
    likeness: Likeness
    known: Mask
    disease_of: Ints
    ranks: dict[str, Floats]
    score: Floats

    @cached_property
    def order(self) -> Ints:
        """The known genes by their hitting time, then the others by their score."""
        known = self.ranking.order[self.ranking.known[self.ranking.order]]
        others = np.argsort(-self.score, kind="stable")
        return np.append(known, others[~self.known[others]])


@prepared()
def likeness_for(network: PhenotypeNetwork) -> Likeness:
    universe = network.universe
    return Likeness(with_coding_genes(universe.genes, universe.naming), universe.naming)


def blend_for(ranking: Ranking, likeness: Likeness) -> Blend:
    beyond = (0, len(likeness.genes) - len(ranking.mht))
    known = np.pad(ranking.known, beyond)
    similarity, disease_of = _best_diseases(ranking, len(known))
    place = ranks_of(similarity, ~known)
    counts = (place <= SIMILAR_GENES) & (similarity > 0)
    by_disease = np.where(counts, 1 / (RANK_OFFSET + place), 0.0)
    seeds = known.astype(float) + SIMILAR_SEEDS * by_disease / (by_disease.sum() or 1)
    scores = {"walk": np.pad(ranking.visits, beyond), **likeness.scores(seeds), "disease": by_disease}
    ranks = {kind: ranks_of(score, ~known) for kind, score in scores.items()}
    has_evidence = np.any([score != 0 for score in scores.values()], axis=0)
    score = np.where(has_evidence, blended(ranks, WEIGHTS), np.nan)
    return Blend(ranking, likeness, known, np.where(counts, disease_of, -1), ranks, score)


def disease_similarities(ranking: Ranking) -> Floats:
    """Each node's similarity to the phenotype: by HPO's terms, or else as the user's table has it. Genes have 0."""
    network = ranking.network
    if not network.hpo:
        return ranking.similarity
    profiles = omim_profiles(network.hpo)
    if network.patient:
        cosines = profiles.cosines(network.patient.present)
    else:
        cosines = profiles.cosines_with(network.ids[ranking.nodes])
    rows = profiles.diseases.get_indexer(network.phenotypes)
    return np.pad(np.where(rows >= 0, cosines[rows], 0.0), (network.gene_count, 0))


def _best_diseases(ranking: Ranking, count: int) -> tuple[Floats, Ints]:
    """For each gene, the similarity and the node of the most similar of its diseases."""
    diseases, genes = ranking.network.links.T
    similarities = disease_similarities(ranking)[diseases]
    ascending = np.argsort(similarities, kind="stable")
    best, disease_of = np.zeros(count), np.full(count, -1)
    best[genes[ascending]], disease_of[genes[ascending]] = similarities[ascending], diseases[ascending]
    return best, disease_of

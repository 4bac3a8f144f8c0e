"""Why a gene enters where it does."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from .curve import Curve
from .models import signal


@dataclass(frozen=True, eq=False)
class Explanation:
    """Three parts that add up to minus the gene's entry field, and its neighbors, the most helpful first.

    `neighbors` has gene, p, rank (in the order of entry), same_locus and help, which is the neighbor's share of the
    support and the pull.
    """

    own: float
    support: float
    pull: float
    neighbors: pd.DataFrame


def explain(curve: Curve, gene: int) -> Explanation:
    study = curve.study
    edges = np.flatnonzero((study.gene_a == gene) | (study.gene_b == gene))
    others = study.gene_a[edges] + study.gene_b[edges] - gene
    own, support = float(study.z[gene]), float(curve.support[gene])
    earlier = np.sign(curve.entry[gene] - curve.entry[others])
    same_locus = study.positions.same_locus(others, np.full(len(others), gene), curve.model.loci_window)
    if curve.label == "balanced":
        counted = ~same_locus | (curve.model.locus_window == 0)
        lent = signal(study.z)[others] * counted * curve.model.support * curve.wiring.inverse_root_degree[gene]
        # The field already holds each coupling once, so an earlier neighbor pulls twice and a later one not at all.
        share = lent + curve.couplings[edges] * (1 + earlier)
    else:
        share = support * (study.z[others] == curve.fields[gene]) + curve.couplings[edges] * earlier
    neighbors = pd.DataFrame(
        {"gene": study.genes[others], "p": study.p[others], "rank": curve.rank[others], "same_locus": same_locus}
    )
    neighbors = neighbors.assign(help=share).sort_values(["help", "rank"], ascending=[False, True], ignore_index=True)
    return Explanation(own, support, -float(curve.entry[gene]) - own - support, neighbors)

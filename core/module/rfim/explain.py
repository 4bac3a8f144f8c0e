"""Why a gene enters where it does."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...base.errors import InputError
from .curve import Curve
from .locus import CELL_TYPE_FIELD, PATHWAY_FIELD

PRIOR_MEANING = (
    "What it gains by sharing pathways and cell types with associated genes on other chromosomes: "
    f"{PATHWAY_FIELD} times the exported column “prior”, plus {CELL_TYPE_FIELD} times “cell_type_prior”."
)
SNP_MEANING = "Each locus has a signal of 5. Its strongest gene keeps it all, and the others a part by their claim."
LIST_MEANING = "For a seed, enough to enter first. For another gene, the z-score of its rank by likeness to the seeds."


class Term(NamedTuple):
    label: str
    value: float
    meaning: str


@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    """Parts that add up to minus the gene's entry field, and its neighbors, the most helpful first.

    `prior` is None in a model without one. `neighbors` has gene, p, rank (in the order of entry), same_locus and help,
    which is the neighbor's share of the support and the pull. `taken_by` names the gene that took its signal, if any.
    For a gene that is `held` in or out by the user, `pull` is what that choice adds.
    """

    gene: str
    z: float
    own: float
    prior: float | None
    support: float
    pull: float
    neighbors: pd.DataFrame
    taken_by: str
    note: str
    held: bool
    of_list: bool
    of_lead_snps: bool

    def __repr__(self) -> str:
        return f"<{self.gene}: {', '.join(f'{term.label.lower()} {term.value:+.2f}' for term in self.terms)}>"

    @property
    def terms(self) -> list[Term]:
        kept = ""
        if self.own != self.z:
            kept = f". It keeps {self.own:.2f}, since large scores are scaled down and a locus's genes share one signal"
        pull = Term("Coupling", self.pull, "What it gains from partners that enter the module before it.")
        if self.held:
            pull = Term("Your choice", self.pull, "What puts a pinned gene first, or an excluded one last.")
        if self.of_list:
            return [Term("Own score", self.own, LIST_MEANING), pull]
        return [
            Term("Own signal", self.own, SNP_MEANING if self.of_lead_snps else f"Its z-score is {self.z:.2f}{kept}."),
            *([] if self.prior is None else [Term("Prior", self.prior, PRIOR_MEANING)]),
            Term("Support", self.support, "What the scores of its partners in the network add."),
            pull,
        ]


def explain(curve: Curve, gene: int | str) -> Explanation:
    """The terms that make a gene enter where it does.

    Parameters
    ----------
    curve
        From `solve`.
    gene
        Its name, or its row in `curve.study`.

    Returns
    -------
    Explanation
        Its `terms` add up to minus the field H at which the gene enters. `neighbors` is a table of its partners.

    Examples
    --------
    >>> [term.label for term in explain(solve(load_study()), "CETP").terms]
    ['Own signal', 'Prior', 'Support', 'Coupling']
    """
    study, terms = curve.study, curve.terms
    row = int(study.locate([gene])[0]) if isinstance(gene, str) else gene
    if row < 0:
        raise InputError(f"{gene} is not among the analyzed genes.")
    edges = np.flatnonzero((study.gene_a == row) | (study.gene_b == row))
    others = study.gene_a[edges] + study.gene_b[edges] - row
    earlier = np.sign(curve.entry[row] - curve.entry[others])
    neighbors = pd.DataFrame(
        {
            "gene": study.genes[others],
            "p": study.p[others],
            "rank": curve.rank[others],
            "same_locus": study.positions.same_locus(others, np.full(len(others), row), curve.model.loci_window),
            "help": curve.wiring.help(terms, row, others, curve.couplings[edges], earlier) * curve.is_wired[edges],
        }
    ).sort_values(["help", "rank"], ascending=[False, True], ignore_index=True)
    taken_by = curve.taken_by[row]
    note = f"{taken_by} took the signal here, as the more probable gene." if taken_by else ""
    own, support = float(terms.own[row]), float(terms.support[row])
    prior = None if terms.prior_field is None else float(terms.prior_field[row])
    pull = -float(curve.entry[row]) - own - support - (prior or 0)
    name, z, held = study.genes[row], float(study.z[row]), bool(curve.steering.held[row])
    return Explanation(
        name,
        z,
        own,
        prior,
        support,
        pull,
        neighbors,
        taken_by,
        note,
        held,
        study.scores.is_list,
        study.scores.is_lead_snps,
    )

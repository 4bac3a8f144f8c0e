"""What a gene's card says."""

from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import quote

import numpy as np
import pandas as pd
from scipy import sparse

from ..analysis.steps import Steps
from ..base.arrays import Floats, Ints, Mask
from ..base.columns import cell_text, columns_of
from ..base.wording import counted, listed
from ..data.study import Study
from ..module.enrichment import NEAR_IDENTICAL
from ..module.rfim.explain import Explanation, explain
from .card_parts import Fact, Link
from .standing import standing
from .why_in import Why

PARTNERS, PATHWAYS = 12, 3
SHARED_P = 0.01
"""A pathway is the module's if its plain P there is below this. Any large one holds a few of its genes by chance."""
SMALL_SET = 10
"""Added to a pathway's size, so that two genes of five do not count as filling it."""
ARITHMETIC = "The arithmetic"
TOTAL = "The larger this sum, the earlier the gene enters the module. It enters when H passes minus the sum."
SAID_ELSEWHERE = {
    "gene",
    "seed",
    "reason",
    "full_name",
    "in_module",
    "degree",
    "entry_field",
    "steered",
    "unsteered_in_module",
}
SITES = {
    "NCBI Gene": ("entrez", "https://www.ncbi.nlm.nih.gov/gene/{}"),
    "Ensembl": ("ensembl", "https://www.ensembl.org/Homo_sapiens/Gene/Summary?g={}"),
    "GWAS Catalog": ("symbol", "https://www.ebi.ac.uk/gwas/genes/{}"),
    "Open Targets": ("ensembl", "https://platform.opentargets.org/target/{}"),
    "GTEx": ("symbol", "https://gtexportal.org/home/gene/{}"),
}
"""Each site's sort of identifier, and its address. A gene without that identifier gets no link there."""


@dataclass(frozen=True)
class Line:
    """A sentence that holds while start ≤ the module's size < stop."""

    text: str
    start: int
    stop: int


@dataclass(frozen=True)
class Partner:
    gene: str
    significant: bool
    enters_at: int
    hint: str


@dataclass(frozen=True)
class SharedPathway:
    """`genes` names the module's other genes in it."""

    set: str
    name: str
    genes: str


@dataclass(frozen=True)
class GeneCard:
    """The gene is in every module of `enters_at` genes or more. The model prefers `rival`, if any, at its locus.

    Only `pathways` and some `facts` belong to one size, which `pathways_title` names. `terms` is the arithmetic.
    """

    gene: str
    description: str
    enters_at: int
    lines: list[Line]
    rival: str
    pinned: bool
    excluded: bool
    partners: list[Partner]
    partner_count: int
    pathways_title: str
    pathways: list[SharedPathway]
    facts: list[Fact]
    terms: list[Fact]
    links: list[Link]

    def says(self, size: int) -> list[str]:
        """Its sentences for a module of this size. The first says why it is in, or is not."""
        return [line.text for line in self.lines if line.start <= size < line.stop]


@dataclass(frozen=True, eq=False)
class GeneCards:
    """The cards of one analysis's genes, which are rows of its study."""

    analysis: Steps
    most_partners: int = PARTNERS
    _explained: dict[int, Explanation] = field(default_factory=dict)

    def of(self, gene: int, genes: pd.DataFrame) -> GeneCard:
        """`genes` is the gene table, with the layers that are ready."""
        analysis, terms = self.analysis, self.explanation(gene)
        study, why = analysis.study, Why(analysis.loci, gene, terms)
        arithmetic = [Fact(term.label, f"{term.value:+z.2f}", term.meaning) for term in terms.terms]
        return GeneCard(
            gene=terms.gene,
            description=study.description(terms.gene),
            enters_at=int(self._enters_at[gene]),
            lines=self._lines(gene, why),
            rival=why.rival,
            pinned=bool(analysis.curve.steering.pinned[gene]),
            excluded=bool(analysis.curve.steering.excluded[gene]),
            partners=self._partners(terms),
            partner_count=len(terms.neighbors),
            pathways_title=f"Pathways shared with the module of {counted(analysis.module.size, 'gene')}",
            pathways=self._pathways(gene),
            facts=_facts(genes, gene),
            terms=[*arithmetic, Fact("Total", f"{-analysis.curve.entry[gene]:+z.2f}", TOTAL)],
            links=gene_links(study, terms.gene),
        )

    def explanation(self, gene: int) -> Explanation:
        if gene not in self._explained:
            self._explained[gene] = explain(self.analysis.curve, gene)
        return self._explained[gene]

    @cached_property
    def _enters_at(self) -> Ints:
        curve = self.analysis.curve
        return curve.sizes[np.searchsorted(curve.sizes, curve.rank, side="right")]

    def _lines(self, gene: int, why: Why) -> list[Line]:
        curve, enters_at = self.analysis.curve, int(self._enters_at[gene])
        end = len(curve.order) + 1
        if curve.steering.held[gene]:
            return [Line(why.inside, 0, end)]
        lines = [
            Line(why.inside, enters_at, end),
            Line(why.outside, 0, enters_at),
            Line(f"It would enter at {counted(enters_at, 'gene')}.", 0, enters_at),
        ]
        ranks = why.terms.neighbors["rank"].to_numpy()
        if not len(ranks):
            return [*lines, Line("This interactome has no interaction between it and another analyzed gene.", 0, end)]
        first = curve.order[ranks.min()]
        name, joins_at = curve.study.genes[first], int(self._enters_at[first])
        if len(ranks) == 1:
            lone = f"Its only partner, {name}, enters only at {joins_at:,} genes."
        else:
            lone = f"None of its partners is in the module; the first, {name}, enters at {joins_at:,} genes."
        return [*lines, Line(lone, 0, joins_at)]

    def _partners(self, terms: Explanation) -> list[Partner]:
        """Those that enter first, so that at any size the module's are listed before the others."""
        study, neighbors = self.analysis.study, terms.neighbors
        ranks, help = neighbors["rank"].to_numpy(), neighbors["help"].to_numpy()
        partners = []
        for place in np.argsort(ranks)[: self.most_partners]:
            other = self.analysis.curve.order[ranks[place]]
            hint = f"{standing(study, other)}; adds {help[place]:+z.2f} to the total of {terms.gene}"
            significant = bool(self._stands_out[other])
            partners.append(Partner(study.genes[other], significant, int(self._enters_at[other]), hint))
        return partners

    @cached_property
    def _stands_out(self) -> Mask:
        return self.analysis.study.stands_out(self.analysis.threshold)

    @cached_property
    def _pathway_p(self) -> Floats:
        return self.analysis.pathways.p_values(self.analysis.module.members)

    @cached_property
    def _members_in_pathways(self) -> sparse.csc_array:
        return self.analysis.pathways.membership[self.analysis.module.members].tocsc()

    def _pathways(self, gene: int) -> list[SharedPathway]:
        """Those that the module fills most come first. Of several with nearly the same genes, only one is given."""
        pathways, members = self.analysis.pathways, self.analysis.module.members
        held, sets = self._members_in_pathways, pathways.of_gene(gene)
        sets = sets[self._pathway_p[sets] < SHARED_P]
        shared: list[SharedPathway] = []
        seen: list[set[int]] = []
        filled = np.diff(held.indptr)[sets] / (pathways.sizes[sets] + SMALL_SET)
        for row in sets[np.argsort(-filled, kind="stable")]:
            others = members[np.sort(held.indices[held.indptr[row] : held.indptr[row + 1]])]
            its = set(others.tolist()) - {gene}
            is_new = all(len(its & earlier) < NEAR_IDENTICAL * len(its | earlier) for earlier in seen)
            if its and is_new and len(shared) < PATHWAYS:
                seen.append(its)
                names = self.analysis.study.genes[others[others != gene]]
                shared.append(SharedPathway(pathways.ids[row], pathways.names[row], listed(names)))
        return shared


def _facts(genes: pd.DataFrame, gene: int) -> list[Fact]:
    facts = []
    for name, column in columns_of(genes).items():
        if column.minor or name in SAID_ELSEWHERE or pd.isna(value := genes.at[gene, name]):
            continue
        if text := cell_text(name, value.item() if isinstance(value, np.generic) else value, genes):
            facts.append(Fact(column.label, text, column.meaning))
    return facts


def gene_links(study: Study, name: str) -> list[Link]:
    if not (symbol := study.naming.symbols([name])[0]):
        return []
    index = study.naming.index
    ids = {"symbol": symbol, "entrez": index.entrez[symbol], "ensembl": index.ensembl[symbol]}
    return [
        Link(site, address.format(quote(ids[sort].partition("|")[0])))
        for site, (sort, address) in SITES.items()
        if ids[sort]
    ]

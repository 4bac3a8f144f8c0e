"""One ranking of genes for a disease or a patient: its data and parameters, and every result that follows."""

import hashlib
from collections.abc import Iterable
from dataclasses import KW_ONLY, field

import numpy as np
import pandas as pd

from ..base import works
from ..base.errors import InputError
from ..base.works import Work
from ..data import built_in
from ..data.datasets import (
    PICKED_BY_NETWORK,
    Associations,
    Dataset,
    GeneList,
    GeneTable,
    Network,
    PhenotypeNames,
    Reading,
    Similarity,
)
from ..data.hpo.release import Hpo
from ..data.inputs import Given
from ..data.readers.patient import Patient, Terms, as_texts
from ..likeness.blend import Likeness
from ..phenotype.blend import Blend, blend_for, likeness_for
from ..phenotype.cipher.families import Family
from ..phenotype.cipher.finder import Hit
from ..phenotype.cipher.network import PhenotypeNetwork, check_hpo_applies, load_phenotype_network
from ..phenotype.cipher.ranking import (
    MODULARITY_THRESHOLD,
    Prioritization,
    Ranking,
    References,
    as_members,
    check_no_members,
    check_thresholds,
    prioritize,
    rank_for_patient,
    rank_genes,
    weigh_references,
)
from ..phenotype.cipher.subtypes import SUBTYPE_COUNTS, Subtypes, separation
from ..phenotype.patient.candidates import CandidateList, Listed, as_candidates, rows_for
from ..phenotype.patient.matching import Match, match_of
from ..phenotype.reasons import reasons_for
from .parameters import Converted, One, OneOrNone, with_parameters
from .results import Lazy, result
from .subtypes import find_subtypes

METHODS = ("match", "hitting")
ORDERS = ("combined", "hitting", "restart")
HITTING_ONLY = ("order", "rank_threshold", "modularity_threshold", "subtype_count")
MARKED_MATCHES = 20


@with_parameters
class PhenotypeAnalysis(Lazy):
    """Genes ranked for a disease, a family of diseases or a patient. Each result is computed when first asked for.

    Every dataset may be given as such, as a path, or by a stored or built-in name. None is the built-in one.

    Parameters
    ----------
    phenotype
        The exact id, name or synonym of a disease or a family; or HPO terms as text. It is never taken for a path.
    without
        Members to leave out of a family, by id or name.
    terms
        A patient, in place of `phenotype`: text, a list, or the path of text or of a phenopacket.
    network, similarity, associations, names, hpo, gene_table, keep_ids
        The data, as `load_phenotype_network` takes it.
    method
        "match" (the default for a patient) or "hitting" (CIPHER-HIT, the only one for a disease).
    candidates
        Genes to restrict the ranking to: a list, text, or a file.
    order
        "combined" (the blend, the default for a disease), "hitting" (CIPHER-HIT's) or "restart" (a restart walk's).
    rank_threshold, modularity_threshold, subtype_count
        θ_R, θ_M and the number of subtypes, as in `prioritize` and `find_subtypes`.
    workers, progress, cache
        Where work runs, whom it reports to, and where results are kept. None changes a result.

    Examples
    --------
    >>> PhenotypeAnalysis("CF").name
    'Cystic fibrosis'
    >>> PhenotypeAnalysis("long QT syndrome", without="Long QT syndrome 2").members["genes"][0]
    'KCNQ1'
    >>> patient = PhenotypeAnalysis(terms=["Ectopia lentis", "Arachnodactyly"], candidates="TTN FBN1 APOB")
    >>> patient.genes["gene"][0]
    'FBN1'
    """

    keep_ids: bool = field(default=False, kw_only=True)
    phenotype: str = ""
    network: One[Network] = One(Network, built_in=built_in.DEFAULT_NETWORK)
    _: KW_ONLY
    terms: Converted[Terms | None, tuple[str, ...]] = Converted(
        lambda _, given: () if given is None else as_texts(given)
    )
    without: Converted[str | Iterable[str] | None, tuple[str, ...]] = Converted(lambda _, given: as_members(given))
    similarity: OneOrNone[Similarity] = OneOrNone(Similarity)
    associations: OneOrNone[Associations] = OneOrNone(Associations)
    names: OneOrNone[PhenotypeNames] = OneOrNone(PhenotypeNames)
    hpo: OneOrNone[Hpo] = OneOrNone(Hpo)
    gene_table: One[GeneTable] = One(GeneTable, built_in="hgnc")
    method: str | None = None
    candidates: Converted[Given | Iterable[str] | None, Listed] = Converted(lambda _, given: as_candidates(given))
    order: str | None = None
    rank_threshold: float | None = None
    modularity_threshold: float | None = None
    subtype_count: int | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.phenotype, str):
            raise InputError("`phenotype` is text. Give a file or a list as `terms`.")
        if self.phenotype and self.terms:
            raise InputError("Give `phenotype` or `terms`, not both.")
        check_hpo_applies(self.similarity, self.associations, self.hpo)
        chosen = {
            "method": (self.method, METHODS),
            "order": (self.order, ORDERS),
            "subtype_count": (self.subtype_count, SUBTYPE_COUNTS),
        }
        for name, (value, choices) in chosen.items():
            if value is not None and value not in choices:
                raise InputError(f"`{name}` must be one of {', '.join(map(str, choices))}, not {value!r}.")
        check_thresholds(rank_threshold=self.rank_threshold, modularity_threshold=self.modularity_threshold)

    def __repr__(self) -> str:
        return f"<PhenotypeAnalysis of {repr(self.phenotype[:40]) if self.phenotype else 'a patient'}>"

    @result("network", "similarity", "associations", "names", "hpo", "gene_table", "keep_ids")
    def phenotype_network(self) -> PhenotypeNetwork:
        """The interactome joined to the diseases."""
        return load_phenotype_network(**self.parameters, progress=self.progress)

    @result("phenotype_network", "phenotype", "terms", "without")
    def patient(self) -> Patient | None:
        """The patient's features as they were understood; None for a named disease."""
        network = self.phenotype_network
        if self.terms or network.describes_patient(self.phenotype):
            check_no_members(self.without)
            return network.patient_of(self.terms or [self.phenotype])
        if not self.phenotype.strip():
            raise InputError("Name a disease as `phenotype`, or give a patient's `terms`.")
        return None

    @property
    def by_match(self) -> bool:
        """Whether the method is the match. This refuses the parameters that the method would ignore."""
        if self.patient is None:
            if self.method == "match":
                raise InputError("`method` match needs a patient's HPO terms. A named disease is ranked by hitting.")
            return False
        given = [name for name in HITTING_ONLY if getattr(self, name) is not None]
        if self.method != "hitting" and given:
            raise InputError(f"`{given[0]}` belongs to the hitting time. For a patient, add `method` hitting.")
        return self.method != "hitting"

    @result("phenotype_network", "patient", "candidates")
    def match(self) -> Match:
        """Genes and diseases by their match with the patient."""
        if self.patient is None:
            raise InputError("A match needs a patient's `terms`.")
        return match_of(self.phenotype_network, self.patient, self.candidates)

    @result("phenotype_network", "patient", "phenotype", "without")
    def ranking(self) -> Ranking:
        """Every gene's hitting time to the phenotype."""
        network = self.phenotype_network
        if self.patient:
            return rank_for_patient(network, self.patient)
        return rank_genes(network, self.phenotype, without=self.without)

    @property
    def family(self) -> Family | None:
        """The family that `phenotype` names; None for a single disease or a patient."""
        return None if self.patient else self.ranking.family

    @property
    def members(self) -> pd.DataFrame:
        """A family's members with their genes, and whether each is included."""
        return self.ranking.member_frame()

    @property
    def families(self) -> list[Hit]:
        """The families to offer beside a single disease, the narrowest first."""
        if self.patient or self.family:
            return []
        network = self.phenotype_network
        return network.finder.families_of(self.ranking.nodes[0] - network.gene_count)

    @result("phenotype_network")
    def likeness(self) -> Likeness:
        """The functions and expression of the network's genes, and of the other genes that code for a protein."""
        return likeness_for(self.phenotype_network)

    @result("ranking", "likeness")
    def blend(self) -> Blend:
        return blend_for(self.ranking, self.likeness)

    @result("blend")
    def _about_genes(self) -> pd.DataFrame:
        network, genes = self.blend.ranking.network, self.blend.likeness.genes
        has_disease = np.bincount(network.links[:, 1], minlength=len(genes)) > 0
        return pd.DataFrame({"reason": reasons_for(self.blend), "has_disease": has_disease}, genes.astype("str"))

    @result("ranking")
    def references(self) -> References:
        return weigh_references(self.ranking, workers=self.workers, progress=self.progress)

    @result("references", "rank_threshold", "modularity_threshold")
    def prioritization(self) -> Prioritization:
        modularity = MODULARITY_THRESHOLD if self.modularity_threshold is None else self.modularity_threshold
        return prioritize(self.references, rank_threshold=self.rank_threshold, modularity_threshold=modularity)

    @result("prioritization", "subtype_count")
    def subtypes(self) -> Subtypes:
        return find_subtypes(self.prioritization, count=self.subtype_count)

    @result("subtypes")
    def separation(self) -> pd.DataFrame:
        return separation(self.subtypes, workers=self.workers, progress=self.progress)

    @result("likeness", "candidates")
    def _listed(self) -> CandidateList | None:
        if self.candidates is None:
            return None
        return CandidateList.of(self.candidates, self.phenotype_network.universe.naming, self.likeness.genes)

    @property
    def genes(self) -> pd.DataFrame:
        """The ranking by the chosen method and order, of all genes or of the candidates."""
        return self.match.to_frame() if self.by_match else self.arranged(self.subtypes.to_frame())

    def gene_list(self, *, prioritized: bool = False) -> GeneList:
        """The disease's known genes, or with them the `prioritized` ones, for `Analysis` to grow a module from.

        Returns
        -------
        GeneList
            Prioritized genes were picked by the network, so their list gets no P.

        Examples
        --------
        >>> "FBN1" in PhenotypeAnalysis("Marfan syndrome").gene_list().table["gene"].tolist()
        True
        """
        ranking = self.ranking
        chosen = ranking.known | self.prioritization.prioritized if prioritized else ranking.known
        genes, name = (
            ranking.network.universe.genes[chosen],
            f"{self.name}, {'prioritized' if prioritized else 'known'} genes",
        )
        if not len(genes):
            raise InputError(f"{self.name} has no such gene in the interactome, so there is no list to open.")
        checksum = hashlib.sha256("\n".join(genes).encode()).hexdigest()
        reading = Reading(name, checksum, GeneList.format, len(genes), PICKED_BY_NETWORK if prioritized else {})
        return GeneList(name=name, reading=reading, table=pd.DataFrame({"gene": genes}, dtype="str"))

    @property
    def order_in_use(self) -> str:
        """A patient is only ranked by CIPHER-HIT on request, and then gets its order."""
        return self.order or ("hitting" if self.patient else "combined")

    def arranged(self, table: pd.DataFrame) -> pd.DataFrame:
        """A table in the order of the hitting times: put in the chosen order, explained, and cut to the candidates."""
        table = table.assign(hitting_rank=table["rank"])
        if self.order_in_use == "restart":
            visits = self.ranking.visits[self.ranking.order]
            rows = np.argsort(-visits.astype(np.float32), kind="stable")
            table = table.assign(visits=visits).iloc[rows].reset_index(drop=True)
            table["rank"] = pd.Series(table.index + 1, dtype="Int64").mask(table["visits"] == 0)
        elif self.order_in_use == "combined":
            blend = self.blend
            table = rows_for(table, blend.likeness.genes[blend.order])
            unranked = (np.isnan(blend.score) & ~blend.known)[blend.order]
            table["rank"] = pd.Series(table.index + 1, dtype="Int64").mask(unranked)
        new = table["rank"].notna() & ~table["known"]
        table = table.assign(new_rank=new.cumsum().astype("Int64").where(new)).join(self._about_genes, on="gene")
        return self._listed.restrict(table) if self._listed else table

    @property
    def threshold(self) -> float:
        """θ_R in use."""
        return self.ranking.threshold(self.rank_threshold)

    @property
    def name(self) -> str:
        return self.patient.name if self.patient else self.ranking.name

    @property
    def notes(self) -> list[str]:
        """What the user should know about the input and the phenotype."""
        if self.by_match:
            return self.match.notes
        listed = self._listed
        return self.ranking.notes + (listed.notes(self.arranged(self.ranking.to_frame())) if listed else [])

    @property
    def inputs(self) -> list[Dataset]:
        """The data that the network was made from, under its present names."""
        given = {dataset.kind: dataset for dataset in self.datasets}
        return [given.get(source.kind, source) for source in [*self.phenotype_network.sources, self.gene_table]]

    @property
    def works(self) -> list[Work]:
        """The works behind the method, and behind the family or synonym by which the disease was named."""
        likeness = [works.GENE_ONTOLOGY, works.GTEX, works.PROTEIN_ATLAS]
        if self.by_match:
            return [works.LIRICAL, *likeness]
        method = [works.CIPHER_HIT] if self.order_in_use == "hitting" else [works.CIPHER_HIT, works.RESTART_WALK]
        is_own_name = self.phenotype.strip().casefold() == self.name.casefold()
        is_plain = self.patient or is_own_name or self.phenotype_network.finder.listed(self.phenotype)
        return [*method, *likeness, *([works.MONDO, works.DISEASE_ONTOLOGY] if self.family or not is_plain else [])]

    def marks(self) -> tuple[list[str], list[str]]:
        """The known genes, and the new ones that are prioritized or that match a patient best."""
        if self.by_match:
            return [], self.genes.dropna(subset="rank")["gene"].head(MARKED_MATCHES).tolist()
        ranking, genes = self.ranking, self.phenotype_network.universe.genes
        return genes[ranking.known].tolist(), genes[(ranking.mht <= self.threshold) & ~ranking.known].tolist()

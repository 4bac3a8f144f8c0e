"""The tables of a ranking for a disease or a patient, by the names under which they are saved."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from ..analysis.phenotype import PhenotypeAnalysis
from ..base.columns import Column, column, described
from ..data.built_in import HPO_ACKNOWLEDGEMENT
from ..evidence.convergence import Convergence, converge
from ..phenotype.cipher.subtypes import SEPARATION_CAVEAT
from ..phenotype.patient.matching import RESEARCH_ONLY

if TYPE_CHECKING:  # `rank` need not load the analysis of a study
    from ..analysis.analysis import Analysis


COLUMNS = {
    "rank": Column("Rank", "Its place in this table; among the candidates, if there are any."),
    "overall_rank": Column("Overall rank", "Its place among all, not only among the candidates."),
    "new_rank": Column("New rank", "Its place among all genes that are not yet known for the phenotype."),
    "via": Column(
        "Found by",
        "Match: its own diseases fit the features. Network: it is like the genes whose diseases do, in its partners, "
        "function and expression. No match: its best disease has none of the features.",
    ),
    "disease": Column("Disease", "The disease; for a gene, the one of its diseases that fits the features best."),
    "disease_id": Column("Disease id", "In OMIM or Orphanet."),
    "genes": Column("Genes", "The disease's known genes."),
    "score": Column(
        "Score",
        "How well the disease fits, in standard deviations over all diseases. It is no probability. A gene's rank also "
        "weighs its other diseases and its partners.",
        ".1f",
    ),
    "matched": Column("Matched", "The patient's features that the disease has, as such or in a more specific form."),
    "related": Column("Related", "The patient's features for which the disease has only a broader or similar one."),
    "unmatched": Column("Unmatched", "The patient's features that the disease does not explain."),
    "against": Column("Against", "Features that the patient lacks and that the disease nearly always has."),
    "partner": Column("Partner", "For a gene found by the network, the best-matching gene that it interacts with."),
    "known": Column("Known", "A known gene of the phenotype."),
    "prioritized": Column("Prioritized", "Its MHT is at most θ_R."),
    "credible": Column(
        "Credible", "A new prioritized gene that ranks better by its time to the credible references than by MHT."
    ),
    "subtype": Column("Subtype", "Its cluster among the new prioritized genes."),
    "visits": Column("Visits", "Its share of a random walk that restarts at the phenotype and its known genes.", "p"),
    "hitting_rank": Column("Rank by MHT", "Its place by mean hitting time."),
    "reason": Column("Why", "What ties it to the phenotype, the strongest evidence first."),
    "has_disease": Column("Has a disease", "The data links it to some disease, this one or another."),
    "in_module": Column("In module", "It is in the open study's module."),
}


def explained_table(frame: pd.DataFrame, about: str, **meanings: Column | str) -> pd.DataFrame:
    return described(frame, about, COLUMNS, **meanings)


def with_study(table: pd.DataFrame, analysis: Analysis | None) -> pd.DataFrame:
    """A table of genes, with what a GWAS says of each."""
    if analysis is None:
        return table
    genes, module = table["gene"].tolist(), analysis.module
    rows = analysis.study.locate(genes)
    return table.assign(gwas_p=analysis.study.p_of(genes), in_module=(rows >= 0) & module.mask[rows])


def ranking_table(phenotype: PhenotypeAnalysis, analysis: Analysis | None = None) -> pd.DataFrame:
    return explained_table(with_study(phenotype.genes, analysis), f"Genes ranked for: {phenotype.name}.")


def disease_table(phenotype: PhenotypeAnalysis) -> pd.DataFrame:
    return explained_table(
        phenotype.match.disease_frame(), "Diseases ranked by their match with the patient's features."
    )


def term_table(phenotype: PhenotypeAnalysis) -> pd.DataFrame:
    frame = phenotype.patient.to_frame() if phenotype.patient else pd.DataFrame()
    return described(
        frame,
        "The patient's features as they were understood.",
        term="Its id in the Human Phenotype Ontology.",
        name="The term's name, or the text that could not be read.",
        status="Present, absent, or not used.",
    )


def member_table(phenotype: PhenotypeAnalysis) -> pd.DataFrame:
    return described(
        phenotype.members,
        f"The members of the family: {phenotype.name}.",
        phenotype=Column("Id", "The member's id."),
        name=Column("Member", "The member's name."),
        genes=Column("Genes", "Its known genes."),
        included=Column("Included", "It was not left out of the family."),
    )


def neighbor_table(phenotype: PhenotypeAnalysis) -> pd.DataFrame:
    return described(
        phenotype.prioritization.neighbor_frame(),
        "The phenotype's known genes and similar phenotypes.",
        node=Column("Id", "The gene, or the phenotype's id."),
        name="The gene, or the phenotype's name.",
        kind="Gene or phenotype.",
        credible="Its modularity level is below θ_M.",
        similarity="A similar phenotype's similarity, from 0 to 1; in a family, to the closest member.",
        shared_terms="The most specific terms that the two phenotypes share.",
    )


def separation_table(phenotype: PhenotypeAnalysis) -> pd.DataFrame:
    return explained_table(
        phenotype.separation,
        SEPARATION_CAVEAT,
        name=Column("Name", "Its best-fitting pathway and its known genes."),
        genes="The number of its genes.",
        within_far="The other pairs within the subtype.",
        between_far="The other pairs that leave it.",
    )


def closeness_table(phenotype: PhenotypeAnalysis) -> pd.DataFrame:
    ranking = phenotype.ranking
    ids, labels = ranking.network.ids[ranking.neighbors], ranking.network.labels[ranking.neighbors]
    columns = {key: Column(label, f"CMHT through {label}.", ".3f") for key, label in zip(ids, labels, strict=True)}
    about = "Each new prioritized gene's time to the phenotype through each neighbor."
    return described(phenotype.subtypes.closeness_frame(), about, columns)


def overlap(phenotype: PhenotypeAnalysis, analysis: Analysis) -> Convergence:
    return converge(analysis.unsteered_module, phenotype.ranking, phenotype.threshold, analysis.reruns)


def overlap_table(both: Convergence) -> pd.DataFrame:
    about = "The genes that are both in the module and prioritized for the phenotype."
    return explained_table(both.table, about, rank="Its place by mean hitting time.", p=column("gwas_p"))


def settings(phenotype: PhenotypeAnalysis) -> dict[str, object]:
    """The parameters as they were used, with the defaults filled in."""
    common: dict[str, object] = {"candidates": (phenotype.candidates is not None and len(phenotype.genes)) or "none"}
    if phenotype.by_match:
        return {"method": "match"} | common
    ranking, chosen = phenotype.ranking, phenotype.prioritization
    members = phenotype.members
    if not members["included"].all():
        common["without"] = ", ".join(members["phenotype"][~members["included"]])
    return {
        "method": "hitting",
        "phenotype": ranking.id,
        "order": phenotype.order_in_use,
        "rank threshold θ_R": chosen.rank_threshold,
        "modularity threshold θ_M": chosen.modularity_threshold,
        "subtypes": len(phenotype.subtypes.closest),
    } | common


def acknowledgements(phenotype: PhenotypeAnalysis) -> list[str]:
    """What must stand beside the results: HPO's sentence and, for a patient, what the ranking is not."""
    used = [HPO_ACKNOWLEDGEMENT.format(release=data.reading.release) for data in phenotype.inputs if data.kind == "hpo"]
    return used if phenotype.patient is None else [RESEARCH_ONLY, *used]


def settings_table(phenotype: PhenotypeAnalysis) -> pd.DataFrame:
    rows = [(name, str(value)) for name, value in settings(phenotype).items()]
    rows += [(data.kind, f"{data.name} ({data.reading.release or data.reading.file})") for data in phenotype.inputs]
    rows += [("note", note) for note in [*phenotype.notes, *acknowledgements(phenotype)]]
    frame = pd.DataFrame(rows, columns=["name", "value"])
    return described(
        frame, "How the ranking was made.", name="A setting, a dataset or a note.", value="As it was used."
    )


def phenotype_tables(phenotype: PhenotypeAnalysis, analysis: Analysis | None = None) -> dict[str, pd.DataFrame]:
    """Every table of a ranking, by the name under which `isinglass rank` saves it.

    Parameters
    ----------
    phenotype
        The ranking.
    analysis
        A GWAS, whose P-values and module are set beside it.

    Returns
    -------
    dict of pandas.DataFrame
        "ranking" has the genes. The others depend on the method.

    Examples
    --------
    >>> list(phenotype_tables(PhenotypeAnalysis(terms="Seizure, Ataxia")))
    ['ranking', 'diseases', 'terms', 'ranking_settings']
    """
    tables = {"ranking": ranking_table(phenotype, analysis)}
    if phenotype.by_match:
        tables["diseases"] = disease_table(phenotype)
    else:
        if phenotype.family:
            tables["members"] = member_table(phenotype)
        tables["neighbors"] = neighbor_table(phenotype)
        tables["closeness"] = closeness_table(phenotype)
        tables["separation"] = separation_table(phenotype)
        if analysis:
            tables["both_methods"] = overlap_table(overlap(phenotype, analysis))
    if phenotype.patient:
        tables["terms"] = term_table(phenotype)
    return tables | {"ranking_settings": settings_table(phenotype)}

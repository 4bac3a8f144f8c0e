"""The genes added by the network, and the associated loci. The Loci tab shows the same tables and plots."""

import numpy as np
import pandas as pd

from ...analysis.analysis import Analysis
from ...analysis.checks.drugs import DRUGS
from ...analysis.layer import join_layers
from ...analysis.layers.phenotype import DISEASES
from ...analysis.layers.steering import COLUMNS as STEERING_COLUMNS
from ...analysis.layers.steering import standing_columns
from ...base.columns import Column, column, columns_of, described
from ...base.sections import Finding, Section, first_rows
from ...base.theme import Figure
from ...base.wording import listed
from ...base.works import GENETIC_MAP, HPO, Work
from ...data.built_in import HPO_ACKNOWLEDGEMENT, HPO_RELEASE
from ...data.significance import threshold_label
from ...evidence.verdict import why_no_reruns
from ...module.loci.candidates import Candidates
from ...module.loci.lead_snps import locus_snps
from ...module.rfim.explain import PRIOR_MEANING
from ...module.windows import BASES_PER_CENTIMORGAN
from ..plots.loci import locus_plot, manhattan
from .part import Part

SHOWN_GENES = 6
ADDED = "Added by the network"
CANDIDATE_CAVEAT = (
    "These genes are partners of associated genes, and some are well known. The false discovery rate (FDR) says that "
    "a gene scores higher than chance would make it, not that it is causal. A short list can change with the seed."
)
LEAD_CAVEAT = (
    "A lead is the most probable gene of its locus. The probabilities suppose that one of the locus's genes lies "
    "behind its signal. They were checked on genes known from coding variants, and may hold less well where a variant "
    "acts through regulation."
)


def _with_snps(frame: pd.DataFrame, analysis: Analysis, genes: np.ndarray, names: list[str]) -> pd.DataFrame:
    """A table with a row for each of these genes, and the SNP columns beside it if the study has them."""
    if (snps := locus_snps(analysis.study, analysis.loci.locus_of)) is None:
        return frame
    added = snps[names].iloc[genes]
    return described(frame.assign(**{name: added[name].array for name in names}), "", columns_of(added))


def _with_steering(frame: pd.DataFrame, analysis: Analysis, genes: np.ndarray) -> pd.DataFrame:
    """A table with a row for each of these genes, and their probabilities before steering beside it."""
    added = {name: values[genes] for name, values in standing_columns(analysis).items()}
    return described(frame.assign(**added), "", STEERING_COLUMNS)


def _unit(analysis: Analysis) -> str:
    return "Mb, GRCh38" if analysis.study.naming.human else "Mb"


def loci_table(analysis: Analysis) -> pd.DataFrame:
    loci = analysis.loci
    names = ["locus_snp", "locus_snp_position", "locus_snp_p", "snp_distance"]
    return _with_snps(_with_steering(loci.to_frame(), analysis, loci.leads), analysis, loci.leads, names)


def shown_loci(analysis: Analysis) -> pd.DataFrame:
    """The table for reading: the place in words, and no list of every gene."""
    table = loci_table(analysis)
    places = zip(table["chromosome"], table["start"] / 1e6, table["end"] / 1e6, strict=True)
    table = table.assign(position=[f"{chromosome}:{start:.1f}–{end:.1f}" for chromosome, start, end in places])
    table["credible_genes"] = [listed(genes.split(","), SHOWN_GENES) for genes in table["credible_genes"]]
    probabilities = ["share", "own_probability", "unsteered_share", "credible_genes"]
    rivals = probabilities if analysis.loci.has_probabilities else ["runner_up"]
    strength = ["p"] if analysis.scores.has_p else []
    shown = table.filter(["locus", "position", *strength, "lead", *rivals, "locus_snp", "reason"])
    meaning = f"The chromosome, and the span of the locus's genes in Mb. {column('start', table).meaning}"
    return described(shown, position=Column(f"Position ({_unit(analysis)})", meaning))


def candidate_table(analysis: Analysis, candidates: Candidates) -> pd.DataFrame:
    """The genes added by the network, with the diseases and drugs that are already known for each."""
    known = join_layers(analysis, [DISEASES, *DRUGS.layers], candidates.members).filter(["diseases", "drugs"])
    table = candidates.to_frame().assign(**{name: known[name].array for name in known})
    return described(table, "", {name: column(name, known)._replace(mark=None) for name in known})


def shown_candidates(analysis: Analysis, candidates: Candidates) -> pd.DataFrame:
    table = candidate_table(analysis, candidates).drop(
        columns=["reason", "rank", *([] if analysis.scores.has_p else ["p"])]
    )
    return table.assign(supporting_genes=table["supporting_genes"].astype(str).str.replace(",", ", "))


def candidate_sentence(analysis: Analysis, candidates: Candidates) -> str:
    known = int(candidate_table(analysis, candidates).filter(["diseases", "drugs"]).ne("").any(axis=1).sum())
    if not known:
        return candidates.sentence
    return f"{candidates.sentence} A disease or a drug is already known for {known:,} of them."


def locus_genes(analysis: Analysis, locus: int) -> pd.DataFrame:
    """A locus's genes, the lead first. The index is each gene's row in the study; the prior is as on its card."""
    table, genes = analysis.loci.genes_at(locus), analysis.loci.members[locus - 1]
    table = table.iloc[pd.Index(table["gene"]).get_indexer(analysis.study.genes[genes])]
    added = analysis.curve.terms.prior_field
    table = table.assign(log_p=analysis.study.log_p[genes], prior=np.nan if added is None else added[genes])
    table = described(table.set_axis(genes), prior=Column("Prior", PRIOR_MEANING, "+.2f"))
    return _with_snps(
        _with_steering(table, analysis, genes), analysis, genes, ["snp_distance", "locus_snp", "locus_snp_at"]
    )


def locus_figure(analysis: Analysis, locus: int) -> Figure:
    genes = locus_genes(analysis, locus)
    snps = genes.filter(["locus_snp", "locus_snp_at"]).dropna()
    snp = None if snps.empty else tuple(snps.iloc[0])
    place = f"Chromosome {analysis.study.positions.chromosome[genes.index[0]]} ({_unit(analysis)})"
    return locus_plot(genes, place, analysis.threshold if analysis.scores.has_p else None, snp)


def manhattan_figure(analysis: Analysis, chosen: int = 0) -> Figure | None:
    """None where the scores are not linked along the genome."""
    if not analysis.curve.linked:
        return None
    marked = np.isin(np.arange(len(analysis.study.genes)), analysis.candidates.members if analysis.candidates else [])
    return manhattan(analysis.module, analysis.loci, analysis.threshold, marked, chosen)


def why_none_added(analysis: Analysis) -> str:
    if analysis.scores.is_list:
        return "The genes that are added to a list are in the Module tab."
    return f"These genes are listed only after a test. {why_no_reruns(analysis.study, analysis.permutations)}"


def _findings(analysis: Analysis) -> list[Finding]:
    if analysis.scores.is_list:
        return []
    found = [] if analysis.candidates is None else [Finding(ADDED, candidate_sentence(analysis, analysis.candidates))]
    return [*found, Finding("Loci", analysis.loci.sentence)]


def _sections(analysis: Analysis) -> list[Section]:
    if analysis.scores.is_list:
        return []
    sections = [Section("candidates", ADDED, why_none_added(analysis))]
    if analysis.candidates is not None:
        candidates, rest = first_rows(shown_candidates(analysis, analysis.candidates), 300)
        text = f"{candidate_sentence(analysis, analysis.candidates)} {CANDIDATE_CAVEAT}{rest}"
        if analysis.study.naming.human:
            text += f" {HPO_ACKNOWLEDGEMENT.format(release=HPO_RELEASE)}"
        sections = [Section("candidates", ADDED, text, tables=[candidates])]
    loci, rest = first_rows(shown_loci(analysis), 300)
    caveat = f" {LEAD_CAVEAT}" if len(loci) and analysis.loci.has_probabilities else ""
    text = f"{analysis.loci.sentence}{caveat}{rest}"
    return [*sections, Section("loci", "Which gene at each locus", text, manhattan_figure(analysis), [loci])]


def _methods(analysis: Analysis) -> str:
    if analysis.scores.is_list:
        return ""
    text = f"Genes were called significant at {threshold_label(analysis.threshold)}."
    if analysis.scores.is_lead_snps:
        text = "A locus's lead is its first gene to enter the module."
    elif len(analysis.loci):
        window = analysis.curve.model.loci_window
        on_map = f" or {window / 2 / BASES_PER_CENTIMORGAN:g} cM" if analysis.study.naming.human else ""
        text += (
            f" Each gene pointed to the smallest P within {window // 2000:,} kb{on_map}, and the genes whose pointers "
            "led to one significant peak formed a locus. A locus's lead is its first gene to enter the module."
        )
    if len(analysis.loci) and analysis.loci.has_probabilities:
        text += (
            " A gene's probability is its share of the locus's claims, after the lead's claim is raised to the "
            "strongest where it was not."
        )
    if analysis.candidates is not None:
        text += (
            " Genes added by the network lie outside every locus. They were ordered by the field H at "
            "which they enter. The FDR at a field is the mean number of such genes in a rerun, over the real number."
        )
    return text


def _tables(analysis: Analysis) -> dict[str, pd.DataFrame]:
    found = {} if analysis.candidates is None else {"candidates": candidate_table(analysis, analysis.candidates)}
    return found | {"gwas_loci": loci_table(analysis)}


def _works(analysis: Analysis) -> list[Work]:
    if not analysis.study.naming.human:
        return []
    mapped = [GENETIC_MAP] if len(analysis.loci) and analysis.scores.has_p else []
    return mapped if analysis.candidates is None else [*mapped, HPO]


LOCI = Part("Loci", _sections, _findings, _methods, _tables, _works)

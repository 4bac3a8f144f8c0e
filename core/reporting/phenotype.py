"""What a report says of a ranking for a disease or a patient, and the reports that hold nothing else."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from ..analysis.phenotype import PhenotypeAnalysis
from ..base.errors import InputError
from ..base.sections import Finding, Section, first_rows
from ..base.wording import counted, listed
from ..phenotype.cipher.crossvalidation import METHODS, PLAIN_WORDS, CrossValidation
from ..phenotype.cipher.subtypes import BY_MECHANISM, SEPARATION_CAVEAT
from . import phenotype_tables as tables
from . import provenance
from .figure.heatmap import heatmap_figure
from .network_svg import network_svg
from .page import render_page
from .plots.roc import roc_plot
from .plots.subtype_scene import subtype_captions, subtype_notice, subtype_scene
from .plots.thresholds import mht_distribution, modularity_levels

if TYPE_CHECKING:  # `rank` need not load the analysis of a study
    from ..analysis.analysis import Analysis


SHOWN_MATCHES = 50
SHOWN_BLEND = 100


def answer(phenotype: PhenotypeAnalysis) -> str:
    """The result in a sentence or two."""
    if phenotype.by_match:
        return _best_match(phenotype)
    table = phenotype.arranged(phenotype.ranking.to_frame()).dropna(subset="rank")
    if table.empty:
        return f"No gene can be ranked for {phenotype.name}."
    if phenotype.candidates is not None:
        best = table.iloc[0]
        return f"{best['gene']} ranks first of the candidates (overall rank {best['overall_rank']:,})."
    known, new = phenotype.marks()
    beside = f", beside {len(known):,} known" if known else ""
    counts = f"{counted(len(new), 'new gene')} prioritized by CIPHER-HIT{beside}."
    if len(table) == len(known):
        return counts
    return f"First among the new: {listed(table['gene'][~table['known']].head(3))}. {counts}"


def family_summary(phenotype: PhenotypeAnalysis) -> str:
    """What a family holds; for a single disease, the families that it is in; or nothing."""
    if family := phenotype.family:
        text = f"{counted(len(family.members), 'member')} with {counted(phenotype.ranking.known.sum(), 'known gene')}."
        left_out = phenotype.phenotype_network.names[list(family.left_out)]
        return f"{text} Left out: {listed(left_out, 10, '; ')}." if len(left_out) else text
    offered = [f"{hit.name} ({hit.id}, {hit.members:,} members)" for hit in phenotype.families]
    return f"It belongs to {listed(offered, separator='; ')}. A family can be ranked as one." if offered else ""


def _best_match(phenotype: PhenotypeAnalysis) -> str:
    genes = phenotype.genes.dropna(subset="rank")
    if genes.empty:
        return "Nothing that is known links any of the candidates to these features."
    best, features = genes.iloc[0], len(phenotype.match.patient.present)
    lead = f"{best['gene']} ranks first"
    if phenotype.candidates is not None:
        lead += f" of {counted(len(phenotype.genes), 'candidate')} (overall rank {best['overall_rank']:,})"
    if best["via"] == "network":
        reason = ", by its likeness to genes that match"
        if best["partner"]:
            reason += f", such as its partner {best['partner']}"
    else:
        matched = (phenotype.match.explain(best["disease_id"])["state"] == "matched").sum()
        reason = f": {best['disease']} has {matched} of {counted(features, 'feature')}"
    return f"{lead}{reason}. Next: {listed(genes['gene'][1:4])}." if len(genes) > 1 else f"{lead}{reason}."


def phenotype_findings(phenotype: PhenotypeAnalysis, analysis: Analysis | None = None) -> list[Finding]:
    found = [Finding(phenotype.name, answer(phenotype))]
    if not phenotype.by_match:
        subtypes = phenotype.subtypes
        if family := family_summary(phenotype):
            found.append(Finding("Family", family))
        named = f"{len(subtypes.names)}: {'; '.join(subtypes.names)}. {BY_MECHANISM}"
        found += [
            Finding("References", phenotype.prioritization.reference_summary),
            Finding("Subtypes", subtypes.reason or named),
        ]
        if analysis:
            found.append(Finding("Both methods", tables.overlap(phenotype, analysis).sentence))
    return found + [Finding("Note", note) for note in phenotype.notes]


def subtype_svg(phenotype: PhenotypeAnalysis) -> str:
    subtypes = phenotype.subtypes
    if (scene := subtype_scene(subtypes)) is None:
        raise InputError(subtypes.reason)
    whole = f"{len(subtypes.genes) + len(subtypes.prioritization.ranking.neighbors):,} genes and references"
    return network_svg(scene, subtype_captions(subtypes), notice=subtype_notice(subtypes), whole=whole)


def phenotype_sections(phenotype: PhenotypeAnalysis, analysis: Analysis | None = None) -> list[Section]:
    sections = [Section("phenotype-terms-of-use", "", " ".join(tables.acknowledgements(phenotype)))]
    if phenotype.patient:
        sections.append(Section("terms", "The patient's features", tables=[tables.term_table(phenotype)]))
    if phenotype.family:
        members = tables.member_table(phenotype)
        sections.append(Section("members", "The family's members", family_summary(phenotype), tables=[members]))
    ranking = tables.ranking_table(phenotype, analysis)
    if not phenotype.by_match:
        return sections + _hitting_sections(phenotype, ranking, analysis)
    shown = 500 if phenotype.candidates is not None else SHOWN_MATCHES
    genes, more_genes = first_rows(ranking, shown)
    diseases, more_diseases = first_rows(tables.disease_table(phenotype), SHOWN_MATCHES)
    return [
        *sections,
        Section("ranking", "Genes by match", more_genes, tables=[genes.drop(columns="disease_id")]),
        Section("diseases", "Diseases by match", more_diseases, tables=[diseases]),
    ]


def _hitting_sections(phenotype: PhenotypeAnalysis, ranking: pd.DataFrame, analysis: Analysis | None) -> list[Section]:
    chosen, subtypes = phenotype.prioritization, phenotype.subtypes
    if phenotype.candidates is not None:
        genes, rest = first_rows(ranking, 500)
        sections = [Section("ranking", "The candidates", rest, tables=[genes])]
    else:
        known = ranking[ranking["known"]].drop(
            columns=["known", "credible", "subtype", "closest_reference", "new_rank", "reason", "has_disease"]
        )
        new = ranking[ranking["prioritized"] & ~ranking["known"]]
        new = new.drop(columns=["known", "prioritized", "reason", "has_disease"])
        genes, rest = first_rows(new, 500)
        sections = [Section("known-genes", f"Known genes of {phenotype.name}", tables=[known])] if len(known) else []
        if phenotype.order_in_use == "combined":
            best = ranking.dropna(subset="new_rank").head(SHOWN_BLEND)
            best = best.filter(["new_rank", "gene", "reason", "hitting_rank", "mht", "gwas_p", "in_module"])
            text = "By the blend of the network, shared functions, expression and similar diseases."
            sections.append(Section("best-genes", f"The best new genes for {phenotype.name}", text, tables=[best]))
        text = f"{counted(len(new), 'new gene')} with a mean hitting time at or below the threshold θ_R.{rest}"
        plot = mht_distribution(chosen.ranking, chosen.rank_threshold)
        sections.append(Section("ranking", f"New genes prioritized for {phenotype.name}", text, plot, [genes]))
    levels = modularity_levels(chosen, label_width=60)
    sections.append(
        Section("references", "References", chosen.reference_summary, levels, [tables.neighbor_table(phenotype)])
    )
    drawn = "" if subtypes.gene_tree is None else heatmap_figure(phenotype).to_svg()
    sections.append(Section("heatmap", "Subtypes", subtypes.reason or BY_MECHANISM, svg=drawn))
    if not subtypes.reason:
        sections += [
            Section("subtypes", "Subtypes around their references", svg=subtype_svg(phenotype)),
            Section("separation", "Separation", SEPARATION_CAVEAT, tables=[tables.separation_table(phenotype)]),
        ]
    if analysis:
        both = tables.overlap(phenotype, analysis)
        sections.append(
            Section("both", "Genes that both methods support", both.sentence, tables=[tables.overlap_table(both)])
        )
    return sections


def phenotype_methods(phenotype: PhenotypeAnalysis) -> str:
    network, names = phenotype.phenotype_network, {data.kind: data.name for data in phenotype.inputs}
    restricted = "" if phenotype.candidates is None else " The ranking was restricted to a list of candidates."
    if phenotype.by_match:
        patient = phenotype.match.patient
        return (
            f"The patient's {counted(len(patient.present), 'present feature')} and {len(patient.absent):,} absent were "
            f"compared with the OMIM and Orphanet diseases of {names['hpo']}, by a likelihood ratio from the features' "
            "frequencies and by the cosine of terms weighted by information content. A gene was scored by its "
            "diseases, chiefly its best. That order was merged with each gene's likeness to the best genes, by a short "
            f"walk on {names['network']}, Gene Ontology processes and expression in GTEx and the Human Protein Atlas, "
            f"which brings in genes without a known disease.{restricted}"
        )
    ranking, chosen, subtypes = phenotype.ranking, phenotype.prioritization, phenotype.subtypes
    subject = "the patient's HPO terms" if phenotype.patient else f"{ranking.name} ({ranking.id})"
    text = (
        f"Genes were ranked for {subject} by mean hitting time (CIPHER-HIT, Yao et al. 2011, its formulas "
        f"reconstructed from the text) on a network of {network.gene_count:,} genes, {len(network.phenotypes):,} "
        f"phenotypes and {len(network.links):,} links, with θ_R = {chosen.rank_threshold:.4f} and "
        f"θ_M = {chosen.modularity_threshold:g}."
    )
    if family := ranking.family:
        text += f" The phenotype is the set of {len(family.members):,} diseases that Mondo places in this class."
    if network.hpo:
        text += f" Each disease was joined to its most similar, by the cosine of weighted terms in {names['hpo']}."
    if count := len(subtypes.closest):
        text += f" The {len(subtypes.genes):,} new prioritized genes form {count} subtypes by Ward's method."
    if phenotype.order_in_use == "combined":
        text += (
            " The table is ordered by a blend of four ranks: by a random walk with restart (Li and Patra 2010), by "
            "shared Gene Ontology processes, by expression in GTEx and the Human Protein Atlas, and by the similarity "
            "of the gene's own diseases."
        )
    elif phenotype.order_in_use == "restart":
        text += " The table is ordered by a random walk with restart (Li and Patra 2010)."
    return text + restricted


def phenotype_report(phenotype: PhenotypeAnalysis, analysis: Analysis | None = None) -> str:
    """One self-contained HTML page on the ranking alone; with `analysis`, a GWAS is set beside it."""
    inputs = phenotype.inputs + ([analysis.scores] if analysis else [])
    methods = provenance.method_sections(
        [phenotype_methods(phenotype)], tables.settings(phenotype), inputs, phenotype.works
    )
    parts = {"Findings": [], "Phenotype": phenotype_sections(phenotype, analysis), "Methods": methods}
    return render_page(phenotype.name, parts, phenotype_findings(phenotype, analysis))


def phenotype_of(analysis: Analysis) -> tuple[PhenotypeAnalysis, Analysis | None]:
    """An analysis's phenotype, and the GWAS to set beside it: a patient has nothing to do with the open study."""
    if analysis.phenotype is None:
        raise InputError("No phenotype is chosen. Choose a disease, or describe a patient.")
    phenotype = analysis.phenotype.change(progress=analysis.progress)
    return phenotype, None if phenotype.patient else analysis


def crossvalidation_report(validation: CrossValidation) -> str:
    names, summary = list(validation.subsets()), validation.summary()
    sections = [
        Section("summary", "", PLAIN_WORDS, tables=[summary.assign(method=summary["method"].map(METHODS))]),
        Section("roc", "All links", figure=roc_plot(validation, names[:1])),
        Section("roc-modularity", "By modularity level", figure=roc_plot(validation, names[1:3])),
        Section("roc-other-links", "By whether the gene has other links", figure=roc_plot(validation, names[3:])),
        Section("data", "Data", tables=[provenance.data_table(validation.network.sources)]),
    ]
    return render_page("Leave-one-out cross-validation", {"ROC curves": sections})

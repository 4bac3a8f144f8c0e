"""The HTML report: the module with its evidence, the phenotype, and how both were made."""

from dataclasses import asdict

import pandas as pd

from ..cipher.crossvalidation import METHODS, PLAIN_WORDS, CrossValidation
from ..cipher.subtypes import SEPARATION_CAVEAT, Subtypes, separation
from ..communities import describe
from ..convergence import converge
from ..data import ledger
from ..data.datasets import Dataset, GeneSets
from ..enrichment import Enrichment, enrich
from ..evidence.evaluation import Evaluation, Simulations
from ..figures import scenes
from ..figures.curve import curve_figure, curve_ranges
from ..figures.enrichment import dot_plot
from ..figures.heatmap import heatmap
from ..figures.roc import roc_plot
from ..figures.scores import score_plots
from ..figures.thresholds import mht_distribution, modularity_levels
from ..rfim.curve import Module
from . import provenance
from .network_svg import network_svg
from .page import render_page
from .sections import Section, evidence_sections, first_rows

NO_PHENOTYPE = "No phenotype was chosen. Add --phenotype to rank genes for one beside the module."
TERM_COLUMNS = ["name", "overlap", "loci", "set_size", "p", "q", "calibrated_p"]


def report(
    evaluation: Evaluation | None = None,
    subtypes: Subtypes | None = None,
    *,
    gene_sets: GeneSets | None = None,
    simulations: Simulations | None = None,
    no_phenotype: str = NO_PHENOTYPE,
) -> str:
    """One self-contained page. Pass the gene sets and simulations that made the evaluation."""
    parts: dict[str, list[Section]] = {}
    datasets: list[Dataset] = []
    parameters: dict[str, object] = {}
    methods, titles = [], []
    reruns = None
    if evaluation:
        module, simulations = evaluation.module, simulations or Simulations()
        reruns = simulations.reruns(module.curve) if evaluation.summary.get("permutations") else None
        enrichment = enrich(module, gene_sets, reruns=reruns)
        verdict = Section("verdict", evaluation.verdict.headline, evaluation.verdict.detail)
        parts["Module"] = [verdict, *_module_sections(evaluation, enrichment)]
        parts["Evidence"] = evidence_sections(evaluation)
        datasets += [*provenance.study_datasets(module.study), enrichment.pathways.gene_sets, *evaluation.inputs]
        methods.append(provenance.module_methods(evaluation, enrichment, simulations.seed))
        titles.append(module.study.scores.name)
        parameters |= _module_parameters(module) | {"permutations": len(reruns or []), "seed": simulations.seed}
        parameters |= {
            key.replace("_", " "): evaluation.summary.get(key) or "none" for key in ("known_genes", "second_study")
        }
    if subtypes or no_phenotype:
        parts["Phenotype"] = _phenotype_sections(subtypes) if subtypes else [Section("phenotype", "", no_phenotype)]
    if subtypes:
        ranking, threshold = subtypes.prioritization.ranking, subtypes.prioritization.rank_threshold
        if evaluation:
            both = converge(evaluation.module, ranking, threshold, reruns)
            parts["Phenotype"].append(
                Section("both", "Genes that both methods support", both.sentence, None, [both.table])
            )
        datasets += ranking.network.sources
        methods.append(provenance.phenotype_methods(subtypes))
        titles.append(ranking.name)
        parameters |= {"θ_R": threshold, "θ_M": subtypes.prioritization.modularity_threshold}
    if evaluation:
        parts["Input"] = _input_sections(evaluation.module)
    settings = pd.DataFrame(
        [(k, str(v)) for k, v in (parameters | provenance.versions()).items()], columns=["name", "value"]
    )
    parts["Methods"] = [
        Section("methods", "", "\n\n".join(methods)),
        Section("parameters", "Parameters and versions", tables=[settings]),
        Section("data", "Data", tables=[provenance.data_table(datasets)]),
        Section("citations", "Citations", "\n".join(provenance.citations(evaluation, subtypes, datasets))),
    ]
    return render_page(titles[0] if titles else "Isinglass", parts)


def module_svg(module: Module, enrichment: Enrichment) -> str:
    captions = scenes.module_captions(module, describe(module, enrichment.pathways))
    return network_svg(scenes.module_scene(module.curve), captions, module.size, scenes.cap_notice(module))


def _module_parameters(module: Module) -> dict[str, object]:
    settings = asdict(module.curve.model) if module.curve.label == "balanced" else {}
    settings.pop("name", None)
    flags = {"MHC excluded": module.study.exclude_mhc, "identifiers kept": module.study.naming.keep_ids}
    return {"model": module.curve.label, **settings, "size": module.size, "field H": module.field, **flags}


def _module_sections(evaluation: Evaluation, enrichment: Enrichment) -> list[Section]:
    module = evaluation.module
    low, high = curve_ranges(module.curve)["useful"]["field"]
    counts = f"{module.size:,} genes and {len(module.edges):,} edges at H = {module.field:.3f}. {module.shortfall}"
    terms = enrichment.leading_terms()
    listed = terms[TERM_COLUMNS].assign(also_stands_for=terms["similar"].map(_some)).head(30)
    genes = module.to_frame().head(module.size).drop(columns=["input_id", "in_module", "local_field"])
    if "stability" in evaluation.tables:
        genes["stability"] = evaluation.tables["stability"]["stability"]
    genes, rest = first_rows(genes, 1500)
    return [
        Section("network", "The module", counts, svg=module_svg(module, enrichment)),
        Section(
            "curve",
            "M(H)",
            figure=curve_figure(module.curve, whole=not low <= module.field <= high, cursor=module.field),
        ),
        Section("enrichment", "Enrichment", enrichment.statement, dot_plot(terms), [listed]),
        Section("genes", "Genes", f"In the order in which they enter.{rest}", tables=[genes]),
    ]


def _some(names: list[str]) -> str:
    return "; ".join(names[:3]) + f"; and {len(names) - 3} more" * (len(names) > 3)


def _input_sections(module: Module) -> list[Section]:
    study = module.study
    missing, rest = first_rows(study.missing_significant())
    counts = pd.DataFrame(ledger.summary(study), columns=["rows", "count"])
    notes = [ledger.how_read(study.scores), *study.scores.reading.notes, *ledger.cautions(study)]
    return [
        Section("read", "What was read", "\n".join(notes), tables=[counts]),
        *(Section(name.lower(), f"{name} plot", figure=plot) for name, plot in score_plots(study).items()),
        Section(
            "missing",
            "Significant genes that the interactome lacks",
            rest if len(missing) else "None.",
            None,
            [missing],
        ),
    ]


def _phenotype_sections(subtypes: Subtypes) -> list[Section]:
    prioritization = subtypes.prioritization
    ranking = prioritization.ranking
    table = subtypes.to_frame()
    genes, rest = first_rows(table[table["prioritized"]].drop(columns="prioritized"), 500)
    sections = [
        Section(
            "ranking",
            f"Genes prioritized for {ranking.name}",
            " ".join([*ranking.notes, f"{prioritization.prioritized.sum():,} genes are at or below θ_R.{rest}"]),
            mht_distribution(ranking, prioritization.rank_threshold),
            [genes],
        ),
        Section(
            "references",
            "References",
            prioritization.reference_summary,
            modularity_levels(prioritization, label_width=60),
            [prioritization.neighbor_frame()],
        ),
    ]
    if scene := scenes.subtype_scene(subtypes):
        return [
            *sections,
            Section("heatmap", "Subtypes", figure=heatmap(subtypes)),
            Section(
                "subtypes",
                "Subtypes around their references",
                svg=network_svg(scene, scenes.subtype_captions(subtypes)),
            ),
            Section("separation", "Separation", SEPARATION_CAVEAT, tables=[separation(subtypes)]),
        ]
    return [*sections, Section("subtypes", "Subtypes", subtypes.reason)]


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

"""`isinglass module` and `isinglass evaluate`."""

from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from .. import core
from ..core.data import ledger
from ..core.data.datasets import Dataset, GeneList, GeneSets, Scores
from ..core.data.readers.source import Source
from ..core.evidence.evaluation import ANALYSES, check_analyses
from ..core.evidence.known import KnownGenes, known_from_list, known_from_phenotype, known_from_sets
from ..core.export import provenance
from ..core.export.bundles import module_tables
from ..core.export.graphs import to_cytoscape_json, to_graphml
from ..core.export.report import module_svg
from ..core.export.tables import to_xlsx
from ..core.progress import Progress
from .batch import run_each
from .console import progress_bar, say
from .options import (
    ColumnOptions,
    ModuleOptions,
    NetworkOptions,
    Out,
    PhenotypeOptions,
    Text,
    WorkerOptions,
    open_dataset,
    option,
)
from .phenotype import phenotype_network
from .run import Run, parameters_of

Files = Annotated[list[str] | None, Argument(metavar="SCORES", help="Score files; the starter GWAS by default.")]
Many = list[str] | None


@dataclass
class EvidenceOptions:
    known: Annotated[Text, option("Evidence", "Known genes: a list, or a GMT file.", metavar="F")] = None
    known_set: Annotated[Text, option("Evidence", "Its set; by default the one named as the score file.")] = None
    known_phenotype: Annotated[Text, option("Evidence", "Take this phenotype's genes as known.", metavar="ID")] = None
    replicate: Annotated[Text, option("Evidence", "A second study to compare with.", metavar="SCORES")] = None
    compare: Annotated[Many, option("Evidence", "Another method's gene list; may be repeated.", metavar="F")] = None
    only: Annotated[Many, option("Evidence", f"May be repeated: {', '.join(ANALYSES)}.", metavar="ANALYSIS")] = None

    def __post_init__(self) -> None:
        self.analyses = [name for given in self.only or ANALYSES for name in given.split(",")]
        check_analyses(self.analyses)
        if self.known and self.known_phenotype:
            raise core.InputError("Give --known or --known-phenotype, not both.")

    @cached_property
    def known_file(self) -> GeneList | GeneSets | None:
        if not self.known:
            return None
        if self.known_set or (Path(self.known).is_file() and Source(self.known).has_extension(".gmt")):
            return open_dataset(self.known, GeneSets, core.read_gene_sets)
        return open_dataset(self.known, GeneList, core.read_gene_list)

    @cached_property
    def lists(self) -> list[GeneList]:
        return [open_dataset(file, GeneList, core.read_gene_list) for file in self.compare or []]

    @cached_property
    def second(self) -> Scores | None:
        return open_dataset(self.replicate, Scores, core.read_scores) if self.replicate else None


@dataclass
class ExportOptions:
    report: Annotated[bool, option("Exports", "Also write report.html, with all the evidence.", "--report")] = False
    phenotype: Annotated[Text, option("Exports", "A phenotype to rank in the report.", metavar="ID")] = None
    export: Annotated[bool, option("Exports", "Also write xlsx, GraphML, Cytoscape JSON and SVG.", "--export")] = False


@dataclass
class _Analysis:
    """One command's options, applied to each of its score files."""

    command: str
    network: NetworkOptions
    columns: ColumnOptions
    options: ModuleOptions
    phenotypes: PhenotypeOptions
    evidence: EvidenceOptions
    exports: ExportOptions

    def run_on(self, files: Many, out: Path, workers: WorkerOptions) -> None:
        if len(files or []) > 1:
            self._shared_inputs()  # a fault in these would fail every file alike
        with closing(workers.start()) as self.workers, progress_bar() as progress:
            self.progress: Progress = progress
            run_each(files or [], out, self._analyze)

    def _shared_inputs(self) -> list[Dataset]:
        evidence = self.evidence
        given = [evidence.known_file, evidence.second, *evidence.lists, *self.phenotypes.tables.values()]
        network = [self.network.interactome] if self.network.network else []
        return [*network, self.network.genes, self.options.sets, *filter(None, given)]

    def _study(self, scores: Scores) -> core.Study:
        network = self.network
        if scores.ready_made and network.network:
            raise core.InputError(f"{scores.reading.file} brings its own network. Leave out --network.")
        interactome = None if scores.ready_made else network.interactome
        return core.load_study(
            scores,
            interactome,
            gene_table=network.genes,
            keep_ids=network.keep_ids,
            exclude_mhc=self.options.exclude_mhc,
        )

    def _analyze(self, file: Text, folder: Path, may_resume: bool) -> dict[str, Any]:
        options = self.options
        groups = self.network, self.columns, options, self.phenotypes, self.evidence, self.exports
        run = Run(folder, self.command, parameters_of(*groups, scores=file))
        with run.stage("read"):
            study = self._study(self.columns.read(file))
            run.uses(dict.fromkeys([*provenance.study_datasets(study), *self._shared_inputs()]))
        if may_resume and (summary := run.earlier_summary()):
            say(f"{study.scores.name}: already done in {folder}")
            return summary
        _describe_input(study)
        known = self._known(study)

        with run.stage("model"):
            curve = core.solve(study, options.settings)
        run.seconds |= {"model": run.seconds["model"] - curve.solve_seconds, "solve": curve.solve_seconds}
        module = curve.module(size=options.size, field=options.field)
        simulations = core.Simulations(options.permutations, options.seed, self.workers)
        with run.stage("permutations"):
            reruns = simulations.reruns(curve, self.progress) if simulations.can_permute(curve) else None
        with run.stage("enrichment"):
            enrichment = core.enrich(module, options.sets, reruns=reruns)
        summary = {
            "study": study.scores.name,
            "analyzed_genes": len(study.genes),
            "size": module.size,
            "field": module.field,
            "edges": len(module.edges),
            "submodules": int(module.submodule.max()),
            "significant_sets": None if reruns is None else int(enrichment.significant.sum()),
        }
        say(
            f"Module: {module.size:,} genes and {len(module.edges):,} edges at H = {module.field:.4f}. "
            f"{module.shortfall}"
        )
        say(enrichment.statement)

        with run.stage("tables"):
            tables = module_tables(module, enrichment)
        evaluation = None
        if self.command == "evaluate" or self.exports.report:
            with run.stage("evidence"):
                evaluation = self._evaluate(module, known, simulations)
            summary |= evaluation.summary
            tables |= evaluation.tables
            if "stability" in tables:
                tables["genes"]["stability"] = simulations.edge_loss(curve).stability(module.size)[curve.order]
        with run.stage("write"):
            page = self._report(evaluation, simulations) if self.exports.report else None
            run.write_tables(tables)
            if evaluation:
                run.write_json("summary.json", summary | {"skipped": evaluation.skipped})
            if page:
                run.write("report.html", page)
            if self.exports.export:
                run.write("tables.xlsx", to_xlsx(tables))
                run.write("module.graphml", to_graphml(module))
                run.write("module.cyjs", to_cytoscape_json(module))
                run.write("module.svg", module_svg(module, enrichment))
        run.finish(summary)
        say(f"Wrote {folder}")
        return summary

    @cached_property
    def _phenotypes(self) -> core.PhenotypeNetwork:
        return phenotype_network(self.network, self.phenotypes, self.progress)

    def _known(self, study: core.Study) -> KnownGenes | None:
        given = self.evidence.known_file
        if isinstance(given, GeneSets):
            return known_from_sets(given, self.evidence.known_set or study.scores.name)
        if phenotype := self.evidence.known_phenotype:
            return known_from_phenotype(self._phenotypes, self._phenotypes.node_of(phenotype))
        return None if given is None else known_from_list(given)

    def _evaluate(
        self, module: core.Module, known: KnownGenes | None, simulations: core.Simulations
    ) -> core.Evaluation:
        evidence = self.evidence
        evaluation = core.evaluate(
            module,
            known=known,
            gene_sets=self.options.sets,
            second_study=self._study(evidence.second) if evidence.second else None,
            gene_lists=evidence.lists,
            only=evidence.analyses,
            simulations=simulations,
            progress=self.progress,
        )
        say(f"{evaluation.verdict.headline} {evaluation.verdict.detail}")
        for name, reason in evaluation.skipped.items():
            say(f"Skipped {name}: {reason}")
        return evaluation

    @cached_property
    def _subtypes(self) -> core.Subtypes | None:
        phenotype = self.exports.phenotype
        return core.find_subtypes(core.prioritize(core.rank_genes(self._phenotypes, phenotype))) if phenotype else None

    def _report(self, evaluation: core.Evaluation | None, simulations: core.Simulations) -> str:
        return core.report(evaluation, self._subtypes, gene_sets=self.options.sets, simulations=simulations)


def _describe_input(study: core.Study) -> None:
    for dataset in study.sources:
        say(ledger.how_read(dataset))
        for note in dataset.reading.notes:
            say(f"  {note}")
    say("; ".join(f"{label}: {count:,}" for label, count in ledger.summary(study)[1:]) + ". See input.tsv.")
    for caution in ledger.cautions(study):
        say(caution)


def module(
    network: NetworkOptions,
    columns: ColumnOptions,
    options: ModuleOptions,
    exports: ExportOptions,
    phenotypes: PhenotypeOptions,
    workers: WorkerOptions,
    scores: Files = None,
    out: Out = Path("results"),
) -> None:
    """Find the disease module of each score file, with its M(H) curve and calibrated enrichment."""
    _Analysis("module", network, columns, options, phenotypes, EvidenceOptions(), exports).run_on(scores, out, workers)


def evaluate(
    network: NetworkOptions,
    columns: ColumnOptions,
    options: ModuleOptions,
    evidence: EvidenceOptions,
    exports: ExportOptions,
    phenotypes: PhenotypeOptions,
    workers: WorkerOptions,
    scores: Files = None,
    out: Out = Path("results"),
) -> None:
    """Find each module, test it against chance, and compare it with other methods."""
    _Analysis("evaluate", network, columns, options, phenotypes, evidence, exports).run_on(scores, out, workers)

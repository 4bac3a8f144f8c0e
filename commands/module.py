"""`isinglass module` and `isinglass evaluate`."""

from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from ..core.analysis.analysis import Analysis
from ..core.analysis.checks import CHECK_NAMES, CHECKS, inputs_of
from ..core.analysis.phenotype import PhenotypeAnalysis
from ..core.base.errors import InputError
from ..core.base.memo import Memo
from ..core.data import ledger
from ..core.data.inputs import as_names
from ..core.reporting.files import export_file
from ..core.reporting.parts import all_tables, findings
from .batch import run_each
from .console import progress_bar, say, say_findings
from .figure import FigureOptions
from .options import Many, NetworkOptions, Out, PhenotypeOptions, Text, WorkerOptions, option
from .run import Run, parameters_of
from .study_options import ColumnOptions, ModuleOptions, analysis_of, input_options

Files = Annotated[
    Many,
    Argument(metavar="SCORES", help="Gene scores, summary statistics, lead SNPs or genes; else the HDL example."),
]
FIGURE_FILES = ["module.svg", "module.png"]
EXPORTED = ["tables.xlsx", "module.graphml", "module.cyjs", *FIGURE_FILES]
EVIDENCE_INPUTS = inputs_of([check for check in CHECKS if not check.always])
_EvidenceInputs = input_options("Evidence", EVIDENCE_INPUTS)


@dataclass
class EvidenceOptions(_EvidenceInputs):  # type: ignore[misc, valid-type]
    known: Annotated[Text, option("Evidence", "Genes known for the disease: a list, or a GMT file.", metavar="F")] = (
        None
    )
    known_set: Annotated[Text, option("Evidence", "Which set of it; by default that with the study's name.")] = None
    known_phenotype: Annotated[Text, option("Evidence", "Take this phenotype's genes as known.", metavar="ID")] = None
    only: Annotated[
        Many, option("Evidence", f"Run only this check; may be repeated: {', '.join(CHECK_NAMES)}.", metavar="CHECK")
    ] = None

    def __post_init__(self) -> None:
        if self.known and self.known_phenotype:
            raise InputError("Give --known or --known-phenotype, not both.")
        for name, given in ({"known": self.known or self.known_phenotype} | self.inputs).items():
            users = [check.name for check in CHECKS if check.uses(name)]
            if given and self.only and not {*users} & {*as_names(self.only)}:
                name = "known_phenotype" if given == self.known_phenotype else name
                raise InputError(f"`{name}` is for the check {users[0]}, which --only leaves out.")

    @property
    def inputs(self) -> dict[str, Any]:
        """As `Analysis` takes them."""
        return {each.name: getattr(self, each.option or each.name) for each in EVIDENCE_INPUTS}


@dataclass
class SteeringOptions:
    pin: Annotated[
        Many, option("Steering", "Hold these in the module, as their loci's leads: A,B.", metavar="GENES")
    ] = None
    exclude: Annotated[Many, option("Steering", "Hold these out, so that they support no other.", metavar="GENES")] = (
        None
    )
    evidence: Annotated[
        Text, option("Steering", "Your own genes and probabilities, to combine with the model's.", metavar="F")
    ] = None


@dataclass
class ExportOptions:
    report: Annotated[bool, option("Exports", "Also write report.html, with all the evidence.", "--report")] = False
    export: Annotated[bool, option("Exports", "Also write xlsx, graph files and the figure.", "--export")] = False
    phenotype: Annotated[Text, option("Exports", "A disease, whose genes are marked and reported.", metavar="ID")] = (
        None
    )

    @property
    def files(self) -> list[str]:
        report = ["report.html"] if self.report else []
        return report + EXPORTED if self.export else report


@dataclass
class _Command:
    """One command's options, applied to each of its score files."""

    name: str
    network: NetworkOptions
    columns: ColumnOptions
    options: ModuleOptions
    steering: SteeringOptions
    phenotypes: PhenotypeOptions
    evidence: EvidenceOptions
    exports: ExportOptions
    figure: FigureOptions

    def run(self, files: Many, out: Path, workers: WorkerOptions) -> None:
        evidence = self.evidence
        if self.phenotypes.tables and not (self.exports.phenotype or evidence.known_phenotype):
            raise InputError(f"`{min(self.phenotypes.tables)}` is for a phenotype. Name one with --phenotype.")
        with closing(workers.start()) as pool, progress_bar() as progress:
            resources = {"workers": pool, "progress": progress}
            # Built before any score file is read, since a fault in these inputs would fail every file alike.
            shared = analysis_of(
                **self.network.arguments,
                **self.options.arguments,
                **vars(self.steering),
                **resources,
                only=evidence.only if self.name == "evaluate" or self.exports.report else (),
                known=evidence.known or self._phenotype(evidence.known_phenotype, resources),
                known_set=evidence.known_set,
                **evidence.inputs,
                phenotype=self._phenotype(self.exports.phenotype, resources),
            )
            run_each(files or [], out, partial(self._analyze, shared))

    def _phenotype(self, query: Text, resources: dict[str, Any]) -> PhenotypeAnalysis | None:
        if not query:
            return None
        return PhenotypeAnalysis(query, **self.network.arguments, **self.phenotypes.tables, **resources)

    def _analyze(self, shared: Analysis, file: Text, folder: Path, may_resume: bool) -> dict[str, Any]:
        groups = self.network, self.columns, self.options, self.phenotypes, self.evidence, self.exports, self.figure
        parameters = parameters_of(*groups, self.steering, scores=file)
        queries = {"phenotype": shared.phenotype, "known_phenotype": shared.known}
        patients = [name for name, query in queries.items() if isinstance(query, PhenotypeAnalysis) and query.patient]
        # run.json gets passed around, so it holds neither a patient's terms nor their file's name.
        run = Run(folder, self.name, parameters | dict.fromkeys(patients, "a patient"), private=bool(patients))
        with run.stage("read"):
            scores = self.columns.read(file, shared.progress, keep_ids=shared.keep_ids)
            analysis = shared.change(scores=scores, cache=Memo())
            if analysis.scores.ready_made and self.network.network:
                raise InputError(f"{analysis.scores.reading.file} brings its own network. Leave out --network.")
            run.uses(analysis.inputs)
        if may_resume and (summary := run.earlier_summary()):
            say(f"{analysis.scores.name}: already done in {folder}")
            return summary

        _compute(analysis, run, model="curve")
        solved = analysis.curve.solve_seconds
        run.seconds |= {"model": run.seconds["model"] - solved, "solve": solved}
        _describe_input(analysis)
        _compute(analysis, run, known="known_genes", permutations="reruns", enrichment="enrichment")
        _compute(analysis, run, evidence="evaluation", verdict="verdict")
        summary = _summary(analysis)
        with run.stage("tables"):
            say_findings(findings(analysis))
            tables = all_tables(analysis)
        with run.stage("write"):
            run.write_tables(tables)
            self._export(analysis, run)
            if analysis.only != ():
                run.write_json("summary.json", summary | {"skipped": analysis.evaluation.skipped})
                say_findings((f"Skipped {name}", reason) for name, reason in analysis.evaluation.skipped.items())
        run.finish(summary)
        say(f"Wrote {folder}")
        return summary

    def _export(self, analysis: Analysis, run: Run) -> None:
        chosen_figure = FIGURE_FILES if any(vars(self.figure).values()) else []
        with run.extra("The figure"):
            for name, content in self.figure.files(analysis).items():
                run.write(name, content)
        for name in self.exports.files:
            if name not in chosen_figure:
                with run.extra(name):
                    run.write(name, export_file(analysis, name))


def _compute(analysis: Analysis, run: Run, **stages: str) -> None:
    for stage, name in stages.items():
        with run.stage(stage):
            getattr(analysis, name)


def _describe_input(analysis: Analysis) -> None:
    for dataset in analysis.study.sources:
        say(ledger.how_read(dataset))
        understood = ledger.genes_understood(dataset) if dataset is analysis.study.scores else ""
        for note in filter(None, [understood, *dataset.reading.notes]):
            say(f"  {note}")
    say("; ".join(f"{label}: {count:,}" for label, count in ledger.summary(analysis.study)[1:]) + ". See input.tsv.")


def _summary(analysis: Analysis) -> dict[str, Any]:
    module = analysis.module
    return {
        "study": analysis.scores.name,
        "analyzed_genes": len(analysis.study.genes),
        "size": module.size,
        "field": module.field,
        "edges": len(module.edges),
        "submodules": int(module.connected_part.max()),
        "significant_sets": None
        if analysis.enrichment.calibration is None
        else int(analysis.enrichment.significant.sum()),
        "gwas_loci": len(analysis.loci),
        "candidates": None if analysis.candidates is None else len(analysis.candidates),
        **analysis.evaluation.summary,
        "verdict": analysis.verdict.headline,
        "permutation_p": analysis.verdict.p,
        "experimental_p": analysis.verdict.experimental_p,
    }


def module(
    network: NetworkOptions,
    columns: ColumnOptions,
    options: ModuleOptions,
    steering: SteeringOptions,
    exports: ExportOptions,
    figure: FigureOptions,
    phenotypes: PhenotypeOptions,
    workers: WorkerOptions,
    scores: Files = None,
    out: Out = Path("results"),
) -> None:
    """Find a study's module of interacting genes, with its loci and pathways, and test it against chance."""
    _Command("module", network, columns, options, steering, phenotypes, EvidenceOptions(), exports, figure).run(
        scores, out, workers
    )


def evaluate(
    network: NetworkOptions,
    columns: ColumnOptions,
    options: ModuleOptions,
    steering: SteeringOptions,
    evidence: EvidenceOptions,
    exports: ExportOptions,
    figure: FigureOptions,
    phenotypes: PhenotypeOptions,
    workers: WorkerOptions,
    scores: Files = None,
    out: Out = Path("results"),
) -> None:
    """As `module`, with every check of the evidence: tissues, known genes, robustness and other methods."""
    _Command("evaluate", network, columns, options, steering, phenotypes, evidence, exports, figure).run(
        scores, out, workers
    )

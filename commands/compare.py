"""`isinglass compare`."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument

from ..core.analysis.compare.comparison import Comparison, check_count
from ..core.base.errors import InputError
from ..core.base.memo import Memo
from ..core.data import ledger
from ..core.reporting.comparison import comparison_findings, comparison_report, pair_svg
from ..core.reporting.workbook import to_workbook
from .console import progress_bar, say, say_findings
from .options import NetworkOptions, Out, WorkerOptions, option
from .run import Run, parameters_of
from .study_options import MODULE_INPUTS, ColumnOptions, ModuleOptions

FEW_CURVES = 2**27  # bytes
Files = Annotated[list[str], Argument(metavar="SCORES...", help="2 to 50 studies: gene scores or summary statistics.")]


@dataclass
class ExportOptions:
    report: Annotated[bool, option("Exports", "Also write report.html.", "--report")] = False
    export: Annotated[bool, option("Exports", "Also write tables.xlsx, and modules.svg for a pair.", "--export")] = (
        False
    )


def compare(
    network: NetworkOptions,
    columns: ColumnOptions,
    options: ModuleOptions,
    exports: ExportOptions,
    workers: WorkerOptions,
    scores: Files,
    out: Out = Path("results"),
) -> None:
    """Find the genes, loci and pathways that several studies' modules share, and test each overlap."""
    check_count(len(scores))
    unused = ["annotations", *(each.name for each in MODULE_INPUTS)]
    if len(scores) > 2:
        unused += ["gene_sets", "significance"]
    if given := [name for name in unused if getattr(options, name)]:
        raise InputError(f"`{given[0]}` has no part in a comparison of {len(scores)} studies. Leave it out.")
    run = Run(out, "compare", parameters_of(network, columns, options, exports, scores=scores))
    with closing(workers.start()) as pool, progress_bar() as progress:
        # Of many studies only the orders of entry are used again, so their curves need not be kept.
        resources = {"workers": pool, "progress": progress, "cache": Memo(FEW_CURVES) if len(scores) > 2 else None}
        with run.stage("read"):
            studies = [columns.read(file, progress, keep_ids=network.keep_ids) for file in scores]
            comparison = Comparison(studies, **network.arguments, **options.arguments, **resources)
            run.uses(comparison.inputs)
        for study in studies:
            say(" ".join([ledger.how_read(study), *study.reading.notes]))
        with run.stage("compare"):
            tables, findings = comparison.tables, comparison_findings(comparison)
        say_findings(findings)
        with run.stage("write"):
            run.write_tables(tables)
            if exports.report:
                with run.extra("report.html"):
                    run.write("report.html", comparison_report(comparison))
            if exports.export:
                with run.extra("tables.xlsx"):
                    run.write("tables.xlsx", to_workbook(tables))
            if exports.export and len(scores) == 2:
                with run.extra("modules.svg"):
                    run.write("modules.svg", pair_svg(comparison.pair()))
    run.finish({"studies": len(scores), "overlap": comparison.sentence})
    say(f"Wrote {out}")

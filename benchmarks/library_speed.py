"""Each feature in a running Python, against the model's 200 reruns."""

import time
from collections.abc import Callable
from itertools import count

from isinglass import core

from .common import SHARED, medians, table
from .scaling import STUDY, height_snps


def run() -> str:
    scores, signed = map(core.read_scores, (STUDY, SHARED / "formats/scores/huntington_GSE64810.deseq2.csv"))
    analysis, snps, turns = core.Analysis(scores), core.read_lead_snps(height_snps(), build=37), count()
    genes = analysis.study.genes[analysis.study.by_p].tolist()

    def context() -> None:
        study = core.load_study(scores)  # anew, so that joining the tables to it is counted
        core.find_tissues(study), core.scan_gene_sets(study)

    def resized(file: str) -> Callable[[], object]:
        return lambda: core.export_file(analysis.change(size=200 + next(turns), only=()), file)

    jobs: dict[str, Callable[[], object]] = {
        "A module from scores, with its loci": lambda: core.Analysis(scores).loci,
        "Its verdict": lambda: core.Analysis(scores).verdict,
        "A pin, to the new module": lambda: analysis.change(pin=genes[5000 + next(turns)]).module,
        "GTEx, cell types, Reactome and GO": context,
        "The genes that go up in Huntington's disease": lambda: core.Analysis(signed, direction="up").module,
        "A module from a list of 100 genes": lambda: core.Analysis(genes[:100]).module,
        "The list's verdict": lambda: core.Analysis(genes[:100]).verdict,
        "A module from 382 lead SNPs": lambda: core.Analysis(snps).module,
        "The lead SNPs' verdict": lambda: core.Analysis(snps).verdict,
        "The figure, at a new size": resized("module.svg"),
        "The report without the checks, at a new size": resized("report.html"),
        "The workbook without the checks, at a new size": resized("tables.xlsx"),
    }
    reruns, *times = medians(lambda: core.rerun(analysis.curve), *jobs.values(), repeats=3, clock=time.process_time)
    rows = [(job, f"{ours:.2f} s", f"{ours / reruns:.2f}") for job, ours in zip(jobs, times, strict=True)]
    return table(["In the library", "CPU time", f"÷ 200 reruns ({reruns:.2f} s)"], rows)

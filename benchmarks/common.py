"""The benchmarks' data, timing and table format."""

import statistics
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import pandas as pd

from isinglass import core
from isinglass.core.base.columns import cell_text, column
from isinglass.core.data.datasets import Network

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"
RFIM = SHARED / "paper_rfim"
STRING = RFIM / "string_v11.5_700.tsv.gz"
ASTHMA = [str(RFIM / "scores/asthma.tsv"), "--network", str(STRING)]
DISEASES = ["asthma", "breast_cancer", "copd", "coronary_disease", "lung_cancer", "type2_diabetes"]


@cache
def string_network() -> Network:
    return core.read_network(STRING)


@cache
def disease(name: str) -> core.Study:
    return core.load_study(RFIM / f"scores/{name}.tsv", string_network())


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    started = clock()
    work()
    return clock() - started


def medians(*works: Callable[[], object], repeats: int, clock: Callable[[], float] = time.perf_counter) -> list[float]:
    """After one warm-up each, the works take turns, so that a busy moment slows them alike."""
    rounds = [[seconds(work, clock) for work in works] for _ in range(repeats + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def peak_megabytes(process: int | str = "self") -> float:
    """A process's peak resident memory, on Linux."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    return "\n".join("| " + " | ".join(map(str, row)) + " |" for row in [header, ["---"] * len(header), *rows])


def frame_table(frame: pd.DataFrame) -> str:
    rows = [[cell_text(name, value, frame) for name, value in row.items()] for row in frame.to_dict("records")]
    return table([column(name, frame).label for name in frame.columns], rows)

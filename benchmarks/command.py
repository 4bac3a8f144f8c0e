"""The commands from start to exit, warm and after installing, and reading a file of STRING's size."""

import gzip
import tempfile
from functools import partial
from pathlib import Path
from time import process_time

import numpy as np
import pandas as pd

from isinglass.core import read_network

from .common import SHARED, peak_megabytes, seconds, table
from .processes import command, python

ROUNDS = 5
STRING_ROWS = 14_000_000
IMPORTS = "import numba, pandas, scipy.sparse"
STUDY = str(SHARED / "gwas/crohn.genes.out.gz")
JOBS = {
    "`rank` for a patient": ["rank", "HP:0001166, HP:0001083, HP:0002616"],
    "`rank` for a disease": ["rank", "OMIM:114480"],
    "`module --permutations 0`": ["module", STUDY, "--permutations", "0"],
    "`module`": ["module", STUDY],
    "`evaluate --report --export`": ["evaluate", STUDY, "--report", "--export"],
}
LONG_JOBS = {
    "`compare` on 16 studies": ["compare", *map(str, sorted(SHARED.glob("gwas/*.genes.out.gz")))],
    "`crossvalidate`": ["crossvalidate"],
}
FIRST_JOBS = ["`rank` for a disease", "`module`"]

Row = tuple[str, float, str, float]


def write_links(path: Path, info: Path) -> None:
    """Random links between STRING's human proteins; 3.5% score 700 or more, as in the real file."""
    proteins, rng = pd.read_csv(info, sep="\t", usecols=[0], quoting=3).iloc[:, 0].tolist(), np.random.default_rng(0)
    with gzip.open(path, "wt", compresslevel=1) as file:
        file.write("protein1 protein2 combined_score\n")
        for _ in range(STRING_ROWS // 100_000):
            a, b = rng.integers(len(proteins), size=(2, 100_000)).tolist()
            scores = np.minimum(150 + rng.exponential(164, 100_000), 999).astype(int).tolist()
            file.write("".join(f"{proteins[i]} {proteins[j]} {s}\n" for i, j, s in zip(a, b, scores, strict=True)))


def first_run(*arguments: str) -> float:
    with tempfile.TemporaryDirectory() as cache:
        return command(*arguments, ISINGLASS_CACHE=cache, NUMBA_CACHE_DIR=cache).seconds


def commands() -> list[Row]:
    works = [partial(python, "-c", IMPORTS), *(partial(command, *arguments) for arguments in JOBS.values())]
    rounds = [[work().seconds for work in works] for _ in range(1 + ROUNDS)]
    imports, *times = np.median(rounds[1:], axis=0).tolist()
    timed = dict(zip(JOBS, times, strict=True))
    timed |= {f"{job}, the first after installing": first_run(*JOBS[job]) for job in FIRST_JOBS}
    timed |= {job: command(*arguments).seconds for job, arguments in LONG_JOBS.items()}
    return [(job, cpu, "the imports", imports) for job, cpu in timed.items()]


def reading_links() -> Row:
    with tempfile.TemporaryDirectory() as folder:
        links, info = Path(folder, "links.txt.gz"), SHARED / "formats/networks/9606.protein.info.v12.0.txt.gz"
        write_links(links, info)
        ours, memory = seconds(lambda: read_network(links, info=info), process_time), peak_megabytes()
        theirs = seconds(lambda: pd.read_csv(links, sep=" "), process_time)
    return f"14 million simulated STRING rows (peak memory {memory:,.0f} MB)", ours, "`pandas.read_csv`", theirs


def run() -> str:
    rows = [*commands(), reading_links()]
    return table(
        ["Job", "CPU time", "Peer", "Ratio"],
        [(job, f"{time:.1f} s", f"{peer}: {other:.2f} s", f"{time / other:.1f}") for job, time, peer, other in rows],
    )

"""Each job's command on an input of the usual size, and on one of ten times that."""

import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd

from isinglass import core
from isinglass.core.data import built_in

from .common import SHARED, table
from .processes import command

STUDIES = sorted((SHARED / "leads/studies").glob("*.ukb.genes.out.gz"))
STUDY = SHARED / "leads/studies/height.ukb.genes.out.gz"
Arguments = list[object]


def _saved(frame: pd.DataFrame, path: Path) -> Path:
    frame.to_csv(path, sep="\t", index=False)
    return path


def network(folder: Path, copies: int) -> Arguments:
    """Copies of each gene, end to end on its chromosome. Each edge joins them by a random shift, so degrees stay."""
    study, rng = core.load_study(STUDY).with_lone_genes, np.random.default_rng(0)
    count, copy = len(study.genes), np.arange(copies)[:, None]
    names = np.char.add("g", np.arange(count * copies).astype(str))
    scores = {
        "gene": names,
        "chromosome": np.tile(study.positions.chromosome, copies),
        "start": (study.positions.start + 3e8 * copy).ravel(),
        "p": np.tile(study.p, copies) ** rng.uniform(0.9, 1.1, count * copies),
    }
    shift = rng.integers(copies, size=len(study.gene_a))
    ends = {"a": study.gene_a + count * copy, "b": study.gene_b + count * ((copy + shift) % copies)}
    edges = pd.DataFrame({f"gene_{end}": names[rows.ravel()] for end, rows in ends.items()})
    placed = pd.DataFrame(scores).dropna().astype({"start": int})
    return [_saved(placed, folder / "scores.tsv"), "--network", _saved(edges, folder / "edges.tsv")]


def gene_list(folder: Path, times: int) -> Arguments:
    study = core.load_study(STUDY)
    return [_saved(pd.DataFrame({"gene": study.genes[study.by_p[: 100 * times]]}), folder / "list.txt")]


def height_snps() -> pd.DataFrame:
    return pd.read_csv(SHARED / "leads/snps.tsv.gz", sep="\t").query("trait == 'height'").drop(columns="trait")


def lead_snps(folder: Path, times: int) -> Arguments:
    return [_saved(height_snps().head(38 * times), folder / "snps.tsv"), "--lead-snps", "--build", 37]


def cell_types(folder: Path, times: int) -> Arguments:
    genes, rng = built_in.cell_types().table["gene"], np.random.default_rng(0)
    amounts = np.exp(rng.normal(1, 1.5, (len(genes), 1)) + rng.normal(size=(len(genes), 200 * times))).round(2)
    frame = pd.DataFrame(amounts, genes).add_prefix("cell type ").reset_index()
    return [STUDY, "--only", "context", "--expression", _saved(frame, folder / "cells.tsv")]


def pins(folder: Path, times: int) -> Arguments:
    genes = np.random.default_rng(0).choice(core.load_study(STUDY).genes, 10 * times, replace=False)
    return [STUDY, "--pin", ",".join(genes[::2]), "--exclude", ",".join(genes[1::2])]


def patient(folder: Path, times: int) -> Arguments:
    hpo = built_in.hpo()
    terms = hpo.annotations.query("frequency > 0")["term"].drop_duplicates().sample(5 * times, random_state=0)
    return [", ".join(hpo.terms["id"][terms]), "--report"]


def studies(folder: Path, times: int) -> Arguments:
    return [*STUDIES[: 4 * times]]


def reruns(folder: Path, times: int) -> Arguments:
    return [STUDY, "--permutations", 200 * times]


def module_size(folder: Path, times: int) -> Arguments:
    return [STUDY, "--size", 200 * times, "--report", "--export"]


def family(folder: Path, times: int) -> Arguments:
    return ["Long QT syndrome" if times == 1 else "Intellectual disability", "--report"]


JOBS: list[tuple[str, str, Callable[[Path, int], Arguments]]] = [
    ("module", "18,000 genes and their edges", network),
    ("evaluate", "18,000 genes and their edges", network),
    ("module", "200 reruns", reruns),
    ("evaluate", "A module of 200 genes, with report and exports", module_size),
    ("module", "10 pinned or excluded genes", pins),
    ("module", "A list of 100 genes", gene_list),
    ("module", "38 lead SNPs", lead_snps),
    ("evaluate", "A table of 200 cell types", cell_types),
    ("compare", "4 studies", studies),
    ("rank", "A patient with 5 features, with report", patient),
    ("rank", "A family of 19 diseases (against 290), with report", family),
]


def run() -> str:
    rows = []
    # A child starts with its parent's peak memory, so the inputs are made in another process.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as maker:
        for name, usual, make in JOBS:
            arguments = maker.submit(make, Path(folder), 1).result()
            command(name, *arguments)  # compiles what is not compiled yet
            small = command(name, *arguments)
            large = command(name, *maker.submit(make, Path(folder), 10).result())
            times = f"{small.seconds:.1f} s", f"{large.seconds:.1f} s", f"{large.seconds / small.seconds:.1f}"
            rows.append((f"`{name}`", usual, *times, f"{small.megabytes:,.0f} MB", f"{large.megabytes:,.0f} MB"))
    return table(["Command", "Usual input", "CPU time", "At ten times", "Ratio", "Peak memory", "At ten times"], rows)

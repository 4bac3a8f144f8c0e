"""The server's memory while one visitor asks for ever more varied views."""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import psutil

from isinglass import core
from isinglass.core.data import built_in
from isinglass.scripts.dashboard import serving

from .common import peak_megabytes, table
from .scaling import STUDY
from .visitors import arrive

COUNTS = (50, 250, 500, 750, 1000)
FRAMES = dict.fromkeys(["module-network", "context-network", "subtype-network", "heatmap"], "780x680")


def views() -> Iterator[tuple[str, dict[str, Any]]]:
    """Each differs from the last by one step, which is named. A step's number is its share in per cent."""
    rng, study, hpo = random.Random(0), core.load_study(STUDY), built_in.hpo()
    genes = study.genes[study.by_p[~study.positions.in_mhc[study.by_p]][:3000]].tolist()
    diseases = hpo.associations["phenotype"].tolist()
    features = hpo.terms["id"][hpo.annotations.query("frequency > 0")["term"]].tolist()
    steps: list[tuple[int, str, Callable[[], dict[str, Any]]]] = [
        (35, "A gene", lambda: {"scope": "gene", "gene": rng.choice(genes)}),
        (20, "A size up to 1,000", lambda: {"size": rng.randint(20, 1000)}),
        (
            10,
            "Two pins and an exclusion",
            lambda: {"pin": rng.sample(genes[:1500], 2), "exclude": [rng.choice(genes[1500:])]},
        ),
        (10, "A patient", lambda: {"tab": "phenotype", "subject": "patient", "terms": rng.sample(features, 6)}),
        (8, "A disease", lambda: {"tab": "phenotype", "subject": "disease", "phenotype": rng.choice(diseases)}),
        (8, "The Loci or Context tab", lambda: {"tab": rng.choice(["loci", "context"])}),
        (
            4,
            "Gene sets, or the gene table",
            lambda: {"sets": rng.choice(["reactome", "go"]), "pane": rng.choice(["network", "genes"])},
        ),
        (2, "The Evidence tab", lambda: {"tab": "evidence"}),
        (2, "A coupling", lambda: {"coupling": round(rng.uniform(0.1, 0.9), 3)}),
        (
            1,
            "The model, or the MHC",
            lambda: {"exclude_mhc": rng.random() < 0.5, "model": rng.choice(["locus", "balanced"])},
        ),
    ]
    view: dict[str, Any] = {"frames": FRAMES}
    while True:
        ((_, name, changes),) = rng.choices(steps, [share for share, _, _ in steps])
        view = view | {"tab": "module"} | changes()
        yield name, view


def run() -> str:
    columns, waits, failures = {}, defaultdict(list), 0
    with serving(STUDY) as (address, pid):
        visitor, server = arrive(address), psutil.Process(pid)
        for count, (step, view) in enumerate(islice(views(), COUNTS[-1]), 1):
            started = time.perf_counter()
            answer = visitor.settle(**view)
            waits[step].append(time.perf_counter() - started)
            failures += bool(answer["problem"] or any(visitor.errors[name] for name in answer["panels"]))
            if count in COUNTS:
                columns[f"{count:,}"] = [
                    f"{size:,.0f} MB" for size in (server.memory_info().rss / 2**20, peak_megabytes(pid))
                ]
    memory = table(["Views", *columns], list(zip(("Memory", "Peak so far"), *columns.values(), strict=True)))
    rows = [(step, len(times), f"{statistics.median(times):.2f} s") for step, times in waits.items()]
    by_step = table(["Step", "Views", "Median wait for every panel"], sorted(rows, key=lambda row: -row[1]))
    return f"{memory}\n\n{by_step}\n\nViews that showed an error: {failures}."

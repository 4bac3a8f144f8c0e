"""The server's memory while one visitor asks for ever more varied views."""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import psutil

from isinglass import core
from isinglass.core.data import built_in
from isinglass.scripts.dashboard import serving

from .common import SHARED, table
from .visitors import arrive

COUNTS = (50, 250, 500, 750, 1000)
STUDY = SHARED / "leads/studies/height.ukb.genes.out.gz"
FRAMES = dict.fromkeys(["module-network", "context-network", "subtype-network", "heatmap"], "780x680")


def views() -> Iterator[dict[str, Any]]:
    """Each differs from the last by one step. The weights are the steps' shares in per cent."""
    rng, study, hpo = random.Random(0), core.load_study(STUDY), built_in.hpo()
    genes = study.genes[study.by_p[~study.positions.in_mhc[study.by_p]][:3000]].tolist()
    diseases = hpo.associations["phenotype"].tolist()
    features = hpo.terms["id"][hpo.annotations.query("frequency > 0")["term"]].tolist()
    module = {"tab": "module"}
    steps = [
        (35, lambda: module | {"scope": "gene", "gene": rng.choice(genes)}),
        (20, lambda: module | {"size": rng.randint(20, 1000)}),
        (10, lambda: module | {"pin": rng.sample(genes[:1500], 2), "exclude": rng.sample(genes[1500:], 1)}),
        (10, lambda: {"tab": "phenotype", "subject": "patient", "terms": rng.sample(features, 6)}),
        (8, lambda: {"tab": "phenotype", "subject": "disease", "phenotype": rng.choice(diseases)}),
        (8, lambda: {"tab": rng.choice(["loci", "context"])}),
        (4, lambda: module | {"sets": rng.choice(["reactome", "go"]), "pane": rng.choice(["network", "genes"])}),
        (2, lambda: {"tab": "evidence"}),
        (2, lambda: module | {"coupling": round(rng.uniform(0.1, 0.9), 3)}),
        (1, lambda: module | {"exclude_mhc": rng.random() < 0.5, "model": rng.choice(["locus", "balanced"])}),
    ]
    weights, changes = zip(*steps, strict=True)
    view: dict[str, Any] = {"frames": FRAMES}
    while True:
        view = view | rng.choices(changes, weights)[0]()
        yield view


def run() -> str:
    columns, failures = {}, 0
    with serving(STUDY) as (address, pid):
        visitor, server = arrive(address), psutil.Process(pid)
        for count, view in enumerate(islice(views(), COUNTS[-1]), 1):
            answer = visitor.settle(**view)
            failures += bool(answer["problem"] or any(visitor.errors[name] for name in answer["panels"]))
            if count in COUNTS:
                peak = int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024
                columns[f"{count:,}"] = [f"{size / 2**20:,.0f} MB" for size in (server.memory_info().rss, peak)]
    rows = zip(("Memory", "Peak so far"), *columns.values(), strict=True)
    return f"{table(['Views', *columns], list(rows))}\n\nViews that showed an error: {failures}."

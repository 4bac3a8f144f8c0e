"""The same input through other methods, measured alike."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..data.datasets import GeneList
from ..data.study import SIGNIFICANT_P, Study
from ..progress import SILENT, Progress
from ..rfim.curve import Module, solve
from ..rfim.models import MODEL_NAMES
from ..workers import LOCAL
from .diamond import diamond
from .measures import connectivity, jaccard, recovery
from .propagation import propagate


def method_modules(module: Module, lists: Sequence[GeneList] = ()) -> dict[str, Ints]:
    """Each method's genes at the size asked for, and the loaded lists as they are.

    DIAMOnD starts from the genes with P < 0.001, or the best of them if they would fill more than half the module.
    """
    study, size = module.study, min(module.wanted, len(module.study.genes))
    modules: dict[str, Ints] = {}
    for model in (replace(module.curve.model, name=name) for name in MODEL_NAMES):
        found = module if model == module.curve.model else solve(study, model).module(size=size)
        modules[model.name] = found.members
    by_p = study.by_p
    seeds = by_p[: min(size, max(1, min((study.p < SIGNIFICANT_P).sum(), size // 2)))]
    modules["smallest P"] = by_p[:size]
    modules["propagation"] = np.argsort(-propagate(study), kind="stable")[:size]
    modules["DIAMOnD"] = np.append(seeds, diamond(study.gene_a, study.gene_b, len(by_p), seeds, size - len(seeds)))
    for genes in lists:
        name = genes.name
        while name in (*modules, "method"):
            name += " (loaded)"
        modules[name] = study.find(genes.table["gene"])
    return modules


def measure_methods(
    study: Study, modules: dict[str, Ints], known: Ints | None, *, seed: int = 0, progress: Progress = SILENT
) -> pd.DataFrame:
    def measure(_: None, method: str) -> dict[str, object]:
        genes = modules[method]
        held = {} if known is None else recovery(study, genes, known)
        return {"method": method, **connectivity(study, genes, seed=seed), **held}

    progress.begin("Measuring each method's module", len(modules))
    return pd.DataFrame(LOCAL.map(measure, None, modules, progress))


def pairwise_overlaps(modules: dict[str, Ints]) -> pd.DataFrame:
    """The Jaccard index of each two methods."""
    columns = {name: [jaccard(genes, other) for other in modules.values()] for name, genes in modules.items()}
    return pd.DataFrame({"method": list(modules), **columns})


def agreement(study: Study, modules: dict[str, Ints]) -> pd.DataFrame:
    """The genes that two or more methods hold, those of most methods first."""
    held = np.column_stack([np.isin(np.arange(len(study.genes)), genes) for genes in modules.values()])
    rows, names = np.flatnonzero(held.sum(axis=1) >= 2), np.array(list(modules))
    frame = pd.DataFrame({"gene": study.genes[rows], "p": study.p[rows], "methods": held[rows].sum(axis=1)})
    frame["found_by"] = [", ".join(names[row]) for row in held[rows]]
    return frame.sort_values(["methods", "p", "gene"], ascending=[False, True, True], ignore_index=True)

"""What a result was made from: versions, data, a methods paragraph and the works to cite."""

from __future__ import annotations

import platform
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..base.sections import Section
from ..base.works import Work
from ..data.datasets import Dataset
from ..data.sources import works_of

if TYPE_CHECKING:  # `rank` need not load the analysis of a study
    from ..analysis.analysis import Analysis


def versions() -> dict[str, str]:
    packages = ("isinglass", "numpy", "scipy", "pandas", "numba", "networkx")
    return {"python": platform.python_version()} | {package: version(package) for package in packages}


def inputs(datasets: Iterable[Dataset]) -> list[dict[str, Any]]:
    return [{"kind": dataset.kind, "name": dataset.name, **asdict(dataset.reading)} for dataset in datasets]


def data_table(datasets: Iterable[Dataset]) -> pd.DataFrame:
    table = pd.DataFrame(inputs(datasets))[["name", "file", "format", "release", "sha256"]]
    return table.assign(sha256=table["sha256"].str[:16]).drop_duplicates()


def parameters(analysis: Analysis) -> dict[str, object]:
    """The settings as they were used, with the defaults filled in."""
    module, summary = analysis.module, analysis.evaluation.summary
    return {
        "model": analysis.curve.label,
        **{name.replace("_", " "): value for name, value in analysis.curve.settings.items()},
        "size": module.size,
        "field H": f"{module.field:.6g}",
        "significant below P": f"{analysis.threshold:.3g}" if analysis.scores.has_p else "no gene has a P-value",
        "MHC excluded": analysis.exclude_mhc,
        "genes said to be independent": analysis.independent,
        **({"direction": analysis.direction or "up and down"} if analysis.scores.signed else {}),
        "identifiers kept": analysis.keep_ids,
        "permutations": len(analysis.reruns or []),
        "seed": analysis.seed,
        "known genes": summary.get("known_genes", "none"),
        "second study": summary.get("second_study", "none"),
    }


def works_to_cite(of_methods: Iterable[Work], datasets: Iterable[Dataset]) -> list[Work]:
    return list(dict.fromkeys([*of_methods, *(work for dataset in datasets for work in works_of(dataset))]))


def method_sections(
    paragraphs: Iterable[str], settings: dict[str, object], datasets: Sequence[Dataset], works: Iterable[Work]
) -> list[Section]:
    """The last part of every report. It cites these `works`, and those of the datasets."""
    methods = "\n\n".join(filter(None, paragraphs))
    rows = [(name, str(value)) for name, value in (settings | versions()).items()]
    return [
        Section("methods", "", methods),
        Section("parameters", "Parameters and versions", tables=[pd.DataFrame(rows, columns=["name", "value"])]),
        Section("data", "Data", tables=[data_table(datasets)]),
        Section("citations", "Citations", "\n".join(map(str, works_to_cite(works, datasets)))),
    ]

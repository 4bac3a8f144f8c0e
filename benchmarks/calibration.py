"""How often the headline P, and any pathway, is significant on noise and on a planted module."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from isinglass.core import Study, enrich, load_study, rerun, solve
from isinglass.core.evidence.permutation import permutation_test

from .common import disease, string_network, table
from .simulated import correlated_noise, planted_module, pure_noise

STUDIES = 100


def shuffled(study: Study, rng: np.random.Generator) -> pd.Series:
    return pd.Series(rng.permutation(study.p), index=study.genes)


KINDS: dict[str, Callable[[Study, np.random.Generator], pd.Series]] = {
    "Pure noise": pure_noise,
    "Noise correlated along the genome": correlated_noise,
    "Shuffled asthma scores": shuffled,
    "A planted module": planted_module,
}


def run() -> str:
    rows = []
    for kind, (name, simulate) in enumerate(KINDS.items()):
        outcomes = []
        for seed in range(STUDIES):
            curve = solve(
                load_study(simulate(disease("asthma"), np.random.default_rng([kind, seed])), string_network())
            )
            reruns = rerun(curve, seed=seed)
            test, modules = permutation_test(reruns), [curve.module(size=200), curve.module()]
            enrichments = [enrich(module, reruns=reruns) for module in modules]
            outcomes.append(
                [
                    [test.p(module.size) < 0.05 for module in modules],
                    [found.significant.any() for found in enrichments],
                    [(found.q < 0.05).any() for found in enrichments],
                ]
            )
        rows.append((name, *(f"{small:.0%}, {usual:.0%}" for small, usual in np.array(outcomes).mean(axis=0))))
    header = [f"{STUDIES} studies of", "Headline P < 0.05", "Any pathway, calibrated", "Any pathway at q < 0.05"]
    return table(header, rows)

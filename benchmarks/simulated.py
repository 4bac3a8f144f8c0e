"""Simulated gene scores on a real study's genes."""

import numpy as np
import pandas as pd
from scipy.special import ndtr

from isinglass.core import Study

DECAY_BP = 500_000
PLANTED_GENES, PLANTED_SHIFT = 60, 3.0


def _scores(study: Study, z: np.ndarray) -> pd.Series:
    return pd.Series(ndtr(-z), index=study.genes, name="p")


def pure_noise(study: Study, rng: np.random.Generator) -> pd.Series:
    return _scores(study, rng.normal(size=len(study.genes)))


def correlated_noise(study: Study, rng: np.random.Generator) -> pd.Series:
    """Two genes' z-scores have the correlation exp(−distance / 500 kb)."""
    order = np.argsort(study.positions.coordinate)
    memory = np.nan_to_num(np.exp(-np.diff(study.positions.coordinate[order]) / DECAY_BP))
    z = rng.normal(size=len(order))
    for previous, gene, kept in zip(order[:-1].tolist(), order[1:].tolist(), memory.tolist(), strict=True):
        z[gene] = kept * z[previous] + (1 - kept**2) ** 0.5 * z[gene]
    return _scores(study, z)


def planted_module(study: Study, rng: np.random.Generator) -> pd.Series:
    """Noise, with z raised by 3 in the 60 genes that a restarting walk from a random gene visits most."""
    while True:
        start = np.zeros(len(study.genes))
        start[rng.integers(len(start))] = 1
        visits = start
        for _ in range(20):
            visits = 0.3 * start + 0.7 * study.adjacency @ (visits / study.degree)
        if np.count_nonzero(visits) >= PLANTED_GENES:
            z = rng.normal(size=len(start))
            z[np.argsort(-visits)[:PLANTED_GENES]] += PLANTED_SHIFT
            return _scores(study, z)

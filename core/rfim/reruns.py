"""The null: the whole model solved again on permuted scores."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..data import limits
from ..errors import InputError
from ..progress import SILENT, Progress
from ..workers import LOCAL, Workers
from .curve import Curve, solve_order
from .models import Wiring

DEFAULT_PERMUTATIONS = 200
SMALLEST_SHIFT = 0.02
LARGEST_TABLE = 500_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Reruns:
    """The order of entry in each rerun. Its first n genes are that rerun's module of size n, for every n."""

    curve: Curve
    seed: int
    orders: Ints

    def __len__(self) -> int:
        return len(self.orders)


def rerun(
    curve: Curve,
    *,
    permutations: int = DEFAULT_PERMUTATIONS,
    seed: int = 0,
    workers: Workers = LOCAL,
    progress: Progress = SILENT,
) -> Reruns:
    """Solve the curve's model on permuted scores. The result depends on the seed, not on the workers.

    Scores are rotated along the genome, which keeps linked genes together; genes without a position are shuffled.
    """
    study = curve.study
    if study.scores.ready_made:
        raise InputError("A ready-made model has no gene scores to permute. Load the scores and the network instead.")
    most = min(limits.PERMUTATIONS, LARGEST_TABLE // len(study.genes))
    if not 1 <= permutations <= most or seed < 0:
        raise InputError(f"Ask for 1 to {most:,} permutations, with a seed of 0 or more.")
    located = int(np.isfinite(study.positions.coordinate).sum())
    along_genome = np.argsort(study.positions.coordinate, kind="stable")
    shared = (curve.wiring, study.z, along_genome[:located], along_genome[located:], seed)
    progress.begin("Rerunning the model on permuted scores", permutations)
    return Reruns(curve, seed, np.stack(workers.map(_one_rerun, shared, range(permutations), progress)))


def _one_rerun(shared: tuple[Wiring, Floats, Ints, Ints, int], index: int) -> Ints:
    wiring, z, located, unlocated, seed = shared
    return solve_order(wiring, permuted(z, located, unlocated, np.random.default_rng([seed, index])))


def permuted(z: Floats, located: Ints, unlocated: Ints, rng: np.random.Generator) -> Floats:
    result = z.copy()
    if len(located) > 1:
        least = math.ceil(SMALLEST_SHIFT * len(located))
        result[located] = np.roll(z[located], rng.integers(least, len(located) - least, endpoint=True))
    result[unlocated] = rng.permutation(z[unlocated])
    return result

"""How much of the module survives when the interactome loses edges."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..data.genome import Positions
from ..progress import SILENT, Progress
from ..rfim.curve import Curve, Module, entry_order, solve_order
from ..rfim.models import Model, Wiring
from ..rfim.parametric_cut import entry_fields
from ..workers import LOCAL, Workers
from .measures import jaccard

LOSSES = (10, 20, 30, 40, 50)
DRAWS = 10


@dataclass(frozen=True, eq=False)
class Problem:
    """What a worker needs to solve a curve's model on another network."""

    model: Model
    z: Floats
    positions: Positions
    gene_a: Ints
    gene_b: Ints
    given_couplings: Floats | None

    @classmethod
    def of(cls, curve: Curve) -> "Problem":
        study = curve.study
        return cls(curve.model, study.z, study.positions, study.gene_a, study.gene_b, study.given_couplings)

    def order_on(self, gene_a: Ints, gene_b: Ints) -> Ints:
        return solve_order(Wiring.of(self.model, gene_a, gene_b, self.positions, self.z), self.z)


@dataclass(frozen=True, eq=False)
class EdgeLoss:
    """`orders[loss, draw]` is the order of entry after removing that share of the edges. The genes stay the same."""

    orders: Ints

    def to_frame(self, module: Module) -> pd.DataFrame:
        """The Jaccard index between the module and the same number of genes from each thinned network."""
        overlaps = np.array([[jaccard(module.members, o[: module.size]) for o in draws] for draws in self.orders])
        summary = {"jaccard": overlaps.mean(axis=1), "lowest": overlaps.min(axis=1), "highest": overlaps.max(axis=1)}
        return pd.DataFrame({"edges_removed_percent": LOSSES, **summary})

    def stability(self, size: int) -> Floats:
        """For each gene, the share of all thinned networks in which it is among the first `size`."""
        return np.bincount(self.orders[:, :, :size].ravel(), minlength=self.orders.shape[2]) / (len(LOSSES) * DRAWS)


def lose_edges(curve: Curve, *, seed: int = 0, workers: Workers = LOCAL, progress: Progress = SILENT) -> EdgeLoss:
    runs = [(seed, loss, draw) for loss in LOSSES for draw in range(DRAWS)]
    progress.begin("Solving again with edges removed", len(runs))
    orders = workers.map(_thinned, Problem.of(curve), runs, progress)
    return EdgeLoss(np.stack(orders).reshape(len(LOSSES), DRAWS, -1))


def _thinned(problem: Problem, run: tuple[int, int, int]) -> Ints:
    count = len(problem.gene_a)
    kept = np.random.default_rng(run).permutation(count) >= round(count * run[1] / 100)
    a, b = problem.gene_a[kept], problem.gene_b[kept]
    if problem.given_couplings is None:
        return problem.order_on(a, b)
    return entry_order(entry_fields(problem.z, a, b, problem.given_couplings[kept]), problem.z)

"""Meaningfulness: the same scores on five kinds of randomized network (Lazareva et al., Brief. Bioinform. 22, 2021)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, kernel
from ..data.edges import unique_edges
from ..enrichment import Pathways
from ..progress import SILENT, Progress
from ..rfim.curve import Curve, Module
from ..workers import LOCAL, Workers
from .measures import jaccard
from .robustness import DRAWS, Problem

Edges = tuple[Ints, Ints]
SWAP_ROUNDS = 8
REAL = "real"


def degree_preserving(a: Ints, b: Ints, count: int, rng: np.random.Generator) -> Edges:
    """Rounds of double-edge swaps. A swap is refused if it would make a loop or an edge that exists or is proposed."""
    ends = np.column_stack([a, b]).astype(np.int64)
    half = len(ends) // 2
    for _ in range(SWAP_ROUNDS):
        ends = rng.permuted(ends, axis=1)[rng.permutation(len(ends))]
        proposed = np.column_stack([ends[: 2 * half, 0], np.roll(ends[: 2 * half, 1], half)])
        both = np.vstack([proposed, ends])
        keys = np.minimum(both[:, 0], both[:, 1]) * count + np.maximum(both[:, 0], both[:, 1])
        clashes = pd.Series(keys).duplicated(keep=False).to_numpy()[: 2 * half] | (proposed[:, 0] == proposed[:, 1])
        accepted = np.flatnonzero(~(clashes | np.roll(clashes, half)))
        ends[accepted] = proposed[accepted]
    return ends[:, 0], ends[:, 1]


def expected_degree(a: Ints, b: Ints, count: int, rng: np.random.Generator) -> Edges:
    """Chung–Lu: each end is drawn in proportion to degree."""
    first, second = rng.choice(np.append(a, b), (2, len(a)))
    return first, second


def topology_preserving(a: Ints, b: Ints, count: int, rng: np.random.Generator) -> Edges:
    """The same graph with the genes shuffled over its nodes."""
    labels = rng.permutation(count)
    return labels[a], labels[b]


def scale_free(a: Ints, b: Ints, count: int, rng: np.random.Generator) -> Edges:
    """Barabási–Albert growth, with the genes arriving in random order."""
    ends = rng.permutation(count)[_preferential_attachment(count, rng.random(len(a)))]
    return ends[::2], ends[1::2]


@kernel
def _preferential_attachment(count: int, draws: Floats) -> Ints:
    ends = np.zeros(2 * len(draws), np.int64)
    for edge, draw in enumerate(draws):
        ends[2 * edge + 1] = ends[int(draw * 2 * edge)]
        ends[2 * edge] = 1 + edge * (count - 1) // len(draws)
    return ends


def uniform(a: Ints, b: Ints, count: int, rng: np.random.Generator) -> Edges:
    """Erdős–Rényi."""
    first, second = rng.integers(count, size=(2, len(a)))
    return first, second


GENERATORS: dict[str, Callable[[Ints, Ints, int, np.random.Generator], Edges]] = {
    "degree preserving": degree_preserving,
    "expected degree": expected_degree,
    "topology preserving": topology_preserving,
    "scale-free": scale_free,
    "uniform": uniform,
}


@dataclass(frozen=True, eq=False)
class RandomNetworks:
    """For each kind, the order of entry on each of its networks."""

    orders: dict[str, list[Ints]]

    def to_frame(self, module: Module, pathways: Pathways, known: Ints | None) -> pd.DataFrame:
        """The paper's two scores, the best pathway and the known genes, on the real network and on each kind."""
        rows = []
        for kind, orders in {REAL: [module.curve.order], **self.orders}.items():
            for order in orders:
                genes = order[: module.size]
                best = -np.log10(max(pathways.p_values(genes).min(initial=1.0), 1e-300))
                held = np.nan if known is None else np.isin(genes, known).sum()
                rows.append((kind, jaccard(genes, module.members), best, held))
        runs = pd.DataFrame(rows, columns=["network", "jaccard", "best_pathway", "known"])
        kinds = runs.groupby("network", sort=False)
        spread = kinds[["best_pathway", "known"]].std().add_suffix("_sd")
        return pd.concat([kinds.size().rename("networks"), kinds.mean(), spread], axis=1).reset_index()


def randomize(curve: Curve, *, seed: int = 0, workers: Workers = LOCAL, progress: Progress = SILENT) -> RandomNetworks:
    runs = [(seed, kind, draw) for kind in range(len(GENERATORS)) for draw in range(DRAWS)]
    progress.begin("Solving on randomized networks", len(runs))
    orders = workers.map(_randomized, Problem.of(curve), runs, progress)
    return RandomNetworks({kind: orders[i * DRAWS : (i + 1) * DRAWS] for i, kind in enumerate(GENERATORS)})


def _randomized(problem: Problem, run: tuple[int, int, int]) -> Ints:
    generate, count = list(GENERATORS.values())[run[1]], len(problem.z)
    a, b = generate(problem.gene_a, problem.gene_b, count, np.random.default_rng(run))
    return problem.order_on(*unique_edges(a, b, count))

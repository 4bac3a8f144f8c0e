"""The null: the whole model solved again on permuted scores."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...base import limits
from ...base.arrays import Ints
from ...base.errors import InputError
from ...base.progress import SILENT, Progress
from ...base.workers import LOCAL, Workers
from .curve import Curve, compact, ground_states
from .leading import leading_orders
from .null import Draws
from .validity import null_for, why_no_test, with_remedy
from .wiring import Wiring

DEFAULT_PERMUTATIONS = 200
LARGEST_TABLE = 250_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Reruns:
    """The order of entry in each rerun. Its first n genes are that rerun's module of size n, for every n.

    `entries` has the entry fields of those genes, in the same order.

    Examples
    --------
    >>> Analysis(permutations=3, seed=7).reruns.seed
    7
    """

    curve: Curve
    null: Draws
    orders: Ints
    entries: NDArray[np.float32]

    def __len__(self) -> int:
        return len(self.orders)

    def __repr__(self) -> str:
        return f"<{len(self):,} reruns of {self.curve.study.scores.name!r}, seed {self.seed}>"

    @property
    def seed(self) -> int:
        return self.null.seed

    def check(self, curve: Curve) -> None:
        """Refuse to serve as the null of another study or model."""
        _refuse_steered(curve)
        ours = self.curve
        if ours is not curve and not (ours.model == curve.model and np.array_equal(ours.fields, curve.fields)):
            raise InputError("These `reruns` are of another study or model. Make them with rerun(curve).")


def _refuse_steered(curve: Curve) -> None:
    if curve.steering.acts:
        raise InputError("A steered module has no valid test. Use the curve or module of `analysis.unsteered`.")


def rerun(
    curve: Curve,
    *,
    permutations: int = DEFAULT_PERMUTATIONS,
    seed: int = 0,
    workers: Workers = LOCAL,
    progress: Progress = SILENT,
) -> Reruns:
    """Solve the curve's whole model again on permuted scores, its prior included.

    What gene length and gene density explain of the scores stays in place. The rest is rotated along the genome among
    like genes; genes without a position are shuffled. A study for which that is no valid null is refused: one of
    expression, or one of unknown origin that was not loaded as `independent`.

    Parameters
    ----------
    curve
        From `solve`. One set of reruns serves every size of its module.
    permutations
        How many reruns. The smallest P that they can give is 1 ÷ (permutations + 1).
    seed
        The result depends on it, and not on the workers.
    workers, progress
        Where the work runs, and what follows or cancels it.

    Returns
    -------
    Reruns
        What `enrich`, `find_candidates` and `find_drug_targets` take as `reruns`.

    Examples
    --------
    >>> len(rerun(solve(load_study()), permutations=3))
    3
    """
    null = _begin(curve, permutations, seed, progress)
    orders, entries = zip(*workers.map(_one_rerun, (curve.wiring, null), range(permutations), progress), strict=True)
    return Reruns(curve, null, np.stack(orders), np.stack(entries))


def rerun_to_depth(
    curve: Curve, depth: int, permutations: int, seed: int, workers: Workers, progress: Progress
) -> Ints:
    """The first columns of the `orders` of `rerun`, for less work."""
    null = _begin(curve, permutations, seed, progress)
    return leading_orders(curve.wiring, null, range(permutations), depth, workers, progress)


def _begin(curve: Curve, permutations: int, seed: int, progress: Progress) -> Draws:
    _refuse_steered(curve)
    study = curve.study
    if reason := why_no_test(study):
        raise InputError(with_remedy(reason))
    most = min(limits.PERMUTATIONS, LARGEST_TABLE // len(study.genes))
    if not 1 <= permutations <= most or seed < 0:
        raise InputError(f"Ask for 1 to {most:,} `permutations`, with a `seed` of 0 or more.")
    null = null_for(study, seed)
    progress.begin("Rerunning the model on permuted scores", permutations)
    return null


def _one_rerun(shared: tuple[Wiring, Draws], index: int) -> tuple[Ints, NDArray[np.float32]]:
    wiring, null = shared
    entry, order = ground_states(wiring, *null.draw(index))
    return compact(order), entry[order].astype(np.float32)

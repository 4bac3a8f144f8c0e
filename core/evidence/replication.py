"""Do two studies give the same module?"""

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..rfim.curve import Curve, ranks


def replication(first: Curve, second: Curve, sizes: Ints) -> pd.DataFrame:
    """At each size, the share of the first study's module that the second's holds too.

    Beside it are the same for the smallest P-values alone, and what two unrelated lists of genes would share. Two
    modules on one interactome share more than that even from noise, since both lean on its dense parts.
    """
    in_first, in_second = np.intersect1d(first.study.genes, second.study.genes, return_indices=True)[1:]
    sizes = sizes[sizes <= len(second.order)]

    def shared(orders: list[Ints]) -> Ints:
        both_in_from = np.maximum(ranks(orders[0])[in_first], ranks(orders[1])[in_second])
        return np.searchsorted(np.sort(both_in_from), sizes)

    modules = shared([first.order, second.order])
    by_p = shared([curve.study.by_p for curve in (first, second)])
    chance = sizes * len(in_first) / (len(first.order) * len(second.order))
    return pd.DataFrame(
        {"size": sizes, "shared": modules, "overlap": modules / sizes, "smallest_p": by_p / sizes, "chance": chance}
    )

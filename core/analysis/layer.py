"""A layer gives some columns for genes. Joined, the layers are the one gene table that every view shows."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pandas as pd

from ..base.arrays import Ints
from ..base.columns import Column, columns_of, described
from .steps import Steps


@dataclass(frozen=True)
class Layer:
    """`values` gives a described frame with a row for each gene of `analysis.study`, in its order; or None.

    The page shows a `slow` layer when it is ready, and the others at once. A `card_only` layer is in no table.
    """

    name: str
    values: Callable[[Steps], pd.DataFrame | None]
    slow: bool = False
    card_only: bool = False


def join_layers(analysis: Steps, layers: Iterable[Layer], genes: Ints | None = None) -> pd.DataFrame:
    """The layers side by side, for these genes or for all in order of entry. The index is their row in the study.

    A column whose name is taken gets its layer's name after it, so that a user's `p` replaces nothing.
    """
    rows = analysis.curve.order if genes is None else genes
    values: dict[str, object] = {}
    columns: dict[str, Column] = {}
    for layer in layers:
        if (frame := layer.values(analysis)) is None:
            continue
        for own_name, column in columns_of(frame).items():
            name = own_name
            while name in values:
                name += f"_{layer.name}"
            values[name], columns[name] = frame[own_name].array.take(rows), column
    joined = pd.DataFrame(values, index=rows, copy=False)
    return described(joined, "Every analyzed gene, in the order in which it enters the module.", columns)


def marked(values: pd.Series) -> pd.Series:
    """Which genes get a column's outline: those with a value that is not empty, false or zero."""
    return values.notna() & ~values.astype(object).isin(["", 0])

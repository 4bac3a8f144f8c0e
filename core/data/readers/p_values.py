"""From a column of P, z or logarithms to checked P-values."""

import math
from typing import Literal, get_args

import numpy as np
import pandas as pd
from scipy.special import ndtr

from ...arrays import Floats
from ...errors import ChoiceNeeded, InputError
from .source import Source

Scale = Literal["p", "neg-log10-p", "ln-p", "z", "signed-z"]
SCALES: tuple[Scale, ...] = get_args(Scale)
ROUNDING = 1e-6


def sidedness(source: Source, label: str, z: Floats) -> Scale:
    """Only the tails tell: a one-sided z has signal in the upper one alone, and |z| has no negative values."""
    if z.min() >= 0 and len(z) >= 100:
        return "signed-z"
    if (z > 4.5).sum() >= 10 * max(1, (z < -4.5).sum()):
        return "z"
    raise ChoiceNeeded(
        f"{source.name}: {label!r} may be a one-sided z, where only large values are significant (z, as from MAGMA), "
        "or a signed one, where both directions are (signed-z, as from TWAS and expression studies).",
        "scale",
        ["z", "signed-z"],
    )


def to_p(values: Floats, scale: Scale) -> Floats:
    if scale == "p":
        return values
    if scale == "z":
        return ndtr(-values)
    if scale == "signed-z":
        return 2 * ndtr(-np.abs(values))
    # A logarithm of P is never positive, so a column of one sign is unambiguous whichever way it is named.
    exponent = values if values.max() <= 0 else -values
    return (10.0 if scale == "neg-log10-p" else math.e) ** np.minimum(exponent, 100)


def checked_p(source: Source, p: Floats, lines: pd.Series, notes: list[str], label: str) -> Floats:
    """Refuse values that are no P-values, and mend those that rounding put at 0 or just past an end."""
    wrong = np.flatnonzero((p < -ROUNDING) | (p > 1 + ROUNDING))
    if len(wrong):
        raise source.error(
            f"{label!r} gives P = {p[wrong[0]]:g}, which is outside 0 to 1 ({len(wrong):,} of {len(p):,} rows are). "
            "Correct the value, choose another column, or say that it holds z or −log10 P (--scale in the command).",
            int(lines.iloc[wrong[0]]),
        )
    if not (p > 0).any():
        raise InputError(f"{source.name}: every P-value is 0. Save the file with more digits.")
    smallest = p[p > 0].min()
    if zeros := (p <= 0).sum():
        notes.append(f"P-values of 0 set to the file's smallest positive P, {smallest:.3g}: {zeros:,}.")
    if above := (p > 1).sum():
        notes.append(f"P-values just above 1 set to 1: {above:,}.")
    return np.clip(p, smallest, 1.0)

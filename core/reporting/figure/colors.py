"""The color of each gene: by significance, by any column of the gene table, or by its expression in a tissue."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from ...analysis.analysis import Analysis
from ...analysis.layers.experiment import UP_OR_DOWN
from ...base.arrays import Floats, Names
from ...base.columns import Column, columns_of
from ...base.errors import InputError
from ...base.theme import BLUE, GROUP_COLORS, NOT_SIGNIFICANT, RED, RISING, SIGNIFICANT, shortened
from ...base.wording import listed
from ...data.expression import Expression
from ...data.significance import threshold_label
from ...evidence.context.levels import amounts_for
from ...evidence.context.tissues import expression_tables
from .panels import Key, Node, blend

DOWN_TO_UP = ("#1f5fa6", BLUE, "#eeeeee", "#e8837a", "#b2221a")
DIRECTIONS = {"up": RED, "down": BLUE}
PALE = {"up": "#f0b3ad", "down": "#b9d5ec"}
SIGNIFICANCE = "significance"
NO_VALUE = "#ffffff"
# These name a gene or its place, or repeat another column.
NOT_OFFERED = (
    "gene",
    "full_name",
    "start",
    "chromosome",
    "locus",
    "taken_by",
    "in_module",
    "entry_field",
    "seed",
    "reason",
)
MOST_DRAWN = 2000  # genes, that a drag can bring into a picture
SHADES = 8  # between two colors of a scale
ADDED_HELP = "These genes are like the seeds. Click one to see how."
NOT_SIGNIFICANT_HELP = "These genes are in the module with help from the network, or because the module is large."


@dataclass(frozen=True, eq=False)
class Coloring:
    """`colors` has one for each gene of the study, in its order. `keys` say what they mean."""

    colors: Names
    keys: list[Key]


def _key(text: str, color: str, help: str = "") -> Key:
    return Key(text, Node("", color, 3), help=help)


def _by_significance(analysis: Analysis) -> Coloring:
    own = "Neighborhood" if analysis.scores.ready_made else "Significant,"
    keys = [
        _key(f"{own} {threshold_label(analysis.threshold)}", SIGNIFICANT),
        _key("Not significant", NOT_SIGNIFICANT, NOT_SIGNIFICANT_HELP),
    ]
    if analysis.scores.is_list:
        keys = [_key("Seed", SIGNIFICANT), _key("Added", NOT_SIGNIFICANT, ADDED_HELP)]
    if analysis.scores.is_lead_snps:
        keys = [_key("Near a lead SNP", SIGNIFICANT), _key("Near none", NOT_SIGNIFICANT, NOT_SIGNIFICANT_HELP)]
    colors = np.where(analysis.study.stands_out(analysis.threshold), SIGNIFICANT, NOT_SIGNIFICANT)
    return Coloring(colors.astype(object), keys)


def _by_direction(analysis: Analysis) -> Coloring:
    """A gene that is not significant is pale."""
    study, strong = analysis.study, analysis.study.stands_out(analysis.threshold)
    colors = np.full(len(study.genes), NOT_SIGNIFICANT, dtype=object)
    keys, weak_keys = [], []
    for word, goes in (("up", study.effect > 0), ("down", study.effect < 0)):
        colors[goes] = np.where(strong[goes], DIRECTIONS[word], PALE[word])
        if goes.any() and analysis.scores.is_list:
            keys.append(_key(word.capitalize(), DIRECTIONS[word]))
        elif goes.any():
            keys.append(_key(f"{word.capitalize()}, {threshold_label(analysis.threshold)}", DIRECTIONS[word]))
            weak_keys.append(_key(f"{word.capitalize()}, not significant", PALE[word], NOT_SIGNIFICANT_HELP))
    if (colors[analysis.curve.order[: max(analysis.module.size, MOST_DRAWN)]] == NOT_SIGNIFICANT).any():
        weak_keys.append(_key("Added, or no direction" if analysis.scores.is_list else "No direction", NOT_SIGNIFICANT))
    return Coloring(colors, keys + weak_keys)


def usual_coloring(analysis: Analysis) -> Coloring:
    return _by_direction(analysis) if analysis.scores.signed else _by_significance(analysis)


def _tissues(analysis: Analysis) -> dict[str, tuple[Expression, str]]:
    tables = [table for table in expression_tables(analysis.study, analysis.expression) if not table.reading.cautions]
    return {f"{table.name}: {tissue}": (table, tissue) for table in tables for tissue in table.tissues}


def column_choices(genes: pd.DataFrame) -> dict[str, str]:
    """The labels of the columns that genes can be colored by, by name. `genes` is the gene table, or a part of it."""
    columns = {name: each.label for name, each in columns_of(genes).items() if not each.minor}
    offered = {name: label for name, label in columns.items() if name not in NOT_OFFERED and genes[name].notna().any()}
    standing = "Seed or added" if "seed" in genes else "Significance"
    if "seed" not in genes and "p" in genes and len(genes) and genes["p"].isna().all():
        standing = "Near a lead SNP"
    if columns_of(genes).get("direction") == UP_OR_DOWN:
        return {"": "Up or down", SIGNIFICANCE: standing, **offered, "direction": "Direction alone"}
    return {"": standing, **offered}


def color_choices(analysis: Analysis, genes: pd.DataFrame) -> dict[str, str]:
    """The columns, and then the tissues."""
    return column_choices(genes) | {
        name: f"{tissue} ({table.name})" for name, (table, tissue) in _tissues(analysis).items()
    }


def coloring(analysis: Analysis, name: str, genes: pd.DataFrame) -> Coloring:
    """By a column of `genes` or by a tissue; as usual without a name. The scale suits the module's genes."""
    if not name:
        return usual_coloring(analysis)
    if name == SIGNIFICANCE and name not in genes:
        return _by_significance(analysis)
    if name not in genes and name == analysis.scores.reading.columns.get("direction"):
        name = "effect"
    if name in genes:
        values, column = genes[name].sort_index(), columns_of(genes)[name]
    else:
        values, column = _expression(analysis, name, genes)
    shown = values.iloc[analysis.module.members]
    if is_numeric_dtype(values) and not is_bool_dtype(values):
        found = _by_number(values.to_numpy(float, na_value=np.nan), shown.to_numpy(float, na_value=np.nan), column)
    else:
        found = _by_kind(values, shown)
    lacking = [_key("no value", NO_VALUE)] if (found.colors[analysis.module.members] == NO_VALUE).any() else []
    return Coloring(found.colors, [Key(f"{shortened(column.label, 50)}:"), *found.keys, *lacking])


def _expression(analysis: Analysis, name: str, genes: pd.DataFrame) -> tuple[pd.Series, Column]:
    """A tissue needs its table's name only where two tables have it."""
    tissues = _tissues(analysis)
    fitting = [
        whole for whole, (_, tissue) in tissues.items() if name.casefold() in (whole.casefold(), tissue.casefold())
    ]
    if len(fitting) > 1:
        raise InputError(f"Several tables have {name!r}. As the `color`, give one of: {'; '.join(fitting)}.")
    if not fitting:
        columns = [each for each in column_choices(genes) if each]
        raise InputError(f"There is no {name!r} to color by. `color` takes a tissue, or one of {listed(columns, 30)}.")
    table, tissue = tissues[fitting[0]]
    values = amounts_for(analysis.study, table)[tissue].reindex(range(len(analysis.study.genes)))
    return values, Column(f"{tissue}, TPM" if table.in_tpm else tissue)


def _is_signed(shown: Floats, column: Column) -> bool:
    return shown.min() < 0 < shown.max() or column.format.startswith("+")


def _by_number(values: Floats, shown: Floats, column: Column) -> Coloring:
    """Values of both signs are down and up."""
    shown = shown[np.isfinite(shown)]
    if not len(shown):
        return Coloring(np.full(len(values), NO_VALUE, dtype=object), [])
    ramp = DOWN_TO_UP if _is_signed(shown, column) else RISING
    stops, is_logarithmic = _stops(shown, column)
    clipped = np.clip(np.nan_to_num(values), stops.min(), stops.max())
    along, (first, last) = (np.log(each) if is_logarithmic else each for each in (clipped, stops[[0, -1]]))
    shades = [blend(*ends, step / SHADES) for ends in pairwise(ramp) for step in range(SHADES)] + [ramp[-1]]
    steps = np.rint((len(shades) - 1) * ((along - first) / (last - first) if last != first else 1)).astype(int)
    colors = np.where(np.isnan(values), NO_VALUE, np.array(shades, dtype=object)[steps])
    keys = {_number_text(stop, column): color for stop, color in zip(stops, ramp, strict=True)}
    return Coloring(colors, [_key(*each) for each in keys.items()])


def _stops(shown: Floats, column: Column) -> tuple[Floats, bool]:
    """The five values of a scale from pale to dark, and whether it is logarithmic. A few outliers lie beyond it."""
    low, high = np.quantile(shown, [0.02, 0.98])
    if low == high:
        low, high = shown.min(), shown.max()
    if _is_signed(shown, column):
        return np.linspace(-1, 1, 5) * max(-low, high), False
    if column.format == "p":
        return 10.0 ** -(np.arange(5) * np.clip(np.ceil(-np.log10(max(low, 1e-300)) / 4), 1, 5)), True
    if column.format.endswith("%"):
        return np.linspace(0, 1, 5), False
    if low >= 0 and high > 0 and high > 5 * np.median(shown[shown > 0]):
        if high > 1000 * low:
            return 10.0 ** (np.rint(np.log10(high)) + np.arange(-4, 1)), True
        return np.geomspace(low, high, 5), True
    return np.linspace(low, high, 5), False


def _number_text(value: float, column: Column) -> str:
    if column.format.endswith("%"):
        return f"{value:.0%}"
    return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2g}"


def _by_kind(values: pd.Series, shown: pd.Series) -> Coloring:
    """The commonest values each get a color. Text that hardly repeats, such as a gene's drugs, is there or not."""
    if is_bool_dtype(values):
        texts, palette = values.map({True: "yes", False: "no"}), {"yes": SIGNIFICANT, "no": NOT_SIGNIFICANT}
    else:
        texts = values.astype("str").replace("", None)
        counts = texts[shown.index].value_counts()
        if len(counts) > len(GROUP_COLORS) and counts.head(len(GROUP_COLORS)).sum() < counts.sum() / 2:
            return _by_kind(texts.notna(), shown)
        if set(counts.index.str.lower()) <= DIRECTIONS.keys():
            palette = {text: DIRECTIONS[text.lower()] for text in counts.index}
        else:
            palette = dict(zip(counts.index, GROUP_COLORS, strict=False))
    colors = texts.map(palette).fillna(NOT_SIGNIFICANT).where(texts.notna(), NO_VALUE)
    keys = [_key(shortened(text, 24), color) for text, color in palette.items()]
    if not texts[shown.index].dropna().isin(palette).all():
        keys.append(_key("other", NOT_SIGNIFICANT))
    return Coloring(colors.to_numpy(dtype=object), keys)

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import small_study

from isinglass.core.data.datasets import Reading
from isinglass.core.data.expression import Expression
from isinglass.core.evidence.context.levels import TYPICAL_TPM, amounts_for, levels_for

STUDY = small_study()


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.booleans())
def test_repeats_blanks_and_units_as_pandas_would_have_them(seed, logged):
    rng = np.random.default_rng(seed)
    values = rng.exponential(20, (80, 4)).round() * np.where(
        rng.random((80, 4)) < 0.3, np.nan, rng.random((80, 4)) < 0.8
    )
    table = pd.DataFrame(values, rng.choice([*STUDY.genes[:50], "none"], 80), [*"abcd"]).astype(np.float32)
    reading = Reading("", "", "", 80)
    expression = Expression(name="", reading=reading, table=table.reset_index(names="gene"), logged=logged)
    means = table.drop("none", errors="ignore").groupby(level=0).mean().dropna(how="all")
    amounts = amounts_for(STUDY, expression)
    assert STUDY.genes[amounts.index].tolist() == means.index.tolist()
    np.testing.assert_allclose(amounts, means, rtol=1e-6)

    if logged:
        expected = means / np.nanstd(means)
    else:
        shares = means / means.mean().replace(0, 1)
        expected = np.log2(1 + TYPICAL_TPM * shares / shares.mean(axis=1).loc[lambda mean: mean > 0].median())
    np.testing.assert_allclose(
        levels_for(STUDY, expression).values, expected.T.fillna(expected.mean(axis=1)).T, rtol=1e-5
    )

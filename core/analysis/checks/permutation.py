"""At which sizes is the module better connected than its reruns?"""

import numpy as np
import pandas as pd

from ...base.columns import Column, described
from ...base.theme import ACCENT, RED, Figure, axis, figure, horizontal_line, line, size_axis, vertical_line
from ...data.significance import ALPHA
from ...evidence.permutation import STATISTIC, permutation_test, size_grid
from ...evidence.verdict import why_no_reruns
from ..results import result
from ..steps import Steps
from .check import Check, Outcome


@result("module", "permutation_tests", "verdict_on_all_edges")
def _work(analysis: Steps) -> Outcome:
    assert analysis.permutation_tests and analysis.reruns
    module, verdict = analysis.module, analysis.verdict_on_all_edges
    test, without_mhc = analysis.permutation_tests
    sizes = size_grid(module.curve, module.size)
    table = permutation_test(analysis.reruns, sizes.max(initial=1)).to_frame(sizes)
    if without_mhc:
        meaning = Column(
            "P without the MHC", "The same test on the study without chr6:25–34 Mb, up to 1,000 genes.", "p"
        )
        table = described(table.assign(p_without_mhc=without_mhc.p(sizes)), p_without_mhc=meaning)
    summary = {
        "permutation_p": verdict.p,
        "permutation_p_without_mhc": verdict.p_without_mhc,
        "permutation_statistic": STATISTIC,
        "permutations": test.permutations,
        "verdict_reruns": test.verdict_reruns,
    }
    text = (
        f"At each size, whether the module has more {STATISTIC}, than the reruns. Above the dotted line, P is under "
        f"{ALPHA}. Quote the verdict, which is one test over many sizes: a P picked from this plot is too small."
    )
    section = PERMUTATION.section(text, p_across_sizes(table, module.size))
    return Outcome(summary, {"permutation": table}, [section])


def p_across_sizes(table: pd.DataFrame, size: int) -> Figure:
    hover = "%{x:,} genes: P = %{y:.3f}<extra></extra>"
    marked = {"mode": "lines+markers", "marker": {"size": 5}, "hovertemplate": hover}
    traces = [line(table["size"], table["p"], "all genes", ACCENT, **marked)]
    if "p_without_mhc" in table:
        traces.append(line(table["size"], table["p_without_mhc"], "without the MHC", RED, "dot", hovertemplate=hover))
    ticks = [0.0001, 0.001, 0.005, 0.01, ALPHA, 0.2, 1]
    return figure(
        traces,
        xaxis=size_axis(),
        yaxis=axis(
            "Permutation P",
            type="log",
            range=[0.1, np.log10(min(0.005, table.filter(regex="^p").min().min())) - 0.15],
            tickvals=ticks,
            tickformat="~g",
        ),
        shapes=[horizontal_line(ALPHA), vertical_line(max(size, 1))],
        showlegend=True,
    )


def _obstacle(analysis: Steps) -> str:
    if analysis.scores.is_list:
        return "A list's verdict tests its own genes, so it is the same at every size of the module."
    return why_no_reruns(analysis.study, analysis.permutations)


PERMUTATION = Check(
    "permutation",
    "Where the module beats chance",
    _work,
    _obstacle,
)

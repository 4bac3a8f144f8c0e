"""Do two studies give the same module? The overlap is tested as in a comparison of studies."""

import numpy as np
import pandas as pd

from ...base.arrays import Ints
from ...base.columns import Column, described
from ...base.theme import ACCENT, MUTED, RED, Figure, axis, figure, line, size_axis, vertical_line
from ...evidence.overlap import COLUMNS, SHARED_PARTICIPANTS, Modules, Overlap, Runs, overlap
from ...evidence.permutation import size_grid
from ...module.rfim.curve import Curve, ranks
from ...module.rfim.reruns import Reruns
from ...module.rfim.validity import why_no_test
from ..results import result
from ..steps import Steps
from .check import Check, Outcome, needs_scores


def replication(
    first: Curve, second: Curve, sizes: Ints, reruns: tuple[Reruns | None, Reruns | None] = (None, None)
) -> pd.DataFrame:
    """At each size, the share of the first study's module that the second's holds too.

    Beside it are the same for the smallest P-values alone, and what two unrelated lists of genes would share. Two
    modules on one interactome share more than that even from noise, which is why P is against the reruns.
    """
    orders = [None if each is None else each.orders for each in reruns]
    runs = Runs.of(first, orders[0]), Runs.of(second, orders[1])
    common = runs[0].in_common(runs[1])
    sizes = sizes[sizes <= len(second.order)]
    found = pd.DataFrame(
        [overlap(Modules(runs[0], size), Modules(runs[1], size)) for size in sizes.tolist()], columns=Overlap._fields
    )
    rows = runs[1].locate(first.study.genes)
    both_in_from = np.maximum(ranks(first.study.by_p), ranks(second.study.by_p)[rows])[rows >= 0]
    frame = pd.DataFrame(
        {
            "size": sizes,
            "shared": found["shared"],
            "overlap": found["shared"] / sizes,
            "smallest_p": np.searchsorted(np.sort(both_in_from), sizes) / sizes,
            "chance": sizes * common / (len(first.order) * len(second.order)),
            "reruns": found["expected"] / sizes,
            "independent": found["independent"],
            "independent_expected": found["independent_expected"],
            "p": found["p"],
        }
    )
    return described(
        frame,
        "What the module shares with a second study's module of the same size.",
        {name: COLUMNS[name] for name in ("shared", "independent", "independent_expected", "p")},
        size="The genes in each module.",
        overlap=Column("Overlap", "The shared genes, as a share of the module.", ".0%"),
        smallest_p=Column("Smallest P alone", "The same for as many genes of smallest P.", ".0%"),
        chance=Column("Unrelated lists", "The same for two random lists of genes.", ".0%"),
        reruns=Column("Reruns", "The same between one module and the other study's reruns, on average.", ".0%"),
    )


def _obstacle(analysis: Steps) -> str:
    if analysis.second is None:
        return "No second study was given."
    if analysis.second.ready_made:
        return needs_scores(analysis) or "The second study is a ready-made model."
    if not analysis.second.has_p:
        return needs_scores(analysis) or "The second study has no P-values for its genes."
    return needs_scores(analysis)


def second_analysis(analysis: Steps) -> Steps:
    """The second study under the first one's model."""
    network = analysis.second_network or analysis.network
    assert analysis.second is not None
    return analysis.of_scores(analysis.second, network=network, model=analysis.curve.model)


@result("module", "reruns", "second", "second_network", "names")
def _work(analysis: Steps) -> Outcome:
    module, reruns, second = analysis.module, analysis.reruns, second_analysis(analysis)
    theirs = None if reruns is None else second.reruns
    table = replication(module.curve, second.curve, size_grid(module.curve, module.size), (reruns, theirs))
    summary = {"second_study": second.scores.name, "replication_overlap": None, "replication_p": None}
    text = f"The share of the module that the module of {second.scores.name} holds too."
    for row in table[table["size"] == module.size].itertuples():
        summary |= {"replication_overlap": row.overlap, "replication_p": None if np.isnan(row.p) else row.p}
        here = Overlap(row.shared, row.reruns * row.size, row.independent, row.independent_expected, row.p)
        caveat = why_no_test(module.study) or why_no_test(second.study) or SHARED_PARTICIPANTS
        text += f" At {row.size:,} genes, they share {here.clause}. {caveat}"
    section = REPLICATION.section(text, replication_plot(table, module.size))
    return Outcome(summary, {"replication": table}, [section])


def replication_plot(table: pd.DataFrame, size: int) -> Figure:
    lines = [("overlap", "modules", ACCENT, "solid"), ("smallest_p", "smallest P alone", RED, "dot")]
    null = ("reruns", "reruns") if table["reruns"].notna().any() else ("chance", "unrelated lists")
    lines.append((*null, MUTED, "dash"))
    return figure(
        [line(table["size"], table[column], *style) for column, *style in lines],
        xaxis=size_axis(),
        yaxis=axis("Genes shared", range=[0, 1.02], tickformat=".0%"),
        shapes=[vertical_line(max(size, 1))],
        showlegend=True,
        hovermode="x",
    )


REPLICATION = Check(
    "replication", "Replication", _work, _obstacle, question="Does a second study give the same module?"
)

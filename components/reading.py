"""What was read from a file, and what became of it."""

import pandas as pd
from dash import html

from ..core import Study
from ..core.data import ledger
from ..core.data.datasets import Dataset
from ..core.data.study import SIGNIFICANT_P
from ..core.figures.scores import score_plots
from .widgets import Component, note, plot, static_table


def dataset_reading(dataset: Dataset) -> Component:
    reading = dataset.reading
    reasons = dataset.left_out["reason"].value_counts() if dataset.kind != "scores" else {}
    notes = [*reading.notes, *(f"Rows left out, {reason}: {number:,}." for reason, number in reasons.items())]
    notes += [f"Source: {reading.release}."] * bool(reading.release)
    return html.Div([html.P(ledger.how_read(dataset)), html.Ul([html.Li(text) for text in notes])])


def study_reading(study: Study) -> Component:
    counts = pd.DataFrame(ledger.summary(study), columns=["rows_of_the_score_file", "count"])
    missing = study.missing_significant()
    lost = f"Genes with P < {SIGNIFICANT_P} that no module can hold: {len(missing):,}"
    lost += (
        f", led by {', '.join(missing['gene'].mask(missing['gene'] == '', missing['input_id'])[:6])}."
        if len(missing)
        else "."
    )
    return [
        *(html.P(caution, className="caution") for caution in ledger.cautions(study)),
        html.P(
            f"{study.scores.name} on {study.network.name}: {len(study.genes):,} genes and {len(study.gene_a):,} edges."
        ),
        static_table(counts),
        note(lost),
        html.Div(
            [plot(name.lower(), figure, height=210) for name, figure in score_plots(study).items()],
            className="score-plots",
        ),
    ]

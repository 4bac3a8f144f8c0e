"""The Evidence tab: the verdict, and a card for each analysis."""

from typing import Any

import dash_mantine_components as dmc
from dash import dcc, html

from ..core import Evaluation
from ..core.export.sections import TITLES, Section, evidence_sections
from ..core.figures.theme import Figure, message
from .ids import Id
from .widgets import Component, alert, attributes, explained, note, picker, plot, poll, static_table

WIDE = {"loci", "comparison", "connectivity"}
MEANINGS = {
    "known": "Genes already tied to the disease: a list or GMT file from Load data, or the known genes of "
    "the phenotype "
    "that is open in the Phenotype tab.",
    "second": "Another study of the same trait, to see whether its module is the same.",
    "lists": "Results of DOMINO, ROBUST, Hierarchical HotNet or ModuleDiscoverer, loaded as gene lists with Load data.",
}
HINTS = {"known": " Choose some above.", "replication": " Choose one above."}


def evidence_tab() -> Component:
    inputs = [
        picker(Id.KNOWN_PICKER, explained("Known genes", MEANINGS["known"])),
        picker(Id.KNOWN_SET, "Which set", searchable=True, limit=50, disabled=True),
        picker(Id.SECOND_PICKER, explained("Second study", MEANINGS["second"])),
        dmc.MultiSelect(
            id=Id.LISTS_PICKER,
            label=explained("Other methods' genes", MEANINGS["lists"]),
            data=[],
            size="xs",
            nothingFoundMessage="Load a gene list first",
        ),
    ]
    sizes = html.Div(
        [
            html.H2(TITLES["permutation"]),
            html.P(id=Id.SIZE_NOTE, className="note"),
            plot("p-across-sizes", height=240, id=Id.SIZE_PLOT),
        ],
        className="card",
    )
    stop = dmc.Button("Cancel", id=Id.EVIDENCE_STOP, size="compact-xs", variant="default", display="none")
    return html.Section(
        html.Div(
            [
                html.Div(id=Id.VERDICT),
                html.Div([html.Div(id=Id.EVIDENCE_PROGRESS), stop], className="row work"),
                html.Div(
                    [sizes, html.Div([html.H2("Compare with"), *inputs], className="card inputs")], className="lead"
                ),
                html.Div(id=Id.EVIDENCE_SECTIONS, className="cards"),
                dcc.Store(id=Id.EVIDENCE_SHOWN),
                poll(Id.EVIDENCE_POLL),
            ],
            className="sheet",
        ),
        className="screen scrolls",
        **attributes(data_tab="evidence", aria_label="Evidence"),
    )


def verdict(evaluation: Evaluation | None, problem: str | None, *, running: bool) -> Component:
    if problem:
        return alert(problem)
    if evaluation is None:
        waiting = "Testing the module against chance…" if running else "Cancelled before the module was tested."
        return html.Div(html.H2(waiting), className="verdict untested")
    module, found = evaluation.module, evaluation.verdict
    subject = (
        f"{module.study.scores.name} on {module.study.network.name} · {module.curve.label} model · "
        f"{module.size:,} genes"
    )
    style = f"verdict {found.outcome.replace(' ', '-')}"
    return html.Div([note(subject), html.H2(found.headline), html.P(found.detail)], className=style, role="status")


def evidence_panels(evaluation: Evaluation | None) -> tuple[Figure, str, list[Component]]:
    """The plot of P across sizes, its caption, and the other cards."""
    sections = {section.key: section for section in evidence_sections(evaluation)} if evaluation else {}
    sizes = sections.pop("permutation", Section("", ""))
    caption = f"{sizes.text} Click a point to go to that size." if sizes.figure else sizes.text
    order = sorted(sections.values(), key=lambda section: section.key not in WIDE)
    return sizes.figure or message(), caption, [_card(section) for section in order]


def _card(section: Section) -> Component:
    def to_gene(row: dict[str, Any]) -> dict[str, Any]:
        return {"tab": "module", "gene": row["gene"], "scope": "gene"}

    hint = HINTS.get(section.key, "") if section.text.startswith("No ") else ""
    figure = [plot(section.key, section.figure, height=260)] if section.figure else []
    tables = [static_table(table, {"gene": to_gene}) for table in section.tables]
    style = "card wide" if section.key in WIDE else "card"
    return html.Div(
        [html.H2(section.title), note(section.text + hint), *figure, *tables], className=style, key=section.key
    )

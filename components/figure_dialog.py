"""The dialog that makes the figure for a paper: choices on the left, a preview on the right."""

import base64
from collections.abc import Container, Mapping

import pandas as pd
from dash import html

from ..core.base.columns import Column
from ..core.base.wording import counted
from ..core.reporting.figure.choices import LABEL_GROUPS, NONE, REST
from ..core.reporting.figure.drawing import Drawing
from ..core.reporting.figure.widths import NARROWEST, WIDEST, WIDTHS
from .controls import Box, Choice, Picker, Switch
from .widgets import Component, attributes, explained, export_button, note, view_link

SHOW, HIDE = "show", "hide"
LABELS = {"": "As many as fit, lead genes first", **LABEL_GROUPS, NONE: "Only those below"}
COLUMNS = {"1 column": WIDTHS["single"], "1½": WIDTHS["one-and-a-half"], "2": WIDTHS["double"]}
ZOOMS = {"": "Fit", "1": "100%", "3": "300%", "6": "600%"}
NAMED = "Genes of the module, with blanks or commas between them. Each is drawn even if its submodule is hidden."
LINKS = "Draw the interactions between genes of different submodules, as pale curves."


def layout(defaults: Mapping[str, object]) -> Component:
    presets = [view_link(name, style="quiet", hint=f"{mm:g} mm", figure_width=mm) for name, mm in COLUMNS.items()]
    choices = [
        html.Div(
            [Box("figure_width", "Width in mm", limits=(NARROWEST, WIDEST)).build(), *presets], className="row bottom"
        ),
        Picker("figure_labels", "Labelled genes", LABELS).build(),
        Box("figure_genes", "Also label", meaning=NAMED, placeholder="Genes, with blanks or commas").build(),
        html.Div(id="figure-absent", role="status"),
        Switch("figure_links", "Edges between submodules", meaning=LINKS).build(),
        html.Div(id="figure-choices", className="fields"),
    ]
    saving = [
        html.Span(id="figure-size", className="note", role="status"),
        Choice("figure_zoom", "Size of the preview", ZOOMS).build(),
        view_link("Reset", defaults, style="quiet"),
        export_button("Save PNG, 300 dpi", "module.png"),
        export_button("Save SVG", "module.svg", style="primary"),
    ]
    picture = html.Div(id="figure-preview", tabIndex=0, role="group", **attributes(aria_label="Preview"))
    foot = [html.Div(id="figure-cautions", role="status"), html.Div(saving, className="row")]
    return html.Div([html.Div(choices, className="fields"), picture, html.Div(foot)], className="figure-dialog")


def _shown(field: str, name: str, usual: bool) -> Component:
    return Choice(field, f"Show or hide {name}", {SHOW: "Show", HIDE: "Hide"}, SHOW if usual else HIDE).build()


def choices(
    communities: pd.DataFrame, usual_islands: Container[int], marks: Mapping[str, Column], usual_marks: Container[str]
) -> list[Component]:
    """A submodule is known by its lead gene, which outlasts a change of size better than its number does."""

    def submodule(key: str, name: str, about: str, usual: bool) -> Component:
        box = Box(f"figure_names.{key}", about, placeholder=name).build()
        return html.Div([box, _shown(f"figure_islands.{key}", name, usual)], className="row bottom")

    def mark(name: str, column: Column) -> Component:
        label = (column.mark and column.mark.label) or column.label
        shown = _shown(f"figure_marks.{name}", label, name in usual_marks)
        return html.Div([explained(label, column.meaning), shown], className="row")

    return [
        html.H3("Marks"),
        *(mark(name, column) for name, column in marks.items()),
        html.H3("Submodules"),
        note("Type over a title to rename it."),
        submodule(REST, "Other lead genes", "Leads outside those below", True),
        *(
            submodule(row.lead, row.name, f"{row.number}: {counted(row.genes, 'gene')}", row.number in usual_islands)
            for row in communities.itertuples()
        ),
    ]


def preview(drawing: Drawing) -> Component:
    source = "data:image/svg+xml;base64," + base64.b64encode(drawing.to_svg().encode()).decode()
    return html.Img(src=source, alt=drawing.title, style={"--printed": f"{drawing.width:.1f}pt"})

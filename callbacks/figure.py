"""The figure for a paper. The Export menu's figure follows the choices made here."""

from collections.abc import Mapping

from ..components import figure_dialog as shown
from ..components.widgets import Component, alert, caution
from ..core import Analysis, InputError
from ..core.base.errors import reworded
from ..core.base.wording import listed
from ..core.reporting.figure import choices as figures
from ..core.reporting.figure.colors import color_choices
from ..core.reporting.figure.drawing import Drawing
from ..core.reporting.figure.marks import available_marks, usual_marks
from ..core.reporting.figure.module import figure
from ..core.reporting.figure.widths import NARROWEST, WIDEST, WIDTHS
from ..server.fields import Field
from ..server.screens import Download, Screen, panel
from ..server.view import View

OF_STUDY = ("study", "network")
FIELDS = [
    Field("figure_width", WIDTHS["double"], between=(NARROWEST, WIDEST)),
    Field("figure_labels", choices=tuple(shown.LABELS)),
    Field("figure_genes", reset_by=OF_STUDY),
    Field("figure_links", True),
    Field("figure_marks", {}),
    Field("figure_islands", {}, reset_by=OF_STUDY),
    Field("figure_names", {}, reset_by=OF_STUDY),
]
SPELLINGS = {"labels": "“Also label”", "islands": "submodules", "marks": "marks", "width": "width"}


def _is_shown(choices: Mapping[str, str], key: str, usual: bool) -> bool:
    return choices[key] == shown.SHOW if key in choices else usual


def drawing_of(view: View) -> Drawing:
    """Submodules, genes and marks that this module lacks are passed over, and hold again when it has them."""
    analysis = view.analysis
    usual_islands, (usual, _) = [*figures.usual_submodules(analysis), figures.REST], usual_marks(analysis)
    numbers = dict(analysis.submodules[["lead", "number"]].to_numpy().tolist()) | {figures.REST: figures.REST}
    islands = {key: n for key, n in numbers.items() if _is_shown(view.figure_islands, key, n in usual_islands)}
    marks = [name for name in available_marks(analysis) if _is_shown(view.figure_marks, name, name in usual)]
    genes = figures.gene_words(analysis, view.figure_genes)
    absent = set().union(*figures.absent_labels(analysis, genes))
    try:
        return figure(
            analysis,
            islands=None if set(islands.values()) == set(usual_islands) else islands.values(),
            labels=[view.figure_labels or figures.AUTO, *(gene for gene in genes if gene not in absent)],
            names={islands[key]: title for key, title in view.figure_names.items() if key in islands},
            marks=None if marks == usual else marks,
            width=view.figure_width,
            links=view.figure_links,
            color=view.color if view.color and view.color in color_choices(analysis, analysis.genes) else "",
        )
    except InputError as problem:
        raise InputError(reworded(str(problem), SPELLINGS)) from None


@panel("figure-choices")
def choices(view: View, analysis: Analysis) -> list[Component]:
    islands = analysis.submodules.head(figures.MOST_CHOSEN)
    return shown.choices(
        islands, figures.usual_submodules(analysis), available_marks(analysis), usual_marks(analysis)[0]
    )


@panel("figure-absent", uses=["figure_genes"])
def absent_genes(view: View, analysis: Analysis) -> list[Component]:
    outside, unknown = figures.absent_labels(analysis, figures.gene_words(analysis, view.figure_genes))
    reasons = {"Not in the module, so not drawn": outside, "Not among this study's genes": unknown}
    return [caution(f"{reason}: {listed(names, 20)}.") for reason, names in reasons.items() if names]


@panel("figure-preview", "figure-size", "figure-cautions", uses=["color", *(field.name for field in FIELDS)])
def preview(view: View, analysis: Analysis) -> tuple[Component, str, Component]:
    try:
        drawing = drawing_of(view)
    except InputError as problem:
        return alert(problem), "", None
    return shown.preview(drawing), f"{drawing.size}, with no text under 6 pt", caution(" ".join(drawing.cautions))


FIGURE = Screen(
    "figure",
    "Figure for a paper",
    lambda: shown.layout({field.name: field.default for field in FIELDS}),
    fields=[*FIELDS, Field("figure_zoom", choices=tuple(shown.ZOOMS), kept_in="page")],
    panels=[choices, absent_genes, preview],
    exports=[
        Download("module.svg", "Module", "Figure (SVG)", lambda view: drawing_of(view).to_svg()),
        Download("module.png", "Module", "Figure (PNG)", lambda view: drawing_of(view).to_png()),
    ],
)

"""The options of the figure for a paper."""

from dataclasses import dataclass
from typing import Annotated

from ..core.analysis.analysis import Analysis
from ..core.base.errors import InputError, reworded
from ..core.reporting.figure.module import figure
from ..core.reporting.figure.widths import width_in_mm
from .console import say
from .options import Many, Text, option

PANEL = "Figure (each option implies --figure)"


@dataclass
class FigureOptions:
    figure: Annotated[bool, option(PANEL, "Also write module.svg and a 300 dpi module.png.", "--figure")] = False
    figure_width: Annotated[
        Text, option(PANEL, "In mm, or in columns: single, one-and-a-half or double.", metavar="W")
    ] = None
    figure_islands: Annotated[
        Text, option(PANEL, "Submodules to draw, by a gene or number; rest adds the other lead genes.", metavar="A,B")
    ] = None
    figure_labels: Annotated[
        Text, option(PANEL, "Genes to label; or leads, significant, marked, all, none.", metavar="A,B")
    ] = None
    figure_name: Annotated[Many, option(PANEL, "A submodule's title; may be repeated.", metavar="GENE=TITLE")] = None
    figure_marks: Annotated[
        Text, option(PANEL, "What to mark, such as drugs or stability; or none.", metavar="A,B")
    ] = None
    color: Annotated[
        Text, option(PANEL, "Color the genes by a column of genes.tsv, or by a tissue.", metavar="COLUMN")
    ] = None
    figure_no_links: Annotated[bool, option(PANEL, "Leave out the edges between submodules.", "--figure-no-links")] = (
        False
    )

    def __post_init__(self) -> None:
        if not all("=" in name for name in self.figure_name or []):
            raise InputError('Write --figure-name with a gene of the submodule, as in "NOD2=Autophagy".')
        width_in_mm(self.figure_width or "double")

    def files(self, analysis: Analysis) -> dict[str, bytes | str]:
        if not any(vars(self).values()):
            return {}
        titles = (name.partition("=") for name in self.figure_name or [])
        try:
            drawing = figure(
                analysis,
                islands=self.figure_islands,
                labels=self.figure_labels,
                names={gene.strip(): title for gene, _, title in titles},
                marks=self.figure_marks,
                width=self.figure_width or "double",
                links=not self.figure_no_links,
                color=self.color or "",
            )
        except InputError as problem:  # elsewhere, `names` is the table of --names
            raise InputError(reworded(str(problem), {"names": "--figure-name"})) from None
        for caution in drawing.cautions:
            say(f"Figure: {caution}")
        return {"module.svg": drawing.to_svg(), "module.png": drawing.to_png()}

"""The options of the commands that analyze a study: how its scores are read, and its module."""

from collections.abc import Sequence
from dataclasses import dataclass, make_dataclass
from typing import Annotated, Any

from ..core.analysis.analysis import Analysis
from ..core.analysis.checks import CHECKS, inputs_of
from ..core.analysis.parameters import Input, Several
from ..core.base import limits
from ..core.base.errors import ChoiceNeeded, InputError
from ..core.base.progress import SILENT, Progress
from ..core.data import built_in
from ..core.data.datasets import Scores
from ..core.data.inputs import as_scores
from ..core.module.rfim.models import MODELS, Model
from ..core.module.rfim.reruns import DEFAULT_PERMUTATIONS
from .options import SCORE_READING, Many, Text, option, reading_options

MODEL_HELP = " ".join(
    ["By default, the one that suits the study.", *(f"**{m.name}**: {m.help}" for m in MODELS.values())]
)


def input_options(panel: str, inputs: Sequence[Input[Any, Any]]) -> type:
    """A group of options, one for each of these datasets."""
    declared: list[Any] = []
    for each in inputs:
        holds, help = (Many, f"{each.help} May be repeated.") if isinstance(each, Several) else (Text, each.help)
        declared.append((each.option or each.name, Annotated[holds, option(panel, help, metavar="F")], None))
    return make_dataclass(panel, declared)


_ScoreReading = reading_options("Scores", SCORE_READING)
MODULE_INPUTS = inputs_of([check for check in CHECKS if check.always])
_ModuleInputs = input_options("Module", MODULE_INPUTS)


@dataclass
class ColumnOptions(_ScoreReading):  # type: ignore[misc, valid-type]
    as_list: Annotated[
        bool, option("Scores", "Take only the table's genes, as a list to grow a module from.", "--as-list")
    ] = False

    lead_snps: Annotated[
        bool, option("Scores", "Start from the table's SNPs alone: lead SNPs or credible sets.", "--lead-snps")
    ] = False

    def read(self, scores: Text, progress: Progress = SILENT, *, keep_ids: bool = False) -> Scores:
        return as_scores(scores or built_in.scores(), progress=progress, keep_ids=keep_ids, **vars(self))


@dataclass
class ModuleOptions(_ModuleInputs):  # type: ignore[misc, valid-type]
    gene_sets: Annotated[Text, option("Module", "Pathways: reactome (default), go or a GMT file.", metavar="F")] = None
    model: Annotated[Text, option("Module", MODEL_HELP, metavar="M")] = None
    coupling: Annotated[float | None, option("Module", "How strongly interacting genes pull each other in (β).")] = None
    support: Annotated[float | None, option("Module", "How much a gene gains from its neighbors' scores (α).")] = None
    locus_window: Annotated[int | None, option("Module", "Genes this close are one locus.", metavar="BP")] = None
    size: Annotated[int | None, option("Module", "The module has at most this many genes.", min=0)] = None
    field: Annotated[float | None, option("Module", "In place of a size: the higher this H, the more genes.")] = None
    significance: Annotated[Text, option("Module", "A cutoff for P, or fdr; 0.05 ÷ genes by default.", metavar="P")] = (
        None
    )
    exclude_mhc: Annotated[bool, option("Module", "Leave out the MHC, chr6:25–34 Mb.", "--exclude-mhc")] = False
    independent: Annotated[
        bool, option("Module", "Each gene was tested independently, so unlinked scores get a P.", "--independent")
    ] = False
    direction: Annotated[
        Text, option("Module", "Of a signed table, take only the genes that go up, or down.", metavar="up|down")
    ] = None
    background: Annotated[
        Text, option("Module", "For a list: all the genes that could have been picked.", metavar="F")
    ] = None
    annotations: Annotated[Many, option("Module", "Your own columns for genes; may be repeated.", metavar="F")] = None
    permutations: Annotated[
        int, option("Module", "Reruns on permuted scores, to judge chance.", min=0, max=limits.PERMUTATIONS)
    ] = DEFAULT_PERMUTATIONS
    seed: Annotated[int, option("Module", "The same seed gives the same random draws.", min=0)] = 0

    @property
    def arguments(self) -> dict[str, Any]:
        """As `Analysis` takes them."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        settings = {name: given.pop(name) for name in ("coupling", "support", "locus_window") if name in given}
        return given | {"model": Model(self.model, **settings)}


def analysis_of(**arguments: Any) -> Analysis:
    """The reading options belong to the scores and the interactome, so another file that needs one is stored first."""
    try:
        return Analysis(**arguments)
    except ChoiceNeeded as problem:
        raise InputError(f"{problem} For this file, give that to `isinglass data add`, then its name here.") from None

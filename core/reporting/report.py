"""The HTML report: a page of findings, each part's sections, and how it was all made."""

from ..analysis.analysis import Analysis
from ..analysis.evaluation import Evaluation
from ..analysis.phenotype import PhenotypeAnalysis
from ..analysis.stepwise import Simulations, phenotype_analysis_for
from ..base.errors import InputError
from ..base.sections import Section
from ..data.datasets import GeneSets, fingerprint
from ..data.inputs import as_dataset
from ..data.kinds import in_labels
from ..phenotype.cipher.subtypes import Subtypes
from . import provenance
from .citations import citations
from .figure.module import usual_figure
from .live.embedding import live_picture
from .page import render_page
from .parts import PARTS, findings, methods
from .phenotype import phenotype_report
from .phenotype_tables import settings as phenotype_settings


def report(
    evaluation: Analysis | PhenotypeAnalysis | Evaluation | None = None,
    subtypes: Subtypes | None = None,
    *,
    gene_sets: GeneSets | None = None,
    simulations: Simulations | None = None,
) -> str:
    """One self-contained HTML page: the findings, every part of the analysis, its methods and citations.

    Parameters
    ----------
    evaluation
        An `Analysis`, a `PhenotypeAnalysis`, or what `evaluate` returned.
    subtypes
        A phenotype's subtypes, to report alone or beside the module.
    gene_sets, simulations
        An evaluation knows its own. If they are given, they are checked against those.

    Returns
    -------
    str
        The page. Save it as UTF-8 in a file that ends in .html.

    Examples
    --------
    >>> report(Analysis(permutations=20, only="permutation"))[:15]
    '<!doctype html>'
    """
    phenotype = None if subtypes is None else phenotype_analysis_for(subtypes)
    if isinstance(evaluation, Evaluation):
        evaluation = Analysis(**vars(evaluation.analysis))
        _check_same(evaluation, gene_sets, simulations)
    elif gene_sets or simulations:
        raise InputError("`gene_sets` and `simulations` belong to an evaluation. An Analysis has its own.")
    if isinstance(evaluation, Analysis):
        return _report(evaluation.change(phenotype=phenotype) if phenotype else evaluation)
    if (alone := evaluation or phenotype) is None or (evaluation and phenotype):
        raise InputError("Give an analysis or an `evaluation` to report on, or `subtypes` alone.")
    return phenotype_report(alone)


def _report(analysis: Analysis) -> str:
    picture = Section("network", "", svg=usual_figure(analysis).to_svg(), live=live_picture(analysis, analysis.genes))
    parts = {"Findings": [picture]}
    parts |= {part.title: sections for part in PARTS if (sections := part.sections(analysis))}
    phenotype, inputs = analysis.phenotype, analysis.inputs
    parts["Methods"] = provenance.method_sections(
        methods(analysis),
        provenance.parameters(analysis) | (phenotype_settings(phenotype) if phenotype else {}),
        inputs,
        citations(analysis),
    )
    return render_page(analysis.scores.name, parts, [(topic, in_labels(text)) for topic, text in findings(analysis)])


def _check_same(used: Analysis, gene_sets: GeneSets | None, simulations: Simulations | None) -> None:
    if simulations and (simulations.permutations, simulations.seed) != (used.permutations, used.seed):
        raise InputError("These `simulations` did not make the evaluation. Give them to evaluate, or leave them out.")
    if gene_sets and fingerprint(as_dataset(gene_sets, GeneSets)) != fingerprint(used.gene_sets):
        raise InputError("These `gene_sets` did not make the evaluation. Give them to evaluate, or leave them out.")

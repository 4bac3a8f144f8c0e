"""One analysis of one study: its steps, with every layer and check."""

from collections.abc import Callable
from typing import ClassVar

import pandas as pd

from ..base.errors import InputError
from ..data import built_in
from ..data.datasets import Dataset
from .checks import CHECK_NAMES, CHECKS, context, drugs
from .evaluation import Evaluation
from .layer import join_layers
from .layers import LAYERS
from .results import EVERYTHING, result
from .steps import Steps


class Analysis(Steps):
    """A study's module and all that follows from it. Each result is computed when first asked for.

    Every dataset may be given as such, as a path, or by a stored or built-in name. None is the built-in one.

    Parameters
    ----------
    scores, network
        Gene P-values or GWAS summary statistics, and an interactome; also a pandas table and a NetworkX graph.
        In place of scores, a list of genes to grow a module from: a file, or the names.
    as_list, background
        Take only the genes of a table, as a list; the genes that could have been picked for a list.
    lead_snps
        Take only the places of a table's SNPs. `read_lead_snps` has the options, such as the build.
    gene_sets, gene_table
        The sets for enrichment (Reactome by default, or "go"), and HGNC's table.
    keep_ids, exclude_mhc
        Take identifiers as they are; leave out chr6:25–34 Mb.
    independent
        Each gene was tested independently, as in a burden test or a screen. Scores of unknown origin that are not
        linked along the genome get no P without it.
    direction
        "up" or "down": of a table with a fold change, an effect or a signed z, take only the genes that go this way.
    model
        A `Model` or its name. By default it is chosen for the study.
    size, field
        At most this many genes, or the external field H. Give one or neither.
    pin, exclude, evidence
        Genes to hold in the module, genes to hold out, and your own table of genes and probabilities. They change the
        module and the loci, but no test: those are made on `unsteered`.
    significance
        What "significant" means for a gene: P < 0.05 ÷ genes by default, "fdr", or a P-value.
    permutations, seed
        The reruns on permuted scores, and the seed of everything random.
    only
        The names of the checks to run; all by default.
    known, known_set
        Known genes: a list of genes, a GMT file with the name of its set, or a `PhenotypeAnalysis`.
    second, second_network, gene_lists
        A second study, its interactome if that is another, and other methods' genes, to compare with.
    annotations, expression, drugs
        Your own tables of gene annotations and of expression, and a table of drugs in place of the built-in one.
    phenotype
        A disease or a `PhenotypeAnalysis`, whose genes are marked and which the report includes.
    workers, progress, cache
        Where work runs, whom it reports to, and where results are kept. None changes a result.

    Examples
    --------
    >>> analysis = Analysis(size=100, permutations=0)
    >>> "CETP" in analysis.module.genes
    True
    >>> analysis.change(size=300).curve is analysis.curve
    True
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        if unknown := set(self.only or ()) - set(CHECK_NAMES):
            raise InputError(f"There is no check called {min(unknown)!r}. `only` takes: {', '.join(CHECK_NAMES)}.")

    def __repr__(self) -> str:
        return f"<Analysis of {self.scores.name!r} on {self.network.name!r}>"

    _repr_html_: ClassVar[Callable[["Analysis"], str]]
    """What a notebook shows. The package sets it, since pictures are drawn a floor above this one."""

    tissues = context.tissues
    gene_set_test = context.gene_set_test
    gene_set_table = context.gene_set_table
    drug_targets = drugs.drug_targets

    @property
    def inputs(self) -> list[Dataset]:
        """The datasets given, and the built-in ones that serve human genes. A ready-made model is its own network."""
        used = [each for each in self.datasets if not (self.scores.ready_made and each is self.network)]
        if self.phenotype:
            used += self.phenotype.inputs
        if self.joined.naming.human:
            chosen = [check for check in reversed(CHECKS) if check.is_chosen(self)]
            used += [dataset for check in chosen for dataset in check.built_in(self)]
            used += [built_in.reactome(), built_in.gene_ontology()]
            if self.curve.terms.cell_type_prior is not None:
                used.append(built_in.cell_types())
        return list(dict.fromkeys(used))

    @property
    def evaluation(self) -> Evaluation:
        """The checks that `only` names."""
        return Evaluation.of(self)

    @property
    def genes(self) -> pd.DataFrame:
        """The one gene table: every layer's columns, for every analyzed gene in order of entry."""
        return self._genes.copy(deep=False)

    @result(EVERYTHING)
    def _genes(self) -> pd.DataFrame:
        return join_layers(self, [layer for layer in LAYERS if not layer.card_only])

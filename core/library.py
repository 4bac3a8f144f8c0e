"""The public names of `isinglass.core`."""

from .analysis.analysis import Analysis
from .analysis.checks.drugs import find_drug_targets
from .analysis.compare.comparison import Comparison
from .analysis.compare.pair import Pair
from .analysis.evaluation import Evaluation
from .analysis.phenotype import PhenotypeAnalysis
from .analysis.stepwise import Simulations, evaluate
from .analysis.subtypes import find_subtypes
from .base.errors import ChoiceNeeded, InputError
from .base.workers import DaskWorkers, Workers
from .data.edge_evidence import EdgeEvidence, edge_evidence
from .data.ledger import ledger
from .data.readers.annotations import read_annotations
from .data.readers.drugs import read_drugs
from .data.readers.expression import read_expression
from .data.readers.gene_sets import read_gene_sets
from .data.readers.genes import read_gene_list, read_gene_table
from .data.readers.hpo import read_hpo
from .data.readers.lead_snps import read_lead_snps
from .data.readers.networks import read_network
from .data.readers.phenotypes import read_associations, read_names, read_similarity
from .data.readers.probabilities import read_evidence
from .data.readers.scores import read_scores
from .data.snps.genes import scored_genes
from .data.snps.scoring import read_snps
from .data.study import Study, load_study
from .evidence.context.gene_sets import scan_gene_sets
from .evidence.context.tissues import find_tissues
from .evidence.convergence import converge
from .evidence.verdict import Verdict
from .module.enrichment import Enrichment, enrich
from .module.loci.candidates import Candidates, find_candidates
from .module.loci.table import Loci, find_loci
from .module.rfim.curve import Curve, Module, solve
from .module.rfim.explain import explain
from .module.rfim.models import Model
from .module.rfim.parametric_cut import entry_fields
from .module.rfim.reruns import Reruns, rerun
from .phenotype.cipher.crossvalidation import CrossValidation, crossvalidate
from .phenotype.cipher.network import PhenotypeNetwork, find_disease, load_phenotype_network
from .phenotype.cipher.ranking import Prioritization, Ranking, prioritize, rank_genes
from .phenotype.cipher.subtypes import Subtypes, separation
from .phenotype.patient.matching import Match, match_patient
from .reporting.citations import citations
from .reporting.comparison import comparison_report
from .reporting.figure.drawing import Drawing
from .reporting.figure.module import figure
from .reporting.files import export_file
from .reporting.live.embedding import in_notebook
from .reporting.parts import all_tables, figures_of, findings
from .reporting.phenotype_tables import phenotype_tables
from .reporting.report import report

Analysis._repr_html_ = in_notebook

__all__ = [
    "Analysis",
    "Candidates",
    "ChoiceNeeded",
    "Comparison",
    "CrossValidation",
    "Curve",
    "DaskWorkers",
    "Drawing",
    "EdgeEvidence",
    "Enrichment",
    "Evaluation",
    "InputError",
    "Loci",
    "Match",
    "Model",
    "Module",
    "Pair",
    "PhenotypeAnalysis",
    "PhenotypeNetwork",
    "Prioritization",
    "Ranking",
    "Reruns",
    "Simulations",
    "Study",
    "Subtypes",
    "Verdict",
    "Workers",
    "all_tables",
    "citations",
    "comparison_report",
    "converge",
    "crossvalidate",
    "edge_evidence",
    "enrich",
    "entry_fields",
    "evaluate",
    "explain",
    "export_file",
    "figure",
    "figures_of",
    "find_candidates",
    "find_disease",
    "find_drug_targets",
    "find_loci",
    "find_subtypes",
    "find_tissues",
    "findings",
    "ledger",
    "load_phenotype_network",
    "load_study",
    "match_patient",
    "phenotype_tables",
    "prioritize",
    "rank_genes",
    "read_annotations",
    "read_associations",
    "read_drugs",
    "read_evidence",
    "read_expression",
    "read_gene_list",
    "read_gene_sets",
    "read_gene_table",
    "read_hpo",
    "read_lead_snps",
    "read_names",
    "read_network",
    "read_scores",
    "read_similarity",
    "read_snps",
    "report",
    "rerun",
    "scan_gene_sets",
    "scored_genes",
    "separation",
    "solve",
]

"""What a result was made from: versions, data, a methods paragraph and the works to cite."""

import platform
from collections.abc import Iterable
from dataclasses import asdict
from importlib.metadata import version
from typing import Any

import pandas as pd

from ..cipher.subtypes import Subtypes
from ..data.datasets import Dataset
from ..data.study import Study
from ..enrichment import Enrichment
from ..evidence.evaluation import Evaluation

RFIM = (
    "Wang X-W et al. (2022). A statistical physics approach for disease module detection. Genome Research 32:1918–1929."
)
CIPHER_HIT = (
    "Yao X, Hao H, Li Y, Li S (2011). Modularity-based credible prediction of disease genes and detection of disease "
    "subtypes on the phenotype-gene heterogeneous network. BMC Systems Biology 5:79."
)
COMPARED = [
    "Ghiassian SD, Menche J, Barabási A-L (2015). A DIseAse MOdule Detection (DIAMOnD) algorithm. PLoS Computational "
    "Biology 11:e1004120.",
    "Vanunu O et al. (2010). Associating genes and protein complexes with disease via network propagation. PLoS "
    "Computational Biology 6:e1000641.",
    "Lazareva O et al. (2021). On the limits of active module identification. Briefings in Bioinformatics 22:bbab066.",
]
RESOURCES = {
    "STRING": "Szklarczyk D et al. (2023). The STRING database in 2023. Nucleic Acids Research 51:D638–D646.",
    "Reactome": "Milacic M et al. (2024). The Reactome Pathway Knowledgebase 2024. Nucleic Acids Research "
    "52:D672–D678.",
    "Gene Ontology": "The Gene Ontology Consortium (2023). The Gene Ontology knowledgebase in 2023. Genetics "
    "224:iyad031.",
    "HPO": "Gargano MA et al. (2024). The Human Phenotype Ontology in 2024. Nucleic Acids Research 52:D1333–D1346.",
    "HGNC": "Seal RL et al. (2023). Genenames.org: the HGNC resources in 2023. Nucleic Acids Research 51:D1003–D1009.",
}


def versions() -> dict[str, str]:
    packages = ("isinglass", "numpy", "scipy", "pandas", "numba", "networkx")
    return {"python": platform.python_version()} | {package: version(package) for package in packages}


def inputs(datasets: Iterable[Dataset]) -> list[dict[str, Any]]:
    return [{"kind": dataset.kind, "name": dataset.name, **asdict(dataset.reading)} for dataset in datasets]


def study_datasets(study: Study) -> list[Dataset]:
    return [*study.sources, study.gene_table]


def data_table(datasets: Iterable[Dataset]) -> pd.DataFrame:
    table = pd.DataFrame(inputs(datasets))[["name", "file", "format", "release", "sha256"]]
    return table.assign(sha256=table["sha256"].str[:16]).drop_duplicates()


def module_methods(evaluation: Evaluation, enrichment: Enrichment, seed: int) -> str:
    module = evaluation.module
    study, model = module.study, module.curve.model
    forms = {
        "balanced": (
            f"Isinglass's balanced form (coupling {model.coupling:g}, neighbor support {model.support:g}, locus window "
            f"{model.locus_window:,} bp), which corrects both terms for degree and is not the form of the paper"
        ),
        "published": "the form that the authors' program computes",
        "printed": "the form printed in the paper",
        "ready-made": "the fields and couplings of the input file",
    }
    text = (
        f"Gene P-values ({study.scores.name}) were joined to {study.network.name}, giving "
        f"{len(study.genes):,} genes and "
        f"{len(study.gene_a):,} edges{', without the MHC (chr6:25–34 Mb)' * study.exclude_mhc}. The module is "
        "the exact "
        f"ground state of a random-field Ising model (Wang et al. 2022) with {forms[module.curve.label]}, at "
        f"H = {module.field:.4f} ({module.size:,} genes), computed with Isinglass {version('isinglass')}. "
        f"{enrichment.pathways.gene_sets.name} sets of 5 to 500 analyzed genes were tested against the "
        "analyzed network."
    )
    if correlation := module.curve.wiring.correlation * (module.curve.label == "balanced"):
        text += (
            f" The signal is dense, so degrees were adjusted for a correlation of {correlation:.3f} between neighbors."
        )
    if permutations := evaluation.summary.get("permutations"):
        text += (
            f" Significance comes from {permutations:,} reruns of the whole model (seed {seed}) on scores "
            "rotated along "
            "the genome, or shuffled where positions are unknown: the module's, from its number of edges between "
            "different loci, and each set's, from the largest standardized overlap of each rerun."
        )
    return text


def phenotype_methods(subtypes: Subtypes) -> str:
    prioritization = subtypes.prioritization
    ranking = prioritization.ranking
    network = ranking.network
    text = (
        f"Genes were ranked for {ranking.name} ({network.ids[ranking.node]}) by mean hitting time (CIPHER-HIT, Yao et "
        f"al. 2011, its formulas reconstructed from the text) on a network of {network.gene_count:,} genes, "
        f"{len(network.phenotypes):,} phenotypes and {len(network.links):,} links, with "
        f"θ_R = {prioritization.rank_threshold:.4f} and θ_M = {prioritization.modularity_threshold:g}."
    )
    if network.hpo:
        text += (
            f" Each disease was joined to its 10 most similar by the cosine of weighted terms in {network.hpo.name}."
        )
    if subtypes.closest:
        text += (
            f" The {len(subtypes.genes):,} new prioritized genes form {len(subtypes.closest)} subtypes by "
            "Ward's method."
        )
    return text


def citations(evaluation: Evaluation | None, subtypes: Subtypes | None, datasets: Iterable[Dataset]) -> list[str]:
    described = " ".join(f"{d.name} {d.reading.format} {d.reading.release}" for d in datasets).lower()
    return [
        *([RFIM, *COMPARED] if evaluation else []),
        *([CIPHER_HIT] if subtypes else []),
        *(citation for resource, citation in RESOURCES.items() if resource.lower() in described),
    ]

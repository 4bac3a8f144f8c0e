"""The evidence as titled sections of text, a figure and tables: the Evidence tab and the report show the same ones."""

from dataclasses import dataclass, field

import pandas as pd

from ..enrichment import ALPHA
from ..evidence.evaluation import Evaluation
from ..evidence.permutation import STATISTIC
from ..figures import evidence as plots
from ..figures.theme import Figure

SHOWN_ROWS = 100
COMPARED = [
    "method",
    "size",
    "not_analyzed",
    "top_20_held",
    "edges",
    "with_neighbor",
    "mean_degree",
    "degree_over_network",
    "degree_over_surroundings",
    "largest_component_z",
    "known",
    "known_expected",
    "accuracy",
    "sensitivity",
    "specificity",
]
TITLES = {
    "permutation": "Where the module beats chance",
    "loci": "Loci behind each submodule",
    "connectivity": "Connectivity",
    "known": "Known genes",
    "robustness": "Robustness to missing edges",
    "comparison": "Methods compared",
    "replication": "Replication",
    "meaningfulness": "Randomized networks",
}


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    text: str = ""
    figure: Figure | None = None
    tables: list[pd.DataFrame] = field(default_factory=list)
    svg: str = ""


def first_rows(table: pd.DataFrame, count: int = SHOWN_ROWS) -> tuple[pd.DataFrame, str]:
    """The rows to show, and a sentence on the rest."""
    rest = f" The first {count:,} of {len(table):,} are shown; the exported tables have all." * (len(table) > count)
    return table.head(count), rest


def evidence_sections(evaluation: Evaluation) -> list[Section]:
    tables, size = evaluation.tables, evaluation.module.size
    sections = {name: [Section(name, TITLES[name], reason)] for name, reason in evaluation.skipped.items()}

    def add(key: str, text: str, figure: Figure | None = None, *shown: pd.DataFrame) -> None:
        sections[key] = [Section(key, TITLES[key], text, figure, list(shown))]

    if "permutation" in tables:
        text = (
            f"The permutation P of the module's {STATISTIC}, at each size; above the dotted line it is under {ALPHA}. "
            "The verdict is for the chosen size alone. Picking the best size from this plot makes its P too small."
        )
        add("permutation", text, plots.p_across_sizes(tables["permutation"], size))
    if "loci" in tables:
        shown, rest = first_rows(tables["loci"].drop(columns="significant"))
        text = (
            f"The module's {size:,} genes lie at {evaluation.summary['loci']:,} independent loci. A community with "
            f"many genes at few loci may be one association signal, not a pathway.{rest}"
        )
        add("loci", text, None, shown)
    if "connectivity" in tables:
        text = (
            "The paper's measures. The z-score is against 1,000 random sets of the same degrees. Any method "
            "that selects "
            "for connectivity beats those, on noise too, so it describes the module and does not test it."
        )
        add("connectivity", text, None, tables["connectivity"].drop(columns=["size", "top_20_held", "edges"]))
    if "known" in tables:
        summary = evaluation.summary
        text = (
            f"{summary['known_in_network']:,} of the {summary['known_given']:,} known genes "
            f"({summary['known_genes']}) are in the analyzed "
            "network. Known genes tend to be hubs, so compare with genes of the same degrees."
        )
        add("known", text, None, tables["known"], tables["known_pathways"])
    if "robustness" in tables:
        text = "The module of the same size after edges are removed at random: the mean and range of 10 draws."
        add("robustness", text, plots.robustness_plot(tables["robustness"]))
    if "comparison" in tables:
        compared = tables["comparison"].filter(COMPARED)
        compared = compared if compared["not_analyzed"].any() else compared.drop(columns="not_analyzed")
        text = (
            "Each method at the chosen size, or as near as its avalanches allow; loaded lists as they are. DIAMOnD "
            "starts from the significant genes, up to half of the module."
        )
        add("comparison", text, None, compared)
        shown, rest = first_rows(tables["agreement"])
        sections["comparison"] += [
            Section(
                "overlaps", "Overlap between methods", "The Jaccard index.", plots.overlap_matrix(tables["overlaps"])
            ),
            Section("agreement", "Genes that methods agree on", f"Genes of two or more methods.{rest}", None, [shown]),
        ]
    if "replication" in tables:
        text = (
            f"The share of the module that the module of {evaluation.summary['second_study']} holds too. Two modules "
            "on one interactome share more than unrelated lists do, even from noise."
        )
        add("replication", text, plots.replication_plot(tables["replication"], size))
    if "meaningfulness" in tables:
        text = (
            "The same scores on five kinds of randomized network. A result that the real network does no better on "
            "owes nothing to the real interactions."
        )
        add("meaningfulness", text, None, tables["meaningfulness"].dropna(axis=1, how="all"))
    return [section for name in TITLES for section in sections.get(name, [])]

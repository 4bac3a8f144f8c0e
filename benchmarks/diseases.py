"""Every method on the six GWAS, and the cases in which `balanced` loses."""

import pandas as pd

from isinglass.core import Simulations, enrich, evaluate, read_gene_list, read_gene_sets, solve
from isinglass.core.evidence.known import known_from_sets

from .common import DISEASES, RFIM, SHARED, disease, frame_table, table

SIZES = {"size 200": 200, "5% of the network": None}
MEANS = ["size", "top_20_held", "known", "known_over_expected", "degree_over_network", "with_neighbor", "edges"]


def run() -> str:
    known_sets, simulations = read_gene_sets(RFIM / "known_genes.gmt"), Simulations()
    peers = [read_gene_list(file) for file in sorted((SHARED / "peers").glob("asthma.*.txt"))]
    compared, verdicts = [], {name: [name] for name in DISEASES}
    for name in DISEASES:
        curve = solve(disease(name))
        for label, size in SIZES.items():
            module = curve.module(size=size)
            result = evaluate(
                module,
                known=known_from_sets(known_sets, name),
                gene_lists=peers if name == "asthma" and size else [],
                only=["permutation", "comparison", "robustness"],
                simulations=simulations,
            )
            compared.append(result.tables["comparison"].assign(disease=name, at=label))
            summary, pathways = result.summary, enrich(module, reruns=simulations.reruns(curve)).significant.sum()
            p = f"{summary['permutation_p']:.3f} ({summary['permutation_p_without_mhc']:.3f})"
            verdicts[name] += [p, str(pathways), f"{summary['jaccard_after_30_percent_loss']:.2f}"]

    runs = pd.concat(compared)
    loaded = runs["method"].isin([genes.name for genes in peers])
    parts = []
    for label, rows in runs[~loaded].groupby("at", sort=False):
        parts += [f"Means over the six diseases at {label}:", frame_table(_means(rows)), *_known_by_disease(rows)]
    parts += [
        "Other tools' own results for asthma, from its 268 genes with P < 0.001:",
        frame_table(_means(runs[loaded])),
    ]
    header = [
        f"{what}, {at}" for at in ("200", "5%") for what in ("P (without the MHC)", "Pathways", "Jaccard at 30% loss")
    ]
    return "\n\n".join([*parts, "The evidence on `balanced`:", table(["Disease", *header], list(verdicts.values()))])


def _means(rows: pd.DataFrame) -> pd.DataFrame:
    means = rows.groupby("method", sort=False).mean(numeric_only=True)
    means["known_over_expected"] = (means["known"] / means["known_expected"]).round(1)
    return means[MEANS].round({"known": 1, "size": 0, "edges": 0}).astype({"size": int, "edges": int}).reset_index()


def _known_by_disease(rows: pd.DataFrame) -> list[str]:
    known = rows.pivot_table("known", "disease", "method", sort=False).astype(int)
    lines = [(name, *held, ", ".join(held.index[held > held["balanced"]]) or "none") for name, held in known.iterrows()]
    return [table(["Known genes held", *known.columns, "`balanced` loses to"], lines)]

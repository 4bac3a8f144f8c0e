"""CIPHER-HIT: the paper's values, the query beside plain conjugate gradients, and leave-one-out."""

from functools import partial

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import cg

from isinglass import core
from isinglass.core.cipher.crossvalidation import METHODS
from isinglass.core.cipher.network import BREAST_CANCER

from .common import SHARED, frame_table, medians, peak_megabytes, seconds, table


def query(network: core.PhenotypeNetwork, *, fisher: bool = True) -> core.Subtypes:
    subtypes = core.find_subtypes(core.prioritize(core.rank_genes(network, BREAST_CANCER)))
    subtypes.to_frame()
    if fisher:
        core.separation(subtypes)
    return subtypes


def solve_by_solve(subtypes: core.Subtypes, *, fisher: bool) -> None:
    """The peer: SciPy's conjugate gradients, Jacobi-preconditioned, to 1e-10, once for each neighbor and quantity."""
    ranking = subtypes.prioritization.ranking
    network, p, neighbors = ranking.network, ranking.node, ranking.neighbors
    weights, degree, component = network.weights, network.laplacian.degree, network.laplacian.component
    laplacian = (sparse.diags_array(degree) - weights).tocsr()

    def times(targets: np.ndarray, barriers: np.ndarray) -> np.ndarray:
        free = component == component[p]
        free[targets] = free[barriers] = False
        solve = partial(cg, laplacian[free][:, free], M=sparse.diags_array(1 / degree[free]), rtol=1e-10)
        chance = solve(weights[targets].sum(axis=0)[free])[0] if len(barriers) else 1.0
        return solve(degree[free] * chance)[0]

    credible, none = subtypes.prioritization.credible_references, neighbors[:0]
    times(np.array([p]), none)
    for u in neighbors:
        times(np.array([u]), np.array([p]))
        times(np.array([p]), neighbors[neighbors != u])
    times(neighbors[credible], neighbors[~credible])
    for gene in subtypes.genes if fisher else []:
        times(np.array([gene]), none)


def reproduction(subtypes: core.Subtypes) -> str:
    ranking, subtype = subtypes.prioritization.ranking, subtypes.to_frame().set_index("gene")["subtype"]

    def place(*genes: str) -> str:
        numbers = set(subtype[list(genes)])
        return "; ".join(f"{len(subtypes.members(n))} genes, near {subtypes.names[n - 1]}" for n in numbers)

    fanconi = ["FANCA", "FANCB", "FANCC", "FANCD2", "FANCE", "FANCF", "FANCG", "CYP19A1"]
    rows = [
        ("θ_R at the knee", "0.96", f"{ranking.knee:.4f}"),
        ("Genes below 0.96", "155", (ranking.mht < 0.96).sum()),
        ("Genes clustered", "53, in 2 groups", f"all {len(subtypes.genes)} new ones, in {len(subtypes.names)} groups"),
        ("The seven FANC genes and CYP19A1", "in one group", f"in one group of {place(*fanconi)}"),
        ("RAD50 and MRE11A", "in the other, with NBN", f"in one group of {place('RAD50', 'MRE11A')}"),
    ]
    return table(["Breast cancer, on the paper's data", "The paper", "Isinglass"], rows)


def leave_one_out(network: core.PhenotypeNetwork, name: str) -> str:
    results = []
    took = seconds(lambda: results.append(core.crossvalidate(network)))
    summary = results[0].summary()
    text = (
        f"Leave-one-out on {name}: {len(network.links):,} folds of both methods in {took:.0f} s, peak "
        f"memory {peak_megabytes():,.0f} MB."
    )
    return f"{text}\n\n{frame_table(summary.assign(method=summary['method'].map(METHODS)))}"


def run() -> str:
    folder = SHARED / "paper_cipher_hit"
    tables = {name: folder / f"{name}.tsv" for name in ("similarity", "associations", "names")}
    paper = core.load_phenotype_network(folder / "hprd.tsv", keep_ids=True, **tables)  # type: ignore[arg-type]
    subtypes, rows = query(paper), []
    for label, fisher, target in (("whole query", True, "5 times; about 1 s"), ("without Fisher's test", False, "")):
        ours, theirs = medians(
            partial(query, paper, fisher=fisher), partial(solve_by_solve, subtypes, fisher=fisher), repeats=3
        )
        rows.append((f"Paper's data, {label}", f"{ours:.2f} s", f"{theirs:.1f} s", f"{theirs / ours:.1f}", target))
    paper_folds = leave_one_out(paper, "the paper's data")

    default = core.load_phenotype_network()
    whole, theirs = medians(partial(query, default), partial(solve_by_solve, query(default), fisher=True), repeats=3)
    (ranking,) = medians(partial(core.rank_genes, default, BREAST_CANCER), repeats=9)
    rows.append(
        ("Default data, whole query", f"{whole:.2f} s", f"{theirs:.1f} s", f"{theirs / whole:.1f}", "about 3 s")
    )
    rows.append(("Default data, ranking alone", f"{ranking:.2f} s", "", "", "about 0.3 s"))
    speed = table(["Breast cancer", "Time", "One SciPy solve at a time", "Times faster", "Target"], rows)

    sample = np.random.default_rng(0).choice(default.phenotypes, 100, replace=False)
    with_reference = sum(core.prioritize(core.rank_genes(default, p)).credible_references.any() for p in sample)
    credible = f"On the default data, {with_reference} of 100 random phenotypes have a credible reference at θ_M = 0.3."
    return "\n\n".join(
        [reproduction(subtypes), speed, paper_folds, leave_one_out(default, "the default data"), credible]
    )

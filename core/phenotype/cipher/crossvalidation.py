"""Genome-wide leave-one-out: hide each phenotype–gene link, and see how well its gene ranks."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints, Mask
from ...base.progress import SILENT, Progress
from ...base.workers import LOCAL, Workers
from .cut_nodes import CutNodes
from .lanes import LANES
from .network import PhenotypeNetwork
from .ranking import MODULARITY_THRESHOLD
from .restart_walk import RestartWalk, restart_walk

METHODS = {"hitting": "CIPHER-HIT", "restart": "Random walk with restart"}
TIE = 1e-9
PLAIN_WORDS = (
    "The modularity level M is computed with the held-out link in place, so it picks out easy cases and does not "
    "improve the ranking of a new gene. Most successes are genes already linked to a similar phenotype: for a gene "
    "with no known disease, the honest figure is the one for genes with no other link."
)


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """`ranks` has phenotype, gene, method, rank, modularity and other_links (the gene's, to other phenotypes).

    `crossvalidate` makes one, and has an example.
    """

    network: PhenotypeNetwork
    ranks: pd.DataFrame

    def __repr__(self) -> str:
        return f"<CrossValidation of {len(self.network.links):,} links>"

    def to_frame(self) -> pd.DataFrame:
        return self.ranks.copy()

    def subsets(self) -> dict[str, pd.DataFrame]:
        ranks = self.ranks
        modular, linked = ranks["modularity"] < MODULARITY_THRESHOLD, ranks["other_links"] > 0
        return {
            "all links": ranks,
            f"M < {MODULARITY_THRESHOLD}": ranks[modular],
            f"M ≥ {MODULARITY_THRESHOLD} or undefined": ranks[~modular],
            "gene has other links": ranks[linked],
            "gene has no other link": ranks[~linked],
        }

    def false_positive_rates(self, ranks: pd.Series) -> Floats:
        return (ranks.to_numpy() - 1) / max(1, self.network.gene_count - 1)

    def summary(self) -> pd.DataFrame:
        """For each subset and method: links, how many rank first, the share in the top 10, and the AUC."""
        rows = [
            (
                subset,
                method,
                len(rank),
                (rank == 1).sum(),
                (rank <= 10).mean(),
                1 - self.false_positive_rates(rank).mean(),
            )
            for subset, ranks in self.subsets().items()
            for method, rank in ranks.groupby("method")["rank"]
        ]
        return pd.DataFrame(rows, columns=["subset", "method", "links", "first", "top_10", "auc"])


def crossvalidate(
    network: PhenotypeNetwork, *, workers: Workers = LOCAL, progress: Progress = SILENT
) -> CrossValidation:
    """Rank each held-out gene among all genes but its phenotype's other known ones, by both methods.

    Ties get their mean rank, and a gene that the removal disconnects comes last. No fold solves its own network:
    removing a link changes the Laplacian by rank one (Sherman–Morrison).

    Parameters
    ----------
    network
        From `load_phenotype_network`.
    workers, progress
        Where the folds run, and whom they report to. The built-in data takes some minutes.

    Returns
    -------
    CrossValidation
        `ranks` has each link's rank by each method, and `summary()` the share in the top 10 and the AUC.

    Examples
    --------
    >>> import pandas as pd
    >>> from tempfile import TemporaryDirectory
    >>> links = pd.DataFrame({"phenotype": ["OMIM:143890", "OMIM:144010"], "gene": ["LDLR", "APOB"]})
    >>> with TemporaryDirectory() as folder:
    ...     links.to_csv(f"{folder}/links.csv", index=False)
    ...     crossvalidate(load_phenotype_network(associations=f"{folder}/links.csv"))
    <CrossValidation of 2 links>
    """
    links = network.links
    blocks = [np.arange(start, min(start + LANES, len(links))) for start in range(0, len(links), LANES)]
    progress.begin(f"Leaving out each of {len(links):,} links", len(blocks))
    _ = network.laplacian  # built once, before the threads ask for it
    shared = network, restart_walk(network), CutNodes(network.weights)
    hitting, restart, modularity = np.vstack(workers.map(_folds, shared, blocks, progress)).T
    other_links = np.bincount(links[:, 1])[links[:, 1]] - 1
    named = pd.DataFrame({"phenotype": network.ids[links[:, 0]], "gene": network.ids[links[:, 1]]})
    frames = [
        named.assign(method=method, rank=rank, modularity=modularity, other_links=other_links)
        for method, rank in zip(METHODS, (hitting, restart), strict=True)
    ]
    return CrossValidation(network, pd.concat(frames, ignore_index=True))


def _folds(shared: tuple[PhenotypeNetwork, RestartWalk, CutNodes], rows: Ints) -> Floats:
    network, walk, cuts = shared
    laplacian, links, folds = network.laplacian, network.links[rows], np.arange(len(rows))
    phenotypes, genes = links.T
    current = np.zeros((len(network.ids), len(rows)))
    current[phenotypes, folds], current[genes, folds] = 1, -1
    voltage = laplacian.solve_balanced(current)
    inside = laplacian.component[:, None] == laplacian.component[phenotypes]
    resistance = voltage[phenotypes, folds] - voltage[genes, folds]
    distinct, column_of = np.unique(phenotypes, return_inverse=True)
    potentials = laplacian.hitting_potentials(distinct)[:, column_of]

    # The chance of meeting the gene before the phenotype is the voltage between them, rescaled.
    chance = inside * (voltage[phenotypes, folds] - voltage) / resistance
    load = laplacian.degree[:, None] * chance
    load[phenotypes, folds] -= load.sum(axis=0)
    time = laplacian.solve_balanced(load)
    time -= time[phenotypes, folds]
    time -= time[genes, folds] * chance
    # Each fold reads only its own column.
    voltage, potentials, chance, time, visits, inside = map(
        np.asfortranarray, (voltage, potentials, chance, time, walk.without_links(links), inside)
    )

    results = np.empty((len(rows), 3))
    for fold, (phenotype, gene) in enumerate(links):
        candidates = np.ones(network.gene_count, dtype=bool)
        candidates[network.known_genes(phenotype)] = False
        beside_gene = cuts.beside(gene, without=phenotype)
        beside_gene[gene] = False
        others = network.neighbors(phenotype)
        others = others[beside_gene[others]]
        if not len(others):  # the link is a bridge
            results[fold] = candidates.sum() + 1, candidates.sum() + 1, np.nan
            continue
        weight, u = network.link_weights[rows[fold]], voltage[:, fold]
        hitting = weight * u - laplacian.volume[phenotype] * potentials[:, fold]
        hitting += u * weight * (hitting[phenotype] - hitting[gene]) / (1 - weight * resistance[fold])
        hitting = np.where(inside[:, fold], hitting - hitting[phenotype], np.inf)
        results[fold] = (
            _rank(hitting, gene, candidates),
            _rank(-visits[:, fold], gene, candidates),
            _modularity(time[:, fold], chance[:, fold], beside_gene, others),
        )
    return results


def _rank(scores: Floats, gene: int, candidates: Mask) -> float:
    rivals, margin = scores[: len(candidates)][candidates] - scores[gene], TIE * abs(scores[gene])
    return 1 + (rivals < -margin).sum() + (np.abs(rivals) <= margin).sum() / 2


def _modularity(time: Floats, chance: Floats, reaches_gene: Mask, others: Ints) -> float:
    # These chances are differences of voltages, so the very smallest are only rounding.
    usable = reaches_gene & (chance > 1e-8)
    conditional = np.divide(time, chance, out=np.full(len(time), np.nan), where=usable)
    return float(np.fmin.reduce(conditional[others]) / np.fmax.reduce(conditional))

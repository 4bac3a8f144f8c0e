"""Random walk with restart on the two layers (Li and Patra, Bioinformatics 26, 2010)."""

from functools import cached_property

import numpy as np
from scipy import sparse

from ...base.arrays import Floats, Ints
from ...base.prepared import prepared
from ...data.edges import adjacency
from ...likeness.walk import RESTART, STEPS, steady_state
from .lanes import Matrix, as_matrix, multiply, predictable_order, zero_rows
from .network import PhenotypeNetwork

CROSSING = 0.5


class RestartWalk:
    def __init__(self, network: PhenotypeNetwork) -> None:
        self._layers = network.layers
        self._links = adjacency(network.links[:, 0], network.links[:, 1], len(network.ids))
        self._within, self._across = self._layers.sum(axis=1), self._links.sum(axis=1)
        stay, cross = _shares(self._within, self._across)
        self._step = (self._layers @ sparse.diags_array(stay) + self._links @ sparse.diags_array(cross)).tocsr()

    def visits(self, phenotypes: Ints) -> Floats:
        """The steady state of the walk that restarts half evenly on the phenotypes and half on their genes."""
        genes = self._links[phenotypes].sum(axis=0) > 0
        restart = 0.5 * genes / max(genes.sum(), 1)
        restart[phenotypes] = (1 - restart.sum()) / len(phenotypes)
        return steady_state(self._step, restart)

    @cached_property
    def _quick_step(self) -> tuple[Ints, Matrix]:
        """Each node's place in the order of the kernel, and the step in that order."""
        order = predictable_order(self._step)
        return np.argsort(order), as_matrix(self._step[order][:, order], np.float64)

    def without_links(self, links: Ints) -> Floats:
        """For up to 16 (phenotype, gene), a column each of the steady state from that phenotype without that link."""
        count, folds, (place, step) = self._step.shape[0], np.arange(len(links)), self._quick_step
        phenotype, gene = links.T
        others = self._links[phenotype].T.toarray()
        others[gene, folds] = 0
        restart = 0.5 * others / np.maximum(others.sum(axis=0), 1)
        restart[phenotype, folds] = 1 - restart.sum(axis=0)

        # Only the two ends of a removed link step differently, so one product serves every fold, plus corrections.
        corrections = []
        for end, other in ((phenotype, gene), (gene, phenotype)):
            removed = sparse.csc_array((np.ones(len(links)), (other, folds)), shape=(count, len(links)))
            stay, cross = _shares(self._within[end], self._across[end] - 1)
            old_stay, old_cross = _shares(self._within[end], self._across[end])
            linked = self._links[end].T
            change = self._layers[end].T * (stay - old_stay) + (linked - removed) * cross - linked * old_cross
            change = change.tocoo()
            change.sum_duplicates()
            corrections.append((place[change.row], change.col, change.data, place[end[change.col]]))

        state, moved = zero_rows(2, count, dtype=np.float64)
        nodes, lanes = restart.nonzero()
        sources, shares = (place[nodes], lanes), restart[nodes, lanes]
        state[sources] = shares
        for _ in range(STEPS):
            multiply(step, state, moved)
            for rows, columns, values, ends in corrections:
                moved[rows, columns] += values * state[ends, columns]
            moved *= 1 - RESTART
            moved[sources] += RESTART * shares
            state, moved = moved, state
        return state.take(place, axis=0)[:, : len(links)]


@prepared(others=1)
def restart_walk(network: PhenotypeNetwork) -> RestartWalk:
    return RestartWalk(network)


def _shares(within: Floats, across: Floats) -> tuple[Floats, Floats]:
    """The chance of a step, for each unit of weight in a node's layer and for each of its links."""
    crossing = np.where(across > 0, np.where(within > 0, CROSSING, 1.0), 0.0)
    return (1 - crossing) / np.where(within > 0, within, 1.0), crossing / np.maximum(across, 1)

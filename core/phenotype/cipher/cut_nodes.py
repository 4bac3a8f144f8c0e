"""Which nodes stay together when one is removed, for every node, from one depth-first search."""

import numpy as np
from scipy import sparse

from ...base.arrays import Mask


class CutNodes:
    """A subtree of the search falls off with its parent unless an edge leads from it to above that parent.

    Hopcroft and Tarjan, Commun. ACM 16 (1973).
    """

    def __init__(self, graph: sparse.csr_array) -> None:
        starts, neighbors, count = graph.indptr.tolist(), graph.indices.tolist(), graph.shape[0]
        # A node's subtree has the numbers from its own up to its `stop`. `low` is the least that an edge leads to.
        number, stop, low, root_of = ([-1] * count for _ in range(4))
        self._fall_off: dict[int, list[int]] = {}
        visited = 0
        for root in range(count):
            path = [(root, starts[root])] if number[root] < 0 else []
            while path:
                node, edge = path.pop()
                if number[node] < 0:
                    number[node], low[node], root_of[node], visited = visited, visited, root, visited + 1
                while edge < starts[node + 1] and number[neighbors[edge]] >= 0:
                    low[node], edge = min(low[node], number[neighbors[edge]]), edge + 1
                if edge < starts[node + 1]:
                    path += [(node, edge + 1), (neighbors[edge], starts[neighbors[edge]])]
                    continue
                stop[node] = visited
                if path:
                    parent = path[-1][0]
                    low[parent] = min(low[parent], low[node])
                    if low[node] >= number[parent]:
                        self._fall_off.setdefault(parent, []).append(node)
        self._number, self._stop, self._root_of = np.array(number), stop, root_of

    def beside(self, node: int, *, without: int) -> Mask:
        """The nodes that this one reaches, itself included, when the other is removed."""
        reached = self._subtree(self._root_of[node])
        reached[without] = False
        for child in self._fall_off.get(without, []):
            part = self._subtree(child)
            if part[node]:
                return part
            reached &= ~part
        return reached

    def _subtree(self, node: int) -> Mask:
        return (self._number >= self._number[node]) & (self._number < self._stop[node])

import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from isinglass.core.phenotype.cipher.cut_nodes import CutNodes


@given(st.integers(2, 14), st.integers(0, 22), st.integers(0, 10**6))
def test_it_agrees_with_removing_each_node(count, edges, seed):
    graph = nx.gnm_random_graph(count, edges, seed)
    cuts = CutNodes(nx.to_scipy_sparse_array(graph))
    for removed in graph:
        rest = graph.subgraph({*graph} - {removed})
        for node in rest:
            assert {*np.flatnonzero(cuts.beside(node, without=removed))} == nx.node_connected_component(rest, node)

"""The module as GraphML and as Cytoscape JSON, with the positions of the picture."""

import io
import json
from typing import Any

from ..figures.scenes import module_scene
from ..rfim.curve import Module

ATTRIBUTES = ["p", "degree", "local_field", "entry_field", "submodule", "community"]


def _nodes(module: Module) -> dict[str, dict[str, Any]]:
    """Genes past the drawing cap have no place in the picture, and go in rows beneath it."""
    xy = module_scene(module.curve).layout.xy
    below = float(xy[:, 1].max()) + 100
    nodes = {}
    for place, row in enumerate(module.to_frame().head(module.size).to_dict("records")):
        line, column = divmod(place - len(xy), 80)
        x, y = xy[place].tolist() if place < len(xy) else (20.0 * column, below + 20.0 * line)
        nodes[row["gene"]] = {"name": row["gene"], **{key: row[key] for key in ATTRIBUTES}, "x": x, "y": y}
    return nodes


def to_graphml(module: Module) -> bytes:
    import networkx as nx

    graph = nx.Graph(name=module.study.scores.name, model=module.curve.label, field=module.field)
    graph.add_nodes_from(_nodes(module).items())
    graph.add_weighted_edges_from(module.edge_frame().itertuples(index=False), weight="coupling")
    content = io.BytesIO()
    nx.write_graphml(graph, content)
    return content.getvalue()


def to_cytoscape_json(module: Module) -> bytes:
    """The .cyjs format, which Cytoscape opens with File ▸ Import ▸ Network from File."""
    nodes = [
        {"position": {"x": data.pop("x"), "y": data.pop("y")}, "data": {"id": gene, **data}}
        for gene, data in _nodes(module).items()
    ]
    edges = [
        {"data": {"source": a, "target": b, "coupling": coupling}}
        for a, b, coupling in module.edge_frame().itertuples(index=False)
    ]
    network = {"data": {"name": module.study.scores.name}, "elements": {"nodes": nodes, "edges": edges}}
    return json.dumps(network).encode()

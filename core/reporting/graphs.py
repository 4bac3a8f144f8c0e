"""The module as GraphML and as Cytoscape JSON, with every layer's columns and the positions of the picture."""

import json
import re
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pandas as pd

from ..analysis.analysis import Analysis
from ..analysis.results import EVERYTHING, result
from .plots.module_scene import module_scene
from .plots.on_screen import place as placed

GRAPHML_TYPES = {bool: "boolean", int: "long", float: "double", str: "string"}
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Cytoscape gives these names a meaning of its own.
RESERVED = ["id", "name", "x", "y", "parent", "selected", "SUID"]
ROOM_PER_GENE = 80.0  # the side of its square, in pixels
Attributes = dict[str, Any]


@result(EVERYTHING)
def _nodes(analysis: Analysis) -> dict[str, Attributes]:
    """Genes past the drawing cap have no place in the picture, and go in rows beneath it."""
    side = ROOM_PER_GENE * np.clip(analysis.module.size, 50, 2000) ** 0.5
    xy = placed(module_scene(analysis), (side, side)).xy
    below = float(xy[:, 1].max(initial=0)) + 100
    genes = analysis.genes.head(analysis.module.size).drop(columns="in_module")
    nodes = {}
    for place, row in enumerate(genes.rename(columns={name: f"{name}_" for name in RESERVED}).to_dict("records")):
        line, column = divmod(place - len(xy), 80)
        x, y = xy[place].tolist() if place < len(xy) else (20.0 * column, below + 20.0 * line)
        gene = row.pop("gene")
        nodes[gene] = {"name": gene, **{key: value for key, value in row.items() if pd.notna(value)}, "x": x, "y": y}
    return nodes


def _edges(analysis: Analysis) -> list[tuple[str, str, Attributes]]:
    return [
        (row.pop("gene_a"), row.pop("gene_b"), {key: value for key, value in row.items() if pd.notna(value)})
        for row in analysis.module.edge_frame().to_dict("records")
    ]


def _xml_text(value: Any) -> str:
    """XML 1.0 cannot hold most control characters, even escaped, so they are spelled out."""
    text = json.dumps(value) if isinstance(value, bool) else str(value)
    return NOT_IN_XML.sub(lambda found: ascii(found[0])[1:-1], text)


def to_graphml(analysis: Analysis) -> bytes:
    """The graph's own data comes first: after the edges, Cytoscape would give it to the last edge."""
    root = ElementTree.Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    graph = ElementTree.Element("graph", edgedefault="undirected")
    keys: dict[tuple[str, str], str] = {}

    def fill(element: ElementTree.Element, attributes: Attributes) -> None:
        for name, value in attributes.items():
            if (element.tag, name) not in keys:
                key = keys[element.tag, name] = f"d{len(keys)}"
                declared = {"for": element.tag, "attr.name": _xml_text(name), "attr.type": GRAPHML_TYPES[type(value)]}
                ElementTree.SubElement(root, "key", {"id": key, **declared})
            ElementTree.SubElement(element, "data", key=keys[element.tag, name]).text = _xml_text(value)

    fill(graph, {"name": analysis.scores.name, "model": analysis.curve.label, "field": float(analysis.module.field)})
    for gene, attributes in _nodes(analysis).items():
        fill(ElementTree.SubElement(graph, "node", id=_xml_text(gene)), attributes)
    for a, b, attributes in _edges(analysis):
        fill(ElementTree.SubElement(graph, "edge", source=_xml_text(a), target=_xml_text(b)), attributes)
    root.append(graph)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)


def to_cytoscape_json(analysis: Analysis) -> bytes:
    """The .cyjs format, which Cytoscape opens with File ▸ Import ▸ Network from File, keeping the positions."""
    nodes = [
        {"position": {"x": data.pop("x"), "y": data.pop("y")}, "data": data}
        for data in ({"id": gene, **attributes} for gene, attributes in _nodes(analysis).items())
    ]
    edges = [{"data": {"source": a, "target": b, **attributes}} for a, b, attributes in _edges(analysis)]
    network = {"data": {"name": analysis.scores.name}, "elements": {"nodes": nodes, "edges": edges}}
    return json.dumps(network).encode()

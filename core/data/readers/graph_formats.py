"""The general formats of an interactome: edge lists, SIF, GraphML and NetworkX graphs."""

import io
import re
from typing import Any
from xml.etree.ElementTree import ParseError

from .edge_collector import EdgeCollector
from .source import Source
from .table import Header, Table, number

END_WORD = r"(gene|protein|prot|node|interactor|symbol|id|name|entrez|ensembl|uniprot|ensg|official|preferred|vertex)+"
END_PATTERNS = [
    (rf"{END_WORD}(a|1)(id|symbol|name)?", rf"{END_WORD}(b|2)(id|symbol|name)?"),
    (rf"(source|from|src|bait)({END_WORD})?|u", rf"(target|to|dst|prey)({END_WORD})?|v"),
]
WEIGHT_KEYS = ("combinedscore", "score", "weight", "confidence")
SIF_RELATIONS = {"pp", "pd", "ppi", "interacts", "interacts with", "interacts_with", "interacts-with", "binds"}


def _end_columns(header: Header) -> list[int]:
    for first, second in END_PATTERNS:
        if (a := header.matching(first)) and (b := header.matching(second)):
            return [a[0], b[0]]
    return []


def has_edge_header(table: Table) -> Header | None:
    return table.header_where(_end_columns)


def is_sif(table: Table) -> bool:
    """SIF has no header and a relation in the middle, which may be a word or one constant such as 1."""
    if has_edge_header(table):
        return False
    rows = [cells for _, cells in table.head if len(cells) >= 3 and cells[2] and not cells[0].startswith("#")]
    middle = {cells[1].lower() for cells in rows[len(rows) // 2 :]}
    third_is_weight = any(re.fullmatch(r"\d*[.,]\d+", cells[2]) for cells in rows)
    constant = len(rows) > 20 and len(middle) == 1 and len({cells[2] for cells in rows}) > 10 and not third_is_weight
    return table.source.has_extension(".sif") or constant or (bool(middle) and middle <= SIF_RELATIONS)


def read_sif(table: Table, edges: EdgeCollector) -> None:
    for line, row in table.rows():
        cells = [cell.strip() for cell in row if cell.strip()]
        if not cells or cells[0].startswith("#"):
            continue
        edges.rows += 1
        if len(cells) == 2:
            raise table.source.error("a SIF row needs a gene, a relation and its partners, or one gene alone.", line)
        edges.node(cells[0])
        for partner in cells[2:]:
            edges.add(line, cells[0], partner)


def read_edge_list(table: Table, edges: EdgeCollector) -> None:
    header = has_edge_header(table) or _unusual_header(table) or table.no_header()
    start = int(not header.names[0])  # an unnamed first column holds row numbers
    ends = _end_columns(header) or [start, start + 1]
    if ends[1] >= len(header.names):
        raise table.source.error("has one column of genes, and an edge list needs two.")
    weight = header.find(*WEIGHT_KEYS)
    if weight is None and ends == [0, 1] and len(header.names) == 3:
        weight = 2 if all(number(value) is not None for value in table.sample(header, 2)) else None
    edges.columns = {"genes": ", ".join(header.label(column) for column in ends)}
    if weight is not None:
        edges.columns["weight"] = header.label(weight)
    for line, cells in table.records(header, ends if weight is None else [*ends, weight]):
        edges.rows += 1
        if weight is None or edges.passes(line, cells[2]):
            edges.add(line, cells[0], cells[1])


def _unusual_header(table: Table) -> Header | None:
    """A first row with a word over a column of numbers, or no name over the row numbers, is a header."""
    start = table.no_header().line + 1

    def over_numbers(row: Header, column: int) -> bool:
        values = table.sample(row, column)
        return number(row.names[column]) is None and len(values) > 1 and all(number(v) is not None for v in values)

    return table.header_where(
        lambda row: row.line == start and (not row.names[0] or any(over_numbers(row, c) for c in range(len(row.names))))
    )


def is_graphml(source: Source) -> bool:
    return "<graphml" in "".join(source.head[:20])


def read_graphml(source: Source, edges: EdgeCollector) -> None:
    import networkx as nx  # a fifth of a second that the other formats need not pay

    try:
        graph = nx.read_graphml(io.BytesIO(source.document()))
    except (ParseError, nx.NetworkXError, ValueError, KeyError) as problem:
        raise source.error(f"is not valid GraphML ({problem}). Export it again.") from None
    # Cytoscape and igraph number their nodes and keep the gene in an attribute.
    if all(re.fullmatch(r"n?\d+", node) for node in graph):
        names = nx.get_node_attributes(graph, "name") or nx.get_node_attributes(graph, "label")
        graph = nx.relabel_nodes(graph, names)
    read_graph(graph, edges)


def read_graph(graph: Any, edges: EdgeCollector) -> None:
    for node in graph:
        edges.node(str(node))
    for a, b, attributes in graph.edges(data=True):
        edges.rows += 1
        weight = attributes.get("weight", attributes.get("score"))
        if weight is None or edges.passes(edges.rows, str(weight)):
            edges.add(edges.rows, str(a), str(b))

"""The interactome formats. Each reader feeds the pairs of genes that it finds to an `EdgeCollector`."""

from __future__ import annotations

import io
import math
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import ParseError

from ...errors import ChoiceNeeded, InputError
from .. import limits
from ..datasets import LeftOut
from .source import Source
from .table import MISSING, Header, Table, number

STRING_CUT_OFF = 0.7
END_WORD = r"(gene|protein|prot|node|interactor|symbol|id|name|entrez|ensembl|uniprot|ensg|official|preferred|vertex)+"
END_PATTERNS = [
    (rf"{END_WORD}(a|1)(id|symbol|name)?", rf"{END_WORD}(b|2)(id|symbol|name)?"),
    (rf"(source|from|src|bait)({END_WORD})?|u", rf"(target|to|dst|prey)({END_WORD})?|v"),
]
WEIGHT_KEYS = ("combinedscore", "score", "weight", "confidence")
SIF_RELATIONS = {"pp", "pd", "ppi", "interacts", "interacts with", "interacts_with", "interacts-with", "binds"}


@dataclass
class EdgeCollector:
    """Edges as they are read, with the user's options and the count of rows that each rule left out."""

    file: str
    min_score: float | None = None
    organism: str | None = None
    info: Source | None = None

    index: dict[str, int] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    ends: dict[str, array[int]] = field(default_factory=lambda: defaultdict(lambda: array("i")))
    dropped: Counter[str] = field(default_factory=Counter)
    left_out: LeftOut = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    rows: int = 0
    weighted: bool = False

    def node(self, name: str) -> int:
        if name not in self.index:
            limits.check(len(self.index) + 1, limits.GENES, "genes", self.file)
            self.index[name] = len(self.index)
        return self.index[name]

    def add(self, line: int, a: str, b: str, taxon: str = "") -> None:
        index, ends = self.index, self.ends[taxon]
        if a not in index or b not in index:
            if a.lower() in MISSING or b.lower() in MISSING:
                self.left_out.append((line, f"{a} {b}".strip(), "an end of the edge is missing"))
                return
            self.node(a)
            self.node(b)
        ends.append(index[a])
        ends.append(index[b])
        if len(ends) > 2 * limits.EDGES:
            limits.check(len(ends) // 2, limits.EDGES, "edges", self.file, "Raise the score cut-off.")

    def passes(self, line: int, text: str, full_score: float = 1.0) -> bool:
        """Whether an edge's weight reaches the cut-off, if there is one."""
        self.weighted = True
        if self.min_score is None:
            return True
        score = number(text)
        if score is None:
            raise InputError(f"{self.file}, line {line:,}: the edge weight {text[:40]!r} is not a number.")
        if score / full_score >= self.min_score:
            return True
        self.dropped["with no score" if math.isnan(score) else "below the score cut-off"] += 1
        return False


Reader = Callable[[Table, Header, EdgeCollector], None]


def special_format(table: Table) -> tuple[str, Reader, Header] | None:
    """The database export that the table is, if any: its name, its reader and its header."""
    if header := table.header_where(lambda row: "combinedscore" in row.keys and row.find("protein1", "node1") == 0):
        return "STRING", read_string, header
    if header := table.header_where(lambda row: {"officialsymbolinteractora", "experimentalsystemtype"} <= {*row.keys}):
        return "BioGRID tab3", read_biogrid, header
    for _, cells in table.head[:10]:
        if len(cells) >= 15 and cells[9].lower().startswith("taxid:"):
            return "MITAB", read_mitab, _mitab_header(table)
        if len(cells) == 8 and re.fullmatch(r"\d+ [NXY]P_\S+", f"{cells[1]} {cells[2]}".upper()):
            return "HPRD", read_hprd, table.no_header(filled=6)
    return None


def _mitab_header(table: Table) -> Header:
    return table.header_where(lambda row: row.keys[0].endswith("interactora")) or table.no_header(filled=11)


def string_info_header(table: Table) -> Header | None:
    ids = ("stringproteinid", "proteinexternalid")
    return table.header_where(lambda row: "preferredname" in row.keys and row.find(*ids) is not None)


def read_string(table: Table, header: Header, edges: EdgeCollector) -> None:
    score = header.keys.index("combinedscore")
    edges.columns = {"genes": f"{header.label(0)}, {header.label(1)}", "weight": header.label(score)}
    # The download files score from 0 to 1,000 and the web export from 0 to 1; a cut-off may be given either way.
    full_score = 1000 if any((number(value) or 0) > 1 for value in table.sample(header, score)) else 1
    cut_off = STRING_CUT_OFF if edges.min_score is None else edges.min_score
    edges.min_score = cut_off / 1000 if cut_off > 1 else cut_off
    first = "".join(table.sample(header, 0)[:1])
    taxon = match[1] if (match := re.match(r"(\d+)\.\D", first)) else ""
    names = _string_names(edges.info) if edges.info else {}
    if first.upper().startswith("9606.ENSP") and not names:
        raise table.source.error(
            "names proteins by STRING id. Give STRING's 9606.protein.info file with it "
            "(in the command: --network-info, or the same folder; in the browser: choose both files)."
        )
    if names and taxon and not any(protein in names for protein in table.sample(header, 0)):
        raise table.source.error("has none of the proteins of its info file. Use both from one organism and release.")
    too_low: set[str] = set()  # a thousand distinct scores serve millions of rows
    below = 0
    for line, (a, b, text) in table.records(header, [0, 1, score]):
        edges.rows += 1
        if text in too_low:
            below += 1
        elif edges.passes(line, text, full_score):
            edges.add(line, names.get(a, a), names.get(b, b), taxon)
        elif text.isdecimal():
            too_low.add(text)
    edges.dropped["below the score cut-off"] += below
    proteins = names or {name: name for name in edges.index if taxon}
    edges.aliases = {name: protein.partition(".")[2] for protein, name in proteins.items()}


def _string_names(info: Source) -> dict[str, str]:
    table = Table(info)
    header = string_info_header(table)
    if header is None:
        raise info.error("is not a STRING protein.info file: it has no preferred_name column.")
    names = {}
    quoted = table.separator != "\t"
    for _, (protein, name) in table.records(header, [0, header.keys.index("preferredname")], quoted=quoted):
        names[protein] = name
        limits.check(len(names), limits.GENES, "proteins", info.name, "Use the file of one organism.")
    return names


def _is_quoted(table: Table) -> bool:
    """Database exports have stray quotation marks; only a spreadsheet's copy of one quotes its cells."""
    return table.separator != "\t" or any(line.startswith('"') for line in table.source.head)


def read_biogrid(table: Table, header: Header, edges: EdgeCollector) -> None:
    stems = ("officialsymbol", "entrezgene", "systematicname")
    wanted = [header.find(f"{stem}interactor{end}") for stem in stems for end in "ab"]
    wanted += [header.find(f"organismidinteractor{end}", f"organisminteractor{end}") for end in "ab"]
    wanted += [header.find("experimentalsystemtype"), header.find("score")]
    columns = [column for column in wanted if column is not None]
    if len(columns) < len(wanted):
        raise table.source.error("lacks some of BioGRID's tab3 columns. Use the file as BioGRID wrote it.")
    edges.columns = {"genes": f"{header.label(columns[0])}, {header.label(columns[1])}"}
    for line, cells in table.records(header, columns, quoted=_is_quoted(table)):
        a, b, entrez_a, entrez_b, systematic_a, systematic_b, taxon, taxon_b, system, score = cells
        edges.rows += 1
        if system.lower() != "physical":
            edges.dropped["genetic, not physical"] += 1
        elif taxon != taxon_b:
            edges.dropped["between two organisms"] += 1
        elif edges.passes(line, score):
            edges.add(line, a, b, taxon)
            other_ids = (entrez_a, entrez_b) if taxon == "9606" else (systematic_a, systematic_b)
            edges.aliases.update({f"{taxon}:{name}": alias for name, alias in zip((a, b), other_ids, strict=True)})


def read_mitab(table: Table, header: Header, edges: EdgeCollector) -> None:
    negative = [35] if len(header.names) > 35 else []
    edges.columns = {"genes": "the gene name among the aliases, or else the interactor's id"}
    for line, cells in table.records(header, [0, 1, 4, 5, 9, 10, 11, 14, *negative], quoted=_is_quoted(table)):
        edges.rows += 1
        taxa = [match[1] if (match := re.match(r"taxid:(\d+)", cell.lower())) else "" for cell in cells[4:6]]
        score = re.search(r"score:([\d.]+)", cells[7])
        if cells[8:] and cells[8].lower() == "true":
            edges.dropped["negative results"] += 1
        elif "genetic" in cells[6].lower():
            edges.dropped["genetic, not physical"] += 1
        elif not taxa[0] or taxa[0] != taxa[1]:
            edges.dropped["between two organisms, or with a molecule of none"] += 1
        elif edges.passes(line, score[1] if score else ""):
            ids = [cell.split("|")[0].partition(":")[2].strip('"') for cell in cells[:2]]
            named = [re.search(r':"?([^|:"(]+)"?\(gene name\)', cell) for cell in cells[2:4]]
            a, b = (match[1] if match else accession for match, accession in zip(named, ids, strict=True))
            edges.add(line, a, b, taxa[0])
            edges.aliases.update({f"{taxa[0]}:{a}": ids[0], f"{taxa[0]}:{b}": ids[1]})


def read_hprd(table: Table, header: Header, edges: EdgeCollector) -> None:
    edges.columns = {"genes": "column 1, column 4"}
    for line, (a, id_a, b, id_b) in table.records(header, [0, 1, 3, 4]):
        edges.rows += 1
        edges.add(line, f"HPRD{id_a}" if a == "-" else a, f"HPRD{id_b}" if b == "-" else b, "9606")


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


def choose_taxon(edges: EdgeCollector) -> str:
    """The organism asked for, or else the one with most edges."""
    counts = {taxon: len(ends) // 2 for taxon, ends in sorted(edges.ends.items()) if ends}
    if edges.organism and "" not in counts and edges.organism not in counts:
        raise ChoiceNeeded(f"{edges.file} has no edge of NCBI taxon {edges.organism}.", "organism", list(counts))
    taxon = edges.organism if edges.organism in counts else max(counts, key=counts.__getitem__)
    if others := sum(counts.values()) - counts[taxon]:
        edges.dropped[f"of other organisms than NCBI taxon {taxon}"] = others
    return taxon

"""Mouse genes: telling them from human ones, and their human orthologs."""

import re
from collections.abc import Container, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from ..base.prepared import prepared
from .built_in_tables import mouse_orthologs

ORTHOLOG = "the human ortholog of a mouse gene"
NO_ORTHOLOG = "a mouse gene without a human ortholog"
SEVERAL_ORTHOLOGS = "a mouse gene with several equally likely human orthologs"
UNKNOWN_IN_MOUSE = "not a current symbol or Ensembl id of a mouse gene"
LOST = (NO_ORTHOLOG, SEVERAL_ORTHOLOGS, UNKNOWN_IN_MOUSE)
TITLE_CASE = re.compile(r"(?!C[\dXY]+orf)[A-Z][\d-]*[a-z]")
# No human gene is written so. It spares a human study the reading of the table.
MOUSE_FORM = re.compile(rf"{TITLE_CASE.pattern}|ENSMUSG|mt-[A-Z]|H2-[A-Z]|\w+Rik")
VERSION = re.compile(r"(?<=^ENSMUSG\d{11})\.\d+$")


@prepared()
def _by_name() -> dict[str, tuple[str, str]]:
    """The mouse symbol and the orthologs of each id and symbol. Of genes that share a symbol, one with orthologs."""
    table = mouse_orthologs().sort_values("human", key=lambda human: human != "", kind="stable")
    ids, symbols, human = (table[column].tolist()[::-1] for column in ("mouse_id", "mouse_symbol", "human"))
    genes: dict[str, tuple[str, str]] = {}
    for mouse_id, symbol, orthologs in zip(ids, symbols, human, strict=True):
        for name in filter(None, (mouse_id, symbol)):
            if name not in genes or genes[name][1] == orthologs:
                genes[name] = symbol or mouse_id, orthologs
    return genes


def _find(identifier: str) -> tuple[str, str] | None:
    return _by_name().get(VERSION.sub("", identifier))


def _listed(names: Sequence[str]) -> set[str]:
    """Those that name a mouse gene. A human study with one odd name asks this too, and must not wait for an index."""
    plain = {name: VERSION.sub("", name) for name in names if name}
    wanted = pa.array(plain.values(), pa.large_string())
    columns = (pa.array(mouse_orthologs()[column]) for column in ("mouse_id", "mouse_symbol"))
    found = {name for column in columns for name in column.filter(pc.is_in(column, wanted)).to_pylist()}
    return {name for name in plain if plain[name] in found}


def orthologs_of(identifier: str) -> list[str] | None:
    """The human symbols for a mouse symbol or Ensembl id; None if it is neither."""
    found = _find(identifier)
    return None if found is None else [symbol for symbol in found[1].split("|") if symbol]


def mouse_symbol(identifier: str) -> str:
    found = _find(identifier)
    return found[0] if found else identifier


@prepared()
def mouse_symbols_by_human() -> dict[str, list[str]]:
    symbols: dict[str, list[str]] = {}
    for symbol, human in mouse_orthologs().drop_duplicates("mouse_id")[["mouse_symbol", "human"]].to_numpy():
        if symbol and human:
            symbols.setdefault(human, []).append(symbol)
    return symbols


def are_mouse_genes(names: Sequence[str], human_symbols: Container[str]) -> bool:
    """Whether most are mouse genes. Human symbols in title case give themselves away by such names as Tp53."""
    if not any(map(MOUSE_FORM.match, names)):
        return False
    listed = _listed(names)
    in_mouse = [name for name in names if name in listed]
    only_mouse = sum(name.upper() not in human_symbols for name in in_mouse)
    only_human = sum(name.upper() in human_symbols for name in filter(TITLE_CASE.match, names) if name not in listed)
    return len(in_mouse) > len(names) / 2 and only_mouse >= only_human

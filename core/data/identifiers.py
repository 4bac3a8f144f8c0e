"""Gene identifiers: from whatever a file uses to one name for each gene."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.extensions import ExtensionArray

from ..base.arrays import Ints, Mask
from ..base.prepared import prepared
from .built_in_tables import gene_table, retired_ids
from .datasets import GeneTable, Network
from .mouse import NO_ORTHOLOG, ORTHOLOG, SEVERAL_ORTHOLOGS, TITLE_CASE, UNKNOWN_IN_MOUSE, are_mouse_genes, orthologs_of

HUMAN = "9606"
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mrz|mär|okt|dez)[a-z]*\.?"
DATE = re.compile(
    rf"\d{{1,2}}[-/. ]+{MONTH}([-/ ]\d{{2,4}})?|{MONTH}[-/ ]\d\d|\d{{1,4}}([-/.])\d{{1,2}}\4\d{{1,4}}( [\d:]+)?",
    re.IGNORECASE,
)
DATE_SERIALS = range(35_000, 50_000)  # the numbers that a spreadsheet keeps for the years 1995 to 2036
DECORATION = re.compile(
    r"(?:NCBIGENE:|ENTREZ:|GENEID:)?(\d+)(?:\.0)?|(?:[\w.-]+\()?(ENSG\d+)(?:\.\d+)?(?:_PAR_Y|_\d+|\))?|"
    r"(?:UNIPROTKB:|SP\||TR\|)?([A-Z]\d[A-Z\d]{3}\d(?:[A-Z\d]{4})?)(?:-\d+)?(?:\|\w+)?"
)
# MaxQuant and GEO name the genes that one measurement cannot tell apart in one cell.
GROUP_SEPARATOR = re.compile(r";|///|,")
# The other sorts of identifier, in order of precedence, with their columns and the form that they have.
TIERS = [
    (how, column, re.compile(form).match)
    for how, column, form in [
        ("Entrez id", "entrez_id", r"\d+$"),
        ("Ensembl id", "ensembl_gene_id", "ENSG"),
        ("retired Ensembl id", "ensembl_id", "ENSG"),
        ("HGNC id", "hgnc_id", "HGNC:"),
        ("previous symbol", "prev_symbol", ""),
        ("UniProt id", "uniprot_ids", r"[A-Z]\d[A-Z\d]{3}\d"),
        ("alias", "alias_symbol", ""),
    ]
]
SYMBOL_TIERS = ("previous symbol", "alias")
TAXON_OR_VERSION = re.compile(r"^\d+\.(?=\D)|(ENS[A-Z]{0,8}\d+)\.\d+$")
DAMAGED = "a date, probably a symbol that a spreadsheet changed; it is not guessed"


class Match(NamedTuple):
    """The name used for an identifier ("" if it cannot be used), how it was found, and whether it was recognized."""

    gene: str
    how: str
    known: bool


class Style(NamedTuple):
    """How a column names its genes. Among `symbols`, a number that may be a spreadsheet's date is no Entrez id."""

    mouse: bool
    title_case: bool
    symbols: bool

    @classmethod
    def of(cls, sample: Sequence[str]) -> "Style":
        return cls(are_of_mouse(sample), in_title_case(sample), sum(map(str.isdecimal, sample)) <= len(sample) / 2)


class GeneIndex:
    """Every identifier in HGNC's table. An approved symbol beats a previous one, which beats an alias."""

    def __init__(self, genes: GeneTable) -> None:
        self._table = genes.table
        self._symbols = self._table["symbol"].tolist()
        self.approved = dict(zip(self._table["symbol"].str.upper().tolist(), self._symbols, strict=True))
        self._tiers: dict[str, dict[str, str]] = {}

    @cached_property
    @prepared()
    def descriptions(self) -> dict[str, str]:
        return dict(zip(self._symbols, self._table["name"].tolist(), strict=True))

    @cached_property
    @prepared()
    def entrez(self) -> dict[str, str]:
        return dict(zip(self._symbols, self._table["entrez_id"].tolist(), strict=True))

    @cached_property
    @prepared()
    def ensembl(self) -> dict[str, str]:
        return dict(zip(self._symbols, self._table["ensembl_gene_id"].tolist(), strict=True))

    def _tier(self, column: str) -> dict[str, str]:
        if column not in self._tiers:
            self._tiers[column] = self._symbols_by(column)
        return self._tiers[column]

    @prepared()
    def _symbols_by(self, column: str) -> dict[str, str]:
        """Each identifier's symbol; several symbols, joined by a tab, where genes share it."""
        table = self._table
        if column == "ensembl_id":
            table = retired_ids()[retired_ids()["symbol"].isin(table["symbol"])]
        table = table.loc[table[column] != "", ["symbol", column]]
        cells = pc.split_pattern(pa.array(table[column].str.upper()), "|")
        symbols = table["symbol"].array.take(np.asarray(pc.list_parent_indices(cells))).tolist()
        index: dict[str, str] = {}
        for key, symbol in zip(pc.list_flatten(cells).to_pylist(), symbols, strict=True):
            if index.setdefault(key, symbol) != symbol:
                index[key] += f"\t{symbol}"
        return index

    def _look_up(self, identifier: str) -> tuple[str, list[str]]:
        """The first sort of identifier that this one is, and the genes that have it."""
        key = identifier.upper()
        if key in self.approved:
            return "approved symbol", [self.approved[key]]
        plain = DECORATION.fullmatch(key)
        for candidate in (key, plain[plain.lastindex or 0]) if plain else (key,):
            for how, column, has_form in TIERS:
                if has_form(candidate) and (found := self._tier(column).get(candidate)):
                    return how, found.split("\t")
        return "not in the gene table", []

    def are_approved(self, identifiers: ExtensionArray) -> Mask:
        return pc.is_in(pa.array(identifiers), pa.array(self._table["symbol"])).to_numpy(zero_copy_only=False)

    def of_entrez(self, identifiers: list[str]) -> list[str]:
        """The symbol of each that is one gene's Entrez id, and "" for the others."""
        tier = self._tier("entrez_id")
        return ["" if "\t" in (symbol := tier.get(identifier, "")) else symbol for identifier in identifiers]

    def genes_called(self, identifier: str) -> list[str]:
        """The approved symbols that an identifier stands for: none, one, or all that share it."""
        return self._look_up(identifier)[1]

    def match(self, identifier: str, *, approved_only: bool = False) -> Match:
        if symbol := self.approved.get(identifier):
            return Match(symbol, "approved symbol", True)
        how, genes = self._look_up(identifier)
        if approved_only and how in SYMBOL_TIERS:
            return Match(identifier, f"a name in title case, not taken for a human {how}", False)
        if len(genes) > 1:
            return Match(identifier, f"an ambiguous {how} ({', '.join(genes[:5])})", False)
        return Match(genes[0] if genes else identifier, how, bool(genes))

    @cached_property
    @prepared()
    def entrez_numbers(self) -> Ints:
        ids = self._table["entrez_id"]
        return np.sort(pc.cast(pa.array(ids[ids.str.isdecimal()]), pa.int64()))


@prepared(others=2)
def gene_index(genes: GeneTable) -> GeneIndex:
    return GeneIndex(genes)


def built_in_index() -> GeneIndex:
    return gene_index(gene_table())


class Naming:
    """The one rule that names the genes of an interactome and of everything joined to it.

    Human identifiers become approved symbols, and on a human interactome mouse genes become their orthologs. For
    another organism's interactome, and for names that HGNC lacks, the interactome's own names count, in any case and by
    their second identifier too. With `keep_ids`, nothing is changed.
    """

    def __init__(self, network: Network, index: GeneIndex, *, keep_ids: bool) -> None:
        self.index = index
        self.keep_ids = keep_ids
        ids, aliases = network.nodes["id"].tolist(), network.nodes["alias"].tolist()
        self.human = network.taxon == HUMAN if network.taxon else not network.numbered and _looks_human(ids, index)
        self._own = {} if keep_ids else _other_spellings(ids, aliases)
        # Case tells some of another organism's genes apart, as Dl from dl in the fly.
        if keep_ids or not self.human:
            self._own |= {gene: gene for gene in ids}
        self.nodes = self.match_rows([ids, aliases] if self.human and not keep_ids and any(aliases) else [ids])

    def _match(self, identifier: str, style: Style) -> Match:
        if not identifier:
            return Match("", "missing", False)
        if self.keep_ids:
            return Match(identifier, "kept as it is", identifier in self._own)
        if style.symbols and len(identifier) == 5 and identifier.isdecimal() and int(identifier) in DATE_SERIALS:
            return Match("", DAMAGED, False)
        if not self.human:
            found = Match(identifier, "not in the interactome", False)
        elif (found := self._human_gene(identifier, style)).known:
            return found
        if DATE.fullmatch(identifier):
            return Match("", DAMAGED, False)
        own = self._own.get(identifier) or self._own.get(TAXON_OR_VERSION.sub(r"\1", identifier.upper()))
        if own and not (self.human and style.mouse):
            return (
                self.index.match(own, approved_only=style.title_case)
                if self.human
                else Match(own, "as in the interactome", True)
            )
        if (leading := leading_gene(identifier)) != identifier:
            found = self._match(leading, style)
            return found._replace(how="the leading gene of a group") if found.known else found
        return found

    def _human_gene(self, identifier: str, style: Style) -> Match:
        if not style.mouse:
            return self.index.match(identifier, approved_only=style.title_case)
        orthologs = orthologs_of(identifier)
        if orthologs is None:
            # A human gene among the mouse's, such as a transgene, must be written exactly so.
            is_human = self.index.approved.get(identifier) == identifier or identifier.startswith("ENSG")
            return self.index.match(identifier) if is_human else Match("", UNKNOWN_IN_MOUSE, False)
        if len(orthologs) != 1:
            return Match("", SEVERAL_ORTHOLOGS if orthologs else NO_ORTHOLOG, False)
        return Match(self.index.match(orthologs[0]).gene, ORTHOLOG, True)

    def match(self, identifiers: Sequence[str]) -> list[Match]:
        style = Style.of(_sample(identifiers))
        return [self._match(name, style) for name in identifiers]

    def match_rows(self, columns: Sequence[Sequence[str] | pd.Series]) -> pd.DataFrame:
        """For rows with several identifiers, the first that is recognized: columns input_id, gene, how and known."""
        chosen, *others = map(self._match_column, columns)
        for other in others:
            better = ~chosen["known"] & (other["known"] | ((other["gene"] != "") & (chosen["gene"] == "")))
            chosen.loc[better] = other[better]
        return chosen

    def _match_column(self, column: Sequence[str] | pd.Series) -> pd.DataFrame:
        codes, distinct = pd.factorize(pd.array(column, dtype="str"))
        style = Style.of(list(_sample(distinct)))
        genes, hows = distinct.to_numpy(object, copy=True), np.full(len(distinct), "approved symbol", object)
        # The usual sorts of identifier are matched all at once.
        known = self.index.are_approved(distinct) & self.human & (not self.keep_ids and not style.mouse)
        if self.human and not self.keep_ids and not style.symbols:
            symbols = np.array(self.index.of_entrez(genes.tolist()), dtype=object)
            by_number = symbols != ""
            genes[by_number], hows[by_number], known[by_number] = symbols[by_number], "Entrez id", True
        for row in np.flatnonzero(~known).tolist():
            genes[row], hows[row], known[row] = self._match(genes[row], style)
        texts = {"input_id": distinct, "gene": pd.array(genes, dtype="str"), "how": pd.array(hows, dtype="str")}
        return pd.DataFrame(texts | {"known": known}).take(codes).reset_index(drop=True)

    def names(self, identifiers: Iterable[str]) -> list[str]:
        identifiers = list(identifiers)
        style = Style.of(_sample(identifiers))
        approved = self.index.approved if self.human and not self.keep_ids and not style.mouse else {}
        return [approved.get(name) or self._match(name, style).gene for name in identifiers]

    def is_foreign(self, identifiers: list[str], shared: int, among: int) -> bool:
        """Whether these are another organism's identifiers, which match by coincidence as many yeast names do.

        `shared` of them were found `among` that many genes.
        """
        few = len(identifiers) >= 200 and 0 < shared < min(len(identifiers), among) / 2
        if not few or self.keep_ids or (self.human and are_of_mouse(identifiers)):
            return False
        return _looks_human(identifiers, self.index) != self.human

    def symbols(self, genes: Iterable[str]) -> list[str]:
        """The approved symbols of named genes, by which positions and descriptions are looked up; "" if none."""
        approved, genes = self.index.approved, genes.tolist() if isinstance(genes, pd.Index | pd.Series) else genes
        return [approved.get(gene) or self._other_symbol(gene) if self.human else "" for gene in genes]

    def _other_symbol(self, gene: str) -> str:
        found = self.index.match(gene)
        return found.gene if found.known else ""


def _sample(identifiers: Sequence[str]) -> Sequence[str]:
    return identifiers[:: max(1, len(identifiers) // 2000)]


def leading_gene(identifier: str) -> str:
    return next(filter(None, map(str.strip, GROUP_SEPARATOR.split(identifier))), identifier)


def are_of_mouse(identifiers: Sequence[str]) -> bool:
    return are_mouse_genes([leading_gene(name) for name in _sample(identifiers) if name], built_in_index().approved)


def in_title_case(identifiers: Sequence[str]) -> bool:
    """Whether a column is written like a rodent's symbols. Human aliases must not apply: the rat's Sis is no PDGFB."""
    sample = _sample(identifiers)
    return sum(bool(TITLE_CASE.match(name)) for name in sample) > max(1, len(sample) / 2)


def _other_spellings(ids: list[str], aliases: list[str]) -> dict[str, str]:
    spellings = {alias.upper(): gene for gene, alias in zip(ids, aliases, strict=True) if alias}
    return spellings | {gene.upper(): gene for gene in sorted(ids, reverse=True)}


def _looks_human(ids: list[str], index: GeneIndex) -> bool:
    """Most mouse symbols are human ones in another case, so title case needs nearly all of them to be recognized."""
    sample = _sample(sorted(ids))
    recognized = sum(index.match(gene).known for gene in sample) / max(1, len(sample))
    return recognized >= (0.97 if in_title_case(sample) else 0.5) and not are_of_mouse(sample)


@prepared(others=4)
def naming_for(network: Network, genes: GeneTable, keep_ids: bool) -> Naming:
    return Naming(network, gene_index(genes), keep_ids=keep_ids)


@prepared(others=2)
def human_naming(genes: GeneTable) -> Naming:
    """The rule for human genes alone, before any interactome is chosen."""
    nodes = pd.DataFrame({"id": [], "alias": []}, dtype=str)
    empty = Network(name="", reading=genes.reading, nodes=nodes, edges=pd.DataFrame(), taxon=HUMAN)
    return Naming(empty, gene_index(genes), keep_ids=False)

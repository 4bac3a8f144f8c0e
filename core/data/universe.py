"""The genes that an analysis works on."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np

from ..base.arrays import Floats, Ints, Names
from .built_in_tables import gene_locations, genetic_map
from .genome import Positions
from .identifiers import Naming

# Chromosomes are laid end to end this many centimorgans apart.
MAP_SPAN = 1000


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Universe:
    """Genes in alphabetical order, so that no result depends on the order of a file's rows."""

    genes: Names
    naming: Naming
    positions: Positions

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {gene: row for row, gene in enumerate(self.genes)}

    @cached_property
    def centimorgans(self) -> Floats:
        """Each gene's start on the genetic map, rising along the genome; NaN beyond the map, or in another organism."""
        places, positions = np.full(len(self.genes), np.nan), self.positions
        if self.naming.human:
            for index, (chromosome, points) in enumerate(genetic_map().groupby("chromosome", sort=False)):
                genes = np.flatnonzero(positions.chromosome == chromosome)
                on_map = np.interp(positions.start[genes], points["position"], points["centimorgans"], np.nan, np.nan)
                places[genes] = MAP_SPAN * index + on_map
        return places

    def locate(self, identifiers: Iterable[str]) -> Ints:
        """The row of each identifier's gene, or −1."""
        return self.rows_of(self.naming.names(identifiers))

    def rows_of(self, names: list[str]) -> Ints:
        """The same for genes that `naming` has named already."""
        return np.fromiter(map(self._row_of.get, names, repeat(-1)), np.int64, len(names))

    def find(self, identifiers: Iterable[str]) -> Ints:
        """The rows of those genes that are here, each once."""
        rows = self.locate(identifiers)
        return np.unique(rows[rows >= 0])

    def description(self, gene: str) -> str:
        return self.naming.index.descriptions.get(self.naming.symbols([gene])[0], "")


def with_coding_genes(genes: Iterable[str], naming: Naming) -> list[str]:
    """The genes, then the other human genes that code for a protein, which function and expression can still rank."""
    genes = list(genes)
    if naming.keep_ids or not naming.human:
        return genes
    coding = naming.symbols(gene_locations(38).query("coding")["symbol"].tolist())
    return genes + sorted({*coding} - {*genes, ""})


def human_positions(genes: Iterable[str], naming: Naming) -> Positions:
    """Where named genes lie on GRCh38."""
    table = gene_locations(38).set_index("symbol").reindex(naming.symbols(genes))
    return Positions.of(table["chromosome"], table["start"], table["end"], human=True)

"""Genes as vectors of their Gene Ontology terms."""

import numpy as np
import pandas as pd
from scipy import sparse

from ..base.arrays import Floats, Ints, Mask
from ..data.datasets import GeneSets
from ..data.identifiers import Naming

TELLING_SHARE = 0.05  # a term that more of the annotated genes have explains nothing


class Functions:
    """`vectors` has a row of unit length for each annotated gene. A term weighs ln(annotated genes ÷ its genes)."""

    def __init__(self, symbols: list[str], naming: Naming, terms: GeneSets) -> None:
        members = terms.members
        named = np.array(naming.symbols(members["gene"].cat.categories), dtype=object)
        pairs = pd.DataFrame({"symbol": named, "code": np.arange(len(named))}).query("symbol != ''")
        pairs = pairs.merge(pd.DataFrame({"symbol": symbols, "row": np.arange(len(symbols))}))
        is_named = _marks(pairs["row"].to_numpy(), pairs["code"].to_numpy(), (len(symbols), len(named)))
        in_term = _marks(members["gene"].cat.codes.to_numpy(), members["set"].to_numpy(), (len(named), len(terms.sets)))
        has = (is_named @ in_term).sign()
        kept = np.flatnonzero(has.sum(axis=0) >= 2)
        self.names = terms.sets["name"].to_numpy()[kept]
        self._has = has[:, kept].tocsr()
        self._annotated = np.diff(self._has.indptr) > 0
        self._shares = self._has.sum(axis=0) / max(1, self._annotated.sum())
        weighted = self._has @ sparse.diags_array(-np.log(self._shares))
        lengths = np.sqrt(weighted.power(2).sum(axis=1))
        self.vectors = (sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ weighted).tocsr()
        self._mean = self.vectors.sum(axis=0) / max(1, self._annotated.sum())

    def scores(self, seeds: Floats) -> Floats:
        """How much more each gene's terms resemble the seeds' than any gene's; 0 for a gene without terms."""
        return self.vectors @ self._contrast(seeds)

    def _contrast(self, seeds: Floats) -> Floats:
        rows = np.flatnonzero(seeds * self._annotated)
        if not len(rows):
            return np.zeros(len(self.names))
        return seeds[rows] @ self.vectors[rows] / seeds[rows].sum() - self._mean

    def shared(self, genes: Ints, given: Mask) -> list[tuple[str, Ints]]:
        """For each gene, its most telling term among those of the given genes, and those that have it, if any."""
        rows = np.flatnonzero(given)
        holders = self._has[rows].toarray() > 0
        counts = holders.sum(axis=0)
        # The log of the chance that so many of them have it, near enough.
        excess = counts / max(1, (given & self._annotated).sum()) / self._shares
        telling = counts * np.log(np.maximum(excess, 1)) * (self._shares <= TELLING_SHARE)
        found = []
        for start, end in zip(self._has.indptr[genes], self._has.indptr[genes + 1], strict=True):
            terms = self._has.indices[start:end]
            terms = terms[telling[terms] > 0]
            best = terms[telling[terms].argmax()] if len(terms) else None
            found.append(("", rows[:0]) if best is None else (str(self.names[best]), rows[holders[:, best]]))
        return found


def _marks(rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows)), (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)

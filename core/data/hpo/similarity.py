"""Diseases as vectors of HPO terms, extended to their ancestors and weighted by frequency and information content."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from ...base.arrays import Floats, Ints, Mask, kernel
from ...base.prepared import prepared
from .release import Hpo

NEAREST = 10
UNSTATED_FREQUENCY = 0.5
# Two diseases are joined only if they share a term that at most this share of diseases has (or no third one),
# or if they are this similar.
SPECIFIC_SHARE = 0.01
ALIKE = 0.3


class Profiles:
    """`frequencies[d, t]` is the largest frequency among disease d's annotations to term t or its descendants."""

    def __init__(self, annotations: pd.DataFrame, ancestors: pd.DataFrame, diseases: int) -> None:
        terms = ancestors["term"].max() + 1
        ones = np.ones(len(ancestors))
        self.ancestors = sparse.csr_array((ones, (ancestors["term"], ancestors["ancestor"])), shape=(terms, terms))
        present = annotations[(annotations["frequency"] > 0) & (annotations["disease"] < diseases)]
        self.frequencies = _inherited_frequencies(present, self.ancestors, diseases)
        counts = np.bincount(self.frequencies.indices, minlength=terms)
        # A term that no disease has can match nothing, and weighs 0.
        self.information = np.log(np.where(counts > 0, present["disease"].nunique() / np.maximum(counts, 1), 1))
        self._is_specific = counts <= max(2, SPECIFIC_SHARE * present["disease"].nunique())
        self._vectors = self._unit_rows(self.frequencies.sqrt())
        self._by_term = self._vectors.T.tocsr()

    def _unit_rows(self, rows: sparse.csr_array) -> sparse.csr_array:
        weighted = rows @ sparse.diags_array(self.information)
        lengths = np.sqrt(weighted.power(2).sum(axis=1))
        return (sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ weighted).tocsr()

    def with_ancestors(self, terms: Ints | list[int]) -> Ints:
        return np.unique(self.ancestors[np.asarray(terms, dtype=int)].indices)

    def cosines(self, terms: list[int]) -> Floats:
        """Each disease's similarity to these terms."""
        extended = self.with_ancestors(terms)
        weights = self.information[extended]
        return weights @ self._by_term[extended] / (np.linalg.norm(weights) or 1)

    @cached_property
    def _specific(self) -> sparse.csr_array:
        """The diseases of each specific term."""
        return sparse.diags_array(self._is_specific.astype(float)) @ self._by_term

    def nearest(self, terms: list[int]) -> dict[int, float]:
        """The diseases to which one with these terms is joined, with their similarities."""
        return _joined(self.cosines(terms), self._specific[self.with_ancestors(terms)].sum(axis=0) > 0)

    def nearest_pairs(self) -> dict[tuple[int, int], float]:
        pairs: dict[tuple[int, int], float] = {}
        vectors, specific = self._vectors, self._is_specific
        starts, diseases = self._by_term.indptr.astype(np.uint64), self._by_term.indices.astype(np.uint32)
        for a in range(vectors.shape[0]):
            similarity, shares_specific = np.zeros(vectors.shape[0]), np.zeros(vectors.shape[0], bool)
            terms, weights = (row[vectors.indptr[a] : vectors.indptr[a + 1]] for row in (vectors.indices, vectors.data))
            _add_products(terms, weights, specific, starts, diseases, self._by_term.data, similarity, shares_specific)
            similarity[a] = 0
            pairs |= {(min(a, b), max(a, b)): value for b, value in _joined(similarity, shares_specific).items()}
        return pairs


@kernel
def _add_products(
    terms: Ints,
    weights: Floats,
    specific: Mask,
    starts: Ints,
    diseases: Ints,
    values: Floats,
    sums: Floats,
    shares: Mask,
) -> None:
    """One disease's products with all, and which of them share a specific term. SciPy's would make a sparse result."""
    for place, term in enumerate(terms):
        for entry in range(starts[term], starts[term + 1]):
            sums[diseases[entry]] += weights[place] * values[entry]
        if specific[term]:
            for entry in range(starts[term], starts[term + 1]):
                shares[diseases[entry]] = True


def _inherited_frequencies(annotations: pd.DataFrame, ancestors: sparse.csr_array, diseases: int) -> sparse.csr_array:
    ordered = annotations.iloc[np.lexsort((-annotations["frequency"], annotations["disease"]))]
    # Each term's column lists the annotations that it inherits in that order, so a disease's first is its largest.
    inherited = ancestors.astype(bool)[ordered["term"].to_numpy()].tocsc()
    disease, starts = ordered["disease"].to_numpy()[inherited.indices], inherited.indptr
    is_first = np.diff(disease, prepend=-1) != 0
    is_first[starts[starts < len(disease)]] = True
    firsts = np.flatnonzero(is_first)
    largest = ordered["frequency"].to_numpy()[inherited.indices[firsts]]
    columns = largest, disease[firsts].astype(np.int32), np.searchsorted(firsts, starts).astype(np.int32)
    return sparse.csc_array(columns, shape=(diseases, ancestors.shape[1])).tocsr()


def _joined(similarity: Floats, specific: Mask) -> dict[int, float]:
    """The most similar of the diseases that may be joined; equal ones in the order of their ids."""
    allowed = np.flatnonzero(specific & (similarity > 0) | (similarity >= ALIKE))
    values = similarity[allowed].round(12)
    floor = np.partition(values, -NEAREST)[-NEAREST] if len(values) > NEAREST else 0.0
    close = np.flatnonzero(values >= floor)
    close = close[np.argsort(-values[close], kind="stable")[:NEAREST]]
    return dict(zip(allowed[close].tolist(), values[close].tolist(), strict=True))


def in_omim(diseases: pd.DataFrame) -> pd.DataFrame:
    """OMIM's diseases, which come before Orphanet's."""
    return diseases[diseases["phenotype"].str.startswith("OMIM:")]


def similar_diseases(diseases: pd.DataFrame, annotations: pd.DataFrame, ancestors: pd.DataFrame) -> pd.DataFrame:
    """Each OMIM disease with its nearest. Orphanet repeats OMIM's diseases, which would leak into leave-one-out."""
    ids = in_omim(diseases)["phenotype"].to_numpy()
    pairs = Profiles(annotations, ancestors, len(ids)).nearest_pairs()
    rows = [(ids[a], ids[b], value) for (a, b), value in sorted(pairs.items())]
    return pd.DataFrame(rows, columns=["a", "b", "similarity"]).astype({"a": str, "b": str, "similarity": float})


class OmimProfiles(Profiles):
    """Look-ups among the diseases of the phenotype network."""

    def __init__(self, hpo: Hpo) -> None:
        self.diseases = pd.Index(in_omim(hpo.diseases)["phenotype"])
        self._names = hpo.terms["name"].to_numpy()
        super().__init__(hpo.annotations, hpo.ancestors, len(self.diseases))

    def _rows(self, phenotypes: Iterable[str]) -> Ints:
        rows = self.diseases.get_indexer(pd.Index(phenotypes))
        return rows[rows >= 0]

    def cosines_with(self, phenotypes: Iterable[str]) -> Floats:
        """Each disease's similarity to the sum of these diseases' vectors."""
        total = self._vectors[self._rows(phenotypes)].sum(axis=0)
        return self._vectors @ total / (np.linalg.norm(total) or 1)

    def terms_of(self, *phenotypes: str) -> list[int]:
        """The most specific terms of a disease, or of several together."""
        return self._most_specific(np.unique(self.frequencies[self._rows(phenotypes)].indices)).tolist()

    def shared(self, terms: list[int], phenotype: str) -> list[str]:
        """The most specific terms that a disease shares with these, most informative first."""
        common = np.intersect1d(self.with_ancestors(terms), self.with_ancestors(self.terms_of(phenotype)))
        return self._names[self._most_specific(common)].tolist()

    def _most_specific(self, terms: Ints) -> Ints:
        leaves = terms[np.bincount(self.ancestors[terms].indices, minlength=len(self._names))[terms] == 1]
        return leaves[np.argsort(-self.information[leaves], kind="stable")]


@prepared(others=2)
def omim_profiles(hpo: Hpo) -> OmimProfiles:
    return OmimProfiles(hpo)

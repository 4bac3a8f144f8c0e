"""Disease similarity: the cosine between HPO term sets, extended to ancestors and weighted by information content."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy import sparse

from ..arrays import Floats, Ints, Names
from ..errors import InputError
from .datasets import Hpo

NEAREST = 10


def _matrix(pairs: pd.DataFrame, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(pairs)), (pairs.iloc[:, 0], pairs.iloc[:, 1])), shape=shape)


def _extended(annotations: pd.DataFrame, ancestors: pd.DataFrame, diseases: int, terms: int) -> sparse.csr_array:
    return (_matrix(annotations, (diseases, terms)) @ _matrix(ancestors, (terms, terms))).sign()


def _unit_rows(extended: sparse.csr_array, weights: Floats) -> sparse.csr_array:
    weighted = extended @ sparse.diags_array(weights)
    lengths = np.sqrt(weighted.power(2).sum(axis=1))
    return (sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ weighted).tocsr()


def _nearest(similarity: Floats) -> Ints:
    """The most similar diseases; equal ones in the order of their ids."""
    similarity = similarity.round(12)
    floor = np.partition(similarity, -NEAREST)[-NEAREST] if len(similarity) > NEAREST else 0.0
    close = np.flatnonzero((similarity >= floor) & (similarity > 0))
    return close[np.argsort(-similarity[close], kind="stable")[:NEAREST]]


def information_content(annotations: pd.DataFrame, ancestors: pd.DataFrame, diseases: int, terms: int) -> Floats:
    """−log of the share of diseases that have a term. A term that none has can match nothing, and weighs 0."""
    counts = _extended(annotations, ancestors, diseases, terms).sum(axis=0)
    return np.where(counts > 0, np.log(annotations["disease"].nunique() / np.maximum(counts, 1)), 0.0)


def nearest_diseases(ids: Names, annotations: pd.DataFrame, ancestors: pd.DataFrame, weights: Floats) -> pd.DataFrame:
    vectors = _unit_rows(_extended(annotations, ancestors, len(ids), len(weights)), weights)
    by_term = vectors.T.tocsr()
    pairs = {}
    for start in range(0, len(ids), 512):
        for disease, row in enumerate((vectors[start : start + 512] @ by_term).toarray(), start):
            row[disease] = 0
            pairs.update({(min(disease, other), max(disease, other)): min(row[other], 1.0) for other in _nearest(row)})
    rows = [(ids[a], ids[b], value) for (a, b), value in sorted(pairs.items())]
    return pd.DataFrame(rows, columns=["a", "b", "similarity"])


@dataclass(frozen=True)
class TermProfile:
    """A disease described by HPO terms (rows of `Hpo.terms`), with its nearest catalog diseases."""

    terms: list[int]
    nearest: dict[str, float]
    notes: list[str]


class TermIndex:
    """Look-ups in one HPO release."""

    def __init__(self, hpo: Hpo) -> None:
        count = len(hpo.terms)
        self._ids = hpo.terms["id"].to_numpy()
        self._names = hpo.terms["name"].to_numpy()
        self._weights = hpo.terms["weight"].to_numpy()
        self._row_of = {key.upper(): row for keys in (self._names, self._ids) for row, key in enumerate(keys)}
        self._replaced = dict(zip(hpo.replaced["id"], hpo.replaced["by"], strict=True))
        self._diseases = pd.Index(hpo.diseases["phenotype"])
        self._ancestors = _matrix(hpo.ancestors, (count, count))
        self._annotated = _matrix(hpo.annotations, (len(self._diseases), count))
        self._vectors = _unit_rows((self._annotated @ self._ancestors).sign(), self._weights)

    def profile(self, text: str) -> TermProfile:
        """Read terms given by id or by exact name. Obsolete ones are replaced and unknown ones named."""
        by_id = r"HP[:_]\d+"
        words = []
        for part in filter(None, map(str.strip, re.split(r"[,;\n]", text.upper()))):
            ids = [word.replace("_", ":") for word in re.findall(by_id, part)]
            words += ids or [part]
        terms, notes, unknown = [], [], []
        for word in dict.fromkeys(words):
            row = self._row_of.get(word, self._row_of.get(self._replaced.get(word, "")))
            if row is None:
                unknown.append(word)
                continue
            if word not in self._row_of:
                notes.append(f"{word} is obsolete and was replaced by {self._ids[row]} ({self._names[row]}).")
            terms.append(row)
        if unknown:
            notes.append(f"Not current terms of this HPO release, so left out: {', '.join(unknown)}.")
        if not terms:
            raise InputError(" ".join([*notes, "Give HPO terms such as HP:0001250, separated by commas."]))
        similarity = (self._vectors @ _unit_rows(self._with_ancestors(terms), self._weights).T).toarray().ravel()
        nearest = {self._diseases[row]: min(float(similarity[row]), 1.0) for row in _nearest(similarity)}
        return TermProfile(sorted(set(terms)), nearest, notes)

    def terms_of(self, phenotype: str) -> list[int]:
        return (
            self._annotated[[self._diseases.get_loc(phenotype)]].indices.tolist() if phenotype in self._diseases else []
        )

    def names(self, terms: list[int]) -> list[str]:
        return self._names[terms].tolist()

    def shared(self, terms: list[int], phenotype: str) -> list[str]:
        """The most specific terms that a disease shares with these, most informative first."""
        common = np.intersect1d(*(self._with_ancestors(rows).indices for rows in (terms, self.terms_of(phenotype))))
        specific = common[self._ancestors[common][:, common].sum(axis=0) == 1]
        return [self._names[row] for row in specific[np.argsort(-self._weights[specific], kind="stable")]]

    def _with_ancestors(self, terms: list[int]) -> sparse.csr_array:
        return sparse.csr_array(np.sign(self._ancestors[np.array(terms, dtype=int)].sum(axis=0))[None, :])


@lru_cache(maxsize=2)
def term_index(hpo: Hpo) -> TermIndex:
    return TermIndex(hpo)

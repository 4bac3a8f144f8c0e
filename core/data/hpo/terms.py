"""The terms of one HPO release, by id, name or synonym. A term is a row of `Hpo.terms`."""

import re
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ...base.arrays import Mask
from ...base.prepared import prepared
from ..name_search import Name, NameIndex, words_of
from .release import Hpo

TERM_ID = re.compile(r"\bHPO?[:_ ]?(\d{7}\b|(?<=[:_])\d+)", re.IGNORECASE)
ABNORMALITY, INHERITANCE, MODIFIER = "HP:0000118", "HP:0000005", "HP:0012823"
NAME, SYNONYM, RELATED = range(3)


class Vocabulary:
    def __init__(self, hpo: Hpo) -> None:
        self._hpo = hpo
        self.ids: list[str] = hpo.terms["id"].tolist()
        self.names: list[str] = hpo.terms["name"].tolist()
        rows = {term: row for row, term in enumerate(self.ids)}
        self._by_number = {int(old[3:]): rows[new] for old, new in hpo.replaced.itertuples(index=False)}
        self._by_number |= {int(term[3:]): row for term, row in rows.items() if term[3:].isdecimal()}
        # The other branches hold modes of inheritance, modifiers and frequencies, which describe no feature.
        features = self._below(rows.get(ABNORMALITY, -1))
        self.is_feature = features | (not features.any())
        self._is_detail = self._below(rows.get(INHERITANCE, -1)) | self._below(rows.get(MODIFIER, -1))

    def _below(self, ancestor: int) -> Mask:
        pairs = self._hpo.ancestors
        return np.isin(np.arange(len(self.ids)), pairs["term"][pairs["ancestor"] == ancestor])

    @cached_property
    @prepared()
    def _index(self) -> NameIndex:
        synonyms = self._hpo.synonyms.itertuples(index=False)
        own = [Name(term, name, NAME) for term, name in enumerate(self.names)]
        return NameIndex(own + [Name(term, text, SYNONYM if exact else RELATED) for term, text, exact in synonyms])

    def label(self, term: int) -> str:
        return f"{self.names[term]} ({self.ids[term]})"

    def name_of(self, term_id: str) -> str:
        """The name that goes with an id; or the id, if this release lacks it."""
        term = self.with_id(term_id)
        return term_id if term is None else self.names[term]

    def with_id(self, term_id: str) -> int | None:
        return self.numbered(found[1]) if (found := TERM_ID.fullmatch(term_id)) else None

    def numbered(self, digits: str) -> int | None:
        """The term with this number, or the one that replaced it."""
        return self._by_number.get(int(digits[:20]))

    def named(self, text: str) -> list[Name]:
        """The terms that have this name; or else this synonym. Several mean that the text is ambiguous."""
        names, words = self._index.exact(text), words_of(text)
        # "Absence of seizures" has the words of "Absence seizure", but rules a feature out.
        if names and words[:2] == ["absence", "of"] and self._index.exact(" ".join(words[2:])):
            names = [name for name in names if words_of(name.text) == words]
        return [name for name in names if name.tier == names[0].tier]

    def owners(self, text: str) -> list[int]:
        """The terms that have this name or synonym."""
        return [name.owner for name in self._index.exact(text)]

    def names_feature(self, text: str) -> bool:
        return any(self.is_feature[name.owner] for name in self.named(text))

    def names_detail(self, text: str) -> bool:
        """Whether it names a mode of inheritance or a modifier, such as "Mild" or "Infantile onset"."""
        return any(self._is_detail[name.owner] for name in self.named(text))

    def nearly_names_feature(self, text: str) -> bool:
        """Whether it is a feature's name but for a typo, or for a modifier before it."""
        first, _, rest = text.partition(" ")
        if self.names_detail(first) and self.names_feature(rest):
            return True
        return any(self.is_feature[name.owner] for name in self._index.respelled(text))

    def mentions(self, text: str) -> Iterator[tuple[int, int, int]]:
        """The start, end and term of each name or synonym in a text. An abbreviation counts only in capitals."""
        for start, end, found in self._index.mentions(text):
            words, names = text[start:end], found
            if words_of(words)[:2] == ["absence", "of"] and not self.named(words):
                names = self.named(" ".join(words_of(words)[2:])) or names
            fitting = [name for name in names if not name.text.isupper() or not words.islower()]
            yield from ((start, end, name.owner) for name in fitting if name.tier == fitting[0].tier)

    def suggest(self, text: str) -> list[Name]:
        """A few features that text which is no term may mean."""
        return [name for name in self._index.resembling(text, 12) if self.is_feature[name.owner]][:3]

    def search(self, text: str, limit: int = 12) -> list[Name]:
        """Features for a part of a name, synonym or id, best first."""
        if found := re.fullmatch(r"(?:HPO?[:_ ]?)?(\d{3,7})", text.strip(), re.IGNORECASE):
            begun = [row for row, term in enumerate(self.ids) if term.startswith(f"HP:{found[1]}")]
            terms = dict.fromkeys(term for term in [self.numbered(found[1]), *begun] if term is not None)
            names = [Name(term, self.names[term], NAME) for term in terms]
        else:
            names = self._index.search(text, 2 * limit)
        return [name for name in names if self.is_feature[name.owner]][:limit]


@prepared(others=2)
def vocabulary(hpo: Hpo) -> Vocabulary:
    return Vocabulary(hpo)

"""Look things up by their names and synonyms, forgiving case, accents, plurals, possessives and one typo a word."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import chain, takewhile
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..base.arrays import Ints, Mask

ROMAN = {numeral: str(value) for value, numeral in enumerate(["ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"], 2)}
FILLERS = {"of", "the"}
MOST_WORDS = 12
LONGEST_NAME_IN_WORDS = 16
SHORTEST_MISSPELLING = 6
WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*(?:['’]s\b)?")

LETTERS = re.compile(r"[^\W_]+")
POSSESSIVE = re.compile(r"['’]s\b")
LAST_TYPE_I = re.compile("type i$")


class Name(NamedTuple):
    """One name of the thing numbered `owner`. Of several with the same words, the lowest `tier` counts."""

    owner: int
    text: str
    tier: int


def words_of(text: str) -> list[str]:
    # Letter by letter, since sorting a long run of accents takes quadratic time.
    apart = text if text.isascii() else "".join(unicodedata.normalize("NFKD", letter) for letter in text)
    unaccented = text if text.isascii() else re.sub("[\u0300-\u036f]", "", apart)
    lower = LAST_TYPE_I.sub("type 1", POSSESSIVE.sub("", unaccented.casefold()).replace("type i ", "type 1 "))
    return [ROMAN.get(word, word) for word in LETTERS.findall(lower)]


def _singular(word: str) -> str:
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] != "s" else word


def _stems(words: list[str]) -> list[str]:
    return [_singular(word) for word in words if word not in FILLERS]


def _key(stems: list[str]) -> str:
    return " ".join(sorted(stems))


class _RowsByText:
    """The rows that have each text. It is made of a few arrays, so that a stored one opens at once."""

    def __init__(self, texts: list[str], rows: Ints) -> None:
        codes, distinct = pd.factorize(pd.array(texts, dtype="str"), sort=True)
        self._texts: list[str] = distinct.tolist()
        self._rows, self._starts = rows[np.argsort(codes, kind="stable")], np.append(0, np.bincount(codes).cumsum())

    def __contains__(self, text: str) -> bool:
        place = bisect_left(self._texts, text)
        return self._texts[place : place + 1] == [text]

    def __getitem__(self, text: str) -> Ints:
        return self._between(text, text + "\0")

    def starting_with(self, text: str) -> Ints:
        return self._between(text, text + "\uffff")

    def _between(self, first: str, beyond: str) -> Ints:
        start, stop = (self._starts[bisect_left(self._texts, text)] for text in (first, beyond))
        return self._rows[start:stop]


class NameIndex:
    def __init__(self, names: Iterable[Name]) -> None:
        names = list(names)
        self._texts = [name.text for name in names]
        self._owners, self._tiers = np.array([name.owner for name in names]), np.array([name.tier for name in names])
        self._order = np.array([len(text) for text in self._texts]) + 8 * self._tiers
        stems, rows = [_stems(words_of(text)) for text in self._texts], np.arange(len(names))
        self._lengths = np.array([len(set(each)) for each in stems])
        self._same_words = _RowsByText([_key(each) for each in stems], rows)
        self._postings = _RowsByText([*chain.from_iterable(stems)], rows.repeat([len(each) for each in stems]))

    def _names(self, rows: Iterable[int | np.integer]) -> list[Name]:
        return [Name(int(self._owners[row]), self._texts[row], int(self._tiers[row])) for row in rows]

    def exact(self, text: str) -> list[Name]:
        """The names that are this text, best tier first, one for each owner.

        Names with other plurals or another order of words count only if none is written as the text is.
        """
        words = words_of(text)
        names = self._names(self._same_words[_key(_stems(words))])
        literal = [name for name in names if words_of(name.text) == words]
        if literal or len(text) <= 5:  # an abbreviation is not another's plural
            names = literal
        return _one_each(sorted(names, key=lambda name: name.tier))

    def search(self, text: str, limit: int) -> list[Name]:
        """The exact names; then those with a word that starts with each of the text's; then those that lack some."""
        stems = _stems(words_of(text))[:MOST_WORDS]
        score = np.zeros(len(self._texts))
        for stem in stems:
            whole = self._holding([stem])
            begun = whole if stem.isdecimal() else self._marked([self._postings.starting_with(stem)])
            if not begun.any():
                whole = begun = self._holding(_near(stem))
            score += (begun + 0.1 * whole) * np.log(1 + len(score) / max(1, begun.sum()))  # rare words say more
        rows = np.flatnonzero(score > score.max(initial=0) / 2)
        best = rows[np.lexsort((self._order[rows], -score[rows].round(9)))[: 20 * limit]]
        return _one_each([*self.exact(text), *self._names(best)])[:limit]

    def resembling(self, text: str, limit: int) -> list[Name]:
        """Names whose every word is in the text, give or take a typo, longest first; or else that hold all of it."""
        stems = _stems(words_of(text))[:MOST_WORDS]
        held = np.zeros(len(self._texts), dtype=int)
        for stem in set(stems):
            held += self._holding([stem] if stem in self._postings else _near(stem))
        rows = [row for row in np.flatnonzero(held) if held[row] >= self._lengths[row] or held[row] == len(set(stems))]
        rows.sort(key=lambda row: (held[row] < self._lengths[row], -held[row], self._order[row]))
        return _one_each(self._names(rows))[:limit]

    def respelled(self, text: str) -> list[Name]:
        """The names that this text would be, but for a typo in one word."""
        stems = _stems(words_of(text))
        unknown = [place for place, stem in enumerate(stems) if stem not in self._postings]
        if len(unknown) != 1 or len(text) < SHORTEST_MISSPELLING:
            return []
        others = [stem for stem in stems if stem in self._postings]
        keys = (_key([*others, stem]) for stem in self._corrections(stems[unknown[0]]))
        return [name for key in keys for name in self._names(self._same_words[key])]

    def mentions(self, text: str) -> Iterator[tuple[int, int, list[Name]]]:
        """The start and end of each longest run of words that is a name, give or take a typo in a long word."""
        words = [(found, stem) for found in WORD.finditer(text) for stem in _stems(words_of(found[0]))]
        spelled = {stem: self._known(stem) for stem in {stem for _, stem in words}}
        stems = [spelled[stem] for _, stem in words]
        place = 0
        while place < len(stems):
            run = list(takewhile(bool, stems[place : place + LONGEST_NAME_IN_WORDS]))
            while run and not (names := self._in_order(run)):
                run.pop()
            if run:
                yield words[place][0].start(), words[place + len(run) - 1][0].end(), names
            place += len(run) or 1

    def _in_order(self, stems: list[str]) -> list[Name]:
        names = self._names(self._same_words[_key(stems)])
        return _one_each(sorted((n for n in names if _stems(words_of(n.text)) == stems), key=lambda name: name.tier))

    def _known(self, stem: str) -> str:
        """The word itself if a name has it; else the only one that it may be a typo of; else nothing."""
        if stem in self._postings:
            return stem
        corrections = self._corrections(stem) if len(stem) > SHORTEST_MISSPELLING else []
        return corrections[0] if len(corrections) == 1 else ""

    def _corrections(self, stem: str) -> list[str]:
        return sorted(word for word in _near(stem) if word in self._postings)

    def _holding(self, stems: Iterable[str]) -> Mask:
        return self._marked(self._postings[stem] for stem in stems)

    def _marked(self, groups: Iterable[Ints]) -> Mask:
        found = np.zeros(len(self._texts), dtype=bool)
        for rows in groups:
            found[rows] = True
        return found


def _near(word: str) -> set[str]:
    """The words with one letter dropped, added, changed, or swapped with the next."""
    cuts = [(word[:place], word[place:]) for place in range(len(word) + 1)] if 3 < len(word) < 40 else []
    changed = {a + letter + b[skip:] for a, b in cuts for letter in ["", *ascii_lowercase] for skip in (0, 1)}
    return changed | {a + b[1::-1] + b[2:] for a, b in cuts}


def _one_each(names: list[Name]) -> list[Name]:
    first: dict[int, Name] = {}
    for name in names:
        first.setdefault(name.owner, name)
    return list(first.values())

"""Find a disease of the catalog by what people call it. Synonyms and families come from Mondo."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import pandas as pd

from ...base.arrays import Names
from ...base.errors import InputError
from ...base.prepared import prepared
from ...base.wording import listed
from ...data.name_search import Name, NameIndex, words_of
from ...data.readers.phenotypes import phenotype_id
from .families import Families, Family
from .mondo import LOOSE_SYNONYM, NAME, mondo

MONDO_ID = re.compile(r"mondo[:_ ]?(\d{1,7})", re.IGNORECASE)
ID = re.compile(r"(?:[A-Za-z]+[:_])?\d{6,7}")
LONGEST_ABBREVIATION = 5
OFFERED = 8
LARGE_FAMILY = 5
NO_ENTRY = "has no entry in this catalog of diseases, so describe it by its features."
ADVICE = 'Give an id or a whole name; or features, as "terms: Seizure, Ataxia".'


class Hit(NamedTuple):
    """A disease or family that is called so, a member of that family, or one whose name only resembles the text.

    `members` is a family's number of members, and 0 for a single disease.
    """

    id: str
    name: str
    match: Literal["exact", "member", "partial"]
    synonym: str = ""
    members: int = 0


@dataclass(frozen=True)
class Found:
    """`notice` says why no hit can be taken without asking; it is empty if the first one can."""

    hits: list[Hit]
    notice: str

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.hits, columns=Hit._fields)


class DiseaseFinder:
    def __init__(self, ids: Names, names: Names) -> None:
        self._ids, self._names = ids, names
        self._row_of = {phenotype: row for row, phenotype in enumerate(ids)}

    @cached_property
    @prepared()
    def _index(self) -> NameIndex:
        return NameIndex(Name(row, name, NAME) for row, name in enumerate(self._names))

    @cached_property
    @prepared()
    def families(self) -> Families:
        return Families(self._ids, self._names)

    def listed(self, text: str) -> list[int]:
        """The row of the disease with this id."""
        rows = (self._row_of.get(key) for key in (text.strip(), phenotype_id(text.strip())))
        return [row for row in rows if row is not None][:1]

    def is_name(self, text: str) -> bool:
        return bool(self._index.exact(text) or mondo().index.exact(text))

    def row_of(self, text: str) -> int:
        """The one disease that the text names."""
        found = self.resolve(text)
        if isinstance(found, Family):
            raise InputError(f"{found.name} is a family of diseases. Give one id: {self._spelled(found.members)}.")
        return found

    def resolve(self, text: str, without: Iterable[str] = ()) -> int | Family:
        """The row of the disease that the text names; or the family, less the members that `without` names."""
        hit, without = self._only_hit(text), [part for each in without for part in _parts(each)]
        if not hit.members:
            if without:
                raise InputError(f"`without` leaves members out of a family, and {hit.name} is a single disease.")
            return self._row_of[hit.id]
        family = self.families.family(mondo().concept_of[hit.id])
        left_out = {row for part in without for row in self._members_called(part, family)}
        if len(left_out) == len(family.members):
            raise InputError(f"`without` leaves out every member of {family.name}. Keep at least one.")
        return replace(
            family,
            members=tuple(row for row in family.members if row not in left_out),
            left_out=tuple(row for row in family.members if row in left_out),
        )

    def families_of(self, row: int) -> list[Hit]:
        """The families to offer beside one disease, the narrowest first."""
        return [self._family_hit(concept, "exact") for concept in self.families.around(row)]

    def _members_called(self, text: str, family: Family) -> set[int]:
        """A member by its id or name, or all the members in a narrower family."""
        rows = {*self.listed(text), *(name.owner for name in self._index.exact(text))}.intersection(family.members)
        if not rows and not (found := self.find(text)).notice:
            hit = found.hits[0]
            named = self.families.members(mondo().concept_of[hit.id]) if hit.members else [self._row_of[hit.id]]
            rows = set(named).intersection(family.members)
        if not rows:
            raise InputError(
                f"{text[:80]!r} is no member of {family.name}. Give ids, or whole names with semicolons between them. "
                f"Its members are {self._spelled(family.members)}."
            )
        return rows

    def _spelled(self, rows: Iterable[int]) -> str:
        return listed((f"{self._ids[row]} {self._names[row]}" for row in rows), OFFERED, "; ")

    def _only_hit(self, text: str) -> Hit:
        if not (found := self.find(text, limit=0)).notice:
            return found.hits[0]
        found = self.find(text)
        if not found.hits:
            raise InputError(f"{found.notice} {ADVICE}")
        offered = [f"{hit.id} {hit.name}" for hit in found.hits if hit.match == found.hits[0].match]
        if found.hits[0].match == "partial":
            raise InputError(f"{found.notice} These only resemble it: {'; '.join(offered[:OFFERED])}. {ADVICE}")
        raise InputError(f"{found.notice} Give one id: {listed(offered, OFFERED, '; ')}.")

    def find(self, text: str, limit: int = 60) -> Found:
        if rows := self.listed(text):
            return Found([self._hit(rows[0], "exact")], "")
        text = text.strip()[:200]
        if number := MONDO_ID.fullmatch(text):
            return self._by_mondo_id(f"MONDO:{number[1]:0>7}")
        concepts = self._concepts(text)
        sure = [name for name in concepts if name.tier != LOOSE_SYNONYM]
        members = list(dict.fromkeys(row for name in sure for row in self.families.members(name.owner)))
        families = self._family_hits(sure, "exact")
        exact = [self._hit(name.owner, "exact") for name in self._index.exact(text)] or self._hits(sure, "exact")
        if len(text) <= LONGEST_ABBREVIATION and words_of(text) not in [words_of(hit.name) for hit in families]:
            exact, notice = exact + families, self._notice(text, exact, sure, len(members))
        elif self._means_one_family(sure, exact):
            exact, notice = families + exact, ""
        else:
            exact = exact or families or self._hits(concepts, "exact")
            notice = self._notice(text, [hit for hit in exact if not hit.members], sure, len(members))
        hits: dict[str, Hit] = {}
        for hit in [*exact, *families, *(self._hit(row, "member") for row in members), *self._resembling(text, limit)]:
            hits.setdefault(hit.id, hit)
        return Found(list(hits.values()), notice)

    def _means_one_family(self, sure: list[Name], diseases: list[Hit]) -> bool:
        """A class's own name beats another's synonym. It beats a disease of that name only if the family is large."""
        best = [name for name in sure if name.tier == sure[0].tier]
        if len(best) != 1:
            return False
        size = self.families.size(best[0].owner)
        return best[0].tier == NAME and size >= LARGE_FAMILY if diseases else size > 1

    def _by_mondo_id(self, mondo_id: str) -> Found:
        concept = mondo().concept_of.get(mondo_id)
        if concept is None:
            return Found([], f"The built-in Mondo table has no human disease with the id {mondo_id}.")
        members = self.families.members(concept)
        if len(members) > 1:
            return Found([self._family_hit(concept, "exact"), *(self._hit(row, "member") for row in members)], "")
        notice = "" if members else f"{mondo().title(concept)} {NO_ENTRY}"
        return Found([self._hit(row, "exact") for row in members], notice)

    def _resembling(self, text: str, limit: int) -> list[Hit]:
        if not limit:
            return []
        names, wanted = mondo().index.search(text, 4 * limit), words_of(text)
        hits = self._family_hits(names, "partial")
        hits += [self._hit(name.owner, "partial") for name in self._index.search(text, limit)]
        hits += self._hits(names, "partial")
        hits.sort(key=lambda hit: min(_distance(wanted, name) for name in (hit.name, hit.synonym) if name))
        return hits[:limit]

    def _notice(self, text: str, diseases: list[Hit], sure: list[Name], members: int) -> str:
        exact, meanings = {hit.id for hit in diseases}, [mondo().names[name.owner] for name in sure]
        # An abbreviation may also stand for a disease that the catalog lacks.
        elsewhere = any(not exact & set(mondo().omim[name.owner]) for name in sure)
        if len(sure) > 1 and elsewhere and (not exact or len(text) <= LONGEST_ABBREVIATION):
            return f"{text!r} can mean {' or '.join(meanings[:4])}."
        if exact:
            return f"Several diseases are called {text!r}." if len(exact) > 1 else ""
        if not sure:
            return f"No phenotype matches {text!r} exactly."
        name = mondo().title(sure[0].owner)
        if len(text) <= LONGEST_ABBREVIATION and words_of(text) != words_of(name):
            name = f"{text!r} may mean other things too, so try the whole name. {name}"
        if members:
            return f"{name} is a family of diseases, with {members:,} in this catalog."
        return f"{name} {NO_ENTRY}"

    def _concepts(self, text: str) -> list[Name]:
        """An eponym's possessive, as "Marfans" or "Crohn's", stands for the disease."""
        index = mondo().index
        found = index.exact(text)
        if not found and text.lower().endswith("s") and len(words_of(text)) <= 2 and len(text) > 4:
            return index.exact(f"{text} syndrome") + index.exact(f"{text} disease")
        return found

    def _rows(self, concept: int) -> list[int]:
        return [self._row_of[omim] for omim in mondo().omim[concept] if omim in self._row_of]

    def _hits(self, names: list[Name], match: Literal["exact", "partial"]) -> list[Hit]:
        return [self._hit(row, match, name.text) for name in names for row in self._rows(name.owner)]

    def _family_hits(self, names: list[Name], match: Literal["exact", "partial"]) -> list[Hit]:
        return [self._family_hit(name.owner, match, name.text) for name in names if self.families.size(name.owner) > 1]

    def _family_hit(self, concept: int, match: Literal["exact", "partial"], synonym: str = "") -> Hit:
        name = mondo().title(concept)
        other_name = "" if words_of(synonym) == words_of(name) else synonym
        return Hit(mondo().ids[concept], name, match, other_name, self.families.size(concept))

    def _hit(self, row: int, match: Literal["exact", "member", "partial"], synonym: str = "") -> Hit:
        name = self._names[row]
        return Hit(self._ids[row], name, match, "" if words_of(synonym) == words_of(name) else synonym)


def _parts(text: str) -> list[str]:
    """The items of a list. Names hold commas and spaces, so those only part ids."""
    parts: list[str] = []
    for part in re.split(r"[;\n]", text):
        pieces = part.replace(",", " ").split()
        parts += pieces if all(map(ID.fullmatch, pieces)) else [part.strip()]
    return parts


def _distance(wanted: list[str], name: str) -> tuple[int, int]:
    """The words that a name lacks and then, among names that lack none, its length."""
    words = words_of(name)
    lacking = sum(not any(word.startswith(start) for word in words) for start in wanted)
    return lacking, 0 if lacking else len(words)

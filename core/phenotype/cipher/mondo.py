"""Mondo's diseases: their names, their OMIM entries, and which is a kind of which."""

from functools import cache, cached_property

from ...base.prepared import prepared
from ...data import built_in_tables
from ...data.name_search import Name, NameIndex

NAME, SYNONYM, LOOSE_SYNONYM = range(3)


class Mondo:
    """A concept is a row of the built-in table."""

    def __init__(self) -> None:
        table = built_in_tables.diseases()
        self.ids, self.names = table["id"].tolist(), table["name"].tolist()
        self.omim = [tuple(entries) for entries in table["omim"]]
        self.concept_of = {mondo_id: concept for concept, mondo_id in enumerate(self.ids)}
        self.parents = [[self.concept_of[up] for up in ups if up in self.concept_of] for ups in table["parents"]]

    @cached_property
    @prepared()
    def index(self) -> NameIndex:
        table, columns = built_in_tables.diseases(), {SYNONYM: "exact_synonyms", LOOSE_SYNONYM: "other_synonyms"}
        return NameIndex(
            [Name(concept, name, NAME) for concept, name in enumerate(self.names)]
            + [
                Name(concept, text, tier)
                for tier, key in columns.items()
                for concept, texts in enumerate(table[key])
                for text in texts
            ]
        )

    def title(self, concept: int) -> str:
        name = self.names[concept]
        return name[:1].upper() + name[1:]

    def lineage(self, concepts: list[int]) -> set[int]:
        """These concepts and all above them."""
        found, waiting = set(concepts), list(concepts)
        while waiting:
            for parent in self.parents[waiting.pop()]:
                if parent not in found:
                    found.add(parent)
                    waiting.append(parent)
        return found


@cache
@prepared()
def mondo() -> Mondo:
    return Mondo()

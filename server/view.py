"""The view: everything that the browser holds, and that the address restores."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, get_args

from ..core import InputError, Model
from ..core.cipher.network import BREAST_CANCER
from ..core.cipher.ranking import MODULARITY_THRESHOLD

NONE = "none"
LONGEST_TEXT = 4000


@dataclass(frozen=True)
class View:
    """Datasets are named by id, never by path or address."""

    tab: str = "module"
    study: str = "hdl"
    network: str = "string-900"
    sets: str = "reactome"
    gene_table: str = "hgnc"
    keep_ids: bool = False
    exclude_mhc: bool = False

    model: Any = "balanced"
    coupling: float = Model.coupling
    support: float = Model.support
    locus_window: int = Model.locus_window
    size: int | None = None
    field: float | None = None
    whole: bool = False
    pane: str = "network"
    scope: str = "module"
    gene: str = ""
    pathway: str = ""
    grouped: bool = True
    stability: bool = False
    marks: bool = False

    phenotype: str = BREAST_CANCER
    hpo: str = "hpo"
    similarity: str = NONE
    associations: str = NONE
    names: str = NONE
    rank_threshold: float | None = None
    modularity_threshold: float = MODULARITY_THRESHOLD
    subtypes: int = 0
    every_gene: bool = False
    candidate: str = ""
    subtype: int = 0

    known: str = NONE
    known_set: str = ""
    second: str = NONE
    lists: str = ""

    def updated(self, values: Mapping[str, Any]) -> "View":
        """This view with the values from a browser or an address, each checked against its type."""
        types = {field.name: field.type for field in fields(self)}
        return replace(
            self, **{name: _parse(name, value, types[name]) for name, value in values.items() if name in types}
        )


def kind_of(annotation: Any) -> str:
    """The JavaScript type of a field."""
    types = get_args(annotation) or (annotation,)
    return "boolean" if bool in types else "number" if int in types or float in types else "string"


def _parse(name: str, value: Any, annotation: Any) -> Any:
    types = get_args(annotation) or (annotation,)
    if value in (None, "") and type(None) in types:
        return None
    if bool in types:
        return value in (True, "true")
    if kind_of(annotation) == "string":
        if len(text := str(value)) > LONGEST_TEXT:
            raise InputError(f"The {name} is longer than {LONGEST_TEXT:,} characters, which is the limit.")
        return text
    try:
        if math.isfinite(number := float(value)):
            return int(number) if int in types else number
    except (TypeError, ValueError):
        pass
    raise InputError(f"The address gives no number for {name!r}. Correct it, or open the start page.")

"""The library's messages name its arguments, as `p_column`. Here they become options that the command really has."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from ..core.base.errors import reworded

# Arguments whose option, or place on the command line, has another name.
RENAMED = {
    "subtype_count": "subtypes",
    "count": "subtypes",
    "info": "network_info",
    "terms": "phenotype",
    "islands": "figure_islands",
    "labels": "figure_labels",
    "marks": "figure_marks",
    "width": "figure_width",
}
# Where an option that this command lacks is looked for first.
USUAL_COMMANDS = ["module", "evaluate", "rank"]
_context: ContextVar[Any] = ContextVar("the running command's context", default=None)


@contextmanager
def running(context: Any) -> Iterator[None]:
    token = _context.set(context)
    try:
        yield
    finally:
        _context.reset(token)


def _spelled_in(command: Any, name: str) -> str | None:
    from ..core.analysis.steps import INPUTS  # only such a message makes every command load the analysis

    renamed = RENAMED | {declared.name: declared.option for declared in INPUTS if declared.option}
    for parameter in command.params:
        if parameter.name == renamed.get(name, name):
            return parameter.opts[0] if parameter.param_type_name == "option" else parameter.name.upper()
    return None


def _spelled(name: str, context: Any) -> str:
    if own := _spelled_in(context.command, name):
        return own
    root = context.find_root().command
    others = {other: root.get_command(context, other) for other in USUAL_COMMANDS}
    others["data add"] = root.get_command(context, "data").commands["add"]
    for other, command in others.items():
        if found := _spelled_in(command, name):
            return f"{found} (in `isinglass {other}`)"
    return f"`{name}`"


def with_options(message: object) -> str:
    text, context = str(message), _context.get()
    if context is None:
        return text
    return reworded(text, {name: _spelled(name, context) for name in re.findall(r"`([a-z_]+)`", text)})

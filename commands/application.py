"""All the subcommands under one name. Each is imported only if it is run, or listed in the help."""

from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from .options import StrictCommand, with_option_groups

SETTINGS: dict[str, Any] = {"add_completion": False, "pretty_exceptions_enable": False, "rich_markup_mode": "markdown"}
FILE_OF_COMMAND = {
    "serve": "serve",
    "module": "module",
    "evaluate": "module",
    "score": "score",
    "compare": "compare",
    "rank": "phenotype",
    "crossvalidate": "phenotype",
    "data": "data",
}


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(FILE_OF_COMMAND)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        # For a misspelled name, Typer suggests one of those that are loaded.
        wanted = [cmd_name] if cmd_name in FILE_OF_COMMAND else FILE_OF_COMMAND
        self.commands.update({name: _loaded(name) for name in wanted if name not in self.commands})
        return self.commands.get(cmd_name)


def _loaded(name: str) -> Any:
    command, group = getattr(import_module(f".{FILE_OF_COMMAND[name]}", __package__), name), typer.Typer(**SETTINGS)
    if isinstance(command, typer.Typer):
        group.add_typer(command, name=name)
    else:
        group.command(cls=StrictCommand)(with_option_groups(command))
    return typer.main.get_group(group).commands[name]


application = typer.Typer(cls=_Commands, **SETTINGS)


@application.callback()
def _about() -> None:
    """Find disease genes on networks. With no command, open the dashboard."""

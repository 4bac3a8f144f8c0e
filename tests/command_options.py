import re

import typer

from isinglass.commands.application import application

ROOT_COMMAND = typer.main.get_command(application)
COMMANDS = {name: ROOT_COMMAND.get_command(None, name) for name in ROOT_COMMAND.list_commands(None)}
COMMANDS |= {f"data {name}": command for name, command in COMMANDS.pop("data").commands.items()}
OPTIONS = {name: {flag for given in command.params for flag in given.opts} for name, command in COMMANDS.items()}
# PLINK's option, and what `data get` says to give to later commands.
OF_OTHERS = r"plink --make-bed|Use it as: --reference"


def unknown_options(text, arguments):
    """The options that a command's text names, but that neither it nor the command named beside them has."""
    own = next((name for name in OPTIONS if name.split() == arguments[: len(name.split())]), "serve")
    named = re.findall(r"(?<![\w-])(--[a-z][a-z-]*)(?: \(in `isinglass ([a-z ]+)`\))?", re.sub(OF_OTHERS, "", text))
    return [flag for flag, other in named if flag not in OPTIONS.get(other or own, ()) and flag not in arguments]

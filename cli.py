"""The `isinglass` command."""

import sys
from importlib.metadata import version

import typer

from isinglass.commands import data, module, phenotype, serve
from isinglass.commands.console import complain
from isinglass.commands.options import with_option_groups
from isinglass.core.errors import InputError

BAD_INPUT = 2

cli = typer.Typer(
    help="Find disease genes on networks. With no command, open the dashboard.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
)
for command in (serve.serve, module.module, module.evaluate, phenotype.rank, phenotype.crossvalidate):
    cli.command()(with_option_groups(command))
cli.add_typer(data.commands, name="data")


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments == ["--version"]:
        print(version("isinglass"))
        return
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments = ["serve", *arguments]
    try:
        cli(arguments, prog_name="isinglass")
    except (InputError, OSError) as problem:
        complain(problem)
        sys.exit(BAD_INPUT)


if __name__ == "__main__":
    main()

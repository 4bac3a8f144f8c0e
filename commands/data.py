"""`isinglass data`: the catalog of published data, and the user's stored datasets."""

from typing import Annotated

import pandas as pd
import typer

from ..core import InputError
from ..core.data import catalog, ledger, starter
from ..core.data.folders import data_folder
from ..core.data.readers.any_kind import read_any
from ..core.data.readers.source import Source
from ..core.data.store import Entry, Store
from .console import progress_bar, say, show_table
from .options import ColumnOptions, Text, with_option_groups

commands = typer.Typer(help="List, download, add, rename and delete datasets.")
Stored = Annotated[str, typer.Argument(help="Its id or name.")]


@commands.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_datasets()


@commands.command("list")
def list_datasets() -> None:
    """Show the built-in data, the catalog, and what is stored. Nothing is downloaded."""
    entries = Store().entries()
    stored = {entry.catalog_id for entry in entries}
    say("Built in:")
    show_table(
        pd.DataFrame([(key, *item[:2]) for key, item in starter.BUILT_IN.items()], columns=["id", "kind", "name"])
    )
    say("\nPublished; download one with `isinglass data get ID`:")
    items = [(key, item.kind, item.description, key in stored) for key, item in catalog.CATALOG.items()]
    show_table(pd.DataFrame(items, columns=["id", "kind", "description", "stored"]))
    say(f"\nStored in {data_folder()}:" + " nothing yet." * (not entries))
    if entries:
        show_table(
            pd.DataFrame(
                [(e.id, e.kind, e.name, e.added[:10]) for e in entries], columns=["id", "kind", "name", "added"]
            )
        )


@commands.command()
def get(
    ids: Annotated[list[str], typer.Argument(help="Ids from the catalog.")],
    mirror: Annotated[Text, typer.Option(help="An address that holds the files, or ISINGLASS_MIRROR.")] = None,
) -> None:
    """Download published data into the store. Its id then stands for a file in any command."""
    for catalog_id in ids:
        with progress_bar() as progress:
            entry = catalog.download(catalog_id, Store(), mirror=mirror, progress=progress)
        say(f"Stored {entry.name}. Use it as: {catalog_id}")


@commands.command()
@with_option_groups
def add(
    files: Annotated[list[str], typer.Argument(help="One file; or STRING's two, or HPO's three.")],
    columns: ColumnOptions,
    kind: Annotated[Text, typer.Option(help="What it holds, if its columns do not say.")] = None,
    min_score: Annotated[float | None, typer.Option(help="Keep edges of this weight or more.")] = None,
    organism: Annotated[Text, typer.Option(help="The NCBI taxon to keep from a mixed file.")] = None,
) -> None:
    """Read a file once and keep it, for the dashboard and for later commands."""
    with progress_bar() as progress:
        sources = [Source(file, sheet=columns.sheet) for file in files]
        dataset = read_any(sources, kind, progress=progress, min_score=min_score, organism=organism, **vars(columns))
    for line in [ledger.how_read(dataset), *dataset.reading.notes]:
        say(line)
    say(f"Stored {dataset.name} as {Store().add(dataset).id}")


@commands.command()
def rename(dataset: Stored, name: str) -> None:
    """Rename a stored dataset."""
    Store().rename(_entry(dataset).id, name)


@commands.command()
def delete(dataset: Stored) -> None:
    """Delete a stored dataset. The file that it was read from is not touched."""
    entry = _entry(dataset)
    Store().delete(entry.id)
    say(f"Deleted {entry.name}")


def _entry(given: str) -> Entry:
    found = [entry for entry in Store().entries() if given in (entry.id, entry.name, entry.catalog_id)]
    if len(found) != 1:
        raise InputError(f"{len(found)} stored datasets are called {given!r}. Give an id from `isinglass data`.")
    return found[0]

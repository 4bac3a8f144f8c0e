"""`isinglass data`: the catalog of published data, and the user's stored datasets."""

from collections.abc import Sequence
from typing import Annotated

import pandas as pd
import typer

from ..core.base.errors import InputError
from ..core.base.folders import data_folder
from ..core.data import built_in, ledger
from ..core.data.files.source import Source
from ..core.data.kinds import KINDS, OPTIONS, kind_of, read_any
from ..core.data.snps import panels
from ..core.data.store import catalog
from ..core.data.store.store import Entry, Store
from .console import progress_bar, say, show_table
from .options import StrictCommand, Text, reading_options, with_option_groups

data = typer.Typer(help="List, download, add, rename and delete datasets.")
Reading = reading_options("Reading", OPTIONS)
Stored = Annotated[str, typer.Argument(help="Its id or name.")]


@data.callback(invoke_without_command=True)
def _list_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_datasets()


@data.command("list")
def list_datasets() -> None:
    """Show the built-in data, the published data on offer, and what is stored. Nothing is downloaded."""
    panels.clear_abandoned_panels()
    entries = Store().entries(check_tables=True)
    stored = {entry.catalog_id for entry in entries if not entry.problem}
    say("Built in:")
    _show([(key, item.kind, item.name) for key, item in built_in.BUILT_IN.items()], "name")
    say("\nPublished; download one with `isinglass data get ID`:")
    items = [
        (key, item.kind, f"{item.name}. {item.description}", key in stored) for key, item in catalog.CATALOG.items()
    ]
    items += [(key, "reference", panel.description, panels.is_kept(key)) for key, panel in panels.PANELS.items()]
    _show(items, "description", "stored")
    if not entries:
        say(f"\nStored in {data_folder()}: nothing yet.")
    else:
        say(f"\nStored in {data_folder()}:")
        _show([(e.id, e.kind, e.name, e.added[:10], e.problem or "whole") for e in entries], "name", "added", "state")


def _show(rows: Sequence[tuple[object, ...]], *columns: str) -> None:
    show_table(pd.DataFrame(rows, columns=["id", "kind", *columns]))


@data.command()
def get(
    ids: Annotated[list[str], typer.Argument(help="Ids, as `isinglass data` lists them.")],
    mirror: Annotated[Text, typer.Option(help="Download from this address, not from the publishers.")] = None,
) -> None:
    """Download published data and keep it. You can then give its id to any command in place of a file."""
    for catalog_id in ids:
        with progress_bar() as progress:
            if catalog_id in panels.PANELS:
                catalog.download_panel(catalog_id, Store(), mirror=mirror, progress=progress)
                name, use = panels.PANELS[catalog_id].name, f"--reference {catalog_id}"
            else:
                name, use = catalog.download(catalog_id, Store(), mirror=mirror, progress=progress).name, catalog_id
        say(f"Stored {name}. Use it as: {use}")


@data.command(cls=StrictCommand)
@with_option_groups
def add(
    files: Annotated[list[str], typer.Argument(help="One file; or STRING's two, or HPO's three.")],
    reading: Reading,  # type: ignore[valid-type]
    kind: Annotated[Text, typer.Option(help=f"What it holds, if unclear: {', '.join(KINDS)}.")] = None,
) -> None:
    """Read a file once and keep it, for the dashboard and for later commands."""
    options = vars(reading)
    with progress_bar() as progress:
        sources = [Source(file, sheet=options["sheet"]) for file in files]
        name = kind or kind_of(sources, options)
        try:
            dataset = read_any(sources, name, progress=progress, **options)
        except InputError as problem:
            if kind or name != "scores" or "`p_column`" not in str(problem):
                raise
            raise InputError(f"{problem} Or name its kind with `kind`.") from None
    found = dataset.reading
    counts = [f"{fate}: {count:,}" for fate, count in found.counts.items()]
    for line in [ledger.how_read(dataset), ledger.genes_understood(dataset), *counts, *found.notes, *found.cautions]:
        if line:
            say(line)
    say(f"Stored {dataset.name} as {Store().add(dataset).id}")


@data.command()
def rename(dataset: Stored, name: str) -> None:
    """Rename a stored dataset."""
    Store().rename(_entry(dataset).id, name)


@data.command()
def delete(dataset: Stored) -> None:
    """Delete a stored dataset. The file that it was read from is not touched."""
    if panels.is_kept(dataset):
        panels.delete_panel(dataset)
        say(f"Deleted {panels.PANELS[dataset].name}")
        return
    entry = _entry(dataset)
    Store().delete(entry.id)
    say(f"Deleted {entry.name}")


def _entry(given: str) -> Entry:
    found = [entry for entry in Store().entries() if entry.is_called(given)]
    if len(found) != 1:
        raise InputError(f"{len(found)} stored datasets are called {given!r}. Give an id from `isinglass data`.")
    return found[0]

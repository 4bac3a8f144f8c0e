"""`isinglass serve`."""

from contextlib import closing
from typing import Annotated

from typer import Argument, Option

from ..core import Simulations
from ..core.data.datasets import Dataset
from .console import say
from .options import ColumnOptions, ModuleOptions, NetworkOptions, PhenotypeOptions, Text, WorkerOptions

DEFAULT_PORT = 8050


def serve(
    network: NetworkOptions,
    columns: ColumnOptions,
    options: ModuleOptions,
    phenotypes: PhenotypeOptions,
    workers: WorkerOptions,
    scores: Annotated[Text, Argument(help="A score file to open; the starter GWAS by default.")] = None,
    port: Annotated[int | None, Option(help=f"{DEFAULT_PORT} by default, or a free one.", min=0, max=65535)] = None,
    host: Annotated[str, Option(help="The address to listen on. Others than loopback let a lab in.")] = "127.0.0.1",
    allow_host: Annotated[list[str] | None, Option(metavar="NAME", help="A name by which the lab reaches it.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Open the dashboard."""
    # The dashboard is imported here alone, so that the other commands start without Dash.
    from ..app import create_app
    from ..server.access import Access
    from ..server.serving import listen, run
    from ..server.workspace import Workspace

    given: dict[str, Dataset] = dict(phenotypes.tables)
    if scores:
        given["study"] = columns.read(scores)
    if network.network:
        given["network"] = network.interactome
    if network.gene_table:
        given["gene_table"] = network.genes
    if options.gene_sets:
        given["sets"] = options.sets
    settings = {
        "model": options.model,
        "coupling": options.coupling,
        "support": options.support,
        "locus_window": options.locus_window,
        "size": options.size,
        "exclude_mhc": options.exclude_mhc,
        "keep_ids": network.keep_ids,
    }
    with closing(workers.start()) as pool:
        workspace = Workspace(given, settings, Simulations(options.permutations, options.seed, pool))
        if scores:
            workspace.study(workspace.defaults)  # a study that cannot open should stop the command
        if options.field is not None:
            workspace.open_at(options.field)
        listener = listen(host, [DEFAULT_PORT, 0] if port is None else [port])
        app = create_app(workspace, Access(host, allow_host or []))
        workspace.warm_up()
        with listener, closing(workspace):
            run(app.server, listener, open_browser=not no_browser, announce=say)

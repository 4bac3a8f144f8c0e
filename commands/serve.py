"""`isinglass serve`."""

from contextlib import closing
from typing import Annotated

from typer import Argument, Option

from ..core.analysis.parameters import Several
from ..core.data.annotations import Annotations
from ..core.data.datasets import GeneList, GeneSets
from ..core.data.inputs import as_dataset, as_datasets
from .console import say
from .options import NetworkOptions, PhenotypeOptions, Text, WorkerOptions
from .study_options import MODULE_INPUTS, ColumnOptions, ModuleOptions

DEFAULT_PORT = 8050


def serve(
    network: NetworkOptions,
    columns: ColumnOptions,
    options: ModuleOptions,
    phenotypes: PhenotypeOptions,
    workers: WorkerOptions,
    scores: Annotated[Text, Argument(help="The study to open; without one, the example on HDL.")] = None,
    port: Annotated[int | None, Option(help=f"{DEFAULT_PORT} by default, or a free one.", min=0, max=65535)] = None,
    host: Annotated[str, Option(help="Where to listen; 0.0.0.0 lets other machines in.")] = "127.0.0.1",
    allow_host: Annotated[list[str] | None, Option(metavar="NAME", help="A name that others reach it by.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Open the dashboard."""
    # Imported here, so that the help needs no Dash.
    from ..app import create_app
    from ..callbacks import SCREENS
    from ..server.access import Access
    from ..server.follower import NUMBA
    from ..server.memory import keep_memory_level
    from ..server.serving import listen, run
    from ..server.workspace import Workspace

    keep_memory_level()
    opening = vars(options) | phenotypes.tables
    fixed = {name: opening.pop(name) for name in ("permutations", "seed")}
    opening |= {
        "study": scores and columns.read(scores, keep_ids=network.keep_ids),
        "network": network.network and network.interactome,
        "gene_table": network.gene_table and network.genes,
        "keep_ids": network.keep_ids,
        "sets": (sets := opening.pop("gene_sets")) and as_dataset(sets, GeneSets),
        "background": options.background and as_dataset(options.background, GeneList),
        "annotations": as_datasets(options.annotations, Annotations),
    }
    for each in MODULE_INPUTS:
        if given := opening.pop(each.name):
            read = as_datasets if isinstance(each, Several) else as_dataset
            opening[each.field or each.name] = read(given, each.dataset_type)
    with closing(workers.start()) as pool, NUMBA.listening():
        workspace = Workspace(SCREENS, opening, workers=pool, **fixed)
        if scores:
            workspace.view().analysis.joined  # noqa: B018 (a study that cannot open should stop the command)
        listener = listen(host, [DEFAULT_PORT, 0] if port is None else [port])
        app = create_app(workspace, Access(host, allow_host or []))
        workspace.warm_up()
        with listener, closing(workspace):
            run(app.server, listener, open_browser=not no_browser, announce=say)

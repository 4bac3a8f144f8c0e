"""The two routes beside Dash's: files in, and files out."""

import io
import re
import zipfile
from collections.abc import Callable
from functools import partial

import pandas as pd
from flask import Flask, Response, jsonify, request, send_file

from .. import core
from ..core.export.bundles import module_tables, phenotype_tables
from ..core.export.graphs import to_cytoscape_json, to_graphml
from ..core.export.network_svg import network_svg
from ..core.export.report import module_svg
from ..core.export.tables import to_tsv, to_xlsx
from ..core.figures.scenes import subtype_captions, subtype_scene
from .access import owner
from .view import View
from .workspace import Workspace

Tables = Callable[[Workspace, View], dict[str, pd.DataFrame]]


def _module_tables(workspace: Workspace, view: View) -> dict[str, pd.DataFrame]:
    module = workspace.module(view)
    if workspace.simulations.can_permute(module.curve):
        workspace.simulations.reruns(module.curve)
    tables = module_tables(module, workspace.enrichment(view))
    tables["genes"]["stability"] = workspace.simulations.edge_loss(module.curve).stability(module.size)[
        module.curve.order
    ]
    return tables


def _subtype_svg(workspace: Workspace, view: View) -> str:
    subtypes = workspace.subtypes(view)
    if scene := subtype_scene(subtypes):
        return network_svg(scene, subtype_captions(subtypes))
    raise core.InputError(subtypes.reason)


def _report(workspace: Workspace, view: View, *, with_phenotype: bool = True) -> str:
    evaluation, gene_sets = workspace.evaluation(view), workspace.gene_sets(view)
    try:
        subtypes, reason = workspace.subtypes(view) if with_phenotype else None, ""
    except core.InputError as problem:  # another organism has a module but no phenotypes
        subtypes, reason = None, str(problem)
    return core.report(
        evaluation, subtypes, gene_sets=gene_sets, simulations=workspace.simulations, no_phenotype=reason
    )


def _as_xlsx(tables: Tables) -> Callable[[Workspace, View], bytes]:
    return lambda workspace, view: to_xlsx(tables(workspace, view))


def _as_zip(tables: Tables) -> Callable[[Workspace, View], bytes]:
    def pack(workspace: Workspace, view: View) -> bytes:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, frame in tables(workspace, view).items():
                archive.writestr(f"{name}.tsv", to_tsv(frame))
        return content.getvalue()

    return pack


TABLES: dict[str, Tables] = {
    "module": _module_tables,
    "phenotype": lambda workspace, view: phenotype_tables(workspace.subtypes(view), workspace.separation(view)),
    "evidence": lambda workspace, view: {"summary": (found := workspace.evaluation(view)).to_frame(), **found.tables},
}
EXPORTS: dict[str, Callable[[Workspace, View], bytes | str]] = {
    "report.html": _report,
    "module-report.html": partial(_report, with_phenotype=False),
    "genes.tsv": lambda workspace, view: to_tsv(_module_tables(workspace, view)["genes"]),
    "input.tsv": lambda workspace, view: to_tsv(core.ledger(workspace.study(view), workspace.gene_sets(view))),
    "module.graphml": lambda workspace, view: to_graphml(workspace.module(view)),
    "module.cyjs": lambda workspace, view: to_cytoscape_json(workspace.module(view)),
    "module.svg": lambda workspace, view: module_svg(workspace.module(view), workspace.enrichment(view)),
    "phenotype.svg": _subtype_svg,
    **{f"{name}.xlsx": _as_xlsx(tables) for name, tables in TABLES.items()},
    **{f"{name}.zip": _as_zip(tables) for name, tables in TABLES.items()},
}


def add_routes(server: Flask, workspace: Workspace) -> None:
    @server.post("/upload")
    def upload() -> Response:
        return jsonify(token=workspace.uploads.receive(owner(), request.args.get("name", ""), request.stream))

    @server.post("/export/<name>")
    def export(name: str) -> Response:
        if name not in EXPORTS:
            return Response("There is no such export.", 404, mimetype="text/plain")
        try:
            view = workspace.view(request.get_json())
            content = EXPORTS[name](workspace, view)
            subject = (
                workspace.ranking(view).name if name.startswith("phenotype") else workspace.study(view).scores.name
            )
        except core.InputError as problem:
            return Response(str(problem), 422, mimetype="text/plain")
        stem = re.sub(r"[^A-Za-z0-9]+", "_", subject).strip("_")[:60] or "isinglass"
        data = io.BytesIO(content.encode() if isinstance(content, str) else content)
        return send_file(data, "application/octet-stream", as_attachment=True, download_name=f"{stem}-{name}")

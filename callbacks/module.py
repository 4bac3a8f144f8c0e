"""The Module tab: the curve, the picture, the tables and the reruns behind them."""

from dataclasses import asdict
from typing import Any

from dash import Dash, Input, Output, State, html, no_update

from ..components.grids import columns_of
from ..components.ids import Id
from ..components.module_cards import submodule_list
from ..components.module_data import model_note, slider_data
from ..components.widgets import alert, note, progress_line
from ..core import InputError
from ..core.communities import describe
from ..core.data.study import SIGNIFICANT_P
from ..core.enrichment import pathways_for
from ..core.figures.curve import curve_figure
from ..core.figures.scenes import cap_notice, module_captions, module_scene
from ..server.jobs import Job
from ..server.workspace import Workspace
from .wiring import PAGE, Values, children, data, in_browser, on, rows, when_valid


def register(app: Dash, workspace: Workspace) -> None:
    _register_curve(app, workspace)
    _register_module(app, workspace)
    for slider in (Id.FIELD_SLIDER, Id.SIZE_SLIDER):
        in_browser(app, "sliderReleased", Input(slider, "value"))
    in_browser(app, "curveClicked", Input(Id.CURVE_PLOT, "clickData"))
    in_browser(app, "geneFound", Input(Id.GENE_SEARCH, "value"))
    in_browser(app, "geneRowSelected", Input(Id.GENE_TABLE, "selectedRows"))
    in_browser(app, "showCurve", data(Id.MODULE_SCENE))
    for store in (Id.MODULE_CAPTIONS, Id.LIT_GENES, Id.STABILITIES, Id.MARKED_GENES):
        in_browser(app, "decorateModule", data(store))


def _register_curve(app: Dash, workspace: Workspace) -> None:
    @on(
        app,
        children(Id.MODULE_ERROR),
        Output(Id.MODULE_SCENE, "data"),
        children(Id.MODEL_NOTE),
        children(Id.LEGEND_RED),
        rows(Id.MISSING_TABLE),
        children(Id.MISSING_NOTE),
        Output(Id.MODEL_PICKER, "disabled"),
        [Output(control, "disabled") for control in (Id.COUPLING_SLIDER, Id.SUPPORT_SLIDER, Id.LOCUS_WINDOW)],
        data(Id.CURVE_VIEW),
    )
    def show_curve(values: Values) -> tuple[Any, ...]:
        try:
            curve = workspace.curve(workspace.view(values))
        except InputError as problem:
            way_out = note(["Choose another study or interactome above, or ", html.A("start over", href="/"), "."])
            return [alert(problem), way_out], *[no_update] * 9
        missing = curve.study.missing_significant()
        return (
            None,
            slider_data(curve) | {"view": values, "figure": curve_figure(curve)},
            model_note(curve),
            module_scene(curve).legend[0][1],
            columns_of(missing),
            f"Genes with P < {SIGNIFICANT_P} that no module can hold: {len(missing):,}. Another interactome "
            "may have them.",
            curve.label == "ready-made",
            *[curve.label != "balanced"] * 3,
        )

    @on(
        app,
        children(Id.RERUN_PROGRESS),
        Output(Id.RERUN_POLL, "disabled"),
        Output(Id.RERUNS_READY, "data"),
        data(Id.CURVE_VIEW),
        Input(Id.RERUN_POLL, "n_intervals"),
        State(Id.RERUNS_READY, "data"),
        PAGE,
    )
    def follow_reruns(values: Values, _: int, announced: Values | None, page: str) -> tuple[Any, ...]:
        jobs, simulations = workspace.jobs, workspace.simulations
        try:
            curve = workspace.curve(workspace.view(values))
        except InputError:
            jobs.release(page, "reruns")
            return None, True, no_update

        def simulate(job: Job) -> None:
            if simulations.can_permute(curve):
                simulations.reruns(curve, job)
                job.publish("reruns")
            simulations.edge_loss(curve, job)

        evidence = jobs.current(page, "evidence")
        if evidence and curve not in evidence.key:
            jobs.release(page, "evidence")
        job = jobs.claim(page, "reruns", (curve, "reruns"), simulate).wait(0.02)
        if not job.running and not job.error and simulations.ready_edge_loss(curve) is None:
            jobs.release(page, "reruns")  # its results have left the cache, so the next poll starts it again
            return None, False, no_update
        ready = {"view": values, "stage": job.result if job.running else "all"}
        status = alert(job.error) if job.error else progress_line(job) if job.running else None
        return status, not job.running, no_update if ready == announced or not ready["stage"] else ready


def _register_module(app: Dash, workspace: Workspace) -> None:
    @on(
        app,
        children(Id.SUBMODULE_LIST),
        Output(Id.MODULE_CAPTIONS, "data"),
        children(Id.SHORTFALL),
        children(Id.CAP_NOTICE),
        data(Id.MODULE_VIEW),
    )
    @when_valid
    def show_module(values: Values) -> tuple[Any, ...]:
        view = workspace.view(values)
        module = workspace.module(view)
        communities = describe(module, pathways_for(module.study, workspace.gene_sets(view)))
        captions = {str(island): asdict(caption) for island, caption in module_captions(module, communities).items()}
        # A step of a gene or two short of the default size is not worth a notice.
        shortfall = module.shortfall if view.size is not None or module.size < 0.98 * module.wanted else ""
        return submodule_list(communities), {"view": values, "captions": captions}, shortfall, cap_notice(module)

    @on(app, rows(Id.GENE_TABLE), data(Id.GENE_TABLE_VIEW), data(Id.RERUNS_READY))
    @when_valid
    def show_genes(values: Values, _: Values) -> dict[str, list[Any]]:
        module = workspace.module(workspace.view(values))
        table = module.to_frame().drop(columns=["input_id", "local_field"])
        if loss := workspace.simulations.ready_edge_loss(module.curve):
            table["stability"] = loss.stability(module.size)[module.curve.order]
        return columns_of(table)

    @on(app, Output(Id.STABILITIES, "data"), data(Id.STABILITY_VIEW))
    @when_valid
    def rate_genes(values: Values) -> Values:
        module = workspace.module(workspace.view(values))
        stability = workspace.simulations.edge_loss(module.curve).stability(module.size)
        drawn = module.curve.order[: len(module_scene(module.curve).nodes)]
        return {"view": values, "stability": stability[drawn].tolist()}

    @on(app, Output(Id.MARKED_GENES, "data"), children(Id.MARKS_NOTE), data(Id.MARKS_VIEW))
    def mark_phenotype_genes(values: Values) -> tuple[Any, ...]:
        try:
            view = workspace.view(values)
            module, ranking = workspace.module(view), workspace.ranking(view)
        except InputError as problem:
            return {"view": values, "known": [], "prioritized": []}, str(problem)
        study, genes = module.study, ranking.network.universe.genes
        threshold = ranking.threshold(view.rank_threshold)
        known, new = study.find(genes[ranking.known]), study.find(genes[(ranking.mht <= threshold) & ~ranking.known])
        text = f"for {ranking.name}: {module.mask[known].sum()} and {module.mask[new].sum()} in the module"
        return {"view": values, "known": study.genes[known].tolist(), "prioritized": study.genes[new].tolist()}, text

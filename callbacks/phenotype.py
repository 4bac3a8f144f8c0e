"""The Phenotype tab. One job ranks, then clusters, then tests; each stage's panels fill as it ends."""

from dataclasses import asdict
from typing import Any

import numpy as np
from dash import Dash, Input, Output, State, no_update
from dash.exceptions import PreventUpdate

from ..components import phenotype_cards as cards
from ..components.ids import Id
from ..components.widgets import alert, note, progress_line
from ..core import InputError, Module, converge
from ..core.figures.heatmap import heatmap
from ..core.figures.scenes import subtype_captions, subtype_scene
from ..core.figures.theme import message
from ..core.figures.thresholds import mht_distribution, modularity_levels
from ..server.jobs import Job
from ..server.workspace import Workspace
from .wiring import PAGE, Values, children, data, in_browser, on, rows, when_valid

STAGES = [Id.RANKING_READY, Id.SUBTYPES_READY, Id.SEPARATION_READY]


def register(app: Dash, workspace: Workspace) -> None:
    _register_work(app, workspace)
    _register_ranking(app, workspace)
    _register_subtypes(app, workspace)
    in_browser(app, "phenotypeFound", Input(Id.PHENOTYPE_SEARCH, "value"))
    in_browser(
        app,
        "termsGiven",
        Input(Id.USE_TERMS, "n_clicks"),
        Input(Id.HPO_TERMS, "n_submit"),
    )
    in_browser(app, "rankThresholdMoved", Input(Id.RANK_THRESHOLD, "value"))
    in_browser(app, "hittingTimeClicked", Input(Id.MHT_PLOT, "clickData"))
    in_browser(app, "filterRanking", Input(Id.RANKING_FILTER, "value"))
    in_browser(app, "showRanking", data(Id.RANKING_READY))
    in_browser(app, "showSubtypes", data(Id.SUBTYPE_SCENE))


def open_module(workspace: Workspace, values: Values | None) -> Module | None:
    """The Module tab's module. This tab needs no GWAS, so it does without one that cannot be opened."""
    try:
        return workspace.module(workspace.view(values))
    except InputError:
        return None


def _register_work(app: Dash, workspace: Workspace) -> None:
    @on(
        app,
        children(Id.PHENOTYPE_PROGRESS),
        children(Id.PHENOTYPE_ERROR),
        Output(Id.PHENOTYPE_POLL, "disabled"),
        Output(Id.PHENOTYPE_STAGE, "data"),
        [Output(stage, "data") for stage in STAGES],
        data(Id.PHENOTYPE_VIEW),
        Input(Id.PHENOTYPE_POLL, "n_intervals"),
        State(Id.PHENOTYPE_STAGE, "data"),
        PAGE,
    )
    def follow_work(values: Values, _: int, announced: Values | None, page: str) -> tuple[Any, ...]:
        def work(job: Job) -> int:
            view = workspace.view(values)
            for done, stage in enumerate((workspace.ranking, workspace.subtypes, workspace.separation), 1):
                stage(view, job)
                job.publish(done)
            return len(STAGES)

        job = workspace.jobs.claim(page, "phenotype", tuple(values.items()), work).wait(0.25)
        running, done = job.running, job.result or 0
        before = announced["done"] if announced and announced["view"] == values else 0
        ready: list[Any] = [values if before < stage <= done else no_update for stage in (1, 2, 3)]
        if 0 == before < done:
            ranking = workspace.ranking(view := workspace.view(values))
            ready[0] = values | {
                "threshold": ranking.threshold(view.rank_threshold),
                "lowest": np.nan_to_num(ranking.mht[ranking.order[0]]),
            }
        status = progress_line(job, "Ranking the genes") if running else None
        return status, job.error and alert(job.error), not running, {"view": values, "done": done}, *ready

    @on(
        app,
        Output(Id.PHENOTYPE_SEARCH, "data"),
        Input(Id.PHENOTYPE_SEARCH, "searchValue"),
        State(Id.PHENOTYPE_DATA_VIEW, "data"),
    )
    def search(text: str | None, values: Values | None) -> list[dict[str, str]]:
        if not text or not values:
            raise PreventUpdate
        network = workspace.phenotype_network(workspace.view(values))
        return [
            {"value": network.ids[node], "label": f"{network.labels[node]} {network.ids[node]}"}
            for node in network.search(text, loosely=True)
        ]


def _register_ranking(app: Dash, workspace: Workspace) -> None:
    @on(
        app,
        children(Id.PHENOTYPE_TITLE),
        children(Id.PHENOTYPE_NOTES),
        Output(Id.MHT_PLOT, "figure"),
        children(Id.RANK_NOTE),
        data(Id.RANKING_READY),
    )
    @when_valid
    def show_ranking(values: Values) -> tuple[Any, ...]:
        view = workspace.view(values)
        ranking = workspace.ranking(view)
        threshold = ranking.threshold(view.rank_threshold)
        return (
            cards.title(ranking),
            cards.notes(ranking),
            mht_distribution(ranking, threshold),
            cards.rank_note(ranking, threshold),
        )

    @on(
        app,
        rows(Id.RANKING_TABLE),
        children(Id.CONVERGENCE),
        data(Id.RANKING_READY),
        data(Id.SUBTYPES_READY),
        data(Id.RANKING_VIEW),
        data(Id.RERUNS_READY),
    )
    @when_valid
    def show_table(values: Values, clustered: Values | None, module_values: Values, _: Values) -> tuple[Any, ...]:
        view = workspace.view(values)
        ranking, module = workspace.ranking(view), open_module(workspace, module_values)
        threshold = ranking.threshold(view.rank_threshold)
        subtypes = workspace.subtypes(view) if clustered and workspace.view(clustered) == view else None
        both = note("No study is open. Choose one in the header.")
        if module:
            reruns = workspace.simulations.ready_reruns(module.curve)
            both = cards.convergence_panel(module, converge(module, ranking, threshold, reruns))
        return cards.ranking_rows(ranking, threshold, subtypes, module), both


def _register_subtypes(app: Dash, workspace: Workspace) -> None:
    @on(
        app,
        children(Id.REFERENCE_NOTE),
        Output(Id.MODULARITY_PLOT, "figure"),
        Output(Id.MODULARITY_PLOT, "style"),
        children(Id.SUBTYPE_CHIPS),
        children(Id.NEIGHBOR_TABLE),
        Output(Id.SUBTYPE_SCENE, "data"),
        data(Id.SUBTYPES_READY),
        data(Id.HEATMAP_VIEW),
    )
    @when_valid
    def show_subtypes(values: Values, heatmap_values: Values) -> tuple[Any, ...]:
        subtypes = workspace.subtypes(workspace.view(values))
        levels, scene = modularity_levels(subtypes.prioritization), subtype_scene(subtypes)
        picture = {
            "view": values,
            "scene": scene and scene.to_dict(),
            "captions": {str(number): asdict(caption) for number, caption in subtype_captions(subtypes).items()},
            "heatmap": heatmap(subtypes, every_gene=workspace.view(heatmap_values).every_gene) if scene else message(),
        }
        return (
            subtypes.prioritization.reference_summary,
            levels,
            {"height": levels["layout"].get("height", 60)},
            cards.subtype_chips(subtypes),
            cards.neighbor_table(subtypes),
            picture,
        )

    @on(app, children(Id.SEPARATION), data(Id.SUBTYPES_READY), data(Id.SEPARATION_READY))
    @when_valid
    def show_separation(values: Values, tested: Values | None) -> Any:
        if tested != values:
            return note("Testing…")
        view = workspace.view(values)
        return cards.separation_table(workspace.subtypes(view), workspace.separation(view))

"""The module as a scene: the genes that the slider can reach, in the order in which they enter."""

from collections.abc import Container
from typing import Any

import numpy as np
import pandas as pd

from ...analysis.analysis import Analysis
from ...analysis.layer import marked
from ...analysis.results import EVERYTHING, result
from ...base.columns import columns_of
from ...base.theme import shortened
from ...data.edge_evidence import unrecorded_among
from ...module.rfim.curve import Curve, ranks
from ...module.submodules import subtitles
from ..figure.colors import usual_coloring
from ..figure.module import LEAD_KEY, SEED_KEY, gene_radius, size_keys
from ..standing import standing
from .scenes import DRAWN_EDGES, PIXELS_PER_POINT, Caption, Panels, Scene, laid_out_for, served_up_to, strip_captions

# The slider usually reaches between the first two of these; for a larger module, the next that suffices.
DRAWN_GENES = (400, 1000, 2000)


def drawn_genes(curve: Curve, size: int = 0) -> int:
    """How far the slider reaches, with a module of this size."""
    usual = int(np.clip(round(1.5 * curve.default_size, -1), *DRAWN_GENES[:2]))
    needed = max(size, curve.default_size)
    return next((cap for cap in (usual, *DRAWN_GENES[1:]) if needed <= cap), DRAWN_GENES[-1])


def entry_sizes(curve: Curve, count: int) -> list[int]:
    """For each of the first genes to enter, the size of the smallest module that holds it."""
    return curve.sizes[np.searchsorted(curve.sizes, np.arange(count), "right")].tolist()


def module_scene(analysis: Analysis) -> Scene:
    """With the genes that the slider reaches. Sizes near each other have the very same scene: that of their largest."""
    curve = analysis.curve
    cap = drawn_genes(curve, analysis.module.size)
    largest = min(served_up_to(_laid_out(analysis, cap)), cap)
    return _kept_scene(analysis.change(size=largest, field=None))


@result("curve", EVERYTHING)
def _kept_scene(analysis: Analysis) -> Scene:
    return scene_up_to(analysis, drawn_genes(analysis.curve, analysis.module.size))


def _laid_out(analysis: Analysis, cap: int) -> int:
    curve = analysis.curve
    return laid_out_for(min(analysis.module.size, curve.reachable(cap)), curve.reachable(curve.default_size))


def scene_up_to(analysis: Analysis, cap: int) -> Scene:
    curve, study, loci = analysis.curve, analysis.study, analysis.loci
    genes, size = curve.order[: curve.reachable(cap)], _laid_out(analysis, cap)
    settled, planned = (min(curve.reachable(each), len(genes)) for each in (size, served_up_to(size)))
    if planned > served_up_to(settled):  # an avalanche
        settled = planned
    graph = study.adjacency[genes][:, genes]
    panels = Panels.of_submodules(graph, curve.module(size=settled).submodule[genes[:settled]], planned)

    names, lead, colors = study.genes[genes], loci.is_lead[genes], usual_coloring(analysis)
    notes = np.select([lead, loci.is_bystander[genes]], [", the lead of its locus", ", not the lead of its locus"], "")
    facts = zip(names, genes, notes, strict=True)
    weak = ~study.stands_out(analysis.threshold)[genes]
    nodes = pd.DataFrame(
        {
            "id": names,
            "label": [shortened(name, 16) for name in names],
            "hint": [f"{name}, {standing(study, gene)}{note}" for name, gene, note in facts],
            "color": colors.colors[genes],
            "square": False,
            "radius": [PIXELS_PER_POINT * gene_radius(study, gene) for gene in genes],
            "lead": lead | study.seeds[genes],
            "priority": ranks(np.lexsort((loci.is_bystander[genes], weak, ~lead))),
        }
    )
    rims = [LEAD_KEY] if lead.any() else [SEED_KEY] if study.scores.is_list else []
    return Scene(nodes, graph, panels, [colors.keys, rims, size_keys(study)], unrecorded_among(study, genes))


def module_captions(analysis: Analysis, scene: Scene) -> dict[int, Caption]:
    """Each panel is named after the submodule that has most of its genes at this size."""
    module = analysis.module
    panel_of = scene.panels.of[: module.size]
    submodule = module.submodule[module.members[: len(panel_of)]]
    rows, captions = analysis.submodules.set_index("number"), strip_captions(scene, len(panel_of))
    under = subtitles(analysis.submodules)
    for panel in np.unique(panel_of[panel_of > 0]).tolist():
        if (number := int(np.bincount(submodule[panel_of == panel]).argmax())) in rows.index:
            captions[panel] = Caption(rows.at[number, "name"], under[number], rows.at[number, "lead"])
    return captions


def mark_data(genes: pd.DataFrame, names: Container[str]) -> list[dict[str, Any]]:
    """The marks of these columns of a gene table, as the picture's script takes them."""
    found = []
    for name, column in columns_of(genes).items():
        if column.mark and name in names:
            values = genes[name].set_axis(genes["gene"])
            which = {"genes": values.index[marked(values)].tolist()}
            found.append(
                column.mark._asdict() | ({"values": values.to_dict()} if column.mark.shape == "fade" else which)
            )
    return found


def cap_notice(analysis: Analysis) -> str:
    """What the picture leaves out, or ""."""
    module = analysis.module
    cap = drawn_genes(module.curve, module.size)
    drawn = module.members[: module.curve.reachable(cap)]
    edges = min(module.study.adjacency[drawn][:, drawn].nnz // 2, DRAWN_EDGES)
    if (len(drawn), edges) == (module.size, len(module.edges)):
        return ""
    return (
        f"Drawn: {len(drawn):,} of {module.size:,} genes and {edges:,} of {len(module.edges):,} edges (the cap is "
        f"{cap:,} and {DRAWN_EDGES:,}). Counts and tables are complete."
    )

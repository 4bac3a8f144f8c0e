"""What the browser needs to follow the slider by itself, sent once for each curve."""

from typing import Any

import numpy as np

from ..core import Curve
from ..core.data.edges import neighbor_lists
from ..core.data.study import SIGNIFICANT_P
from ..core.figures.curve import curve_ranges
from ..core.figures.scenes import module_scene
from ..core.rfim.submodules import growth


def slider_data(curve: Curve) -> dict[str, Any]:
    """The scene, and for each step of the curve its field and counts. Step 0 is the empty module."""
    study, sizes = curve.study, np.append(0, curve.sizes)
    start, neighbors = neighbor_lists(study.adjacency)
    edges, components, lone, _ = growth(start, neighbors, curve.order)[sizes].T
    ranges = curve_ranges(curve)
    steps = {
        "field": np.append(ranges["whole"]["field"][0], curve.entry[curve.order[curve.sizes - 1]]),
        "size": sizes,
        "significant": np.append(0, np.cumsum(study.p[curve.order] < SIGNIFICANT_P))[sizes],
        "edges": edges,
        "submodules": components - lone,
        "lone": lone,
    }
    return {
        "scene": module_scene(curve).to_dict(),
        "steps": {name: values.tolist() for name, values in steps.items()},
        "genes": study.genes[curve.order].tolist(),
        "ranges": ranges,
        "defaultSize": curve.default_size,
    }


def model_note(curve: Curve) -> str:
    if curve.label == "balanced" and curve.wiring.correlation:
        return (
            f"The signal is dense and correlated between neighbors (ρ = {curve.wiring.correlation:.2f}), "
            "so coupling and support are damped for hubs."
        )
    return {
        "ready-made": "This file is a ready-made model, with its own network, fields and couplings. "
        "The interactome above serves only the Phenotype tab.",
        "published": "The authors' code: the neighborhoods of the top genes, mostly hubs. It has no settings.",
        "printed": "The paper's equations: a few genes, then one avalanche of thousands. It has no settings.",
    }.get(curve.label, "")

"""The whole curve beside one PyMaxflow cut, on a ten times larger network, and 200 times over."""

from functools import partial

import maxflow
import numpy as np

from isinglass.core import Curve, Model, entry_fields, rerun, solve
from isinglass.core.data.edges import unique_edges
from isinglass.core.data.genome import Positions
from isinglass.core.rfim.models import MODEL_NAMES, Wiring

from .common import disease, medians, peak_megabytes, table


def one_cut(curve: Curve, field: float) -> np.ndarray:
    study, pull = curve.study, curve.fields + field
    graph = maxflow.Graph[float](len(pull), len(study.gene_a))
    nodes = graph.add_nodes(len(pull))
    graph.add_edges(study.gene_a, study.gene_b, curve.couplings, curve.couplings)
    graph.add_grid_tedges(nodes, np.maximum(pull, 0), np.maximum(-pull, 0))
    graph.maxflow()
    return ~graph.get_grid_segments(nodes)


def enlarged(curve: Curve, copies: int) -> tuple[np.ndarray, ...]:
    """Copies of each gene, each edge joining them by a random shift: one network with the same degrees.

    Each copy's z gets a little noise, or all copies of a gene would enter together.
    """
    study, rng = curve.study, np.random.default_rng(0)
    count, copy = len(study.genes), np.arange(copies)[:, None]
    shift = rng.integers(copies, size=len(study.gene_a))
    a, b = unique_edges(
        (study.gene_a + count * copy).ravel(),
        (study.gene_b + count * ((copy + shift) % copies)).ravel(),
        count * copies,
    )
    z = np.tile(study.z, copies) + rng.normal(0, 0.3, count * copies)
    positions: Positions = study.positions.take(np.tile(np.arange(count), copies))
    wiring = Wiring.of(curve.model, a, b, positions, z)
    fields, _, kept = wiring.build(z)
    couplings = np.zeros(len(a))
    couplings[wiring.kept] = kept
    return fields, a, b, couplings


def run() -> str:
    study, rows = disease("asthma"), []
    for name in MODEL_NAMES:
        curve = solve(study, Model(name))
        module = curve.module()
        field = (module.field + curve.entry[curve.order[module.size]]) / 2
        if (one_cut(curve, field) != module.mask).any():
            raise AssertionError(f"PyMaxflow finds another module for {name}.")
        whole = partial(entry_fields, curve.fields, study.gene_a, study.gene_b, curve.couplings)
        ours, theirs = medians(whole, partial(one_cut, curve, field), repeats=21)
        label = f"Whole `{name}` curve ({len(curve.sizes):,} steps)"
        rows.append(
            (
                label,
                f"{ours * 1e3:.1f} ms",
                f"one PyMaxflow cut at 5%: {theirs * 1e3:.1f} ms",
                f"{ours / theirs:.2f}",
                "3; goal 1",
            )
        )

    curve = solve(study)
    small = partial(entry_fields, curve.fields, study.gene_a, study.gene_b, curve.couplings)
    large, base = medians(partial(entry_fields, *enlarged(curve, 10)), small, repeats=15)
    label = f"Ten times the genes and edges (peak memory {peak_megabytes():,.0f} MB)"
    rows.append(
        (label, f"{large * 1e3:.0f} ms", f"the asthma curve: {base * 1e3:.1f} ms", f"{large / base:.1f}", "15; 2 GB")
    )

    many, twenty = medians(partial(rerun, curve), lambda: [solve(study) for _ in range(20)], repeats=5)
    peer = f"one model build and solve: {twenty / 20 * 1e3:.1f} ms"
    rows.append(("200 permutations", f"{many:.2f} s", peer, f"{many / twenty * 20:.0f}", "150"))
    return table(["Asthma", "Time", "Peer", "Ratio", "Target"], rows)

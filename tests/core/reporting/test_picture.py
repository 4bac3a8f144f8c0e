"""The layout on the screen, and the colors."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from isinglass import core
from isinglass.core.base.theme import BLUE, NOT_SIGNIFICANT, RED, RISING, SIGNIFICANT
from isinglass.core.data.edges import adjacency
from isinglass.core.module.rfim.division import assign_panels, divide
from isinglass.core.reporting.figure.colors import DOWN_TO_UP, NO_VALUE, color_choices, coloring
from isinglass.core.reporting.figure.lettering import Font
from isinglass.core.reporting.plots.module_scene import drawn_genes, module_captions, module_scene, scene_up_to
from isinglass.core.reporting.plots.on_screen import place
from isinglass.core.reporting.plots.scenes import LONE, SMALL, Panels, Scene, laid_out_for, served_up_to


@pytest.fixture(scope="module")
def example():
    return core.Analysis(permutations=0, only=())


def random_scene(count, edges_per_node, longest, seed):
    rng = np.random.default_rng(seed)
    pairs = np.argwhere(np.triu(rng.random((count, count)) < 2 * edges_per_node / count, 1))
    graph, order, settled = adjacency(*pairs.T, count), np.arange(count), max(1, 2 * count // 3)
    submodule = divide(graph, order[:settled], assign_panels(graph, order, settled))[1][:settled]
    nodes = pd.DataFrame(
        {
            "label": ["W" * length for length in rng.integers(1, longest + 1, count)],
            "radius": rng.uniform(3, 7, count),
            "lead": rng.random(count) < 0.3,
            "priority": rng.permutation(count),
        }
    )
    return Scene(nodes, graph, Panels.of_submodules(graph, submodule, min(count, served_up_to(settled))), [])


def overlaps(boxes):
    """How many pairs of rows (left, top, right, bottom) overlap."""
    before = (boxes[:, None, :2] < boxes[None, :, 2:] - 1e-6).all(axis=2)
    return int(np.triu(before & before.T, 1).sum())


@settings(max_examples=25)
@given(
    st.builds(
        random_scene, st.sampled_from([1, 2, 9, 60, 300]), st.floats(0, 3), st.integers(1, 16), st.integers(0, 9)
    ),
    st.tuples(st.integers(300, 1500), st.integers(300, 900)),
)
def test_nothing_overlaps_or_leaves_its_panel(scene, size):
    found = place(scene, size)
    frames = {n: (left, top, left + width, top + height) for n, (left, top, width, height, _) in found.frames.items()}
    assert overlaps(np.array(list(frames.values()))) == 0
    assert (np.array(list(frames.values()))[:, 2:] <= np.array(found.size) + 1e-6).all()
    lengths = [Font(found.look.font, node.lead, True).width(node.label) for node in scene.nodes.itertuples()]
    half = np.maximum(found.radii, found.named * np.array(lengths) / 2)
    x, y = found.xy.T
    boxes = np.column_stack([x - half, y - found.radii, x + half, y + found.radii + found.named * found.look.font])
    planned, own = scene.panels.planned, np.array([frames[number] for number in scene.panels.of])
    assert overlaps(boxes[:planned]) == 0
    assert (boxes[:planned, :2] >= own[:planned, :2]).all() and (boxes[:planned, 2:] <= own[:planned, 2:]).all()
    assert (found.xy > own[:, :2]).all() and (found.xy < own[:, 2:]).all()


def test_the_largest_submodules_come_first_and_lone_genes_last(example):
    scene = module_scene(example)
    frames, captions = place(scene, (780, 750)).frames, module_captions(example, scene)
    in_reading_order = sorted(frames, key=lambda number: (frames[number].top, frames[number].left))
    titled = example.submodules.query("genes >= 4")
    assert in_reading_order[-2:] == [SMALL, LONE]
    assert [captions[number].title for number in in_reading_order[:-2]] == titled["name"].tolist()
    panel_of, edges = scene.panels.of[: example.module.size], example.module.edge_frame()
    lone = set(example.module.genes) - {*edges["gene_a"], *edges["gene_b"]}
    assert set(np.array(example.module.genes)[panel_of == LONE]) == lone


def test_leads_and_significant_genes_keep_their_names_where_room_is_short(example):
    scene = module_scene(example.change(size=600))
    named, lead = place(scene, (700, 450)).named[:600], scene.nodes["lead"].to_numpy()[:600]
    significant = example.study.p[example.curve.order[:600]] < example.threshold
    assert named[lead | significant].all() and not named.all()


@given(st.integers(0, 2000), st.integers(0, 1000))
def test_each_size_has_a_layout_near_it(size, usual):
    laid_out = laid_out_for(size, usual)
    assert size <= served_up_to(laid_out) <= 1.45 * max(size, 12)
    assert laid_out_for(usual, usual) == max(usual, 12)


def test_a_small_change_of_size_moves_nothing(example):
    usual, *others = (place(module_scene(example.change(size=size)), (780, 750)).xy for size in (200, 180, 215, 60))
    assert [(usual == other).all() for other in others] == [True, True, False]


def colored(analysis, name):
    found = coloring(analysis, name, analysis.genes)
    return pd.Series(found.colors, analysis.study.genes), [key.text for key in found.keys]


def test_a_tissue_colors_by_expression(example):
    colors, keys = colored(example, "liver")
    assert keys[0] == "Liver, TPM:"
    assert keys[1:6] == ["1", "10", "100", "1,000", "10,000"]
    assert (colors["ALB"], colors["MC4R"]) == (RISING[-1], RISING[0])
    assert colors["ALB"] in core.figure(example, color="Liver").to_svg()
    with pytest.raises(core.InputError, match="no 'Lever' to color by"):
        core.figure(example, color="Lever")


def test_red_and_blue_are_for_up_and_down_alone(example):
    own = {"change": [2.0, -2.0, 0.0], "way": ["up", "down", "up"], "tested": [True, False, True]}
    analysis = example.change(annotations=pd.DataFrame({"gene": ["CETP", "LPL", "APOB"], **own}))
    genes = ["CETP", "LPL", "APOB", "LIPC"]
    assert colored(analysis, "change")[0][genes].tolist() == [DOWN_TO_UP[-1], DOWN_TO_UP[0], DOWN_TO_UP[2], NO_VALUE]
    assert colored(analysis, "way")[0][genes].tolist() == [RED, BLUE, RED, NO_VALUE]
    assert colored(analysis, "tested")[0][genes[:2]].tolist() == [SIGNIFICANT, NOT_SIGNIFICANT]
    for name in color_choices(example, example.genes).keys() & {"", *example.genes}:
        colors, keys = colored(example, name)
        assert len(keys) > 1 and not {RED, BLUE, *DOWN_TO_UP} & {*colors}, name


@pytest.mark.parametrize("changes", [{}, {"pin": "TTN, HTT"}, {"model": "printed"}])
def test_a_shared_scene_is_the_one_that_each_size_would_get(example, changes):
    for size in (0, 5, 13, 14, 220, 221, 399, 401, 1000, 1001, 2500):
        analysis = example.change(size=size, **changes)
        own = scene_up_to(analysis, drawn_genes(analysis.curve, analysis.module.size))
        assert module_scene(analysis).to_dict() == own.to_dict()
    assert module_scene(example.change(size=190)) is module_scene(example.change(size=210))

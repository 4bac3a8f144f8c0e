import io
import json
import zipfile
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook
from samples import gene_graph, noise
from scipy.spatial.distance import pdist

from isinglass import core
from isinglass.core.export.graphs import to_cytoscape_json, to_graphml
from isinglass.core.export.report import module_svg
from isinglass.core.export.tables import to_tsv, to_xlsx
from isinglass.core.figures.islands import LOOSE
from isinglass.core.figures.scenes import module_scene

SCRIPT, FORMULA = "</script><img/src=x/onerror=alert(1)>", "=HYPERLINK(1)"


@pytest.fixture(scope="module")
def module():
    graph = nx.relabel_nodes(gene_graph(), {"g0000": SCRIPT, "g0001": FORMULA})
    graph.name = SCRIPT
    scores = noise(graph).mask(lambda p: p.index.isin([SCRIPT, FORMULA]), 1e-12)
    return core.solve(core.load_study(scores, graph)).module(size=60)


def test_tsv_conventions():
    frame = pd.DataFrame({"=a": ["-x", " @y", None], "b": [True, False, True], "c": [-0.1 - 0.2, np.nan, 1e-300]})
    assert to_tsv(frame).decode() == "'=a\tb\tc\n'-x\ttrue\t-0.30000000000000004\n' @y\tfalse\t\n\ttrue\t1e-300\n"


def test_xlsx_holds_text_and_no_formula(module):
    content = to_xlsx({"genes": module.to_frame()})
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        assert b"<f>" not in archive.read("xl/worksheets/sheet1.xml")
    sheet = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(0, load_merged_cells=False)
    header, *rows = sheet.to_python()
    table = pd.DataFrame(rows, columns=header)
    assert set(table["gene"][:2]) == {SCRIPT, FORMULA}
    assert table["in_module"].sum() == module.size
    np.testing.assert_allclose(table["p"], module.to_frame()["p"], rtol=1e-14)


@pytest.mark.parametrize("size", [300, 2000])
def test_graphs_hold_the_whole_module_with_positions(hdl, size):
    module = hdl.module(size=size)
    graph = nx.read_graphml(io.BytesIO(to_graphml(module)))
    elements = json.loads(to_cytoscape_json(module))["elements"]
    positions = {node["data"]["id"]: tuple(node["position"].values()) for node in elements["nodes"]}
    assert positions == {gene: (data["x"], data["y"]) for gene, data in graph.nodes(data=True)}
    assert list(positions) == module.genes
    assert len(set(positions.values())) == module.size
    assert graph.number_of_edges() == len(elements["edges"]) == len(module.edges)
    assert ("Drawn: " in module_svg(module, core.enrich(module))) == (size == 2000)


def test_no_genes_and_no_islands_overlap(hdl):
    scene = module_scene(hdl)
    assert pdist(scene.layout.xy).min() >= scene.nodes["size"].max()
    discs = np.array([(i.x, i.y, i.width / 2) for i in scene.layout.islands if i.number != LOOSE])
    reach = (discs[:, 2, None] + discs[:, 2])[np.triu_indices(len(discs), 1)]
    assert (pdist(discs[:, :2]) >= reach).all()


def test_an_empty_module_has_a_report(module):
    simulations = core.Simulations(20)
    page = core.report(core.evaluate(module.curve.module(size=0), simulations=simulations), simulations=simulations)
    assert "It is empty" in page


def test_names_stay_text_in_the_picture_and_the_report(module):
    picture = ElementTree.fromstring(module_svg(module, core.enrich(module)))
    assert any(SCRIPT in (element.text or "") for element in picture.iter())
    simulations = core.Simulations(20)
    page = core.report(core.evaluate(module, simulations=simulations), simulations=simulations)
    assert "<img/src" not in page
    assert "&lt;img/src" in page

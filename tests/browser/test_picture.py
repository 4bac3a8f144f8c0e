"""The picture of the module: its names, its selection and its colors."""

import pytest
from playwright.sync_api import expect
from screen import choose, click_gene, genes_in, hold_and_drag, open_tab, point_on_edge, type_into, wait_for_genes

from isinglass.core import edge_evidence
from isinglass.core.base.theme import RISING
from isinglass.core.module.submodules import submodule_of
from isinglass.scripts.dashboard import PICTURE, place_of, serving, wait_until_settled
from isinglass.scripts.names_on_screen import names_on_screen

LARGE, SMALL = {"width": 1440, "height": 900}, {"width": 1366, "height": 650}
POSITIONS = f"{PICTURE}.cy.nodes().map((node) => node.renderedPosition())"
DRAWN_EDGES = f"((p) => p.backdrop.drawnEdges.map(([a, b]) => [p.scene.nodes.id[a], p.scene.nodes.id[b]]))({PICTURE})"


@pytest.fixture
def page(visit, address):
    page = visit(address)
    wait_until_settled(page)
    return page


def drawn_edges(page):
    wait_until_settled(page)
    return {frozenset(edge) for edge in page.evaluate(DRAWN_EDGES)}


def selected(page):
    return page.evaluate("(({ gene, edge, scope }) => [gene, edge, scope])(isinglass.view.values)")


def assert_named(page, share):
    wait_until_settled(page)
    names = names_on_screen(page)
    assert names.named >= share * names.genes
    assert (names.unnamed_leads, names.unclear) == (0, 0)
    assert names.smallest >= 10


def test_the_example_is_named_in_any_window_and_at_any_size(page):
    assert_named(page, 0.9)
    for size, share in [(50, 1), (1000, 0.15), (200, 0.9)]:
        type_into(page, "size", size)
        assert_named(page, share)
    page.set_viewport_size(SMALL)
    assert_named(page, 0.5)


@pytest.mark.parametrize(
    "file", ["gwas/crohn.genes.out.gz", "gwas/height.genes.out.gz", "formats/scores/huntington_GSE64810.deseq2.csv"]
)
def test_published_studies_are_named(visit, shared, file):
    with serving(shared / file, "--permutations", 0) as (address, _):
        page = visit(address, LARGE)
        assert_named(page, 0.9)
        page.set_viewport_size(SMALL)
        assert_named(page, 0.5)
        page.close()


def test_a_small_change_moves_nothing_and_its_genes_stand_out(page, starter):
    before = page.evaluate(POSITIONS)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    hold_and_drag(page, "size", 8)
    page.clock.run_for(100)
    genes = starter.curve.module(size=int(page.locator("#size-slider [type=number]").input_value())).genes
    assert len(genes) > starter.module.size
    expect(page.locator(".newcomers")).to_contain_text(f"Just entered: {genes[-1]}")
    page.clock.resume()
    page.mouse.up()
    expect(page.locator(".newcomers")).to_be_hidden()
    wait_until_settled(page)
    assert page.evaluate(POSITIONS) == before


def test_a_click_selects_a_gene_an_edge_or_a_panel_and_a_second_clears_it(page, starter):
    edges = {frozenset(pair) for pair in starter.module.edge_frame()[["gene_a", "gene_b"]].to_numpy()}
    inside, nothing = drawn_edges(page), ["", "", "module"]
    click_gene(page, "CETP")
    assert drawn_edges(page) == inside | {edge for edge in edges if "CETP" in edge} != inside
    click_gene(page, "CETP")
    assert selected(page) == nothing

    ends, point = point_on_edge(page, PICTURE)
    page.mouse.click(*point)
    assert selected(page) == ["", "~".join(ends), "gene"]
    wait_until_settled(page)
    page.mouse.click(*point)
    assert selected(page) == nothing

    title = page.locator("#module-network .panel i").first.bounding_box()
    page.mouse.click(title["x"] + 5, title["y"] + 5)
    lead = starter.submodules["lead"].iloc[0]
    assert selected(page) == [lead, "", "submodule"]
    members = set(starter.study.genes[submodule_of(starter.module, starter.study.locate([lead])[0])])
    assert drawn_edges(page) == inside | {edge for edge in edges if edge & members}
    page.mouse.click(title["x"] + 5, title["y"] + 5)
    assert selected(page) == nothing


def test_a_switch_hides_the_edges_without_a_record(page, starter):
    click_gene(page, "LPL")
    own = {edge for edge in drawn_edges(page) if "LPL" in edge}
    page.get_by_role("switch", name="Experiments only").check()
    recorded = {edge for edge in own if edge_evidence(starter.study, *edge).experimental}
    assert set() != {edge for edge in drawn_edges(page) if "LPL" in edge} == recorded != own


def test_color_by_a_tissue_holds_in_the_context_tab(page, starter):
    before = page.evaluate(POSITIONS)
    choose(page, "color", "Liver (GTEx tissues)")
    expect(page.locator(".legend:visible")).to_contain_text("Liver, TPM")
    assert page.evaluate(POSITIONS) == before
    open_tab(page, "Context")
    wait_until_settled(page)
    assert "ALB" in genes_in(page, f'[color = "{RISING[-1]}"]', "context-network")
    type_into(page, "size", 80)
    wait_for_genes(page, starter.curve.module(size=80).genes, network="context-network")
    page.locator("#context-search input").fill("cetp")
    page.keyboard.press("Enter")
    page.wait_for_function("isinglass.page.widget('context-network').picture.emphasis.chosen === 'CETP'")


def test_a_crowded_picture_takes_the_room_unless_the_user_wants_it(page):
    details, settings = page.locator("#enrichment-table"), page.locator("#module-curve")
    type_into(page, "size", 900)
    wait_until_settled(page)
    expect(details).to_be_visible()
    page.set_viewport_size({"width": 1024, "height": 650})
    expect(details).to_be_hidden()
    expect(settings).to_be_visible()
    page.get_by_title("Show the details").click()
    page.reload()
    wait_until_settled(page)
    expect(details).to_be_visible()
    assert page.locator(".module .tools").evaluate("(tools) => tools.scrollWidth <= tools.clientWidth")


def test_a_floating_card_does_not_hide_its_gene(page, starter):
    page.get_by_title("Hide the details").click()
    wait_until_settled(page)
    before = page.evaluate(POSITIONS)
    last = max(zip(before, starter.module.genes, strict=False), key=lambda pair: pair[0]["x"])[1]
    click_gene(page, last)
    wait_until_settled(page)
    assert 0 < place_of(page, "module-network", last)[0] < page.locator(".module > .details").bounding_box()["x"]
    page.get_by_role("button", name="Close").click()
    wait_until_settled(page)
    assert page.evaluate(POSITIONS) == before


def test_the_side_columns_fold_away(page, starter):
    for side in ("settings", "details"):
        page.get_by_title(f"Hide the {side}").click()
    wait_until_settled(page)
    assert page.evaluate(f"{PICTURE}.scene.placement.width") > 1400
    type_into(page, "size", 90)
    wait_for_genes(page, starter.curve.module(size=90).genes)
    expect(page.locator("#selection-card")).to_be_hidden()
    click_gene(page, "CETP")
    expect(page.locator("#selection-card h2")).to_contain_text("CETP")
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#selection-card")).to_be_hidden()

import pytest
from playwright.sync_api import expect
from screen import choose, click_gene, genes_in, hold_and_drag, type_into, wait_for_genes

from isinglass.core import find_subtypes, prioritize, rank_genes
from isinglass.scripts.dashboard import wait_until_settled


@pytest.fixture
def page(visit, address):
    page = visit(f"{address}?tab=phenotype")
    expect(page.locator("#separation table")).to_be_attached()
    return page


@pytest.fixture(scope="module")
def breast_cancer(hpo_network):
    return prioritize(rank_genes(hpo_network, "OMIM:114480"))


def test_search_by_name_and_by_terms(page, hpo_network):
    expect(page.locator("#phenotype-title")).to_contain_text("Breast cancer")
    page.get_by_label("Find a disease").first.fill("marfan syn")
    page.get_by_role("option", name="Marfan syndrome OMIM:154700").click()
    expect(page.locator("#phenotype-title")).to_contain_text("OMIM:154700")
    top = rank_genes(hpo_network, "OMIM:154700").to_frame()["gene"][0]
    expect(page.locator("#ranking-table [row-index='0'] [col-id=gene]")).to_have_text(top)

    page.locator("#hpo-terms").fill("HP:0001250, HP:0000057, HP:9999999")
    page.get_by_role("button", name="Rank", exact=True).click()
    expect(page.locator("#phenotype-notes")).to_contain_text("replaced by HP:0008665")
    expect(page.locator("#phenotype-notes")).to_contain_text("left out: HP:9999999")
    page.locator("#hpo-terms").fill("HP:9999999")
    page.keyboard.press("Enter")
    expect(page.locator("#phenotype-error")).to_contain_text("HP:9999999")


def test_both_thresholds(page, breast_cancer):
    ranking = breast_cancer.ranking
    expect(page.locator("#rank-note")).to_have_text(
        f"{breast_cancer.prioritized.sum()} genes prioritized, at the knee."
    )
    hold_and_drag(page, "rank-threshold", -12)
    page.mouse.up()
    expect(page.locator("#rank-note")).to_contain_text("Back to the knee")
    threshold = page.evaluate("isinglass.view.values.rank_threshold")
    expect(page.locator("#rank-note")).to_contain_text(f"{(ranking.mht <= threshold).sum()} genes")

    type_into(page, "modularity-threshold", 0.01)
    strict = prioritize(breast_cancer.references, rank_threshold=threshold, modularity_threshold=0.01)
    assert "The closest is BRCA1" in strict.reference_summary
    expect(page.locator("#reference-note")).to_have_text(strict.reference_summary)


def test_one_selection_in_every_panel(page, breast_cancer):
    subtypes = find_subtypes(breast_cancer, count=4)
    choose(page, "subtype-count", "4")
    expect(page.locator("#separation tbody tr")).to_have_count(4)
    expect(page.locator("#subtype-chips button")).to_have_count(4)
    page.wait_for_function(
        "new Set(document.querySelector('#heatmap .js-plotly-plot').layout.meta.subtypes).size === 4"
    )

    cells = page.locator("#heatmap .nsewdrag[data-subplot=xy]")
    cells.scroll_into_view_if_needed()
    cells.hover(force=True)
    gene = page.locator("#heatmap .hovertext").text_content().split(" via ")[0]
    cells.click(force=True)
    expect(page.locator("#candidate-card h2")).to_contain_text(gene)
    expect(page.locator("#ranking-table .ag-row-selected [col-id=gene]")).to_have_text(gene)
    wait_for_genes(page, [gene], ".chosen", "subtype-network")

    click_gene(page, "RAD50", "subtype-network")
    expect(page.locator("#ranking-table .ag-row-selected [col-id=gene]")).to_have_text("RAD50")
    page.wait_for_function(
        "(({ shapes, meta }) => meta.genes[shapes[0].y0 + 0.5])(document.querySelector('#heatmap "
        ".js-plotly-plot').layout) === 'RAD50'"
    )
    expect(page.locator("#candidate-table")).to_contain_text("DNA")

    page.locator("#subtype-chips button").nth(1).click()
    members = set(breast_cancer.ranking.network.ids[subtypes.members(2)])
    expect(page.locator("#candidate-card")).to_contain_text(f"{len(members)} new genes")
    expect(page.locator("#ranking-table .lit").first).to_be_attached()
    assert not genes_in(page, ".dim", "subtype-network") & members
    assert genes_in(page, ".dim", "subtype-network")

    page.get_by_placeholder("Filter the ranking").fill("FANCC")
    page.locator("#ranking-table [row-id=FANCC]").last.click()
    wait_for_genes(page, ["FANCC"], ".chosen", "subtype-network")


def test_the_two_methods_meet_and_the_module_keeps_its_state(visit, address, hdl, hpo_network):
    page = visit(f"{address}?phenotype=OMIM:143890&size=200")
    wait_until_settled(page)
    page.locator(".screen[data-tab=module]").get_by_role("button", name="Zoom in").click()
    zoom = page.evaluate("isinglass.modulePicture.cy.zoom()")
    page.get_by_role("tab", name="Phenotype").click()
    expect(page.locator("#convergence")).to_contain_text("permuted reruns")
    expect(page.locator("#convergence").get_by_role("button", name="APOB", exact=True)).to_be_attached()
    expect(page.locator("#ranking-table [row-id=APOB] [col-id=in_module]")).to_have_text("yes")

    page.get_by_role("tab", name="Module").click()
    module, ranking = hdl.module(size=200), rank_genes(hpo_network, "OMIM:143890")
    assert genes_in(page) == set(module.genes)
    assert page.evaluate("isinglass.modulePicture.cy.zoom()") == zoom
    page.get_by_text("Phenotype genes").click()
    wait_for_genes(page, set(hpo_network.universe.genes[ranking.known]) & set(module.genes), ".known:visible")

import re

import pytest
from playwright.sync_api import expect
from screen import box_of, choose, click_gene, downloaded, genes_in, hold_and_drag, type_into, wait_for_genes

from isinglass.core import Model, enrich, solve
from isinglass.core.communities import community_of
from isinglass.scripts.dashboard import serving, wait_until_settled

POSITIONS = "isinglass.modulePicture.cy.nodes().map((node) => node.renderedPosition())"


@pytest.fixture
def page(visit, address):
    page = visit(address)
    wait_until_settled(page)
    return page


def test_a_drag_follows_the_library_with_no_request_and_no_gene_moving(page, hdl):
    assert genes_in(page) == set(hdl.module().genes)
    page.wait_for_timeout(1000)
    before, cursor, requests = page.evaluate(POSITIONS), page.locator("#curve-cursor").bounding_box()["x"], []
    page.on("request", lambda request: requests.append(request.url))

    hold_and_drag(page, "field-slider", -45)
    module = hdl.module(field=float(box_of(page, "field-slider").input_value()))
    assert 50 < module.size < 400
    wait_for_genes(page, module.genes)
    expect(page.locator("#module-counts")).to_contain_text(f"{module.size} genes · {len(module.edges)} edges")
    expect(box_of(page, "size-slider")).to_have_value(str(module.size))
    assert page.evaluate("isinglass.modulePicture.backdrop.drawnEdges") == len(module.edges)
    assert page.locator("#curve-cursor").bounding_box()["x"] < cursor - 10
    assert requests == []

    page.mouse.up()
    expect(page.locator("#selection-card")).to_contain_text(f"{module.size} genes")
    assert page.evaluate(POSITIONS) == before

    hold_and_drag(page, "size-slider", 60)
    page.mouse.up()
    larger = hdl.module(size=int(box_of(page, "size-slider").input_value()))
    assert larger.size > module.size
    wait_for_genes(page, larger.genes)
    page.go_back()
    wait_for_genes(page, module.genes)
    page.reload()
    wait_for_genes(page, module.genes)


def test_typed_values_the_keyboard_and_a_click_on_the_curve(page, hdl):
    type_into(page, "size-slider", 120)
    wait_for_genes(page, hdl.module(size=120).genes)
    page.locator("#size-slider [role=slider]").press("PageUp")
    wait_for_genes(page, hdl.module(size=130).genes)
    type_into(page, "field-slider", -25)  # outside the slider's range
    wait_for_genes(page, hdl.module(field=-25).genes)
    type_into(page, "size-slider", 3000)
    expect(page.locator("#cap-notice")).to_contain_text(f"of {hdl.module(size=3000).size:,} genes")

    box = page.locator("#curve-plot .nsewdrag").bounding_box()
    page.mouse.move(box["x"] + 0.6 * box["width"], box["y"] + 90)
    page.wait_for_selector("#curve-plot .hovertext")
    page.mouse.click(box["x"] + 0.6 * box["width"], box["y"] + 90)
    page.wait_for_url(re.compile("field="))
    wait_for_genes(page, hdl.module(field=page.evaluate("isinglass.view.values.field")).genes)
    page.get_by_text("Whole curve").click()
    expect(page.locator("#size-slider [role=slider]")).to_have_attribute("aria-valuemax", str(len(hdl.order)))


def test_a_gene_a_pathway_and_a_submodule(page, hdl):
    module, gene = hdl.module(), hdl.study.locate(["CETP"])[0]
    click_gene(page, "CETP")
    card = page.locator("#selection-card")
    for text in (
        "cholesteryl ester transfer protein",
        f"{hdl.entry[gene]:.3f}",
        "own signal",
        "submodule's enrichment",
    ):
        expect(card).to_contain_text(text)

    page.locator("#enrichment-table [row-id='R-HSA-174824']").last.click()
    members = set(hdl.study.genes[enrich(module).pathways.genes_of("R-HSA-174824")])
    wait_for_genes(page, set(module.genes) - members, ".dim:visible")

    page.locator("#submodule-list button", has_text="CETP").click()
    community = set(hdl.study.genes[community_of(module, gene)])
    expect(card).to_contain_text(f"{len(community)} genes")
    wait_for_genes(page, set(module.genes) - community, ".dim:visible")

    page.get_by_placeholder("Find a gene").fill("her2")
    page.keyboard.press("Enter")
    expect(card.locator("h2")).to_contain_text("ERBB2")


def test_the_model_solves_again_and_an_avalanche_is_named(page, hdl):
    type_into(page, "size-slider", 200)
    type_into(page, "coupling-slider", 1.5)
    wait_for_genes(page, solve(hdl.study, Model(coupling=1.5)).module(size=200).genes)
    choose(page, "model-picker", "printed")
    printed = solve(hdl.study, Model("printed")).module(size=200)
    wait_for_genes(page, printed.genes)
    expect(page.locator("#shortfall")).to_have_text(printed.shortfall)
    assert "avalanche" in printed.shortfall
    choose(page, "model-picker", "balanced")
    page.get_by_text("No MHC").click()
    wait_for_genes(page, solve(hdl.study.without_mhc(), Model(coupling=1.5)).module(size=200).genes)


def test_tables_stability_and_saved_pictures(page, hdl):
    page.get_by_text("Stability", exact=True).first.click()
    page.wait_for_function("isinglass.modulePicture.cy.getElementById('CETP').data('stability') === 1")
    stage = page.locator(".screen[data-tab=module] .stage")
    assert downloaded(page, stage.get_by_role("button", name="PNG"))[1].startswith(b"\x89PNG")
    assert b">CETP<" in downloaded(page, stage.get_by_role("button", name="SVG"))[1]
    assert b"External field H" in downloaded(page, page.locator(".curve").get_by_role("button", name="SVG"))[1]

    page.get_by_text("Gene table", exact=True).click()
    first = hdl.module().genes[0]
    expect(page.locator(f"#gene-table [row-id='{first}'] [col-id=stability]")).to_have_text("100%")
    page.get_by_text("Not in the interactome", exact=True).click()
    expect(page.locator("#missing-table")).to_contain_text(hdl.study.missing_significant()["gene"][0])


@pytest.mark.parametrize("window", [{"width": 1440, "height": 900}, {"width": 1280, "height": 720}])
def test_the_page_fits_and_every_control_has_a_name(visit, address, window):
    page = visit(address, window)
    wait_until_settled(page)
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [
        *window.values()
    ]
    assert page.evaluate("(header => header.scrollWidth <= header.clientWidth)(document.querySelector('header'))")
    controls = re.findall(
        r"- (?:slider|spinbutton|textbox|combobox|switch|button)\b.?.?", page.locator("body").aria_snapshot()
    )
    assert len(controls) > 20
    assert [control for control in controls if not control.endswith(' "')] == []


def test_an_address_that_cannot_open_says_why(visit, address):
    page = visit(f"{address}?study={'0' * 32}")
    expect(page.locator("#module-error")).to_contain_text("not on this machine")
    choose(page, "study-picker", "HDL cholesterol")
    wait_until_settled(page)


def test_the_asthma_study_opens_from_the_command(visit, shared, diseases):
    folder = shared / "paper_rfim"
    with serving(folder / "scores/asthma.tsv", "--network", folder / "string_v11.5_700.tsv.gz") as (address, _):
        page = visit(address)
        wait_until_settled(page)
        assert genes_in(page) == set(solve(diseases["asthma"]).module().genes)
        assert len(genes_in(page, ".named:visible")) > 80
        expect(page.locator("#cap-notice")).to_be_empty()

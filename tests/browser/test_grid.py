from playwright.sync_api import expect

from isinglass.scripts.dashboard import wait_until_settled

# As the gene table's panel does when a slow layer is ready.
FEED = """(names) => isinglass.page.widget("gene-table").feed({
  columns: names.map((name) => ({ name, label: name, type: "text", width: 90 })),
  values: Object.fromEntries(names.map((name) => [name, ["CEBPA", "CETP", "LPL"]])),
})"""


def test_new_columns_wait_for_a_filter_that_is_being_typed(visit, address):
    page = visit(f"{address}?pane=genes")
    wait_until_settled(page)
    page.evaluate(FEED, ["gene"])
    wait_until_settled(page)
    page.locator("#gene-table [col-id=gene] .ag-header-cell-filter-button").click()
    page.get_by_label("Filter Value").first.press_sequentially("CE")
    expect(page.locator("#gene-table .ag-cell[col-id=gene]")).to_have_text(["CEBPA", "CETP"])
    page.evaluate(FEED, ["gene", "late"])
    wait_until_settled(page)
    page.keyboard.type("TP")
    expect(page.locator("#gene-table .ag-cell[col-id=gene]")).to_have_text(["CETP"])
    page.keyboard.press("Escape")
    expect(page.locator("#gene-table .ag-cell[col-id=late]")).to_have_text(["CETP"])

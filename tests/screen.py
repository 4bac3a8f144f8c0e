"""Reading and working the dashboard as a user would."""

from pathlib import Path

from isinglass.scripts.dashboard import handle_of, place_of


def genes_in(page, selector=":visible", network="module-network"):
    script = "([id, selector]) => document.getElementById(id)._cyreg.cy.nodes(selector).map((node) => node.id())"
    return set(page.evaluate(script, [network, selector]))


def wait_for_genes(page, genes, selector=":visible", network="module-network"):
    script = """([id, selector, genes]) => {
      const nodes = document.getElementById(id)?._cyreg?.cy.nodes(selector);
      return nodes?.length === genes.length && nodes.every((node) => genes.includes(node.id()));
    }"""
    page.wait_for_function(script, arg=[network, selector, list(genes)], polling=100)


def hold_and_drag(page, slider, pixels):
    x, y = handle_of(page, slider)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + pixels, y, steps=6)


def box_of(page, slider):
    return page.locator(f"#{slider} input[type=number]")


def type_into(page, slider, value):
    box_of(page, slider).fill(str(value))
    box_of(page, slider).press("Enter")


def click_gene(page, gene, network="module-network"):
    page.locator(f"#{network}").scroll_into_view_if_needed()
    page.wait_for_timeout(300)  # Cytoscape learns of a scroll a frame later
    page.mouse.click(*place_of(page, network, gene))


def choose(page, picker, option):
    page.locator(f"#{picker}").click()
    page.get_by_role("option", name=option, exact=True).click()


def upload(page, *files):
    if not page.get_by_role("button", name="Choose a file").is_visible():
        page.get_by_role("button", name="Load data").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a file").click()
    chooser.value.set_files(files)


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()

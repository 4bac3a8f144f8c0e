from playwright.sync_api import expect
from screen import choose, upload, wait_for_genes

from isinglass.core import evaluate
from isinglass.scripts.dashboard import serving


def test_the_verdict_is_the_librarys_and_a_size_can_be_jumped_to(visit, hdl, write):
    with serving() as (address, _):
        page = visit(f"{address}?tab=evidence&size=200")
        expected = evaluate(hdl.module(size=200), only=["permutation"])
        expect(page.locator("#verdict")).to_contain_text(expected.verdict.headline + expected.verdict.detail)
        expect(page.locator("#evidence-sections")).to_contain_text("scale-free")

        upload(page, write("CETP\nLPL\nTP53\n", "lipid genes.txt"))
        page.get_by_role("button", name="Use this data").click()
        expect(page.locator("#evidence-sections")).to_contain_text("3 of the 3 known genes")
        upload(page, write("[CETP, APOB]\n", "domino.txt"))
        choose(page, "load-role", "Another method's genes")
        page.get_by_role("button", name="Use this data").click()
        expect(page.locator(".card", has_text="Methods compared")).to_contain_text("domino")
        upload(page, write("lipids\t\tCETP\tLPL\n", "known.gmt"))
        page.get_by_role("button", name="Use this data").click()
        expect(page.locator("#evidence-sections")).to_contain_text("2 of the 2 known genes (lipids in known)")
        assert page.evaluate("isinglass.view.values.sets") == "reactome"
        expect(page.locator("#evidence-progress")).to_be_empty()

        point = page.locator("#size-plot .point").nth(25)
        point.hover(force=True)
        page.wait_for_selector("#size-plot .hovertext")
        point.click(force=True)
        size = expected.tables["permutation"]["size"][25]
        expect(page.locator("#verdict")).to_contain_text(f"Its {size} genes")
        page.get_by_role("tab", name="Module").click()
        wait_for_genes(page, hdl.module(size=size).genes)


def test_long_work_can_be_cancelled_and_resumed(visit):
    with serving("--permutations", 10_000) as (address, _):
        page = visit(f"{address}?tab=evidence")
        expect(page.locator("#evidence-progress")).to_contain_text("of 10,000")
        page.get_by_role("button", name="Cancel").click()
        expect(page.locator("#verdict")).to_contain_text("Cancelled")
        page.get_by_role("button", name="Resume").click()
        expect(page.locator("#verdict")).not_to_contain_text("Cancelled")
        page.close()

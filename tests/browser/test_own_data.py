import io
from urllib.parse import urlsplit

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from mirror import mirror_of
from playwright.sync_api import expect
from samples import gene_graph, magma_text, noise
from screen import box_of, choose, click_gene, downloaded, genes_in, hold_and_drag, type_into, upload, wait_for_genes

from isinglass.core import load_study, solve
from isinglass.scripts.dashboard import serving, wait_until_drawn, wait_until_settled


@pytest.fixture
def magma(hdl, write):
    entrez = [hdl.study.naming.index.entrez.get(gene) for gene in hdl.study.genes]
    scores = pd.Series(np.random.default_rng(0).permutation(hdl.study.p), entrez)
    return write(magma_text(scores[scores.index.notna()]), "trait.genes.out")


def use(page):
    page.get_by_role("button", name="Use this data").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_from_a_magma_file_to_a_report_and_through_a_restart(visit, magma, write):
    curve = solve(load_study(magma))
    with serving() as (address, _):
        page = visit(address)
        upload(page, magma)
        preview = page.locator("#load-preview")
        expect(preview).to_contain_text("read as MAGMA")
        expect(preview).to_contain_text(f"Genes analyzed{len(curve.order):,}")
        expect(preview.locator(".js-plotly-plot")).to_have_count(2)
        assert b"Entrez id" in downloaded(page, page.locator("#load-ledger"))[1]
        use(page)
        wait_for_genes(page, curve.module().genes)

        hold_and_drag(page, "field-slider", -40)
        page.mouse.up()
        module = curve.module(field=float(box_of(page, "field-slider").input_value()))
        expect(page.locator("#selection-card")).to_contain_text(f"{module.size} genes")
        page.get_by_role("button", name="Export").click()
        name, content = downloaded(page, page.get_by_role("button", name="Genes (TSV)"))
        table = pd.read_csv(io.BytesIO(content), sep="\t")
        assert (name, table["gene"][table["in_module"]].tolist()) == ("trait-genes.tsv", module.genes)
        for tab in ("Module", "Phenotype", "Evidence"):
            group = page.get_by_role("group", name=tab, exact=True)
            assert downloaded(page, group.get_by_role("button", name="xlsx"))[1].startswith(b"PK")
        report = write(downloaded(page, page.get_by_role("button", name="Report (HTML)"))[1], "report.html")
        link = page.url
        page.close()

    page = visit(report.as_uri())
    for text in (f"{module.size} genes and", "Genes prioritized for Breast cancer", "Methods compared", "Citations"):
        expect(page.locator("body")).to_contain_text(text)
    expect(page.locator(".plot:not(.js-plotly-plot)")).to_have_count(0)

    with serving(port=urlsplit(address).port):
        page = visit(link)
        wait_for_genes(page, module.genes)
        page.get_by_role("button", name="Load data").click()
        page.get_by_role("tab", name="My data").click()
        page.locator("#stored-list input").fill("Renamed")
        page.keyboard.press("Enter")
        expect(page.locator("#study-picker")).to_have_value("Renamed")
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Delete Renamed").click()
        expect(page.locator("#study-picker")).to_have_value("HDL cholesterol")
        expect(page.locator("#stored-list")).to_contain_text("Nothing yet")
        page.close()


def test_visitors_of_a_shared_server_do_not_meet(visit, magma, hdl):
    with serving("--allow-host", "lab.example") as (address, _):
        first, second = visit(address), visit(address)
        upload(first, magma)
        use(first)
        wait_until_settled(second)
        type_into(second, "size-slider", 80)
        wait_for_genes(first, solve(load_study(magma)).module().genes)
        wait_for_genes(second, hdl.module(size=80).genes)

        second.reload()
        wait_until_drawn(second)
        second.locator("#study-picker").click()
        expect(second.get_by_role("option")).to_have_text(["HDL cholesterol"])
        second.goto(first.url)  # a link shares a study, but not the right to manage it
        wait_for_genes(second, genes_in(first))
        second.get_by_role("button", name="Load data").click()
        second.get_by_role("tab", name="My data").click()
        expect(second.locator("#stored-list")).to_contain_text("Nothing yet")
        first.close()
        second.close()


def test_a_bad_file_leaves_the_study_and_an_unclear_one_asks(visit, address, hdl, write):
    page = visit(address)
    upload(page, write("gene,p\nTP53,0.1\nLPL,12\n", "bad.csv"))
    expect(page.locator("#load-preview")).to_contain_text("bad.csv, line 3")
    expect(page.get_by_role("button", name="Use this data")).to_be_hidden()
    wait_for_genes(page, hdl.module().genes)

    upload(page, write("gene,p_men,p_women\nTP53,0.1,0.2\nMDM2,0.3,0.4\n", "two.csv"))
    expect(page.locator("#load-preview")).to_contain_text("p_men, p_women")
    choose(page, "load-p-column", "p_women")
    expect(page.locator("#load-preview")).to_contain_text("value: p_women")


def test_another_organism_with_hostile_names(visit, write):
    name = "<img/src=x/onerror=console.error(1)>"
    graph = nx.relabel_nodes(gene_graph(), {"g0000": name})
    scores = noise(graph).mask(lambda p: p.index == name, 1e-9)
    with serving() as (address, _):
        page = visit(address)
        upload(page, write("source,target\n" + "".join(f"{a},{b}\n" for a, b in graph.edges), "net.csv"))
        page.get_by_role("button", name="Keep for later").click()
        expect(page.locator("#upload-status")).to_contain_text("Kept net")
        upload(page, write(scores.rename_axis("gene").to_csv(), "scores.csv"))
        expect(page.locator("#load-preview")).to_contain_text("No gene of scores.csv")
        choose(page, "load-partner", "net")
        expect(page.locator("#load-preview")).to_contain_text("300 genes")
        page.locator("#load-name").fill("<b>=study</b>")
        use(page)
        wait_for_genes(page, solve(load_study(scores, graph)).module().genes)
        click_gene(page, name)
        expect(page.locator("#selection-card h2")).to_have_text(name)
        expect(page.locator("#study-picker")).to_have_value("<b>=study</b>")
        page.get_by_role("tab", name="Evidence").click()
        expect(page.locator("#evidence-sections")).to_contain_text(name)
        page.get_by_role("tab", name="Phenotype").click()
        expect(page.locator("#phenotype-error")).to_contain_text("one organism")
        assert page.locator("img[src=x]").count() == 0
        page.close()


def test_the_catalog(visit, monkeypatch):
    with mirror_of({"ReactomePathways.gmt.zip": b"lipids\tR-HSA-1\tCETP\tLPL\tAPOB\tLIPC\tAPOA1\n"}) as (mirror, asked):
        monkeypatch.setenv("ISINGLASS_MIRROR", mirror)
        with serving() as (address, _):
            page = visit(address)
            page.get_by_role("button", name="Load data").click()
            page.get_by_role("tab", name="Published data").click()
            wait_until_drawn(page)
            assert asked == []
            page.get_by_role("button", name="Download Asthma").click()
            expect(page.locator("#catalog-status")).to_contain_text("404")
            page.get_by_role("button", name="Download Reactome").click()
            expect(page.locator("#catalog-status")).to_contain_text("Stored and opened")
            expect(page.locator("#enrichment-table")).to_contain_text("lipids")
            assert len(asked) == 2
            page.close()

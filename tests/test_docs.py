import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def test_the_library_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text("utf-8"), re.DOTALL):
        exec(block, names)
    assert "CETP" in names["module"].genes
    assert "lipoprotein" in capsys.readouterr().out
    assert "Breast cancer" in (tmp_path / "report.html").read_text("utf-8")


def test_links_lead_to_files():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []

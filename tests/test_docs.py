import inspect
import re
from pathlib import Path

import pytest
from command_options import COMMANDS

from isinglass import core

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_library_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text("utf-8"), re.DOTALL):
        exec(block, names)
    assert "CETP" in names["module"].genes
    assert "lipoprotein" in capsys.readouterr().out
    assert "Breast cancer" in (tmp_path / "both.html").read_text("utf-8")


PUBLIC = [name for name in core.__all__ if inspect.isfunction(getattr(core, name)) or name.endswith("Analysis")]


@pytest.mark.parametrize("name", PUBLIC)
def test_public_functions_document_their_parameters_with_an_example(name):
    function = getattr(core, name)
    text = inspect.getdoc(function)
    assert ">>> " in text
    assert [given for given in inspect.signature(function).parameters if not re.search(rf"\b{given}\b", text)] == []


def test_the_manual_names_every_option():
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    commands = [command for name, command in COMMANDS.items() if not name.startswith("data")]
    options = {flag for command in commands for given in command.params for flag in given.opts if flag[:2] == "--"}
    assert len(options) > 40
    assert [flag for flag in sorted(options) if not re.search(rf"{flag}\b", manual)] == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\]\((docs/[\w-]+\.md)", (ROOT / "README.md").read_text("utf-8")))
    assert linked == {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")}


def test_every_benchmark_has_its_part_of_the_results():
    parts = re.findall(r"<!-- (\w+) -->\n.+?<!-- /\1 -->", (ROOT / "docs/results.md").read_text("utf-8"), re.DOTALL)
    runnable = [file.stem for file in (ROOT / "benchmarks").glob("*.py") if "\ndef run(" in file.read_text("utf-8")]
    assert parts
    assert sorted(parts) == sorted(runnable)

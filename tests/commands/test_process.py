"""The command as a process of its own."""

import subprocess
import sys

import pytest


def process(*arguments, options=()):
    command = [sys.executable, *options, "-m", "isinglass.cli", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "unused"),
    [
        (["rank", "HP:0001166"], ["isinglass.core.analysis.steps", "isinglass.core.evidence.permutation", "dash"]),
        (["module", "--permutations", 0], ["isinglass.core.reporting.comparison", "scipy.spatial", "PIL", "dash"]),
    ],
)
def test_a_command_imports_no_other_commands_code_and_all_its_output_arrives(arguments, unused, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    ended = process(*arguments, "--out", tmp_path, options=["-X", "importtime"])
    imported = {line.rpartition("|")[2].strip() for line in ended.stderr.splitlines()}
    assert "isinglass.core.base.errors" in imported and imported.isdisjoint(unused)
    assert ended.returncode == 0 and ended.stdout.endswith(f"Wrote {tmp_path}\n")


def test_a_refusal_ends_with_its_message_and_status():
    missing, misspelled = process("module", "nowhere.tsv"), process("modul")
    assert missing.returncode == 2 and "nowhere.tsv does not exist" in missing.stderr
    assert misspelled.returncode == 2 and "Did you mean 'module'" in misspelled.stderr


def test_only_a_first_run_says_that_it_compiles(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    first, later = (process("rank", "Marfan syndrome", "--out", tmp_path / "out") for _ in range(2))
    assert (first.stderr.count("Compiling code"), later.stderr.count("Compiling code")) == (1, 0)

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isinglass.core.base import prepared as module
from isinglass.core.base.prepared import prepared
from isinglass.core.data import built_in
from isinglass.core.data.identifiers import naming_for

made = []


class Table:
    def __init__(self, values, source=None):
        self.values, self.source = values, source


@prepared()
def table(count):
    made.append("table")
    return Table(np.arange(count) / 7)


@prepared(others=1)
def doubled(given):
    made.append("doubled")
    return Table(2 * given.values, given)


@pytest.fixture
def restart(tmp_path, monkeypatch):
    """Forgets what is in memory, as a new process would."""

    def forget(folder=tmp_path / "cache" / "this"):
        monkeypatch.setattr(module, "_folder", lambda: folder)
        monkeypatch.setattr(module, "_results", {})
        monkeypatch.setattr(module, "_recipes", {})
        made.clear()
        return folder

    return forget


def test_a_later_run_reads_what_the_first_made_and_shares_its_parts(restart):
    restart()
    with ThreadPoolExecutor(4) as pool:
        assert len({id(each) for each in pool.map(lambda _: doubled(table(1000)), range(8))}) == 1
    assert made == ["table", "doubled"]
    restart()
    found = doubled(table(1000))
    assert made == [] and found.source is table(1000)
    assert found.values.tolist() == [2 * (number / 7) for number in range(1000)]
    assert len(table(3).values) == 3


def test_changing_an_array_in_memory_leaves_its_file_alone(restart):
    restart()
    table(10)
    restart()
    table(10).values[:] = -1
    restart()
    assert table(10).values[7] == 1 and made == []


def test_nothing_of_a_users_data_is_written(restart):
    folder, own = restart(), Table(np.ones(3))
    assert doubled(own) is doubled(own) and made == ["doubled"]
    assert not folder.exists()
    network, genes = built_in.network(), built_in.gene_table()
    before = {*folder.iterdir()}
    naming_for(replace(network, name="mine"), replace(genes, name="mine too"), False)
    assert not [file for file in {*folder.iterdir()} - before if file.name.startswith("naming_for")]


def test_any_damage_is_noticed_and_mended(restart):
    folder = restart()
    table(500)
    (file,) = folder.iterdir()
    whole = file.read_bytes()
    places = st.integers(0, len(whole) - 1)
    flipped = st.builds(
        lambda at, bit: whole[:at] + bytes([whole[at] ^ 1 << bit]) + whole[at + 1 :], places, st.integers(0, 7)
    )

    @given(flipped | places.map(lambda at: whole[:at]) | st.just(bytes(len(whole))))
    def check(content):
        file.unlink()
        file.write_bytes(content)
        restart()
        assert table(500).values[70] == 10 and made == ["table"]
        assert file.read_bytes() == whole

    check()


def test_a_cache_that_cannot_be_written_costs_only_time(restart, write):
    restart(write("", "a file") / "folder")
    assert table(8).values[7] == 1


def test_only_the_last_installations_are_kept_and_nothing_else_is_touched(restart, tmp_path):
    (theirs := tmp_path / "cache" / "prepared-samples").mkdir(parents=True)
    os.utime(theirs, (0, 0))
    for age, digit in enumerate("abc", 1):
        restart(folder := tmp_path / "cache" / f"prepared-{digit * 16}")
        table(1)
        os.utime(folder, (age, age))
    assert sorted(each.name[9:12] for each in folder.parent.iterdir()) == ["bbb", "ccc", "sam"]


def test_other_code_or_tables_get_another_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(module, "CORE", tmp_path)
    (tmp_path / "tables").mkdir()
    folders = []
    for name, text in [("a.py", "1"), ("a.py", "12"), ("tables/genes.parquet", ""), ("notes.md", "")]:
        (tmp_path / name).write_text(text)
        folders.append(module._folder.__wrapped__())
    assert len(set(folders)) == 3 and folders[2] == folders[3]


@pytest.mark.parametrize("job", [["rank", "Marfans"], ["rank", "Arachnodactyly; Ectopia lentis"], ["module"]])
def test_a_first_run_and_a_later_one_write_the_same_tables(job, tmp_path):
    kernels = {"NUMBA_CACHE_DIR": f"{os.environ['ISINGLASS_CACHE']}/numba"}
    environment = os.environ | kernels | {"ISINGLASS_CACHE": str(tmp_path / "cache")}
    options = ["--permutations", "5"] if job == ["module"] else []
    for out in ("first", "later"):
        command = [sys.executable, "-m", "isinglass.cli", *job, *options, "--out", tmp_path / out]
        subprocess.run(command, env=environment, check=True, capture_output=True)
    first, later = (
        {file.name: file.read_bytes() for file in (tmp_path / out).glob("*.tsv")} for out in ("first", "later")
    )
    assert len(first) > 1 and first == later
    assert len(list((tmp_path / "cache").glob("prepared-*/*"))) > 5

import gzip

import pandas as pd
import pytest
from mirror import mirror_of

from isinglass.core import InputError
from isinglass.core.data.catalog import CATALOG, download
from isinglass.core.data.datasets import Network, Scores
from isinglass.core.data.store import Store
from isinglass.core.progress import Progress

STRING = {
    "9606.protein.links.v12.0.txt.gz": gzip.compress(b"protein1 protein2 combined_score\n9606.ENSP1 9606.ENSP2 900\n"),
    "9606.protein.info.v12.0.txt.gz": gzip.compress(
        b"#string_protein_id\tpreferred_name\n9606.ENSP1\tTP53\n9606.ENSP2\tMDM2\n"
    ),
}


def test_a_download_is_read_and_stored(monkeypatch):
    with mirror_of(STRING) as (address, asked):
        monkeypatch.setenv("ISINGLASS_MIRROR", address)
        entry = download("string", Store())
    assert asked == list(STRING)
    assert Store().open(entry.id, Network).to_frame().to_numpy().tolist() == [["TP53", "MDM2"]]


@pytest.mark.parametrize(
    ("item", "files", "missing_bytes", "message"),
    [
        ("string", dict(list(STRING.items())[:1]), 0, "answered 404"),
        ("string", STRING, 50, "connection broke"),
        ("asthma", {"PEGASUS_asthma_gwas_data.csv": b"gene,p\nA,0.1\n"}, 0, "SHA-256"),
        ("hgnc-current", {"hgnc_complete_set.txt": b"<html>Sign in to the network</html>"}, 0, "HGNC"),
    ],
)
def test_a_failed_download_leaves_nothing(tmp_path, item, files, missing_bytes, message):
    with mirror_of(files, missing_bytes) as (address, _), pytest.raises(InputError, match=message):
        download(item, Store(), mirror=address)
    assert list(tmp_path.rglob("*.*")) == []


def test_offline_is_said_plainly():
    with mirror_of({}) as (address, _):
        pass
    with pytest.raises(InputError, match="offline"):
        download("asthma", Store(), mirror=address)


@pytest.mark.parametrize("item", [key for key, item in CATALOG.items() if item.kind == "scores"])
def test_the_published_studies_have_their_pinned_addresses_and_hashes(shared, item):
    ((url, _),) = CATALOG[item].files.items()
    file = pd.read_csv(shared / "sources.tsv", sep="\t").set_index("url").loc[url, "file"]
    progress = Progress()
    with mirror_of({url.rpartition("/")[2]: (shared / file).read_bytes()}) as (address, _):
        entry = download(item, Store(), mirror=address, progress=progress)
    assert len(Store().open(entry.id, Scores).table) > 16_000
    assert progress.stage

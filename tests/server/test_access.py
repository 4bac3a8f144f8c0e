import pytest

from isinglass.app import create_app
from isinglass.core import InputError
from isinglass.server.access import Access
from isinglass.server.workspace import Workspace


@pytest.fixture
def workspace():
    workspace = Workspace()
    yield workspace
    workspace.close()


@pytest.mark.parametrize(
    ("access", "host", "status"),
    [
        (Access(), "127.0.0.1:8050", 200),
        (Access(), "localhost", 200),
        (Access(), "[::1]:8050", 200),
        (Access(), "other.example", 400),
        (Access(), "localhost.other.example", 400),
        (Access(), "192.0.2.7", 400),
        (Access("0.0.0.0"), "192.0.2.7:8050", 200),
        (Access("0.0.0.0"), "other.example", 400),
        (Access("0.0.0.0", ["Lab.example"]), "lab.example:8050", 200),
    ],
)
def test_foreign_hosts_are_refused(workspace, access, host, status):
    assert create_app(workspace, access).server.test_client().get("/", headers={"Host": host}).status_code == status


def test_other_sites_cannot_post(workspace):
    client = create_app(workspace).server.test_client()
    assert client.post("/upload", data=b"x", headers={"Origin": "http://other.example"}).status_code == 403
    assert client.post("/upload", data=b"x", headers={"Origin": "http://localhost"}).status_code == 200


def test_an_upload_belongs_to_its_sender_and_its_name_is_no_path(workspace, tmp_path):
    client = create_app(workspace).server.test_client()
    token = client.post("/upload", query_string={"name": tmp_path / "escaped"}, data=b"gene,p").json["token"]
    assert workspace.uploads.source("local", token, None).path.read_bytes() == b"gene,p"
    assert not (tmp_path / "escaped").exists()
    with pytest.raises(InputError, match="no longer here"):
        workspace.uploads.source("another visitor", token, None)


@pytest.mark.parametrize("field", ["study", "network", "sets", "gene_table"])
def test_the_browser_cannot_name_a_path(workspace, write, field):
    file = write("gene,p\nTP53,0.1\nMDM2,0.2\n")
    response = create_app(workspace).server.test_client().post("/export/input.tsv", json={field: str(file)})
    assert response.status_code == 422
    assert "not on this machine" in response.text

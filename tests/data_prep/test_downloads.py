import hashlib

import pytest

from data_prep.corpora import Download
from data_prep.downloads import data_folder, fetch
from data_prep.errors import UserError


def test_a_file_is_fetched_once(server):
    (server.folder / "a").write_text("text")
    download = Download("corpus/a.txt", f"{server.url}/a", hashlib.sha256(b"text").hexdigest())
    assert fetch(download).read_text() == fetch(download).read_text() == "text"
    assert server.requests == ["/a"]


def test_an_unknown_checksum_is_recorded_and_then_enforced(server):
    (server.folder / "a").write_text("text")
    download = Download("a.txt", f"{server.url}/a")
    fetch(download).write_text("changed")
    with pytest.raises(UserError, match=hashlib.sha256(b"text").hexdigest()):
        fetch(download)


@pytest.mark.parametrize("name", ["absent", "a"])
def test_a_failed_download_says_what_to_put_where(server, name):
    (server.folder / "a").write_text("not what the checksum is of")
    with pytest.raises(UserError) as error:
        fetch(Download("corpus/a.txt", f"{server.url}/{name}", "0" * 64))
    assert f"Get {server.url}/{name} in another way, and put it at {data_folder()}/corpus/a.txt" in str(error.value)
    assert not (data_folder() / "corpus/a.txt").exists()


def test_a_cut_download_leaves_nothing_even_without_a_checksum(server):
    (server.folder / "a").write_text("a whole file")
    with pytest.raises(UserError, match="download failed"):
        fetch(Download("corpus/a.txt", f"{server.url}/a?cut"))
    assert not list((data_folder() / "corpus").iterdir())
    assert fetch(Download("corpus/a.txt", f"{server.url}/a")).read_text() == "a whole file"

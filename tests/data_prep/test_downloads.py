import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from data_prep.corpora import Download
from data_prep.downloads import data_folder, fetch
from data_prep.io import resumable
from data_prep.io.errors import UserError

BLOCK = 2**16
CONTENT = bytes(range(256)) * 1024  # four blocks


@pytest.fixture(autouse=True)
def two_retries_at_once(monkeypatch):
    monkeypatch.setattr(resumable, "_WAITS", (0, 0))


@pytest.fixture
def flaky():
    """A server with ranges. Each entry of `faults` spoils one reply: a status, or "cut" after one block."""
    state = SimpleNamespace(content=CONTENT, faults=[], starts=[], ranges=True)

    class Handler(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def do_GET(self):
            fault = state.faults.pop(0) if state.faults else None
            tag = f'"{hashlib.sha256(state.content).hexdigest()}"'
            resumes = state.ranges and self.headers["If-Range"] == tag
            start = int(self.headers["Range"].removeprefix("bytes=").removesuffix("-")) if resumes else 0
            state.starts.append(start)
            if isinstance(fault, int):
                self.send_error(fault)
                return
            self.send_response(206 if resumes else 200)
            self.send_header("ETag", tag)
            self.send_header("Content-Length", str(len(state.content) - start))
            self.end_headers()
            self.wfile.write(state.content[start : start + BLOCK if fault == "cut" else None])

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        state.download = Download("corpus/a.zip", f"http://127.0.0.1:{httpd.server_port}/a")
        yield state
        httpd.shutdown()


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
    assert f"get {server.url}/{name} in another way, and put it at {data_folder()}/corpus/a.txt" in str(error.value)
    assert not (data_folder() / "corpus/a.txt").exists()


def test_a_cut_download_never_passes_for_the_file_even_without_a_checksum(server):
    (server.folder / "a").write_text("a whole file")
    with pytest.raises(UserError, match="download failed"):
        fetch(Download("corpus/a.txt", f"{server.url}/a?cut"))
    assert not (data_folder() / "corpus/a.txt").exists()
    assert fetch(Download("corpus/a.txt", f"{server.url}/a")).read_text() == "a whole file"


def test_a_download_goes_on_where_it_was_cut_for_as_long_as_it_gets_further(flaky):
    flaky.faults = ["cut", 503, "cut", 429, "cut"]
    assert fetch(flaky.download).read_bytes() == CONTENT
    assert flaky.starts == [0, BLOCK, BLOCK, 2 * BLOCK, 2 * BLOCK, 3 * BLOCK]
    assert not list(data_folder().rglob("*.part*"))


@pytest.mark.parametrize(("later_content", "start"), [(CONTENT, BLOCK), (CONTENT[::-1], 0)], ids=["same", "changed"])
def test_a_later_run_keeps_the_part_unless_the_file_has_changed(flaky, later_content, start):
    flaky.faults = ["cut", 503, 503]
    with pytest.raises(UserError, match="from where it stopped"):
        fetch(flaky.download)
    flaky.content = later_content
    assert fetch(flaky.download).read_bytes() == later_content
    assert flaky.starts[-1] == start


def test_a_server_without_ranges_sends_the_whole_file_again(flaky):
    flaky.faults, flaky.ranges = ["cut"], False
    assert fetch(flaky.download).read_bytes() == CONTENT


def test_a_lasting_failure_is_not_retried(flaky):
    flaky.faults = [404]
    with pytest.raises(UserError, match="404"):
        fetch(flaky.download)
    assert len(flaky.starts) == 1


def test_runs_side_by_side_download_once(flaky):
    with ThreadPoolExecutor(4) as pool:
        assert {path.read_bytes() for path in pool.map(fetch, [flaky.download] * 4)} == {CONTENT}
    assert len(flaky.starts) == 1


def test_a_data_folder_that_cannot_be_written_says_what_to_put_where(flaky, tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("NMT_SIMPLIFY_DATA", str(tmp_path / "a file"))
    with pytest.raises(UserError, match="The download failed .* put it at"):
        fetch(flaky.download)

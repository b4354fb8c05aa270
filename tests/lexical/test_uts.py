import json
import threading
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from nmt_simplify import UserError, load
from nmt_simplify.experiment.run import run
from nmt_simplify.lexical.lexicons import uts

KEY = "secret-0123"
HITS = {"po": [("C1", "Portugal"), ("C2", "Oral"), ("C3", "Positive")], "zzz": [("NONE", "NO RESULTS")]}
ATOMS = {"C2": [[("PO", "false"), ("Per os, old", "true")], [("By mouth", "false")]]}


def answer(path, query):
    if path == "/search/current":
        return {"result": {"results": [{"ui": ui, "name": name} for ui, name in HITS.get(query["string"], [])]}}
    if pages := ATOMS.get(path.split("/")[-2]):
        atoms = [{"name": name, "obsolete": old} for name, old in pages[int(query["pageNumber"]) - 1]]
        return {"pageCount": len(pages), "result": atoms}
    return None


@pytest.fixture
def service(monkeypatch, tmp_path):
    state = SimpleNamespace(requests=[], failures=[], waits=[], cache=tmp_path / "user")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            address = urlsplit(self.path)
            query = dict(parse_qsl(address.query))
            state.requests.append(query)
            content = answer(address.path, query)
            status = 401 if query["apiKey"] != KEY else 200 if content else 404
            self.send_response(state.failures.pop() if state.failures else status)
            self.end_headers()
            self.wfile.write(json.dumps(content).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv(uts.URL_VARIABLE, f"http://127.0.0.1:{httpd.server_port}")
        monkeypatch.setenv(uts.KEY_VARIABLE, KEY)
        monkeypatch.setattr(uts, "user_cache_path", lambda _: state.cache)
        monkeypatch.setattr(uts, "time", SimpleNamespace(sleep=state.waits.append, monotonic=lambda: 0.0))
        yield state
        httpd.shutdown()


def names(key):
    return [[wording.text for wording in concept.wordings] for concept in uts.UtsLexicon("en", 2).concepts(key)]


def test_answers_are_ranked_paged_spaced_out_and_cached(service):
    assert names("po") == [["Portugal"], ["Oral", "PO", "By mouth"]]
    assert len(service.requests) == 4
    assert min(service.waits[1:]) >= 1 / 20
    assert names("po") == [["Portugal"], ["Oral", "PO", "By mouth"]]
    assert len(service.requests) == 4
    assert names("zzz") == names("other") == []


def test_a_busy_service_is_asked_again(service):
    service.failures += [503, 429]
    assert names("zzz") == []
    assert len(service.requests) == 3


@pytest.mark.parametrize(
    ("key", "failures", "message"),
    [("", [], "needs your"), ("wrong-9", [], "refused the key"), (KEY, [500] * 9, "status 500")],
)
def test_a_failure_is_explained_without_the_key(service, monkeypatch, key, failures, message):
    monkeypatch.setenv(uts.KEY_VARIABLE, key)
    service.failures += failures
    with pytest.raises(UserError, match=message) as error:
        names("po")
    assert "apiKey" not in "".join(traceback.format_exception(error.value))
    assert not service.cache.exists()


def test_the_papers_method_over_the_service_stores_no_key(service, settings, tmp_path):
    fixed = ["babelfish=paper", "babelfish.threshold=1", "babelfish.k=2", "babelfish.r=1", "until=train"]
    places = f"run_dir={tmp_path}/run", f"cache_dir={tmp_path}/cache"
    folder = run(settings("system=lexical", "lexical.stack=[uts]", *fixed, *places))
    assert load(folder.path).simplify(["Take 2 tablets PO daily."]) == ["Take 2 tablets by mouth daily."]
    assert {request.get("string") for request in service.requests} == {"po", None}
    stored = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert not any(KEY.encode() in path.read_bytes() + bytes(path) for path in stored)

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from data_prep.io.errors import UserError
from data_prep.selection.encoders import load_embedding_model
from nmt_simplify.config import load_configs
from nmt_simplify.engines.opennmt.remote import opennmt_python
from nmt_simplify.experiment.run import run
from nmt_simplify.metrics.meteor_nlgeval import NlgEvalMeteor


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("NMT_SIMPLIFY_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"NMT_SIMPLIFY_NO_SKIPS is set. {report.longrepr[-1]}"
    return report


def pytest_collection_modifyitems(config, items):
    import torch

    if not torch.cuda.is_available():
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("gpu")])
        items[:] = [item for item in items if not item.get_closest_marker("gpu")]


@pytest.fixture(scope="session")
def opennmt():
    try:
        return opennmt_python()
    except UserError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the real corpora (../shared) are absent")
    return folder


@pytest.fixture(scope="session")
def embedding_model():
    name = "sentence-transformers/all-MiniLM-L6-v2"
    try:
        load_embedding_model(name)
    except UserError:
        pytest.skip(f"{name} cannot be downloaded")
    return name


@pytest.fixture(scope="session")
def nlgeval():
    try:
        return NlgEvalMeteor()
    except UserError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])


@pytest.fixture
def page(chromium):
    """A browser tab that fails the test on a script error, a dialogue or a request that leaves the file."""
    faults = []
    with chromium.new_context(offline=True) as context:
        tab = context.new_page()
        tab.on("pageerror", faults.append)
        tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        tab.on("request", lambda request: request.url.startswith(("file:", "data:", "blob:")) or faults.append(request))
        yield tab
    assert not faults


@pytest.fixture(scope="session")
def awkward():
    """Sentences that a page or a spreadsheet could take for something else."""
    return [
        "</script><script>alert(1)</script><img src=x onerror=alert(2)> &amp; <!--",
        "=SUM(A1)",
        '- \'s Avonds één; "twee", {{ 7 * 7 }} $x^2$',
        "'=al met apostrof",
        "@huisarts +31",
    ]


@pytest.fixture(autouse=True)
def no_real_downloads(monkeypatch, tmp_path):
    import pooch

    retrieve = pooch.retrieve

    def loopback_only(url, *arguments, **options):
        assert url.startswith("http://127.0.0.1:"), f"a test asked for {url}"
        return retrieve(url, *arguments, **options)

    monkeypatch.setattr(pooch, "retrieve", loopback_only)
    monkeypatch.setenv("NMT_SIMPLIFY_DATA", str(tmp_path / "downloads"))


@pytest.fixture
def server(tmp_path):
    folder, requests = tmp_path / "served", []
    folder.mkdir()

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            requests.append(self.path)

        def copyfile(self, source, connection):
            connection.write(source.read(2 if self.path.endswith("?cut") else -1))

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        yield SimpleNamespace(folder=folder, url=f"http://127.0.0.1:{httpd.server_port}", requests=requests)
        httpd.shutdown()


@pytest.fixture(scope="session")
def settings():
    return lambda *overrides: load_configs(overrides)[0]


@pytest.fixture(scope="session")
def quick(tmp_path_factory):
    """Overrides for a demo run of a few seconds, whose models learn next to nothing."""
    return [
        f"cache_dir={tmp_path_factory.mktemp('cache')}",
        "data.synthetic_pairs=300",
        "train.steps=4",
        "train.validate_every=2",
        "model.width=16",
        "model.feed_forward=16",
        "decode.max_length=6",
        "score.resamples=100",
    ]


@pytest.fixture(scope="session")
def pivot_run(quick, settings, tmp_path_factory):
    return run(settings(*quick, f"run_dir={tmp_path_factory.mktemp('runs')}/pivot"))


@pytest.fixture(scope="session")
def zeroshot_run(quick, settings, tmp_path_factory):
    return run(settings(*quick, "system=zeroshot", f"run_dir={tmp_path_factory.mktemp('runs')}/zeroshot"))

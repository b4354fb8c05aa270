import pytest

from nmt_simplify.cli import main
from nmt_simplify.report.browser import word_changes


@pytest.fixture(scope="module")
def report(runs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    options = [f"--out={folder}/één rapport.html", f"--tables={folder}/tables", "--resamples=100"]
    assert main(["report", str(runs[0]), *options, str(runs[1])]) == 0
    return folder / "één rapport.html"


@pytest.fixture
def shown(page, report):
    page.goto(report.as_uri())
    return page


def sources(page):
    return page.locator("dd.source").all_text_contents()


def test_the_page_has_every_part_and_needs_no_other_file(shown):
    titles = ["Scores", "Sentences", "Settings", "Data", "Selection", "Training"]
    assert shown.locator("h2").all_text_contents() == titles
    assert shown.evaluate("[...document.images].map((image) => image.naturalWidth > 0)") == [True] * 6
    scores = shown.locator("#scores").inner_text()
    for text in "baseline: copy the source", "baseline: first 80% of words", "is no better than copying", "synthetic":
        assert text in scores
    assert shown.locator("#settings td").all_text_contents() == ["system.name", "pivot", "zeroshot"]
    assert "duplicate" in shown.locator("#data").inner_text()


def test_filters(shown, runs):
    shown.select_option("[name=show]", "Lost or changed numbers")
    assert sources(shown) == ["Neem dagelijks 5 mg."]
    assert shown.locator("dd.output ins").all_text_contents() == [" elke dag 50"]
    assert shown.locator("dd.lost").inner_text().startswith("Take 50 mg every day.")
    assert shown.locator("dt.hop").all_text_contents() == ["hop 1: ENMed", "hop 2: ENSimp", "hop 3: NLSimp"]
    shown.select_option("[name=show]", "Meaning lost at hop 1")
    assert sources(shown) == ["Gebruik het middel niet bij koorts."]
    shown.select_option("[name=show]", "Copies")
    assert shown.locator("#count").inner_text() == "1–10 of 13 sentences"
    shown.click("#next")
    assert len(sources(shown)) == 3
    shown.select_option("[name=system]", "pivot")
    assert shown.locator("#count").inner_text() == "1–10 of 10 sentences"
    shown.select_option("[name=show]", "All")
    shown.select_option("[name=order]", "best")
    assert sources(shown)[0] == "Raadpleeg terstond uw behandelend arts."
    shown.select_option("[name=order]", "worst")
    assert sources(shown)[:2] == ["Neem dagelijks 5 mg.", "Gebruik het middel niet bij koorts."]
    shown.fill("[name=search]", "PHYSICIANS")
    assert sources(shown) == ["Raadpleeg terstond uw behandelend arts."]


def test_sentences_and_names_stay_text(shown, awkward, runs):
    assert sources(shown)[3:8] == awkward
    assert shown.locator("h1").inner_text() == f"pivot, {runs[1].name}"
    assert shown.locator("main i, #cards img, #cards script").count() == 0


def test_a_table_saved_from_the_page_is_the_exported_one(shown, report):
    for label, suffix in ("Markdown", "md"), ("CSV", "csv"), ("LaTeX", "tex"):
        with shown.expect_download() as download:
            shown.get_by_role("link", name=label).first.click()
        exported = report.parent / f"tables/01-table-4-test-set-demo.{suffix}"
        assert download.value.path().read_bytes() == exported.read_bytes()


def test_a_phone_needs_no_sideways_scrolling(shown):
    shown.set_viewport_size({"width": 390, "height": 800})
    assert shown.evaluate("document.documentElement.scrollWidth") == 390


def test_one_run_has_no_settings_to_compare(page, zeroshot_run, tmp_path):
    assert main(["report", str(zeroshot_run.path), f"-o{tmp_path}/one.html", "--resamples=100"]) == 0
    page.goto((tmp_path / "one.html").as_uri())
    assert "Settings" not in page.locator("h2").all_text_contents()
    assert len(sources(page)) == 10


def test_word_changes_keep_the_outputs_own_text():
    changes = word_changes("Neem 0,5 mg, oraal.", "neem nu 5 mg.")
    assert changes == [
        ("span", "neem"),
        ("del", " 0,5"),
        ("ins", " nu 5"),
        ("span", " mg"),
        ("del", ", oraal"),
        ("span", "."),
    ]

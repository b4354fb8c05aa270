import math

from nmt_simplify.report.table import Estimate, PValue, Table

TABLE = Table(
    "Table 1: a/b (5%)",
    ["System", "SARI", "p"],
    [["=a_b|<i>&", Estimate(1.234, -0.001, 2.0), PValue(0.00001)], ["[x]", Estimate(*[math.nan] * 3), None]],
    "A note.",
    ["It is bad."],
)


def test_markdown():
    assert TABLE.markdown().splitlines()[2:] == [
        "| System      |              SARI |      p |",
        "| ----------- | ----------------: | -----: |",
        r"| =a_b\|\<i>& | 1.23 [0.00, 2.00] | <0.001 |",
        "| [x]         |         undefined |        |",
        "",
        "A note.",
        "",
        "Warning: It is bad.",
    ]


def test_csv_is_unrounded_and_holds_no_formula():
    lines = TABLE.csv().decode("utf-8-sig").splitlines()
    assert lines == ["System,SARI,SARI low,SARI high,p", "'=a_b|<i>&,1.234,-0.001,2.0,1e-05", "[x],,,,"]


def test_latex_escapes_its_text():
    latex = TABLE.latex()
    assert r"\caption{Table 1: a/b (5\%). A note. It is bad.}" in latex
    assert r"=a\_b\textbar{}\textless{}i\textgreater{}\& & 1.23 {[}0.00, 2.00{]} & \textless{}0.001 \\" in latex
    assert r"\begin{tabular}{lrr}" in latex


def test_file_names_stay_in_their_folder():
    assert list(TABLE.files()) == ["table-1-a-b.md", "table-1-a-b.csv", "table-1-a-b.tex"]

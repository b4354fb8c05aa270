"""The manual's links lead somewhere, and its Python examples give what they say."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *(page for part in ("docs", "experiments", "nmt_simplify") for page in sorted((ROOT / part).rglob("*.md"))),
]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_has_its_page_and_its_heading():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


@pytest.mark.parametrize(
    "example",
    re.findall(r"```python\n(.+?)```", (ROOT / "docs/simplify.md").read_text("utf-8"), re.DOTALL),
    ids=["load", "own"],
)
def test_an_example_returns_what_its_comment_shows(example):
    exec(example, names := {})
    ((call, shown),) = re.findall(r"^(.+?)  # (\[.+\])$", example, re.MULTILINE)
    assert eval(call, names) == ast.literal_eval(shown)

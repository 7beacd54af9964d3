"""Every relative link and picture in the README and the docs leads somewhere."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2].resolve()
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


@cache
def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    found = (each.attrs.get("href") or each.attrs.get("src") for each in inline)
    return [link for link in found if link and not urlsplit(link).scheme]


def anchors(page):
    """The headings' anchors as GitHub makes them, where a repeated one gets a number."""
    seen = Counter()
    for opening, heading in zip(tokens(page), tokens(page)[1:], strict=False):
        if opening.type == "heading_open":
            words = "".join(child.content for child in heading.children)
            anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def target(page, link):
    path = unquote(urlsplit(link).path)
    return (page.parent / path).resolve() if path else page


def broken(page):
    def leads_somewhere(link):
        file, anchor = target(page, link), unquote(urlsplit(link).fragment)
        return file.exists() and (not anchor or anchor in anchors(file))

    return [link for link in links(page) if not leads_somewhere(link)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_each_link_has_its_file_and_heading(page):
    assert broken(page) == []


def test_each_page_is_reached_from_the_readme():
    reached, waiting = set(), [ROOT / "README.md"]
    while waiting:
        if (page := waiting.pop()) in PAGES and page not in reached:
            reached.add(page)
            waiting += [target(page, link) for link in links(page)]
    assert [page for page in PAGES if page not in reached and page.parent != ROOT] == []


def test_a_missing_file_picture_or_heading_is_found(tmp_path):
    (tmp_path / "other.md").write_text("# “Größe” of `x`\n# Twice\n# Twice", encoding="utf-8")
    (page := tmp_path / "page.md").write_text(
        "[a](other.md#größe-of-x) [b](other.md#twice-1) [c](https://example.org) `[d](code.md)`\n"
        "[e](gone.md) ![f](gone.png) [g](other.md#gone) [h](#twice)",
        encoding="utf-8",
    )
    assert broken(page) == ["gone.md", "gone.png", "other.md#gone", "#twice"]

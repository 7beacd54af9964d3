"""The pages of rulings say what the rule books say."""

import pytest

from scripts.rulings_pages import PAGES, current_text


def test_both_rule_sets_have_a_page():
    assert {"alpha-rulings.md", "kerr-rulings.md"} <= {page.name for page in PAGES}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_is_up_to_date(page):
    stale = page.read_text(encoding="utf-8") != current_text(page)
    assert not stale, f"{page.name} is stale. Run: uv run scripts/rulings_pages.py"

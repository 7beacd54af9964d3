from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PRIMARY, act, button, commit_of
from tischrunde.campaign import Library
from tischrunde.registry import ruleset_named


@pytest.fixture
def prepared(tmp_path):
    with closing(Library(tmp_path / "data")) as library:
        campaign = library.start_skirmish(ruleset_named("kerr"))
        return campaign.seating.set_preferences(campaign.seats.game_master.id, real_dice=True).token


def test_a_double_tap_plays_once(server, prepared, desktop):
    page = desktop(f"{server.url}/t/{prepared}", "en")
    start, table = commit_of(page), page.locator(".table-page")
    act(page.locator(PRIMARY))
    # By the second tap the pad asks for the other side's die.
    six = page.locator(".pad").get_by_role("button", name="6", exact=True)
    act(six)
    six.dispatch_event("click", {"detail": 2})
    act(page.locator(".pad").get_by_role("button", name="1", exact=True))
    expect(table).to_have_attribute("data-commit", str(start + 3))
    button(page, "Take back").dblclick()
    page.locator(".redo").click()
    expect(page.locator(".redo")).to_be_disabled()
    assert commit_of(page) == start + 5

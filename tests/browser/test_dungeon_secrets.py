"""Everything that a player's browser is sent in a dark dungeon."""

import pytest
from playwright.sync_api import expect

from tests.browser.recording import is_poll, record
from tests.browser.steps import (
    PRIMARY,
    act,
    button,
    connected,
    expect_place,
    tap_hex,
    tap_object,
)
from tests.play.secrecy import dungeon
from tischrunde.campaign import Campaign, Role, Seat
from tischrunde.campaign.library import SUFFIX
from tischrunde.hexes import Hex
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.map.placement import Place

FETCH_VIEW = """async (token) => {
    const answer = await fetch("/api/view", {headers: {Authorization: `Bearer ${token}`}});
    await answer.text();
    return answer.status;
}"""


@pytest.fixture
def prepared(tmp_path):
    ruleset, folder = ruleset_named("kerr"), tmp_path / "data"
    folder.mkdir()
    events = dungeon.founding_events(ruleset, secrets=True)
    campaign = Campaign.create(folder / f"crypt{SUFFIX}", ruleset, dungeon.named("Crypt"), events)
    master, player = campaign.seats.game_master, Seat(role=Role.PLAYER, figures=("A",))
    campaign.submit(master.id, Place("A", dungeon.HERO))
    with campaign.store.transaction():
        campaign.seats.write(player)
    campaign.store.close()
    return {Role.GAME_MASTER: f"/t/{master.token}", Role.PLAYER: f"/t/{player.token}"}


class Recording:
    """The frames of a page's socket, and every answer by HTTP with its address and headers."""

    def __init__(self, page, url):
        self._frames, self._responses = record(page), []
        page.on("response", lambda response: self._responses.append(response))
        page.goto(url)
        connected(page)

    @property
    def text(self):
        heads = [f"{answer.url} {answer.headers}" for answer in self._responses]
        answers = (r for r in self._responses if r.status // 100 != 3 and not is_poll(r))
        bodies = [answer.body().decode(errors="replace") for answer in answers]
        return "\n".join([*self._frames, *heads, *bodies])

    @property
    def secrets(self):
        text = self.text
        return [word for word in dungeon.WORDS if word in text]


def test_no_secret_of_the_crypt_reaches_the_player(server, prepared, desktop, phone):
    master, player = desktop(None, "en"), phone(None, "en")
    seen_by_master = Recording(master, server.url + prepared[Role.GAME_MASTER])
    seen_by_player = Recording(player, server.url + prepared[Role.PLAYER])

    for at in (dungeon.BY_THE_SECRET_DOOR, Hex.at(6, 4)):
        tap_hex(player, at.column, at.row)
        act(player.locator(PRIMARY, has_text="Walk there"))
        expect_place(player, "Al", at.column, at.row)
    tap_object(player, "door")
    act(button(player, "Walk there and open"))
    expect(master.locator(".log")).to_contain_text("Locked")
    for key, label in (("chest", "Chest"), ("stairs", "Exit")):
        tap_object(player, key)
        expect(player.locator(".actions")).to_contain_text(label)
    for tab in ("Sheet", "Chronicle", "Table"):
        button(player, tab).click()
        expect(button(player, tab)).to_have_attribute("aria-pressed", "true")
    # Whatever the page may ask for with its token counts too, though it draws only a part of it.
    token = prepared[Role.PLAYER].removeprefix("/t/")
    assert player.evaluate(FETCH_VIEW, token) == 200
    assert "Alrik tries the door" in seen_by_player.text, "It holds what the page shows."
    assert seen_by_player.secrets == []

    # The same recording does find them, for the game master and once the chest is open.
    assert seen_by_master.secrets == list(dungeon.WORDS)
    tap_object(player, "chest")
    expect(player.locator(".actions")).to_contain_text("Chest")
    act(button(player, "Walk there and open"))
    expect(player.get_by_text("Xyzzy ring").first).to_be_attached()
    assert "Xyzzy" in seen_by_player.secrets

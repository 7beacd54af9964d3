"""Everything that a player's browser is sent, while a gargoyle hides."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.prepared import found
from tests.browser.recording import is_poll, record
from tests.browser.steps import PRIMARY, act, button, connected, tap_hex, throw
from tischrunde.campaign import Role
from tischrunde.engine import evolve
from tischrunde.rulesets.kerr.rules.character.creatures import creature_named
from tischrunde.rulesets.kerr.skirmish import party
from tischrunde.rulesets.kerr.tables import load_tables

MAP = """
. . . . . . . . .
 . A . . g . . . .
. . . . . . . Ω .
 . . . . . . . . .
"""
TRACES = ["Gargoyle", "Ω", json.dumps("Ω").strip('"'), "Talons", "1d20+2", "777/777"]


@pytest.fixture
def prepared(tmp_path):
    tables = load_tables()
    gargoyle = evolve(creature_named(tables, "Gargoyle"), hidden=True, health=777, max_health=777)
    figures = {"A": party(tables)["A"], "g": creature_named(tables, "Ghoul"), "Ω": gargoyle}
    return found(tmp_path, MAP, figures)


def test_no_trace_of_a_hidden_gargoyle_reaches_the_player(server, prepared, desktop, phone):
    master, player = desktop(server.url + prepared[Role.GAME_MASTER], "en"), phone(None, "en")
    received, responses = record(player), []
    player.on("response", lambda response: responses.append(response))
    player.goto(server.url + prepared[Role.PLAYER])
    connected(player)
    documents = [r for r in responses if r.request.resource_type in ("document", "xhr", "fetch")]
    received += [response.text() for response in documents if not is_poll(response)]

    act(master.locator(PRIMARY))
    throw(player, 1)
    throw(master, 6)
    master.locator(".party-card", has_text="Gargoyle").click()
    expect(master.locator(".caption-title")).to_contain_text("Gargoyle")
    act(master.locator(".tile").first)
    throw(master, 10)
    tap_hex(master, 4, 3)
    act(button(master, "Run"))
    expect(master.locator(".log")).to_contain_text("Gargoyle runs")
    act(master.locator(PRIMARY))
    expect(player.locator(".actions .question")).to_contain_text("Ghoul attacks Alrik")
    for tab in ("Sheet", "Shop", "Chronicle", "Table"):
        button(player, tab).click()
        expect(button(player, tab)).to_have_attribute("aria-pressed", "true")

    everything = "\n".join(received)
    assert "Ghoul attacks Alrik" in everything, "The recording holds what the page shows."
    tokens = player.evaluate("document.querySelector('.hexmap').hexmap.parts.tokens")
    assert [token["id"] for token in tokens] == ["A", "g"]
    assert [trace for trace in TRACES if trace in everything] == []

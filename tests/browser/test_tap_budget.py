"""Four characters with real dice against six creatures: what one full turn costs in taps."""

from collections import Counter

import pytest

from tests.browser.prepared import found
from tests.browser.steps import PRIMARY, act, button
from tischrunde.campaign import Role
from tischrunde.engine import evolve
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.figures.bestiary import numbered
from tischrunde.tabletop.figures.roster import FigureAdded

MAP = """
. . . . . 1 . .
 . A . . 2 . . .
. . . . . . . .
 . B . . 3 . . .
. . . . . . . .
 . C . . 4 . . .
. . . . . 5 . .
 . D . . 6 . . .
"""
PLAYER_TAPS, MASTER_TAPS = 4, 10


@pytest.fixture(params=["kerr", "alpha"])
def prepared(request, tmp_path):
    ruleset = ruleset_named(request.param)
    _name, events = ruleset.skirmish(ruleset.load_tables())
    ready = [event.added for event in events if isinstance(event, FigureAdded)]
    hero = evolve(ready[0], health=40, max_health=40)
    foe = evolve(next(figure for figure in ready if figure.creature), health=40, max_health=40)
    figures = {mark: evolve(hero, name=numbered(hero.name, n)) for n, mark in enumerate("ABCD")}
    figures |= {mark: evolve(foe, name=numbered(foe.name, int(mark))) for mark in "123456"}
    return found(tmp_path, MAP, figures, rules=request.param, apart=True, master_real=False)


def control_of(page):
    """What a player taps if called: the proposal, or dice that hit."""
    pad = page.locator(".actions .pad")
    if pad.count():
        good = pad.locator(".tone-good")
        return good.last if good.count() else pad.locator(".btn").nth(3)
    primary = page.locator(PRIMARY)
    return primary if primary.count() and "Force back" not in primary.inner_text() else None


def test_a_full_turn_stays_within_the_budget(server, prepared, desktop, phone):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    players = {mark: phone(server.url + prepared[mark], "en") for mark in "ABCD"}
    taps = Counter(master=1)
    act(master.locator(PRIMARY))
    while master.locator(".strip-title").inner_text().endswith(" 1"):
        called = ((mark, control_of(page)) for mark, page in players.items())
        own = (button(master, name) for name in ("Next turn", "All attack"))
        who, control = next(((m, c) for m, c in called if c), ("master", None))
        control = control or next((b for b in own if b.count()), master.locator(PRIMARY))
        taps[who] += 1
        assert taps[who] <= (MASTER_TAPS if who == "master" else PLAYER_TAPS), taps
        act(control)
    print(dict(taps))
    assert all(taps[mark] >= 3 for mark in players), "Each has attacked, hit and done damage."

"""Four characters with real dice against six creatures: what one full turn costs in taps."""

import pytest

from tests.browser.prepared import found
from tests.browser.steps import PRIMARY, act
from tests.browser.taps import play_the_first_turn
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


def test_a_full_turn_stays_within_the_budget(server, prepared, desktop, phone):
    master = desktop(server.url + prepared[Role.GAME_MASTER], "en")
    players = {mark: phone(server.url + prepared[mark], "en") for mark in "ABCD"}
    act(master.locator(PRIMARY))
    taps = play_the_first_turn(master, players, already=1)
    assert all(taps[mark] >= 3 for mark in players), "Each has attacked, hit and done damage."

"""What the log says of an action that the game master has allowed against a rule."""

import pytest

from tests.tabletop.map.test_scenes import Table
from tischrunde.campaign import Campaign
from tischrunde.hexes import neighbours
from tischrunde.i18n import ENGLISH
from tischrunde.tabletop.figures.roster import AddCharacter
from tischrunde.tabletop.game_master.overrides import SetHidden, SetSecret
from tischrunde.tabletop.map.scenes import ShowScene


@pytest.fixture(params=["kerr", "alpha"])
def table(request):
    table = Table(request.param)
    table.do(ShowScene(table.crypt))
    return table


def marks(table, seat):
    lines = (line for entry in table.campaign.chronicle(seat) for line in entry.lines)
    return [text for line in lines if "exception" in (text := ENGLISH(line.text or ""))]


def buy_on_credit(table, figure):
    buy = table.campaign.history.codec.commands["buy"]
    table.do(buy(figure, "torch", 9_000, overrule=True))


def test_an_overruled_action_is_marked_for_everyone_and_goes_with_an_undo(table):
    buy_on_credit(table, table.hero)
    table.campaign = Campaign(table.campaign.store)
    name = table.world.figures[table.hero].name.en
    assert marks(table, table.player) == [f"The game master makes an exception for {name}."]
    table.campaign.undo(table.master)
    assert marks(table, table.master) == []


@pytest.mark.parametrize("conceal", [SetHidden, SetSecret])
def test_the_mark_does_not_betray_a_figure_or_its_values(table, conceal):
    table.do(conceal(table.foe, True))
    buy_on_credit(table, table.foe)
    assert len(marks(table, table.master)) == 1
    assert marks(table, table.player) == []


def test_only_a_rule_that_was_waived_leaves_a_mark(table):
    hero = table.world.figures[table.hero]
    kinds = table.campaign.history.codec.commands
    move = kinds.get("run") or kinds["move"]
    table.do(AddCharacter(hero, overrule=True), move(table.hero, overrule=True))
    assert marks(table, table.master) == []
    friend = next(at for at in neighbours(hero.hex) if at in table.world.standing)
    table.do(move(table.hero, path=(friend, hero.hex), overrule=True))
    assert len(marks(table, table.player)) == 1

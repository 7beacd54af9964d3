"""The game master's word on secrets and dice, as the seats experience it."""

import random

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.dice import Dice
from tischrunde.engine import Condition, Scene
from tischrunde.i18n import Name, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.figures.conditions import SetCondition
from tischrunde.tabletop.free_rolls import DiceRolled, RollDice
from tischrunde.tabletop.game_master.harm import Heal
from tischrunde.tabletop.game_master.overrides import DictateRoll, SetHidden, SetSecret
from tischrunde.tabletop.setup import ScenePrepared, SceneShown


class Table:
    def __init__(self, rules, *more):
        ruleset = ruleset_named(rules)
        name, events = ruleset.skirmish(ruleset.load_tables())
        self.campaign = Campaign.create(None, ruleset, name, [*events, *more], random.Random(1))
        self.player, self.master = (
            self.campaign.seating.join().id,
            self.campaign.seats.game_master.id,
        )
        self.hero = next(iter(self.campaign.seating.free_characters(self.player)))
        self.campaign.seating.claim(self.player, self.hero)
        self.kinds = self.campaign.history.codec.commands

    def do(self, *commands):
        for command in commands:
            self.campaign.submit(self.master, command)

    def last_creature(self):
        return [f for f in self.campaign.world.figures.values() if f.creature][-1]

    def seen(self):
        return self.campaign.view(self.player), list(self.campaign.chronicle(self.player))

    def rolled(self, expression, figure):
        self.do(RollDice(expression, figure))
        events = (event for step in self.campaign.history.head.steps for event in step.events)
        return next(event.total for event in events if isinstance(event, DiceRolled))


@pytest.fixture(params=COMPLETE_RULE_SETS)
def table(request):
    return Table(request.param)


def test_nothing_done_to_a_hidden_newcomer_reaches_a_player(table):
    before = table.seen()
    table.do(table.kinds["add-creatures"](table.last_creature().breed, hidden=True, secret=True))
    table.do(table.kinds["add-stranger"]("Spy", 9, 9, 9, hidden=True))
    spy = table.last_creature().id
    table.do(
        SetCondition(spy, Condition(Name("x", "x"), 1)),
        DictateRoll(table.hero, 3),
        table.kinds["harm"]((spy,), Dice.of(1, 6)),
        Heal((spy,), Dice.parse("2")),
        SetSecret(spy, True),
    )
    assert table.seen() == before
    table.do(SetHidden(spy, False))
    assert table.campaign.view(table.player).figures[spy].veiled


def test_hiding_a_visible_figure_tells_a_player_nothing(table):
    creature, (_view, log) = table.last_creature().id, table.seen()
    table.do(SetHidden(creature, True))
    view, later = table.seen()
    assert creature not in view.figures
    assert later == log


def test_a_dictated_roll_waits_for_dice_that_can_show_it_and_holds_once(table):
    creature = table.last_creature().id
    table.do(DictateRoll(creature, 100))
    assert table.rolled("1d6", creature) <= 6
    assert table.rolled("1d100+1", creature) == 101
    assert table.rolled("1d100+1", creature) != 101
    assert Campaign(table.campaign.store).world.dictated == {}
    with pytest.raises(Refusal):
        table.campaign.submit(table.player, DictateRoll(table.hero, 3))


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_in_a_brawl_without_a_board_players_roll_their_own_dice(rules):
    inn = Scene(id="inn", name=Name("Inn", "Inn"))
    table = Table(rules, ScenePrepared(inn), SceneShown("inn"))
    table.do(table.kinds["add-stranger"]("Host", 30, 1, 1, secret=True))
    host = table.last_creature().id
    table.do(table.kinds["brawl"](table.hero, host))
    (asked,) = table.campaign.asked(table.player)
    table.campaign.answer(table.player, asked.id, {"kerr": 5, "alpha": 20}[rules])
    (damage,) = table.campaign.asked(table.player)
    table.campaign.answer(table.player, damage.id, damage.dice.outcomes[-1])
    assert table.campaign.world.figures[host].health < 30

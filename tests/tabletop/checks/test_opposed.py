from collections import Counter
from fractions import Fraction

import pytest

from tischrunde.dice import Throw
from tischrunde.engine import Runner, evolve
from tischrunde.i18n import ENGLISH, GERMAN
from tischrunde.rulesets.kerr.rules.skills.learning import AllowLearning
from tischrunde.tabletop.checks.kinds import CheckChoice
from tischrunde.tabletop.checks.opposed import Matter
from tischrunde.tabletop.figures.roster import RemoveFigure
from tischrunde.tabletop.game_master.overrides import SetHidden


def oppose(village, on=None, target_on=None, **more):
    on = on or village.usual
    return village.command("opposed-check", "B", village.pedlar, on, target_on, **more)


def edit(village, figure, **values):
    village.do(village.command("edit-figure", figure, evolve(village[figure], **values)))


def winner(world, command, *totals):
    """Who prevails if the dice show this: 0, 1, or `None`."""
    runner = Runner(world)
    runner.start("1", command)
    steps = [runner.answer(runner.pending[0].id, Throw(total)) for total in totals]
    return {command.figure: 0, command.target: 1, None: None}[steps[-1].events[0].winner]


def test_haggling_is_one_card_that_hides_the_persons_values_from_players(kerr):
    edit(kerr, "B", iq=10)
    edit(kerr, kerr.pedlar, iq=11)
    kerr.do(oppose(kerr, about=Matter.HAGGLING)).throw(13).restart()
    (asked,) = kerr.campaign.asked(kerr.seats["B"])
    assert ENGLISH(asked.prompt.detail).startswith("Pim haggles with Jasper")
    assert asked.prompt.chance == Fraction(1, 2)
    assert kerr.throw(9, by="B").card(say=GERMAN)[0].split(" | ")[:3] == [
        "Pim feilscht mit Jasper",
        "9 gegen 10, Jasper 13 gegen 11",
        "Pim setzt sich durch",
    ]
    assert kerr.card("A") == [
        "Pim haggles with Jasper | 9 against 10 | Pim prevails | Pim: IQ (real dice)"
    ]


@pytest.mark.parametrize(
    ("own", "theirs", "expected"),
    [(8, 15, 0), (7, 10, 1), (7, 13, None), (9, 16, 0), (12, 16, 1), (4, 5, 0), (17, 18, 0)],
)
def test_kerr_compares_the_grade_and_then_the_margin(kerr, own, theirs, expected):
    edit(kerr, "B", iq=8)
    edit(kerr, kerr.pedlar, iq=14)
    assert winner(kerr.world, oppose(kerr), own, theirs) == expected


@pytest.mark.parametrize(
    ("kinds", "totals", "expected"),
    [
        (("mundane", "magic"), (3, 2), 0),
        (("mundane", "magic"), (0, 0), None),
        (("mundane", "skills.lore"), (1, 5), 0),
        (("mundane", "skills.lore"), (1, 6), None),
        (("mundane", "skills.lore"), (0, 6), 1),
        (("reflexes", "reflexes"), (3, 4), 1),
        (("reflexes", "reflexes"), (4, 4), None),
    ],
)
def test_alpha_compares_success_and_then_the_margin(alpha, kinds, totals, expected):
    assert winner(alpha.world, oppose(alpha, *map(CheckChoice, kinds)), *totals) == expected


def test_the_chances_are_those_of_playing_every_pair_of_throws(village):
    skill = CheckChoice(f"skills.{next(iter(village.world.tables.skills))}", 2)
    world, command, played = village.world, oppose(village, None, skill), Counter()
    own, theirs = (
        command.rules.plan(world, *each).dice.shown_distribution().chances()
        for each in command.contenders.items()
    )
    for first, chance in own.items():
        for second, other_chance in theirs.items():
            played[winner(world, command, first, second)] += chance * other_chance
    chances = command.chances(world)
    assert played == {0: chances.win, None: chances.tie, 1: chances.loss}


def test_a_hidden_opponent_needs_a_blind_check(village):
    village.do(SetHidden(village.pedlar, True))
    assert village.refusal(oppose(village)).code == "opponent-unseen"
    village.do(oppose(village, blind=True)).throw(village.good, village.bad)
    assert "Pim prevails" in village.card()[0]


def test_it_ends_when_one_of_the_two_is_removed(village):
    village.do(oppose(village)).throw(village.good).do(RemoveFigure(village.pedlar, overrule=True))
    assert not village.campaign.writer.runner.open_actions
    assert "prevails" not in village.card()[0]


def test_an_open_one_counts_towards_learning(kerr):
    kerr.do(AllowLearning("B", "riding", overrule=True), oppose(kerr, CheckChoice("skills.riding")))
    assert kerr.throw(9).throw(4, by="B")["B"].learning == {"riding": 1}


def test_bad_input_is_refused(alpha):
    assert (
        alpha.refusal(alpha.command("opposed-check", "A", "A", alpha.usual)).code == "same-figure"
    )
    assert alpha.refusal(oppose(alpha, None, CheckChoice("reflexes"))).code == "only-opposed"

"""When a bot's figure gives up, and how it then leaves the fight."""

import random

import pytest

from tests.tabletop.combat.fights import ALLY, UNAWARE, Alpha, Kerr, under_both_rules
from tischrunde.engine import FOES, PARTY, evolve
from tischrunde.engine.bots import Temper, view_of_side
from tischrunde.engine.bots.morale import Morale, gives_up
from tischrunde.lab.fights.fight import play_fight
from tischrunde.tabletop.combat.leaving import Fled, Surrendered

HURT = {"health": 5}
DOWN = {"health": 0}
FIELD = """
    . . . . . . . . .
     . . . . . . . . .
    . . . . . . . . .
     {}
    . . . . . . . . .
     . . . . . . . . .
    . . . . . . . . .
"""


def breaking(arena, letter):
    """The morales at which the figure gives up, as its side sees the fight."""
    view = view_of_side(arena.world, arena[letter].side)
    return [morale.value for morale in Morale if gives_up(view, view.figures[letter], morale)]


def change(arena, letters, **values):
    for letter in letters:
        arena.runner.world = arena.world.with_figure(evolve(arena[letter], **values))


def moves_of(arena, letter, morale=Morale.MEDIUM):
    """The kinds of the figure's commands until it is out, while everybody else does nothing."""
    bot, kinds = arena.rules.bot_with_morale(Temper.BOLD, morale), []
    for _step in range(40):
        if not (arena.fight and arena[letter].up and arena[letter].at):
            return kinds
        if letter in arena.due_now:
            command = bot.act(view_of_side(arena.world, FOES), letter)
            declared = getattr(command, "declaration", None)
            kinds.append(declared.what if declared else command.kind)
            arena.do(command)
        else:
            arena.rest()
    raise AssertionError(f"{letter} is still there after {kinds}.")


def speed(fight, hexes):
    return {"ma": hexes} if fight is Kerr else {"natural_movement": hexes}


def leaves(fight):
    return "flee" if fight is Kerr else "leave"


@under_both_rules
@pytest.mark.parametrize(
    ("health", "morales"),
    [
        (16, []),
        (15, ["low"]),
        (11, ["low"]),
        (10, ["medium", "low"]),
        (6, ["medium", "low"]),
        (5, ["high", "medium", "low"]),
    ],
)
def test_a_figure_gives_up_by_its_wounds(fight, health, morales):
    assert breaking(fight("A . . b", b={"health": health}), "b") == morales


@under_both_rules
def test_a_side_gives_up_by_its_fallen(fight):
    arena = fight("A . . b c d e")
    assert breaking(arena, "b") == []
    change(arena, "c", health=0)
    assert breaking(arena, "b") == ["low"]
    change(arena, "d", health=0)
    assert breaking(arena, "b") == ["medium", "low"]
    change(arena, "e", health=0)
    assert breaking(arena, "b") == ["high", "medium", "low"]


@under_both_rules
def test_those_who_gave_up_are_no_loss_and_do_not_make_one_greater(fight):
    arena = fight("A . . b c d e")
    arena.runner.apply(Fled("d"))
    arena.runner.apply(Surrendered("e"))
    assert breaking(arena, "b") == []
    change(arena, "c", health=0)
    assert breaking(arena, "b") == ["low"]


@under_both_rules
def test_a_side_that_is_winning_stays(fight):
    arena = fight("A B C . . d e")
    change(arena, "ABe", health=0)
    assert breaking(arena, "d") == []
    assert breaking(arena, "C") == ["medium", "low"]


@under_both_rules
def test_neither_the_dead_of_earlier_fights_nor_sleepers_nor_allies_count(fight):
    arena = fight("A B . c d e f # g h", B=ALLY, e=DOWN, f=DOWN, g=UNAWARE, h=UNAWARE)
    assert breaking(arena, "c") == []
    change(arena, "Bd", health=0)
    assert breaking(arena, "A") == []
    assert breaking(arena, "c") == ["medium", "low"]


@under_both_rules
def test_no_player_learns_who_was_out_before_the_fight(fight):
    arena = fight("A . b c", c=DOWN | {"hidden": True})
    assert arena.world.out_before_fight == ("c",)
    assert view_of_side(arena.world, PARTY).out_before_fight == ()


@under_both_rules
def test_with_morale_off_it_is_the_bot_that_fights_to_the_end(fight):
    rules = fight.rules
    assert all(rules.bot_with_morale(temper, Morale.OFF) == rules.bot(temper) for temper in Temper)


@under_both_rules
def test_one_who_is_free_runs_off_the_map_and_the_party_wins(fight):
    arena = fight(FIELD.format("A . . . b . . . ."), b=HURT)
    assert moves_of(arena, "b") == [leaves(fight)]
    assert "Victory: Party" in arena.transcript()


@under_both_rules
def test_a_slow_one_takes_several_turns(fight):
    arena = fight(FIELD.format("A . . . b . . . ."), b=HURT | speed(fight, 2))
    assert moves_of(arena, "b") == ["run" if fight is Kerr else "move", leaves(fight)]


@under_both_rules
def test_one_who_is_held_by_an_enemy_as_fast_surrenders(fight):
    slow = speed(fight, 2)
    arena = fight(FIELD.format(". . . A b . . . ."), A=slow, b=HURT | slow)
    assert moves_of(arena, "b")[-1] == "surrender"
    assert arena["b"].at == arena.marks["b"]


@under_both_rules
@pytest.mark.parametrize("row", [". . . A b . . . .", ". . c A b . . . ."])
def test_it_breaks_away_from_an_enemy_who_is_slower_or_has_another_to_fight(fight, row):
    pursuer = speed(fight, 2 if "c" in row else 1)
    arena = fight(FIELD.format(row), A=pursuer, b=HURT | speed(fight, 2))
    moves = moves_of(arena, "b")
    assert (moves[0], moves[-1]) == ("disengage" if fight is Kerr else "flight", leaves(fight))


def test_one_who_broke_contact_and_is_caught_again_surrenders():
    arena = Kerr(FIELD.format(". . . A b . . . ."), A={"ma": 8}, b=HURT)
    bot = arena.rules.bot_with_morale(Temper.BOLD, Morale.LOW)
    arena.do(bot.act(arena.to_move("b").world, "b"))
    assert arena["b"].at != arena.marks["b"]
    arena.to_move("A").do(arena.rules.bot(Temper.PLAIN).act(arena.world, "A"), dice=[16])
    assert moves_of(arena, "b") == ["surrender"]


def test_under_the_alpha_rules_a_flight_that_reaches_the_edge_is_enough():
    arena = Alpha(FIELD.format(". . . A b . . . ."), b=HURT)
    assert moves_of(arena, "b") == ["flight", "leave"]


@under_both_rules
def test_without_a_way_to_the_edge_it_surrenders(fight):
    arena = fight("# # # # # # #\n # A . . . b #\n# # # # # # #", b=HURT)
    assert moves_of(arena, "b") == ["surrender"]


@under_both_rules
def test_it_opens_a_door_to_get_away(fight):
    arena = fight("# # # # # # # #\n # A . . b .+. .\n# # # # # # # #", b=HURT)
    assert moves_of(arena, "b") == ["open", leaves(fight)]


def test_one_who_lies_gets_up_first():
    arena = Kerr(FIELD.format("A . . . b . . . ."), b=HURT | {"stance": "lying"})
    moves = moves_of(arena, "b")
    assert (len(moves) > 1, moves[-1]) == (True, "flee")


@under_both_rules
def test_low_morale_ends_a_fight_before_everybody_has_fallen(fight):
    swords = {letter: {"weapon": "sword"} for letter in "ABCdef"}
    world = fight(FIELD.format("A B C . . . d e f"), start=False, **swords).world
    rules = fight.rules
    bots = dict.fromkeys(world.sides, rules.bot(Temper.BOLD))
    bots[FOES] = rules.bot_with_morale(Temper.BOLD, Morale.LOW)
    outcome = play_fight(rules, world, bots, random.Random(1))
    assert outcome.winner == PARTY
    assert any(outcome.world.figures[letter].health > 0 for letter in "def")

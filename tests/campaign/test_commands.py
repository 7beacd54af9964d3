import random

import pytest

from tischrunde.engine import Aim, evolve
from tischrunde.i18n import GERMAN, Name, Refusal
from tischrunde.rulesets.kerr.rules.checks import MakeCheck
from tischrunde.rulesets.kerr.rules.combat.actions import StandBy
from tischrunde.rulesets.kerr.rules.combat.turn import EndMoves, NextPhase, StartFight
from tischrunde.tabletop.figures.roster import AddCharacter, RemoveFigure, SetHealth
from tischrunde.tabletop.free_rolls import RollDice


def refused(table, act):
    before = table.campaign.world, table.campaign.history.head.id
    with pytest.raises(Refusal) as caught:
        act()
    assert (table.campaign.world, table.campaign.history.head.id) == before
    return caught.value.code


def test_a_player_sends_only_for_their_own_figure(table):
    other = table.figure("Ylva").id
    commands = [
        MakeCheck(other, "dx"),
        RollDice("3d6"),
        StartFight(),
        SetHealth(table.alrik, 1),
        MakeCheck(table.alrik, "dx", overrule=True),
    ]
    for command in commands:
        assert (
            refused(table, lambda c=command: table.campaign.submit(table.player, c)) == "forbidden"
        )
    assert refused(table, lambda: table.campaign.undo(table.player)) == "forbidden"


def test_nobody_sends_what_is_the_rules_own(table):
    assert refused(table, lambda: table.campaign.submit(table.master, NextPhase())) == "forbidden"


def test_a_player_cannot_answer_for_others(table):
    table.campaign.submit(table.master, MakeCheck(table.figure("Ylva").id, "iq"))
    assert table.campaign.asked(table.player) == []
    assert (
        refused(table, lambda: table.campaign.answer(table.player, table.asked().id, 3)) == "stale"
    )


def test_a_repeated_command_id_gives_the_first_result(table):
    send = lambda: table.campaign.submit(table.player, RollDice("1d6", table.alrik), command_id="a")  # noqa: E731
    assert send() == send()
    assert len(table.campaign.asked(table.player)) == 1


def test_a_doubled_answer_is_refused(table):
    table.campaign.submit(table.player, MakeCheck(table.alrik, "st"))
    request = table.asked().id
    table.campaign.answer(table.player, request, 10)
    assert refused(table, lambda: table.campaign.answer(table.player, request, 3)) == "stale"


@pytest.mark.parametrize("shown", [2, 19, "dodge"])
def test_dice_cannot_show_the_impossible(table, shown):
    table.campaign.submit(table.player, MakeCheck(table.alrik, "st"))
    assert refused(table, lambda: table.throw(shown)) == "impossible-throw"


def test_a_move_chosen_in_an_earlier_turn_is_stale(table):
    table.start_fight()
    then = table.campaign.world.moment
    table.campaign.submit(table.master, EndMoves())
    table.campaign.submit(table.master, EndMoves())
    table.throw(6, 1)
    late = StandBy(table.alrik)
    assert refused(table, lambda: table.campaign.submit(table.player, late, moment=then)) == "stale"
    table.campaign.submit(table.player, late, moment=table.campaign.world.moment)


def test_a_value_of_the_wrong_type_is_refused(table):
    command = MakeCheck(table.alrik, "luck")
    assert refused(table, lambda: table.campaign.submit(table.player, command)) == "malformed"


def test_whoever_adds_a_character_plays_it_and_its_name_survives(table):
    name = Name(*["Jörg Süßholz & Söhne <b>"] * 2)
    character = evolve(table.figure("Alrik"), name=name, hidden=True, side="foes")
    table.campaign.submit(table.player, AddCharacter(character))
    table.restart()
    added = table.figure(name.en)
    assert added.id in table.campaign.seats[table.player].figures
    assert (added.side, added.hidden) == ("party", False)
    assert GERMAN(next(table.campaign.chronicle(table.player)).lines[0].title).startswith(name.de)


def test_a_character_with_unknown_gear_is_refused(table):
    command = AddCharacter(evolve(table.figure("Alrik"), weapon="laser"))
    assert refused(table, lambda: table.campaign.submit(table.player, command)) == "unknown-key"


def test_a_players_attack_waits_for_a_tap_and_its_damage_does_not(table):
    table.start_fight()
    campaign = table.campaign
    campaign.seating.set_preferences(table.player, real_dice=False)
    campaign.submit(
        table.player, campaign.ruleset.offers(campaign.world, table.alrik, Aim())[0].command
    )
    campaign.submit(table.master, EndMoves())
    (asked,) = campaign.asked(table.player)
    assert asked.prompt.chance == 0.625
    campaign.writer.rng = random.Random(3)
    campaign.answer(table.player, asked.id)
    assert table.figure("Ghoul 1").health < 10
    campaign.undo(table.master)
    campaign.answer(table.player, asked.id, 6)
    assert str(table.asked().dice) == "1d12-1", "One real throw asks for the next."


def test_undo_brings_back_a_removed_figure_with_its_wounds_also_after_a_restart(table):
    table.campaign.submit(table.master, SetHealth(table.alrik, 4))
    wounded = table.figure("Alrik")
    table.campaign.submit(table.master, RemoveFigure(table.alrik))
    table.campaign.undo(table.master)
    table.restart()
    assert table.campaign.view(table.player).figures[table.alrik] == wounded


def test_undo_takes_back_a_whole_action_and_stops_at_the_beginning(table):
    start = table.campaign.world
    table.campaign.submit(table.master, SetHealth(table.alrik, 4))
    table.campaign.submit(table.player, MakeCheck(table.alrik, "st"))
    table.throw(9)
    table.campaign.undo(table.master)
    assert (table.campaign.asked(table.master), table.figure("Alrik").health) == ([], 4)
    table.campaign.undo(table.master)
    assert table.campaign.world == start
    assert refused(table, lambda: table.campaign.undo(table.master)) == "nothing-to-undo"
    table.campaign.redo(table.master)
    table.campaign.redo(table.master)
    assert next(table.campaign.chronicle(table.player)).lines[0].throw.shown == 9
    assert not table.campaign.rewinder.can_redo


def test_one_dead_screen_does_not_stop_the_others(table):
    told = []
    table.campaign.subscribers.add(lambda: 1 / 0)
    table.campaign.subscribers.add(lambda: told.append(table.campaign.store.newest_commit()))
    commit = table.campaign.submit(table.master, SetHealth(table.alrik, 4))
    assert told == [commit]


@pytest.mark.parametrize("wanted", [False, True])
def test_the_table_rolls_the_initiative_unless_a_seat_wants_to(table, wanted):
    table.campaign.seating.set_preferences(table.master, real_dice=False)
    table.campaign.seating.set_preferences(table.player, real_initiative=wanted)
    table.campaign.submit(table.master, StartFight())
    assert len(table.campaign.asked(table.player)) == wanted

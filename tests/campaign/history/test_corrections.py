"""A corrected throw under Take back and Bring back, and the dice that followed it."""

import json
import random

import pytest

from tests.campaign.history.test_take_back import attack_roll, titles
from tests.released.facts import HERE
from tests.released.test_campaigns import thawed
from tischrunde.board import Board
from tischrunde.campaign import Campaign
from tischrunde.campaign.storage.store import Store
from tischrunde.engine import FOES, PARTY, Aim, Scene, evolve
from tischrunde.engine.bots import Temper
from tischrunde.i18n import ENGLISH, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulesets.kerr.rules.combat.turn import EndFight, EndMoves, StartFight
from tischrunde.tabletop.figures.roster import FigureAdded, SetHealth
from tischrunde.tabletop.free_rolls import RollDice
from tischrunde.tabletop.game_master.overrides import DictateRoll, SetSecret
from tischrunde.tabletop.map.drawn_scene import opening_with_scene

NOTE = "A throw was corrected"


def test_take_back_undoes_a_corrected_action_and_bring_back_restores_it_as_corrected(table):
    attack_roll(table, 9)
    campaign = table.campaign
    campaign.corrections.correct(
        table.player, campaign.answer(table.player, table.asked().id, 12), 2
    )
    corrected = campaign.world
    campaign.undo(table.master)
    assert (table.figure("Ghoul 1").health, table.asked().dice.count) == (10, 3)
    assert NOTE not in titles(table)
    campaign.redo(table.master)
    assert (campaign.world, campaign.rewinder.can_redo) == (corrected, False)
    assert table.figure("Ghoul 1").health == 9
    assert NOTE in titles(table)


def test_take_back_undoes_an_attack_whole_whose_roll_was_corrected_before_its_damage(table):
    table.campaign.corrections.correct(table.player, attack_roll(table, 14), 9)
    table.throw(5)
    table.campaign.undo(table.master)
    assert table.asked().dice.count == 3


def test_a_correction_stays_in_the_log_when_a_later_action_is_taken_back(table):
    attack_roll(table, 9)
    campaign = table.campaign
    slip = campaign.answer(table.player, table.asked().id, 12)
    campaign.submit(table.master, SetHealth(table.figure("Ylva").id, 2))
    campaign.corrections.correct(table.player, slip, 2)
    campaign.undo(table.master)
    assert (table.figure("Ylva").health > 2, table.figure("Ghoul 1").health) == (True, 9)
    assert NOTE in titles(table)


def test_a_correction_of_format_1_is_taken_back_whole_and_its_slip_never_returns(tmp_path):
    store = Store(thawed(HERE / "format-1/kerr", tmp_path))
    query = "SELECT id, body FROM commits WHERE body LIKE '%\"mended\"%' ORDER BY id DESC"
    note, body = store.execute(query).fetchone()
    assert json.loads(body)["redo"]
    with store.transaction():
        store.execute("DELETE FROM commits WHERE id > ?", note)
    campaign = Campaign(store)
    master = campaign.seats.game_master.id
    entries = [entry.id for entry in campaign.chronicle(master) if not entry.post]
    assert not campaign.rewinder.can_redo
    campaign.undo(master)
    assert [entry.id for entry in campaign.chronicle(master) if not entry.post] == entries[2:]
    campaign.redo(master)
    assert not campaign.rewinder.can_redo
    store.close()


def last_blow_of_the_turn(table, *totals, by_hand=False):
    """The ghouls do nothing, and then Alrik attacks. Gives the commit of his last throw."""
    campaign = table.campaign
    campaign.submit(table.master, StartFight())
    table.throw(1, 6)
    campaign.seating.set_preferences(table.master, real_dice=by_hand)
    campaign.submit(table.master, EndMoves())
    proposal = campaign.ruleset.offers(campaign.world, table.alrik, Aim())[0]
    campaign.submit(table.player, proposal.command)
    campaign.submit(table.master, EndMoves())
    return [campaign.answer(table.player, table.asked().id, total) for total in totals][-1]


def next_initiative(table):
    campaign = table.campaign
    while campaign.world.fight.turn == 1:
        campaign.submit(table.master, campaign.history.codec.commands["next-turn"]())
    return dict(campaign.world.fight.initiative)


def forbid_new_dice(campaign):
    class Loaded(random.Random):
        def random(self):
            pytest.fail("Dice that had been seen were rolled anew.")

    campaign.writer.rng = Loaded()


@pytest.mark.parametrize(
    ("totals", "meant", "damage"),
    [((14,), 9, 12), ((9, 12), 2, None), ((9, 12), 11, None), ((14,), 15, None)],
    ids=["a miss that was a hit", "a kill that was a scratch", "still a kill", "still a miss"],
)
def test_the_initiative_that_all_have_seen_stands(table, totals, meant, damage):
    slip = last_blow_of_the_turn(table, *totals)
    seen = dict(table.campaign.world.fight.initiative)
    assert table.campaign.world.fight.turn == 2
    forbid_new_dice(table.campaign)
    table.campaign.corrections.correct(table.player, slip, meant)
    table.restart()
    forbid_new_dice(table.campaign)
    if damage:
        table.throw(damage)
    assert next_initiative(table) == seen


def test_seen_dice_outlast_a_second_correction_and_are_used_once(table):
    campaign, slip = table.campaign, last_blow_of_the_turn(table, 14)
    seen = dict(campaign.world.fight.initiative)
    forbid_new_dice(table.campaign)
    for meant in (9, 10, 15):
        campaign.corrections.correct(table.player, slip, meant)
        slip = campaign.corrections.last_throw(table.player).id
    assert (campaign.world.fight.initiative, campaign.world.kept_throws) == (seen, ())


def test_an_initiative_thrown_by_hand_stands_too(table):
    slip = last_blow_of_the_turn(table, 14, by_hand=True)
    for asked in table.campaign.asked(table.master):
        table.campaign.answer(table.master, asked.id, 2 if table.alrik in asked.by else 5)
    table.campaign.corrections.correct(table.player, slip, 9)
    table.throw(12)
    assert next_initiative(table) == {"party": 2, "foes": 5}


def test_seen_dice_lapse_with_the_fight(table):
    table.campaign.corrections.correct(table.player, last_blow_of_the_turn(table, 14), 9)
    assert table.campaign.world.kept_throws
    assert not table.campaign.view(table.player).kept_throws
    table.campaign.submit(table.master, EndFight())
    assert not table.campaign.world.kept_throws


def test_in_alpha_a_seen_initiative_waits_out_the_declarations_that_a_correction_brings():
    alpha = ruleset_named("alpha")
    tables, drawing = alpha.load_tables(), "B A b # . . . . . . . . . . . . . . . . . . . . c"
    _name, events = alpha.skirmish(tables)
    cast = [event.added for event in events if isinstance(event, FigureAdded)]
    fighter = next(figure for figure in cast if figure.character_class == "fighter")
    goblin = evolve(alpha.creature(tables, "Goblin"), health=5, max_health=5, side=FOES)
    scene = Scene(id="s", name=goblin.name, board=Board.drawn(drawing))
    figures = {"A": fighter, "B": fighter, "b": goblin, "c": goblin}
    events = opening_with_scene(tables, scene, drawing, goblin.name, figures)
    campaign = Campaign.create(None, alpha, goblin.name, events, random.Random(1))
    master, player = campaign.seats.game_master.id, campaign.seating.join().id
    campaign.seating.claim(player, "f1")
    campaign.seating.set_preferences(player, real_dice=True)

    def wait_until(reached):
        while not reached(campaign.world.fight):
            campaign.submit(master, campaign.history.codec.commands["end-moves"]())

    campaign.submit(master, alpha.start_fight())
    wait_until(lambda fight: fight.order)
    assert campaign.world.fight.order == (FOES, PARTY)
    wait_until(lambda fight: fight.moment == "1 melee party")
    campaign.submit(player, alpha.offers(campaign.world, "f1", Aim())[0].command)
    for total in (19, 8):
        slip = campaign.answer(player, campaign.asked(player)[0].id, total)
    seen = campaign.world.fight
    assert (seen.turn, bool(seen.initiative)) == (2, True)

    forbid_new_dice(campaign)
    campaign.corrections.correct(player, slip, 1)
    assert campaign.world.fight.moment == "2 declare None"
    wait_until(lambda fight: fight.initiative)
    assert campaign.world.fight.initiative == seen.initiative


def test_a_correction_keeps_a_sitting_out_and_does_not_revive_a_dictated_roll(table):
    campaign, ylva, fenja = table.campaign, table.figure("Ylva").id, table.figure("Fenja").id
    campaign.submit(table.player, RollDice("1d6", table.alrik))
    slip = campaign.answer(table.player, table.asked().id, 1)
    campaign.submit(table.master, DictateRoll(ylva, 4))
    campaign.submit(table.master, RollDice("1d6", ylva))
    campaign.submit(table.master, RollDice("1d6", fenja))
    campaign.seating.sit_out(table.master, fenja)
    before = campaign.world
    campaign.corrections.correct(table.player, slip, 6)
    assert campaign.world == before


def test_an_action_that_was_cancelled_stays_cancelled_when_its_throw_is_corrected(table):
    slip, campaign = attack_roll(table, 9), table.campaign
    campaign.cancel(table.master, table.asked().action)
    campaign.corrections.correct(table.player, slip, 8)
    assert campaign.asked(table.master) == []


def ghouls_answer_a_blow(table, damage):
    attack_roll(table, 9)
    campaign = table.campaign
    slip = campaign.answer(table.player, table.asked().id, damage)
    campaign.bots.assign_side(table.master, FOES, Temper.BOLD)
    while campaign.bots.step():
        pass
    return slip


def test_it_is_known_beforehand_whose_throw_it_is_and_which_totals_still_fit(table):
    slip, campaign = ghouls_answer_a_blow(table, 2), table.campaign
    throw = campaign.corrections.correctable(table.player)
    assert (throw.commit, throw.entered, ENGLISH(throw.by)) == (slip, 2, "Alrik")
    assert 3 in throw.totals
    assert 12 not in throw.totals
    with pytest.raises(Refusal, match="built on"):
        campaign.corrections.correct(table.player, slip, 12)
    campaign.corrections.correct(table.player, slip, 3)
    assert table.figure("Ghoul 1").health == 8


def test_the_totals_that_fit_do_not_tell_what_a_secret_figure_can_take(table):
    table.campaign.submit(table.master, SetSecret(table.figure("Ghoul 1").id, True))
    ghouls_answer_a_blow(table, 2)
    assert table.campaign.corrections.correctable(table.player).totals == ()
    assert table.campaign.corrections.correctable(table.master).totals

import pytest

from tischrunde.engine import Aim
from tischrunde.hexes import step
from tischrunde.i18n import ENGLISH, Refusal
from tischrunde.rulesets.kerr.rules.character.wearing import Buy
from tischrunde.rulesets.kerr.rules.checks import MakeCheck
from tischrunde.rulesets.kerr.rules.combat.actions import Run
from tischrunde.rulesets.kerr.rules.combat.turn import EndMoves
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.map.placement import Place

WEST = 3


def titles(table):
    return [ENGLISH(e.lines[0].title or "") for e in table.campaign.chronicle(table.player)]


def step_back(table, seat, name):
    figure = table.figure(name)
    return table.campaign.submit(seat, Run(figure.id, path=(step(figure.at, WEST),)))


def test_a_move_is_taken_back_and_a_later_one_by_someone_else_stays(table):
    table.start_fight()
    start = table.figure("Alrik").at
    slip = step_back(table, table.player, "Alrik")
    step_back(table, table.master, "Ylva")
    ylva = table.figure("Ylva")
    table.campaign.corrections.take_back(table.player, slip)
    table.restart()
    assert (table.figure("Alrik").at, table.figure("Ylva")) == (start, ylva)
    assert titles(table)[:2] == ["A move was taken back", "Ylva runs 1 hex"]
    step_back(table, table.player, "Alrik")


def test_the_last_move_of_a_side_is_taken_back_with_the_end_of_its_phase(table):
    table.start_fight()
    for name in ("Ylva", "Fenja", "Gropp the Gruff"):
        step_back(table, table.master, name)
    slip = step_back(table, table.player, "Alrik")
    assert table.campaign.world.fight.side == "foes"
    table.campaign.corrections.take_back(table.player, slip)
    assert table.campaign.waiting_for(table.player) == [table.alrik]


def test_a_purchase_is_taken_back_with_its_money(table):
    before = table.figure("Alrik")
    slip = table.campaign.submit(table.player, Buy(table.alrik, "wine"))
    table.campaign.submit(table.master, Buy(table.figure("Ylva").id, "torch"))
    table.campaign.corrections.take_back(table.player, slip)
    assert (table.figure("Alrik"), table.figure("Ylva").items["torch"]) == (before, 1)


def test_a_move_that_others_have_built_on_stays(table):
    start = table.figure("Alrik").at
    slip = step_back(table, table.player, "Alrik")
    table.campaign.submit(table.master, Place(table.figure("Ylva").id, start))
    before = table.campaign.world
    with pytest.raises(Refusal, match="built on"):
        table.campaign.corrections.take_back(table.player, slip)
    assert table.campaign.world == before


def test_neither_a_roll_nor_anothers_move_can_be_taken_back(table):
    table.campaign.seating.set_preferences(table.player, real_dice=False)
    others = step_back(table, table.master, "Ylva")
    rolled = table.campaign.submit(table.player, MakeCheck(table.alrik, "dx"))
    for commit in (others, rolled):
        with pytest.raises(Refusal):
            table.campaign.corrections.take_back(table.player, commit)


def attack_roll(table, shown):
    table.start_fight()
    campaign = table.campaign
    campaign.submit(
        table.player, campaign.ruleset.offers(campaign.world, table.alrik, Aim())[0].command
    )
    campaign.submit(table.master, EndMoves())
    return campaign.answer(table.player, table.asked().id, shown)


def test_a_mistyped_miss_becomes_a_hit_that_asks_for_its_damage(table):
    slip = attack_roll(table, 14)
    table.campaign.submit(table.master, SetHealth(table.figure("Ylva").id, 2))
    table.campaign.corrections.correct(table.player, slip, 9)
    table.throw(5)
    assert (table.figure("Ghoul 1").health, table.figure("Ylva").health) == (6, 2)
    assert "A throw was corrected" in titles(table)


def test_mistyped_damage_is_corrected_and_an_impossible_total_changes_nothing(table):
    attack_roll(table, 9)
    slip = table.campaign.answer(table.player, table.asked().id, 12)
    with pytest.raises(Refusal, match="1 to 12"):
        table.campaign.corrections.correct(table.player, slip, 13)
    assert table.figure("Ghoul 1").health == -1
    table.campaign.corrections.correct(table.player, slip, 2)
    assert table.figure("Ghoul 1").health == 9
    assert not table.campaign.rewinder.can_redo
    with pytest.raises(Refusal, match="nothing to bring back"):
        table.campaign.redo(table.master)


def test_the_game_master_rewinds_to_any_line_and_back(table):
    first = table.campaign.submit(table.master, SetHealth(table.alrik, 9))
    table.campaign.submit(table.player, Buy(table.alrik, "wine"))
    with pytest.raises(Refusal):
        table.campaign.rewinder.rewind_before(table.player, first)
    table.campaign.rewinder.rewind_before(table.master, first)
    assert (table.figure("Alrik").health, "wine" in table.figure("Alrik").items) == (11, False)
    table.campaign.redo(table.master)
    assert (table.figure("Alrik").health, "wine" in table.figure("Alrik").items) == (9, True)

from dataclasses import replace

import pytest

from tests.rulesets.alpha.arena import Arena as AlphaArena
from tests.rulesets.kerr.arena import Arena as KerrArena
from tischrunde.engine import ONLOOKER, Viewer
from tischrunde.rulesets.alpha.rules.combat import deeds as alpha_deeds
from tischrunde.rulesets.alpha.rules.combat.round import EndFight
from tischrunde.rulesets.kerr.rules.combat import deeds as kerr_deeds
from tischrunde.tabletop.checks.deeds import Deed, TurnDownDeed, WithdrawDeed
from tischrunde.tabletop.checks.kinds import CheckChoice
from tischrunde.tabletop.figures.roster import RemoveFigure, SetHealth

MAP = "A 1 . . . . . . . . . . . . . . c\n B . . . . . . . . . . . . . . . ."
WORDS = "I tip the table over"


@pytest.fixture(params=["kerr", "alpha"])
def fight(request):
    if request.param == "kerr":
        return KerrArena(MAP), kerr_deeds
    return AlphaArena(MAP).until("move", "A"), alpha_deeds


def test_an_allowed_deed_goes_with_its_move_and_takes_the_action(fight):
    arena, rules = fight
    start = arena["A"].at
    arena.do(rules.ProposeDeed("A", WORDS, arena.path("1")))
    assert arena["A"].at == start and WORDS not in arena.transcript()
    arena.do(rules.AllowDeed("A"))
    assert arena["A"].at == arena.marks["1"] and not arena.world.deeds
    assert arena.transcript(ONLOOKER).endswith(f"A tries something | “{WORDS}”")
    assert arena.refused(rules.ProposeDeed("A", WORDS)) in ("has-acted", "not-your-turn")


def test_the_checks_result_joins_the_card():
    arena = KerrArena(MAP).do(kerr_deeds.ProposeDeed("A", WORDS))
    arena.do(kerr_deeds.AllowDeed("A", CheckChoice("dx", -2)))
    assert arena.asked.by == ("A",) and arena.asked.awaited
    assert arena.roll(11).transcript().endswith("”\n  against 10 | failure | DX −2")


def test_a_creature_does_a_deed_at_once_and_keeps_its_values_secret():
    arena = AlphaArena(MAP, c={"secret": True}).until("move", "c")
    arena.do(alpha_deeds.DoDeed("c", "It howls", CheckChoice("magic")), dice=[2])
    assert "“It howls”\n  full save" in arena.transcript(ONLOOKER)
    assert "2 sixes | full save | Save against Magia" in arena.transcript()


@pytest.mark.parametrize("ending", [WithdrawDeed("A"), TurnDownDeed("A")])
def test_the_turn_is_unspent_after_a_no_or_a_withdrawal(fight, ending):
    arena, rules = fight
    before = arena.world
    arena.do(rules.ProposeDeed("A", "First"), rules.ProposeDeed("A", WORDS), ending)
    assert arena.world == before
    assert arena.refused(rules.AllowDeed("A")) == arena.refused(ending) == "no-deed"


@pytest.mark.parametrize("what", ["acts", "falls", "is removed", "is passed over"])
def test_a_deed_lapses_with_the_figures_turn(fight, what):
    arena, rules = fight
    arena.do(rules.ProposeDeed("A", WORDS))
    others = {"acts": arena.tap("A")[0].command, "falls": SetHealth("A", 0)}
    others["is removed"] = RemoveFigure("A")
    assert not (arena.do(others[what]) if what in others else arena.rest()).world.deeds


def test_only_its_player_sees_a_proposed_deed_and_no_tap_offers_one(fight):
    arena, rules = fight
    world = arena.do(rules.ProposeDeed("A", WORDS)).world
    seen = [bool(world.seen_by(Viewer(figures=frozenset(key))).deeds) for key in "AB"]
    assert seen == [True, False]
    offers = (offer for mark in (None, "1", "c") for offer in arena.tap("B", mark))
    assert not any(isinstance(offer.command, Deed | rules.ProposeDeed) for offer in offers)


def test_bad_input_is_refused(fight):
    arena, rules = fight
    assert arena.refused(rules.ProposeDeed("A", " ")) == "no-deed"
    assert arena.refused(rules.ProposeDeed("A", "x" * 301)) == "too-long"
    assert arena.refused(rules.ProposeDeed("c", WORDS)) == "not-your-turn"
    arena.do(rules.ProposeDeed("A", WORDS))
    assert arena.refused(rules.AllowDeed("A", CheckChoice("luck"))) == "unknown-key"


def test_a_move_that_was_allowed_once_is_not_asked_about_again(fight):
    arena, rules = fight
    far = rules.ProposeDeed("A", WORDS, arena.line("A", 14))
    assert arena.refused(far) == "too-far"
    assert arena.do(replace(far, overrule=True), rules.AllowDeed("A"))["A"].at == far.path[-1]


def test_kerr_allows_half_the_move():
    arena = KerrArena(MAP)
    assert arena.refused(kerr_deeds.ProposeDeed("A", WORDS, arena.line("A", 6))) == "too-far"
    assert arena.do(kerr_deeds.ProposeDeed("A", WORDS, arena.line("A", 5))).world.deeds


def test_alpha_keeps_a_declared_deed_until_the_melee():
    arena = AlphaArena("A b . C")
    arena.do(alpha_deeds.ProposeDeed("A", WORDS))
    assert arena.waiting == "b" and arena.refused(alpha_deeds.AllowDeed("A")) == "not-now"
    arena.until("move", "C")
    assert arena.refused(alpha_deeds.AllowDeed("A")) == "not-your-turn"
    arena.until("melee", "A").do(alpha_deeds.AllowDeed("A"))
    assert "A" in arena.fight.spent and WORDS in arena.transcript()


def test_a_deed_ends_with_the_fight():
    arena = AlphaArena("A b").do(alpha_deeds.ProposeDeed("A", WORDS), EndFight())
    assert not arena.world.deeds
    assert arena.refused(alpha_deeds.ProposeDeed("A", WORDS)) == "no-fight"


def test_a_deed_waits_for_the_game_master_through_a_restart_and_an_undo(village):
    campaign, player = village.campaign, village.seats["A"]
    campaign.seating.set_preferences(village.master, real_dice=False)
    village.do(village.command("come-to-blows", (village.pedlar,)))
    while "A" not in campaign.ruleset.to_act(village.world) or "declare" in village.world.moment:
        village.do(village.command("end-moves"))
    village.do(village.command("propose-deed", "A", WORDS), by="A")
    assert "A" not in campaign.waiting_for(village.seats["B"])
    village.do(TurnDownDeed("A"))
    assert WORDS in village.card("A")[0] and WORDS not in str(village.log("B"))
    assert "A" in campaign.waiting_for(player)
    campaign.undo(village.master)
    village.restart()
    village.do(village.command("allow-deed", "A", village.usual)).throw(village.good, by="A")
    assert any(card.startswith(f"Runa tries something | “{WORDS}” | ") for card in village.log("B"))

"""What lies between two features: a split party, fog, attitudes, rest and the recap."""

import random

import pytest

from tests.play.random_play import RandomPlayer
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.split_party import Split
from tischrunde.engine import Aim, Attitude, Order
from tischrunde.i18n import ENGLISH
from tischrunde.tabletop.checks.kinds import CheckChoice
from tischrunde.tabletop.figures.roster import GiveOrder, RemoveFigure, SetHealth
from tischrunde.tabletop.game_master.sides import ChangeSide
from tischrunde.tabletop.inventory.merchants import AddStock
from tischrunde.tabletop.inventory.things import DropThing, EditThing
from tischrunde.tabletop.inventory.transfers import Grant, Loot, lootable
from tischrunde.tabletop.map.fog import PaintFog, SetFog
from tischrunde.tabletop.map.scenes import CopyScene
from tischrunde.tabletop.map.sending import SendFigures
from tischrunde.tabletop.notes import SetNote
from tischrunde.web.shop.stocking import stall_caption


@pytest.fixture(params=COMPLETE_RULE_SETS)
def split(request):
    return Split(request.param)


@pytest.mark.parametrize("size", [None, (6, 5)])
def test_a_figure_elsewhere_has_the_offers_of_its_own_scene_during_a_fight(split, size):
    split.do(SendFigures((split.scout,), split.prepare("Attic", size))).start_fight()
    offers = split.campaign.ruleset.offers
    own = offers(split.view(split.away), split.scout, Aim())
    whole = offers(split.view(split.master), split.scout, Aim())
    assert [offer.command for offer in whole] == [offer.command for offer in own]


def verdict(split):
    lines = (line for entry in split.campaign.chronicle(split.stays) for line in entry.lines)
    ended = next(line for line in lines if line.event == "fight-ended")
    return ended.verdict and ENGLISH(ended.verdict)


@pytest.mark.parametrize("attitude", [Attitude.NEUTRAL, Attitude.ALLIED])
def test_nobody_wins_a_fight_in_which_all_enemies_make_peace(split, attitude):
    split.start_fight()
    for foe in split.foes:
        split.do(ChangeSide(foe, attitude))
    assert verdict(split) is None
    assert "without a winner" in split.story(split.stays)


@pytest.mark.parametrize("beat", [RemoveFigure, lambda foe: SetHealth(foe, 0)])
def test_the_party_wins_if_it_has_beaten_some_and_the_rest_make_peace(split, beat):
    split.start_fight().do(beat(split.foes[0]))
    for foe in split.foes[1:]:
        split.do(ChangeSide(foe, Attitude.NEUTRAL))
    assert verdict(split) == "Victory: Party"


@pytest.mark.parametrize("elsewhere_too", [False, True])
def test_those_elsewhere_rest_only_if_the_game_master_says_so(split, elsewhere_too):
    split.part().do(SetHealth(split.hero, 1)).do(SetHealth(split.scout, 1))
    split.do(split.command("pass-time", 48 * 60, resting=True, elsewhere_too=elsewhere_too))
    assert split[split.hero].health > 1
    assert (split[split.scout].health > 1) is elsewhere_too
    assert (split.away in split.readers_of("Rest: ")) is elsewhere_too
    assert (split.away in split.readers_of("Time passes")) is not elsewhere_too
    assert ("rests" in split.story(split.away)) is elsewhere_too
    assert {split.master, split.stays, split.television} <= split.readers_of("Rest: ")


def test_the_game_masters_recap_says_what_happened_outside_the_spotlight(split):
    split.part().do(Grant(split.scout, thing="Key")).do(Grant(split.hero, thing="Map"))
    split.campaign.journal.say(split.away, "Hello?")
    scout, hero = split.name(split.scout), split.name(split.hero)
    assert split.story(split.master).strip().split("\n\n")[-3:] == [
        f"**Meanwhile (Cellar):** {scout} receives: Key.",
        f"{hero} receives: Map.",
        f"**{scout} (Cellar):** “Hello?”",
    ]
    assert "(Cellar)" not in split.story(split.away)


def test_a_copied_merchants_things_are_edited_apart_from_the_originals(split):
    split.do(AddStock(split.foes[0], typed="Silver comb (12)"))
    (original,) = split.world.stalls[split.foes[0]].stock
    split.do(SetNote(original, "Stolen")).do(CopyScene(split.field))
    (copy,) = list(split.world.stalls.values())[-1].stock
    split.do(EditThing(copy, "Golden comb"))
    assert [thing.name.en for thing in split.world.things()][-2:] == ["Silver comb", "Golden comb"]
    assert split.world.notes[copy].en == "Stolen"


def test_a_stall_with_all_under_the_counter_says_so(split):
    split.do(AddStock(split.foes[0], typed="Comb", on_show=False))
    caption = stall_caption(split.view(split.stays), split[split.foes[0]])
    assert ENGLISH(caption) == "Nothing on show"


def test_a_question_outlasts_fog_that_falls_on_the_figure_it_names():
    split = Split("kerr")
    campaign, player = split.campaign, RandomPlayer(split.campaign, random.Random(1))
    for figure in split.party:
        campaign.seating.hand_over(split.master, figure, split.stays)
        split.do(GiveOrder(figure, "dodge", Order.ASK))
    for foe in split.foes:
        split.do(RemoveFigure(foe))
    split.do(split.command("add-creatures", "archer", 4)).start_fight()
    while not any("Dodge?" in ENGLISH(a.prompt.title) for a in campaign.asked(split.stays)):
        player.step()
    attacker = split[campaign.writer.runner.pending[0].request.attacker]
    split.do(SetFog(split.field, on=True, sight=1))
    split.do(PaintFog(split.field, (attacker.at,), covered=True))
    assert ENGLISH(campaign.asked(split.stays)[0].prompt.title).startswith("Someone attacks")


def test_a_fallen_ally_is_not_searched_without_leave(split):
    ally = split.foes[0]
    split.do(ChangeSide(ally, Attitude.ALLIED)).do(Grant(ally, "torch")).do(SetHealth(ally, 0))
    assert lootable(split.view(split.stays), split[split.hero]) == []
    assert split.refused(Loot(split.hero, ally), split.stays) == "not-fallen"


def test_players_do_not_read_that_preparation_was_taken_back(split):
    corrections = split.do(AddStock(split.foes[0], typed="Comb")).campaign.corrections
    corrections.take_back(split.master, corrections.last_move(split.master).id)
    assert split.readers_of("taken back") == {split.master}


def test_a_corrected_throw_of_a_secret_figure_keeps_its_numbers_from_the_players(split):
    campaign, master = split.do(split.command("add-people", "Jasper")).campaign, split.master
    campaign.seating.set_preferences(master, real_dice=True)
    on = CheckChoice("iq" if campaign.ruleset.id == "kerr" else "mundane")
    split.do(split.command("opposed-check", list(split.world.figures)[-1], split.hero, on))
    throw = campaign.answer(master, campaign.asked(master)[0].id, 3)
    campaign.corrections.correct(master, throw, 4)
    assert split.stays in split.readers_of("A throw was corrected")
    assert split.readers_of("4 instead of 3") == {master}


def test_one_who_sits_out_has_nowhere_to_leave_a_thing(split):
    split.do(Grant(split.hero, thing="Key")).campaign.seating.sit_out(split.master, split.hero)
    assert split.refused(DropThing(split.hero, "Key"), split.stays) == "off-map"

"""What each seat sees, reads, hears and may do while the party is split."""

import random
from io import BytesIO

import pytest
from PIL import Image

from tests.play.any_rule import change_rules
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.split_party import Split
from tischrunde.board import Picture
from tischrunde.campaign import Campaign
from tischrunde.campaign.pictures import uploads
from tischrunde.engine import Aim, Condition
from tischrunde.hexes import Hex
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.figures.conditions import SetCondition
from tischrunde.tabletop.figures.roster import RemoveFigure, SetHealth
from tischrunde.tabletop.free_rolls import RollDice
from tischrunde.tabletop.inventory.ground import Collect, Drop
from tischrunde.tabletop.inventory.transfers import Give, Grant, Loot
from tischrunde.tabletop.map.pictures import SCENE, SetScenePicture
from tischrunde.tabletop.map.sending import SendFigures
from tischrunde.tabletop.map.spotlight import MoveSpotlight


@pytest.fixture(params=COMPLETE_RULE_SETS)
def table(request):
    return Split(request.param).part()


def followers(table):
    return {table.master, table.guest, table.television}


def test_each_sees_their_own_scene_and_those_without_a_figure_follow_the_spotlight(table):
    def seen(seat):
        view = table.view(seat)
        assert list(view.scenes) == [view.shown]
        return view.shown, view.spotlight_elsewhere, table.scout in view.figures

    assert list(table.view(table.away).figures) == [table.scout]
    assert seen(table.away) == (table.cellar, True, True)
    for seat in (table.stays, table.guest, table.television):
        assert seen(seat) == (table.field, False, False)
    table.do(MoveSpotlight(table.cellar))
    assert seen(table.stays) == (table.field, True, False)
    for seat in (table.away, table.guest, table.television):
        assert seen(seat) == (table.cellar, False, True)


def test_a_scenes_picture_goes_only_to_those_who_are_there(table):
    Image.new("RGB", (20, 10)).save(file := BytesIO(), "PNG")
    uploads.save_picture(table.campaign, upload := uploads.prepare(file.getvalue(), SCENE))
    table.do(SetScenePicture(table.cellar, Picture(upload.id, upload.aspect)))
    seats = (table.away, table.stays, table.guest, table.television)
    assert [s for s in seats if uploads.picture_for(table.campaign, s, upload.id)] == [table.away]


def test_a_player_with_figures_in_both_scenes_follows_the_spotlight_and_acts_in_both(table):
    table.campaign.seating.hand_over(table.master, table.third, table.away)
    assert table.view(table.away).scenes_in_play == (table.field, table.cellar)
    table.do(Grant(table.scout, "torch")).start_fight().do(Drop(table.scout, "torch"), table.away)
    assert table.refused(Give(table.scout, table.third, "torch"), table.away) == "elsewhere"
    table.do(table.command("end-fight")).do(MoveSpotlight(table.cellar))
    assert table.view(table.away).scenes_in_play == (table.cellar, table.field)


def test_whoever_sits_out_follows_the_spotlight_but_does_not_read_what_they_missed(table):
    table.do(SendFigures((table.third,), table.cellar)).do(RollDice("1d6 # Before", table.hero))
    table.campaign.seating.sit_out(table.master, table.scout)
    table.do(RollDice("1d6 # After", table.hero))
    assert table.view(table.away).shown == table.field
    assert table.readers_of("After") - table.readers_of("Before") == {table.away}


def test_rolls_and_talk_stay_in_their_scene_also_after_the_reunion_and_a_restart(table):
    journal = table.campaign.journal
    table.do(RollDice("1d6 # Below", table.scout), table.away)
    table.do(RollDice("1d6 # Above", table.hero), table.stays).do(RollDice("1d6 # Weather"))
    journal.say(table.away, "Psst")
    journal.say(table.stays, "Hello")
    journal.say(table.master, "It rains")
    table.do(SendFigures((table.scout,), table.field))
    journal.say(table.away, "Together")
    table.campaign = Campaign(table.campaign.store)
    for word in ("Below", "Psst"):
        assert table.readers_of(word) == {table.master, table.away}
    for word in ("Above", "Weather", "Hello", "It rains"):
        assert table.readers_of(word) == {table.stays, *followers(table)}
    assert table.readers_of("Together") == {table.stays, table.away, *followers(table)}


def test_what_a_removed_figure_missed_stays_unread(table):
    table.do(RollDice("1d6 # Above", table.hero)).do(RemoveFigure(table.scout))
    assert table.away not in table.readers_of("Above")


def test_a_person_elsewhere_speaks_there_by_name(table):
    foe = table.foes[0]
    table.do(SendFigures((foe,), table.cellar)).campaign.journal.say(table.master, "Boo", foe)
    assert table.readers_of("Boo") == {table.master, table.away}
    assert table.log(table.away)[-1] == f"{table.name(foe)} | Boo"


def test_only_the_game_master_can_be_whispered_to_from_elsewhere(table):
    journal = table.campaign.journal
    assert [person.seat for person in journal.addressees(table.away)] == [table.master]
    with pytest.raises(Refusal, match="not at the table"):
        journal.whisper(table.stays, table.away, "Help")


def test_the_story_for_all_leaves_out_what_one_half_alone_knows(table):
    table.campaign.journal.say(table.stays, "Hello")
    table.start_fight().do(table.command("end-fight"))
    assert all(word in table.story(table.stays) for word in ("Hello", "Fight"))
    assert "Cellar" in table.story(table.away)
    for story in (table.story(table.away), table.story(table.away, shared=True)):
        assert "Hello" not in story and "Fight" not in story
    assert "Cellar" not in table.story(table.stays) + table.story(table.master, shared=True)


def test_a_fight_does_not_show_elsewhere(table):
    dizzy = Condition(Name("Dizzy", "Dizzy"), turns=1)
    table.do(SetCondition(table.scout, dizzy))
    before = table.view(table.away), table.log(table.away)
    table.start_fight().do(table.command("end-moves")).do(SetHealth(table.hero, 1))
    assert table.campaign.waiting_for(table.away) == []
    assert (table.view(table.away), table.log(table.away)) == before
    table.do(table.command("end-fight"))
    assert (table.view(table.away), table.log(table.away)) == before


def test_during_a_fight_those_elsewhere_walk_and_handle_things_on_their_own_map(table):
    table.do(Grant(table.scout, "torch")).start_fight()
    fight, view = table.world.fight, table.view(table.away)
    walk = table.campaign.ruleset.offers(view, table.scout, Aim(Hex.at(4, 4)))[0].command
    table.do(walk, table.away).do(Drop(table.scout, "torch"), table.away)
    assert [thing.at for thing in table.world.scenes[table.cellar].ground] == [Hex.at(4, 4)]
    assert table.world.scene.ground == ()
    table.do(Collect(table.scout, "torch"))
    assert (table.world.scenes[table.cellar].ground, table.world.fight) == ((), fight)


def test_a_move_chosen_before_the_fight_is_stale_in_the_spotlight_alone(table):
    table.start_fight()
    table.campaign.submit(table.away, RollDice("1d6", table.scout), moment="")
    for seat, figure, moment in (
        (table.stays, table.hero, ""),
        (table.away, table.scout, table.world.moment),
    ):
        with pytest.raises(Refusal, match="moved on"):
            table.campaign.submit(seat, RollDice("1d6", figure), moment=moment)


def test_an_open_action_elsewhere_does_not_hold_up_the_fight():
    table = Split("kerr").part()
    table.campaign.seating.set_preferences(table.away, real_dice=True)
    check = table.campaign.ruleset.quick_rolls(table.view(table.away), table.scout)[0].command
    table.do(check, table.away).start_fight()
    moment = table.world.moment
    assert set(table.campaign.ruleset.to_act(table.world)) < {
        *table.campaign.waiting_for(table.master)
    }
    assert table.do(table.command("end-moves")).world.moment != moment
    assert table.campaign.asked(table.away)


def test_gifts_and_looting_do_not_reach_across_scenes_unless_overruled(table):
    foe = table.foes[0]
    table.do(Grant(table.scout, "torch")).do(Grant(foe, "torch")).do(SetHealth(foe, -99))
    for command in (Give(table.scout, table.hero, "torch"), Loot(table.scout, foe)):
        assert table.refused(command, table.away) == "no-such-figure"
        assert table.refused(command) == "elsewhere"
    table.do(Give(table.scout, table.hero, "torch", overrule=True))
    assert table.readers_of("gives to") == {table.master, table.stays, table.away}


def test_a_spell_does_not_reach_across_scenes(table):
    spells = next(iter(table.world.tables.spells))
    kind = {"kerr": "cast", "alpha": "alpha-cast-spell"}[table.campaign.ruleset.id]
    assert table.refused(table.command(kind, table.scout, spells, target=table.hero)) == "elsewhere"


def test_a_change_of_the_rules_is_read_by_all(table):
    change_rules(table.campaign, random.Random(1), 3)
    assert len(table.readers_of("The rules change")) == 5


def test_first_aid_does_not_reach_across_scenes():
    table = Split("kerr").part().do(SetHealth("f1", 1))
    assert table.refused(table.command("first-aid", table.scout, "f1")) == "elsewhere"


def test_time_is_the_same_for_all_and_each_eats_in_their_own_scene(table):
    table.do(SetCondition(table.scout, Condition(Name("Dizzy", "Dizzy"), turns=1)))
    table.do(table.command("pass-time", 24 * 60))
    assert table[table.scout].conditions == ()
    away, stays = table.log(table.away)[-1], table.log(table.stays)[-1]
    assert away.startswith("Time passes") and stays.startswith("Time passes")
    assert table.name(table.scout) in away and table.name(table.scout) not in stays
    assert table.name(table.hero) in stays and table.name(table.hero) not in away

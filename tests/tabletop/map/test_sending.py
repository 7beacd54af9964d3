"""Sending figures to other scenes, and the spotlight."""

from dataclasses import replace

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.split_party import Split
from tischrunde.campaign import Campaign
from tischrunde.engine import PARTY, evolve
from tischrunde.hexes import Hex, distance
from tischrunde.i18n import Name
from tischrunde.lab.fights.scenario import scenario_from
from tischrunde.tabletop.combat.leaving import Fled, Surrendered
from tischrunde.tabletop.figures.roster import AddCharacter, RemoveFigure
from tischrunde.tabletop.free_rolls import RollDice
from tischrunde.tabletop.game_master.overrides import SetHidden
from tischrunde.tabletop.map.fog import SetFog
from tischrunde.tabletop.map.placement import Place
from tischrunde.tabletop.map.riding import SetMount
from tischrunde.tabletop.map.scenes import CopyScene, DeleteScene, SetEntrance, ShowScene
from tischrunde.tabletop.map.sending import MAX_AT_ONCE, SendFigures
from tischrunde.tabletop.map.spotlight import MoveSpotlight


@pytest.fixture(params=COMPLETE_RULE_SETS)
def table(request):
    return Split(request.param)


def places(table):
    return {figure.id: (figure.scene, figure.at) for figure in table.world.figures.values()}


def test_a_character_arrives_at_the_entrance_and_the_party_is_split(table):
    table.do(SetEntrance(table.cellar, Hex.at(4, 4))).part()
    assert places(table)[table.scout] == (table.cellar, Hex.at(4, 4))
    assert (table.world.shown, table.world.apart) == (table.field, (table.cellar,))
    assert [f.id for f in table.world.party_with(table[table.scout])] == [table.scout]
    assert {f.id for f in table.world.party_with()} == set(table.party) - {table.scout}
    scout = table.name(table.scout)
    assert table.log(table.away)[-3:] == [f"{scout} goes away", "Cellar", f"{scout} arrives"]
    assert table.log(table.stays)[-1] == f"{scout} goes away"
    assert table.log(table.master)[-1] == f"{scout} arrives | Cellar"


def test_a_creature_sent_to_a_prepared_scene_splits_nothing_and_names_no_scene(table):
    foe = table.foes[0]
    table.do(SendFigures((foe,), table.cellar))
    assert (table[foe].scene, table.world.apart) == (table.cellar, ())
    assert table.log(table.master)[-1] == table.log(table.stays)[-1]
    assert table.log(table.stays)[-1] == f"{table.name(foe)} goes away"
    before = table.log(table.master)
    table.do(SendFigures((foe,), table.prepare("Attic")))
    assert (table[foe].at, table.log(table.master)) == (None, before)


def test_nobody_is_told_of_a_hidden_figure_that_goes_along(table):
    foe = table.foes[0]
    table.do(SetHidden(foe, hidden=True)).do(SendFigures((table.scout, foe), table.cellar))
    assert table[foe].scene == table.cellar
    assert table.name(foe) not in " ".join(table.log(table.away) + table.log(table.stays))


def test_a_companion_goes_with_its_master_and_a_new_one_joins_them_there():
    table = Split("kerr")
    adopt = table.command("add-companion", table.scout, next(iter(table.world.tables.creatures)))
    table.do(adopt).part().do(adopt)
    companions = [f for f in table.world.figures.values() if f.master == table.scout]
    assert [f.scene for f in companions] == [table.cellar] * 2


@pytest.mark.parametrize("way", ["sent", "shown", "reunited"])
def test_a_rider_stays_in_the_saddle(table, way):
    horse = table.foes[0]
    table.do(table.command("change-side", horse, side=PARTY))
    table.do(SetMount(table.hero, horse, overrule=True))
    if way == "reunited":
        table.part()
    table.do(SendFigures((table.hero,), table.cellar) if way == "sent" else ShowScene(table.cellar))
    assert (table.world.mounts, table[horse].scene) == ({table.hero: horse}, table.cellar)


def test_a_captive_stays_one(table):
    foe = table.foes[0]
    table.campaign.writer.runner.apply(Surrendered(foe))
    assert table.do(SendFigures((table.scout, foe), table.cellar))[foe].surrendered


def test_the_lab_rates_a_scene_for_those_who_are_or_would_be_there(table):
    table.do(SendFigures((table.scout, table.foes[0]), table.cellar))
    here = scenario_from(table.campaign.ruleset, table.world)
    there = scenario_from(table.campaign.ruleset, table.world, table.cellar)
    assert table.scout not in {figure.id for figure in here.fighters}
    assert {figure.id for figure in there.fighters} == {*table.party, table.foes[0]}


def test_bad_input_is_refused_with_its_cause(table):
    table.do(AddCharacter(table[table.hero]), table.guest)
    waiting = list(table.world.figures)[-1]
    cases = {
        "nobody": SendFigures((), table.cellar),
        "no-such-figure": SendFigures(("nobody",), table.cellar),
        "no-such-scene": SendFigures((table.hero,), "nowhere"),
        "not-approved": SendFigures((waiting,), table.cellar),
        "on-map": SendFigures((table.hero,), table.field),
        "nobody-there": SendFigures((table.foes[0],), table.cellar, spotlight=True),
        "no-change": MoveSpotlight(table.field),
    }
    assert [table.refused(command) for command in cases.values()] == list(cases)
    assert table.refused(MoveSpotlight(table.cellar)) == "nobody-there"
    assert table.refused(SendFigures((table.hero,) * (MAX_AT_ONCE + 1), table.cellar)) == "nobody"


def test_moving_the_spotlight_moves_nobody(table):
    before = places(table.part())
    table.do(MoveSpotlight(table.cellar))
    assert (table.world.shown, table.world.apart) == (table.cellar, (table.field,))
    assert places(table) == before
    assert Campaign(table.campaign.store).world == table.world


def test_the_spotlight_follows_on_request_and_once_everybody_has_left(table):
    table.do(SendFigures((table.scout,), table.cellar, spotlight=True))
    assert table.world.scenes_in_play == (table.cellar, table.field)
    attic = table.prepare("Attic")
    table.do(SendFigures((table.scout,), attic))
    assert table.world.scenes_in_play == (attic, table.field)
    table.do(SendFigures(tuple(table.party), attic))
    assert table.world.scenes_in_play == (attic,)


def test_showing_a_scene_takes_only_those_in_the_spotlight_and_can_reunite_them(table):
    attic = table.part().prepare("Attic")
    table.do(ShowScene(attic))
    assert (table[table.hero].scene, table[table.scout].scene) == (attic, table.cellar)
    assert table.readers_of("Attic") == {table.master, table.stays, table.guest, table.television}
    table.do(ShowScene(table.cellar))
    assert table.world.scenes_in_play == (table.cellar,)
    assert all(distance(table[key].at, table[table.scout].at) <= 2 for key in table.party)
    assert table.log(table.away)[-1].endswith(" arrive")


def test_a_figure_placed_in_a_prepared_scene_waits_there_unseen_as_before(table):
    table.do(Place(table.scout, Hex.at(2, 2), scene=table.cellar))
    assert (table.world.apart, list(table.view(table.away).scenes)) == ((), [table.field])
    assert table.scout in table.view(table.stays).figures
    table.part()
    assert (table.view(table.away).shown, table[table.scout].at) == (table.cellar, Hex.at(2, 2))


def test_a_scene_with_half_the_party_is_copied_without_it_and_not_deleted(table):
    table.part().do(CopyScene(table.cellar))
    assert table.world.apart == (table.cellar,)
    assert len(table.world.figures) == len(table.party + table.foes)
    assert table.refused(DeleteScene(table.cellar)) == "scene-shown"
    table.do(RemoveFigure(table.scout)).do(DeleteScene(table.cellar))
    assert table.world.apart == ()


def test_fog_lifts_around_those_who_are_elsewhere(table):
    table.do(SetFog(table.cellar, on=True, sight=2)).part()
    assert not table.world.scenes[table.cellar].fog.covers(table[table.scout].at)


def test_a_fight_goes_on_without_who_is_sent_away_and_keeps_the_spotlight(table):
    table.start_fight().do(SendFigures((table.scout,), table.cellar, overrule=True))
    assert table.world.fight
    assert table.scout not in table.campaign.waiting_for(table.master)
    assert table.refused(MoveSpotlight(table.cellar)) == "fighting"
    table.do(SendFigures((table.scout,), table.field))
    assert table.view(table.away).fight and not table.world.apart


def test_a_fight_ends_when_the_whole_party_is_sent_away_and_the_spotlight_follows(table):
    table.start_fight().do(SendFigures(tuple(table.party), table.cellar, overrule=True))
    assert (table.world.fight, table.world.scenes_in_play) == (None, (table.cellar,))


def test_whoever_has_fled_is_followed_or_brought_back(table):
    foe, runner = table.foes[0], table.campaign.writer.runner
    runner.apply(Fled(foe))
    table.do(SendFigures((foe,), table.field))
    assert table[foe] in table.world.on_map
    runner.apply(Fled(foe))
    table.do(SendFigures((foe, table.scout), table.cellar, spotlight=True))
    assert {figure.id for figure in table.world.on_map} == {foe, table.scout}
    assert table.start_fight().view(table.away).fight


def test_sending_out_of_an_open_action_is_refused_and_can_be_overruled(table):
    campaign, sending = table.campaign, SendFigures((table.scout,), table.cellar)
    campaign.seating.set_preferences(table.away, real_dice=True)
    table.do(RollDice("1d6", table.scout), table.away)
    assert table.refused(sending) == "in-action"
    table.do(replace(sending, overrule=True))
    assert (table[table.scout].scene, campaign.asked(table.master)) == (table.cellar, [])
    assert not Campaign(campaign.store).writer.runner.open_actions
    campaign.undo(table.master)
    assert (table.world.apart, len(campaign.asked(table.away))) == ((), 1)


def test_of_a_roll_for_several_only_the_senders_part_is_cancelled(table):
    campaign = table.campaign
    for seat in (table.stays, table.away):
        campaign.seating.set_preferences(seat, real_dice=True)
    save = next(iter(campaign.history.codec.commands["harm"].saves))
    dice = table.world.read_dice("4", None)
    table.do(table.command("harm", (table.hero, table.scout), dice, save=save))
    table.do(SendFigures((table.scout,), table.cellar, overrule=True))
    assert [asked.by for asked in campaign.asked(table.master)] == [(table.hero,)]


def test_an_earlier_move_can_be_taken_back_across_an_overruled_sending(table):
    campaign = table.campaign
    campaign.seating.set_preferences(table.away, real_dice=True)
    table.do(table.command("write-story", table.hero, {"biography": "Oops"}), table.stays)
    table.do(RollDice("1d6", table.scout), table.away)
    table.do(SendFigures((table.scout,), table.cellar, overrule=True))
    campaign.corrections.take_back(table.stays, campaign.corrections.last_move(table.stays).id)
    assert (table[table.hero].story, table.world.apart) == ({}, (table.cellar,))
    assert campaign.asked(table.master) == []


def test_an_ally_stationed_in_a_prepared_scene_does_not_split_the_party(table):
    ally = evolve(table[table.foes[0]], side=PARTY, name=Name("Pony", "Pony"))
    table.do(table.command("station", table.cellar, Hex.at(1, 1), ally))
    assert table.world.apart == ()

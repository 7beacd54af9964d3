import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.village import Village
from tischrunde.board import Picture
from tischrunde.campaign import Campaign
from tischrunde.engine import Attitude, Lying
from tischrunde.hexes import distance
from tischrunde.i18n import Name
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.combat.battlefield import ClearBattlefield, would_fight
from tischrunde.tabletop.combat.leaving import Fled, Surrendered
from tischrunde.tabletop.figures.absence import SitOut
from tischrunde.tabletop.figures.people import AddPeople
from tischrunde.tabletop.inventory.ground import Dropped
from tischrunde.tabletop.map.pictures import SetScenePicture
from tischrunde.tabletop.map.scenes import PrepareScene
from tischrunde.tabletop.setup import opening_events

PICTURE = Picture(id="scene-" + "0" * 32, aspect=2.0)


@pytest.fixture(params=COMPLETE_RULE_SETS)
def village(request):
    village = Village(request.param).do(AddPeople("Odila, Mirko"))
    village.odila, village.mirko = list(village.world.figures)[-2:]
    return village


def come_to_blows(village, *hostile):
    return village.do(village.command("come-to-blows", hostile))


def test_one_command_turns_somebody_hostile_lays_a_map_and_starts_the_fight(village):
    village.do(AddPeople("Scout", Attitude.ALLIED), AddPeople("Hermit", scene="barrow"))
    before, (scout, hermit) = village.world, list(village.world.figures)[-2:]
    assert not would_fight(before)
    world = come_to_blows(village, village.mirko).world
    assert world.fight
    assert {f.id for f in world.fighters} == {"A", "B", scout, village.mirko}
    assert {f.id for f in world.on_map} == world.figures.keys() - {hermit}
    mirko = village[village.mirko]
    assert {village[key].at.column for key in ("A", "B", scout)} == {mirko.at.column - 4}
    for bystander in (village.odila, village.pedlar):
        assert min(distance(village[bystander].at, f.at) for f in world.fighters) >= 3
    assert Campaign(village.campaign.store).world == world
    village.campaign.undo(village.master)
    assert village.world == before


def test_without_enemies_there_is_only_the_map(village):
    village.do(SitOut("B"))
    assert come_to_blows(village).world.fight is None
    assert (village.world.scene.battlefield, village["B"].at) == (True, None)
    assert village.refusal(village.command("come-to-blows")).code == "no-enemies"
    board, place = village.world.board, village["A"].at
    assert come_to_blows(village, village.odila).world.fight
    assert (village.world.board, village["A"].at) == (board, place)
    assert village.refusal(village.command("come-to-blows")).code == "fighting"
    assert village.refusal(ClearBattlefield()).code == "fighting"


def test_a_crowd_finds_room_and_no_enemies_touch(village):
    for attitude in (*Attitude, Attitude.HOSTILE):
        village.do(AddPeople("x," * 50, attitude))
    assert would_fight(village.world)
    world = come_to_blows(village).world
    assert len(world.standing) == len(world.figures) == 205
    pairs = ((a, b) for a in world.fighters for b in world.fighters if world.are_enemies(a, b))
    assert min(distance(a.at, b.at) for a, b in pairs) == 4


@pytest.mark.parametrize("by_editing", [False, True])
def test_the_scene_returns_with_its_picture_and_all_that_lay_on_the_ground(village, by_editing):
    village.do(SetScenePicture("village", PICTURE))
    come_to_blows(village, village.mirko, village.odila).do(village.command("end-fight"))
    assert (village.world.scene.picture, village.world.scene.backdrop) == (PICTURE, None)
    runner, at = village.campaign.writer.runner, village["A"].at
    runner.world = runner.world.with_figure(village["A"].with_items("torch", 2))
    for event in (
        *[Dropped("A", Lying("torch", at))] * 2,
        Fled(village.mirko),
        Surrendered(village.odila),
    ):
        runner.apply(event)

    edit = PrepareScene(Name("Dorf", "Village"), scene="village")
    scene = village.do(edit if by_editing else ClearBattlefield()).world.scene
    assert (scene.board, scene.backdrop, scene.laid_out.items) == (None, PICTURE, {"torch": 2})
    assert village.world.on_map == ()
    assert village.mirko not in village.view("A").figures
    assert village[village.odila].surrendered
    assert village.refusal(ClearBattlefield()).code == "no-battlefield"


def test_a_rider_stays_in_the_saddle_when_turning_hostile_and_on_the_new_map(village):
    horse = list(village.do(AddPeople("Horse")).world.figures)[-1]
    village.do(village.command("set-mount", village.mirko, horse, overrule=True))
    world = come_to_blows(village, village.mirko).world
    assert world.mounts == {village.mirko: horse}
    assert (village[horse].side, village[horse].at) == ("foes", village[village.mirko].hex)
    assert village.do(village.command("end-fight"), ClearBattlefield()).world.mounts == world.mounts


def test_somebody_in_another_scene_cannot_turn_on_the_party(village):
    hermit = list(village.do(AddPeople("Hermit", scene="barrow")).world.figures)[-1]
    assert village.refusal(village.command("come-to-blows", (hermit,))).code == "elsewhere"


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_a_campaign_without_a_scene_gets_one(rules):
    ruleset = ruleset_named(rules)
    campaign = Campaign.create(None, ruleset, Name("K", "C"), opening_events(ruleset.load_tables()))
    master = campaign.seats.game_master.id
    campaign.submit(master, AddPeople("Runa", side="party"))
    campaign.submit(master, AddPeople("Robber", Attitude.HOSTILE))
    assert would_fight(campaign.world)
    campaign.submit(master, campaign.history.codec.commands["come-to-blows"]())
    assert campaign.world.fight
    assert len(campaign.world.on_map) == 2

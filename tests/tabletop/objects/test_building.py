"""Building a dungeon by commands, in preparation and in play."""

from dataclasses import replace
from decimal import Decimal
from math import inf, nan

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.objects.building_site import IN_THE_HALL, Site, at, box
from tischrunde.board import MAX_WALLS, Door, Terrain, Walls
from tischrunde.board.shapes import Form, Shape
from tischrunde.campaign import Campaign
from tischrunde.campaign.storage.store import Store
from tischrunde.engine import Condition, Pile, Thing, evolve
from tischrunde.engine.objects import Container, Exit, Lamp, Pin, Trap
from tischrunde.hexes import Hex, Point, Segment
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.inventory.things import EditThing
from tischrunde.tabletop.map.digging import Dig, DrawWall, EraseWalls, FillIn
from tischrunde.tabletop.map.scenes import DeleteScene, PrepareScene, ShowScene
from tischrunde.tabletop.notes import SetNote
from tischrunde.tabletop.objects.building import AddContents, RemoveObject, SetObject
from tischrunde.tabletop.objects.validation import MAX_OBJECTS, check_scene

KEY, LONG = Name("Schlüssel", "Key"), Name("x" * 5_001, "")
SPAN = Segment(at(6.5, 5.5), at(6.5, 6.5))
PARTITION = at(12.75, 2.5), at(12.75, 9.5)


@pytest.fixture
def site():
    return Site("kerr")


def sees_across_the_hall(site):
    return site.scene.map.sees(Hex.at(11, 6), Hex.at(14, 6))


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_a_new_dungeon_is_dark_rock_with_a_room_for_the_party(rules):
    site = Site(rules)
    site.do(ShowScene(site.id))
    assert site.scene.dark and site.scene.lifts_by_sight
    assert site["A"].at == site.scene.entrance and site["B"].at
    assert site.scene.map.terrain(Hex.at(18, 1)) is Terrain.WALL
    assert site.view("A").board.terrain(IN_THE_HALL) is Terrain.UNKNOWN


def test_a_stroke_stores_only_what_it_changes(site):
    site.do(Dig(site.id, box(16.75, 0.5, 18.75, 1.5)))
    (event,) = site.campaign.history.head.steps[0].events
    assert (len(event.built), event.torn_down, len(event.dug)) == (4, (), 2)


def test_a_wall_parts_a_room_until_a_door_opens_or_it_is_erased(site):
    site.do(DrawWall(site.id, PARTITION))
    assert not sees_across_the_hall(site)
    door = site.add_door(at(12.75, 6), open=True)
    assert sees_across_the_hall(site)
    site.do(RemoveObject(door.id))
    assert not sees_across_the_hall(site)
    site.do(EraseWalls(site.id, PARTITION))
    assert sees_across_the_hall(site)


def test_a_door_that_is_moved_closes_its_old_gap(site):
    site.do(DrawWall(site.id, PARTITION))
    door = site.add_door(at(12.75, 6), open=True)
    site.do(SetObject(site.id, evolve(door, span=Segment(at(12.75, 3.5), at(12.75, 4.5)))))
    assert not sees_across_the_hall(site)
    assert site.scene.map.sees(Hex.at(11, 4), Hex.at(14, 4))


def test_a_room_on_open_ground_is_a_house(site):
    site.do(PrepareScene(KEY, size=(10, 10)))
    site.do(Dig(site.newest_scene.id, box(2.25, 1.5, 6.25, 5.5)))
    board = site.newest_scene.map
    assert not board.sees(Hex.at(4, 4), Hex.at(8, 4)) and "#" not in "".join(board.rows)


def test_filling_in_buries_objects_and_their_notes_but_nobody(site):
    chest, pin = site.add(Container(at=IN_THE_HALL)), site.add(Pin(at=IN_THE_HALL, number=1))
    site.add_door(at(9.25, 6))
    site.do(SetNote(chest.id, "Mimic"), ShowScene(site.id))
    assert site.refusal(FillIn(site.id, box(0, 4.5, 4, 7.5))).code == "occupied"
    before = site.world
    site.do(FillIn(site.id, box(9.25, 2.5, 15.25, 9.5)))
    assert list(site.scene.objects) == [pin.id] and chest.id not in site.world.notes
    site.campaign.undo(site.master)
    assert site.world == before


def test_what_is_dug_in_play_reaches_the_players_once_they_see_it(site):
    site.do(ShowScene(site.id))
    seen, log = site.view("A").board, site.log("A")
    site.do(Dig(site.id, box(16.75, 0.5, 18.75, 3.5)))
    site.add(Container(at=Hex.at(17, 2)))
    assert (site.view("A").board, site.view("A").scene.objects, site.log("A")) == (seen, {}, log)


def test_a_dungeon_outlasts_a_restart(tmp_path):
    site = Site("alpha", path := tmp_path / "site.tischrunde")
    site.add_door(at(9.25, 6), locked=True, key=KEY)
    site.do(Dig(site.id, Shape(Form.ROUND, (at(13, 0), at(19, 5)), rough=True)))
    site.campaign.store.close()
    store = Store(path)
    assert Campaign(store).world == site.world
    store.close()


def test_things_in_a_container_get_ids_of_their_own_and_can_be_edited(site):
    things = Thing(name=KEY), Thing(id="A", name=KEY)
    chest = site.add(Container(at=IN_THE_HALL, contents=Pile(things=things)))
    site.do(AddContents(object=chest.id, thing="Pearl", note="False", money=Decimal(4)))
    first, second, pearl = site.scene.fixtures[chest.id].contents.things
    assert len({first.id, second.id, pearl.id} - {"", "A"}) == 3
    site.do(EditThing(pearl.id, "Bead"))
    assert site.scene.fixtures[chest.id].contents.things[2].name.en == "Bead"
    assert site.world.notes[pearl.id].en == "False"


def test_a_smaller_dungeon_is_walled_off_at_its_edge_and_a_larger_one_gains_rock(site):
    chest, door = site.add(Container(at=Hex.at(14, 6))), site.add_door(at(9.25, 6))
    way = site.add(Exit(at=Hex.at(1, 6), scene=site.id, arrival=Hex.at(14, 4)))
    site.do(SetNote(chest.id, "Mimic")).resize((13, 12))
    assert site.scene.objects == {door.id: door, way.id: evolve(way, arrival=None)}
    assert not site.world.notes
    site.resize((22, 14)).do(Dig(site.id, box(13.75, 2.5, 18.75, 9.5)))
    assert site.scene.map.terrain(Hex.at(20, 13)) is Terrain.WALL
    assert site.scene.map.walled_off(Hex.at(12, 6), Hex.at(13, 6))
    check_scene(site.world, site.scene)


def test_a_scene_that_loses_its_map_loses_its_objects(site):
    site.add(Lamp(at=IN_THE_HALL))
    site.do(SetNote(site.add_door(at(9.25, 6)).id, "Creaks")).resize(None)
    assert not (site.scene.objects or site.world.notes or site.scene.dark)


def test_an_exit_to_a_deleted_scene_leads_nowhere(site):
    site.do(PrepareScene(KEY, size=(5, 5)))
    cellar = site.newest_scene.id
    way = site.add(Exit(at=IN_THE_HALL, scene=cellar, arrival=Hex(1, 1)))
    site.do(SetNote(site.add(Pin(at=Hex(1, 1), number=1), cellar).id, "Damp"), DeleteScene(cellar))
    assert site.scene.fixtures[way.id] == evolve(way, scene=None, arrival=None)
    assert not site.world.notes


def test_what_was_built_on_a_battlefield_goes_with_it(site):
    site.do(site.command("come-to-blows"))
    site.do(SetNote(site.add(Container(at=Hex(1, 1)), "village").id, "Apples"))
    site.do(site.command("clear-battlefield"))
    assert not (site.world.scene.objects or site.world.notes)


@pytest.mark.parametrize(
    ("new", "code"),
    [
        (Door(span=Segment(Point(nan, 1), Point(2, 2))), "off-board"),
        (Door(span=Segment(Point(1, 1), Point(1, 1))), "bad-object"),
        (Door(span=SPAN, open=True, locked=True), "bad-object"),
        (Door(span=SPAN, strength=0), "bad-object"),
        (Door(span=SPAN, strength=10**6), "out-of-range"),
        (Door(span=SPAN, key=LONG), "bad-name"),
        (Door(span=SPAN, id="A"), "no-such-object"),
        (Container(at=Hex(-5, 0)), "off-board"),
        (Container(at=IN_THE_HALL, contents=Pile({"moon": 1})), "unknown-key"),
        (Container(at=IN_THE_HALL, contents=Pile({"torch": -1})), "out-of-range"),
        (Container(at=IN_THE_HALL, contents=Pile(money=Decimal(-1))), "out-of-range"),
        (Trap(at=IN_THE_HALL, damage="3d6 vs 10"), "dice.not_a_sum"),
        (Trap(at=IN_THE_HALL, damage="-3"), "negative-points"),
        (Trap(at=IN_THE_HALL, save="mundane"), "unknown-key"),
        (Trap(at=IN_THE_HALL, condition=Condition(KEY, 1000)), "out-of-range"),
        (Pin(at=IN_THE_HALL, number=1, text=LONG), "too-long"),
        (Lamp(at=IN_THE_HALL, radius=nan), "bad-object"),
        (Lamp(at=IN_THE_HALL, radius=inf), "bad-object"),
        (Exit(at=IN_THE_HALL, scene="moon"), "no-such-scene"),
        (Exit(at=IN_THE_HALL, scene="road", arrival=Hex(0, 0)), "no-map"),
    ],
)
def test_a_bad_object_is_refused(site, new, code):
    assert site.refusal(SetObject(site.id, new)).code == code


@pytest.mark.parametrize(("rules", "save"), [("kerr", "dx"), ("alpha", "mundane")])
def test_a_trap_takes_a_check_of_its_rules(rules, save):
    assert Site(rules).add(Trap(at=IN_THE_HALL, damage="1W6+1", save=save)).save == save


@pytest.mark.parametrize(
    ("points", "code"),
    [
        ((), "bad-stroke"),
        ((at(1, 1), at(19, 1)) * 60, "bad-stroke"),
        ((Point(inf, 1),), "off-board"),
        ((Point(1, nan),), "off-board"),
    ],
)
def test_a_bad_stroke_is_refused(site, points, code):
    shape = Shape(Form.CORRIDOR, points)
    for kind, drawn in (Dig, shape), (FillIn, shape), (DrawWall, points), (EraseWalls, points):
        assert site.refusal(kind(site.id, drawn)).code == code


@pytest.mark.parametrize("form", Form)
@pytest.mark.parametrize("points", [[at(12, 6)], [at(11, 6), at(14, 6)], [at(-3, -3), at(-2, -2)]])
def test_a_shape_without_breadth_or_beside_the_map_does_no_harm(site, form, points):
    for rough in (False, True):
        shape = Shape(form, tuple(points), rough)
        site.do(FillIn(site.id, shape), Dig(site.id, shape))
    site.do(DrawWall(site.id, tuple(points)), EraseWalls(site.id, tuple(points)))
    check_scene(site.world, site.scene)


def test_a_whole_scene_is_held_to_the_limits(site):
    def with_walls(count, wall):
        return evolve(site.scene, board=replace(site.scene.map, walls=Walls((wall,) * count)))

    pins = {str(n): Pin(id=str(n), at=IN_THE_HALL, number=1) for n in range(MAX_OBJECTS + 1)}
    for scene, words in (
        (with_walls(MAX_WALLS + 1, SPAN), "pieces of wall"),
        (with_walls(3_000, Segment(at(0, 0), at(19, 0))), "long in all"),
        (with_walls(1, Segment(at(0, 0), at(10**9, 0))), "beyond the edge"),
        (evolve(site.scene, fixtures=pins), "other objects"),
    ):
        with pytest.raises(Refusal, match=words):
            check_scene(site.world, scene)

"""An exit leads to a spot in another scene, once the game master agrees."""

from tests.tabletop.exploring.delve import named
from tischrunde.engine.objects import Exit
from tischrunde.hexes import Hex, distance
from tischrunde.tabletop.exploring.exits import DenyExit, TakeExit
from tischrunde.tabletop.exploring.following import Follow
from tischrunde.tabletop.map.scenes import DeleteScene, PrepareScene

SPOT = Hex.at(5, 4)


def with_stairs(table, size=(8, 8)):
    table.do(PrepareScene(named("Cellar"), size=size))
    cellar = list(table.world.scenes)[-1]
    return cellar, table.put(Exit, "2", scene=cellar, arrival=SPOT if size else None)


def test_a_figure_and_its_followers_arrive_at_the_spot_and_the_party_is_split(delve):
    table = delve("B C A 1 2").do(Follow("C", "A"))
    cellar, stairs = with_stairs(table)
    table.tap("A", "2", stairs)
    assert "Cellar" not in repr(table.view("A")) + table.log("A")
    table.do(TakeExit("A", stairs))
    assert (table["A"].at, distance(table["C"].at, SPOT)) == (SPOT, 1)
    assert (table.world.shown, table.world.apart) == ("arena", (cellar,))
    assert table.view("A").shown == cellar
    assert "Cellar" not in repr(table.view("B")) + table.log("B")


def test_the_whole_party_takes_the_spotlight_along_also_to_a_scene_without_a_map(delve):
    table = delve("B A 1 2")
    cellar, stairs = with_stairs(table, size=None)
    table.walk("A", "2").do(TakeExit("A", stairs, party=True))
    assert (table.world.shown, table.world.apart) == (cellar, ())
    assert {figure.scene for figure in table.world.figures.values()} == {cellar}


def test_the_way_back_reunites_a_split_party(delve):
    table = delve("B A 1 2")
    cellar, stairs = with_stairs(table)
    table.walk("A", "2").do(TakeExit("A", stairs))
    table.do("set-object", cellar, Exit(at=SPOT, scene="arena", arrival=table.marks["1"]))
    (up,) = table.world.scenes[cellar].fixtures
    table.tap("A", key=up).do(TakeExit("A", up))
    assert (table.where("A"), table["A"].scene, table.world.apart) == ("1", "arena", ())


def test_a_mount_comes_along(delve):
    table = delve("A 1 2\n . . .").do("add-creatures", "horse", 1, "party")
    horse, (cellar, stairs) = list(table.world.figures)[-1], with_stairs(table)
    table.do("set-mount", "A", horse, overrule=True).walk("A", "2").do(TakeExit("A", stairs))
    assert (table[horse].scene, table[horse].at, table.world.mounts) == (cellar, SPOT, {"A": horse})


def test_one_can_leave_a_fight_by_it(delve):
    table = delve("B A 1 2 . . . . . . . . . . . . . . . . . . . . c")
    cellar, stairs = with_stairs(table)
    table.start_fight().tap("A", "2", stairs).do(TakeExit("A", stairs))
    assert table["A"].scene == cellar
    assert table.world.fight


def test_an_exit_may_lead_to_another_part_of_its_own_map(delve):
    table = delve("B A 1 # 2 3").do(Follow("B", "A"))
    ladder = table.put(Exit, "1", scene="arena", arrival=table.marks["3"])
    assert table.walk("A", "1").do(TakeExit("A", ladder)).where("AB") == "32"


def test_crossing_one_or_being_led_onto_it_asks_nothing(delve):
    table = delve("B A 2 3").do(Follow("B", "A"))
    with_stairs(table)
    assert table.walk("A", "3").where("B") == "2"
    assert not table.world.incidents


def test_walking_away_withdraws_the_wish_and_the_game_master_can_say_no(delve):
    table = delve("A 1 2")
    _cellar, stairs = with_stairs(table)
    assert table.walk("A", "2").walk("A", "A").refused(TakeExit("A", stairs)) == "decided"
    assert table.walk("A", "2").do(DenyExit("A", stairs)).log("A").endswith("stays here for now")
    assert not table.view("A").incidents


def test_an_exit_to_a_deleted_scene_says_so(delve):
    table = delve("A 2")
    cellar, stairs = with_stairs(table)
    table.walk("A", "2").do(DeleteScene(cellar))
    assert table.refused(TakeExit("A", stairs)) == "leads-nowhere"


def test_a_companion_comes_along_to_another_part_of_the_map(delve):
    table = delve("C A 1 # 2 3", C={"master": "A", "creature": True})
    ladder = table.put(Exit, "1", scene="arena", arrival=table.marks["3"])
    assert table.walk("A", "1").do(TakeExit("A", ladder)).where("AC") == "32"

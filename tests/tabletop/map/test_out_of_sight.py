"""Acting on, and across, what the party does not see now."""

import pytest

from tests.tabletop.combat.fights import NEUTRAL, SWORD
from tests.tabletop.exploring.delve import Delve, named
from tests.tabletop.map.dungeons import TORCH, Kerr, under_both_rules
from tests.tabletop.objects.vault import LOOT
from tischrunde.engine import Aim, Lying, Pile, evolve
from tischrunde.engine.objects import Container, Lamp, Trap
from tischrunde.hexes import Hex
from tischrunde.i18n import ENGLISH, Refusal
from tischrunde.rulesets.kerr.rules.combat.changing_weapons import PickUp
from tischrunde.tabletop.exploring.searching import hidden_near
from tischrunde.tabletop.inventory.ground import PickedUp
from tischrunde.tabletop.map.fog import PaintFog, SetDarkness
from tischrunde.tabletop.map.placement import Place
from tischrunde.tabletop.map.scenes import PrepareScene, ShowScene
from tischrunde.tabletop.map.sightlines import sightlines
from tischrunde.tabletop.objects.building import RemoveObject, SetObject
from tischrunde.tabletop.objects.directing import WorkObject
from tischrunde.tabletop.setup import ScenePrepared

BOW = {"kerr": {"items": {"bow": 1, "arrows": 5}}, "alpha": {}}
both = pytest.mark.parametrize("rules", ["kerr", "alpha"])


def has_line(world):
    try:
        return bool(sightlines(world, world.figures["A"], world.figures["g"], bool))
    except Refusal:
        return False


@under_both_rules
def test_a_player_can_shoot_at_a_torch_across_a_dark_hall(dungeon):
    arena = dungeon("A . 1 . . . . . . . g", A={"weapon": "bow", **BOW[dungeon.rules.id]}, g=TORCH)
    arena.do(arena.start_fight()).to_move("A")
    assert arena.state_of("1") == "unknown"
    seen, real = (arena.offers(w, "A", Aim(arena["g"].at))[0] for w in (arena.view, arena.world))
    assert (seen.command.kind, seen.refusal) == ("shoot", None)
    assert seen.chance == real.chance


@under_both_rules
@pytest.mark.parametrize(("between", "line"), [(" ", True), ("|", False), ("+", False)])
def test_what_a_friend_sees_is_a_target_only_without_a_wall_between(dungeon, between, line):
    arena = dungeon(f"A . . .{between}. . . g B")
    assert has_line(arena.view) == has_line(arena.world) == line


@under_both_rules
def test_a_door_that_has_opened_in_the_dark_lets_a_shot_through(dungeon):
    arena = dungeon("A . . 1+. . . . . . g", g=TORCH)
    arena.do(Place("A", arena.marks["1"])).do(Place("A", arena.marks["A"]))
    arena.change("door1", open=True)
    assert not arena.view.board.doors[0].open
    assert has_line(arena.view)


def walked_out(rules):
    """A has been at the far end of a dark corridor, and is back."""
    table = Delve(rules, "A 1 . . . . . . 2 . . . . . . . . . . . . . 3 .+. # g")
    chest = table.put(Container, "3", open=True, contents=LOOT)
    lamp = table.put(Lamp, "2", lit=False, radius=1)
    table.do(SetDarkness("arena", True))
    for column in (*range(1, 24), 0):
        table.do(Place("A", Hex.at(column, 0)))
    return table, chest, lamp


@both
@pytest.mark.parametrize("change", ["opened", "emptied", "shut", "chest gone", "lamp gone"])
def test_a_change_out_of_sight_is_found_by_going_there_and_not_by_a_refusal(rules, change):
    table, chest, lamp = walked_out(rules)
    key, command = {
        "opened": ("door1", WorkObject("door1", "open")),
        "emptied": (chest, SetObject("arena", evolve(table.object(chest), contents=Pile()))),
        "shut": (chest, WorkObject(chest, "shut")),
        "chest gone": (chest, RemoveObject(chest)),
        "lamp gone": (lamp, RemoveObject(lamp)),
    }[change]
    (offer, *_others), before = table.offers("A", key=key), table["A"]
    table.do(command).tap("A", key=key)
    assert table["A"].at == offer.path[-1]
    assert (table["A"].items, table["A"].money) == (before.items, before.money)
    assert "no longer possible" in table.log("A")


@both
def test_the_game_master_can_read_a_petition_for_a_chest_that_is_gone(rules):
    table, chest, _lamp = walked_out(rules)
    table.start_fight().do(RemoveObject(chest))
    too_far = next(o.command for o in table.offers("A", key=chest) if o.command.kind == "take-out")
    table.campaign.petitions.ask(table.seats["A"], too_far, table.view("A").moment)
    (petition,) = table.campaign.petitions.waiting(table.master)
    assert "Signet ring" in ENGLISH(petition.wish)


@both
def test_what_is_found_or_sprung_after_the_figure_has_gone_on_is_on_its_map(rules):
    table = Delve(rules, "A 1 2 3 4 5 6+7")
    table.do(SetObject("arena", evolve(table.object("door1"), secret=True)))
    trap = table.do(SetDarkness("arena", True)).put(Trap, "4", name=named("Pit"))
    for mark in "123456":
        table.walk("A", mark)
    table.do("search", "A").roll_to(True).do(Place("A", table.marks["A"]))
    assert table.view("A").scene.objects == {}
    table.do("settle-search", "A", ("door1",)).do("spring-trap", "A", trap)
    assert table.view("A").scene.objects.keys() == {"door1", trap}


@both
@pytest.mark.parametrize("lights_out", [False, True])
def test_a_guards_torch_outlasts_the_partys_journey(rules, lights_out):
    table = Delve(rules, "A # g", A=TORCH, g=TORCH).do(SetDarkness("arena", True))
    table.do(PrepareScene(named("Road"))).do(ShowScene(list(table.world.scenes)[-1]))
    table.do("pass-time", 120, lights_out=lights_out)
    assert (table["A"].lit, table["g"].lit) == (None, "torch")
    assert table.do(ShowScene("arena")).do("pass-time", 120)["g"].lit is None


@both
def test_a_search_finds_nothing_on_unknown_ground_and_shows_a_lurker_in_the_dark(rules):
    table = Delve(rules, "g . 1 A . 2", g={"hidden": True})
    table.do(SetDarkness("arena", True)).put(Trap, "2")
    table.do(Place("A", Hex.at(1, 0))).do(Place("A", table.marks["A"]))
    (search,) = table.do("search", "A").roll_to(True).world.incidents
    assert hidden_near(table.world, search).keys() == {"g"}
    assert "g" in table.do("settle-search", "A", ("g",)).view("A").figures
    assert "g appears!" in table.log("A")


@under_both_rules
@pytest.mark.parametrize(("lurker", "end"), [({}, "1"), (NEUTRAL, "2")])
def test_a_charge_ends_beside_an_enemy_who_comes_out_of_the_dark(dungeon, lurker, end):
    arena = dungeon("A . 1 . 2 g B\n # # h # # # #", A=SWORD, h=lurker)
    arena.do(PaintFog("arena", arena.line("A", 4), covered=False))
    arena.do(arena.start_fight()).to_move("A")
    assert "h" not in arena.view.figures
    assert arena.go("A", "g")["A"].at == arena.marks[end]


@both
def test_the_lines_in_a_view_are_neither_sent_nor_in_the_way_of_taking_a_move_back(rules):
    table = Delve(rules, "1 A . . . . . . . . g", g=TORCH).do(SetDarkness("arena", True))
    table.do(Place("A", table.marks["1"])).do(Place("A", table.marks["A"]))
    view, corrections = table.walk("A", "1").view("A"), table.campaign.corrections
    assert has_line(view)
    assert b"sighted" not in table.campaign.history.codec.write_world(view)
    corrections.take_back(table.seats["A"], corrections.last_move(table.seats["A"]).id)
    assert table.where("A") == "A"


def test_a_weapon_that_was_taken_out_of_sight_is_missed_only_on_arrival():
    arena = Kerr("A . . 1 2 . g")
    sword = Lying("sword", arena.marks["2"], None)
    arena.runner.apply(ScenePrepared(evolve(arena.world.scene, ground=(sword,))))
    arena.do(Place("A", arena.marks["1"])).do(Place("A", arena.marks["A"]))
    arena.runner.apply(PickedUp("g", sword))
    arena.do(PickUp("A", "sword", path=arena.line("A", 3)))
    assert (arena["A"].at, arena["A"].items.get("sword")) == (arena.marks["1"], None)

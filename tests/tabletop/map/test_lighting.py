"""Light and darkness, and fighting in them."""

import random

import pytest

from tests.board.test_vision import any_board
from tests.tabletop.map.dungeons import DARKVISION, TORCH, Kerr, under_both_rules
from tischrunde.board import Fog
from tischrunde.engine import Aim, evolve
from tischrunde.engine.objects import Lamp
from tischrunde.i18n import ENGLISH, Refusal
from tischrunde.tabletop.game_master.overrides import SetDarkvision
from tischrunde.tabletop.inventory.light import Light, PutOut
from tischrunde.tabletop.map import lighting
from tischrunde.tabletop.map.fog import SetFog
from tischrunde.tabletop.map.lighting import Glow, lights, makes_out, party_sight
from tischrunde.tabletop.map.placement import Place
from tischrunde.tabletop.map.sightlines import sightlines

HALL = "A 1 2 3 4 5 6 7 8"


def seen(arena):
    return "".join(mark for mark in "12345678" if arena.state_of(mark) == "seen")


@under_both_rules
def test_in_the_dark_one_sees_the_next_hex_and_as_far_as_ones_light(dungeon):
    arena = dungeon(HALL, A={"items": {"torch": 1}})
    oil = next(good for good in arena.world.tables.goods.values() if good.burns_in)
    assert seen(arena) == "1"
    assert seen(arena.do(Light("A", "torch"))) == "1234"
    arena = dungeon(HALL, A={"items": {oil.key: 1, oil.burns_in: 1}})
    assert seen(arena.do(Light("A", oil.key))) == "123456"
    assert seen(arena.do(PutOut("A"))) == "1"
    assert arena.state_of("6") == "remembered"
    assert seen(arena.do(SetDarkvision("A", True))) == "12345678"


@under_both_rules
def test_a_house_rule_changes_how_far_a_torch_shines(dungeon):
    assert seen(dungeon(HALL, A=TORCH, rulings={"torch_radius": 2})) == "12"


@under_both_rules
def test_a_far_lamp_is_seen_while_it_is_lit_and_within_the_range_of_sight(dungeon):
    arena = dungeon(HALL)
    assert seen(arena.put(Lamp(id="lamp", at=arena.marks["7"], radius=1))) == "1678"
    assert seen(arena.do(SetFog("arena", True, 6))) == "16"
    assert seen(arena.change("lamp", lit=False)) == "1"


@under_both_rules
def test_fog_by_hand_or_none_makes_a_scene_bright(dungeon):
    assert dungeon(HALL).do(SetFog("arena", True, 5)).world.scene.dark
    assert not dungeon(HALL).do(SetFog("arena", True)).world.scene.dark
    assert not dungeon(HALL).do(SetFog("arena", False, 5, dark=True)).world.scene.dark


@under_both_rules
def test_light_from_around_a_corner_does_not_show_its_source(dungeon):
    arena = dungeon("A . . . 1 .\n # # # # . #\n# # # # # g", g=TORCH)
    assert arena.state_of("1") == "seen"
    assert "g" not in arena.view.figures
    assert lights(arena.world) == [Glow(arena["g"].at, 4)]
    assert lights(arena.view) == []


@pytest.mark.parametrize("seed", range(12))
def test_the_party_sees_just_what_one_of_it_makes_out(seed):
    rng, world = random.Random(seed), Kerr("A B C g", A=TORCH, g=TORCH).world
    board = any_board(rng)
    lamp = Lamp(id="lamp", at=rng.choice(board.hexes), radius=rng.uniform(1, 7))
    scene = evolve(world.scene, board=board, fog=Fog.over(board), seen=None, sight=seed % 6 + 2)
    world = world.with_scene(scene.with_object(lamp))
    for figure, at in zip(world.figures.values(), rng.sample(board.hexes, 4), strict=True):
        world = world.with_figure(evolve(figure, at=at, darkvision=rng.random() < 0.2))
    party = [world.figures[key] for key in "ABC"]
    made_out = {h for h in board.hexes if any(makes_out(world, eye, h) for eye in party)}
    assert party_sight(world, world.scene) == made_out


def attack_offer(arena, world):
    return arena.offers(world, "A", Aim(arena["g"].at))[0]


def fighting(arena):
    arena.do(arena.start_fight())
    while "A" not in arena.due_now or arena.fight.phase == "declare":
        arena.rest()
    return arena


def chance(arena):
    return attack_offer(fighting(arena), arena.world).chance


@under_both_rules
def test_darkness_costs_nothing_until_the_penalty_is_raised(dungeon):
    by_day, raised = chance(dungeon("A g", dark=False)), {"darkness_penalty": 3}
    assert chance(dungeon("A g")) == by_day
    assert chance(dark := dungeon("A g", rulings=raised)) < by_day
    assert "−3" in ENGLISH(attack_offer(dark, dark.view).detail)
    for eyes in ({"A": TORCH}, {"g": TORCH}, {"A": DARKVISION}):
        assert chance(dungeon("A g", rulings=raised, **eyes)) == by_day


@under_both_rules
def test_a_players_odds_count_a_light_that_is_out_of_sight(dungeon):
    arena = dungeon(
        "# # # A g .\n # # # # . #\n# # # # # h", h=TORCH, rulings={"darkness_penalty": 3}
    )
    assert "h" not in fighting(arena).view.figures
    assert attack_offer(arena, arena.view).chance == chance(dungeon("A g", dark=False))


@under_both_rules
def test_a_creature_aims_only_at_those_whom_its_side_makes_out(dungeon):
    def aims(**values):
        world = dungeon("A . . g h", **values).world
        try:
            return bool(sightlines(world, world.figures["g"], world.figures["A"], bool))
        except Refusal:
            return False

    assert [aims(), aims(A=TORCH), aims(g=DARKVISION), aims(h=DARKVISION)] == [False, *[True] * 3]


def test_an_archer_in_the_dark_is_seen_from_its_shot_until_it_moves():
    archer = {"weapon": "hunting_bow", "items": {"arrows": 5}}
    arena = Kerr("A . . . . . . g 1", A=TORCH, g=archer)
    arena.do(arena.start_fight()).to_move("g")
    assert "g" not in arena.view.figures
    arena.go("g", "A")
    assert "g" in arena.view.figures
    arena.roll(16).do(Place("g", arena.marks["1"]))
    assert "g" not in arena.view.figures


@under_both_rules
def test_making_light_is_proposed_to_whoever_stands_in_the_dark(dungeon):
    def commands(arena):
        return [offer.command for offer in arena.offers(arena.view, "A", Aim())]

    light, packed = Light("A", "torch"), {"items": {"torch": 2}}
    assert commands(arena := dungeon(HALL, A=packed))[0] == light
    assert PutOut("A") in commands(arena.do(light))
    assert light in commands(dungeon("A B", A=packed, B=TORCH))[1:]
    assert light not in commands(dungeon(HALL, A=packed, dark=False))


def test_of_very_many_lights_only_the_nearest_count(monkeypatch):
    monkeypatch.setattr(lighting, "MAX_LIGHTS_IN_SIGHT", 2)
    arena = Kerr(HALL)
    for mark in "753":
        arena.put(Lamp(id=mark, at=arena.marks[mark], radius=0.5))
    assert seen(arena) == "135"


@under_both_rules
@pytest.mark.parametrize("bars", [False, True])
def test_in_the_dark_one_sees_the_next_hex_through_bars(dungeon, bars):
    arena = dungeon("A+g").change("door1", see_through=bars)
    assert ("g" in arena.view.figures) is bars
    assert makes_out(arena.world, arena["g"], arena["A"].at) is bars

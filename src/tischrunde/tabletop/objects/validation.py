"""Checks on the walls and objects that come from outside, one at a time or a whole scene's."""

from tischrunde.board import Door, Lockable
from tischrunde.board.limits import check_points, check_walls
from tischrunde.dice import Dice
from tischrunde.engine import Pile, Scene, World, check_known, check_name, check_range
from tischrunde.engine.objects import AnyObject, Container, Exit, Lamp, Pin, Trap
from tischrunde.engine.thing import check_things
from tischrunde.engine.validation import check_length
from tischrunde.i18n import Name, Refusal
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.rulebook.mechanisms.traits import Trait
from tischrunde.rulebook.tables.light import MAX_LIGHT_RADIUS
from tischrunde.tabletop.checks.kinds import kinds_of_check
from tischrunde.tabletop.figures.conditions import check_condition
from tischrunde.tabletop.game_master.harm import check_damage
from tischrunde.tabletop.inventory import amounts

MAX_OBJECTS = 2_000
MAX_STRENGTH = 999
MAX_PIN_NUMBER = 999
MAX_PIN_TEXT_LENGTH = 5_000
NARROWEST_DOOR, WIDEST_DOOR = 0.05, 50


def check_scene(world: World, scene: Scene) -> None:
    """Refuse a scene whose walls or objects are invalid. It need not be in the world yet."""
    objects = (*(scene.board.doors if scene.board else ()), *scene.fixtures.values())
    check_object_count(len(objects))
    if scene.board:
        check_walls(scene.board)
    world = world.with_scene(scene)
    for found in (*objects, *scene.unplayed.values()):
        check_object(world, scene, found)


def check_object_count(count: int) -> None:
    if count > MAX_OBJECTS:
        raise Refusal(
            "too-many-objects",
            "A map has at most {most} doors and other objects.",
            most=MAX_OBJECTS,
        )


def check_object(world: World, scene: Scene, found: AnyObject) -> None:
    _check_optional_name(found.name)
    if isinstance(found, Door):
        _check_span(scene, found)
    else:
        scene.check_on_map(found.at)
    if isinstance(found, Lockable):
        _check_optional_name(found.key)
        check_range(0, MAX_STRENGTH, found.strength)
        if found.open and found.locked:
            raise Refusal("bad-object", "What is open cannot be locked.")
        if not (found.open or found.strength):
            raise Refusal("bad-object", "With a strength of 0 it is broken, and has to be open.")
    match found:
        case Container():
            check_contents(world, found.contents)
        case Trap():
            _check_trap(world, found)
        case Pin():
            check_range(0, MAX_PIN_NUMBER, found.number)
            for words in (found.text.de, found.text.en) if found.text else ():
                check_length(MAX_PIN_TEXT_LENGTH, words)
        case Lamp() if not 0 < found.radius <= MAX_LIGHT_RADIUS:
            raise Refusal(
                "bad-object",
                "A light reaches more than 0 and at most {most} hexes.",
                most=MAX_LIGHT_RADIUS,
            )
        case Exit():
            _check_exit(world, found)


def check_contents(world: World, contents: Pile) -> None:
    check_known(world.tables.wares, *contents.items)
    check_range(1, amounts.MAX_MONEY, *contents.items.values())
    check_things(contents.things)
    for money in (contents.money, *(thing.worth for thing in contents.things if thing.worth)):
        amounts.check_money(money)


def _check_optional_name(name: Name | None) -> None:
    if name is not None:
        check_name(name.de, name.en)


def _check_span(scene: Scene, door: Door) -> None:
    check_points(scene.map, door.span)
    if not NARROWEST_DOOR <= door.span.length <= WIDEST_DOOR:
        raise Refusal(
            "bad-object",
            "A door is from a twentieth of a hex to {most} hexes wide.",
            most=WIDEST_DOOR,
        )


def _check_trap(world: World, trap: Trap) -> None:
    if trap.damage:
        check_damage(Dice.parse(trap.damage))
    if trap.condition:
        check_condition(world.ordinary_person(trap.condition.name), trap.condition)
    traits = mechanisms_of(world.tables).traits
    check_known(traits, *trap.traits)
    for key in trap.traits:
        _check_sets_off(trap, traits[key])
    if trap.save:
        check_known({k.key for k in kinds_of_check(world) if not k.only_opposed}, trap.save)


def _check_sets_off(trap: Trap, trait: Trait) -> None:
    if trait.when != "hitting":
        raise Refusal(
            "bad-object", "A trap only sets off traits for a hit, and “{row}” is none.", row=trait
        )
    only = trait.only
    if only.from_ or only.manner or only.distance_at_least or only.unaware:
        raise Refusal(
            "bad-object", "“{row}” asks how an attack comes, and a trap makes none.", row=trait
        )
    if only.damage_at_least and not trap.damage:
        raise Refusal("bad-object", "“{row}” needs a wound. Give the trap some damage.", row=trait)


def _check_exit(world: World, way_out: Exit) -> None:
    if way_out.scene is not None:
        target = world.scene_by_id(way_out.scene)
        if way_out.arrival is not None:
            target.check_on_map(way_out.arrival)
    elif way_out.arrival is not None:
        raise Refusal("bad-object", "Choose the scene that the exit leads to before the spot.")

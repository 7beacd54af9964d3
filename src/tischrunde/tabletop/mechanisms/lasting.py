"""What traits do to a figure for as long as it has them: to its rolls, its moves and its reach."""

from collections.abc import Iterator

from tischrunde.engine import Condition, Figure, World
from tischrunde.hexes import Hex, distance
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.mechanisms.effects import Effect
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.rulebook.mechanisms.traits import Trait
from tischrunde.tabletop.mechanisms.traits import Delivery, Occasion, public_name


def _lasting(tables: BaseTables, figure: Figure, kind: str) -> Iterator[tuple[Trait, Effect]]:
    for trait in Occasion("always", figure).traits(tables):
        yield from ((trait, effect) for effect in trait.effects if effect.kind == kind)


def modifiers_on(tables: BaseTables, figure: Figure, rolls: str) -> list[Condition]:
    """The figure's active conditions that modify this kind of roll, and its traits that do."""
    found = []
    for condition in figure.conditions:
        if condition.active and condition.modifier and condition.applies_to in ("", rolls):
            found.append(condition)
    if "always" in mechanisms_of(tables).occasions:
        found += (
            Condition(public_name(trait, figure), effect.modifier, effect.rolls)
            for trait, effect in _lasting(tables, figure, "modifier")
            if effect.rolls in ("", rolls)
        )
    return found


def is_held(world: World, figure: Figure) -> bool:
    """Whether a trait keeps the figure or its mount in its hex. That holds only in a fight."""
    if "always" not in mechanisms_of(world.tables).occasions or world.fight is None:
        return False
    both = filter(None, (figure, world.carrier(figure)))
    return any(holds(world.tables, each) for each in both)


def holds(tables: BaseTables, figure: Figure) -> bool:
    """Whether one of the figure's own traits would keep it in its hex."""
    return any(_lasting(tables, figure, "hold"))


def movement_change(tables: BaseTables, figure: Figure) -> int:
    return sum(effect.modifier for _trait, effect in _lasting(tables, figure, "movement"))


def with_traits_moving(world: World, figure: Figure, hexes: int) -> int:
    """How far the figure moves, if it would be so many hexes without its or its mount's traits."""
    if is_held(world, figure):
        return 0
    return max(0, hexes + movement_change(world.tables, world.carrier(figure) or figure))


def reach_of(tables: BaseTables, figure: Figure, weapon: str | None) -> int:
    """From how many hexes the figure strikes with this weapon."""
    if "reach" not in mechanisms_of(tables).kinds:
        return 1
    striking = Occasion("attacking", figure, figure, Delivery(figure.id, "melee", weapon))
    effects = (effect for trait in striking.traits(tables) for effect in trait.effects)
    return max((effect.hexes or 1 for effect in effects if effect.kind == "reach"), default=1)


def within(world: World, reach: int, at: Hex, target: Hex) -> bool:
    """Whether something of this reach gets from one hex to the other. Figures do not bar it."""
    board = world.board
    if reach == 1 or distance(at, target) <= 1:
        return board.adjacent(at, target)
    near = distance(at, target) <= reach
    return near and board.sees(at, target) and not board.walled_off(at, target)

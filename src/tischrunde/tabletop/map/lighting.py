"""Light and darkness: what shines in a scene, and who makes out what."""

from collections.abc import Set
from functools import lru_cache
from math import ceil, dist
from typing import NamedTuple

from tischrunde.board import Board
from tischrunde.board.vision import field_of_view
from tischrunde.engine import PARTY, Figure, Scene, World
from tischrunde.engine.objects import Lamp
from tischrunde.hexes import Hex, centre, distance, neighbours
from tischrunde.hexes.plane import ROW_HEIGHT
from tischrunde.i18n import Refusal
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.tables.light import MAX_LIGHT_RADIUS, LightRulings
from tischrunde.tabletop.inventory.light import fuel

MAX_LIGHTS_IN_SIGHT = 64
"""Only so many count for what the party sees, since each takes a field of view."""
_SLACK = 1e-6


class Glow(NamedTuple):
    at: Hex
    radius: float
    """In hex widths, from centre to centre."""

    def reaches(self, h: Hex) -> bool:
        return dist(centre(self.at), centre(h)) <= self.radius + _SLACK


def light_rulings(tables: BaseTables) -> LightRulings:
    """The rule set's numbers for light, or the usual ones if it has none."""
    rulings = getattr(tables, "rulings", None)
    return rulings if isinstance(rulings, LightRulings) else LightRulings()


def lights(world: World) -> list[Glow]:
    """The lit lamps of the shown scene, and what its figures carry. The hidden shade theirs."""
    if world.scene is None:
        return []
    fixed = (lamp for lamp in world.scene.fixtures_of(Lamp) if lamp.lit)
    found = [Glow(lamp.at, min(lamp.radius, MAX_LIGHT_RADIUS)) for lamp in fixed]
    for figure in world.figures.values():
        if figure.lit and figure.at and figure.scene == world.shown and not figure.hidden:
            good, rulings = fuel(world.tables, figure.lit), light_rulings(world.tables)
            in_lamp = good is not None and good.burns_in is not None
            found.append(Glow(figure.at, rulings.lamp_radius if in_lamp else rulings.torch_radius))
    return found


@lru_cache(maxsize=256)
def _lit_by(board: Board, glow: Glow) -> frozenset[Hex]:
    return frozenset(filter(glow.reaches, field_of_view(board, glow.at, _steps(glow))))


def _steps(glow: Glow) -> int:
    """No hex that it reaches is more steps away."""
    return ceil(glow.radius / ROW_HEIGHT)


def is_dark_for(world: World, figure: Figure, at: Hex) -> bool:
    """Whether a hex of the shown scene lies in the dark for the figure's eyes."""
    scene = world.scene
    if figure.darkvision or scene is None or not scene.dark:
        return False
    # A view lacks the lights that are out of sight, and has to give the same odds.
    if scene.seen and at in scene.seen.glimmering:
        return False
    return not any(glow.reaches(at) and scene.map.sees(glow.at, at) for glow in lights(world))


def makes_out(world: World, figure: Figure, at: Hex) -> bool:
    """Whether a figure itself sees a hex, for all walls, the dark and the range of sight."""
    scene, own = world.scene_by_id(world.shown or ""), figure.hex
    if scene.lifts_by_sight:
        # Sight is mutual, and `at` is mostly one of the party, whose field of view is at hand.
        in_line = own in field_of_view(scene.map, at, scene.sight)
    else:
        in_line = scene.map.sees(own, at)
    return in_line and (distance(own, at) <= 1 or not is_dark_for(world, figure, at))


def darkness_penalty(world: World, attacker: Figure, target: Figure) -> int:
    """What an attack loses because no light falls on its target."""
    if (scene := world.scene) is None or not scene.dark or target.at is None:
        return 0
    penalty = light_rulings(world.tables).darkness_penalty
    return penalty if penalty and is_dark_for(world, attacker, target.at) else 0


def require_made_out(world: World, figure: Figure, target: Figure) -> None:
    """Refuse to aim at somebody whom the dark hides from all of the figure's side."""
    scene = world.scene
    if scene is None or not scene.dark or figure.side == target.side:
        return
    if figure.side == PARTY and scene.lifts_by_sight:  # `World.notices` has settled that.
        return
    fellows = (f for f in world.fighters if f.side == figure.side and f.id != figure.id)
    if not any(makes_out(world, eye, target.hex) for eye in (figure, *fellows)):
        raise Refusal("no-sight", "The dark hides {name}.", name=target)


def _lights_near_party(world: World, scene: Scene) -> tuple[Glow, ...]:
    """In a dark scene, those whose light may fall within the party's sight, nearest first."""
    eyes = [figure.hex for figure in world.standing.values() if figure.side == PARTY]
    glows = lights(world) if scene.dark and eyes else ()
    away = {glow: min(distance(eye, glow.at) for eye in eyes) for glow in glows}
    near = (glow for glow, steps in away.items() if steps <= scene.sight + _steps(glow))
    return tuple(sorted(near, key=away.__getitem__)[:MAX_LIGHTS_IN_SIGHT])


def lit_from_elsewhere(world: World, scene: Scene, hexes: Set[Hex]) -> set[Hex]:
    """Those of the hexes on which light falls whose source is not among them."""
    found = set[Hex]()
    for glow in _lights_near_party(world, scene):
        if glow.at not in hexes:
            found |= _lit_by(world.board, glow) & hexes
    return found


def party_sight(world: World, scene: Scene) -> frozenset[Hex]:
    """Every hex of the shown scene that someone of the party `makes_out`."""
    party = (figure for figure in world.standing.values() if figure.side == PARTY)
    eyes = tuple((figure.hex, scene.dark and not figure.darkvision) for figure in party)
    return _sight(scene.map, scene.sight, eyes, _lights_near_party(world, scene))


@lru_cache(maxsize=32)
def _sight(
    board: Board, radius: int, eyes: tuple[tuple[Hex, bool], ...], glows: tuple[Glow, ...]
) -> frozenset[Hex]:
    """Each eye is its hex, and whether it needs light."""
    seen, in_line = set[Hex](), set[Hex]()
    for eye, needs_light in eyes:
        view = field_of_view(board, eye, radius)
        (in_line if needs_light else seen).update(view)
        seen.update(view.intersection((eye, *neighbours(eye))))
    for glow in glows if in_line else ():
        seen |= in_line & _lit_by(board, glow)
    return frozenset(seen)

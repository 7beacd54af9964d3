"""One fight of an adventure, as a scenario."""

from typing import Any

from tischrunde.engine import PARTY, Figure, RuleSet, Runner, SceneId, World, evolve
from tischrunde.hexes import Hex
from tischrunde.i18n import Refusal
from tischrunde.lab.fights.scenario import Scenario, SideSetup, scenario_from, scenario_of
from tischrunde.tabletop.adventures.validation import check_standing
from tischrunde.tabletop.figures.roster import FigureRemoved
from tischrunde.tabletop.map.placement import Placed
from tischrunde.tabletop.map.scenes import ShowScene


def encounter(ruleset: RuleSet[Any], world: World, scene: SceneId, at: Hex | None) -> Scenario:
    """The party against a scene's enemies. A scene without a map is fought on open ground.

    With `at` the party stands there, and meets only those who see it, or see one who does.
    """
    place = world.scene_by_id(scene)
    if at is None and place.board is None:
        return scenario_of(ruleset, world.tables, _sides(world, scene), ambience=place.ambience)
    if at is None:
        return scenario_from(ruleset, world, scene)
    check_standing(place, [at])
    for figure in world.party_with():
        world = Placed(figure.id, None, None, figure.facing).apply(world)
    runner = Runner(world.with_scene(evolve(place, entrance=at)).replace(shown=None))
    runner.start("lab", ShowScene(scene, anew=True))
    world = runner.world
    met = _met(world)
    if not any(world.opposed(PARTY, figure.side) for figure in met):
        raise Refusal("no-enemies", "No enemy sees that place. Choose another one.")
    for figure in [figure for figure in world.on_map if figure not in met]:
        world = FigureRemoved(figure.id).apply(world)
    return scenario_from(ruleset, world)


def _met(world: World) -> list[Figure]:
    met = [figure for figure in world.on_map if figure.side == PARTY]
    for watcher in met:
        if not world.is_neutral(watcher):
            met += [
                f for f in world.on_map if f not in met and world.board.sees(watcher.hex, f.hex)
            ]
    return met


def _sides(world: World, scene: SceneId) -> list[SideSetup]:
    there = (f for f in world.figures.values() if f.side == PARTY or f.scene == scene)
    figures = [evolve(f, hidden=False, secret=False, unaware=False) for f in there]
    return [
        SideSetup(name, members, attitude=world.attitude(side))
        for side, name in world.sides.items()
        if (members := [f for f in figures if f.side == side and not world.is_neutral(f)])
    ]

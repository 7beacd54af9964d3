"""Who may read of an event. It is settled when the event happens, and stored with it.

An event says who may know of it. While the party is split, that is narrowed here to those in the
event's scene, so that no event has to think of it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, TypeAlias

from tischrunde.engine import Event, Figure, FigureId, SceneId, Step, Viewer, World


@dataclass(frozen=True)
class InSpotlight:
    """The players of the `present` figures, and all who play none of the `absent`, as guests do."""

    present: tuple[FigureId, ...]
    absent: tuple[FigureId, ...]


PREPARATION: Final = "preparation"
"""The audience of what the game master does to a scene that is not in play. It is in no log."""

Audience: TypeAlias = tuple[FigureId, ...] | InSpotlight | Literal["preparation"] | None
"""The figures whose players may read of an event. `None` is everyone."""


def may_read(viewer: Viewer, audience: Audience) -> bool:
    if audience == PREPARATION:
        return False
    if audience is None or viewer.game_master:
        return True
    if isinstance(audience, InSpotlight):
        return may_read(viewer, audience.present) or not may_read(viewer, audience.absent)
    return not viewer.figures.isdisjoint(audience)


def audiences_of(world: World, steps: Sequence[Step]) -> tuple[Audience, ...]:
    """Who may read of each event, when the steps are applied to `world`."""
    audiences: list[Audience] = []
    for step in steps:
        for event in step.events:
            before, world = world, event.apply(world)
            if _is_preparation(step, event, before, world):
                audiences.append(PREPARATION)
            elif world.apart and not event.everywhere:
                audiences.append(_witnesses(world, event, _scenes_of(world, event, step)))
            else:
                audiences.append(event.audience(world))
    return tuple(audiences)


def _is_preparation(step: Step, event: Event[Any], before: World, after: World) -> bool:
    """Whether it concerns only the game master's figures in scenes that nobody looks at.

    A roll's result is in a step of its own, without a command, and so stays in the log.
    """
    if step.command is None or step.command.sender != "game master":
        return False
    named = [(world, f) for world in (before, after) for f in event.named_figures(world)]
    return bool(named) and all(
        figure.creature
        and figure.master is None
        and world.scene_of(figure) not in (None, *world.scenes_in_play)
        for world, figure in named
    )


def _scenes_of(world: World, event: Event[Any], step: Step) -> set[SceneId | None]:
    """Where it happens: with the figures or in the scene that it names, or with its action."""
    if scenes := _scenes_with(world, event.named_figures(world)):
        return scenes
    if (scene := vars(event).get("scene")) in world.scenes_in_play:
        return {scene}
    if step.command:
        return {world.around(step.command.actor).shown}
    scenes = _scenes_with(world, (f for other in step.events for f in other.named_figures(world)))
    return scenes if len(scenes) == 1 else {world.shown}


def _scenes_with(world: World, figures: Iterable[Figure]) -> set[SceneId | None]:
    return {world.scene_of(figure) for figure in figures}.intersection(world.scenes_in_play)


def _witnesses(world: World, event: Event[Any], scenes: set[SceneId | None]) -> Audience:
    """The event's audience in each of its scenes, as if the whole party were there."""
    named, readers, spotlit = event.named_figures(world), list[FigureId](), False
    for scene in (scene for scene in world.scenes_in_play if scene in scenes):
        there = [f.id for f in world.figures.values() if f.scene and world.scene_of(f) == scene]
        audience = event.audience(world.from_scene(scene))
        if audience is None:
            readers += [*there, *(f.id for f in named if f.scene == scene)]
            spotlit |= scene == world.shown
        else:
            readers += (key for key in audience if key in there or any(f.id == key for f in named))
    present = tuple(dict.fromkeys(readers))
    absent = tuple(figure.id for figure in world.figures.values() if world.is_elsewhere(figure))
    return InSpotlight(present, absent) if spotlit else present

"""What the players knew of figures, sides and scenes at each commit, and a reader limited to it.

It is derived from the history like the world is, so it holds for old campaigns too.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from tischrunde.engine import (
    ONLOOKER,
    Figure,
    FigureId,
    Reader,
    Request,
    SceneId,
    SideId,
    World,
    evolve,
)
from tischrunde.engine.records import possible_ids
from tischrunde.i18n import Name

F = TypeVar("F", bound=Figure)
SOMEONE = Name("Jemand", "Someone")


@dataclass(frozen=True)
class Knowledge(Generic[F]):
    figures: Mapping[FigureId, tuple[tuple[int, F], ...]] = field(default_factory=dict)
    """Each figure that has been seen: as it first was, and each time its `appearance` differed."""
    sides: Mapping[SideId, tuple[tuple[int, Name | None], ...]] = field(default_factory=dict)
    """The commits at which a side came into sight, was renamed in sight, or went out of sight."""
    scenes: Mapping[SceneId, Name] = field(default_factory=dict)
    """The name under which each scene was first shown."""

    def after(self, commit: int, before: World, world: World) -> Knowledge[F]:
        """This knowledge plus what a commit has shown, which led from `before` to `world`."""
        same_map = before.scenes is world.scenes and before.scenes_in_play == world.scenes_in_play
        if same_map and before.figures is world.figures and before.sides is world.sides:
            return self
        figures: dict[FigureId, Any] = {}
        for key, figure in world.figures.items():
            if same_map and before.figures.get(key) is figure:
                continue
            known = self.figures.get(key, ())
            unchanged = known and known[-1][1].appearance == figure.appearance
            if not unchanged and world.in_sight(figure):
                figures[key] = (*known, (commit, figure))
        sides, in_sight = {}, world.sides_seen_by(ONLOOKER)
        for side in world.sides:
            names = self.sides.get(side, ())
            if in_sight.get(side) != (names[-1][1] if names else None):
                sides[side] = (*names, (commit, in_sight.get(side)))
        new = (key for key in world.scenes_in_play if key and key not in self.scenes)
        scenes = {key: world.scenes[key].name for key in new}
        if not (figures or sides or scenes):
            return self
        return Knowledge(
            {**self.figures, **figures}, {**self.sides, **sides}, {**self.scenes, **scenes}
        )

    def figure(self, figure: FigureId, commit: int) -> F | None:
        """The figure as it had last been seen by the end of that commit."""
        sightings = reversed(self.figures.get(figure, ()))
        return next((seen for when, seen in sightings if when <= commit), None)

    def side(self, side: SideId, commit: int) -> Name | None:
        """The side's name, if it was in sight at the start or the end of that commit."""
        for when, name in reversed(self.sides.get(side, ())):
            if when < commit or (when == commit and name):
                return name
        return None


def stranger(figure: Figure) -> Figure:
    return evolve(figure.masked(), name=SOMEONE)


def with_strangers(view: World, world: World, request: Request[Any]) -> World:
    """The view, with a stand-in for each figure of the request that has gone out of its sight."""
    named = possible_ids(request)
    for key in [key for key in named if key in world.figures and key not in view.figures]:
        view = view.with_figure(evolve(stranger(world.figures[key]), at=None))
    return view


@dataclass(frozen=True)
class NotingReader(Reader):
    """A reader that notes which of the world's figures a line depends on."""

    asked_for: set[FigureId] = field(default_factory=set, kw_only=True)

    def figure(self, figure: FigureId) -> Any:
        self.asked_for.add(figure)
        return super().figure(figure)


@dataclass(frozen=True)
class PlayerReader(NotingReader):
    """A reader limited to what the players knew at one commit, and to their own figures."""

    knowledge: Knowledge[Any]
    commit: int

    def figure(self, figure: FigureId) -> Any:
        if self.viewer.plays(figure):
            return super().figure(figure)
        seen = self.knowledge.figure(figure, self.commit)
        return seen or stranger(super().figure(figure))

    def scene(self, scene: SceneId) -> Name | None:
        return self.knowledge.scenes.get(scene)

    def knows_side(self, side: SideId) -> bool:
        return self._side(side) is not None

    def side(self, side: SideId) -> Name:
        return self._side(side) or SOMEONE

    def _side(self, side: SideId) -> Name | None:
        if name := self.knowledge.side(side, self.commit):
            return name
        self.asked_for.update(self.viewer.figures)
        own = (self.world.figures.get(key) for key in self.viewer.figures)
        return self.world.sides[side] if any(f and f.side == side for f in own) else None

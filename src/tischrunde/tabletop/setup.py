"""The events that set the tables, name the sides, and prepare and show scenes."""

from typing import Any, Generic, TypeVar

from tischrunde.engine import (
    FOES,
    PARTY,
    Command,
    Event,
    Line,
    Reader,
    Scene,
    SceneId,
    SideId,
    World,
    evolve,
)
from tischrunde.engine.records import GameMasterEvent
from tischrunde.engine.scene import Position
from tischrunde.i18n import Name
from tischrunde.rulebook import BaseTables

T = TypeVar("T", bound=BaseTables)

FIRST_SIDES = {PARTY: Name("Reisegruppe", "Party"), FOES: Name("Feinde", "Enemies")}
TABLES_SINCE_2 = ("articles",)
"""The tables that version 1 of `TablesSet` lacks. They begin empty."""


class TablesSet(Event, Generic[T], kind="tables-set", version=2):
    tables: T

    @classmethod
    def upgrade(cls, data: dict[str, Any], version: int) -> dict[str, Any]:
        return {"tables": {**{name: {} for name in TABLES_SINCE_2}, **data["tables"]}}

    def apply(self, world: World) -> World:
        return world.replace(tables=self.tables.with_later_rulings())


class SideNamed(Event, kind="side-named"):
    side: SideId
    name: Name

    def apply(self, world: World) -> World:
        return world.replace(sides={**world.sides, self.side: self.name})


class ScenePrepared(GameMasterEvent, kind="scene-prepared"):
    scene: Scene

    def apply(self, world: World) -> World:
        return world.with_scene(self.scene)


class SceneCommand(Command):
    """The game master's command on a scene, which has to exist."""

    sender = "game master"
    scene: SceneId

    def check(self, world: World) -> None:
        world.scene_by_id(self.scene)


class SceneShown(Event, kind="scene-shown"):
    scene: SceneId
    name: Name | None = None
    """What it was called then, for the log to keep when it is renamed or deleted."""

    def apply(self, world: World) -> World:
        if (left := world.scene) and left.id != self.scene:
            party = {f.id: Position(f.hex, f.facing) for f in world.on_map if f.side == PARTY}
            world = world.with_scene(evolve(left, last_positions=party))
        apart = tuple(scene for scene in world.apart if scene != self.scene)
        return world.replace(shown=self.scene, apart=apart)

    def log_line(self, reader: Reader) -> Line | None:
        name = self.name or reader.scene(self.scene)
        return Line(title=name, heading=True) if name else None


def opening_events(tables: BaseTables) -> list[Event]:
    """The events that every campaign begins with."""
    return [TablesSet(tables), *(SideNamed(side, name) for side, name in FIRST_SIDES.items())]

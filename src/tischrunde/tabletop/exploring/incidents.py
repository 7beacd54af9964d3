"""Incidents wait in `World.incidents` and not in an open action, so they hold up nobody."""

from typing import ClassVar

from tischrunde.board import ObjectId
from tischrunde.engine import PARTY, Command, Figure, FigureId, Game, World
from tischrunde.engine.objects import Exit, Trap
from tischrunde.engine.records import GameMasterEvent
from tischrunde.engine.world import W
from tischrunde.engine.world.incident import Incident
from tischrunde.hexes import Hex
from tischrunde.i18n import Refusal


class IncidentOpened(GameMasterEvent, kind="incident-opened"):
    reveals = True
    incident: Incident

    def apply(self, world: World) -> World:
        return world.replace(incidents=tuple(dict.fromkeys((*world.incidents, self.incident))))


class IncidentClosed(GameMasterEvent, kind="incident-closed"):
    incident: Incident

    def apply(self, world: World) -> World:
        return world.replace(incidents=tuple(i for i in world.incidents if i != self.incident))


def find_incident(
    world: World, kind: str, figure: FigureId, key: ObjectId | None = None
) -> Incident | None:
    wanted = kind, figure, key
    return next((i for i in world.incidents if (i.kind, i.figure, i.object) == wanted), None)


def require_undecided(world: World, kind: str, figure: Figure, key: ObjectId | None = None) -> None:
    """Refuse to ask the game master the same thing twice."""
    if find_incident(world, kind, figure.id, key):
        raise Refusal("undecided", "{name} is waiting for the game master.", name=figure)


def traps_for(world: World, figure: Figure) -> dict[Hex, Trap]:
    """The traps that stop the figure. Only the party is a stranger to the hidden ones."""
    scene = world.scene
    if scene is None or not scene.fixtures:
        return {}
    armed = (trap for trap in scene.fixtures_of(Trap) if trap.armed)
    return {trap.at: trap for trap in armed if figure.side == PARTY or not trap.hidden}


def found_traps(world: World, figure: Figure) -> set[Hex]:
    """The hexes of those `traps_for` the figure that have been found."""
    return {at for at, trap in traps_for(world, figure).items() if not trap.hidden}


class Decision(Command[W]):
    """The game master's word on an incident of the kind that a subclass is `about`."""

    sender = "game master"
    about: ClassVar[str]
    figure: FigureId

    def incident(self, world: World) -> Incident:
        found = find_incident(world, self.about, self.figure, vars(self).get("object"))
        if found is None:
            raise Refusal("decided", "That has been decided already.")
        return found

    def check(self, world: W) -> None:
        self.incident(world)

    async def run(self, game: Game[W]) -> None:
        await IncidentClosed(self.incident(game.world))


def _still_stands(world: World, incident: Incident) -> bool:
    figure = world.figures.get(incident.figure)
    scene = world.scenes.get(figure.scene or "") if figure else None
    if figure is None or figure.at is None or scene is None or scene.board is None:
        return False
    match scene.fixtures.get(incident.object or ""):
        case Trap(armed=armed):
            return armed
        case Exit(at=at):
            return figure.up and scene.board.within_reach(figure.at, at)
    return incident.place is not None and incident.place[0] == scene.id


def moot_incidents(world: World) -> list[Incident]:
    """Those whose figure has left, or whose trap or exit no longer concerns it."""
    return [incident for incident in world.incidents if not _still_stands(world, incident)]


class CloseMootIncidents(Command, kind="close-moot-incidents"):
    sender = "rules"

    async def run(self, game: Game[World]) -> None:
        for incident in moot_incidents(game.world):
            await IncidentClosed(incident)

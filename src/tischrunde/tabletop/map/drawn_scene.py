"""Setting up a scene with its figures from a drawing."""

from collections.abc import Mapping
from typing import Any

from tischrunde.board import find_marks
from tischrunde.engine import FOES, PARTY, Event, Figure, Scene, evolve
from tischrunde.i18n import Name
from tischrunde.rulebook import BaseTables
from tischrunde.tabletop.figures.roster import FigureAdded
from tischrunde.tabletop.map.placement import EAST, WEST
from tischrunde.tabletop.setup import ScenePrepared, SceneShown, SideNamed, opening_events


def opening_with_scene(
    tables: BaseTables, scene: Scene, drawing: str, foes: Name, figures: Mapping[str, Figure]
) -> list[Event[Any]]:
    """The opening events of a campaign with one scene. `figures` go by their marks in `drawing`."""
    places = find_marks(drawing)
    events: list[Event[Any]] = [
        *opening_events(tables),
        SideNamed(FOES, foes),
        ScenePrepared(scene),
        SceneShown(scene.id),
    ]
    for number, (mark, figure) in enumerate(figures.items(), start=1):
        facing = EAST if figure.side == PARTY else WEST
        events.append(
            FigureAdded(
                evolve(figure, id=f"f{number}", scene=scene.id, at=places[mark], facing=facing)
            )
        )
    return events

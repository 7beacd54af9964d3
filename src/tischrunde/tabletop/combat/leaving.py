"""Fleeing and giving up."""

from tischrunde.engine import Figure, FigureEvent, Game, Line, Reader, World, evolve
from tischrunde.engine.objects import Exit
from tischrunde.i18n import Refusal, _
from tischrunde.tabletop.map.walking import contacts


def require_edge(world: World, figure: Figure) -> None:
    if not world.board.on_edge(figure.hex):
        if world.scene and world.scene.fixtures_of(Exit):
            raise Refusal("not-at-edge", "To flee, tap an exit or a hex at the edge of the map.")
        raise Refusal("not-at-edge", "To flee, tap a hex at the edge of the map.")
    if contacts(world, figure):
        raise Refusal("stopped", "A move ends next to an enemy.")


class Fled(FigureEvent, kind="fled"):
    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, at=None, trail=())

    def log_line(self, reader: Reader) -> Line:
        return Line(title=_("{name} flees", name=reader.name(self.figure)))


class Surrendered(FigureEvent, kind="surrendered"):
    surrendered: bool = True

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, surrendered=self.surrendered)

    def log_line(self, reader: Reader) -> Line | None:
        return (
            Line(title=_("{name} surrenders", name=reader.name(self.figure)))
            if self.surrendered
            else None
        )


async def release_characters(game: Game[World]) -> None:
    """After a fight, characters who gave up can act again. Creatures stay out of the next one."""
    for figure in game.world.on_map:
        if figure.surrendered and not figure.creature:
            await Surrendered(figure.id, surrendered=False)

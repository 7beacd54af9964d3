"""Whom the game master's dialogs offer."""

from tischrunde.engine import PARTY, FigureId, World
from tischrunde.wording import Name


def present(view: World) -> dict[FigureId, Name]:
    """The party, and whoever else is in the scene that is shown."""
    figures = view.figures.values()
    return {
        f.id: f.name for f in figures if f.approved and (f.side == PARTY or f.scene == view.shown)
    }

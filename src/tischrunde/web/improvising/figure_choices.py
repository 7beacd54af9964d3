"""The figures that the game master's dialogs offer."""

from tischrunde.engine import PARTY, FigureId, World
from tischrunde.i18n import Name


def present_figures(view: World) -> dict[FigureId, Name]:
    """The party, and after it whoever else is in the scene that is shown."""
    figures = sorted(view.figures.values(), key=lambda figure: figure.side != PARTY)
    return {
        f.id: f.name for f in figures if f.approved and (f.side == PARTY or f.scene == view.shown)
    }


def active_party(view: World) -> list[FigureId]:
    """The party's characters in the spotlight: whom a question to all goes to."""
    return [figure.id for figure in view.party_with() if not figure.creature]

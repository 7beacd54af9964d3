"""Unknown rows become known when one of the party has them."""

from collections.abc import Mapping

from tischrunde.engine import PARTY, FigureId, Line, Reader, World
from tischrunde.engine.records import GameMasterEvent
from tischrunde.engine.world.unknown_rows import rows_held
from tischrunde.i18n import Joined, Name, _
from tischrunde.rulebook.tables.secrets import with_rows_named_by


class RowsFound(GameMasterEvent, kind="rows-found"):
    rows: Mapping[str, tuple[FigureId, ...] | None]
    """As in `World.found`."""

    def apply(self, world: World) -> World:
        return world.replace(found={**world.found, **self.rows})


class UnknownSpellUsed(GameMasterEvent, kind="unknown-spell-used"):
    """Tells the game master the name that the events of a spell keep from the players."""

    figure: FigureId
    name: Name

    def log_line(self, reader: Reader) -> Line:
        title = Joined((reader.name(self.figure), self.name), ": ")
        return Line(title=title, detail=_("The players do not learn its name."))


def new_finds(world: World) -> RowsFound | None:
    """What each part of the party has come by, or learns from those who have joined it."""
    if not world.tables.unknown_rows:
        return None
    party = [f for f in world.figures.values() if f.side == PARTY and f.approved]
    found = dict(world.found)
    for scene in world.scenes_in_play:
        together = [figure for figure in party if world.scene_of(figure) == scene]
        present = {figure.id for figure in together}
        held = rows_held(world.tables, (f for f in together if not (f.secret or f.hidden)))
        told = (path for path, who in world.found.items() if who and present.intersection(who))
        for path in sorted(with_rows_named_by(world.tables, (*held, *told))):
            if (who := found.get(path, ())) is not None:
                found[path] = tuple(sorted(present.union(who))) if world.apart else None
    news = {path: who for path, who in found.items() if world.found.get(path, ()) != who}
    return RowsFound(news) if news else None

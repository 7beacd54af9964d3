"""Changing the rules in the middle of a campaign."""

from tischrunde.engine import Command, Event, Game, Line, Reader, World
from tischrunde.rulebook.changes import Change, applied, told
from tischrunde.wording import Joined, Refusal, _


class RulesChanged(Event, kind="rules-changed"):
    changes: tuple[Change, ...]

    def apply(self, world: World) -> World:
        return world.but(tables=applied(world.tables, self.changes))

    def tell(self, reader: Reader) -> Line | None:
        lines = told(self.changes, reader.world.tables)
        each = (Joined((t.what, Joined((t.before, t.after), " → ")), " ") for t in lines)
        return Line(title=_("The rules change"), text=Joined(each, " · "))


class ChangeRules(Command[World], kind="change-rules"):
    sender = "game master"
    changes: tuple[Change, ...]

    def check(self, world: World) -> None:
        if not self.changes:
            raise Refusal("no-change", "That changes nothing.")
        applied(world.tables, self.changes)

    async def run(self, game: Game[World]) -> None:
        await RulesChanged(self.changes)

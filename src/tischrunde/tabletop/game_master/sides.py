"""Adding and renaming sides."""

from tischrunde.engine import Command, Game, SideId, World, check_name
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.setup import SideNamed

MAX_SIDES = 8


class NameSide(Command, kind="name-side"):
    """Rename a side, or without `side` add one, which joins a fight at the next initiative."""

    sender = "game master"
    name: str
    side: SideId | None = None

    def check(self, world: World) -> None:
        check_name(self.name)
        if self.side is not None:
            world.side_name(self.side)
        elif len(world.sides) >= MAX_SIDES:
            raise Refusal(
                "too-many-sides", "There can be {most} sides. Rename one.", most=MAX_SIDES
            )

    async def run(self, game: Game[World]) -> None:
        await SideNamed(self.side or game.fresh_id(), Name(self.name.strip(), self.name.strip()))

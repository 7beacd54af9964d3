"""People: figures who need only a name, and have everyday values until those matter."""

import re

from tischrunde.engine import (
    Attitude,
    Command,
    Figure,
    FigureEvent,
    FigureId,
    Game,
    SideId,
    World,
    check_name,
    evolve,
)
from tischrunde.engine.validation import MAX_NAME_LENGTH, check_length
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.figures.bestiary import MAX_AT_ONCE, AddToScene, distinct_names
from tischrunde.tabletop.game_master.sides import check_side, side_for
from tischrunde.tabletop.typed_text import as_typed, list_entries

WITH_ROLE = re.compile(r"(.*)\(([^()]*)\)")


def read_people(text: str) -> list[tuple[Name, Name | None]]:
    """The names and roles in a list such as "Odila (mayor), Jasper". Refuses a bad list."""
    people = []
    for entry in list_entries(text):
        found = WITH_ROLE.fullmatch(entry)
        name, role = (part.strip() for part in (found.groups() if found else (entry, "")))
        check_name(name)
        check_length(MAX_NAME_LENGTH, role)
        people.append((Name(name, name), Name(role, role) if role else None))
    if not 1 <= len(people) <= MAX_AT_ONCE:
        raise Refusal(
            "bad-name", "Name 1 to {most} people, with commas or one to a line.", most=MAX_AT_ONCE
        )
    return people


class AddPeople(AddToScene[World], kind="add-people"):
    """Add the people in `names`, such as "Odila (mayor), Jasper". Their values are secret.

    They join `side`, or else one with this `attitude`.
    """

    names: str
    attitude: Attitude = Attitude.NEUTRAL
    side: SideId | None = None
    hidden: bool = False

    def check(self, world: World) -> None:
        super().check(world)
        read_people(self.names)
        check_side(world, self.side, self.attitude, self.scene or world.shown)

    async def run(self, game: Game[World]) -> None:
        side = await side_for(game, self.side, self.attitude, self.scene or game.world.shown)
        for name, role in read_people(self.names):
            person = game.world.ordinary_person(distinct_names(game.world, name, 1)[0])
            await self.add_in_view(
                game,
                evolve(
                    person, role=role, side=side, creature=True, hidden=self.hidden, secret=True
                ),
            )


class FigureRenamed(FigureEvent, kind="figure-renamed"):
    name: Name
    role: Name | None

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, name=self.name, role=self.role)


class RenameFigure(Command, kind="rename-figure"):
    """Give a figure another name. Without `role` it keeps its role, and an empty one drops it."""

    sender = "game master"
    figure: FigureId
    name: str
    role: str | None = None

    def check(self, world: World) -> None:
        world.figure(self.figure)
        check_name(self.name)
        check_length(MAX_NAME_LENGTH, (self.role or "").strip())

    async def run(self, game: Game[World]) -> None:
        figure = game.world.figures[self.figure]
        role = figure.role
        if self.role is not None:
            role = as_typed(self.role, role) if self.role.strip() else None
        await FigureRenamed(self.figure, as_typed(self.name, figure.name), role)

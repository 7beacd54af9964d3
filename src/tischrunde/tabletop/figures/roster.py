"""Bringing figures to the table, changing them and taking them away."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from tischrunde.engine import (
    Command,
    Event,
    Figure,
    FigureCommand,
    FigureEvent,
    FigureId,
    Game,
    Line,
    Order,
    PrivateFigureEvent,
    Reader,
    SceneId,
    World,
    check_known,
    evolve,
)
from tischrunde.i18n import Localizable, Refusal, Signed, _
from tischrunde.tabletop.combat.awareness import alert
from tischrunde.tabletop.figures.conditions import check_condition
from tischrunde.tabletop.inventory.piles import with_own_things
from tischrunde.tabletop.map.placement import Placed, arrival_place

F = TypeVar("F", bound=Figure)

MAX_COMPANIONS = 20
DECIDED_AT_THE_TABLE = (
    *("id", "side", "creature", "approved", "master", "scene", "at", "trail"),
    *("switched_off", "hidden", "secret", "veiled", "unaware", "role"),
)
MAX_STORY_LENGTH = 5_000
STORY = {
    "biography": _("Biography"),
    "motives": _("Motives"),
    "quirks": _("Quirks"),
    "conflicts": _("Inner conflicts"),
    "wishes": _("Wishes"),
}


def check_story(story: Mapping[str, str]) -> None:
    check_known(STORY, *story)
    for heading, words in story.items():
        if len(words) > MAX_STORY_LENGTH:
            raise Refusal(
                "long-story",
                "“{heading}” is too long. Use at most {most} characters.",
                heading=STORY[heading],
                most=MAX_STORY_LENGTH,
            )


class FigureAdded(Event, Generic[F], kind="figure-added"):
    added: F
    copy_of: FigureId | None = None

    def apply(self, world: World) -> World:
        if former := world.former_values.get(self.copy_of or ""):
            world = world.replace(former_values={**world.former_values, self.added.id: former})
        if note := world.notes.get(self.copy_of or ""):
            world = world.replace(notes={**world.notes, self.added.id: note})
        if stall := world.stalls.get(self.copy_of or ""):
            world = world.with_stall(self.added.id, evolve(stall, discount=0))
        return world.with_figure(self.added)

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return world.audience_of(self.added.id)

    def log_line(self, reader: Reader) -> Line | None:
        if self.added.creature:
            return None
        name = reader.name(self.added.id)
        if not self.added.approved:
            return Line(title=_("{name} is waiting for the game master’s approval", name=name))
        return Line(title=_("{name} joins the party", name=name))


class Edited(Event, Generic[F], kind="edited"):
    figure: FigureId
    edited: F

    def apply(self, world: World) -> World:
        companions = (f for f in world.figures.values() if f.master == self.figure)
        moved = {f.id: evolve(f, side=self.edited.side) for f in companions}
        return world.replace(figures={**world.figures, **moved, self.figure: self.edited})

    def log_line(self, reader: Reader) -> Line | None:
        if not reader.knows(self.figure):
            return None
        return Line(title=_("The game master changes {name}", name=reader.name(self.figure)))


class Approved(FigureEvent, kind="approved"):
    def changed(self, figure: Figure) -> Figure:
        return evolve(figure.without_review(), approved=True)

    def log_line(self, reader: Reader) -> Line:
        return Line(title=self.recap_line(reader))

    def recap_line(self, reader: Reader) -> Localizable:
        return _("{name} joins the party", name=reader.name(self.figure))


class StoryWritten(FigureEvent, kind="story-written"):
    story: Mapping[str, str]

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, story=self.story)

    def audience(self, world: World) -> tuple[FigureId]:
        return (self.figure,)


class FigureRemoved(Event, kind="figure-removed"):
    figure: FigureId

    def apply(self, world: World) -> World:
        staying = {
            key: evolve(f, master=None) if f.master == self.figure else f
            for key, f in world.figures.items()
            if key != self.figure
        }
        if self.figure not in world.unplayed:
            world = world.with_unplayed_stall(self.figure, None)
        elif self.figure in world.stalls:  # It comes back in a fresh copy of its scene.
            world = world.with_played_stall(self.figure, None)
        world = world.with_stall(self.figure, None).without_notes(self.figure)
        return world.replace(
            figures=staying,
            mounts={r: m for r, m in world.mounts.items() if self.figure not in (r, m)},
            leaders={f: to for f, to in world.leaders.items() if self.figure not in (f, to)},
            departed={**world.departed, self.figure: world.figures[self.figure]},
            fight=world.fight and world.fight.restricted_to(staying),
        )

    def log_line(self, reader: Reader) -> Line:
        return Line(title=_("{name} leaves the table", name=reader.name(self.figure)))


class HealthSet(PrivateFigureEvent, kind="health-set"):
    health: int
    change: int

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, health=self.health)

    def private_line(self, reader: Reader) -> Line:
        name, change = reader.name(self.figure), Signed(self.change)
        return Line(
            title=_("The game master changes {name}", name=name),
            text=_("{change}, now {value}", change=change, value=self.health),
            pop=(self.figure, change),
        )


class OrderGiven(FigureEvent, kind="order-given"):
    reaction: str
    order: Order

    def changed(self, figure: Figure) -> Figure:
        orders = {**figure.orders, self.reaction: self.order}
        return evolve(figure, orders=orders)


def check_newcomer(world: World, figure: Figure) -> None:
    """Refuse a figure from outside whose values, story, orders or conditions are invalid."""
    figure.check(world.tables)
    check_story(figure.story)
    check_known(figure.reactions, *figure.orders)
    check_known(world.tables.wares, *figure.lights, figure.lit)
    for condition in figure.conditions:
        check_condition(figure, condition)


def in_place_of(place: Figure, newcomer: F) -> F:
    """The newcomer, with its id, place and the game master's settings taken from `place`."""
    return evolve(
        newcomer.without_review(),
        health=min(newcomer.health, newcomer.max_health),
        **{name: getattr(place, name) for name in DECIDED_AT_THE_TABLE},
    )


class AddCharacter(Command, Generic[F], kind="add-character"):
    """Add a character, which its sender then plays. With `overrule` it needs no approval."""

    sender = "anyone"
    character: F
    companions: tuple[F, ...] = ()

    def check(self, world: World) -> None:
        most = MAX_COMPANIONS if self.character.keeps_companions else 0
        if len(self.companions) > most:
            raise Refusal(
                "too-many-companions", "A character brings at most {most} companions.", most=most
            )
        for figure in (self.character, *self.companions):
            check_newcomer(world, figure)

    async def run(self, game: Game[World]) -> None:
        master = await self._add(game, self.character, None)
        for companion in self.companions:
            await self._add(game, companion, master)

    async def _add(self, game: Game[World], newcomer: Figure, master: FigureId | None) -> FigureId:
        place = Figure(
            id=game.fresh_id(),
            name=newcomer.name,
            health=1,
            max_health=1,
            creature=master is not None,
            approved=self.overrule,
            master=master,
        )
        await FigureAdded(in_place_of(place, await with_own_things(game, newcomer)))
        if place.approved:
            await arrive(game, place.id)
        return place.id


def waiting_with(world: World, figure: FigureId) -> list[FigureId]:
    """The figure, and the companions that it has brought and that are not yet approved."""
    return [
        figure,
        *(f.id for f in world.figures.values() if f.master == figure and not f.approved),
    ]


async def arrive(game: Game[World], figure: FigureId, scene: SceneId | None = None) -> None:
    """Put a newcomer beside its friends, if the scene, or else the one shown, has room on a map."""
    there = game.world.replace(shown=scene) if scene else game.world
    if place := arrival_place(there, there.figures[figure]):
        await Placed(figure, there.shown, *place)
    elif there.shown:
        await Placed(figure, there.shown, None, there.figures[figure].facing)


class Approve(FigureCommand, kind="approve"):
    """Approve a new character. It is refused while a roll that would change it is open."""

    sender = "game master"

    def check(self, world: World) -> None:
        if (figure := world.figure(self.figure)).approved:
            raise Refusal("approved", "{name} has already been approved.", name=figure)

    async def run(self, game: Game[World]) -> None:
        for figure in waiting_with(game.world, self.figure):
            await Approved(figure)
            if game.world.figures[figure].at is None:
                await arrive(game, figure)


class WriteStory(Command, kind="write-story"):
    figure: FigureId
    story: Mapping[str, str]

    def check(self, world: World) -> None:
        world.figure(self.figure)
        check_story(self.story)

    async def run(self, game: Game[World]) -> None:
        await StoryWritten(self.figure, {key: words for key, words in self.story.items() if words})


class RemoveFigure(FigureCommand, kind="remove-figure"):
    sender = "game master"

    def check(self, world: World) -> None:
        world.figure(self.figure)

    async def run(self, game: Game[World]) -> None:
        for figure in waiting_with(game.world, self.figure):
            await FigureRemoved(figure)


class SetHealth(Command, kind="set-health"):
    sender = "game master"
    figure: FigureId
    health: int

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        if not -999 <= self.health <= figure.max_health:
            raise Refusal(
                "bad-health",
                "{name} can have between −999 and {most}.",
                name=figure,
                most=figure.max_health,
            )

    async def run(self, game: Game[World]) -> None:
        before = game.world.figures[self.figure]
        await HealthSet(self.figure, self.health, self.health - before.health)
        if game.world.fight and self.health < before.health:
            await alert(game, self.figure)


class GiveOrder(Command, kind="give-order"):
    """Set a standing order, so that the table need not ask about a reaction each time."""

    figure: FigureId
    reaction: str
    order: Order

    def check(self, world: World) -> None:
        if self.reaction not in world.figure(self.figure).reactions:
            raise Refusal("no-such-option", "That is not one of the options.")

    async def run(self, game: Game[World]) -> None:
        await OrderGiven(self.figure, self.reaction, self.order)

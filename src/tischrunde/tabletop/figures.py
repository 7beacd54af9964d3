"""Bringing figures to the table, changing them and taking them away."""

from typing import Generic, TypeVar

from tischrunde.engine import (
    PARTY,
    Command,
    Event,
    Figure,
    FigureId,
    Game,
    Line,
    Order,
    Reader,
    World,
    evolve,
)
from tischrunde.tabletop.placing import Placed, arrival
from tischrunde.wording import Refusal, Signed, _

F = TypeVar("F", bound=Figure)


class FigureAdded(Event, Generic[F], kind="figure-added"):
    added: F

    def apply(self, world: World) -> World:
        return world.with_figure(self.added)

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return world.audience_of(self.added.id)

    def tell(self, reader: Reader) -> Line | None:
        if self.added.creature:
            return None
        return Line(title=_("{name} joins the party", name=reader.name(self.added.id)))


class FigureRemoved(Event, kind="figure-removed"):
    figure: FigureId

    def apply(self, world: World) -> World:
        staying = {key: f for key, f in world.figures.items() if key != self.figure}
        return world.but(
            figures=staying,
            departed={**world.departed, self.figure: world.figures[self.figure]},
            fight=world.fight and world.fight.among(staying),
        )

    def tell(self, reader: Reader) -> Line:
        return Line(title=_("{name} leaves the table", name=reader.name(self.figure)))


class HealthSet(Event, kind="health-set"):
    figure: FigureId
    health: int
    change: int

    def apply(self, world: World) -> World:
        return world.with_figure(evolve(world.figures[self.figure], health=self.health))

    def tell(self, reader: Reader) -> Line | None:
        if not reader.knows(self.figure):
            return None
        name, change = reader.name(self.figure), Signed(self.change)
        return Line(
            title=_("The game master changes {name}", name=name),
            text=_("{change}, now {value}", change=change, value=self.health),
            pop=(self.figure, change),
        )


class OrderGiven(Event, kind="order-given"):
    figure: FigureId
    reaction: str
    order: Order

    def apply(self, world: World) -> World:
        figure = world.figures[self.figure]
        orders = {**figure.orders, self.reaction: self.order}
        return world.with_figure(evolve(figure, orders=orders))


class AddCharacter(Command, Generic[F], kind="add-character"):
    """Whoever sends it plays the character."""

    sender = "anyone"
    character: F

    def check(self, world: World) -> None:
        self.character.check(world.tables)

    async def run(self, game: Game[World]) -> None:
        figure = evolve(
            self.character,
            id=game.fresh_id(),
            side=PARTY,
            creature=False,
            health=min(self.character.health, self.character.max_health),
            scene=None,
            at=None,
            trail=(),
            hidden=False,
            secret=False,
            veiled=False,
        )
        await FigureAdded(figure)
        if place := arrival(game.world, PARTY):
            await Placed(figure.id, game.world.shown, *place)


class RemoveFigure(Command, kind="remove-figure"):
    sender = "game master"
    figure: FigureId

    @property
    def occupies(self) -> str:
        return self.figure

    def check(self, world: World) -> None:
        world.figure(self.figure)

    async def run(self, game: Game[World]) -> None:
        await FigureRemoved(self.figure)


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

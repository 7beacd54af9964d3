"""Taking what is laid out in a scene, and sharing its money."""

from decimal import Decimal

from tischrunde.engine import (
    ONLOOKER,
    PARTY,
    Command,
    Event,
    Figure,
    FigureId,
    Game,
    Line,
    Pile,
    Reader,
    SceneId,
    ThingId,
    World,
)
from tischrunde.i18n import Joined, Localizable, Money, Refusal, _
from tischrunde.tabletop.inventory import amounts, piles
from tischrunde.tabletop.inventory.treasure import NOTHING, no_longer_there, part_of, with_treasure

SMALLEST_SHARE = Decimal("0.01")


def laid_out_near(world: World, figure: Figure) -> Pile:
    scene = world.scenes.get(figure.scene or "")
    return scene.laid_out if scene else NOTHING


class TreasureTaken(Event, kind="treasure-taken"):
    figure: FigureId
    scene: SceneId
    pile: Pile

    def apply(self, world: World) -> World:
        taker = piles.add_pile(world.figures[self.figure], self.pile)
        return with_treasure(world, self.scene, laid_out=-self.pile).with_figure(taker)

    def log_line(self, reader: Reader) -> Line:
        title = _("{name} takes", name=reader.name(self.figure))
        return Line(title=title, text=piles.pile_text(reader, self.pile))


class TakeTreasure(Command, kind="take-treasure"):
    """Take pieces or money of what is laid out where the figure is."""

    figure: FigureId
    item: str | None = None
    count: int = 1
    money: Decimal = amounts.NO_MONEY
    thing: ThingId | None = None

    def pile(self, world: World) -> Pile:
        whole = laid_out_near(world, world.figure(self.figure))
        return part_of(whole, self.item, self.thing, self.count, self.money)

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        piles.check_room_for(figure, self.pile(world))
        if not self.overrule:
            amounts.check_can_trade(world, figure)

    async def run(self, game: Game[World]) -> None:
        scene = game.world.figures[self.figure].scene
        assert scene
        await TreasureTaken(self.figure, scene, self.pile(game.world))

    def petition_text(self, view: World) -> Localizable:
        what = piles.pile_text(Reader(view, ONLOOKER), self.pile(view))
        return _("{name} wants to collect: {what}", name=view.figure(self.figure), what=what)


def sharers(world: World, scene: SceneId | None) -> list[Figure]:
    """The living characters of the party there. One who hides is left out, lest it show."""
    party = (f for f in world.figures.values() if f.side == PARTY and f.scene == scene)
    characters = (f for f in party if f.approved and not f.creature and not f.hidden)
    return [figure for figure in characters if not world.is_dead(figure.id)]


def even_share(money: Decimal, heads: int) -> Decimal:
    """An exact share if hundredths give one, and else whole silver pieces."""
    if not heads:
        return amounts.NO_MONEY
    return money // heads if money % (heads * SMALLEST_SHARE) else money / heads


class MoneyShared(Event, kind="money-shared"):
    scene: SceneId
    among: tuple[FigureId, ...]
    share: Decimal

    def apply(self, world: World) -> World:
        for key in self.among:
            world = world.with_figure(amounts.add_items(world.figures[key], {}, self.share))
        return with_treasure(world, self.scene, laid_out=-self._whole)

    @property
    def _whole(self) -> Pile:
        return Pile(money=self.share * len(self.among))

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return world.audience_of(*self.among)

    def log_line(self, reader: Reader) -> Line:
        names = Joined(map(reader.name, self.among))
        return Line(
            title=_("The party shares {money}", money=Money(self._whole.money)),
            text=_("{share} each for {names}", share=Money(self.share), names=names),
        )


class ShareMoney(Command, kind="share-money"):
    """Share the money that is laid out where the figure is. What does not divide stays there."""

    figure: FigureId

    def shared(self, world: World) -> MoneyShared:
        figure = world.figure(self.figure)
        money, among = laid_out_near(world, figure).money, sharers(world, figure.scene)
        if not money or figure.scene is None:
            raise no_longer_there()
        if not (share := even_share(money, len(among))):
            raise Refusal(
                "no-even-share",
                "{money} cannot be shared evenly among {heads}. Somebody can take it.",
                money=Money(money),
                heads=len(among),
            )
        return MoneyShared(figure.scene, tuple(sharer.id for sharer in among), share)

    def check(self, world: World) -> None:
        shared = self.shared(world)
        for key in shared.among:
            amounts.check_purse_limit(world.figures[key], shared.share)
        if not self.overrule:
            amounts.check_can_trade(world, world.figures[self.figure])

    async def run(self, game: Game[World]) -> None:
        await self.shared(game.world)

    def petition_text(self, view: World) -> Localizable:
        return _("{name} wants to share the money", name=view.figure(self.figure))

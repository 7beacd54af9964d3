"""Taking things out of an open container, putting them in, and laying them out for all."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Self

from tischrunde.board import ObjectId
from tischrunde.engine import (
    ONLOOKER,
    PARTY,
    Figure,
    FigureId,
    Game,
    Line,
    Offer,
    Pile,
    Reader,
    ThingId,
    World,
)
from tischrunde.engine.objects import AnyObject, Container
from tischrunde.engine.world import W
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.tabletop.inventory import amounts, piles
from tischrunde.tabletop.inventory.light import put_out_without_lamp
from tischrunde.tabletop.inventory.treasure import ContentsLaidOut, check_room_in, part_of
from tischrunde.tabletop.objects.events import ObjectEvent, store, witness
from tischrunde.tabletop.objects.handling import Handling, unsuited
from tischrunde.tabletop.objects.validation import check_contents
from tischrunde.tabletop.objects.wording import label


def open_container(thing: AnyObject) -> Container:
    if not isinstance(thing, Container):
        raise unsuited(thing)
    if not thing.open:
        raise Refusal("not-open", "{object}: open it first.", object=label(thing))
    return thing


def _all_inside(thing: AnyObject) -> Pile:
    if not (contents := open_container(thing).contents):
        raise Refusal("nothing-there", "{object}: there is nothing inside.", object=label(thing))
    return contents


def _text(world: World, pile: Pile) -> Localizable:
    return piles.pile_text(Reader(world, ONLOOKER), pile)


class _ContentsMoved(ObjectEvent):
    container: ObjectId
    pile: Pile

    def _with_figure_gaining(self, world: World, pile: Pile) -> World:
        scene = world.scenes[self.scene]
        old = scene.fixtures[self.container]
        assert isinstance(old, Container)
        scene = scene.with_played(replace(old, contents=old.contents - pile))
        return world.with_scene(scene).with_figure(piles.add_pile(world.figures[self.figure], pile))

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return piles.audience_of_things(world, self.figure)


class TakenOut(_ContentsMoved, kind="taken-out"):
    def apply(self, world: World) -> World:
        return self._with_figure_gaining(world, self.pile)

    def log_line(self, reader: Reader) -> Line:
        title = _("{name} takes", name=reader.name(self.figure))
        line = piles.gain_line(reader, title, self.figure, self.pile)
        return replace(line, detail=self.what.label)

    def recap_line(self, reader: Reader) -> Localizable | None:
        taker, found = reader.figure(self.figure), piles.pile_text(reader, self.pile)
        return _("{name} finds: {what}.", name=taker, what=found) if taker.side == PARTY else None


class PutInside(_ContentsMoved, kind="put-inside"):
    def apply(self, world: World) -> World:
        return self._with_figure_gaining(world, -self.pile)

    def log_line(self, reader: Reader) -> Line:
        title = _putting(reader.name(self.figure), self.what.in_sentence)
        return Line(title=title, text=piles.pile_text(reader, self.pile))


def _putting(name: Localizable, what: Localizable) -> Localizable:
    return _("{name} puts into {what}", name=name, what=what)


@dataclass(frozen=True)
class Portion:
    """Pieces of a ware or of a thing, or money."""

    item: str | None = None
    thing: ThingId | None = None
    count: int = 1
    money: Decimal = amounts.NO_MONEY

    def of(self, pile: Pile) -> Pile:
        return part_of(pile, self.item, self.thing, self.count, self.money)


def _portions(pile: Pile) -> list[Portion]:
    return [Portion(**piles.naming(entry)) for _key, entry in piles.entries(pile)]


class TakeOut(Handling[W]):
    """Take a portion out of an open container, or else everything."""

    order = 5
    portion: Portion | None = None

    @classmethod
    def options(cls, view: W, figure: Figure, thing: AnyObject) -> Iterator[Self]:
        if isinstance(thing, Container) and thing.open and thing.contents:
            yield cls(figure.id, thing.id)
            if len(portions := _portions(thing.contents)) > 1:
                yield from (cls(figure.id, thing.id, portion) for portion in portions)

    def pile(self, world: W) -> Pile:
        contents = _all_inside(self.thing(world))
        return self.portion.of(contents) if self.portion else contents

    def check_handling(self, world: W, figure: Figure, thing: AnyObject) -> None:
        piles.check_room_for(figure, self.pile(world))
        if not self.overrule:
            amounts.check_approved(figure)

    async def handle(self, game: Game[W]) -> None:
        seen = witness(game.world, self.figure, self.thing(game.world))
        await TakenOut(*seen, self.object, self.pile(game.world))

    def words(self, world: W) -> Offer:
        what = _text(world, self.pile(world))
        title = Joined((_("{name} takes", name=world.figure(self.figure)), what), ": ")
        if self.portion:
            text = _("Take: {what}", what=what)
            return Offer(label=text, command=self, title=title, group=_("Take"))
        text = _("Walk there and take all") if self.path else _("Take all")
        return Offer(label=text, command=self, title=title, detail=what)


class PutIn(Handling[W]):
    """Put something of the figure's own into an open container."""

    order = 50
    portion: Portion

    @classmethod
    def options(cls, view: W, figure: Figure, thing: AnyObject) -> Iterator[Self]:
        if isinstance(thing, Container) and thing.open:
            portions = _portions(piles.carried_by(figure))
            yield from (cls(figure.id, thing.id, portion) for portion in portions)

    def pile(self, world: W) -> Pile:
        return self.portion.of(piles.carried_by(world.figure(self.figure)))

    def check_handling(self, world: W, figure: Figure, thing: AnyObject) -> None:
        check_contents(world, open_container(thing).contents + self.pile(world))
        if not self.overrule:
            amounts.check_approved(figure)

    async def handle(self, game: Game[W]) -> None:
        seen = witness(game.world, self.figure, self.thing(game.world))
        await PutInside(*seen, self.object, self.pile(game.world))
        await put_out_without_lamp(game, self.figure)

    def words(self, world: W) -> Offer:
        what = _text(world, self.pile(world))
        return Offer(
            label=_("Put in: {what}", what=what),
            command=self,
            title=Joined((_putting(world.figure(self.figure), self.what(world)), what), ": "),
            group=_("Put in"),
            minor=True,
        )


class LayOutContents(Handling[W]):
    """Empty a container for all in the scene, who then share and take as from any treasure."""

    order = 6

    @classmethod
    def options(cls, view: W, figure: Figure, thing: AnyObject) -> Iterator[Self]:
        if isinstance(thing, Container) and thing.open and thing.contents and not view.fight:
            yield cls(figure.id, thing.id)

    def check_handling(self, world: W, figure: Figure, thing: AnyObject) -> None:
        check_room_in(world.find_object(thing.id)[0], _all_inside(thing))
        if not self.overrule:
            amounts.check_can_trade(world, figure)

    async def handle(self, game: Game[W]) -> None:
        scene, thing = game.world.find_object(self.object)
        pile = _all_inside(thing)
        await store(game, self.figure, replace(open_container(thing), contents=Pile()))
        await ContentsLaidOut(scene.id, pile, witnessed=True)

    def words(self, world: W) -> Offer:
        title = _("{name} empties {what}", name=world.figure(self.figure), what=self.what(world))
        detail = _("Everyone here can then take from it, and share the money.")
        return Offer(label=_("Lay out for all"), command=self, title=title, detail=detail)

"""Torches and lamps. A piece leaves the pack when it is lit, and keeps what is left of it."""

from collections.abc import Mapping

from tischrunde.engine import (
    Command,
    Figure,
    FigureEvent,
    FigureId,
    Game,
    Line,
    PrivateFigureEvent,
    Reader,
    Waivable,
    World,
    evolve,
)
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.rulebook import BaseTables, Good
from tischrunde.tabletop.clock import Span
from tischrunde.tabletop.inventory.amounts import check_owned, count_text


def fuel(tables: BaseTables, item: str | None) -> Good | None:
    ware = tables.wares.get(item or "")
    return ware if isinstance(ware, Good) and ware.burns else None


def light_text(tables: BaseTables, figure: Figure) -> Localizable | None:
    """What the figure has burning, and for how long yet."""
    if figure.lit is None:
        return None
    ware, left = tables.wares.get(figure.lit), figure.lights.get(figure.lit)
    if ware and left:
        return _("{ware}, {span} left", ware=ware, span=Span(left))
    return _("carries a light")


def items_with_begun_lights(tables: BaseTables, figure: Figure) -> Mapping[str, int]:
    """The figure's items, with each begun torch or oil as one more piece."""
    if not figure.lights:
        return figure.items
    begun = {key: figure.items.get(key, 0) + 1 for key in figure.lights if key in tables.wares}
    return {**figure.items, **begun}


def _with_light(figure: Figure, item: str, begun: int, left: int, *, lit: bool) -> Figure:
    lights: Mapping[str, int] = {**figure.lights, item: left}
    return evolve(
        figure.with_items(item, -begun),
        lights={key: minutes for key, minutes in lights.items() if minutes},
        lit=item if lit else None,
    )


class LightLit(FigureEvent, kind="light-lit"):
    item: str
    begun: int
    left: int

    def changed(self, figure: Figure) -> Figure:
        return _with_light(figure, self.item, self.begun, self.left, lit=True)

    def log_line(self, reader: Reader) -> Line:
        title = _("{name} makes light", name=reader.name(self.figure))
        return Line(title=title, text=Joined((reader.ware(self.item), Span(self.left)), " · "))


class LightPutOut(FigureEvent, kind="light-put-out"):
    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, lit=None)

    def log_line(self, reader: Reader) -> Line:
        return Line(text=_("{name} puts the light out.", name=reader.name(self.figure)))


class LightDiscarded(FigureEvent, kind="light-discarded"):
    item: str

    def changed(self, figure: Figure) -> Figure:
        lights = {key: minutes for key, minutes in figure.lights.items() if key != self.item}
        lit = None if figure.lit == self.item else figure.lit
        return evolve(figure, lights=lights, lit=lit)

    def log_line(self, reader: Reader) -> Line:
        name, ware = reader.name(self.figure), reader.ware(self.item)
        return Line(text=_("{name} throws away what is left of: {ware}", name=name, ware=ware))


class LightBurned(PrivateFigureEvent, kind="light-burned"):
    item: str
    begun: int
    """How many more pieces were lit."""
    left: int

    def changed(self, figure: Figure) -> Figure:
        return _with_light(figure, self.item, self.begun, self.left, lit=self.left > 0)

    def private_line(self, reader: Reader) -> Line:
        more = _("lights {lot}", lot=count_text(reader.ware(self.item), self.begun))
        state = (
            _("light for another {span}", span=Span(self.left))
            if self.left
            else _("the light goes out")
        )
        summary = Joined((more if self.begun else None, state))
        return Line(
            text=Joined((reader.name(self.figure), summary), ": "), tone="" if self.left else "bad"
        )


def burned(tables: BaseTables, figure: Figure, minutes: int) -> LightBurned | None:
    """The event for burning so long. Each piece is lit from the last, while there are any."""
    if figure.lit is None:
        return None
    left, begun = figure.lights.get(figure.lit, 0) - minutes, 0
    if left <= 0 and (good := fuel(tables, figure.lit)):
        begun = min(figure.items.get(good.key, 0), -left // good.burns + 1)
        left += begun * good.burns
    return LightBurned(figure.id, figure.lit, begun, max(0, left))


async def put_out_without_lamp(game: Game[World], figure: FigureId) -> None:
    """Put the figure's light out if it no longer has the lamp that it burns in."""
    own = game.world.figures[figure]
    good = fuel(game.world.tables, own.lit)
    if good and good.burns_in and good.burns_in not in own.items:
        await LightPutOut(figure)


class Light(Command, kind="light"):
    """Light a torch or lamp, a begun one first. Any other light of the figure goes out."""

    figure: FigureId
    item: str

    def check(self, world: World) -> None:
        figure, good = world.figure(self.figure), fuel(world.tables, self.item)
        if good is None:
            raise Refusal("no-fuel", "That gives no light.")
        if figure.lit == self.item:
            raise Refusal("no-change", "That would change nothing.")
        if self.item not in figure.lights:
            check_owned(world, figure, self.item, 1)
        if good.burns_in and good.burns_in not in figure.items:
            lamp = world.tables.wares[good.burns_in]
            raise Refusal("no-lamp", "{ware} burns only with: {lamp}.", ware=good, lamp=lamp)
        if not figure.up and not self.overrule:
            raise Waivable("out", "{name} is out of action and cannot do that.", name=figure)

    async def run(self, game: Game[World]) -> None:
        left = game.world.figures[self.figure].lights.get(self.item)
        good = fuel(game.world.tables, self.item)
        assert good
        await LightLit(self.figure, self.item, 0 if left else 1, left or good.burns)

    def petition_text(self, view: World) -> Localizable:
        what = view.tables.wares.get(self.item, self.item)
        return _("{name} wants to light: {what}", name=view.figure(self.figure), what=what)


class PutOut(Command, kind="put-out"):
    figure: FigureId

    def check(self, world: World) -> None:
        if world.figure(self.figure).lit is None:
            raise Refusal("no-change", "That would change nothing.")

    async def run(self, game: Game[World]) -> None:
        await LightPutOut(self.figure)


class DiscardLight(Command, kind="discard-light"):
    """Throw away a begun torch or oil, which cannot be sold or handed over."""

    figure: FigureId
    item: str

    def check(self, world: World) -> None:
        if self.item not in world.figure(self.figure).lights:
            raise Refusal("not-begun", "Nothing of that has been begun.")

    async def run(self, game: Game[World]) -> None:
        await LightDiscarded(self.figure, self.item)

"""Putting armour and shields on and taking them off, between fights. § none: our ruling"""

from tischrunde.engine import Command, FigureCommand, FigureEvent, Game, Line, Reader, evolve
from tischrunde.i18n import Localizable, Refusal, _
from tischrunde.rulesets.kerr.rules.character.gear import takes_both_hands
from tischrunde.rulesets.kerr.rules.combat.changing_weapons import ChangeWeapon
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Tables
from tischrunde.tabletop.inventory import trade
from tischrunde.tabletop.inventory.amounts import check_can_trade, check_owned
from tischrunde.tabletop.petition_texts import wearing_text


def with_worn(tables: Tables, figure: Figure, item: str) -> Figure:
    """The figure in this armour or with this shield, in place of the one it has."""
    if item in tables.armour:
        return evolve(figure, armour=item)
    return evolve(figure, shield=item, shield_slung=takes_both_hands(tables, figure.weapon))


class Dressed(FigureEvent[World, Figure], kind="dressed"):
    item: str
    armour: str | None
    shield: str | None
    shield_slung: bool

    def changed(self, figure: Figure) -> Figure:
        return evolve(
            figure, armour=self.armour, shield=self.shield, shield_slung=self.shield_slung
        )

    def log_line(self, reader: Reader[World]) -> Line:
        name = reader.name(self.figure)
        on = self.item in (self.armour, self.shield)
        title = _("{name} puts on", name=name) if on else _("{name} takes off", name=name)
        return Line(title=title, text=reader.ware(self.item))


class Wear(FigureCommand[World], kind="wear"):
    item: str
    on: bool = True

    def check(self, world: World) -> None:
        figure, tables = world.figure(self.figure), world.tables
        if self.item not in tables.armour and self.item not in tables.shields:
            raise Refusal("not-wearable", "That is neither armour nor a shield.")
        check_owned(world, figure, self.item, 1)
        if (self.item in (figure.armour, figure.shield)) == self.on:
            raise Refusal("no-change", "That would change nothing.")
        if not self.overrule:
            check_can_trade(world, figure)

    async def run(self, game: Game[World]) -> None:
        figure = game.world.figures[self.figure]
        if self.on:
            figure = with_worn(game.world.tables, figure, self.item)
        elif figure.armour == self.item:
            figure = evolve(figure, armour=None)
        else:
            figure = evolve(figure, shield=None)
        await Dressed(self.figure, self.item, figure.armour, figure.shield, figure.shield_slung)

    def petition_text(self, view: World) -> Localizable:
        return wearing_text(view, view.figure(self.figure), self.item, on=self.on)


class Buy(trade.Buy[World], kind="buy"):
    """Buys a ware, and puts it to use at once if its slot is empty."""

    async def run(self, game: Game[World]) -> None:
        await super().run(game)
        world = game.world
        figure, tables = world.figures[self.figure], world.tables
        use: Command[World]
        if self.item in tables.weapons and figure.weapon is None:
            use = ChangeWeapon(self.figure, self.item)
        elif (figure.armour if self.item in tables.armour else figure.shield) is None:
            use = Wear(self.figure, self.item)
        else:
            return
        if world.fight is None and use.refusal(world) is None:
            await use.run(game)

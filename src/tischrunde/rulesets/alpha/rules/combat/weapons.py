"""Shooting, loading and changing weapons, each of which may follow a move. § none: our ruling"""

from collections.abc import Iterator
from itertools import islice

from tischrunde.engine import (
    FigureEvent,
    FigureId,
    Game,
    Line,
    Offer,
    Reader,
    Waivable,
    check_known,
    evolve,
)
from tischrunde.i18n import Refusal, _, in_context
from tischrunde.rulesets.alpha.rules.character.derived import weapons_of
from tischrunde.rulesets.alpha.rules.combat.actions import Action, Rank, Step, Tap
from tischrunde.rulesets.alpha.rules.combat.attack import attack, with_preview
from tischrunde.rulesets.alpha.rules.combat.attack_plan import plan_attack, shoots, weapon_label
from tischrunde.rulesets.alpha.rules.combat.phases import engaged
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import Phase, World
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.tabletop.map.walking import enemies


class Shoot(Step, kind="shoot"):
    """A shot, in the same phase as the movement. § Initiative und Reihenfolge"""

    rank = Rank(approach=20, walk=20)
    target: FigureId

    def check_after_move(self, world: World, figure: Figure) -> None:
        plan_attack(world, self.figure, self.target, "shoot")
        if figure.weapon in figure.loading and not self.overrule:
            raise Waivable("not-loaded", "{name} has to reload first.", name=figure)

    async def perform(self, game: Game[World]) -> None:
        weapon = game.world.tables.weapons[game.world.figures[self.figure].weapon or ""]
        await attack(game, self.figure, self.target, "shoot")
        if weapon.loading_turns:
            await Loaded(self.figure, weapon.key, weapon.loading_turns, fired=True)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        """All possible shots from a destination. Without one the best, or else why it fails."""
        world, own = tap.world, tap.figure
        if shoots(world.tables, own):
            targets = [tap.target] if tap.target else tap.by_preference(enemies(world, own))
            shots = [cls(own.id, enemy.id, path=tap.path) for enemy in targets]
            possible = (shot for shot in shots if not shot.refusal(world))
            yield from possible if tap.destination else list(islice(possible, 1)) or shots[:1]

    def describe(self, world: World) -> Offer:
        arrived = self.after_move(world)
        line = arrived.figures[self.figure].hex, world.figures[self.target].hex
        weapon = world.tables.weapons.get(world.figures[self.figure].weapon or "")
        turns = weapon.loading_turns if weapon else 0
        reload = _("Actions to reload afterwards: {count}.", count=turns) if turns else None
        offer = Offer(label=in_context("action", "Shoot"), command=self, detail=reload, line=line)
        return with_preview(arrived, offer, self.target, "shoot")


class Load(Step, kind="load"):
    rank = Rank(approach=10, walk=30)

    def check_after_move(self, world: World, figure: Figure) -> None:
        if figure.weapon not in figure.loading:
            raise Refusal("loaded", "{name} holds nothing that needs loading.", name=figure)
        if engaged(world, figure):
            raise Refusal("in-contact", "That is not possible next to an enemy.")

    async def perform(self, game: Game[World]) -> None:
        figure = game.world.figures[self.figure]
        await Loaded(self.figure, figure.weapon or "", figure.loading[figure.weapon or ""] - 1)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        if tap.figure.weapon in tap.figure.loading:
            yield cls(tap.figure.id, path=tap.path)

    def describe(self, world: World) -> Offer:
        figure = world.figures[self.figure]
        left = _("Actions of loading left: {left}", left=figure.loading.get(figure.weapon or "", 0))
        title = _("{name} loads", name=figure)
        return Offer(label=in_context("action", "Load"), command=self, title=title, detail=left)


class Loaded(FigureEvent[World, Figure], kind="loaded"):
    """A weapon needs `left` more actions of loading. The log omits the shot that emptied it."""

    weapon: str
    left: int
    fired: bool = False

    def changed(self, figure: Figure) -> Figure:
        return figure.with_loading(self.weapon, self.left)

    def log_line(self, reader: Reader[World]) -> Line | None:
        if self.fired:
            return None
        left = _("Actions of loading left: {left}", left=self.left)
        title = _("{name} loads", name=reader.name(self.figure))
        return Line(title=title, text=left if self.left else _("ready to shoot"))


class ChangeWeapon(Step, kind="change-weapon"):
    phases = (Phase.MOVE, Phase.MELEE)
    rank = Rank(approach=50, walk=50, melee=50)
    weapon: str

    def check_after_move(self, world: World, figure: Figure) -> None:
        check_known((world.tables.weapons.keys() & figure.items) - {figure.weapon}, self.weapon)

    async def perform(self, game: Game[World]) -> None:
        await Drew(self.figure, self.weapon)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        for weapon in weapons_of(tap.world.tables, tap.figure):
            if weapon.key != tap.figure.weapon:
                yield cls(tap.figure.id, weapon.key, path=tap.path)

    def describe(self, world: World) -> Offer:
        figure = world.figures[self.figure]
        weapon = weapon_label(world.tables, figure, self.weapon)
        return Offer(
            label=_("Take in hand: {weapon}", weapon=weapon),
            command=self,
            title=_("{name} changes to: {weapon}", name=figure, weapon=weapon),
            detail=_("It costs this round’s action."),
            group=_("Change weapon"),
        )


class Drew(FigureEvent[World, Figure], kind="drew"):
    weapon: str

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, weapon=self.weapon)

    def log_line(self, reader: Reader[World]) -> Line:
        title = _("{name} changes weapons", name=reader.name(self.figure))
        return Line(title=title, text=reader.ware(self.weapon))


class Disarmed(FigureEvent[World, Figure], kind="disarmed"):
    """The weapon has left the hand. Taking it up again is like drawing it. § none: table tool"""

    weapon: str

    def changed(self, figure: Figure) -> Figure:
        return evolve(figure, weapon=None)

    def log_line(self, reader: Reader[World]) -> Line:
        fell = _("The weapon falls to the ground: {weapon}", weapon=reader.ware(self.weapon))
        return Line(verdict=fell, tone="bad")


def sidearms(tables: Tables, figure: Figure) -> list[str]:
    """The melee weapons in the pack of someone who would have to strike with bare hands.

    Small ones come last, because armour counts for more against them.
    """
    if figure.natural_attack or (figure.weapon and not shoots(tables, figure)):
        return []
    weapons = sorted(weapons_of(tables, figure), key=lambda w: w.size == "small")
    return [w.key for w in weapons if w.category == "melee"]

"""Shooting, loading and changing weapons, each of which may follow a move."""

from tischrunde.engine import (
    Event,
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
from tischrunde.rulesets.alpha.rules.combat.attacks import plan_attack, weapon_label
from tischrunde.rulesets.alpha.rules.combat.moving import Step
from tischrunde.rulesets.alpha.rules.combat.phases import engaged
from tischrunde.rulesets.alpha.rules.combat.striking import attack, previewed
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import Phase, World


class Loaded(Event[World], kind="loaded"):
    """Also the shot that empties a firearm, which is not told."""

    figure: FigureId
    weapon: str
    left: int
    fired: bool = False

    def apply(self, world: World) -> World:
        figure = world.figures[self.figure]
        return world.with_figure(figure.with_loading(self.weapon, self.left))

    def log_line(self, reader: Reader[World]) -> Line | None:
        state = (
            _("Actions of loading left: {left}", left=self.left)
            if self.left
            else _("ready to shoot")
        )
        return (
            None
            if self.fired
            else Line(title=_("{name} loads", name=reader.name(self.figure)), text=state)
        )


class Shoot(Step, kind="shoot"):
    target: FigureId

    def check_deed(self, world: World, figure: Figure) -> None:
        plan_attack(world, self.figure, self.target, "shoot")
        if figure.weapon in figure.loading and not self.overrule:
            raise Waivable("not-loaded", "{name} has to reload first.", name=figure)

    async def perform(self, game: Game[World]) -> None:
        weapon = game.world.tables.weapons[game.world.figures[self.figure].weapon or ""]
        await attack(game, self.figure, self.target, "shoot")
        if weapon.loading_turns:
            await Loaded(self.figure, weapon.key, weapon.loading_turns, fired=True)

    def describe(self, world: World) -> Offer:
        arrived = self.arrived(world)
        line = arrived.figures[self.figure].hex, world.figures[self.target].hex
        weapon = world.tables.weapons.get(world.figures[self.figure].weapon or "")
        turns = weapon.loading_turns if weapon else 0
        reload = _("Actions to reload afterwards: {count}.", count=turns) if turns else None
        offer = Offer(label=in_context("action", "Shoot"), command=self, detail=reload, line=line)
        return previewed(arrived, offer, self.figure, self.target, "shoot")


class Load(Step, kind="load"):
    def check_deed(self, world: World, figure: Figure) -> None:
        if figure.weapon not in figure.loading:
            raise Refusal("loaded", "{name} holds nothing that needs loading.", name=figure)
        if engaged(world, figure):
            raise Refusal("in-contact", "That is not possible next to an enemy.")

    async def perform(self, game: Game[World]) -> None:
        figure = game.world.figures[self.figure]
        await Loaded(self.figure, figure.weapon or "", figure.loading[figure.weapon or ""] - 1)

    def describe(self, world: World) -> Offer:
        figure = world.figures[self.figure]
        left = _("Actions of loading left: {left}", left=figure.loading.get(figure.weapon or "", 0))
        return Offer(
            label=in_context("action", "Load"),
            command=self,
            title=_("{name} loads", name=figure),
            detail=left,
        )


class Drew(Event[World], kind="drew"):
    figure: FigureId
    weapon: str

    def apply(self, world: World) -> World:
        return world.with_figure(evolve(world.figures[self.figure], weapon=self.weapon))

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(
            title=_("{name} changes weapons", name=reader.name(self.figure)),
            text=reader.ware(self.weapon),
        )


class ChangeWeapon(Step, kind="change-weapon"):
    phases = (Phase.MOVE, Phase.MELEE)
    weapon: str

    def check_deed(self, world: World, figure: Figure) -> None:
        check_known((world.tables.weapons.keys() & figure.items) - {figure.weapon}, self.weapon)

    async def perform(self, game: Game[World]) -> None:
        await Drew(self.figure, self.weapon)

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

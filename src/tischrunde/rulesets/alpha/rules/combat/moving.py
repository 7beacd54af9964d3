"""A figure's turn in the phase of movement: walking, waiting and leaving."""

from dataclasses import field
from typing import ClassVar

from tischrunde.engine import (
    FigureCommand,
    FigureId,
    Game,
    Offer,
    Waivable,
    evolve,
)
from tischrunde.i18n import Localizable, Refusal, _, in_context
from tischrunde.rulesets.alpha.rules.character.derived import movement
from tischrunde.rulesets.alpha.rules.combat.attacks import plan_attack
from tischrunde.rulesets.alpha.rules.combat.phases import (
    TookTurn,
    declared,
    is_leaving,
    require_action,
    require_turn,
    walker,
)
from tischrunde.rulesets.alpha.rules.combat.striking import Planned, previewed
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import Phase, Plan, World
from tischrunde.tabletop.combat.leaving import Fled, Surrendered, require_edge
from tischrunde.tabletop.map.placement import check_facing
from tischrunde.tabletop.map.walking import Path, Ran, contacts, hexes, natural_facing, walk
from tischrunde.tabletop.petition_texts import offer_text


def allowance(world: World, figure: Figure) -> int:
    full = movement(world.tables, figure)
    part = full * world.tables.rulings.withdrawal_percent // 100
    return part if declared(world, figure).what == "withdrawal" else full


class Step(FigureCommand[World]):
    """A figure's turn in this phase: a move, and perhaps a deed that uses the round's action."""

    spends_action: ClassVar[bool] = True
    phases: ClassVar[tuple[Phase, ...]] = (Phase.MOVE,)

    path: Path = field(default=(), kw_only=True)
    facing: int | None = field(default=None, kw_only=True)

    def check_deed(self, world: World, figure: Figure) -> None:
        """Gets the world and the figure as they will be after the move."""

    async def perform(self, game: Game[World]) -> None: ...

    def describe(self, world: World) -> Offer:
        raise NotImplementedError

    def check(self, world: World) -> None:
        figure = require_turn(world, self.figure, *self.phases)
        check_facing(self.facing)
        price, objections = walker(world, figure).survey(self.path)
        if self.spends_action:
            require_action(world, figure)
            if self.figure in world.fighting.casting:
                raise Refusal("casting", "{name} is casting a spell.", name=figure)
        arrived = self.arrived(world)
        self.check_deed(arrived, arrived.figures[self.figure])
        # What the game master can waive comes last, so that waiving it leaves nothing else.
        if self.path and not self.overrule:
            allowed = allowance(world, figure) if world.fighting.phase is Phase.MOVE else 0
            if price > allowed:
                objections.append(
                    Waivable(
                        "too-far",
                        "The way costs {price}, and {name} can move {allowed}.",
                        price=price,
                        name=figure,
                        allowed=allowed,
                    )
                )
            if objections:
                raise Waivable.together(objections)

    async def run(self, game: Game[World]) -> None:
        facing = self.faces(game.world)
        await TookTurn(self.figure, self.spends_action)
        if await walk(game, self.figure, self.path, facing):
            await self.perform(game)

    def arrived(self, world: World) -> World:
        return (
            world.with_figure(evolve(world.figures[self.figure], at=self.path[-1]))
            if self.path
            else world
        )

    def faces(self, world: World) -> int:
        target = world.figures.get(getattr(self, "target", None) or "")
        natural = natural_facing(world, world.figures[self.figure], self.path, target)
        return natural if self.facing is None else self.facing

    def offer(self, world: World) -> Offer:
        """Without a facing, which counts for nothing here, so that no screen offers to turn."""
        return evolve(self.describe(world), refusal=self.refusal(world), path=self.path)

    def petition_text(self, view: World) -> Localizable:
        return offer_text(view, self.offer(view))


class Move(Step, kind="move"):
    """With a `target`, the figure will strike it in the melee. Outside a fight nobody counts."""

    spends_action = False
    target: FigureId | None = None

    def check(self, world: World) -> None:
        if world.fight:
            super().check(world)
            return self._check_leaving(world)
        figure = world.figure(self.figure)
        check_facing(self.facing)
        if figure not in world.standing.values() or self.target:
            raise Refusal("off-map", "{name} is not on the map.", name=figure)
        walker(world, figure).price(self.path, self.overrule)
        return None

    def check_deed(self, world: World, figure: Figure) -> None:
        if self.target is not None:
            require_action(world, figure)
            plan_attack(world, self.figure, self.target, "strike")

    def _check_leaving(self, world: World) -> None:
        """To end beside a new enemy is a charge too, since the blow would follow in the melee."""
        figure = world.figures[self.figure]
        if self.overrule or not is_leaving(world, figure):
            return
        met = contacts(world, figure, self.path[-1]) if self.path else []
        if self.target or any(enemy not in contacts(world, figure) for enemy in met):
            raise Waivable(
                "leaving", "{name} is leaving the melee and does not charge.", name=figure
            )

    async def run(self, game: Game[World]) -> None:
        if game.world.fight:
            await super().run(game)
        else:
            await walk(game, self.figure, self.path, self.faces(game.world))

    async def perform(self, game: Game[World]) -> None:
        if self.path:
            await Ran(self.figure, len(self.path))
        if self.target is not None:
            await Planned(self.figure, Plan("strike", self.target))

    def describe(self, world: World) -> Offer:
        name = world.figures[self.figure]
        if self.target is not None:
            offer = Offer(label=_("Close in and attack"), command=self)
            return previewed(self.arrived(world), offer, self.figure, self.target, "strike")
        if not self.path:
            return Offer(
                label=_("Stay here"),
                command=self,
                title=_("{name} stays and does nothing", name=name),
            )
        title = _("{name} runs {far}", name=name, far=hexes(len(self.path)))
        return Offer(label=in_context("action", "Run"), command=self, title=title)


class Pass(Step, kind="pass"):
    """Letting the melee go by, which for a caster is keeping to the spell."""

    spends_action = False
    phases = (Phase.MELEE,)

    def describe(self, world: World) -> Offer:
        name = world.figures[self.figure]
        if self.figure in world.fighting.casting:
            return Offer(
                label=_("Keep casting"),
                command=self,
                title=_("{name} keeps to the spell", name=name),
            )
        return Offer(
            label=_("Do nothing"),
            command=self,
            title=_("{name} stays and does nothing", name=name),
            minor=True,
        )


class Leave(Step, kind="leave"):
    spends_action = False

    def check_deed(self, world: World, figure: Figure) -> None:
        require_edge(world, figure)

    async def perform(self, game: Game[World]) -> None:
        await Fled(self.figure)

    def describe(self, world: World) -> Offer:
        return Offer(
            label=_("Leave the map"),
            command=self,
            title=_("{name} flees", name=world.figures[self.figure]),
        )


class Surrender(Step, kind="surrender"):
    spends_action = False
    phases = (Phase.MOVE, Phase.MELEE)

    async def perform(self, game: Game[World]) -> None:
        await Surrendered(self.figure)

    def describe(self, world: World) -> Offer:
        title = _("{name} surrenders", name=world.figures[self.figure])
        return Offer(label=_("Surrender"), command=self, title=title, minor=True)

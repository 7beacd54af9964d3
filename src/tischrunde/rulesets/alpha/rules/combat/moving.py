"""Walking, closing in on an enemy, and leaving the fight. § Initiative und Reihenfolge"""

from collections.abc import Iterator

from tischrunde.engine import FigureId, Game, Offer, Waivable
from tischrunde.i18n import _
from tischrunde.rulesets.alpha.rules.combat.actions import Action, Rank, Step, Tap
from tischrunde.rulesets.alpha.rules.combat.attack import with_preview
from tischrunde.rulesets.alpha.rules.combat.attack_plan import plan_attack, shoots
from tischrunde.rulesets.alpha.rules.combat.melee import Planned
from tischrunde.rulesets.alpha.rules.combat.phases import (
    allowance,
    is_leaving,
    melee_reach,
    require_action,
    walker,
    within_a_blow,
)
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.magic import spells
from tischrunde.rulesets.alpha.rules.world import Phase, Plan, World
from tischrunde.tabletop.combat.leaving import Fled, Surrendered, require_edge
from tischrunde.tabletop.exploring.trailing import lead
from tischrunde.tabletop.map.placement import check_facing
from tischrunde.tabletop.map.walking import Ran, contacts, enemies, move_offer
from tischrunde.tabletop.mechanisms.reaching import cost_into_reach, cut_at_reach


class Move(Step, kind="move"):
    """A walk, to strike the `target` in the melee if there is one. Unlimited outside a fight."""

    spends_action = False
    rank = Rank(approach=30, walk=10)
    target: FigureId | None = None

    def check(self, world: World) -> None:
        if world.fight:
            super().check(world)
            return self._check_leaving(world)
        figure = world.figure(self.figure)
        check_facing(self.facing)
        if figure not in world.standing.values() or self.target:
            raise figure.off_map()
        walker(world, figure).price(self.path, self.overrule)
        return None

    def check_after_move(self, world: World, figure: Figure) -> None:
        if self.target is not None:
            require_action(world, figure)
            plan_attack(world, self.figure, self.target, "strike")

    def _check_leaving(self, world: World) -> None:
        """Refuses a charge by one who leaves the melee. To end beside a new enemy is one too."""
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
            await lead(game, walker, self.figure, self.path, self.final_facing(game.world))

    async def perform(self, game: Game[World]) -> None:
        if self.path:
            await Ran(self.figure, len(self.path))
        if self.target is not None:
            await Planned(self.figure, Plan("strike", self.target))

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        """The walk to the destination, first with a blow at each enemy there. Else an approach."""
        world, own = tap.world, tap.figure
        if not is_leaving(world, own):
            if not tap.destination:
                yield from cls._approaches(tap)
            elif tap.path:
                for enemy in within_a_blow(world, own, tap.path):
                    yield cls(own.id, enemy.id, path=tap.path)
        yield cls(own.id, path=tap.path)

    @classmethod
    def _approaches(cls, tap: Tap) -> Iterator[Action]:
        """Moves at the tapped or nearest enemy. Unasked, a caster only comes into range."""
        world, own, pathfinder = tap.world, tap.figure, tap.pathfinder
        others, allowed = enemies(world, own), allowance(world, own)
        would_cast = tap.target is None and spells.spells_left(world.tables, own)
        if would_cast and not shoots(world.tables, own):
            known = spells.known(world.tables, own)
            if any(spells.can_aim(world, own.id, s.key, e.id) for s in known for e in others):
                yield cls(own.id)
        if enemy := tap.target or min(others, key=pathfinder.price, default=None):
            path, reach = pathfinder.next_to(enemy), melee_reach(world.tables, own)
            if reach > 1:
                path = cut_at_reach(pathfinder.walker, path, enemy, reach)
            spent = own.id in world.fighting.spent
            if would_cast:
                allowed //= 2
            elif not spent and cost_into_reach(pathfinder, enemy, reach) <= allowed:
                yield cls(own.id, enemy.id, path=path)
            yield cls(own.id, path=pathfinder.cut(path, allowed))

    def describe(self, world: World) -> Offer:
        name = world.figures[self.figure]
        if self.target is not None:
            offer = Offer(label=_("Close in and attack"), command=self)
            return with_preview(self.after_move(world), offer, self.target, "strike")
        if not self.path:
            title = _("{name} stays and does nothing", name=name)
            return Offer(label=_("Stay here"), command=self, title=title)
        return move_offer(world, self, self.figure, self.path)


class Leave(Step, kind="leave"):
    """Fleeing over the edge of the map. § none: table tool"""

    spends_action = False
    rank = Rank(walk=40)

    def check_after_move(self, world: World, figure: Figure) -> None:
        require_edge(world, figure)

    async def perform(self, game: Game[World]) -> None:
        await Fled(self.figure)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        if tap.destination and tap.world.board.on_edge(tap.destination):
            yield cls(tap.figure.id, path=tap.path)

    def describe(self, world: World) -> Offer:
        title = _("{name} flees", name=world.figures[self.figure])
        return Offer(label=_("Leave the map"), command=self, title=title)


class Surrender(Step, kind="surrender"):
    """Giving up, which takes the figure out of the fight. § none: table tool"""

    spends_action = False
    phases = (Phase.MOVE, Phase.MELEE)
    rank = Rank(approach=70, melee=70)

    async def perform(self, game: Game[World]) -> None:
        await Surrendered(self.figure)

    def describe(self, world: World) -> Offer:
        title = _("{name} surrenders", name=world.figures[self.figure])
        return Offer(label=_("Surrender"), command=self, title=title, minor=True)

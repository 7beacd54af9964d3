"""The base of all actions of a turn: whose move it is, how far one may go, and contact.

§ Mögliche Handlungen in einem Spielzug
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import field, replace
from enum import Enum, auto
from functools import cache
from typing import ClassVar, Self, TypeVar

from tischrunde.board import Terrain
from tischrunde.engine import Event, FigureCommand, FigureId, Game, Offer, Waivable, evolve
from tischrunde.engine.discovery import records_in
from tischrunde.hexes import distance, path_to
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.rulesets.kerr.rules.character.gear import (
    RIDING,
    adjusted_ma,
    can_swim,
    melee_weapon,
)
from tischrunde.rulesets.kerr.rules.combat.line_of_fire import shots_crossed
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.energy import let_fade
from tischrunde.rulesets.kerr.rules.tap import Rank, Tap
from tischrunde.rulesets.kerr.rules.world import Intent, Phase, World
from tischrunde.tabletop.exploring.trailing import lead
from tischrunde.tabletop.map.placement import check_facing
from tischrunde.tabletop.map.riding import require_no_rider
from tischrunde.tabletop.map.walking import (
    Path,
    Ran,
    Walker,
    contacts,
    hexes_text,
    move_offer,
    natural_facing,
    path_walked,
)
from tischrunde.tabletop.mechanisms.lasting import reach_of, with_traits_moving
from tischrunde.tabletop.mechanisms.reaching import cost_into_reach
from tischrunde.tabletop.petition_texts import offer_text

A = TypeVar("A", bound="Action")


def movement(world: World, figure: Figure) -> int:
    """The figure's MA, or its mount's. An unskilled rider gets only a part. § none: our ruling"""
    tables, mount = world.tables, world.carrier(figure) if world.mounts else None
    if mount is None:
        ma = adjusted_ma(tables, figure)
    else:
        percent = 100 if RIDING in figure.skills else tables.rulings.unskilled_riding_percent
        ma = adjusted_ma(tables, mount) * percent // 100
    return with_traits_moving(world, figure, ma) if tables.traits else ma


def flies(world: World, figure: Figure) -> bool:
    return ((world.carrier(figure) or figure) if world.mounts else figure).flies


class Pace(Enum):
    """How far an action lets a figure move while it is not in contact."""

    FULL = auto()
    HALF = auto()
    SHORT = auto()
    NONE = auto()

    def allowance(self, world: World, figure: Figure) -> int:
        ma = movement(world, figure)
        if self is Pace.FULL:
            return ma
        if self is Pace.HALF:
            return ma * world.tables.rulings.half_move_percent // 100
        return min(ma, world.tables.rulings.short_move) if self is Pace.SHORT else 0

    def paths(self, world: World, figure: Figure) -> list[Path]:
        """A path to each hex within the allowance, the shortest first."""
        reached = walker(world, figure).reach(self.allowance(world, figure))
        return sorted((path_to(reached, at) for at in reached), key=len)


class InContact(Enum):
    """What an action allows a figure that stands next to an enemy."""

    FORBIDDEN = auto()
    STAY = auto()
    SIDESTEP = auto()
    LEAVE = auto()


_MAY_STAND = (InContact.SIDESTEP, InContact.STAY)
"""Such an action may always be done on the spot."""


def walker(world: World, figure: Figure) -> Walker:
    """The figure's movement rules: what each terrain costs it. § none: our ruling"""
    legs = (world.carrier(figure) or figure) if world.mounts else figure
    if legs.flies:
        return Walker(world, figure, {t: 1 for t in Terrain if t is not Terrain.WALL}, flies=True)
    rulings = world.tables.rulings
    costs = _costs_on_foot(rulings.difficult_ground, can_swim(world.tables, legs))
    return Walker(world, figure, costs, circles=rulings.longest_step > 1)


@cache
def _costs_on_foot(slow: int, swims: bool) -> Mapping[Terrain, int]:
    costs = {Terrain.OPEN: 1, Terrain.ROUGH: slow, Terrain.FOREST: slow}
    return costs | {Terrain.WATER: slow} if swims else costs


def follower_moves(world: World, figure: Figure) -> Walker | None:
    """A follower stays behind while it is not on its feet, or would lose gathered energy."""
    return walker(world, figure) if figure.stance == "standing" and not figure.charges else None


def engaged_with(world: World, figure: Figure) -> list[Figure]:
    """The enemies that hold the figure in contact: none outside a fight, or while it is hidden."""
    held = world.fight and not (figure.hidden or figure.unaware)
    return contacts(world, figure) if held else []


def allies(world: World, figure: Figure) -> list[Figure]:
    """The figure's friends who are still in the fight, itself included."""
    return world.friends_among(figure, world.fighters)


def can_charge(tap: Tap, enemy: Figure) -> bool:
    world, own, cost = tap.world, tap.figure, tap.cost_to(enemy)
    if cost and world.tables.traits:
        reach = reach_of(world.tables, own, melee_weapon(world.tables, own))
        cost = cost_into_reach(tap.pathfinder, enemy, reach)
    return cost <= Pace.HALF.allowance(world, own)


def legal(world: World, actions: Iterable[A]) -> Iterator[A]:
    return (action for action in actions if action.refusal(world) is None)


def still_to_move(world: World) -> list[Figure]:
    fight = world.fight
    if fight is None or fight.phase is not Phase.MOVE:
        return []
    side, acted = fight.order[fight.position], fight.intents
    return [f for f in world.fighters if f.side == side and f.id not in acted]


class Acted(Event[World], kind="acted"):
    figure: FigureId
    intent: Intent

    def apply(self, world: World) -> World:
        return world.with_fight(intents={**world.fighting.intents, self.figure: self.intent})


class Action(FigureCommand[World]):
    """A figure's one action of the turn: a move, and then what it does there."""

    pace: ClassVar[Pace]
    in_contact: ClassVar[InContact]
    outside_fights: ClassVar[bool] = False
    while_dodging: ClassVar[bool] = False
    keeps_energy: ClassVar[bool] = False
    declares: ClassVar[type[FigureCommand[World]]]
    """The attack that follows once the side has moved, if its `intent` owes one."""
    rank: ClassVar[Rank] = Rank(other=1000)
    """Without one of its own, an action comes last, under "More", and is never proposed."""

    path: Path = field(default=(), kw_only=True)
    facing: int | None = field(default=None, kw_only=True)
    """Without it, the figure faces its target or the nearest enemy."""

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator["Action"]:
        """What to offer in the situations of its `rank`. An action with fields overrides this."""
        if cls.pace is not Pace.NONE or not tap.path:
            yield cls(tap.figure.id, path=tap.path)

    @property
    def aimed_at(self) -> FigureId | None:
        """The figure in its `target` field, if it has one."""
        return getattr(self, "target", None)

    def pace_in(self, world: World) -> Pace:
        return self.pace

    def intent(self, world: World) -> Intent:
        return Intent(self.kind)

    def check_after_move(self, world: World, figure: Figure) -> None:
        """Refuses what the figure cannot do, given the world and itself after the move."""

    async def perform(self, game: Game[World]) -> None:
        """Does the action after the move, unless it waits for the side's attacks."""

    def describe(self, world: World) -> Offer:
        """The offer's label, title and odds. Must work for a refused action too."""
        raise NotImplementedError

    def check(self, world: World) -> None:
        figure = world.figure(self.figure)
        check_facing(self.facing)
        figure.require_up()
        if world.mounts:
            require_no_rider(world, figure)
        if world.fight or not self.outside_fights:
            self._check_turn(world, figure)
        elif self.path:
            _require_on_map(world, figure)
        try:
            self.check_move(world, figure)
        except Waivable:
            if not self.overrule:
                # The game master is not asked to allow a move whose deed would then be refused.
                self._check_outcome(world)
                raise
        self._check_outcome(world)

    def _check_outcome(self, world: World) -> None:
        arrived = self.after_move(world)
        self.check_after_move(arrived, arrived.figures[self.figure])

    async def run(self, game: Game[World]) -> None:
        world = game.world
        figure = world.figures[self.figure]
        await self.begin(game)
        if figure.at is None or await lead(
            game,
            follower_moves,
            figure.id,
            self.path,
            self.final_facing(world),
            flies(world, figure),
        ):
            await self.perform(game)

    async def begin(self, game: Game[World]) -> None:
        """Records the figure's intent for this turn, and lets its gathered energy fade."""
        world = game.world
        figure = world.figures[self.figure]
        if world.fight:
            # A stop can shorten the move, and a charge without one is no charge.
            path = self.path and path_walked(world, figure.id, self.path, flies(world, figure))
            intent = (self if path == self.path else replace(self, path=path)).intent(world)
            await Acted(figure.id, evolve(intent, came_from=figure.at) if path else intent)
        if figure.charges and not self.keeps_energy:
            await let_fade(game, figure.id)

    def after_move(self, world: World) -> World:
        """The world as it will be after the move."""
        if not self.path:
            return world
        figure = world.figures[self.figure]
        if world.fight:
            world = Acted(figure.id, Intent(self.kind, came_from=figure.at)).apply(world)
        return world.with_figure(evolve(figure, at=self.path[-1]))

    def final_facing(self, world: World) -> int:
        if self.facing is not None:
            return self.facing
        target = world.figures.get(self.aimed_at or "")
        return natural_facing(world, world.figures[self.figure], self.path, target)

    def ends_upright(self, figure: Figure) -> bool:
        """Whether the figure can be in a line of fire afterwards."""
        return figure.stance == "standing"

    def crossed_shooters(self, world: World) -> list[FigureId]:
        """The friends into whose declared shots it would bring the figure."""
        figure = world.figures[self.figure]
        end = self.path[-1] if self.path else figure.at
        return shots_crossed(world, figure, end) if end and self.ends_upright(figure) else []

    def beside_the_line(self, world: World) -> Self | None:
        """Itself if it crosses no declared shot, or else from the nearest hex that does not."""
        if not self.path or not self.crossed_shooters(world):
            return self
        figure = world.figures[self.figure]
        reached = walker(world, figure).reach(self.pace_in(world).allowance(world, figure))
        nearest = sorted(reached, key=lambda at: distance(at, self.path[-1]))
        others = legal(world, (replace(self, path=path_to(reached, at)) for at in nearest))
        return next((other for other in others if not other.crossed_shooters(world)), None)

    def offer(self, world: World) -> Offer:
        figure, target = world.figures[self.figure], world.figures.get(self.aimed_at or "")
        offer = evolve(
            self.describe(world),
            refusal=self.refusal(world),
            path=self.path,
            facing=None if figure.at is None else self.final_facing(world),
            target=target.at if target else None,
        )
        if self.rank is Action.rank:
            offer = evolve(offer, minor=True)
        if figure.charges and not self.keeps_energy:
            offer = offer.with_warning(_("The gathered energy fades."))
        if shooters := Joined(world.figures[key] for key in self.crossed_shooters(world)):
            warning = _(
                "{name} would be in the line of fire of {names}.", name=figure, names=shooters
            )
            offer = evolve(
                offer.with_warning(warning), endangered=(*offer.endangered, *self.path[-1:])
            )
        return offer

    def _check_turn(self, world: World, figure: Figure) -> None:
        fight = world.fighting
        _require_on_map(world, figure)
        if fight.phase is not Phase.MOVE or fight.side != figure.side or world.stays_out(figure):
            raise Refusal("not-your-turn", "It is not {name}’s turn to move.", name=figure)
        if figure.id in fight.intents:
            raise Refusal("has-acted", "{name} has already acted this turn.", name=figure)
        if figure.id in fight.dodged_early and not self.while_dodging:
            raise Refusal(
                "is-dodging",
                "{name} is dodging this turn and may only move with that.",
                name=figure,
            )

    def check_move(self, world: World, figure: Figure) -> None:
        """Refuses the path, with a `Waivable` only if the game master could allow it."""
        if not self.path and self.in_contact in _MAY_STAND:
            return
        engaged = engaged_with(world, figure)
        if self.in_contact is InContact.LEAVE and not engaged:
            raise Refusal("no-contact", "{name} is not next to an enemy.", name=figure)
        price, objections = walker(world, figure).survey(self.path) if self.path else (0, [])
        if self.path and figure.stance != "standing":
            objections.append(
                Waivable("down", "{name} has to stand up before moving.", name=figure)
            )
        if engaged and (held := self._objection_in_contact(world, figure, engaged)):
            objections.append(held)
        counted = world.fight and (objections or not engaged)
        if counted and price > (allowed := self.pace_in(world).allowance(world, figure)):
            objections.append(
                Waivable(
                    "too-far",
                    "The way costs {price} MA, and this action allows {allowed}.",
                    price=price,
                    allowed=allowed,
                )
            )
        if objections:
            raise Waivable.together(objections)

    def _objection_in_contact(
        self, world: World, figure: Figure, engaged: list[Figure]
    ) -> Waivable | None:
        rule = self.in_contact
        if rule is InContact.FORBIDDEN:
            return Waivable("in-contact", "That is not possible next to an enemy.")
        if rule is InContact.STAY and self.path:
            return Waivable("in-contact", "Next to an enemy, that is only possible without moving.")
        rulings = world.tables.rulings
        most = rulings.step_back if rule is InContact.LEAVE else rulings.sidestep
        if len(self.path) > most:
            return Waivable(
                "in-contact",
                "Next to an enemy, a figure moves {far} at most.",
                far=hexes_text(most),
            )
        met = [contacts(world, figure, at) for at in self.path] or [engaged]
        if rule is InContact.SIDESTEP and any(e not in near for near in met for e in engaged):
            return Waivable("loses-contact", "A sidestep must keep every contact.")
        if rule is InContact.LEAVE and met[-1]:
            return Waivable("keeps-contact", "To break contact, step to a hex next to no enemy.")
        return None

    def petition_text(self, view: World) -> Localizable:
        return offer_text(view, self.offer(view))


def _require_on_map(world: World, figure: Figure) -> None:
    if figure.at is None or figure.scene != world.shown:
        raise figure.off_map()


@cache
def action_types() -> dict[str, type[Action]]:
    """All actions in the rules' modules, by the kind under which an `Intent` stores them."""
    return {action.kind: action for action in records_in("tischrunde.rulesets.kerr.rules", Action)}


class Run(Action, kind="run"):
    """Running up to the full MA. Outside a fight the distance is not limited."""

    pace = Pace.FULL
    in_contact = InContact.FORBIDDEN
    outside_fights = True
    rank = Rank(approach=10, move=20)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        world, own = tap.world, tap.figure
        if tap.situation == "move":
            yield cls(own.id, path=tap.path)
        elif tap.path and not can_charge(tap, tap.target):
            # An archer goes only as far as it takes to get a shot next turn.
            pace = Pace.HALF if tap.holds_bow else Pace.FULL
            run = cls(own.id, path=tap.pathfinder.cut(tap.path, pace.allowance(world, own)))
            yield run.beside_the_line(world) or run

    async def perform(self, game: Game[World]) -> None:
        if game.world.fight and self.path:
            await Ran(self.figure, len(self.path))

    def describe(self, world: World) -> Offer:
        return move_offer(world, self, self.figure, self.path)


class StandBy(Action, kind="stand-by"):
    """Doing nothing, which is always allowed. The figure may still turn. § none: our ruling"""

    pace = Pace.NONE
    in_contact = InContact.STAY
    outside_fights = True
    while_dodging = True
    rank = Rank(other=130)

    def check_after_move(self, world: World, figure: Figure) -> None:
        if self.path:
            raise Refusal("too-far", "A figure that does nothing stays where it is.")

    def describe(self, world: World) -> Offer:
        name = world.figures[self.figure]
        if world.fight is None:
            return Offer(
                label=_("Turn round"), command=self, title=_("{name} turns round", name=name)
            )
        title = _("{name} stays and does nothing", name=name)
        return Offer(label=_("Do nothing"), command=self, title=title, minor=True)

"""The reflex contest, and using it to go first.

§ Reflexe → Entscheidet wer zuerst zuschlägt § Initiative und Reihenfolge
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from tischrunde.dice import Dice, Throw
from tischrunde.engine import (
    All,
    Event,
    FigureCommand,
    FigureId,
    Game,
    Line,
    Offer,
    Prompt,
    Reader,
    Roll,
    roll_if,
)
from tischrunde.i18n import Joined, Refusal, _
from tischrunde.rulesets.alpha.rules.character.derived import reflex_die
from tischrunde.rulesets.alpha.rules.combat import phases
from tischrunde.rulesets.alpha.rules.combat.actions import Action, Rank, Reaction, Tap
from tischrunde.rulesets.alpha.rules.combat.attack_plan import shoots
from tischrunde.rulesets.alpha.rules.combat.phases import PHASE_NAMES
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import ACTING_PHASES, Phase, World
from tischrunde.tabletop.map.walking import enemies

MAX_OFFERED = 6
"""How many enemies a list or a question names: all who can stand around one figure."""


def contest_chance(world: World, figure: Figure, other: Figure) -> Fraction | None:
    """The chance to roll higher, or `None` against a figure whose values are secret."""
    if other.veiled:
        return None
    return _chance_to_roll_higher(reflex_die(world.tables, figure), reflex_die(world.tables, other))


@lru_cache
def _chance_to_roll_higher(own: Dice, other: Dice) -> Fraction:
    chances, theirs = own.distribution().chances(), other.distribution()
    return sum((p * theirs.at_most(total - 1) for total, p in chances.items()), Fraction(0))


class ReflexRoll(Roll[World]):
    def prompt(self, view: World) -> Prompt:
        return Prompt(title=_("Reflexes of {name}", name=view.figures[self.by[0]]))


class Contested(Event[World], kind="contested"):
    figure: FigureId
    target: FigureId
    totals: tuple[int, int]
    real: bool

    def log_line(self, reader: Reader[World]) -> Line:
        name, other = reader.name(self.figure), reader.name(self.target)
        won = self.totals[0] > self.totals[1]
        return Line(
            title=_("Reflexes, {name} against {other}", name=name, other=other),
            throw=Throw(sum(self.totals), self.totals, self.real),
            verdict=_("quicker") if won else _("too slow"),
            tone="good" if won else "bad",
        )


async def contest(game: Game[World], figure: FigureId, other: FigureId) -> bool:
    """Whether the figure rolls higher. A tie is not enough, and the fallen do not roll."""

    async def throw(who: FigureId) -> tuple[int, bool] | None:
        def plan() -> ReflexRoll | None:
            world = game.world
            if not all(key in world.figures and world.figures[key].up for key in (figure, other)):
                return None
            return ReflexRoll(by=(who,), dice=reflex_die(world.tables, world.figure(who)))

        if rolled := await roll_if(plan):
            request, thrown = rolled
            return request.dice.total(thrown), thrown.real
        return None

    own, theirs = await All(throw(figure), throw(other))
    if own is None or theirs is None:  # One of the two has fallen or left the table.
        return False
    await Contested(figure, other, (own[0], theirs[0]), own[1] or theirs[1])
    return own[0] > theirs[0]


class InterruptAnnounced(Event[World], kind="interrupt-announced"):
    figure: FigureId
    phase: Phase
    target: FigureId | None = None

    def apply(self, world: World) -> World:
        fight = world.fighting
        interrupts = {**fight.interrupts, self.figure: self.phase}
        named = {**fight.opponents, self.figure: self.target}
        opponents = {key: enemy for key, enemy in named.items() if enemy}
        return world.with_fight(interrupts=interrupts, opponents=opponents)

    def audience(self, world: World) -> tuple[FigureId]:
        return (self.figure,)

    def log_line(self, reader: Reader[World]) -> Line:
        name, phase = reader.name(self.figure), PHASE_NAMES[self.phase]
        if self.target is None:
            title = _("{name} will try to go first", name=name)
            detail = _("The dice fall only if an enemy would act earlier in that phase.")
        else:
            enemy = reader.name(self.target)
            title = _("{name} will try to go before {enemy}", name=name, enemy=enemy)
            detail = _("The dice fall only if that enemy would act earlier in that phase.")
        return Line(title=title, text=phase, detail=detail)


def enemies_ahead(world: World, figure: Figure, phase: Phase) -> list[Figure]:
    """The enemies who may act before the figure in this phase or a later one, nearest first."""
    fight = world.fighting
    if phase is fight.phase:
        return phases.rivals(world, figure)
    found = enemies(world, figure)
    if figure.side in fight.order:
        found = [e for e in found if e.side in fight.order[: fight.order.index(figure.side)]]
    if phase is Phase.SPELLS and fight.phase is not Phase.DECLARE:
        found = [enemy for enemy in found if enemy.id in fight.casting]
    return phases.nearest_first(world, figure, found, phase)


class Interrupt(Reaction, kind="interrupt"):
    """Try to go first in a phase of this round, by a contest with `target` or the nearest enemy.

    The dice fall only if that enemy would be earlier.
    """

    rank = Rank(react=20)
    phase: Phase
    target: FigureId | None = None

    def check(self, world: World) -> None:
        super().check(world)
        figure, fight, order = world.figures[self.figure], world.fighting, list(Phase)
        phases.require_action(world, figure)
        same_phase = fight.interrupts.get(self.figure) is self.phase
        repeated = same_phase and self.target in (None, fight.opponents.get(self.figure))
        if self.figure in fight.contested or repeated:
            raise Refusal("contested", "A figure can try to go first only once a round.")
        past = order.index(self.phase) < order.index(fight.phase)
        too_late = past or (self.phase is fight.phase and self.figure in fight.done)
        ahead = enemies_ahead(world, figure, self.phase) if self.phase in ACTING_PHASES else []
        if too_late or not ahead:
            raise Refusal(
                "nobody-ahead", "No enemy is still to act before {name} there.", name=figure
            )
        if self.target is not None and all(enemy.id != self.target for enemy in ahead):
            raise Refusal(
                "nobody-ahead",
                "{name} can go before one of these there: {enemies}.",
                name=figure,
                enemies=Joined(ahead),
            )

    async def run(self, game: Game[World]) -> None:
        await InterruptAnnounced(self.figure, self.phase, self.target)

    @classmethod
    def candidates(cls, tap: Tap) -> Iterator[Action]:
        """Going before each enemy in each phase, the tapped one first. Spells are for casters."""
        world, own, fight = tap.world, tap.figure, tap.world.fighting
        may_declare = fight.phase is Phase.DECLARE and phases.can_cast(world, own)
        for phase in ACTING_PHASES:
            if phase is not Phase.SPELLS or own.id in fight.casting or may_declare:
                ahead = sorted(enemies_ahead(world, own, phase), key=lambda e: e.at != tap.at)
                yield from (cls(own.id, phase, enemy.id) for enemy in ahead[:MAX_OFFERED])

    def offer(self, world: World) -> Offer:
        figure, phase = world.figures[self.figure], PHASE_NAMES[self.phase]
        enemy = world.figure(self.target or enemies_ahead(world, figure, self.phase)[0].id)
        return Offer(
            label=_("Go before {enemy}: {phase}", enemy=enemy, phase=phase),
            command=self,
            title=_("{name} tries to be quicker than {enemy}", name=figure, enemy=enemy),
            detail=_("A reflex contest, if the enemy has the initiative."),
            chance=contest_chance(world, figure, enemy),
            group=_("Interrupt"),
            minor=self.phase is not _likeliest_phase(world, figure),
        )


def _likeliest_phase(world: World, figure: Figure) -> Phase:
    """The phase in which the figure will probably use its action."""
    if figure.id in world.fighting.casting:
        return Phase.SPELLS
    strikes = phases.engaged(world, figure) and not shoots(world.tables, figure)
    return Phase.MELEE if strikes else Phase.MOVE


class InterruptTried(Event[World], kind="interrupt-tried"):
    figure: FigureId

    def log_line(self, reader: Reader[World]) -> Line:
        return Line(title=_("{name} tries to go first", name=reader.name(self.figure)))


class InterruptSettled(Event[World], kind="interrupt-settled"):
    figure: FigureId
    won: bool

    def apply(self, world: World) -> World:
        fight, own = world.fight, {self.figure}
        if fight is None:
            return world
        return world.with_fight(
            interrupts={key: phase for key, phase in fight.interrupts.items() if key not in own},
            opponents={key: enemy for key, enemy in fight.opponents.items() if key not in own},
            contested=fight.contested | own,
            ahead=fight.ahead | own if self.won else fight.ahead,
        )


class RollInterrupt(FigureCommand[World], kind="roll-interrupt"):
    """The contest for an announced try at going first, once it is due."""

    sender = "rules"

    async def run(self, game: Game[World]) -> None:
        enemy = phases.rival(game.world, game.world.figures[self.figure])
        assert enemy
        await InterruptTried(self.figure)
        await InterruptSettled(self.figure, await contest(game, self.figure, enemy.id))

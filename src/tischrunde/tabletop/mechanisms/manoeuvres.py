"""Trying a manoeuvre: who may, on whom, with which odds, and what comes of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from tischrunde.engine import (
    Command,
    Event,
    Figure,
    FigureId,
    Game,
    Line,
    Offer,
    Prompt,
    Reader,
    Roll,
    World,
    check_known,
    evolve,
    roll,
)
from tischrunde.i18n import Joined, Localizable, Name, Refusal, _
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.mechanisms.manoeuvres import ATTACK, SKILL, Manoeuvre
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.tabletop.checks.kinds import SKILL_PREFIX, CheckChoice, Outcome
from tischrunde.tabletop.checks.opposed import contest_chances, standing
from tischrunde.tabletop.checks.rolling import roll_check
from tischrunde.tabletop.combat.targets import opponents, reveal_attacker
from tischrunde.tabletop.map.lighting import require_made_out
from tischrunde.tabletop.mechanisms.attacks import Applied
from tischrunde.tabletop.mechanisms.effects import Cause, take_effects, would_matter
from tischrunde.tabletop.mechanisms.lasting import within
from tischrunde.tabletop.mechanisms.mechanics import mechanics_of
from tischrunde.tabletop.mechanisms.traits import traits_of


def lacks_for(tables: BaseTables, figure: Figure, row: Manoeuvre) -> Localizable | None:
    """The first thing that the manoeuvre needs and the figure does not have."""
    if row.skill and not figure.has_skill(row.skill):
        return tables.by_table()["skills"][row.skill]
    if row.weapons and figure.weapon_in_hand not in row.weapons:
        return Joined((tables.wares[key] for key in row.weapons), " / ")
    if row.shield and not figure.bears_shield(tables):
        return _("a shield on the arm")
    if row.good and row.good not in figure.items:
        return tables.wares[row.good]
    if row.trait and all(trait.key != row.trait for trait in traits_of(tables, figure)):
        return mechanisms_of(tables).traits[row.trait]
    return None


def manoeuvres_of(tables: BaseTables, figure: Figure) -> Iterator[Manoeuvre]:
    """The manoeuvres on offer for which the figure has all that they need."""
    rows = mechanisms_of(tables).manoeuvres.values()
    return (row for row in rows if row.on_offer and not lacks_for(tables, figure, row))


def suits(world: World, row: Manoeuvre, own: Figure, other: Figure) -> bool:
    """Whether the other is the kind of target that the manoeuvre takes."""
    if other is own or row.target == "self":
        return other is own and row.target == "self"
    return world.are_friends(own, other) == (row.target == "friend")


def _title(name: Localizable, what: Localizable, target: Localizable | None) -> Localizable:
    if target is None:
        return Joined((name, what), ": ")
    return _("{name} tries “{what}” on {target}", name=name, what=what, target=target)


@dataclass(frozen=True)
class Attempt:
    """A figure's try at a manoeuvre. A rule set's action adds the move and the moment."""

    figure: FigureId
    manoeuvre: str
    target: FigureId | None = None

    def row(self, world: World) -> Manoeuvre:
        rows = mechanisms_of(world.tables).manoeuvres
        check_known({key for key, row in rows.items() if row.on_offer}, self.manoeuvre)
        return rows[self.manoeuvre]

    def check(self, world: World) -> None:
        """Refuses what is not possible from where the figure stands."""
        row, own = self.row(world), world.figure(self.figure)
        own.require_up()
        if lacking := lacks_for(world.tables, own, row):
            raise Refusal(
                "manoeuvre-needs", "“{what}” needs this: {lacking}.", what=row, lacking=lacking
            )
        if row.target == "self":
            if self.target:
                raise Refusal("no-target", "{spell} takes no target. Leave it out.", spell=row)
            return
        if self.target is None:
            raise Refusal("no-target", "{spell} needs a target. Choose one.", spell=row)
        other = self._friend(world, own) if row.target == "friend" else self._enemy(world)
        if not within(world, row.reach, own.hex, other.hex):
            raise Refusal(
                "out-of-reach",
                "{name} is too far away. The range is {hexes}.",
                name=other,
                hexes=row.reach,
            )
        if row.reach > 1:
            require_made_out(world, own, other)

    def _enemy(self, world: World) -> Figure:
        return opponents(world, self.figure, self.target or "")[1]

    def _friend(self, world: World, own: Figure) -> Figure:
        other = world.figures.get(self.target or "")
        if other not in world.on_map or other is own or not world.notices(own, other):
            raise Refusal("target-gone", "The target is no longer in the fight.")
        if world.are_enemies(own, other):
            raise Refusal("enemy", "{spell} is only for friends.", spell=self.row(world))
        return other

    def _own_check(self, row: Manoeuvre) -> CheckChoice:
        kind = f"{SKILL_PREFIX}{row.skill}" if row.check == SKILL else row.check or ""
        return CheckChoice(kind, row.modifier)

    def plan(self, world: World) -> Roll[Any] | None:
        """The figure's own roll, if the manoeuvre takes one."""
        row, mechanics = self.row(world), mechanics_of(world)
        if row.check == ATTACK:
            return mechanics.attack_roll(world, self.figure, self.target or "", row)
        if row.check is None:
            return None
        return mechanics.checks.plan(world, self.figure, self._own_check(row))

    def chance(self, world: World) -> Fraction | None:
        """The chance that it succeeds, unless that depends on values which the view lacks."""
        row = self.row(world)
        if row.against is None:
            plan = self.plan(world)
            return plan.prompt(world).chance if plan else Fraction(1)
        if world.figure(self.target or "").veiled:
            return None
        contenders = {
            self.figure: self._own_check(row),
            self.target or "": CheckChoice(row.against),
        }
        return contest_chances(mechanics_of(world).checks, world, contenders).win

    def title(self, world: World) -> Localizable:
        row = mechanisms_of(world.tables).manoeuvres.get(self.manoeuvre, self.manoeuvre)
        return _title(world.figure(self.figure), row, world.figures.get(self.target or ""))

    def explained(self, world: World) -> Localizable:
        """The roll, the target's part in a contest, and the effects."""
        row, plan, tables = self.row(world), self.plan(world), world.tables
        against = failure = None
        if row.against:
            check = mechanics_of(world).checks.by_key(world)[row.against].name
            against = _("against the target’s {check}", check=check)
        if row.failure:
            effects = Joined(effect.in_words(tables, row.name) for effect in row.failure)
            failure = _("if it fails: {effects}", effects=effects)
        success = Joined(effect.in_words(tables, row.name) for effect in row.success)
        futile = _("That would change nothing now.") if self._is_futile(world) else None
        own = (plan.prompt(world).detail or plan.dice) if plan else None
        return Joined((futile, own, against, success, failure), " · ")

    def _is_futile(self, world: World) -> bool:
        """Whether a success is known to do nothing, like disarming somebody who has no weapon."""
        cause = Cause.of_manoeuvre(row := self.row(world), self.figure, self.target)
        reached = ((e, world.figures.get(cause.recipient(e) or "")) for e in row.success)
        return not any((f and f.veiled) or would_matter(world, e, cause, f) for e, f in reached)

    def offer(self, world: World, command: Command[Any]) -> Offer:
        """The button, with its odds if it is possible. `world` is the one after the move."""
        row = mechanisms_of(world.tables).manoeuvres.get(self.manoeuvre, self.manoeuvre)
        target = world.figures.get(self.target or "")
        several = len(list(manoeuvres_of(world.tables, world.figure(self.figure)))) > 1
        offer = Offer(
            label=row,
            group=_("Manoeuvres") if several else None,
            command=command,
            title=self.title(world),
            target=target.at if target else None,
        )
        try:
            self.check(world)
        except Refusal:
            return offer
        chance = self.chance(world) if self.row(world).check else None
        return evolve(offer, detail=self.explained(world), chance=chance)

    async def run(self, game: Game[World], *, awaited: bool = True) -> None:
        """Rolls, and applies the effects. It raises a `Refusal` if it has become impossible."""
        self.check(game.world)
        row = self.row(game.world)
        if row.target == "enemy":
            await reveal_attacker(game, self.figure)
        tried = ManoeuvreTried(self.figure, self.target, row.key, row.name, True)
        if row.check:
            tried = await self._roll(game, row, tried, awaited)
        await tried
        await take_effects(
            game,
            row.success if tried.succeeded else row.failure,
            Cause.of_manoeuvre(row, self.figure, self.target),
        )

    async def _roll(
        self, game: Game[World], row: Manoeuvre, tried: "ManoeuvreTried", awaited: bool
    ) -> "ManoeuvreTried":
        mechanics = mechanics_of(game.world)

        def asked() -> ManoeuvreRoll:
            self.check(world := game.world)
            if self.row(world) != row or (plan := self.plan(world)) is None:
                raise Refusal("stale-manoeuvre", "“{what}” has just been changed.", what=row)
            return ManoeuvreRoll(
                by=(self.figure,), dice=plan.dice, awaited=awaited, attempt=self, plan=plan
            )

        request, throw = await roll(asked)
        promised = self.chance(game.world)
        outcome = mechanics.attack_outcome if row.check == ATTACK else mechanics.checks.outcome
        own = outcome(request.plan, throw)
        named = list(mechanics.named_modifiers(request.plan))
        named += [(row.name, row.modifier)] if row.modifier and row.check != ATTACK else []
        modifiers = tuple(Applied(name, "modifier", points) for name, points in named)
        tried = evolve(tried, own=own, chance=promised, modifiers=modifiers)
        if row.against is None:
            return evolve(tried, succeeded=own.helps)
        on, target = CheckChoice(row.against), self.target or ""
        theirs = await roll_check(
            game, mechanics.checks, target, on, lambda _view: row.name, awaited=False
        )
        self.check(game.world)
        assert theirs  # Only a figure that has left makes no check.
        won = standing(own) > standing(theirs.outcome)
        return evolve(tried, succeeded=won, theirs=theirs.outcome)


class ManoeuvreRoll(Roll):
    attempt: Attempt
    plan: Roll[Any]

    def prompt(self, view: World) -> Prompt:
        attempt, prompt = self.attempt, self.plan.prompt(view)
        row, target = attempt.row(view), view.figures.get(attempt.target or "")
        return Prompt(
            title=attempt.title(view),
            detail=attempt.explained(view),
            chance=attempt.chance(view) if row.against else prompt.chance,
            good=None if row.against else prompt.good,
            target=target.at if target else None,
        )


class ManoeuvreTried(Event, kind="manoeuvre-tried"):
    figure: FigureId
    target: FigureId | None
    manoeuvre: str
    name: Name
    succeeded: bool
    chance: Fraction | None = Fraction(1)
    """What the odds promised."""
    own: Outcome | None = None
    theirs: Outcome | None = None
    modifiers: tuple[Applied, ...] = ()
    """What traits, conditions and the manoeuvre itself have added to the figure's roll."""

    def log_line(self, reader: Reader) -> Line:
        target = reader.name(self.target) if self.target else None
        title = _title(reader.name(self.figure), self.name, target)
        if self.own is None:
            return Line(title=title)
        # An attack roll shows the target's armour, and a contest narrows down both values.
        both = all(map(reader.knows, filter(None, (self.figure, self.target))))
        line = self.own.line(known=both) if both else Line()
        reasons = Joined(modifier.explained() for modifier in self.modifiers if both)
        answer = Joined((target, self.theirs.text), ": ") if self.theirs and both else None
        return evolve(
            line,
            title=title,
            verdict=_("it works") if self.succeeded else _("it fails"),
            tone="good" if self.succeeded else "bad",
            detail=Joined((reasons or None, answer), " · ") or None,
            pop=None if self.succeeded else (self.target or self.figure, "✕"),
        )


class ManoeuvreLapsed(Event, kind="manoeuvre-lapsed"):
    """A declared manoeuvre had become impossible by the time that it was due."""

    figure: FigureId

    def log_line(self, reader: Reader) -> Line:
        name = reader.name(self.figure)
        return Line(title=_("The manoeuvre of {name} is no longer possible", name=name))

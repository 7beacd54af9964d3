"""The planned roll and the events of an attack, and their wording for prompts and the log.

The procedure that uses them is in `attacks.py`. § Wie man Gegnern direkt was auf die Fresse haut
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from math import lcm
from typing import Literal, TypeAlias

from tischrunde.dice import Grade
from tischrunde.engine import Event, FigureEvent, FigureId, Line, Prompt, Reader, evolve
from tischrunde.i18n import Joined, Localizable, Name, _
from tischrunde.rulesets.kerr.rules.checks import CheckPlan, Result
from tischrunde.rulesets.kerr.rules.combat.damage import Blow, DamagePlan, plan_damage
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Tables
from tischrunde.tabletop.mechanisms.attacks import Applied

Manner: TypeAlias = Literal[
    "strike", "charge", "dive", "parting blow", "shoot", "throw", "cast", "brawl"
]


def attack_title(manner: Manner, name: Localizable, target: Localizable) -> Localizable:
    match manner:
        case "strike" | "brawl":
            return _("{name} strikes {target}", name=name, target=target)
        case "charge":
            return _("{name} charges {target}", name=name, target=target)
        case "dive":
            return _("{name} dives at {target}", name=name, target=target)
        case "shoot":
            return _("{name} shoots at {target}", name=name, target=target)
        case "throw":
            return _("{name} throws at {target}", name=name, target=target)
        case "cast":
            return _("{name} casts at {target}", name=name, target=target)
        case "parting blow":
            return _("{name} strikes after {target}", name=name, target=target)


def weapon_label(tables: Tables, figure: Figure, weapon: str | None) -> Localizable:
    if weapon:
        return tables.wares.get(weapon, weapon)
    return figure.natural_attack.name if figure.natural_attack else _("bare hands")


class AttackPlan(CheckPlan):
    """The planned check of one attack, shared by the roll, its preview and the lab."""

    attacker: FigureId
    target: FigureId
    manner: Manner
    weapon: str | None
    dodged: bool
    blow: Blow
    label: Name | None = None
    """The name of the spell, if it is one."""
    friends: tuple[FigureId, ...] = ()
    """The friends in the line of fire, the nearest first."""
    practises: str | None = None
    """The skill that the attacker is learning by this attempt."""
    traits: tuple[Applied, ...] = ()
    """The modifiers of traits, which are already in `aptitude`."""

    def damage(self, world: World, grade: Grade = Grade.SUCCESS) -> DamagePlan:
        return plan_damage(world, self.attacker, self.target, self.blow.graded(world.tables, grade))

    def losses(self, world: World) -> dict[int, Fraction]:
        """The chance of each loss of ST, misses included."""
        # Counted in whole numbers, since bots ask often and fractions are slow to add.
        grades = {grade: chance for grade, chance in self.check.chances().items() if chance}
        throws = lcm(*(chance.denominator for chance in grades.values()))
        plans = {grade: self.damage(world, grade) for grade in grades if grade.succeeds}
        faces = next(iter(plans.values()), self.blow).dice.shown_distribution()
        ways: dict[int, int] = defaultdict(int, {0: 0})
        for grade, chance in grades.items():
            share, plan = chance.numerator * throws // chance.denominator, plans.get(grade)
            for shown, weight in faces.weights.items():
                ways[plan.loss(shown) if plan else 0] += share * weight
        return {loss: Fraction(n, throws * faces.ways) for loss, n in sorted(ways.items())}

    def explained(self, view: World) -> Localizable:
        dodging = _("the target dodges") if self.dodged else None
        damage = self.damage(view).explained(view)
        return Joined((super().explained(view), dodging, damage), " · ")

    def prompt(self, view: World) -> Prompt:
        target = view.figures[self.target]
        title = attack_title(self.manner, view.figures[self.attacker], target)
        return evolve(super().prompt(view), title=title, target=target.at)


Planner: TypeAlias = Callable[[World], AttackPlan]
"""Plans one attack afresh, for the world as it is by then."""


class AttackBegun(Event[World], kind="attack-begun"):
    figure: FigureId

    def apply(self, world: World) -> World:
        fight = world.fighting
        intent = evolve(fight.intents[self.figure], owed=False)
        return world.with_fight(intents={**fight.intents, self.figure: intent})


class Attacked(Event[World], kind="attacked"):
    figure: FigureId
    target: FigureId
    manner: Manner
    weapon: str | None
    result: Result
    dodged: bool
    dodge_spent: bool
    label: Name | None = None

    def apply(self, world: World) -> World:
        if not self.dodge_spent:
            return world
        fight = world.fighting
        return world.with_fight(dodging=fight.dodging - {self.target})

    def log_line(self, reader: Reader[World]) -> Line:
        title = attack_title(self.manner, reader.name(self.figure), reader.name(self.target))
        line, grade = self.result.line(reader, self.figure, title), self.result.grade
        used = self.label or weapon_label(
            reader.world.tables, reader.figure(self.figure), self.weapon
        )
        plain = {Grade.SUCCESS: _("hit"), Grade.FAILURE: _("miss")}
        dodging = _("the target dodges") if self.dodged else None
        return evolve(
            line,
            verdict=plain.get(grade, grade),
            detail=Joined((used, line.detail, dodging), " · "),
            pop=None if grade.succeeds else (self.target, "✕"),
        )


class WeaponLost(FigureEvent[World, Figure], kind="weapon-lost"):
    """A weapon left the hand: it was destroyed, or else it has also been `Dropped`."""

    weapon: str
    destroyed: bool

    def changed(self, figure: Figure) -> Figure:
        figure = evolve(figure, weapon=None)
        if self.destroyed:
            figure = figure.with_items(self.weapon, -1).with_loading(self.weapon, 0)
        return figure

    def log_line(self, reader: Reader[World]) -> Line:
        weapon = reader.ware(self.weapon)
        if self.destroyed:
            return Line(verdict=_("The weapon is destroyed: {weapon}", weapon=weapon), tone="bad")
        return Line(
            verdict=_("The weapon falls to the ground: {weapon}", weapon=weapon), tone="bad"
        )

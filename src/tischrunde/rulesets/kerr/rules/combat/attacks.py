"""The first step of any attack: the check against DX, and what 17 and 18 do to the weapon."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from tischrunde.dice import Grade, Throw
from tischrunde.engine import (
    Event,
    FigureId,
    Game,
    Line,
    Lying,
    Prompt,
    Reader,
    evolve,
)
from tischrunde.engine.copying import fast_init
from tischrunde.i18n import Joined, Localizable, Name, Refusal, _
from tischrunde.rulesets.kerr.rules.character.gear import Modifier, can_wield
from tischrunde.rulesets.kerr.rules.checks import CheckPlan, Result, target_number
from tischrunde.rulesets.kerr.rules.combat.damage import Blow, DamagePlan, plan_damage, wound
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.skills.learning import practise, trial
from tischrunde.rulesets.kerr.rules.world import Fight, World
from tischrunde.rulesets.kerr.tables import Tables, Weapon
from tischrunde.tabletop.inventory.ground import Dropped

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


@fast_init
@dataclass(frozen=True, kw_only=True)
class AttackPlan(CheckPlan):
    """Everything about one attack. The roll, its preview and the lab all use this."""

    attacker: FigureId
    target: FigureId
    manner: Manner
    weapon: str | None
    dodged: bool
    blow: Blow
    label: Name | None = None
    """What it is done with, if that is no weapon and not the body: a spell."""
    friends: tuple[FigureId, ...] = ()
    """Those in the line of fire, the nearest first."""
    practises: str | None = None
    """The skill that it is an attempt at."""

    def damage(self, world: World, grade: Grade = Grade.SUCCESS) -> DamagePlan:
        return plan_damage(world, self.attacker, self.target, self.blow.graded(world.tables, grade))

    def losses(self, world: World) -> dict[int, Fraction]:
        """The chance of each loss of ST, misses included."""
        losses: dict[int, Fraction] = defaultdict(Fraction)
        faces = self.blow.dice.shown_distribution().chances()
        for grade, chance in self.check.chances().items():
            if not grade.succeeds:
                losses[0] += chance
            elif chance:
                damage = self.damage(world, grade)
                for shown, share in faces.items():
                    losses[damage.loss(shown)] += chance * share
        return dict(sorted(losses.items()))

    def explained(self, view: World) -> Localizable:
        dodging = _("the target dodges") if self.dodged else None
        damage = self.damage(view).explained(view)
        return Joined((super().explained(view), dodging, damage), " · ")

    def prompt(self, view: World) -> Prompt:
        target = view.figures[self.target]
        title = attack_title(self.manner, view.figures[self.attacker], target)
        return evolve(super().prompt(view), title=title, target=target.at)


def _missing_skills(figure: Figure, skill: str | None) -> list[str]:
    needed = (skill, "shield" if figure.shield_on_arm else None)
    return [key for key in needed if key and key not in figure.skills]


def _practised(figure: Figure, skill: str | None) -> str | None:
    return next((key for key in _missing_skills(figure, skill) if key in figure.learning), None)


def trial_dice(tables: Tables, figure: Figure, skill: str | None) -> int:
    """The dice that an attack gains while the figure is learning what it takes."""
    attempt = trial(tables, figure, _practised(figure, skill))
    return attempt.extra_dice if attempt else 0


def weapon_penalties(
    tables: Tables, figure: Figure, weapon: Weapon | None, skill: str | None
) -> list[Modifier]:
    """What a lack of skill or of strength costs. A missing skill counts once."""
    untried = [key for key in _missing_skills(figure, skill) if key not in figure.learning]
    modifiers = [Modifier(tables.rulings.missing_skill, "skill", key) for key in untried[:1]]
    if attempt := trial(tables, figure, _practised(figure, skill)):
        modifiers.append(attempt.modifier)
    if weapon and figure.st < weapon.min_st:
        require_strength(tables, figure, weapon)
        penalty = (weapon.min_st - figure.st) * tables.rulings.weakness_penalty
        modifiers.append(Modifier(penalty, "strength"))
    return modifiers


def require_strength(tables: Tables, figure: Figure, weapon: Weapon) -> None:
    if not can_wield(tables, figure, weapon):
        raise Refusal(
            "too-weak",
            "{weapon} needs ST {least} and cannot be used with ST {st}.",
            weapon=weapon,
            least=weapon.min_st,
            st=figure.st,
        )


def plan_attack(
    world: World,
    attacker: Figure,
    target: Figure,
    manner: Manner,
    weapon: str | None,
    blow: Blow,
    modifiers: Sequence[Modifier],
    skill: str | None = None,
    label: Name | None = None,
) -> AttackPlan:
    rulings, fight = world.tables.rulings, world.fight or Fight()
    if manner == "parting blow" or (attacker.id, target.id) in fight.openings:
        modifiers = [*modifiers, Modifier(rulings.disengage_bonus, "opening")]
    needed = target_number(world.tables, attacker, "dx", *modifiers)
    dodged = target.id in fight.dodging
    practises = None if manner == "cast" else _practised(attacker, skill)
    count = rulings.dodge_dice if dodged else rulings.check_dice
    dice = rulings.dice(count + (trial_dice(world.tables, attacker, skill) if practises else 0))
    return AttackPlan(
        by=(attacker.id,),
        dice=dice,
        awaited=True,
        aptitude=needed,
        check=world.check_of(dice, needed.value),
        attacker=attacker.id,
        target=target.id,
        manner=manner,
        weapon=weapon,
        dodged=dodged,
        blow=blow,
        label=label,
        practises=practises,
    )


class AttackBegun(Event[World], kind="attack-begun"):
    figure: FigureId

    def apply(self, world: World) -> World:
        fight = world.fighting
        intent = evolve(fight.intents[self.figure], owed=False)
        return world.replace(fight=evolve(fight, intents={**fight.intents, self.figure: intent}))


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
        return world.replace(fight=evolve(fight, dodging=fight.dodging - {self.target}))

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


class WeaponLost(Event[World], kind="weapon-lost"):
    """A dropped weapon has also been `Dropped`. A destroyed one is gone with this."""

    figure: FigureId
    weapon: str
    destroyed: bool

    def apply(self, world: World) -> World:
        figure = evolve(world.figures[self.figure], weapon=None)
        if self.destroyed:
            figure = figure.holding(self.weapon, -1).with_loading(self.weapon, 0)
        return world.with_figure(figure)

    def log_line(self, reader: Reader[World]) -> Line:
        weapon = reader.ware(self.weapon)
        if self.destroyed:
            return Line(verdict=_("The weapon is destroyed: {weapon}", weapon=weapon), tone="bad")
        return Line(
            verdict=_("The weapon falls to the ground: {weapon}", weapon=weapon), tone="bad"
        )


async def resolve(game: Game[World], attack: AttackPlan, throw: Throw) -> Grade:
    """Everything that follows from the dice of an attack."""
    attacker, result = attack.attacker, attack.result(throw)
    spent = attack.dodged and game.world.tables.rulings.dodge_covers == "one_attack"
    await Attacked(
        attacker,
        attack.target,
        attack.manner,
        attack.weapon,
        result,
        attack.dodged,
        spent,
        attack.label,
    )
    await practise(game, attacker, attack.practises, result.grade)
    if result.grade.succeeds:
        await wound(
            game, attacker, attack.target, attack.blow.graded(game.world.tables, result.grade)
        )
    elif attack.weapon and result.grade is Grade.FUMBLE:
        own = game.world.figures[attacker]
        # Off the map there is no hex to lie in, so the weapon only leaves the hand.
        if own in game.world.on_map:
            await Dropped(attacker, Lying(attack.weapon, own.hex, attacker))
        await WeaponLost(attacker, attack.weapon, destroyed=False)
    elif attack.weapon and result.grade is Grade.DISASTER:
        await WeaponLost(attacker, attack.weapon, destroyed=True)
    return result.grade

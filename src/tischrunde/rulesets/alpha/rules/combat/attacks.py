"""The numbers of one attack: a die and a bonus against an armour value, then the damage."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from tischrunde.dice import Dice, Throw
from tischrunde.engine import Event, FigureId, Line, Prompt, Reader, Roll
from tischrunde.engine.display import Reasoned
from tischrunde.hexes import distance
from tischrunde.i18n import Joined, Localizable, Name, Refusal, Signed, _, in_context
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.combat.phases import engaged
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import Declaration, Fight, World
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.rulesets.alpha.tables.kinds import Category, Size
from tischrunde.tabletop.combat.targets import brawlers, opponents
from tischrunde.tabletop.figures.conditions import bearing_on
from tischrunde.tabletop.map.sightlines import sightlines

Manner: TypeAlias = Literal["strike", "shoot", "riposte", "brawl"]
Cause: TypeAlias = Literal[
    "melee",
    "ranged",
    "firearms",
    "defence",
    "flight",
    "base",
    "armour",
    "doubled",
    "halved",
    "shield",
    "parry",
]

CAUSES: dict[Cause, Localizable] = {
    "melee": in_context("attack part", "Mêlée"),
    "ranged": in_context("attack part", "Ranged"),
    "firearms": in_context("attack part", "Firearms"),
    "flight": in_context("attack part", "target flees"),
    "base": in_context("attack part", "base"),
    "armour": in_context("attack part", "armour"),
    "doubled": in_context("attack part", "armour, doubled against a small weapon"),
    "halved": in_context("attack part", "armour, halved against a large weapon"),
    "shield": in_context("attack part", "shield"),
    "parry": in_context("attack part", "parry"),
}


@dataclass(frozen=True)
class Part:
    """A number with its reason, which is a cause of the rules or a condition's name."""

    value: int
    cause: Cause | Name
    waived: int = 0
    """What it would be, had the game master not switched it off."""

    def for_figure(self, figure: Figure, switch: str) -> "Part":
        return Part(0, self.cause, self.value) if switch in figure.switched_off else self

    def explained(self) -> Localizable:
        return Reasoned("situation" if isinstance(self.cause, Name) else self.cause, self._words())

    def _words(self) -> Localizable:
        reason = self.cause if isinstance(self.cause, Name) else CAUSES[self.cause]
        if self.waived:
            return _("{what} {value} switched off", what=reason, value=Signed(self.waived))
        return Joined(
            (reason, self.value if self.cause == "base" else Signed(self.value)), "\u00a0"
        )


def total(parts: tuple[Part, ...]) -> int:
    return sum(part.value for part in parts)


def _mattering(*parts: Part) -> tuple[Part, ...]:
    return tuple(part for part in parts if part.value or part.waived)


def scaled_armour(tables: Tables, figure: Figure, size: Size) -> int:
    """Double against small weapons and half against large ones."""
    worn, rulings = derived.worn_armour(tables, figure), tables.rulings
    return {
        "small": worn * rulings.small_armour_factor,
        "normal": worn,
        "large": worn // rulings.large_armour_divisor,
    }[size]


def armour_value(tables: Tables, figure: Figure, size: Size, parry: int = 0) -> tuple[Part, ...]:
    worn = 0 if tables.rulings.armour == "soaks_damage" else scaled_armour(tables, figure, size)
    scale: Cause = "doubled" if size == "small" else "halved" if size == "large" else "armour"
    parts = (
        Part(worn, scale).for_figure(figure, "armour"),
        Part(derived.shield_value(tables, figure), "shield").for_figure(figure, "shield"),
        Part(parry, "parry").for_figure(figure, "parry"),
        *(Part(c.modifier, c.name) for c in bearing_on(figure, "armour") if c.applies_to),
    )
    return Part(tables.rulings.base_armour, "base"), *_mattering(*parts)


def attack_title(manner: Manner, name: Localizable, target: Localizable) -> Localizable:
    match manner:
        case "strike" | "brawl":
            return _("{name} strikes {target}", name=name, target=target)
        case "shoot":
            return _("{name} shoots at {target}", name=name, target=target)
        case "riposte":
            return _("{name} ripostes against {target}", name=name, target=target)


def weapon_label(tables: Tables, figure: Figure, weapon: str | None) -> Localizable:
    if weapon:
        return tables.wares.get(weapon, weapon)
    return figure.natural_attack.name if figure.natural_attack else _("bare hands")


def shoots(tables: Tables, figure: Figure) -> bool:
    return figure.weapon is not None and tables.weapons[figure.weapon].category != "melee"


def sidearms(tables: Tables, figure: Figure) -> list[str]:
    """The melee weapons in the pack of someone who would have to strike with bare hands.

    Small ones come last, because armour counts for more against them.
    """
    if figure.natural_attack or (figure.weapon and not shoots(tables, figure)):
        return []
    weapons = sorted(derived.weapons_of(tables, figure), key=lambda w: w.size == "small")
    return [w.key for w in weapons if w.category == "melee"]


@dataclass(frozen=True, kw_only=True)
class AttackPlan(Roll[World]):
    """Everything about one attack. The roll, its preview and the lab all use this."""

    attacker: FigureId
    target: FigureId
    manner: Manner
    weapon: str | None
    bonuses: tuple[Part, ...]
    armour: tuple[Part, ...]
    helpless: bool
    """It hits without a roll."""
    extremes_decide: bool
    damage: Dice
    soaked: int

    @property
    def hitting(self) -> range:
        """What the die has to show."""
        faces = self.dice.outcomes
        if self.helpless:
            return faces
        least = total(self.armour) - total(self.bonuses)
        if self.extremes_decide:
            least = min(max(least, faces[0] + 1), faces[-1])
        return range(max(least, faces[0]), faces.stop)

    def loss(self, shown: int) -> int:
        return max(0, shown + self.damage.bonus - self.soaked)

    @property
    def chance(self) -> Fraction:
        faces = self.dice.shown_distribution()
        return Fraction(sum(faces.weights.get(shown, 0) for shown in self.hitting), faces.ways)

    def losses(self) -> dict[int, Fraction]:
        """The chance of each loss of hit points, misses included."""
        hit = self.chance
        losses: dict[int, Fraction] = defaultdict(Fraction, {0: 1 - hit})
        for shown, share in self.damage.shown_distribution().chances().items():
            losses[self.loss(shown)] += hit * share
        return {points: chance for points, chance in sorted(losses.items()) if chance}

    def known_chance(self, view: World) -> Fraction | None:
        return None if view.figures[self.target].veiled and not self.helpless else self.chance

    def explained(self, view: World) -> Localizable:
        assert isinstance(self.dice, Dice)
        dice, veiled = self.dice.bare.plus(total(self.bonuses)), view.figures[self.target].veiled
        to_hit: Localizable = dice
        if self.helpless:
            to_hit = _("helpless: hit without a roll")
        elif not veiled:
            reasons = Joined(part.explained() for part in self.armour)
            to_hit = _(
                "{dice} against {value} ({reasons})",
                dice=dice,
                value=total(self.armour),
                reasons=reasons,
            )
        soaked = (
            _("against protection {points}", points=self.soaked)
            if self.soaked and not veiled
            else None
        )
        waived = Joined(part.explained() for part in self.bonuses if part.waived) or None
        unarmed = (
            None if self.weapon else weapon_label(view.tables, view.figures[self.attacker], None)
        )
        damage = _("damage {blow}", blow=self.damage)
        return Joined((unarmed, to_hit, waived, damage, soaked), " · ")

    def prompt(self, view: World) -> Prompt:
        target, chance = view.figures[self.target], self.known_chance(view)
        return Prompt(
            title=attack_title(self.manner, view.figures[self.attacker], target),
            detail=self.explained(view),
            chance=chance,
            good=None if chance is None else frozenset(self.hitting),
            target=target.at,
        )


def is_helpless(tables: Tables, fight: Fight, target: FigureId, manner: Manner) -> bool:
    """Whether the attack hits without a roll, unless the target parries."""
    sure = manner != "shoot" and tables.rulings.helpless == "hit_automatically"
    return sure and target in fight.casting


def plan_attack(
    world: World,
    attacker: FigureId,
    target: FigureId,
    manner: Manner,
    *,
    parry_counts: bool = True,
    awaited: bool = False,
) -> AttackPlan:
    """Whoever holds a bow or a gun in melee strikes with bare hands."""
    tables, fight = world.tables, (world.fight or Fight()) if manner == "brawl" else world.fighting
    if manner == "brawl":
        own, other = brawlers(world, attacker, target)
    else:
        own, other = opponents(world, attacker, target)
        _check_reach(world, own, other, manner)
    weapon = own.weapon if shoots(tables, own) == (manner == "shoot") else None
    category, size, damage = kind_of(tables, own, weapon)
    against_parry = parry_counts and (manner != "shoot" or tables.rulings.parry_against_missiles)
    parry = fight.parries.get(target) if against_parry else None
    flees = fight.declarations.get(target, Declaration()).what == "flight"
    soaks = tables.rulings.armour == "soaks_damage" and "armour" not in other.switched_off
    bonuses = (
        Part(derived.bonus(tables, own, category), category).for_figure(own, "bonus"),
        Part(tables.rulings.flight_bonus if flees else 0, "flight").for_figure(own, "flight"),
        *(Part(c.modifier, c.name) for c in bearing_on(own, "attack")),
    )
    return AttackPlan(
        by=(attacker,),
        dice=tables.rulings.attack_die,
        awaited=awaited,
        attacker=attacker,
        target=target,
        manner=manner,
        weapon=weapon,
        bonuses=_mattering(*bonuses, Part(tables.rulings.attack_die.bonus, "base")),
        armour=armour_value(tables, other, size, parry or 0),
        helpless=parry is None and is_helpless(tables, fight, target, manner),
        extremes_decide=tables.rulings.extremes_decide,
        damage=damage,
        soaked=scaled_armour(tables, other, size) if soaks else 0,
    )


def kind_of(tables: Tables, figure: Figure, weapon: str | None) -> tuple[Category, Size, Dice]:
    if weapon:
        row = tables.weapons[weapon]
        return row.category, row.size, row.damage
    if figure.natural_attack:
        return "melee", figure.natural_attack.size, figure.natural_attack.damage
    return "melee", "small", tables.rulings.unarmed_damage


def _check_reach(world: World, own: Figure, other: Figure, manner: Manner) -> None:
    if manner != "shoot":
        if distance(own.hex, other.hex) != 1:
            raise Refusal("out-of-reach", "{name} is not within reach of a blow.", name=other)
    elif not shoots(world.tables, own):
        raise Refusal("no-missile", "{name} holds nothing to shoot or throw.", name=own)
    elif engaged(world, own):
        raise Refusal("in-contact", "Nobody shoots from next to an enemy.")
    else:
        sightlines(world, own, other, lambda _figure: False)


class Attacked(Event[World], kind="attacked"):
    """Without a throw, the target was helpless."""

    figure: FigureId
    target: FigureId
    manner: Manner
    weapon: str | None
    throw: Throw | None
    bonuses: tuple[Part, ...]
    armour: tuple[Part, ...]
    hit: bool

    def log_line(self, reader: Reader[World]) -> Line:
        used = weapon_label(reader.world.tables, reader.figure(self.figure), self.weapon)
        text: Localizable | None = _("helpless: hit without a roll")
        reasons: list[Part] = []
        if self.throw:
            text = self.throw.shown + total(self.bonuses) if reader.knows(self.figure) else None
            reasons += self.bonuses if reader.knows(self.figure) else ()
            if text is not None and reader.knows(self.target):
                text = _("{total} against {target}", total=text, target=total(self.armour))
        armour = (
            Joined(p.explained() for p in self.armour)
            if self.throw and reader.knows(self.target)
            else None
        )
        return Line(
            title=attack_title(self.manner, reader.name(self.figure), reader.name(self.target)),
            throw=self.throw,
            text=text,
            verdict=self._verdict(reader),
            tone="good" if self.hit else "bad",
            detail=Joined((used, Joined(part.explained() for part in reasons), armour), " · "),
            pop=None if self.hit else (self.target, "✕"),
        )

    def _verdict(self, reader: Reader[World]) -> Localizable:
        known = reader.knows(self.figure) and reader.knows(self.target)
        if (
            self.throw
            and known
            and self.hit != (self.throw.shown + total(self.bonuses) >= total(self.armour))
        ):
            face = self.throw.shown
            return (
                _("a {face} always hits", face=face)
                if self.hit
                else _("a {face} always misses", face=face)
            )
        return _("hit") if self.hit else _("miss")


@dataclass(frozen=True, kw_only=True)
class DamageRoll(Roll[World]):
    target: FigureId

    def prompt(self, view: World) -> Prompt:
        target = view.figures.get(self.target)
        if target is None:
            return Prompt(title=_("Roll the damage"))
        return Prompt(title=_("Roll the damage to {name}", name=target), target=target.at)

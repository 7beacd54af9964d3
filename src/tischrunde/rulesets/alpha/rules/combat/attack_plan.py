"""The numbers of one attack: a die and a bonus against an armour value, then the damage.

The text has no attack roll, so that is our ruling. § Kampf Boni § Waffenschaden
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from tischrunde.dice import Dice
from tischrunde.engine import FigureId, Prompt, Roll, evolve
from tischrunde.engine.display import ModifierText
from tischrunde.engine.world import no_fight
from tischrunde.i18n import Joined, Localizable, Name, Refusal, Signed, _, in_context
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.combat.phases import engaged, melee_reach
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.rules.world import Fight, World
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.rulesets.alpha.tables.field_types import Category, Size
from tischrunde.tabletop.combat.targets import brawlers, opponents
from tischrunde.tabletop.map.lighting import darkness_penalty
from tischrunde.tabletop.map.sightlines import sightlines
from tischrunde.tabletop.mechanisms.attacks import (
    Applied,
    of_kind,
    traits_on_attack,
    with_bonuses,
    with_factors,
)
from tischrunde.tabletop.mechanisms.lasting import modifiers_on, within
from tischrunde.tabletop.mechanisms.traits import Delivery, delivery_of

Manner: TypeAlias = Literal["strike", "shoot", "riposte", "brawl"]
Cause: TypeAlias = Literal[
    "melee",
    "ranged",
    "firearms",
    "defence",
    "flight",
    "darkness",
    "base",
    "armour",
    "doubled",
    "halved",
    "shield",
    "parry",
]
_WORN = ("armour", "doubled", "halved", "shield")


def plan_attack(
    world: World,
    attacker: FigureId,
    target: FigureId,
    manner: Manner,
    *,
    parry_counts: bool = True,
    awaited: bool = False,
    unaware: bool = False,
) -> AttackPlan:
    """The attack's numbers, or a `Refusal`. A blow with a bow or a gun in hand is bare-handed."""
    if manner == "brawl":
        own, other = brawlers(world, attacker, target)
    elif world.fight is None:
        raise no_fight()
    else:
        own, other = opponents(world, attacker, target)
        _check_reach(world, own, other, manner)
    weapon = own.weapon if shoots(world.tables, own) == (manner == "shoot") else None
    return plan_numbers(world, own, other, manner, weapon, parry_counts, awaited, unaware)


def plan_numbers(
    world: World,
    own: Figure,
    other: Figure,
    manner: Manner,
    weapon: str | None,
    parry_counts: bool = True,
    awaited: bool = False,
    unaware: bool = False,
) -> AttackPlan:
    """The numbers of an attack that is possible. `unaware` says that nobody saw it coming."""
    tables, fight, target = world.tables, world.fight or Fight(), other.id
    category, size, damage = weapon_stats(tables, own, weapon)
    category = "ranged" if manner == "shoot" and weapon is None else category
    parries = parry_counts and target in fight.parries and can_be_parried(tables, manner)
    flees = fight.declared(target) == "flight"
    soaks = tables.rulings.armour == "soaks_damage" and "armour" not in other.switched_off
    bonuses = (
        Part(derived.bonus(tables, own, category), category).switchable(own, "bonus"),
        Part(tables.rulings.flight_bonus if flees else 0, "flight").switchable(own, "flight"),
        Part(-darkness_penalty(world, own, other), "darkness"),
        *(Part(c.modifier, c.name) for c in modifiers_on(tables, own, "attack")),
    )
    plan = AttackPlan(
        by=(own.id,),
        dice=tables.rulings.attack_die,
        awaited=awaited,
        attacker=own.id,
        target=target,
        manner=manner,
        weapon=weapon,
        bonuses=_nonzero(*bonuses, Part(tables.rulings.attack_die.bonus, "base")),
        armour=armour_value(tables, other, size, fight.parries[target] if parries else 0),
        helpless=not parries and is_helpless(tables, fight, target, manner),
        extremes_decide=tables.rulings.extremes_decide,
        damage=damage,
        soaked=scaled_armour(tables, other, size) if soaks else 0,
    )
    if not tables.traits:
        return plan
    delivery = delivery_of(own, other, "missile" if manner == "shoot" else "melee", weapon)
    delivery = evolve(delivery, unaware=True) if unaware else delivery
    return _with_traits(tables, plan, delivery, traits_on_attack(world, delivery, other))


def _with_traits(
    tables: Tables, plan: AttackPlan, delivery: Delivery, traits: tuple[Applied, ...]
) -> AttackPlan:
    """Protection is worn armour and the shield, or under that switch what armour soaks up."""
    armour, soaked = list(plan.armour), plan.soaked
    shield = sum(part.value for part in armour if part.cause == "shield")
    worn = sum(part.value for part in armour if part.cause in _WORN)
    for trait in of_kind(traits, "ignore_shield")[:1]:
        armour.append(Part(-shield, trait.name))
        worn -= shield
    # What adds comes first, so that the order of the traits does not matter.
    for trait in sorted(of_kind(traits, "protection"), key=lambda each: each.amount < 0):
        if tables.rulings.armour == "soaks_damage":
            soaked = max(0, soaked + trait.amount)
        else:
            armour.append(Part(change := max(trait.amount, -worn), trait.name))
            worn += change
    modifiers = (Part(trait.amount, trait.name) for trait in of_kind(traits, "modifier"))
    soaking = ("protection",) if tables.rulings.armour == "soaks_damage" else ()
    return evolve(
        plan,
        bonuses=(*plan.bonuses, *modifiers),
        armour=(armour[0], *_nonzero(*armour[1:])),
        damage=with_bonuses(plan.damage, traits),
        soaked=soaked,
        delivery=delivery,
        traits=traits,
        damage_traits=of_kind(traits, "damage_bonus", "damage_factor", *soaking),
    )


def possible_attack(
    world: World, attacker: FigureId, target: FigureId, manner: Manner
) -> AttackPlan | None:
    try:
        return plan_attack(world, attacker, target, manner)
    except Refusal:
        return None


def _check_reach(world: World, own: Figure, other: Figure, manner: Manner) -> None:
    if manner != "shoot":
        if not within(world, melee_reach(world.tables, own), own.hex, other.hex):
            raise Refusal("out-of-reach", "{name} is not within reach of a blow.", name=other)
    elif not shoots(world.tables, own):
        raise Refusal("no-missile", "{name} holds nothing to shoot or throw.", name=own)
    elif engaged(world, own):
        raise Refusal("in-contact", "Nobody shoots from next to an enemy.")
    else:
        sightlines(world, own, other, lambda _figure: False)


def shoots(tables: Tables, figure: Figure) -> bool:
    return figure.weapon is not None and tables.weapons[figure.weapon].category != "melee"


def weapon_stats(tables: Tables, figure: Figure, weapon: str | None) -> tuple[Category, Size, Dice]:
    """The category, size and damage of a weapon, or else of the figure's own attack."""
    if weapon:
        row = tables.weapons[weapon]
        return row.category, row.size, row.damage
    if figure.natural_attack:
        return "melee", figure.natural_attack.size, figure.natural_attack.damage
    return "melee", "small", tables.rulings.unarmed_damage


def can_be_parried(tables: Tables, manner: Manner) -> bool:
    return manner != "shoot" or tables.rulings.parry_against_missiles


def is_helpless(tables: Tables, fight: Fight, target: FigureId, manner: Manner) -> bool:
    """Whether the target is a caster who is hit without a roll. § Initiative und Reihenfolge"""
    sure = manner != "shoot" and tables.rulings.helpless == "hit_automatically"
    return sure and target in fight.casting


def armour_value(tables: Tables, figure: Figure, size: Size, parry: int = 0) -> tuple[Part, ...]:
    """What an attack must reach: the base, worn armour, shield, parry and conditions. § Parade"""
    worn = 0 if tables.rulings.armour == "soaks_damage" else scaled_armour(tables, figure, size)
    scale: Cause = "doubled" if size == "small" else "halved" if size == "large" else "armour"
    parts = (
        Part(worn, scale).switchable(figure, "armour"),
        Part(derived.shield_value(tables, figure), "shield").switchable(figure, "shield"),
        Part(parry, "parry").switchable(figure, "parry"),
        *(Part(c.modifier, c.name) for c in modifiers_on(tables, figure, "armour") if c.applies_to),
    )
    return Part(tables.rulings.base_armour, "base"), *_nonzero(*parts)


def scaled_armour(tables: Tables, figure: Figure, size: Size) -> int:
    """Worn armour: double against small weapons and half against large ones. § Waffenschaden"""
    worn, rulings = derived.worn_armour(tables, figure), tables.rulings
    return {
        "small": worn * rulings.small_armour_factor,
        "normal": worn,
        "large": worn // rulings.large_armour_divisor,
    }[size]


class AttackPlan(Roll[World]):
    """The request for an attack roll. Previews, bots and the lab take their odds from it."""

    attacker: FigureId
    target: FigureId
    manner: Manner
    weapon: str | None
    bonuses: tuple[Part, ...]
    armour: tuple[Part, ...]
    helpless: bool
    """Whether it hits without a roll."""
    extremes_decide: bool
    damage: Dice
    soaked: int
    harms: bool = True
    """False for the roll of a manoeuvre, whose hit deals no damage."""
    delivery: Delivery | None = None
    """How it comes, if the rules have traits."""
    traits: tuple[Applied, ...] = ()
    """What traits do to it. All but their factors is already in the other fields."""
    damage_traits: tuple[Applied, ...] = ()
    """Those of them that bear on the damage."""

    @property
    def hit_faces(self) -> range:
        """The faces of the die that hit."""
        faces = self.dice.outcomes
        if self.helpless:
            return faces
        least = total(self.armour) - total(self.bonuses)
        if self.extremes_decide:
            least = min(max(least, faces[0] + 1), faces[-1])
        return range(max(least, faces[0]), faces.stop)

    def loss(self, shown: int) -> int:
        """The hit points lost when the damage dice show so much."""
        points = shown + self.damage.bonus
        if self.traits:
            points = with_factors(max(0, points), self.traits)
        return max(0, points - self.soaked)

    @property
    def chance(self) -> Fraction:
        faces = self.dice.shown_distribution()
        return Fraction(sum(faces.weights.get(shown, 0) for shown in self.hit_faces), faces.ways)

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
            value, parts = total(self.armour), Joined(part.explained() for part in self.armour)
            to_hit = _("{dice} against {value} ({reasons})", dice=dice, value=value, reasons=parts)
        soaked = None
        if self.soaked and not veiled:
            soaked = _("against protection {points}", points=self.soaked)
        waived = Joined(part.explained() for part in self.bonuses if part.waived) or None
        traits = Joined(each.explained() for each in of_kind(self.traits, "modifier")) or None
        if not self.harms:
            return Joined((to_hit, traits, waived), " · ")
        attacker = view.figures[self.attacker]
        unarmed = None if self.weapon else weapon_label(view.tables, attacker, None)
        blow = Joined((self.damage, *(each.explained() for each in self.damage_traits)))
        damage = _("damage {blow}", blow=blow)
        return Joined((unarmed, to_hit, traits, waived, damage, soaked), " · ")

    def prompt(self, view: World) -> Prompt:
        target, chance = view.figures[self.target], self.known_chance(view)
        return Prompt(
            title=attack_title(self.manner, view.figures[self.attacker], target),
            detail=self.explained(view),
            chance=chance,
            good=None if chance is None else frozenset(self.hit_faces),
            target=target.at,
        )


@dataclass(frozen=True)
class Part:
    """One term of a bonus or an armour value. Its cause is a rule or a condition's name."""

    value: int
    cause: Cause | Name
    waived: int = 0
    """What it would be, had the game master not switched it off."""

    def switchable(self, figure: Figure, switch: str) -> Part:
        return Part(0, self.cause, self.value) if switch in figure.switched_off else self

    def explained(self) -> Localizable:
        return ModifierText(
            "situation" if isinstance(self.cause, Name) else self.cause, self._text()
        )

    def _text(self) -> Localizable:
        reason = self.cause if isinstance(self.cause, Name) else CAUSES[self.cause]
        if self.waived:
            return _("{what} {value} switched off", what=reason, value=Signed(self.waived))
        value = self.value if self.cause == "base" else Signed(self.value)
        return Joined((reason, value), "\u00a0")


def total(parts: tuple[Part, ...]) -> int:
    return sum(part.value for part in parts)


def _nonzero(*parts: Part) -> tuple[Part, ...]:
    return tuple(part for part in parts if part.value or part.waived)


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


CAUSES: dict[Cause, Localizable] = {
    "melee": in_context("attack part", "Mêlée"),
    "ranged": in_context("attack part", "Ranged"),
    "firearms": in_context("attack part", "Firearms"),
    "darkness": _("darkness"),
    "flight": in_context("attack part", "target flees"),
    "base": in_context("attack part", "base"),
    "armour": in_context("attack part", "armour"),
    "doubled": in_context("attack part", "armour, doubled against a small weapon"),
    "halved": in_context("attack part", "armour, halved against a large weapon"),
    "shield": in_context("attack part", "shield"),
    "parry": in_context("attack part", "parry"),
}

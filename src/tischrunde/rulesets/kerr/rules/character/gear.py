"""What weapons, armour and shields do for and to their bearer. § Waffen § Rüstung"""

from __future__ import annotations

import math
from collections.abc import Iterable
from decimal import Decimal
from typing import Literal

from tischrunde.dice import Dice
from tischrunde.engine import evolve
from tischrunde.engine.copying import immutable
from tischrunde.engine.display import ModifierText
from tischrunde.i18n import Joined, Kilograms, Localizable, Name, Signed, _
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.tables import Tables, Weapon
from tischrunde.tabletop.inventory.weights import weight_carried, weight_of

RIDING = "riding"

Cause = Literal[
    "ware",
    "load",
    "skill",
    "strength",
    "opening",
    "range",
    "darkness",
    "ambience",
    "material",
    "practice",
    "situation",
    "trait",
]


@immutable
class Modifier:
    """A number with its reason. `source` is the key of the ware or skill behind it."""

    value: int
    cause: Cause
    source: str = ""
    label: Name | None = None
    """The name of the ambience, material, condition or trait, or the game master's reason."""
    waived: int = 0
    """What it would be, had the game master not switched it off."""

    def for_figure(self, figure: Figure, switch: str | None = None) -> Modifier:
        """Itself, or zero if it is switched off for the figure under `switch` or its cause."""
        if self.value and (switch or self.cause) in figure.switched_off:
            return evolve(self, value=0, waived=self.value)
        return self

    def explained(self, tables: Tables) -> Localizable:
        return ModifierText(self.cause, self._text(tables))

    def _text(self, tables: Tables) -> Localizable:
        reason: Localizable
        match self.cause:
            case "ware":
                reason = tables.wares.get(self.source, self.source)
            case "skill":
                skill = tables.skills.get(self.source, self.source)
                reason = _("without the skill {skill}", skill=skill)
            case "load":
                reason = _("load")
            case "strength":
                reason = _("too weak for the weapon")
            case "opening":
                reason = _("target broke contact")
            case "range":
                reason = _("range")
            case "darkness":
                reason = _("darkness")
            case "ambience" | "material" | "practice" | "situation" | "trait":
                reason = self.label or _("situation")
        if self.waived:
            return _("{what} {value} switched off", what=reason, value=Signed(self.waived))
        return Joined((reason, Signed(self.value)), "\u00a0")


def total(modifiers: Iterable[Modifier]) -> int:
    points = 0
    for modifier in modifiers:
        points += modifier.value
    return points


def equipped(tables: Tables, figure: Figure) -> Figure:
    """The figure with its gear in use among its items, and its shield slung if need be."""
    in_use = {key: 1 for key in (figure.weapon, figure.armour, figure.shield) if key}
    slung = figure.shield_slung or takes_both_hands(tables, figure.weapon)
    return evolve(figure, items={**in_use, **figure.items}, shield_slung=slung)


def takes_both_hands(tables: Tables, weapon: str | None) -> bool:
    return weapon is not None and tables.weapons[weapon].hands == 2


def weapons_of(tables: Tables, figure: Figure) -> list[Weapon]:
    """The figure's weapons, the one in hand first."""
    carried = [tables.weapons[key] for key in figure.items if key in tables.weapons]
    return sorted(carried, key=lambda weapon: weapon.key != figure.weapon)


def load_weight(tables: Tables, figure: Figure) -> Decimal:
    """The kg that it carries, without its worn armour, which has a penalty of its own."""
    worn = weight_of(tables.armour[figure.armour]) if figure.armour else 0
    return weight_carried(tables, figure) - worn


def free_load(tables: Tables, figure: Figure) -> int:
    return figure.st * tables.rulings.free_load_per_st


def load_modifier(tables: Tables, figure: Figure) -> int:
    """The game master's modifier to DX, and what too much weight costs. § none: our ruling"""
    if not tables.rulings.weigh_load:
        return figure.load
    excess = max(Decimal(0), load_weight(tables, figure) - free_load(tables, figure))
    return figure.load - math.ceil(excess / tables.rulings.load_step)


def load_in_words(tables: Tables, figure: Figure) -> Localizable | None:
    """What it carries, and under the switch for that, what it may carry."""
    if not tables.rulings.weigh_load:
        weight = weight_carried(tables, figure)
        return _("Carries {weight}", weight=Kilograms(weight)) if weight else None
    load = _(
        "Load: {weight}, free up to {free}",
        weight=Kilograms(load_weight(tables, figure)),
        free=Kilograms(free_load(tables, figure)),
    )
    modifier = load_modifier(tables, figure)
    return Joined((load, Joined(("DX", Signed(modifier)), "\u00a0") if modifier else None), " · ")


def dx_modifiers(tables: Tables, figure: Figure) -> list[Modifier]:
    """What armour, a shield on the arm and the load do to DX. § Rüstung"""
    modifiers = []
    if figure.armour and (dx := tables.armour[figure.armour].dx):
        modifiers.append(Modifier(dx, "ware", figure.armour).for_figure(figure, "armour"))
    if figure.shield and not figure.shield_slung and (dx := tables.shields[figure.shield].dx):
        modifiers.append(Modifier(dx, "ware", figure.shield).for_figure(figure, "shield"))
    if load := load_modifier(tables, figure):
        modifiers.append(Modifier(load, "load"))
    return modifiers


def adjusted_dx(tables: Tables, figure: Figure) -> int:
    return figure.dx + total(dx_modifiers(tables, figure))


def adjusted_ma(tables: Tables, figure: Figure) -> int:
    ma = figure.ma
    if figure.armour:
        ma += tables.armour[figure.armour].ma
    if figure.shield and not figure.shield_slung:
        ma += tables.shields[figure.shield].ma
    return max(0, ma)


def protections(
    tables: Tables, figure: Figure, from_behind: bool, *, shield: bool = True
) -> list[Modifier]:
    """Each thing that takes points off a hit from this direction.

    § Wie man selbst vielleicht nicht so viel auf die Fresse kriegt
    """
    layers = [Modifier(figure.natural_protection, "ware")] if figure.natural_protection else []
    if figure.armour:
        layers.append(Modifier(tables.armour[figure.armour].protection, "ware", figure.armour))
    if shield and figure.shield and figure.shield_slung == from_behind:
        layers.append(Modifier(tables.shields[figure.shield].protection, "ware", figure.shield))
    return layers


def protection(tables: Tables, figure: Figure, from_behind: bool = False) -> int:
    return total(protections(tables, figure, from_behind))


def can_swim(tables: Tables, figure: Figure) -> bool:
    """Whether its armour lets the figure swim."""
    return figure.armour is None or tables.armour[figure.armour].can_swim


def can_wield(tables: Tables, figure: Figure, weapon: Weapon) -> bool:
    """Whether the figure has the weapon's minimum ST, or may use it without. § Waffen"""
    return figure.st >= weapon.min_st or tables.rulings.below_min_st == "dx_penalty"


def weakness_penalty(tables: Tables, figure: Figure, weapon: Weapon) -> int:
    """The DX modifier for a weapon whose minimum ST the figure lacks. § none: our ruling"""
    return max(0, weapon.min_st - figure.st) * tables.rulings.weakness_penalty


def melee_weapon(tables: Tables, figure: Figure) -> str | None:
    """The weapon in hand, if the figure can strike with it."""
    weapon = tables.weapons[figure.weapon] if figure.weapon else None
    usable = weapon and not weapon.missile and can_wield(tables, figure, weapon)
    return figure.weapon if usable else None


def weapon_damage(figure: Figure, weapon: Weapon) -> Dice:
    if weapon.two_handed_damage and not figure.shield_on_arm:
        return weapon.two_handed_damage
    return weapon.damage

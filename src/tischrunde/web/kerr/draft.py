"""A character in the making. Each step gives a new draft, or refuses with its reason."""

from __future__ import annotations

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Literal, TypeAlias

from tischrunde.rulebook import Ware
from tischrunde.rulesets.kerr.attacks import handling
from tischrunde.rulesets.kerr.creation import gear_cost, points_left
from tischrunde.rulesets.kerr.figure import Attribute, Figure
from tischrunde.rulesets.kerr.gear import can_wield, equipped, weapons_of
from tischrunde.rulesets.kerr.tables import Skill, Tables
from tischrunde.wording import Money, Name, Refusal

Worn: TypeAlias = Literal["armour", "shield"]


@dataclass(frozen=True, kw_only=True)
class Draft:
    """`st`, `dx` and `iq` are the points spent, so that they outlast a change of species."""

    tables: Tables
    species: str
    name: str = ""
    st: int = 0
    dx: int = 0
    iq: int = 0
    skills: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    """The first is in hand."""
    armour: str | None = None
    shield: str | None = None

    @classmethod
    def blank(cls, tables: Tables) -> Draft:
        species = min(tables.species.values(), key=lambda row: row.retired)
        return cls(tables=tables, species=species.key)

    @cached_property
    def figure(self) -> Figure:
        """The character as it stands, before its gear is paid for."""
        tables, name = self.tables, self.name.strip()
        base = tables.species[self.species]
        items = dict.fromkeys(self.weapons, 1)
        for key in self.weapons:
            if (ammunition := tables.weapons[key].ammunition) and tables.rulings.default_shots:
                items[ammunition] = tables.rulings.default_shots
        figure = Figure(
            name=Name(name, name),
            species=self.species,
            health=base.st + self.st,
            max_health=base.st + self.st,
            dx=base.dx + self.dx,
            iq=base.iq + self.iq,
            ma=base.ma,
            skills=self.skills,
            weapon=next(iter(self.weapons), None),
            armour=self.armour,
            shield=self.shield,
            items=items,
        )
        return equipped(tables, figure)

    @property
    def points_left(self) -> int:
        return points_left(self.tables, self.figure)

    @property
    def money_left(self) -> Decimal:
        return self.tables.rulings.starting_money - gear_cost(self.tables, self.figure)

    @property
    def suggested_skills(self) -> int:
        return int(self.figure.iq * self.tables.rulings.starting_skills_per_iq)

    @property
    def missing_skills(self) -> list[Skill]:
        """For each weapon, the skill whose lack would cost it next."""
        tables, figure = self.tables, self.figure
        usable = [w for w in weapons_of(tables, figure) if can_wield(tables, figure, w)]
        costs = [cost for w in usable for cost in handling(tables, figure, w, w.skill)]
        costs += handling(tables, figure, None, None)
        return [tables.skills[cost.source] for cost in costs if cost.cause == "skill"]

    def value(self, attribute: Attribute) -> int:
        value: int = getattr(self.figure, attribute)
        return value

    def named(self, name: str) -> Draft:
        return replace(self, name=name)

    def of_species(self, key: str) -> Draft:
        return replace(self, species=key)

    def raised(self, attribute: Attribute, by: int) -> Draft:
        spent = getattr(self, attribute) + by
        if spent < 0:
            raise Refusal(
                "at-minimum",
                "{attribute} {value} is the minimum for the species {species}.",
                attribute=attribute.upper(),
                value=self.value(attribute),
                species=self.tables.species[self.species],
            )
        if by > self.points_left:
            raise Refusal("no-points", "All points are spent. Lower another attribute first.")
        return replace(self, **{attribute: spent})

    def toggling_skill(self, key: str) -> Draft:
        skill = self.tables.skills[key]
        if key not in self.skills and self.figure.iq < skill.min_iq:
            raise Refusal("low-iq", "Needs IQ {least}.", least=skill.min_iq)
        return replace(self, skills=_toggled(self.skills, key))

    def toggling_weapon(self, key: str) -> Draft:
        weapon = self.tables.weapons[key]
        changed = replace(self, weapons=_toggled(self.weapons, key))
        if key in self.weapons:
            return changed
        if not can_wield(self.tables, self.figure, weapon):
            raise Refusal("too-weak", "Needs ST {least}.", least=weapon.min_st)
        return changed._paid_for(weapon)

    def wielding(self, key: str) -> Draft:
        return replace(self, weapons=(key, *(other for other in self.weapons if other != key)))

    def toggling_worn(self, where: Worn, key: str) -> Draft:
        """Putting something on gives back what was worn there."""
        if getattr(self, where) == key:
            return replace(self, armour=None) if where == "armour" else replace(self, shield=None)
        changed = replace(self, armour=key) if where == "armour" else replace(self, shield=key)
        return changed._paid_for(self.tables.wares[key])

    def finished(self) -> Figure:
        if not self.name.strip():
            raise Refusal("no-name", "Give your character a name first.")
        return replace(self.figure, money=self.money_left)

    def _paid_for(self, ware: Ware) -> Draft:
        if ware.price is None:
            raise Refusal("not-for-sale", "Not for sale.")
        if self.money_left < 0:
            raise Refusal("too-dear", "You are {money} short.", money=Money(-self.money_left))
        return self


def _toggled(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    return tuple(other for other in keys if other != key) if key in keys else (*keys, key)

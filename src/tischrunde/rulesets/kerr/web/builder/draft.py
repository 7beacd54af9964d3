"""A KERR character that is still being built."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Literal, TypeAlias

from tischrunde.i18n import Localizable, Refusal
from tischrunde.rulesets.kerr.rules.character import creation
from tischrunde.rulesets.kerr.rules.character.gear import can_wield, equipped, weapons_of
from tischrunde.rulesets.kerr.rules.character.random_character import (
    first_school,
    suggested_character,
)
from tischrunde.rulesets.kerr.rules.combat.attacks import weapon_penalties
from tischrunde.rulesets.kerr.rules.figure import Attribute, Figure
from tischrunde.rulesets.kerr.rules.magic.spellbook import FIELD_MAGIC
from tischrunde.rulesets.kerr.rules.skills.learning import meets_min_iq
from tischrunde.rulesets.kerr.tables import Skill, Tables
from tischrunde.web.sheet.draft import CharacterDraft
from tischrunde.web.sheet.phrases import dotted, labelled
from tischrunde.web.sheet.rows import if_offered

Worn: TypeAlias = Literal["armour", "shield"]


@dataclass(frozen=True, kw_only=True)
class Draft(CharacterDraft):
    """`st`, `dx` and `iq` are the points spent, so that they outlast a change of species."""

    tables: Tables
    species: str
    st: int = 0
    dx: int = 0
    iq: int = 0
    skills: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    """The weapons bought. The first is in hand."""
    armour: str | None = None
    shield: str | None = None
    goods: Mapping[str, int] = field(default_factory=dict)
    """The bundles bought of each good, besides the ammunition that comes with a weapon."""
    profession: str | None = None
    school: str | None = None
    spell_form: str = ""

    @classmethod
    def blank(cls, tables: Tables) -> Draft:
        species = min(tables.species.values(), key=lambda row: row.retired)
        return cls(tables=tables, species=species.key)

    def _with_choices_of(self, figure: Figure) -> Draft:
        draft = self.with_values_of(figure)
        goods = {key: bundles for key, bundles in draft.goods.items() if bundles > 0}
        return replace(draft, goods=goods, school=figure.school, spell_form=figure.spell_form)

    @cached_property
    def figure(self) -> Figure:
        tables = self.tables
        base = tables.species[self.species]
        items = creation.weapons_with_ammunition(tables, self.weapons)
        for key, bundles in self.goods.items():
            if bundles:
                items[key] = items.get(key, 0) + bundles * tables.goods[key].bundle
        figure = self._new_figure(
            Figure,
            species=self.species,
            health=base.st + self.st,
            dx=base.dx + self.dx,
            iq=base.iq + self.iq,
            ma=base.ma,
            skills=self.skills,
            weapon=next(iter(self.weapons), None),
            armour=self.armour,
            shield=self.shield,
            items=items,
            profession=self.profession,
            school=(self.school or first_school(tables)) if self.is_mage else None,
            spell_form=self.spell_form.strip() if self.is_mage else "",
        )
        return equipped(tables, figure)

    @property
    def description(self) -> Localizable:
        figure, tables = self.figure, self.tables
        profession = self.profession and tables.professions[self.profession]
        values = map(labelled, ("ST", "DX", "IQ"), (figure.st, figure.dx, figure.iq))
        return dotted(tables.species[self.species], profession, *values)

    def refit(self) -> Draft:
        tables = self.tables
        return replace(
            self,
            species=if_offered(tables.species, self.species) or Draft.blank(tables).species,
            skills=tuple(key for key in self.skills if if_offered(tables.skills, key)),
            weapons=tuple(key for key in self.weapons if if_offered(tables.weapons, key)),
            armour=if_offered(tables.armour, self.armour),
            shield=if_offered(tables.shields, self.shield),
            goods={key: n for key, n in self.goods.items() if if_offered(tables.goods, key)},
            profession=if_offered(tables.professions, self.profession),
            school=if_offered(tables.schools, self.school),
        )

    @property
    def is_mage(self) -> bool:
        return FIELD_MAGIC in self.skills

    @property
    def points_left(self) -> int:
        return creation.points_left(self.tables, self.figure)

    @property
    def money_left(self) -> Decimal:
        return creation.money_left(self.tables, self.figure) + self.earned

    @property
    def suggested_skills(self) -> int:
        return creation.suggested_skills(self.tables, self.figure)

    @property
    def missing_skills(self) -> list[Skill]:
        """The skills whose lack would cost the character a penalty with its gear."""
        tables, figure = self.tables, self.figure
        usable = [w for w in weapons_of(tables, figure) if can_wield(tables, figure, w)]
        costs = [cost for w in usable for cost in weapon_penalties(tables, figure, w, w.skill)]
        costs += weapon_penalties(tables, figure, None, None)
        return [tables.skills[cost.source] for cost in costs if cost.cause == "skill"]

    def value(self, attribute: Attribute) -> int:
        value: int = getattr(self.figure, attribute)
        return value

    def with_species(self, key: str) -> Draft:
        return replace(self, species=key)

    def toggle_profession(self, key: str) -> Draft:
        return replace(self, profession=None if key == self.profession else key)

    def with_school(self, key: str) -> Draft:
        return replace(self, school=key)

    def with_suggestions(self) -> Draft:
        if self.profession is None:
            raise Refusal("no-profession", "Choose a profession first.")
        tables = self.tables
        return self.with_values_of(
            suggested_character(
                tables, tables.species[self.species], tables.professions[self.profession]
            )
        )

    def with_values_of(self, model: Figure) -> Draft:
        """With the model's numbers and gear. The name and story stay."""
        tables = self.tables
        base = tables.species[model.species or self.species]
        weapons = tuple(weapon.key for weapon in weapons_of(tables, model))
        included = creation.weapons_with_ammunition(tables, weapons)
        return replace(
            self,
            species=base.key,
            profession=model.profession,
            st=model.st - base.st,
            dx=model.dx - base.dx,
            iq=model.iq - base.iq,
            skills=model.skills,
            weapons=weapons,
            armour=model.armour,
            shield=model.shield,
            goods={
                key: (count - included.get(key, 0)) // tables.goods[key].bundle
                for key, count in model.items.items()
                if key in tables.goods
            },
        )

    def with_bundles(self, key: str, bundles: int) -> Draft:
        changed = replace(self, goods={**self.goods, key: max(0, bundles)})
        more = bundles > self.goods.get(key, 0)
        return changed._checked_purchase(self.tables.goods[key]) if more else changed

    def add_points(self, attribute: Attribute, by: int) -> Draft:
        spent = getattr(self, attribute) + by
        if spent < 0 and by < 0:
            raise Refusal(
                "at-minimum",
                "{attribute} {value} is the minimum for the species {species}.",
                attribute=attribute.upper(),
                value=self.value(attribute),
                species=self.tables.species[self.species],
            )
        if by > max(0, self.points_left) and not self.may_overspend:
            raise Refusal("no-points", "All points are spent. Lower another attribute first.")
        return replace(self, **{attribute: spent})

    def toggle_skill(self, key: str) -> Draft:
        skill = self.tables.skills[key]
        if key not in self.skills and not meets_min_iq(self.figure, skill):
            raise Refusal("low-iq", "Needs IQ {least}.", least=skill.min_iq)
        return replace(self, skills=_toggled(self.skills, key))

    def toggle_weapon(self, key: str) -> Draft:
        weapon = self.tables.weapons[key]
        changed = replace(self, weapons=_toggled(self.weapons, key))
        if key in self.weapons:
            return changed
        if not can_wield(self.tables, self.figure, weapon):
            raise Refusal("too-weak", "Needs ST {least}.", least=weapon.min_st)
        return changed._checked_purchase(weapon)

    def wield(self, key: str) -> Draft:
        return replace(self, weapons=(key, *(other for other in self.weapons if other != key)))

    def toggle_worn(self, where: Worn, key: str) -> Draft:
        """Buys armour or a shield in place of the one that was chosen, or gives it back."""
        worn = None if getattr(self, where) == key else key
        changed = replace(self, armour=worn) if where == "armour" else replace(self, shield=worn)
        return changed._checked_purchase(self.tables.wares[key]) if worn else changed


def _toggled(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    return tuple(other for other in keys if other != key) if key in keys else (*keys, key)

"""An Alpha character that is still being built."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from random import Random
from typing import Any

from tischrunde import engine
from tischrunde.engine import evolve
from tischrunde.i18n import Joined, Localizable, Refusal
from tischrunde.rulesets.alpha.rules.character import creation, derived, random_character
from tischrunde.rulesets.alpha.rules.character.between_fights import check_oddments
from tischrunde.rulesets.alpha.rules.figure import Attribute, Figure
from tischrunde.rulesets.alpha.tables import CharacterClass, Tables
from tischrunde.rulesets.alpha.tables.field_types import HIGHEST_SCORE, LOWEST_SCORE, Category
from tischrunde.tabletop.inventory.trade import bundle_of
from tischrunde.web.sheet.draft import CharacterDraft
from tischrunde.web.sheet.phrases import dotted, lines
from tischrunde.web.sheet.rows import if_offered


@dataclass(frozen=True, kw_only=True)
class Draft(CharacterDraft):
    tables: Tables
    character_class: str
    scores: Mapping[Attribute, float | None] = field(default_factory=dict)
    """The attributes as typed, so that a half-typed number is no reason to complain yet."""
    throws: Mapping[int, int] = field(default_factory=dict)
    """What the hit die showed, by the number of the roll."""
    bonus_category: Category | None = None
    skills: Mapping[str, int] = field(default_factory=dict)
    wares: Mapping[str, int] = field(default_factory=dict)
    """The bundles bought of each ware. The first weapon is in hand."""
    oddments: str = ""
    """Things that no table lists, one on each line."""
    level: int = 1
    xp: int = 0

    @classmethod
    def blank(cls, tables: Tables) -> Draft:
        first = min(tables.classes.values(), key=lambda row: row.retired)
        return cls(tables=tables, character_class=first.key)

    def _with_choices_of(self, figure: Figure) -> Draft:
        row = derived.class_of(self.tables, figure)
        draft = self.with_values_of(
            figure, [figure.max_health] * (row.hit_point_rolls if row else 1)
        )
        in_use = [key for key in (figure.weapon, figure.armour, figure.shield) if key]
        wares = {key: n for key in (*in_use, *draft.wares) if (n := draft.wares[key])}
        oddments = "\n".join(figure.oddments)
        return replace(draft, wares=wares, oddments=oddments, level=figure.level, xp=figure.xp)

    @cached_property
    def figure(self) -> Figure:
        tables = self.tables
        hit_points = creation.first_hit_points(self.counted_throws)
        figure = self._new_figure(
            Figure,
            health=hit_points,
            character_class=self.character_class,
            level=self.level,
            xp=self.xp,
            bonus_category=self.bonus_category if self.class_row.random_bonus else None,
            skills=self.skills,
            items={key: n * bundle_of(tables.wares[key]) for key, n in self.wares.items()},
            weapon=self._first(tables.weapons),
            armour=self._first(tables.armour),
            shield=self._first(tables.shields),
            oddments=lines(self.oddments),
        )
        scores: dict[str, Any] = {key: n for key in self.scores if (n := self.score(key))}
        return evolve(figure, **scores)

    @property
    def description(self) -> Localizable:
        scores = Joined((self.score(key) or "–" for key in derived.ATTRIBUTES), " ")
        return dotted(self.class_row, scores)

    def refit(self) -> Draft:
        tables = self.tables
        known_class = if_offered(tables.classes, self.character_class)
        return replace(
            self,
            character_class=known_class or Draft.blank(tables).character_class,
            skills={key: n for key, n in self.skills.items() if if_offered(tables.skills, key)},
            wares={key: n for key, n in self.wares.items() if if_offered(tables.wares, key)},
        )

    @property
    def class_row(self) -> CharacterClass:
        return self.tables.classes[self.character_class]

    @property
    def counted_throws(self) -> list[int]:
        return [self.throws[n] for n in range(self.class_row.hit_point_rolls) if n in self.throws]

    @property
    def money_left(self) -> Decimal:
        return creation.money_left(self.tables, self.figure) + self.earned

    @property
    def points_left(self) -> int:
        return derived.skill_points_left(self.tables, self.figure)

    @property
    def weapons(self) -> tuple[str, ...]:
        return tuple(key for key in self.wares if key in self.tables.weapons)

    def score(self, attribute: Attribute) -> int | None:
        typed = self.scores.get(attribute)
        return int(typed) if typed and typed in range(LOWEST_SCORE, HIGHEST_SCORE + 1) else None

    def score_refusal(self, attribute: Attribute) -> Refusal | None:
        if self.score(attribute):
            return None
        return Refusal(
            "no-score",
            "Roll {attribute}, or type a whole number from {least} to {most}.",
            attribute=derived.ATTRIBUTES[attribute],
            least=LOWEST_SCORE,
            most=HIGHEST_SCORE,
        )

    def with_class(self, key: str) -> Draft:
        return replace(self, character_class=key)

    def with_score(self, attribute: Attribute, typed: float | None) -> Draft:
        """With one attribute changed. If that changes the hit die, its throws are dropped."""
        changed = replace(self, scores={**self.scores, attribute: typed})
        before, after = (derived.hit_die(self.tables, d.figure) for d in (self, changed))
        return changed if before == after else replace(changed, throws={})

    def with_throw(self, number: int, shown: int) -> Draft:
        return replace(self, throws={**self.throws, number: shown})

    def with_category(self, category: Category) -> Draft:
        return replace(self, bonus_category=category)

    def with_skill_points(self, key: str, points: int) -> Draft:
        changed = replace(self, skills=_with_count(self.skills, key, points))
        if changed.points_left < min(0, self.points_left) and not self.may_overspend:
            raise Refusal("no-points", "All skill points are spent. Lower another skill first.")
        return changed

    def with_bundles(self, key: str, bundles: int) -> Draft:
        changed = replace(self, wares=_with_count(self.wares, key, bundles))
        more = bundles > self.wares.get(key, 0)
        return changed._checked_purchase(self.tables.wares[key]) if more else changed

    def toggle_ware(self, key: str) -> Draft:
        """Buys a ware or gives it back. Armour or a shield replaces the one that was chosen."""
        if key in self.wares:
            return self.with_bundles(key, 0)
        worn = next((rows for rows in (self.tables.armour, self.tables.shields) if key in rows), ())
        kept = {other: count for other, count in self.wares.items() if other not in worn}
        return replace(self, wares=kept).with_bundles(key, 1)

    def wield(self, key: str) -> Draft:
        return replace(self, wares={key: 1, **self.wares})

    def with_values_of(self, model: Figure, throws: Sequence[int]) -> Draft:
        """With the model's numbers and gear. The name, story and oddments stay."""
        wares = {key: n // bundle_of(self.tables.wares[key]) for key, n in model.items.items()}
        draft = replace(
            self,
            character_class=model.character_class or self.character_class,
            scores={key: getattr(model, key) for key in derived.ATTRIBUTES},
            throws=dict(enumerate(throws)),
            bonus_category=model.bonus_category,
            skills=model.skills,
            wares=wares,
        )
        return draft.wield(model.weapon) if model.weapon else draft

    def with_missing_rolls(self, rng: Random) -> Draft:
        """With the rolls made that the player left open."""
        open_rolls = (n for n in range(self.class_row.hit_point_rolls) if n not in self.throws)
        throws = {
            n: random_character.roll_hit_die(self.tables, self.figure, rng) for n in open_rolls
        }
        category = self.bonus_category or random_character.roll_category(rng)
        return replace(self, throws={**self.throws, **throws}, bonus_category=category)

    def finished(self) -> engine.Figure:
        figure = super().finished()
        for attribute in derived.ATTRIBUTES:
            if refusal := self.score_refusal(attribute):
                raise refusal
        if not self.counted_throws:
            raise Refusal("no-hit-points", "Roll the hit points first, in the step “Dice rolls”.")
        if self.class_row.random_bonus and self.bonus_category is None:
            raise Refusal("no-category", "Draw the random bonus first, in the step “Dice rolls”.")
        if self.points_left < 0 and not self.may_overspend:
            raise Refusal(
                "overspent",
                "Skill points spent beyond yours: {count}. Lower a skill.",
                count=-self.points_left,
            )
        check_oddments(self.figure.oddments)
        return figure

    def _first(self, rows: Mapping[str, object]) -> str | None:
        return next((key for key in self.wares if key in rows), None)


def _with_count(counts: Mapping[str, int], key: str, count: int) -> dict[str, int]:
    return {other: n for other, n in {**counts, key: count}.items() if n > 0}

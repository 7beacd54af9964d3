"""What to measure when a trait, a condition or a manoeuvre changes, or a row gains a trait.

Each is staged where it applies, and on a figure that is given it, so nobody has to have it yet.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any, Literal, Protocol

from tischrunde.board import Board
from tischrunde.engine import Condition, Figure, World, evolve
from tischrunde.hexes import Hex
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.lab.exact.metrics import Metric, against, caption, with_gear
from tischrunde.lab.exact.situation import ATTACKER, TARGET, Situation, facing_off
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.mechanisms.conditions import ConditionRow
from tischrunde.rulebook.mechanisms.effects import Effect
from tischrunde.rulebook.mechanisms.manoeuvres import Manoeuvre
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.rulebook.mechanisms.traits import Only, Trait
from tischrunde.rulebook.mechanisms.wording import Clause, Sentence, with_aside
from tischrunde.rulebook.tables.base import BESTIARY, TRAITS
from tischrunde.tabletop.checks.kinds import CheckChoice
from tischrunde.tabletop.figures.armed import ArmedFigure
from tischrunde.tabletop.mechanisms.effects import Cause
from tischrunde.tabletop.mechanisms.manoeuvres import Attempt
from tischrunde.tabletop.mechanisms.mechanics import Hits, mechanics_of
from tischrunde.tabletop.mechanisms.odds import (
    NOTHING_HAPPENS,
    EffectOdds,
    chance_to_shake_off,
    course_damage,
    odds_of_effects,
    set_off_by,
)
from tischrunde.tabletop.mechanisms.traits import Occasion

RANGE = 4
MEASURES: tuple[tuple[Localizable, str, Literal["chance", "number"]], ...] = (
    (_("chance to take effect"), "takes_hold", "chance"),
    (_("mean damage"), "damage", "number"),
    (_("mean healing"), "healing", "number"),
)


Staged = Callable[[BaseTables], tuple[World, Hits]]


class Stage(Protocol):
    """What a rule set supplies for this: its usual figures, and how they attack and move."""

    ruleset: Any
    hero: Any
    foe: Any

    def attacker_for(self, manner: str | None) -> tuple[Any, Situation]:
        """A hero who can attack in this manner, and the situation in which it does."""

    def world(self, tables: Any) -> World:
        """A fight with nobody in it."""

    def hits(self, tables: Any, attacker: Any, target: Any, situation: Situation) -> Hits: ...

    def hexes_moved(self, world: Any, figure: Any) -> int: ...

    def skilled(self, figure: Any, skill: str) -> Any: ...

    def armed(self, figure: Any, weapon: str) -> Any: ...


def mechanism_metrics(
    stage: Stage, before: BaseTables, after: BaseTables, section: str, key: str
) -> Iterator[Metric]:
    """The metrics for a change of this row, as far as mechanisms come into it."""
    rules = mechanisms_of(after)
    if section == TRAITS:
        trait, old = rules.traits[key], mechanisms_of(before).traits.get(key)
        # A rule for all needs no bearer, and giving it one would hide that it has become one.
        given = not (trait.everyone or (old and old.everyone))
        yield from TraitTrial(stage, after, trait, lambda _tables: given).metrics()
    elif section == "manoeuvres":
        yield from _manoeuvre(stage, after, rules.manoeuvres[key])
    elif rules.traits or section == "conditions":
        if section == "conditions":
            yield from _condition(stage, rules.conditions[key])
        listed = partial(_listed, section, key)
        for name in sorted({*listed(before)} ^ {*listed(after)}):
            if trait_row := rules.traits.get(name):
                trial = TraitTrial(stage, after, trait_row, partial(_lists, listed, name))
                yield from trial.on_row(before, section, key).metrics()


def _listed(section: str, key: str, tables: BaseTables) -> tuple[str, ...]:
    return getattr(tables.by_table().get(section, {}).get(key), TRAITS, ())


def _lists(listed: Callable[[BaseTables], Iterable[str]], trait: str, tables: BaseTables) -> bool:
    return trait in listed(tables)


@dataclass(frozen=True)
class TraitTrial:
    """One trait on a figure, in the case that its `only` names."""

    stage: Stage
    after: BaseTables
    trait: Trait
    has_it: Callable[[BaseTables], bool]
    """Whether the bearer is given the trait under these tables."""
    weapon: str | None = None
    creature: Figure | None = None

    def on_row(self, before: BaseTables, section: str, key: str) -> "TraitTrial":
        """With that weapon in hand, or on that creature, if the earlier tables have it too."""
        if key not in before.by_table()[section]:
            return self
        if section == BESTIARY:
            return replace(self, creature=self.stage.ruleset.creature(before, key))
        return replace(self, weapon=key) if section == "weapons" else self

    def metrics(self) -> Iterator[Metric]:
        match self.trait.when:
            case "attacking" | "attacked":
                yield from self._attack(bearer_attacks=self.trait.when == "attacking")
            case "hitting" | "wounded":
                yield from self._set_off()
            case "turn":
                yield from self._each_turn()
            case "always":
                yield from self._attack(bearer_attacks=True)
                yield from self._attack(bearer_attacks=False)
                yield from self._lasting()

    def _title(self, who: Localizable) -> Localizable:
        case = Clause(Sentence(self.trait.in_words(self.after).opening))
        return with_aside(who, Joined((self.trait, case if self.trait.only.cases else None)))

    def _bearer(self, figure: Any, tables: BaseTables) -> Any:
        only, row = self.trait.only, mechanisms_of(self.after).conditions
        others = tuple(key for key in figure.traits if key != self.trait.key)
        figure = evolve(
            figure,
            traits=(*others, self.trait.key) if self.has_it(tables) else others,
            health=min(figure.health, only.health_at_most or figure.health),
            conditions=(Condition(row[only.condition].name),) if only.condition else (),
        )
        own_body = only.material and self.trait.when not in ("attacking", "hitting")
        return evolve(figure, material=only.material) if own_body else figure

    def _pair(self, bearer_attacks: bool) -> tuple[ArmedFigure, ArmedFigure, Situation]:
        """Who attacks whom, and how, so that the trait can apply."""
        stage, only, world = self.stage, self.trait.only, self.stage.world(self.after)
        far = (only.distance_at_least or 1) > 1 and only.manner is None
        attacker, situation = stage.attacker_for("missile" if far else only.manner)
        target = stage.foe
        if self.creature and bearer_attacks:
            attacker, target = self.creature, stage.hero
        elif self.creature:
            target = self.creature
        elif self.weapon and bearer_attacks:
            attacker = stage.armed(attacker, self.weapon)
        if situation.distance == 1 and mechanics_of(world).shoots(world, attacker):
            situation = replace(situation, distance=RANGE)
        if only.material and bearer_attacks:
            target = evolve(target, material=only.material)
        return attacker, target, _in_the_case(situation, only, self.trait.effects)

    def _worth_hitting(self, target: ArmedFigure) -> tuple[ArmedFigure, Localizable]:
        """The target with something for the trait to get past, or the health to outlast it."""
        tables, effects = self.after.by_table(), self.trait.effects
        shields, armours = list(tables["shields"].values()), list(tables["armour"].values())
        added: list[Localizable] = []
        if shields and not target.shield and any(e.kind == "ignore_shield" for e in effects):
            target = evolve(target, shield=shields[0].key)
            added.append(shields[0])
        pierces = any(e.kind == "protection" and e.modifier < 0 for e in effects)
        if armours and not target.armour and pierces:
            target = evolve(target, armour=(middling := armours[len(armours) // 2]).key)
            added.append(middling)
        if target.health < (health := 2 * (self.trait.only.damage_at_least or 0)):
            target = evolve(target, health=health, max_health=health)
            added.append(Joined((health, effects[0].terms.health), " "))
        return target, with_gear(target, Joined(added)) if added else target

    def _staged(self, bearer_attacks: bool) -> tuple[Localizable, Staged]:
        attacker, plain, situation = self._pair(bearer_attacks)
        target, name = self._worth_hitting(plain)

        def staged(tables: BaseTables) -> tuple[World, Hits]:
            own = self._bearer(attacker, tables) if bearer_attacks else attacker
            other = target if bearer_attacks else self._bearer(target, tables)
            hits = self.stage.hits(tables, own, other, situation)
            world = facing_off(self.stage.world(tables), own, other, situation.distance, situation)
            return world, hits

        using: Localizable | None = self.after.by_table()["spells"].get(situation.spell or "")
        if not using and attacker.weapon != self.stage.hero.weapon:
            using = self.after.wares.get(attacker.weapon or "")
        return self._title(_apart(against(attacker, name, using), situation.distance)), staged

    def _attack(self, *, bearer_attacks: bool) -> Iterator[Metric]:
        title, staged = self._staged(bearer_attacks)
        yield Metric(caption(title, _("chance to hit")), lambda tables: staged(tables)[1].chance)
        loss = caption(title, _("mean loss per attack"))
        yield Metric(loss, lambda tables: staged(tables)[1].mean_loss(), "number")

    def _set_off(self) -> Iterator[Metric]:
        title, staged = self._staged(self.trait.when == "hitting")

        def odds(tables: BaseTables) -> EffectOdds:
            world, hits = staged(tables)
            total, pair = NOTHING_HAPPENS, (world.figures[ATTACKER], world.figures[TARGET])
            for trait, bearer, hurt, chance in set_off_by(world, *pair, hits):
                if trait.key == self.trait.key and trait.when == self.trait.when:
                    other = TARGET if bearer.id == ATTACKER else ATTACKER
                    cause = Cause.of_trait(trait, bearer.id, other)
                    then = _with_room_behind(world.with_figure(hurt))
                    total += odds_of_effects(then, trait.effects, cause).times(chance)
            return total

        return _measures(Joined((title, _("per attack"))), odds)

    def _alone(self, tables: BaseTables) -> tuple[World, Figure]:
        bearer = self._bearer(self.creature or self.stage.hero, tables)
        world = facing_off(self.stage.world(tables), bearer, self.stage.foe, 1)
        return world, world.figures[ATTACKER]

    def _each_turn(self) -> Iterator[Metric]:
        def odds(tables: BaseTables) -> EffectOdds:
            world, bearer = self._alone(tables)
            mine = (t for t in Occasion("turn", bearer).traits(tables) if t.key == self.trait.key)
            cause = Cause.of_trait(self.trait, bearer.id)
            effects = [effect for trait in mine for effect in trait.effects]
            return odds_of_effects(_with_room_behind(world), effects, cause)

        title = self._title(self.creature or self.stage.hero)
        effects = self.trait.effects
        chance, *points = _measures(Joined((title, effects[0].terms.each_turn)), odds)
        sure = all(e.kind in ("damage", "healing") and not e.avoided_by for e in effects)
        yield from points if sure else (chance, *points)

    def _lasting(self) -> Iterator[Metric]:
        title, world = self._title(self.creature or self.stage.hero), self.stage.world(self.after)
        moved = caption(title, _("hexes of movement"))
        yield Metric(moved, lambda tables: self.stage.hexes_moved(*self._alone(tables)), "number")
        rules = mechanics_of(world).checks

        def chance(kind: str, tables: BaseTables) -> Fraction | None:
            there = self._alone(tables)[0]
            return rules.plan(there, ATTACKER, CheckChoice(kind)).prompt(there).chance

        for kind in rules.kinds(world):
            if not (kind.is_skill or kind.only_opposed):
                what = caption(Joined((title, kind.name)), _("chance to succeed"))
                yield Metric(what, partial(chance, kind.key))


def _apart(title: Localizable, hexes: int) -> Localizable:
    return _("{what}, at {hexes} hexes", what=title, hexes=hexes) if hexes > 1 else title


def _in_the_case(situation: Situation, only: Only, effects: Iterable[Effect]) -> Situation:
    reach = max((effect.hexes or 1 for effect in effects if effect.kind == "reach"), default=1)
    return replace(
        situation,
        distance=max(situation.distance, only.distance_at_least or 1, reach),
        from_behind=only.from_ == "behind",
        from_side=only.from_ == "side",
        unaware=only.unaware,
    )


def _with_room_behind(world: World) -> World:
    """Both a step into a longer strip of map, so that either can be pushed back."""
    assert world.scene
    world = world.with_scene(evolve(world.scene, board=Board.blank(len(world.board.hexes) + 2, 1)))
    for figure in world.figures.values():
        world = world.with_figure(evolve(figure, at=Hex(figure.hex[0] + 1, 0)))
    return world


def _measures(title: Localizable, odds: Callable[[BaseTables], EffectOdds]) -> Iterator[Metric]:
    known: dict[int, EffectOdds] = {}

    def measure(field: str, tables: BaseTables) -> Fraction | None:
        if id(tables) not in known:
            known[id(tables)] = odds(tables)
        value: Fraction = getattr(known[id(tables)], field)
        return value or None

    for what, field, unit in MEASURES:
        yield Metric(caption(title, what), partial(measure, field), unit)


def _condition(stage: Stage, row: ConditionRow) -> Iterator[Metric]:
    def under(tables: BaseTables) -> tuple[World, ConditionRow, Figure]:
        world = facing_off(stage.world(tables), stage.hero, stage.foe, 1)
        return world, mechanisms_of(tables).conditions[row.key], world.figures[ATTACKER]

    def ends(tables: BaseTables) -> Fraction | None:
        world, own, figure = under(tables)
        return chance_to_shake_off(world, own, figure) if own.check else None

    def damage(tables: BaseTables) -> Fraction | None:
        world, own, figure = under(tables)
        return course_damage(world, Condition(own.name, turns=own.turns), figure) or None

    title = with_aside(stage.hero, row)
    yield Metric(caption(title, _("chance to shake it off each turn")), ends)
    yield Metric(caption(title, _("mean damage until it ends")), damage, "number")


def _manoeuvre(stage: Stage, after: BaseTables, row: Manoeuvre) -> Iterator[Metric]:
    hero = stage.armed(stage.hero, row.weapons[0]) if row.weapons else stage.hero
    hero = stage.skilled(hero, row.skill) if row.skill else hero
    other = name = stage.hero if row.target == "friend" else stage.foe
    weapon = stage.hero.weapon
    if weapon and not other.weapon and any(effect.kind == "disarm" for effect in row.success):
        other, name = evolve(other, weapon=weapon), with_gear(other, after.wares[weapon])
    apart = min(row.reach, RANGE // 2)

    def staged(tables: BaseTables) -> tuple[World, Manoeuvre, Fraction]:
        own = mechanisms_of(tables).manoeuvres[row.key]
        world = _with_room_behind(facing_off(stage.world(tables), hero, other, apart))
        chance = Attempt(ATTACKER, row.key, None if own.target == "self" else TARGET).chance(world)
        return world, own, chance or Fraction(0)

    def odds(tables: BaseTables) -> EffectOdds:
        world, own, chance = staged(tables)
        cause = Cause.of_manoeuvre(own, ATTACKER, TARGET)
        return odds_of_effects(world, own.success, cause).times(chance)

    def backfiring(tables: BaseTables) -> Fraction | None:
        world, own, chance = staged(tables)
        cause = Cause.of_manoeuvre(own, ATTACKER, TARGET)
        return odds_of_effects(world, own.failure, cause).damage * (1 - chance) or None

    who = _apart(against(hero, name), apart) if row.target == "enemy" else hero
    title = with_aside(who, row)
    yield Metric(caption(title, _("chance to succeed")), lambda tables: staged(tables)[2])
    chance, *points = _measures(Joined((title, _("per try"))), odds)
    yield from (chance, *points) if any(effect.avoided_by for effect in row.success) else points
    yield Metric(caption(title, _("mean damage from failures, per try")), backfiring, "number")

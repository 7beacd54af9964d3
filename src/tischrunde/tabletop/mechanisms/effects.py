"""Effects happening to figures, one after another, and the traits that this sets off in turn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self, TypeAlias

from tischrunde.dice import Dice, Grade, SaveGrade
from tischrunde.engine import Condition, Figure, FigureId, Game, World, evolve, roll
from tischrunde.hexes import direction, opposite
from tischrunde.i18n import Name
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.mechanisms.effects import Effect
from tischrunde.rulebook.mechanisms.manoeuvres import Manoeuvre
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.rulebook.mechanisms.traits import SET_OFF, Trait
from tischrunde.tabletop.checks.kinds import CheckChoice, Outcome
from tischrunde.tabletop.checks.rolling import roll_check
from tischrunde.tabletop.figures.conditions import ConditionEnded, ConditionSet, as_its_row_says
from tischrunde.tabletop.game_master.harm import Restored
from tischrunde.tabletop.map.walking import Path, walk
from tischrunde.tabletop.mechanisms.events import (
    ChainStopped,
    EffectDice,
    EffectRolled,
    EffectTold,
    Pushed,
    Resisted,
    TraitSetOff,
)
from tischrunde.tabletop.mechanisms.lasting import is_held
from tischrunde.tabletop.mechanisms.mechanics import mechanics_of
from tischrunde.tabletop.mechanisms.traits import Delivery, Occasion, public_name

MAX_DEPTH = 3
"""How many traits can set each other off in a row."""

RolledChecks: TypeAlias = dict[tuple[FigureId, CheckChoice], Outcome | None]


@dataclass(frozen=True)
class Cause:
    """What brings effects about: a trait, a manoeuvre or a spell."""

    name: Name
    """What players read."""
    owner: FigureId | None
    """Whose it is. A trap's is nobody's."""
    other: FigureId | None = None
    """The owner's opponent, if there is one."""
    on_owner: bool = False
    """Whether an effect that does not say otherwise falls on the owner."""
    row_name: Name | None = None
    """The name of its row, if players read another."""
    depth: int = 0
    """How many traits have led to it, itself included."""

    @classmethod
    def of_trait(cls, trait: Trait, owner: FigureId | None, other: FigureId | None = None) -> Self:
        """A trait that no other one has set off, under its real name."""
        return cls(trait.name, owner, other, trait.when != "hitting", trait.name, depth=1)

    @classmethod
    def of_manoeuvre(cls, row: Manoeuvre, figure: FigureId, target: FigureId | None) -> Self:
        alone = row.target == "self"
        return cls(row.name, figure, None if alone else target, on_owner=alone)

    def recipient(self, effect: Effect) -> FigureId | None:
        return (
            self.owner if effect.on == "self" or (self.on_owner and not effect.on) else self.other
        )

    def opponent_of(self, figure: FigureId) -> FigureId | None:
        opponent = self.other if figure == self.owner else self.owner
        return None if opponent == figure else opponent


def condition_from(tables: BaseTables, effect: Effect, cause: Cause) -> Condition:
    """The condition that an effect of the kind "modifier" or "condition" puts on a figure."""
    name, turns = effect.text or _mark_of(tables, cause), effect.duration or None
    if effect.kind == "condition":
        row = mechanisms_of(tables).condition_of(effect, cause.row_name or cause.name)
        return as_its_row_says(tables, Condition(row.name if row else name, turns=turns))
    # A condition replaces one of its name, and one cause may bear on several kinds of roll.
    if what := effect.rolls_name:
        name = Name(f"{name.de}: {what.de}", f"{name.en}: {what.en}")
    return Condition(name, effect.modifier, effect.rolls, turns)


def _mark_of(tables: BaseTables, cause: Cause) -> Name:
    """The name that the cause gives a condition which has none.

    Traits that players read under one name are numbered, or each would replace the other's.
    """
    if cause.row_name in (None, cause.name):
        return cause.name
    marking = [
        trait.name
        for trait in mechanisms_of(tables).traits.values()
        if trait.when in SET_OFF
        and any(e.kind in ("modifier", "condition") and not e.condition for e in trait.effects)
    ]
    if cause.row_name not in marking[1:]:
        return cause.name
    number = marking.index(cause.row_name) + 1
    return Name(f"{cause.name.de} ({number})", f"{cause.name.en} ({number})")


def would_matter(world: World, effect: Effect, cause: Cause, figure: Figure | None) -> bool:
    """Whether the effect would change anything. One that would not gets no line and no roll."""
    if effect.kind == "text":
        return True
    if figure is None or world.is_dead(figure.id):
        return False
    match effect.kind:
        case "healing":
            return figure.health < figure.max_health
        case "end_condition":
            return bool(ended_by(world.tables, effect, figure))
        case "push":
            return bool(_way_back(world, effect, cause, figure))
        case "knock_down":
            return figure.up and mechanics_of(world).can_fall(world, figure)
        case "disarm":
            return figure.up and figure.weapon_in_hand is not None
        case "damage":
            return figure.health > 0
    # A spell may be meant for somebody who is down. A trait leaves the fallen alone.
    return figure.health > 0 or not cause.depth


def ended_by(tables: BaseTables, effect: Effect, figure: Figure) -> list[Condition]:
    rows = ((c, mechanisms_of(tables).condition_named(c.name)) for c in figure.conditions)
    return [condition for condition, row in rows if row and row.key == effect.condition]


def _way_back(world: World, effect: Effect, cause: Cause, figure: Figure) -> Path:
    """Straight away from the opponent, or else backwards, as far as it is free."""
    if figure not in world.standing.values() or is_held(world, figure):
        return ()
    pusher = world.figures.get(cause.opponent_of(figure.id) or "")
    way = opposite(figure.facing)
    if pusher in world.on_map and pusher.hex != figure.hex:
        way = direction(pusher.hex, figure.hex)
    return mechanics_of(world).ground(world, figure).straight(way, effect.hexes or 1)


async def take_effects(
    game: Game[World], effects: Iterable[Effect], cause: Cause, checks: RolledChecks | None = None
) -> None:
    """Applies the effects in order. A figure rolls each kind of check against them once."""
    checks = {} if checks is None else checks
    for effect in effects:
        figure = game.world.figures.get(cause.recipient(effect) or "")
        if not would_matter(game.world, effect, cause, figure):
            continue
        if effect.kind == "text" or figure is None:
            if told := [
                key for key in (cause.owner, cause.other) if key and key in game.world.figures
            ]:
                await EffectTold(told[0], told[-1], effect.text or cause.name)
            continue
        outcome = None
        if effect.avoided_by:
            asked = figure.id, CheckChoice(effect.avoided_by, effect.check_modifier)
            if asked not in checks:
                checks[asked] = await resist(game, *asked, cause.name)
            outcome = checks[asked]
        if not (outcome and outcome.succeeds):
            await take_effect(game, effect, cause, figure.id, outcome.grade if outcome else None)


async def resist(
    game: Game[World], figure: FigureId, on: CheckChoice, what: Name, *, ending: bool = False
) -> Outcome | None:
    """The figure's check against something. It waits for no tap, only for real dice."""
    rules = mechanics_of(game.world).checks
    rolled = await roll_check(game, rules, figure, on, lambda _view: what, awaited=False)
    if rolled is None:
        return None
    await Resisted(figure, what, rolled.named, rolled.outcome, ending)
    return rolled.outcome


async def take_effect(
    game: Game[World],
    effect: Effect,
    cause: Cause,
    target: FigureId,
    grade: Grade | SaveGrade | None = None,
) -> None:
    """One effect on one figure, with the `grade` of the check that has not avoided it."""
    world, figure = game.world, game.world.figures.get(target)
    if figure is None or not would_matter(world, effect, cause, figure):
        return
    mechanics = mechanics_of(world)
    match effect.kind:
        case "damage" | "healing":
            await _roll_points(game, effect, cause, target, grade is SaveGrade.PARTIAL)
        case "modifier" | "condition":
            condition = condition_from(world.tables, effect, cause)
            if grade is SaveGrade.PARTIAL and condition.turns:
                shorter = mechanics.after_partial_save(world, condition.turns)
                condition = evolve(condition, turns=shorter)
            former = next((c for c in figure.conditions if c.name == condition.name), None)
            if former and effect.kind == "condition":  # The same row may just have set a modifier.
                condition = evolve(
                    condition, modifier=former.modifier, applies_to=former.applies_to
                )
            await ConditionSet(target, condition)
        case "end_condition":
            for condition in ended_by(world.tables, effect, figure):
                await ConditionEnded(target, condition.name)
        case "push":
            path = _way_back(world, effect, cause, figure)
            await Pushed(target)
            await walk(game, target, path, figure.facing, mechanics.ground(world, figure).flies)
        case "knock_down":
            await mechanics.knock_down(game, target)
        case "disarm":
            await mechanics.disarm(game, target)


async def _roll_points(
    game: Game[World], effect: Effect, cause: Cause, target: FigureId, lessened: bool
) -> None:
    dice, healing = effect.dice or Dice(), effect.kind == "healing"
    points = max(0, dice.bonus)
    if dice.count:
        # Being asked for dice would tell the owner's player that someone hides there.
        seen = not game.world.concealed(game.world.figures[target])
        by = cause.owner if seen and cause.owner and cause.owner in game.world.figures else target
        asked = EffectDice(by=(by,), dice=dice, name=cause.name, healing=healing)
        throw = (await roll(lambda: asked))[1]
        if target not in game.world.figures:
            return
        points = max(0, dice.total(throw))
        await EffectRolled(target, dice, throw, healing)
    world, figure = game.world, game.world.figures[target]
    if healing:
        await Restored(target, max(0, min(points, figure.max_health - figure.health)))
        return
    mechanics = mechanics_of(world)
    damage = mechanics.damage(world, effect, target, points, lessened)
    await mechanics.lose(game, target, damage)
    await after_wound(game, target, damage.loss, by=cause.opponent_of(target), depth=cause.depth)


async def set_off(
    game: Game[World],
    traits: Sequence[Trait],
    owner: FigureId | None,
    other: FigureId | None = None,
    depth: int = 0,
) -> None:
    """Lets these traits take effect. `depth` counts the traits that have led to them."""
    for trait in traits:
        world, bearer = game.world, game.world.figures.get(owner or "")
        name = public_name(trait, bearer)
        cause = evolve(Cause.of_trait(trait, owner, other), name=name, depth=depth + 1)
        reached = {e: world.figures.get(cause.recipient(e) or "") for e in trait.effects}
        touched = [f for e, f in reached.items() if would_matter(world, e, cause, f)]
        subject = next(filter(None, (*touched, bearer)), None)
        if not touched or subject is None:
            continue
        if depth >= MAX_DEPTH:
            await ChainStopped(subject.id, MAX_DEPTH)
            return
        await TraitSetOff(bearer.id if bearer else subject.id, subject.id, name, trait.name)
        await take_effects(game, trait.effects, cause)


async def after_wound(
    game: Game[World],
    figure: FigureId,
    loss: int,
    *,
    by: FigureId | None = None,
    delivery: Delivery | None = None,
    depth: int = 0,
) -> None:
    """Sets off the traits of a figure that has lost health, from whatever cause."""
    if loss and (bearer := game.world.figures.get(figure)):
        traits = Occasion("wounded", bearer, None, delivery, loss).traits(game.world.tables)
        await set_off(game, traits, figure, by, depth)


async def after_hit(game: Game[World], delivery: Delivery, target: FigureId, loss: int) -> None:
    """Sets off the attacker's traits for a hit, and then the target's for its wound."""
    world, by = game.world, delivery.attacker
    if by in world.figures and target in world.figures:
        hitting = Occasion("hitting", world.figures[by], world.figures[target], delivery, loss)
        await set_off(game, hitting.traits(world.tables), by, target)
    await after_wound(game, target, loss, by=None if by == target else by, delivery=delivery)

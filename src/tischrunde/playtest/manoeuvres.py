"""The manoeuvres in an action's events, under any rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeAlias

from tischrunde.dice import Grade, SaveGrade, Throw
from tischrunde.engine import Command, Event, FigureId, Game, Runner, World
from tischrunde.playtest.happenings import Happening
from tischrunde.playtest.uses import Outcome, Subject, Use
from tischrunde.rulebook.mechanisms.effects import Effect
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.tabletop.game_master.harm import Damage, Restored
from tischrunde.tabletop.mechanisms.effects import Cause, take_effect
from tischrunde.tabletop.mechanisms.events import EffectDice, EffectRolled, Resisted, TraitSetOff
from tischrunde.tabletop.mechanisms.manoeuvres import ManoeuvreTried

Seen: TypeAlias = Happening[World]


class _Inflict(Command[World]):
    """One effect alone, to ask the rules what each total of its dice would have cost."""

    sender = "game master"
    effect: Effect
    cause: Cause
    target: FigureId
    grade: Grade | SaveGrade | None

    async def run(self, game: Game[World]) -> None:
        await take_effect(game, self.effect, self.cause, self.target, self.grade)


def manoeuvre_uses(action: Sequence[Happening[Any]]) -> Iterator[Use]:
    tried = [(n, h.event) for n, h in enumerate(action) if isinstance(h.event, ManoeuvreTried)]
    stops = [*(index for index, _event in tried[1:]), len(action)]
    for (start, event), stop in zip(tried, stops, strict=False):
        first = action[start]
        use = Use(Subject.row(first.before.tables, "manoeuvres", event.manoeuvre), event.figure)
        if event.own and first.dictated:
            use = replace(use, set_aside="dictated")
        elif event.own and event.chance is not None:
            use = replace(use, hits=(Outcome.of_try(event.succeeded, event.chance),))
        yield _with_effects(use, event, first.before, action[start + 1 : stop])


def _with_effects(use: Use, tried: ManoeuvreTried, world: World, following: Sequence[Seen]) -> Use:
    """Adds its own healing and its damage to the target, without what traits then set off."""
    row = mechanisms_of(world.tables).manoeuvres[tried.manoeuvre]
    cause = Cause.of_manoeuvre(row, tried.figure, tried.target)
    effects = row.success if tried.succeeded else row.failure
    harmful = [e for e in effects if e.kind == "damage" and cause.recipient(e) == tried.target]
    grade, own = None, True
    for each in following:
        event, roll = each.event, each.roll if isinstance(each.roll, EffectDice) else None
        if isinstance(event, TraitSetOff):
            own = False
        elif isinstance(event, EffectRolled):
            own = roll is not None and roll.name == row.name
        elif isinstance(event, Resisted) and (event.figure, event.what) == (tried.target, row.name):
            grade = event.outcome.grade
        elif own and isinstance(event, Restored):
            use = replace(use, healed=use.healed + event.points)
        elif own and (loss := _loss(event, tried.target)) is not None:
            outcome = Outcome(loss, Fraction(loss), Fraction(0))
            if effect := _pop_rolled(harmful, each):
                lessened = grade if effect.avoided_by else None
                inflict = _Inflict(effect, cause, tried.target or "", lessened)
                outcome = Outcome.of(loss, _losses(each.rolled_on.around(tried.figure), inflict))
            if effect and each.dictated:
                use = replace(use, set_aside="dictated")
            else:
                use = replace(use, damage=(*use.damage, outcome))
    return use


def _pop_rolled(effects: list[Effect], wound: Seen) -> Effect | None:
    """The first effect whose dice the wound's step has thrown. Fixed damage has none."""
    dice = wound.roll.dice if isinstance(wound.roll, EffectDice) else None
    index = next((n for n, effect in enumerate(effects) if dice and effect.dice == dice), None)
    return None if index is None else effects.pop(index)


def _loss(event: Event[Any], target: FigureId | None) -> int | None:
    """What the target loses, if it is a rule set's event for damage that no attack has dealt."""
    damage = vars(event).get("damage")
    return damage.loss if isinstance(damage, Damage) and vars(event)["target"] == target else None


def _losses(world: World, inflict: _Inflict) -> dict[int, Fraction]:
    assert inflict.effect.dice
    losses: dict[int, Fraction] = defaultdict(Fraction)
    for shown, chance in inflict.effect.dice.shown_distribution().chances().items():
        runner = Runner(world)
        runner.start("1", inflict)
        events = runner.answer(runner.pending[0].id, Throw(shown)).events
        runner.drop("1")
        found = (_loss(event, inflict.target) for event in events)
        losses[next(loss for loss in found if loss is not None)] += chance
    return losses

"""Where the game master overruled the rules or the dice, and where a mistake was mended."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from tischrunde.engine import GAME_MASTER, Figure, Reader, RuleSet, Step, World
from tischrunde.engine.records import Cancelled, Corrected, Waivable
from tischrunde.engine.waivers import Overruled
from tischrunde.i18n import ENGLISH, Joined, Localizable, _
from tischrunde.playtest.happenings import Happening, PlayedCommit
from tischrunde.tabletop.figures.conditions import (
    ConditionEnded,
    ConditionSet,
    EndCondition,
    SetCondition,
)
from tischrunde.tabletop.figures.roster import Edited, HealthSet
from tischrunde.tabletop.game_master.overrides import ModifierSwitched, RollDictated
from tischrunde.tabletop.map.placement import Place, Placed

SheetRow: TypeAlias = tuple[Localizable, Localizable]
KINDS = {
    "waived": _("Allowed against a rule"),
    "dictated": _("Dictated a roll"),
    "modifier": _("Switched a modifier off"),
    "health": _("Set health by hand"),
    "edited": _("Edited a figure"),
    "condition": _("Set or ended a condition by hand"),
    "placed": _("Placed a figure during a fight"),
    "cancelled": _("Cancelled an action"),
    "corrected": _("A throw was corrected"),
    "taken back": _("A move was taken back"),
}


@dataclass(frozen=True)
class Overruling:
    kind: str
    what: Localizable
    code: str | None = None
    """For a waiver, the code of the refusal."""


def overrulings(ruleset: RuleSet[Any], played: PlayedCommit) -> Iterator[Overruling]:
    for step in played.steps:
        for happening in step.happenings:
            if found := _overruling(ruleset, happening, played):
                yield found


def _overruling(
    ruleset: RuleSet[Any], happening: Happening[World], played: PlayedCommit
) -> Overruling | None:
    event, command, after = happening.event, happening.command, happening.after
    match event:
        case Overruled():
            return Overruling("waived", _waived(event, happening), event.code)
        case RollDictated(shows=int(shows)):
            return Overruling("dictated", _about(happening, shows))
        case ModifierSwitched(counts=False):
            modifier = after.figures[event.figure].switchable.get(event.modifier, event.modifier)
            return Overruling("modifier", _about(happening, modifier))
        case HealthSet() if event.change:
            change = _change(event.health - event.change, event.health)
            return Overruling("health", _about(happening, change))
        case Edited() if event.edited != happening.before.figures[event.figure]:
            edits = _edits(ruleset, after, happening.before.figures[event.figure], event.edited)
            return Overruling("edited", _about(happening, edits))
        case ConditionSet() if isinstance(command, SetCondition):
            return Overruling("condition", _about(happening, event.condition.name))
        case ConditionEnded() if isinstance(command, EndCondition):
            return Overruling("condition", _about(happening, event.name))
        case Placed() if isinstance(command, Place) and _was_fighting(event, happening.before):
            return Overruling("placed", _about(happening))
        case Cancelled(unresumable=False) if all(s.command is None for s in _own_steps(played)):
            return Overruling("cancelled", _about(happening))
        case Corrected(mistyped=int(mistyped), corrected=int(corrected)):
            return Overruling("corrected", _about(happening, _change(mistyped, corrected)))
        case Corrected():
            return Overruling("taken back", _about(happening))
    return None


def _own_steps(played: PlayedCommit) -> Iterator[Step]:
    """Without the rules' own. Removing a figure also cancels its actions, but has a command."""
    return (s for s in played.commit.steps if s.command is None or s.command.sender != "rules")


def _was_fighting(event: Placed, world: World) -> bool:
    return world.fight is not None and world.figures[event.figure] in world.on_map


def _about(happening: Happening[World], what: Localizable | None = None) -> Localizable:
    figure = vars(happening.event).get("figure")
    return Joined((figure and Reader(happening.after, GAME_MASTER).name(figure), what), ": ")


def _change(old: Localizable, new: Localizable) -> Localizable:
    return Joined((old, new), " → ")


def _waived(event: Overruled, happening: Happening[World]) -> Localizable:
    """The refusal in its own words, unless today's rules would make another or none."""
    command = happening.command
    refusal = command and replace(command, overrule=False).refusal(happening.rolled_on)
    same = isinstance(refusal, Waivable) and refusal.code == event.code
    return _about(happening, refusal.text if refusal and same else event.code)


def _edits(ruleset: RuleSet[Any], world: World, old: Figure, new: Figure) -> Localizable:
    """The rows of the figure's sheet that differ, or else the keys of its file that do."""
    before, after = (_single_rows(ruleset.sheet_rows(world.tables, each)) for each in (old, new))
    rows = Joined(
        Joined((label, _change(before[key][1], value)), " ")
        for key, (label, value) in after.items()
        if key in before and ENGLISH(before[key][1]) != ENGLISH(value)
    )
    was, now = (ruleset.values_of(figure, world.tables) for figure in (old, new))
    return rows or Joined(key for key in {**was, **now} if was.get(key) != now.get(key))


def _single_rows(rows: Sequence[SheetRow]) -> dict[str, SheetRow]:
    """By label, without those that share theirs, as warnings do."""
    counts = Counter(ENGLISH(label) for label, _value in rows)
    return {key: row for row in rows if counts[key := ENGLISH(row[0])] == 1}

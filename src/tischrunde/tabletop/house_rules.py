"""Changing the rules in the middle of a campaign."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from tischrunde.dice import Dice
from tischrunde.engine import Command, Event, FigureId, Game, Line, Reader, World
from tischrunde.rulebook import BaseTables, Model, fold
from tischrunde.rulebook.changes import (
    Change,
    Told,
    applied,
    changes_between,
    column_at,
    holds,
    told,
    value_at,
)
from tischrunde.rulebook.fields import too_many
from tischrunde.rulebook.layers import LONGEST_NAME, MOST_ROWS, claim_names
from tischrunde.tabletop.figures import F
from tischrunde.wording import Joined, Language, Refusal, Wordable, _

MOST_TOTALS = 1_000
MOST_TOLD = 8
LONGEST_TOLD = 80
KEY = re.compile(rf"\w{{1,{2 * LONGEST_NAME}}}")


def _is_secret(change: Change) -> bool:
    return change.path.startswith("creatures.")


@dataclass(frozen=True)
class _Short:
    value: Wordable

    def word(self, language: Language) -> str:
        text = language(self.value)
        return text if len(text) <= LONGEST_TOLD else f"{text[:LONGEST_TOLD]}…"


def _in_words(change: Told) -> Wordable:
    values = (_Short(value) for value in (change.before, change.after) if value is not None)
    return Joined((change.what, Joined(values, " → ")), " ")


class RulesChanged(Event, kind="rules-changed"):
    changes: tuple[Change, ...]

    def apply(self, world: World) -> World:
        return world.but(tables=applied(world.tables, self.changes))

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        return () if all(map(_is_secret, self.changes)) else None

    def tell(self, reader: Reader) -> Line | None:
        known = [c for c in self.changes if reader.viewer.game_master or not _is_secret(c)]
        if not known:
            return None
        first = map(_in_words, told(known[:MOST_TOLD], reader.world.tables))
        more = _("and {count} more", count=len(known) - MOST_TOLD) if known[MOST_TOLD:] else None
        return Line(title=_("The rules change"), text=Joined((*first, more), " · "))


class Refitted(Event, Generic[F], kind="refitted"):
    figure: FigureId
    fitted: F

    def apply(self, world: World) -> World:
        return world.with_figure(self.fitted)

    def tell(self, reader: Reader) -> Line | None:
        if not reader.knows(self.figure):
            return None
        name = reader.name(self.figure)
        return Line(verdict=_("What {name} holds is adjusted to the new rules", name=name))


class ChangeRules(Command[World], kind="change-rules"):
    """Where each value comes from is worked out here, whatever the sender says of it."""

    sender = "game master"
    changes: tuple[Change, ...]

    def check(self, world: World) -> None:
        self._changed(world.tables)

    def _changed(self, tables: BaseTables) -> BaseTables:
        for change in self.changes:
            _check_change(tables, change)
        for path, count in Counter(change.path for change in self.changes).items():
            if count > 1:
                raise Refusal("changed-twice", "“{path}” is changed twice. Keep one.", path=path)
        changed = applied(tables, self.changes)
        _check_names(changed, self.changes)
        for change in self.changes:
            _check_dice(value_at(changed, change.path))
        if not changes_between(tables, changed):
            raise Refusal("no-change", "That changes nothing.")
        return changed

    async def run(self, game: Game[World]) -> None:
        await adopt(game, self._changed(game.world.tables))


async def adopt(game: Game[World], tables: BaseTables) -> None:
    """From now on these tables hold."""
    await RulesChanged(changes_between(game.world.tables, tables, tables.built_in()))
    for figure in game.world.figures.values():
        if (fitted := figure.fitted(tables)) != figure:
            await Refitted(figure.id, fitted)


def _check_change(tables: BaseTables, change: Change) -> None:
    path = change.path
    try:
        if column_at(tables, path):
            value_at(tables, path)
        elif not KEY.fullmatch(path.partition(".")[2]):
            raise LookupError(path)
    except LookupError:
        raise Refusal(
            "no-such-rule",
            "“{path}” is nothing that can be changed. Give a value, such as "
            "“weapons.club.price”, or a new row, such as “weapons.mace”.",
            path=path[:LONGEST_NAME],
        ) from None
    if not holds(tables, path, change.before):
        raise Refusal(
            "stale-rule",
            "“{path}” has been changed in the meantime. Look at it again, then make your change.",
            path=path,
        )


def _check_dice(value: object) -> None:
    """Previews and bots work out exact odds at every move, and the table waits for them."""
    if isinstance(value, Dice):
        if len(value.outcomes) > MOST_TOTALS:
            raise Refusal(
                "too-many-totals",
                "{dice} has more than {most} different totals. Use fewer or smaller dice.",
                dice=value,
                most=MOST_TOTALS,
            )
        value.distribution()  # Refuses what would take too long.
    elif isinstance(value, Model | tuple):
        for part in dict(value).values() if isinstance(value, Model) else value:
            _check_dice(part)


def _check_names(tables: BaseTables, changes: Sequence[Change]) -> None:
    """No two rows of a table may go by one name, or files could not tell them apart."""
    places = {tuple(change.path.split(".")[:2]) for change in changes}
    for table, rows in tables.by_table().items():
        if len(rows) > MOST_ROWS:
            raise too_many(MOST_ROWS)
        changed = [row for row in rows.values() if (table, row.key) in places]
        others = (row for row in rows.values() if changed and (table, row.key) not in places)
        keys = {fold(spelling): row.key for row in others for spelling in row.spellings}
        for row in changed:
            claim_names(row, keys, rows)

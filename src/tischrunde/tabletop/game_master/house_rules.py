"""Changing the rules in the middle of a campaign."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Generic

from pydantic import JsonValue

from tischrunde.engine import Command, Event, FigureId, Game, Line, Reader, World
from tischrunde.i18n import Refusal, _
from tischrunde.rulebook import BaseTables, fold
from tischrunde.rulebook.files.fields import too_many
from tischrunde.rulebook.tables.base import BESTIARY, TRAITS
from tischrunde.rulebook.tables.changes import (
    Change,
    apply_changes,
    changes_between,
    column_at,
    describe_changes,
    each_sentence_once,
    has_value,
    summarize_changes,
    value_at,
)
from tischrunde.rulebook.tables.layers import MAX_NAME_LENGTH, MAX_ROWS, claim_names
from tischrunde.rulebook.tables.limits import check_dice
from tischrunde.rulebook.tables.outline import label_at
from tischrunde.rulebook.tables.secrets import row_path
from tischrunde.tabletop.figures.roster import F

MAX_LOGGED = 8
MAX_LINKED = 100
KEY = re.compile(rf"\w{{1,{2 * MAX_NAME_LENGTH}}}")


def _in_bestiary(change: Change) -> bool:
    return change.path.startswith(f"{BESTIARY}.")


def _public(changes: Iterable[Change], tables: BaseTables) -> Iterator[Change]:
    """The changes without the bestiary, and without secret traits in any row's list of them."""

    def listed(keys: Any) -> list[JsonValue]:
        return [key for key in keys if tables.is_listed(f"{TRAITS}.{key}")]

    for change in (change for change in changes if not _in_bestiary(change)):
        if change.path.split(".")[2:] != [TRAITS]:
            yield change
        elif (before := listed(change.before)) != (after := listed(change.after)):
            yield replace(change, before=before, after=after)


class RulesChanged(Event, kind="rules-changed"):
    everywhere = True
    changes: tuple[Change, ...]

    def apply(self, world: World) -> World:
        former = {key: self._former_values(world, key) for key in world.figures}
        return world.replace(
            tables=apply_changes(world.tables, self.changes),
            former_values={key: values for key, values in former.items() if values},
        )

    def _former_values(self, world: World, figure: FigureId) -> dict[str, JsonValue]:
        values = dict(world.former_values.get(figure, {}))
        copied = world.figures[figure].copied_paths
        for change in (c for c in self.changes if c.path.startswith(copied)):
            if values.setdefault(change.path, change.before) == change.after:
                del values[change.path]
        return values

    def audience(self, world: World) -> tuple[FigureId, ...] | None:
        rows = (row_path(change.path) for change in self.changes if not _in_bestiary(change))
        return None if any(world.has_found(row, world.figures) for row in rows) else ()

    def log_line(self, reader: Reader) -> Line | None:
        listed = (c for c in self.changes if reader.world.tables.is_listed(row_path(c.path)))
        known = each_sentence_once(
            listed if reader.viewer.game_master else _public(listed, reader.world.tables)
        )
        if not known:
            return None
        first = describe_changes(known[:MAX_LOGGED], reader.world.tables)
        between = "\n" if any(change.whole for change in first) else " · "
        return Line(
            title=_("The rules change"),
            text=summarize_changes(first, len(known), between),
            changed=tuple(change.path for change in known[:MAX_LINKED]),
        )


class Refitted(Event, Generic[F], kind="refitted"):
    figure: FigureId
    fitted: F
    noticeable: bool = True

    def apply(self, world: World) -> World:
        return world.with_figure(self.fitted)

    def log_line(self, reader: Reader) -> Line | None:
        if not (self.noticeable and reader.knows(self.figure)):
            return None
        name = reader.name(self.figure)
        return Line(verdict=_("What {name} holds is adjusted to the new rules", name=name))


class ChangeRules(Command[World], kind="change-rules"):
    """Change values of the tables. Their origin is worked out here, whatever the sender says."""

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
        changed = apply_changes(tables, self.changes)
        _check_names(changed, self.changes)
        for change in self.changes:
            check_dice(value_at(changed, change.path))
        if not changes_between(tables, changed):
            raise Refusal("no-change", "That changes nothing.")
        return changed

    async def run(self, game: Game[World]) -> None:
        await adopt_tables(game, self._changed(game.world.tables))


async def adopt_tables(game: Game[World], tables: BaseTables) -> None:
    """Put these tables in force, and refit the figures to them."""
    before = game.world.tables
    await RulesChanged(changes_between(before, tables, tables.built_in()))
    for figure in game.world.figures.values():
        fitted = figure.refit(tables)
        if (spared := fitted.keep_status(before, tables)) != figure:
            await Refitted(figure.id, spared, noticeable=fitted != figure)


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
            path=path[:MAX_NAME_LENGTH],
        ) from None
    if not has_value(tables, path, change.before):
        raise Refusal(
            "stale-rule",
            "“{path}” has been changed in the meantime. Look at it again, then make your change.",
            path=label_at(tables, path.split(".")),
        )


def _check_names(tables: BaseTables, changes: Sequence[Change]) -> None:
    """No two rows of a table may go by one name, or files could not tell them apart."""
    places = {tuple(change.path.split(".")[:2]) for change in changes}
    for table, rows in tables.by_table().items():
        if len(rows) > MAX_ROWS:
            raise too_many(MAX_ROWS)
        changed = [row for row in rows.values() if (table, row.key) in places]
        others = (row for row in rows.values() if changed and (table, row.key) not in places)
        keys = {fold(spelling): row.key for row in others for spelling in row.spellings}
        for row in changed:
            claim_names(row, keys, rows)

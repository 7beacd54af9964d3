"""The tables as players get them: without the bestiary, and without the rows they do not know."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from tischrunde.i18n import Name
from tischrunde.rulebook.tables.base import BESTIARY, TRAITS, BaseTables, T, references
from tischrunde.rulebook.tables.outline import columns
from tischrunde.rulebook.tables.own_articles import ARTICLES
from tischrunde.rulebook.tables.rows import Findable, Ware

R = TypeVar("R", bound=Findable)

UNKNOWN_NAMES = {
    "weapons": Name("Unbekannte Waffe", "Unknown weapon"),
    "armour": Name("Unbekannte Rüstung", "Unknown armour"),
    "shields": Name("Unbekannter Schild", "Unknown shield"),
    "spells": Name("Unbekannter Zauber", "Unknown spell"),
    TRAITS: Name("Etwas Unbekanntes", "Something unknown"),
    ARTICLES: Name("Geheimer Artikel", "Secret article"),
}
UNKNOWN_ITEM = Name("Unbekannter Gegenstand", "Unknown item")


@dataclass(frozen=True)
class Insight:
    """How much somebody knows of the unknown rows, by their paths."""

    found: frozenset[str] = frozenset()
    in_sight: frozenset[str] = frozenset()
    """Not found, but lying open or offered. They have their names, and are in no list."""
    in_use: tuple[str, ...] = ()
    """Neither, but somebody wields or wears them. Each has a stand-in with the same numbers."""

    def hidden(self, tables: BaseTables) -> set[str]:
        return tables.unknown_rows.keys() - self.found - self.in_sight

    @property
    def stand_ins(self) -> dict[str, str]:
        """The stand-ins' keys, which give away nothing and which no real row can have."""
        return {path: f"unknown-{number}" for number, path in enumerate(self.in_use, 1)}


NO_INSIGHT = Insight()


def with_rows_named_by(tables: BaseTables, paths: Iterable[str]) -> frozenset[str]:
    """The unknown rows among these, and those that they name, such as a potion's spell."""
    unknown, reached, waiting = tables.unknown_rows, set(), list(paths)
    while waiting:
        if (path := waiting.pop()) in unknown and path not in reached:
            reached.add(path)
            waiting += map(".".join, references(unknown[path], but=TRAITS))
    return frozenset(reached)


def nameless(row: R, table: str) -> R:
    """The row as "Unknown weapon" or the like: with its numbers, but no words and no price."""
    blank = {"name": UNKNOWN_NAMES.get(table, UNKNOWN_ITEM), "aliases": (), "note": None}
    unpriced = {"price": None, "price_label": None} if isinstance(row, Ware) else {}
    unwritten = {"text": UNKNOWN_NAMES[ARTICLES], "chapter": None} if table == ARTICLES else {}
    return row.model_copy(update=blank | unpriced | unwritten)


def _cached(make: Callable[[T, Insight], T]) -> Callable[[T, Insight], T]:
    """Tables cannot be hashed, and every view of a campaign needs the same copy."""
    made: deque[tuple[T, Insight, T]] = deque(maxlen=64)

    def cached(tables: T, insight: Insight) -> T:
        for whole, limit, copy in tuple(made):
            if whole is tables and (limit is insight or limit == insight):
                return copy
        made.appendleft((tables, insight, copy := make(tables, insight)))
        return copy

    return cached


@_cached
def for_players(tables: T, insight: Insight) -> T:
    """The tables of a player's view."""
    gone = insight.hidden(tables)
    gone |= {f"{BESTIARY}.{key}" for key in tables.by_table().get(BESTIARY, ())}
    if not (gone or insight.in_sight):
        return tables
    rows: dict[str, Any] = {
        table: {key: row for key, row in content.items() if f"{table}.{key}" not in gone}
        for table, content in tables.by_table().items()
    }
    origins = {p: origin for p, origin in tables.origins.items() if row_path(p) not in gone}
    unlisted = insight.in_sight | _add_stand_ins(rows, tables, insight)
    for path in _strip_secret_traits(rows):
        origins.pop(path, None)
    return tables.model_copy(update=rows | {"origins": origins}).unlisting(unlisted)


@_cached
def for_wording(tables: T, insight: Insight) -> T:
    """Tables in which a player's log and requests look up any key. They stay on the server."""
    hidden = insight.hidden(tables)
    rows: dict[str, Any] = {table: dict(content) for table, content in tables.by_table().items()}
    for path in hidden:
        table, key = path.split(".")
        rows[table][key] = nameless(rows[table][key], table)
    unlisted = insight.in_sight | hidden | _add_stand_ins(rows, tables, insight)
    return tables.model_copy(update=rows).unlisting(unlisted)


def _strip_secret_traits(rows: Mapping[str, dict[str, Any]]) -> list[str]:
    """Take the traits that are gone out of each row's list. Returns the paths of emptied lists."""
    emptied = []
    for table, content in rows.items():
        for key, row in content.items():
            listed = vars(row).get(TRAITS, ())
            if (known := tuple(each for each in listed if each in rows[TRAITS])) != listed:
                content[key] = row.model_copy(update={TRAITS: known})
                emptied += [] if known else [f"{table}.{key}.{TRAITS}"]
    return emptied


def row_path(path: str) -> str:
    """The path of the row or switch that a longer path leads into."""
    return ".".join(path.split(".")[:2])


def _add_stand_ins(
    rows: Mapping[str, dict[str, Any]], tables: BaseTables, insight: Insight
) -> set[str]:
    """Put the stand-ins among the rows, and return their paths."""
    hidden, paths = insight.hidden(tables), set()
    for path, key in insight.stand_ins.items():
        row, table = tables.unknown_rows[path], path.partition(".")[0]
        telling = {
            name: None
            for name, column in columns(type(row)).items()
            if f"{column.refers_to}.{getattr(row, name)}" in hidden
        }
        rows[table][key] = nameless(row, table).model_copy(update={"key": key, **telling})
        paths.add(f"{table}.{key}")
    return paths

"""The house rules that an adventure needs, and how they meet those of a campaign."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any

from tischrunde.engine import Figure
from tischrunde.engine.objects import Trap
from tischrunde.rulebook import BaseTables, Document, Location, Row, fold
from tischrunde.rulebook.files.house_file import house_rule_sections
from tischrunde.rulebook.mechanisms.effects import Effect
from tischrunde.rulebook.mechanisms.tables import Mechanisms, mechanisms_of
from tischrunde.rulebook.mechanisms.traits import Trait
from tischrunde.rulebook.tables.base import references
from tischrunde.rulebook.tables.changes import Change, changes_between, has_value
from tischrunde.rulebook.tables.layers import with_sections
from tischrunde.rulebook.tables.own_articles import ARTICLES
from tischrunde.tabletop.adventures.adventure import Adventure
from tischrunde.tabletop.random_tables.finds import Finder


@dataclass(frozen=True)
class RuleChanges:
    """What an adventure's house rules would change in a campaign."""

    free: tuple[Change, ...]
    """New rows, and values for which the campaign has no house rule."""
    clashing: tuple[Change, ...]
    """Values for which the campaign has another house rule."""

    def chosen(self, *, keep_ours: bool) -> tuple[Change, ...]:
        return self.free if keep_ours else self.free + self.clashing


def rule_changes(tables: BaseTables, section: Document, location: Location) -> RuleChanges:
    built_in = tables.built_in()
    wanted = with_sections(built_in, section, location)
    # An added row is spelled out, since the campaign's may have values where the file has defaults.
    spelled_out = house_rule_sections(wanted, built_in, defaults=True)
    for name, rows in wanted.by_table().items():
        if name in spelled_out:
            spelled_out[name] = dict(
                _under_our_names(spelled_out[name], rows, getattr(tables, name))
            )
    changes = changes_between(tables, with_sections(tables, spelled_out, location), built_in)

    def is_free(change: Change) -> bool:
        only_adds = change.path.endswith(".aliases")
        return only_adds or has_value(built_in, change.path, change.before)

    return RuleChanges(
        tuple(filter(is_free, changes)), tuple(change for change in changes if not is_free(change))
    )


def _under_our_names(
    listed: Mapping[str, Any], theirs: Mapping[str, Row], ours: Mapping[str, Row]
) -> Iterator[tuple[str, Any]]:
    """The file's rows. One that shares a name with one of ours is that one, and adds its names."""
    their_rows, our_rows = (
        {fold(spelling): row for row in rows.values() for spelling in row.spellings}
        for rows in (theirs, ours)
    )
    for heading, values in listed.items():
        names = their_rows[fold(heading)].spellings
        if same := next(
            (our_rows[fold(n)] for n in (heading, *names) if fold(n) in our_rows), None
        ):
            missing = [name for name in dict.fromkeys(names) if fold(name) not in our_rows]
            yield same.key, {**values, "aliases": missing}
        else:
            yield heading, values


def rows_used(adventure: Adventure[Any], tables: BaseTables) -> set[tuple[str, str]]:
    """The table and key of each row that the adventure names, or that such a row names."""
    keys = set(_keys_named(adventure, tables))
    by_table = tables.by_table()
    del by_table[ARTICLES]  # Nothing names an article, even if its key is that of a weapon.
    waiting = [(table, key) for table, rows in by_table.items() for key in keys & rows.keys()]
    used = set()
    while waiting:
        table, key = row = waiting.pop()
        if row not in used:
            used.add(row)
            waiting += references(by_table[table][key])
            waiting += _implied_by(by_table[table][key], mechanisms_of(tables))
    return used


def _implied_by(row: Row, rules: Mechanisms) -> Iterator[tuple[str, str]]:
    """The conditions that its effects bring by their names, and the manoeuvres of a trait."""
    for effect in (e for part in vars(row).values() if isinstance(part, tuple) for e in part):
        brings = isinstance(effect, Effect) and effect.kind == "condition"
        if brings and (condition := rules.condition_of(effect, row.name)):
            yield "conditions", condition.key
    if isinstance(row, Trait):
        own = (each for each in rules.manoeuvres.values() if each.trait == row.key)
        yield from (("manoeuvres", each.key) for each in own if not each.retired)


def _keys_named(adventure: Adventure[Any], tables: BaseTables) -> Iterator[str]:
    conditions = [condition for figure in adventure.figures for condition in figure.conditions]
    for figure in adventure.figures:
        yield from keys_in(figure)
    for keys in (
        *(p.items for p in adventure.piles()),
        *(s.stock for s in adventure.stalls.values()),
    ):
        yield from keys
    for scene in adventure.scenes:
        traps = scene.fixtures_of(Trap)
        yield from (scene.ambience or "", *(trap.save.rpartition(".")[2] for trap in traps))
        yield from (key for trap in traps for key in trap.traits)
        conditions += (trap.condition for trap in traps if trap.condition)
    named = (mechanisms_of(tables).condition_named(condition.name) for condition in conditions)
    yield from (row.key for row in named if row)
    finder = Finder(tables)
    for table in adventure.random_tables:
        for line in {*table.text.de.splitlines(), *table.text.en.splitlines()}:
            yield from (find.name for find in finder.finds(line, loot=table.loot))


def keys_in(figure: Figure) -> Iterator[str]:
    """The strings among a figure's values, which include the keys of all rows that it names."""
    for value in (getattr(figure, field.name) for field in fields(figure)):
        entries = value if isinstance(value, tuple | Mapping) else (value,)
        yield from (entry for entry in entries if isinstance(entry, str))


def house_rules_for(tables: BaseTables, rows: Iterable[tuple[str, str]]) -> BaseTables:
    """The built-in tables, with these rows as `tables` have them."""
    built_in, wanted = tables.built_in(), set(rows)
    update = {
        name: {**getattr(built_in, name), **{k: r for k, r in ours.items() if (name, k) in wanted}}
        for name, ours in tables.by_table().items()
    }
    return built_in.model_copy(update=update)

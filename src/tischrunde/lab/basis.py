"""The rulings and house rules that a result rests on."""

from collections.abc import Iterable
from dataclasses import dataclass

from tischrunde.i18n import Joined, Localizable, Name, _
from tischrunde.rulebook.tables.base import BaseTables, Layer
from tischrunde.rulebook.tables.changes import (
    ChangeDescription,
    changes_between,
    column_at,
    describe_changes,
    summarize_changes,
    value_at,
)
from tischrunde.rulebook.tables.outline import format_value_at, label_at
from tischrunde.rulebook.tables.secrets import row_path

MAX_LISTED_CHANGES = 4


@dataclass(frozen=True)
class Ruling:
    path: str
    """The value's path, as in a house-rules file: "rulings.unarmed_damage"."""
    value: str
    layer: Layer
    reason: Name | None
    in_words: Localizable
    """Its label and its value, for people."""


def rulings_behind(tables: BaseTables, paths: Iterable[str]) -> tuple[Ruling, ...]:
    """The values at `paths` that the rule text does not settle, and all house rules but prose."""
    listed = (path for path in tables.origins if tables.is_listed(row_path(path)))
    rules = (path for path in listed if not path.startswith("articles."))
    changed = (path for path in rules if tables.layer(path) is Layer.HOUSE)
    return tuple(
        Ruling(
            path,
            _value_text(tables, path),
            tables.layer(path),
            tables.reason(path),
            _describe(tables, path),
        )
        for path in dict.fromkeys((*paths, *changed))
        if tables.layer(path) is not Layer.TEXT
    )


def describe_house_rules(tables: BaseTables) -> Localizable:
    """Those that can bear on a result, which articles cannot."""
    every = changes_between(tables.built_in(), tables.model_copy(update={"articles": {}}))
    changes = [change for change in every if tables.is_listed(row_path(change.path))]
    if not changes:
        return _("no house rules")
    first = describe_changes(changes[:MAX_LISTED_CHANGES], tables)
    return _("house rules: {changes}", changes=summarize_changes(first, len(changes)))


def describe_difference(a: BaseTables, b: BaseTables) -> Localizable:
    changes = changes_between(a, b)
    lacking = [c.path for c in changes_between(b, a) if column_at(a, c.path) is None]
    if not changes and not lacking:
        return _("B has the same rules as A.")
    first = describe_changes(changes[:MAX_LISTED_CHANGES], b)
    for path in lacking[: MAX_LISTED_CHANGES - len(first)]:
        first.append(ChangeDescription(label_at(a, path.split(".")), None, _("only in A")))
    return _(
        "B differs from A: {changes}", changes=summarize_changes(first, len(changes) + len(lacking))
    )


def _describe(tables: BaseTables, path: str) -> Localizable:
    keys = path.split(".")
    if keys[0] in tables.row_types() and len(keys) == 2:
        return label_at(tables, keys)
    return Joined((label_at(tables, keys), format_value_at(tables, keys)), " = ")


def _value_text(tables: BaseTables, path: str) -> str:
    value = value_at(tables, path)
    if isinstance(name := getattr(value, "name", value), Name):
        return name.de
    return str(value).lower() if isinstance(value, bool) else str(value)

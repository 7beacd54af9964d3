"""The rulings and house rules that a result rests on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tischrunde.rulebook.tables import BaseTables, Layer
from tischrunde.wording import Name


@dataclass(frozen=True)
class Ruling:
    path: str
    """As in a house-rules file: "rulings.unarmed_damage"."""
    value: str
    layer: Layer
    reason: Name | None


def rulings_behind(tables: BaseTables, paths: Iterable[str]) -> tuple[Ruling, ...]:
    """Those of `paths` that the rule text does not settle, and every house rule."""
    changed = (path for path in tables.origins if tables.layer(path) is Layer.HOUSE)
    return tuple(
        Ruling(path, _value_at(tables, path), tables.layer(path), tables.reason(path))
        for path in dict.fromkeys((*paths, *changed))
        if tables.layer(path) is not Layer.TEXT
    )


def _value_at(tables: BaseTables, path: str) -> str:
    value: object = tables
    for key in path.split("."):
        value = value[key] if isinstance(value, Mapping) else getattr(value, key)
    if isinstance(name := getattr(value, "name", value), Name):
        return name.de
    return str(value).lower() if isinstance(value, bool) else str(value)

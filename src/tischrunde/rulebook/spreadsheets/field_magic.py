"""The table of field magic, whose column “Im Spiel” gives a spell's rules in a sentence."""

import re
from typing import Any

from tischrunde.i18n import Localizable, _
from tischrunde.rulebook.files.names import fold, truncate
from tischrunde.rulebook.files.toml_files import Document
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.rows import Row

_DICE = r"\(?\b(\d{0,4} ?[wd] ?\d{1,4}(?: ?[+−–-] ?\d{1,4})?)\b\)?"
_NO_CHECK = r"(?! ?\)? ?(?:vs|gegen)\b)"
_EFFECTS = {
    "damage": rf"{_DICE} ?Schaden|\bSchaden:? ?{_DICE}{_NO_CHECK}",
    "healing": rf"{_DICE} ?Heilung|\b(?:heilt|Heilung):? ?{_DICE}{_NO_CHECK}",
}
_CHECK = r"\b(?:vs|gegen)\.? ?(?:adj\.? ?)?(dx|iq)\b|\b(ohne) Probe"
_RELEASES = {"dx": "aimed", "iq": "iq", "ohne": "at_once"}
_SWITCHES = {
    ("skills", "gather_energy"): "backlash_damage",
    ("spells", "energy_ball"): "energy_ball_damage",
}
"""The rows whose damage is one of the switches and numbers."""


def is_gathering(name: str, tables: BaseTables) -> bool:
    """The table lists gathering energy among the spells, but it is a skill."""
    return _names(name, tables, "skills", "gather_energy")


def switches(name: str, cell: str, tables: BaseTables) -> Document:
    damage = _dice(cell).get("damage")
    named = (switch for row, switch in _SWITCHES.items() if _names(name, tables, *row))
    return dict.fromkeys(named, damage) if damage else {}


def spell_fields(cell: str, row: Row | None) -> Document:
    """The check, the range and the dice that the sentence names. All else stays as it is."""
    text, fields = " ".join(cell.split()), {}
    if checks := re.findall(_CHECK, text, re.IGNORECASE):
        fields["release"] = _RELEASES["".join(checks[-1]).lower()]
    if reach := re.search(r"\bReichweite:? ?(\d+)", text, re.IGNORECASE):
        fields["range"] = reach[1]
    dice = _dice(cell)
    if row and ("spells", row.key) in _SWITCHES:
        dice.pop("damage", None)
    if not dice:
        return fields
    effects: list[dict[str, Any]] = (
        row.model_dump(mode="json", exclude_defaults=True)["effects"] if row else []
    )
    for effect in effects:
        if effect["kind"] in dice:
            effect["dice"] = dice.pop(effect["kind"])
    return fields | {"effects": effects + [{"kind": k, "dice": d} for k, d in dice.items()]}


def complete(name: str, fields: Document, told: str) -> list[Localizable]:
    """Give a new spell a target and, if it has no dice, its explanation to be read out."""
    kinds = {effect.get("kind") for effect in fields.get("effects", ())}
    hostile = "damage" in kinds or fields.get("release") == "aimed"
    fields.setdefault("target", "friend" if "healing" in kinds else "enemy" if hostile else "self")
    if kinds or not told:
        return []
    fields["effects"] = [{"kind": "text", "text": " ".join(told.split())}]
    notice = _(
        "“{name}” names neither damage nor healing, so its effect is a text to read out.",
        name=truncate(name),
    )
    return [notice]


def _dice(cell: str) -> dict[str, str]:
    text = " ".join(cell.split())
    found = {kind: re.search(pattern, text, re.IGNORECASE) for kind, pattern in _EFFECTS.items()}
    return {kind: (match[1] or match[2]).strip() for kind, match in found.items() if match}


def _names(name: str, tables: BaseTables, table: str, key: str) -> bool:
    row = tables.by_table().get(table, {}).get(key)
    return row is not None and fold(name) in map(fold, row.spellings)

"""The short phrases in which printed tables give rules, such as “werfbar, Charge: 2x”."""

import re
from collections.abc import Callable, Container, Mapping
from typing import Any

from tischrunde.rulebook.files.names import fold
from tischrunde.rulebook.tables.base import TRAITS
from tischrunde.rulebook.tables.outline import columns
from tischrunde.rulebook.tables.rows import Row

_ON_THE_ARM = "nur mit 1-hd-Waffe"
_PHRASES: tuple[tuple[str, str, Callable[[re.Match[str]], object] | None], ...] = (
    ("protection", _ON_THE_ARM, None),
    ("hands", r"1-hd ?/ ?2-hd", lambda _found: 1),
    ("hands", r"\b(\d)-hd\b", lambda found: found[1]),
    ("throwable", r"\b(nicht )?werfbar\b", lambda found: not found[1]),
    ("charge_factor", r"\bCharge:? ?(\d+(?:,\d+)?) ?[x×]?", lambda found: found[1]),
    ("loading_turns", r"\bLadezeit:? ?(\d+(?:,\d+)?)( ?(Spielz\w+|SZ))?", lambda found: found[1]),
    ("ma", r"\bMA:? ?([-−–+]? ?\d+)", lambda found: found[1]),
    ("can_swim", r"\b(nix|kein) Schwimmen", lambda _found: False),
    ("burns", r"\b(?:brennt|Licht für) (\d+) ?min\w*\.?", lambda found: found[1]),
    ("burns", r"\b(?:brennt|Licht für) (\d{1,4}) ?(h|Std)\b", lambda found: int(found[1]) * 60),
    ("aliases", r"(?:z\. ?B\. )?\bauch: ([^;]+)", lambda found: found[1].split(", ")),
)


def table_for_remarks(cell: str, table: str) -> str:
    """The table of a new row. The rule text lists shields as armour, marked by one remark."""
    return "shields" if table == "armour" and fold(_ON_THE_ARM) in fold(cell) else table


def read_remarks(
    cell: str,
    model: type[Row],
    names: Container[str],
    ammunition: Mapping[str, str],
    traits: Container[str],
) -> tuple[dict[str, Any], str]:
    """The fields that the cell sets, and the rest of it, which is a note.

    `names` are the row's own, `ammunition` has the keys of what is shot, and `traits` the names
    of the traits; all are folded.
    """
    # A line break is a space, except around a line that holds a name of its own.
    lines = (
        f";{line};" if any(fold(line) in each for each in (names, ammunition, traits)) else line
        for line in cell.splitlines()
    )
    text, known = " ".join(" ".join(lines).split()), columns(model)
    fields: dict[str, Any] = {}
    for field, pattern, value in _PHRASES:
        if field in known and (found := re.search(pattern, text, re.IGNORECASE)):
            text = text.replace(found[0], ";")
            if value:
                fields.setdefault(field, value(found))
    rest = []
    for piece in re.split(r";|,(?!\d)", text):
        if "ammunition" in known and fold(piece) in ammunition:
            fields |= {"ammunition": ammunition[fold(piece)], "missile": True}
        elif TRAITS in known and fold(piece) in traits:
            fields.setdefault(TRAITS, []).append(piece.strip())
        elif fold(piece) and fold(piece) not in names:
            rest.append(piece.strip())
    return fields, ", ".join(rest)

"""The attribute tables, which stay without gaps and overlaps while one row changes."""

import re
from collections.abc import Mapping
from functools import partial
from itertools import count, groupby
from typing import Annotated, Self, TypeVar

from pydantic import Field, model_validator

from tischrunde.dice import Dice
from tischrunde.i18n import Name, Refusal
from tischrunde.rulebook import Hint, Label, Row, ShownAs, fold
from tischrunde.rulesets.alpha.tables.field_types import SCORES, Adjustment, Amount, Positive, Score

_LIMITS_AS_NAME = re.compile(r"\d+( ?[–-] ?\d+)?( \(\d+\))?")

Sides = Annotated[int, Field(ge=2, le=100), ShownAs(partial(Dice.of, 1))]


class Band(Row):
    """One line of all six attribute tables. Each attribute reads its own column."""

    lowest: Annotated[
        Score,
        Label("Von", "From"),
        Hint("Der niedrigste Attributswert dieser Zeile.", "The lowest score of this row."),
    ]
    highest: Annotated[
        Score,
        Label("Bis", "To"),
        Hint("Der höchste Attributswert dieser Zeile.", "The highest score of this row."),
    ]
    save_magic: Annotated[
        Amount,
        Label("Rettung gegen Magia", "Save against Magia"),
        Hint("Nach Essenz: die Anzahl der Würfel.", "By Essence: the number of dice."),
    ]
    save_mundane: Annotated[
        Amount,
        Label("Rettung gegen Natürliches", "Save against the mundane"),
        Hint("Nach Intuition: die Anzahl der Würfel.", "By Intuition: the number of dice."),
    ]
    items_per_load_point: Annotated[
        Positive,
        Label("Gegenstände pro Lastpunkt", "Items per load point"),
        Hint(
            "Nach Kraft: so viele trägt man bis zum nächsten Lastpunkt.",
            "By Might: how many one carries before the next load point.",
        ),
    ]
    reflex_die: Annotated[
        Sides,
        Label("Reflexwürfel", "Reflex die"),
        Hint(
            "Nach Reflexen: die Seitenzahl, also 8 für 1W8.",
            "By Reflexes: the number of sides, so 8 for 1d8.",
        ),
    ]
    hit_die: Annotated[
        Sides,
        Label("Trefferwürfel", "Hit die"),
        Hint(
            "Nach Konstitution: die Seitenzahl, also 8 für 1W8.",
            "By Constitution: the number of sides, so 8 for 1d8.",
        ),
    ]
    skill_points: Annotated[
        Adjustment,
        Label("Fähigkeitspunkte", "Skill points"),
        Hint("Nach Verstand: kommt zum Grundwert hinzu.", "By Wits: added to the base."),
    ]

    @model_validator(mode="after")
    def _ascends(self) -> Self:
        if self.lowest > self.highest:
            raise Refusal("bad-bands", "“From” is above “To”. Change one of them.")
        return self

    @classmethod
    def adjust_rows(cls, before: Mapping[str, Self], after: dict[str, Self]) -> dict[str, Self]:
        """Untouched bands give way to those that moved, and take over the scores they left."""
        live = {key: band for key, band in after.items() if not band.retired}
        moved = {key for key, band in live.items() if _scores(band) != _scores(before.get(key))}
        owners = _owners(live, moved)
        bands = {key: _without_former_limits(band) for key, band in after.items()}
        for key in live:
            if key not in moved:
                bands[key] = _with_scores(bands[key], [s for s in SCORES if owners.get(s) == key])
            if _scores(bands[key]) != _scores(before.get(key)):
                bands[key] = _named_after_limits(bands[key], bands)
        return bands


B = TypeVar("B", bound=Band)


def _scores(band: Band | None) -> range | None:
    return range(band.lowest, band.highest + 1) if band and not band.retired else None


def _owners(live: Mapping[str, B], moved: set[str]) -> dict[int, str]:
    """The band for each score. Moved bands win, and a gap goes to an unmoved neighbour."""
    in_order = sorted(live, key=lambda key: key in moved)
    owners = {score: key for key in in_order for score in _scores(live[key]) or ()}
    for gap in [list(run) for held, run in groupby(SCORES, owners.__contains__) if not held]:
        neighbours = (owners.get(score) for score in (gap[0] - 1, gap[-1] + 1))
        if neighbour := next((key for key in neighbours if key and key not in moved), None):
            owners |= dict.fromkeys(gap, neighbour)
    return owners


def _with_scores(band: B, scores: list[int]) -> B:
    if not scores:
        raise Refusal(
            "bad-bands",
            "“{row}” would have no score left. Leave it one, or retire it first.",
            row=band,
        )
    if scores[-1] - scores[0] >= len(scores):
        raise Refusal(
            "bad-bands",
            "That would cut “{row}” in two. Begin at {lowest} or end at {highest}.",
            row=band,
            lowest=band.lowest,
            highest=band.highest,
        )
    return band.model_copy(update={"lowest": scores[0], "highest": scores[-1]})


def _named_after_limits(band: B, bands: Mapping[str, B]) -> B:
    if not all(map(_LIMITS_AS_NAME.fullmatch, (band.name.de, band.name.en))):
        return band
    limits = "–".join(map(str, dict.fromkeys((band.lowest, band.highest))))
    others = (other for other in bands.values() if other.key != band.key)
    taken = {fold(spelling) for other in others for spelling in other.spellings}
    names = (limits if number == 1 else f"{limits} ({number})" for number in count(1))
    name = next(name for name in names if fold(name) not in taken)
    return band.model_copy(update={"name": Name(name, name)})


def _without_former_limits(band: B) -> B:
    """Drops aliases such as "5–8", which would block the band that has these limits next."""
    aliases = tuple(alias for alias in band.aliases if not _LIMITS_AS_NAME.fullmatch(alias))
    return band.model_copy(update={"aliases": aliases})

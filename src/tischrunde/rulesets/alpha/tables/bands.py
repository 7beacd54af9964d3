"""Keeping the attribute tables without gaps and overlaps while one row changes."""

import re
from collections.abc import Mapping
from itertools import count, groupby
from typing import TYPE_CHECKING, TypeVar

from tischrunde.i18n import Name, Refusal
from tischrunde.rulebook import fold
from tischrunde.rulesets.alpha.tables.kinds import HIGHEST_SCORE, LOWEST_SCORE

if TYPE_CHECKING:
    from tischrunde.rulesets.alpha.tables.beings import Band

B = TypeVar("B", bound="Band")

_SCORES = range(LOWEST_SCORE, HIGHEST_SCORE + 1)
_LIMITS_AS_NAME = re.compile(r"\d+( ?[–-] ?\d+)?( \(\d+\))?")


def closed_up(before: Mapping[str, B], after: Mapping[str, B]) -> dict[str, B]:
    """Untouched bands give way to those that moved, and take over the scores they left."""
    live = {key: band for key, band in after.items() if not band.retired}
    moved = {key for key, band in live.items() if _reach(band) != _reach(before.get(key))}
    owners = _owners(live, moved)
    bands = {key: _without_former_limits(band) for key, band in after.items()}
    for key in live:
        if key not in moved:
            bands[key] = _spanning(
                bands[key], [score for score in _SCORES if owners.get(score) == key]
            )
        if _reach(bands[key]) != _reach(before.get(key)):
            bands[key] = _named(bands[key], bands)
    return bands


def _reach(band: "Band | None") -> range | None:
    return range(band.lowest, band.highest + 1) if band and not band.retired else None


def _owners(live: Mapping[str, B], moved: set[str]) -> dict[int, str]:
    in_order = sorted(live, key=lambda key: key in moved)
    owners = {score: key for key in in_order for score in _reach(live[key]) or ()}
    for gap in [list(run) for held, run in groupby(_SCORES, owners.__contains__) if not held]:
        neighbours = (owners.get(score) for score in (gap[0] - 1, gap[-1] + 1))
        if heir := next((key for key in neighbours if key and key not in moved), None):
            owners |= dict.fromkeys(gap, heir)
    return owners


def _spanning(band: B, scores: list[int]) -> B:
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


def _named(band: B, bands: Mapping[str, B]) -> B:
    if not all(map(_LIMITS_AS_NAME.fullmatch, (band.name.de, band.name.en))):
        return band
    limits = "–".join(map(str, dict.fromkeys((band.lowest, band.highest))))
    others = (other for other in bands.values() if other.key != band.key)
    taken = {fold(spelling) for other in others for spelling in other.spellings}
    names = (limits if number == 1 else f"{limits} ({number})" for number in count(1))
    name = next(name for name in names if fold(name) not in taken)
    return band.model_copy(update={"name": Name(name, name)})


def _without_former_limits(band: B) -> B:
    """As other names they would stand in the way of the band that has them next."""
    aliases = tuple(alias for alias in band.aliases if not _LIMITS_AS_NAME.fullmatch(alias))
    return band.model_copy(update={"aliases": aliases})

"""A tap on the map, and the commands that a rule set offers for it."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from typing import Any

from tischrunde.board import ObjectId
from tischrunde.engine.copying import immutable
from tischrunde.engine.records import Command
from tischrunde.hexes import Hex
from tischrunde.i18n import Joined, Localizable, Refusal


@dataclass(frozen=True)
class Aim:
    """The hex and the object that a player has tapped, and the facing that they have chosen."""

    at: Hex | None = None
    facing: int | None = None
    object: ObjectId | None = None


@immutable
class Offer:
    """A command ready to send, with its preview, or with the reason why it is not possible."""

    _: KW_ONLY
    label: Localizable
    command: Command[Any]
    title: Localizable | None = None
    detail: Localizable | None = None
    value: Localizable | None = None
    """A number to show large, such as the attribute on a check's tile."""
    chance: Fraction | None = None
    refusal: Refusal | None = None
    group: Localizable | None = None
    """Offers of one group share one button, which opens them."""
    minor: bool = False
    """Whether it is listed under "More" rather than in the bar."""
    path: tuple[Hex, ...] = ()
    facing: int | None = None
    target: Hex | None = None
    line: tuple[Hex, Hex] | None = None
    endangered: tuple[Hex, ...] = ()
    warns: bool = False
    """Whether its detail warns of a danger to friends or a loss, and must be read first."""

    def with_warning(self, warning: Localizable) -> Offer:
        return replace(self, detail=Joined((warning, self.detail), " "), warns=True)

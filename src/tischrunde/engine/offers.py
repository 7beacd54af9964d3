"""A tap on the map, and the commands that a rule set offers for it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from tischrunde.engine.records import Command
from tischrunde.hexes import Hex
from tischrunde.i18n import Joined, Localizable, Refusal


@dataclass(frozen=True)
class Aim:
    """What a player has pointed at on the map."""

    at: Hex | None = None
    facing: int | None = None


@dataclass(frozen=True, kw_only=True)
class Offer:
    """A command ready to send, with its preview, or with the reason why it is not possible."""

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
    """Found under "More"."""
    path: tuple[Hex, ...] = ()
    facing: int | None = None
    target: Hex | None = None
    line: tuple[Hex, Hex] | None = None
    endangered: tuple[Hex, ...] = ()
    warns: bool = False
    """Its detail names a danger to friends or a loss, which is to be read before it is played."""

    def with_warning(self, warning: Localizable) -> Offer:
        return replace(self, detail=Joined((warning, self.detail), " "), warns=True)

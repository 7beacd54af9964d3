"""What screens that know the same have in common, so that it is worked out once for them all."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from tischrunde.campaign import Campaign
from tischrunde.engine import RuleSet, World, evolve
from tischrunde.i18n import Language

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Outlook:
    """A view in a language. It names no seat, so what is made from it suits all who have it."""

    ruleset: RuleSet[Any]
    view: World
    say: Language
    _made: dict[object, object] = field(default_factory=dict, init=False)

    def once(self, make: Callable[[Outlook], T]) -> T:
        """The result of `make`, which must read nothing but the outlook. Do not change it."""
        if make not in self._made:
            self._made[make] = make(self)
        return cast(T, self._made[make])


_IN_USE: WeakKeyDictionary[Campaign, tuple[World, list[Outlook]]] = WeakKeyDictionary()
"""The outlooks on each campaign's latest world."""


def outlook_on(campaign: Campaign, view: World, say: Language) -> Outlook:
    """The outlook for a view. Two screens get the same one only if their views are equal."""
    if campaign not in _IN_USE or _IN_USE[campaign][0] is not campaign.world:
        _IN_USE[campaign] = campaign.world, []
    known, view = _IN_USE[campaign][1], _without_stories(view)
    for outlook in known:
        if outlook.say == say and outlook.view == view:
            return outlook
    known.append(Outlook(campaign.ruleset, view, say))
    return known[-1]


def _without_stories(view: World) -> World:
    """A player reads only their own character's story, which would set each view apart."""
    bare = {key: evolve(figure, story={}) for key, figure in view.figures.items() if figure.story}
    return view.replace(figures={**view.figures, **bare}) if bare else view

"""What a player notices of secret traits in a fight, so that nothing is offered in vain.

A figure feels how far it moves and strikes, and anyone sees who is held fast. The view gets a
nameless trait that makes up the difference, and tells neither its source nor its cases.
"""

from collections.abc import Callable, Iterator
from typing import Any

from tischrunde.engine import Viewer, evolve
from tischrunde.engine.world import W
from tischrunde.rulebook import Row
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.rulebook.tables.base import TRAITS
from tischrunde.rulebook.tables.secrets import UNKNOWN_NAMES
from tischrunde.tabletop.mechanisms.lasting import holds, movement_change, reach_of

_BODILY = frozenset({"hold", "movement", "reach"})
_MOST = 99
"""The most that one effect changes."""

Strikes = Callable[[Any, Any], str | None]
"""Gives the weapon with which a figure strikes, from the tables and the figure."""


def with_what_is_felt(world: W, view: W, viewer: Viewer, weapon_of: Strikes) -> W:
    """The viewer's `view` of the world, with stand-ins for the traits that cannot go unnoticed."""
    if view.fight is None or _BODILY.isdisjoint(mechanisms_of(world.tables).kinds):
        return view
    own = {key for key in view.figures if viewer.plays(key)}
    own |= {mount for rider, mount in view.mounts.items() if rider in own}
    model, figures = world.tables.row_types()[TRAITS], dict(view.figures)
    rows: dict[str, Row] = {}
    for key, seen in view.figures.items():
        for when, effect in _unexplained(world, view, key, weapon_of if key in own else None):
            # No real row can have such a key.
            stand_in = f"felt-{len(rows) + 1}"
            rows[stand_in] = model.model_validate(
                {"key": stand_in, "name": UNKNOWN_NAMES[TRAITS], "when": when, "effects": [effect]}
            )
            seen = figures[key] = evolve(seen, traits=(*seen.traits, stand_in))
    if not rows:
        return view
    unlisted = [path for path in view.tables.unknown_rows if not view.tables.is_listed(path)]
    tables = view.tables.model_copy(update={TRAITS: {**mechanisms_of(view.tables).traits, **rows}})
    return view.replace(
        tables=tables.unlisting(frozenset((*unlisted, *(f"{TRAITS}.{key}" for key in rows)))),
        figures=figures,
    )


def _unexplained(
    world: W, view: W, key: str, weapon_of: Strikes | None
) -> Iterator[tuple[str, dict[str, object]]]:
    """The occasion and the effect of each missing trait. Only one's own figure has `weapon_of`."""
    both = (world.tables, world.figures[key]), (view.tables, view.figures[key])
    if holds(*both[0]) and not holds(*both[1]):
        yield "always", {"kind": "hold"}
    if weapon_of is None:
        return
    if hexes := movement_change(*both[0]) - movement_change(*both[1]):
        yield "always", {"kind": "movement", "modifier": max(-_MOST, min(_MOST, hexes))}
    real, known = (reach_of(*each, weapon_of(*each)) for each in both)
    if real > known:
        yield "attacking", {"kind": "reach", "hexes": real}

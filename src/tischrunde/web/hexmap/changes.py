"""Of the map's tokens, rows, walls and reach, only those that change go to the browser."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from tischrunde.board import Walls
from tischrunde.board.walls import NO_WALLS
from tischrunde.hexes import Hex, Segment

_Steps = Mapping[Hex, tuple[Hex, bool]]
_GRIDS = ("rows", "veil", "seen")


def as_changes(sent: Mapping[str, Any], parts: Mapping[str, Any]) -> dict[str, Any]:
    """The parts for a browser that already has those in `sent`."""
    changes = {key: _row_changes(sent.get(key, ()), parts[key]) for key in _GRIDS if key in parts}
    if "tokens" in parts:
        changes["tokens"] = _token_changes(sent.get("tokens", ()), parts["tokens"])
    if "reach" in parts:
        changes["reach"] = _reach_changes(sent.get("reach", {}), parts["reach"])
    if "walls" in parts:
        changes["walls"] = _wall_changes(sent.get("walls", NO_WALLS), parts["walls"])
    return {**parts, **changes}


def _token_changes(old: Iterable[dict[str, Any]], new: Iterable[dict[str, Any]]) -> Any:
    """The tokens, with only the id for each that stays as it is."""
    before = {token["id"]: token for token in old}
    return [
        token["id"] if token is (was := before.get(token["id"])) or token == was else token
        for token in new
    ]


def _reach_changes(old: _Steps, new: _Steps) -> Any:
    """Another figure's move alters few of the hundreds of hexes that one can reach."""
    added = sorted([(h, way) for h, way in new.items() if old.get(h) != way])
    return {
        "removed": [[*h] for h in sorted(old.keys() - new.keys())],
        "added": [[*h, *previous, near] for h, (previous, near) in added],
    }


def _row_changes(old: tuple[str, ...], new: tuple[str, ...]) -> Any:
    """The rows, with 0 for each that stays."""
    if len(old) != len(new):
        return new
    return [0 if row == before else row for before, row in zip(old, new, strict=True)]


@lru_cache(maxsize=16)
def _wall_changes(old: Walls, new: Walls) -> Any:
    """Screens with the same view share the result."""
    before, after = set(old.segments), set(new.segments)
    return {"removed": _spelled(before - after), "added": _spelled(after - before)}


def _spelled(segments: Iterable[Segment]) -> list[str]:
    """Sorted, so that their order tells nothing of how the map was built."""
    return [" ".join([str(round(n, 6)) for n in (*a, *b)]) for a, b in sorted(segments)]

"""A three-way merge, for a value that two have changed without knowing of each other."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from tischrunde.dice import Dice
from tischrunde.engine.copying import evolve
from tischrunde.i18n import Name

T = TypeVar("T")

_ABSENT = object()


def merged(base: T, ours: T, theirs: T) -> T:
    """`theirs`, with what `ours` has changed since `base`. Where both changed a part, ours wins.

    Dataclasses merge by field, mappings by key, and tuples of strings as unordered collections.
    """
    if ours == base:
        return theirs
    if theirs in (base, ours):
        return ours
    result: T = _merged_parts(base, ours, theirs)
    return result


def _merged_parts(*versions: Any) -> Any:
    base, ours, theirs = versions
    if all(isinstance(version, Mapping) for version in versions):
        values = {k: merged(*(v.get(k, _ABSENT) for v in versions)) for k in {**ours, **theirs}}
        return {key: value for key, value in values.items() if value is not _ABSENT}
    if not type(base) is type(ours) is type(theirs) or isinstance(ours, Name | Dice):
        return ours
    if isinstance(ours, tuple) and all(isinstance(part, str) for part in (*base, *ours, *theirs)):
        counts = merged(Counter(base), Counter(ours), Counter(theirs))
        return tuple(Counter(counts).elements())
    if is_dataclass(ours) and not isinstance(ours, type):
        names = (field.name for field in fields(ours))
        return evolve(ours, **{n: merged(*(getattr(v, n) for v in versions)) for n in names})
    return ours

"""Changed copies of frozen dataclasses, the engine's most frequent operation."""

from typing import TYPE_CHECKING

__all__ = ["evolve"]

if TYPE_CHECKING:
    from dataclasses import replace as evolve
else:

    def evolve(value, /, **changes):
        """`dataclasses.replace` without running `__init__`. Not for classes that cache values."""
        copy = object.__new__(type(value))
        copy.__dict__.update(value.__dict__, **changes)
        return copy

"""A location in a user's file, for refusals that say where something is wrong."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from tischrunde.i18n import Localizable, Name, Refusal
from tischrunde.rulebook.files.names import truncate


@dataclass(frozen=True)
class Location:
    """A file and the keys that lead to a value, spelled as the file spells them."""

    source: str
    keys: tuple[str, ...] = ()
    locate: Callable[[tuple[str, ...]], Localizable | None] | None = None
    """Describes the keys, for a file that has rows and columns instead of keys, or for a form."""
    missing_fields: Callable[[Sequence[Name]], Refusal] | None = None
    """Refuses missing fields by their labels, where they are not written as keys."""

    def __truediv__(self, key: str) -> Location:
        return replace(self, keys=(*self.keys, truncate(key)))

    def refusal(self, problem: Refusal) -> Refusal:
        """The problem with this location in front."""
        where: Localizable | None = self.source
        if self.keys:
            where = self.locate(self.keys) if self.locate else f"{where}, {'.'.join(self.keys)}"
        if not where:
            return problem
        return Refusal(problem.code, "{place}: {problem}", place=where, problem=problem.text)

    @contextmanager
    def prefix_refusals(self) -> Iterator[None]:
        """Adds this location to a refusal raised inside."""
        try:
            yield
        except Refusal as problem:
            raise self.refusal(problem) from None

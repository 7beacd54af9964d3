"""The hexes that the map marks as within a figure's reach."""

from collections.abc import Iterator, Mapping

from tischrunde.hexes import Hex, Search


class Reach(Mapping[Hex, tuple[Hex, bool]]):
    """For each hex, the hex before it and whether the figure can still act there.

    The hex before is worked out when it is asked for, which is most of the work.
    """

    def __init__(self, search: Search, near: int) -> None:
        """The figure can still act where its move has cost at most `near`."""
        self._search = search
        self._from_start: dict[Hex, tuple[Hex, bool]] = {}
        for spent, ring in search.rings():
            self._from_start |= dict.fromkeys(ring if spent else (), (search.start, spent <= near))

    def __getitem__(self, at: Hex) -> tuple[Hex, bool]:
        _start, is_near = self._from_start[at]
        return self._search.last_step(at)[1], is_near

    def __iter__(self) -> Iterator[Hex]:
        return iter(self._from_start)

    def __len__(self) -> int:
        return len(self._from_start)

    def without_ways(self) -> Mapping[Hex, tuple[Hex, bool]]:
        """The same hexes, each with the figure's own in place of the one before it."""
        return self._from_start

"""Numbering like creatures in the order in which the players meet them.

Otherwise "Ghoul 2" would tell them of a first one. The creatures themselves are renamed, so that
the game master and the players mean the same one by a name.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from tischrunde.engine import Figure, FigureId, Line, Reader, World, evolve
from tischrunde.engine.records import GameMasterEvent
from tischrunde.i18n import Joined, Name, _
from tischrunde.tabletop.figures.bestiary import numbered

NUMBER = re.compile(r" ([1-9][0-9]{0,3})$")


@dataclass(frozen=True)
class Renaming:
    figure: FigureId
    old: Name
    new: Name


class Renumbered(GameMasterEvent, kind="renumbered"):
    renamings: tuple[Renaming, ...]

    def apply(self, world: World) -> World:
        renamed = {r.figure: evolve(world.figures[r.figure], name=r.new) for r in self.renamings}
        return world.replace(figures={**world.figures, **renamed})

    def log_line(self, reader: Reader) -> Line:
        return Line(
            title=_("Numbered in the order met"),
            detail=Joined(Joined((r.old, r.new), " → ") for r in self.renamings),
        )


def renumbering(world: World, met: Container[FigureId]) -> Renumbered | None:
    """The event that renames creatures now that some are in sight which were not `met` before."""
    creatures = [figure for figure in world.figures.values() if figure.creature]
    new = {f.id for f in creatures if f.id not in met and world.in_sight(f)}
    if not new:
        return None
    alike: dict[Name, list[Figure]] = defaultdict(list)
    for figure in sorted(creatures, key=_number):
        alike[split_number(figure.name)[0]].append(figure)
    renamings = tuple(
        Renaming(figure.id, figure.name, name)
        for stem, figures in alike.items()
        for figure, name in _names(stem, figures, met, new)
        if name != figure.name
    )
    return Renumbered(renamings) if renamings else None


def _names(
    stem: Name, alike: Sequence[Figure], met: Container[FigureId], new: Container[FigureId]
) -> Iterator[tuple[Figure, Name]]:
    """The newly seen take the lowest free numbers. The unseen who held those get theirs."""
    seen = [figure for figure in alike if figure.id in new]
    unseen = [figure for figure in alike if figure.id not in new and figure.id not in met]
    if not seen or not unseen:
        return
    used = {_number(figure) for figure in alike if figure.id in met}
    numbers = [n for _figure, n in zip(seen, (n for n in count(1) if n not in used), strict=False)]
    for figure, number in zip(seen, numbers, strict=True):
        if numbers == [1]:
            yield figure, stem
        elif number != _number(figure):
            yield figure, numbered(stem, number)
    held = set(map(_number, seen))
    swaps = zip(sorted(set(numbers) - held), sorted(held - set(numbers)), strict=False)
    for taken, vacated in swaps:
        yield from ((f, numbered(stem, vacated)) for f in unseen if _number(f) == taken)


def split_number(name: Name) -> tuple[Name, int]:
    """The name without its number, and the number. A plain name counts as the first."""
    de, en = NUMBER.search(name.de), NUMBER.search(name.en)
    if de and en and de[1] == en[1]:
        return Name(name.de[: de.start()], name.en[: en.start()]), int(de[1])
    return name, 1


def _number(figure: Figure) -> int:
    return split_number(figure.name)[1]

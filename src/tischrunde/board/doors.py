"""Doors, and what they share with all else that opens, locks and breaks."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeAlias

from tischrunde.hexes import Segment
from tischrunde.i18n import Name

ObjectId: TypeAlias = str


class Material(StrEnum):
    WOOD = "wood"
    STONE = "stone"
    METAL = "metal"


@dataclass(frozen=True, kw_only=True)
class MapObject:
    """Something on the map that is not a figure. Its note is in `World.notes`, under its id."""

    id: ObjectId = ""
    name: Name | None = None


@dataclass(frozen=True, kw_only=True)
class Lockable(MapObject):
    open: bool = False
    locked: bool = False
    key: Name | None = None
    """The name of the thing that unlocks it."""
    material: Material = Material.WOOD
    strength: int = 10
    """How much more damage it takes. At 0 it is broken, and stays open."""
    tried: bool = False
    """Whether the party has laid hands on it, and so knows which of its keys fits."""
    found_locked: bool = False
    """Whether the party knows that it is locked."""
    resisted: tuple[str, ...] = ()
    """The figures of the party that have failed to pick its lock."""

    @property
    def broken(self) -> bool:
        return self.strength <= 0

    def opens_with(self, name: Name) -> bool:
        """Whether a thing of this name is its key, in either language and any letter case."""
        return self.key is not None and not _spellings(self.key).isdisjoint(_spellings(name))


def _spellings(name: Name) -> set[str]:
    return {" ".join(words.casefold().split()) for words in (name.de, name.en)} - {""}


@dataclass(frozen=True, kw_only=True)
class Door(Lockable):
    kind: Literal["door"] = "door"
    span: Segment
    """From hinge to latch. It fills a gap in the walls."""
    secret: bool = False
    """While it is shut, players see a plain wall."""
    see_through: bool = False
    """Like bars or a window, it stops steps and blows but not sight or missiles."""

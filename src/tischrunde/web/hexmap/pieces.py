"""What the map can show. All of it reaches the browser, so none of it may hold a secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from tischrunde.hexes import Hex


@dataclass(frozen=True)
class Token:
    id: str
    label: str
    """One to three characters."""
    title: str
    """Its tooltip, and what a screen reader says."""
    at: Hex
    facing: int = 0
    side: int = 0
    """Picks shape and colour. There are six, and then they repeat."""
    health: float = 1.0
    state: Literal["", "out", "dead"] = ""
    stance: Literal["", "kneeling", "lying", "flying"] = ""
    shield: Literal["", "arm", "back"] = ""
    mounted: bool = False
    energy: int = 0
    hidden: bool = False
    """Drawn as a ghost, for a viewer who may see what others cannot."""
    active: bool = False
    """It may act now."""
    selected: bool = False
    picture: str = ""
    """A URL."""
    trail: tuple[Hex, ...] = ()
    """Its last move, ending on `at`. The token glides along it."""
    pop: tuple[str, str] | None = None
    """An id and a text such as "−8", which floats up once when the id is new."""


@dataclass(frozen=True)
class Marker:
    """Something that lies on the ground."""

    at: Hex
    title: str


@dataclass(frozen=True)
class Backdrop:
    """The picture under the hexes. Lengths are in hex widths."""

    url: str
    width: float
    height: float
    left: float
    top: float


@dataclass(frozen=True)
class Scenery:
    backdrop: Backdrop | None = None
    brush: int | None = None
    """With a radius, dragging paints."""
    draggable: bool = False
    """Whether tokens can be dragged."""


@dataclass(frozen=True)
class Overlay:
    reach: Mapping[Hex, tuple[Hex, bool]] = field(default_factory=dict, hash=False)
    """For each reachable hex: the hex before it, and whether one could still attack from it."""
    path: tuple[Hex, ...] = ()
    """The proposed move, beginning with the token's own hex."""
    facing: int | None = None
    """The proposed facing at the end of `path`."""
    target: Hex | None = None
    badge: str = ""
    """Stands over the target, or else over the end of `path`."""
    line: tuple[Hex, Hex] | None = None
    """A line of fire."""
    endangered: tuple[Hex, ...] = ()
    options: tuple[Hex, ...] = ()
    """Hexes to choose from."""

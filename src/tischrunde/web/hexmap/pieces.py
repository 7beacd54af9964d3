"""What the map can show. All of it reaches the browser, so none of it may hold a secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Self

from tischrunde.board import Picture
from tischrunde.engine.copying import immutable
from tischrunde.hexes import Hex


@immutable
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
    asleep: bool = False
    active: bool = False
    """It may act now."""
    selected: bool = False
    foe: bool = False
    """It fights the figure in focus, so a phone keeps it in view."""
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

    @classmethod
    def of(cls, picture: Picture, url: str) -> Self:
        return cls(url, picture.across, picture.across / picture.aspect, picture.left, picture.top)


@immutable
class Scenery:
    backdrop: Backdrop | None = None
    brush: int | None = None
    """With a radius, dragging paints."""
    draggable: bool = False
    """Whether tokens can be dragged."""
    mastered: bool = False
    """Whether walls are marked on the picture, as a game master needs them."""
    editing: bool = False
    """Whether the grid shows on solid rock too, and the camera frames all of the board."""
    fitting: bool = False
    """Whether the grid stands out, so that the picture can be fitted to it."""
    tool: str | None = None
    """With one of the tools in `drafting.js`, dragging builds."""
    fighting: bool = False
    """Whether the camera comes close, on a map with walls."""


@immutable
class Lighting:
    """Where light falls and who looks. The browser casts the shadows, and `seen` overrules them."""

    dark: bool = False
    lights: tuple[tuple[Hex, float], ...] = ()
    """Each with its radius."""
    seen: tuple[str, ...] = ()
    """Rows of fog that is clear where the party sees now. Without them all is in view."""
    eyes: tuple[Hex, ...] = ()
    range: int = 0
    """How far the eyes see."""


@immutable
class Overlay:
    reach: Mapping[Hex, tuple[Hex, bool]] = field(default_factory=dict, hash=False)
    """For each reachable hex: the hex before it, and whether one could still attack from it.

    If the hex before is not next to it, no way to it is shown.
    """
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
    object: str | None = None
    """The id of the selected door or fixture."""

"""What stands on a scene's map besides figures. Doors belong to its board, as they bar the way."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from tischrunde.board import Door, Lockable, MapObject
from tischrunde.engine.figure import Condition, SceneId
from tischrunde.engine.thing import Pile
from tischrunde.hexes import Hex
from tischrunde.i18n import Name, Refusal


@dataclass(frozen=True, kw_only=True)
class Container(Lockable):
    kind: Literal["container"] = "container"
    at: Hex
    contents: Pile = field(default_factory=Pile)
    """No player's view has them while it is shut."""


@dataclass(frozen=True, kw_only=True)
class Trap(MapObject):
    kind: Literal["trap"] = "trap"
    at: Hex
    damage: str = ""
    """Dice, such as "1d6+1"."""
    condition: Condition | None = None
    traits: tuple[str, ...] = ()
    """Those that it sets off as a hit would, unless the save helps."""
    save: str = ""
    """The key of the kind of check that avoids it."""
    halves: bool = False
    """Whether a save only halves the damage."""
    armour: bool = False
    """Whether armour protects against it."""
    hidden: bool = True
    armed: bool = True


@dataclass(frozen=True, kw_only=True)
class Pin(MapObject):
    """A room's number. No player's view has it."""

    kind: Literal["pin"] = "pin"
    at: Hex
    number: int
    text: Name | None = None
    """To read aloud."""


@dataclass(frozen=True, kw_only=True)
class Lamp(MapObject):
    """A fixed source of light."""

    kind: Literal["light"] = "light"
    at: Hex
    radius: float = 4
    lit: bool = True


@dataclass(frozen=True, kw_only=True)
class Exit(MapObject):
    kind: Literal["exit"] = "exit"
    at: Hex
    scene: SceneId | None = None
    """Where it leads. No player's view has it."""
    arrival: Hex | None = None
    """The spot there. Without one it is that scene's entrance."""


Fixture: TypeAlias = Annotated[Container | Trap | Pin | Lamp | Exit, Field(discriminator="kind")]
"""An object that stands on one hex."""
AnyObject: TypeAlias = Annotated[
    Door | Container | Trap | Pin | Lamp | Exit, Field(discriminator="kind")
]


def no_such_object() -> Refusal:
    return Refusal("no-such-object", "There is no such object on the map.")

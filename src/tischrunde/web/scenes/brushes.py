"""The brushes of the map editor, and the groups in which they are offered."""

from collections.abc import Mapping
from dataclasses import dataclass

from tischrunde.board import Terrain
from tischrunde.engine import Scene
from tischrunde.i18n import Localizable, _, in_context
from tischrunde.tabletop.objects.wording import Mention


@dataclass(frozen=True)
class Brush:
    label: Localizable
    hint: Localizable
    group: str = ""
    paints: bool = False
    tool: str | None = None
    """The one in `drafting.js` that takes over drags, and gives points instead of hexes."""
    digs: bool = False
    """Whether it leaves rock faces, which can be rough."""


GROUPS: Mapping[str, Localizable] = {
    "build": in_context("brush", "Build"),
    "objects": in_context("brush", "Objects"),
    "terrain": in_context("brush", "Terrain"),
}
FIXTURES = ("container", "trap", "pin", "light", "exit")

_STROKE = _("Drag over the map. Two fingers or the right mouse button move it.")
_ROOM = _("Drag from corner to corner. Two fingers or the right mouse button move the map.")
_FIXTURE = _("Tap a hex. Tap what is there to change it, or drag it away.")
BRUSHES: Mapping[str, Brush] = {
    "move": Brush(in_context("brush", "Move"), _("Drag a figure or the map, or choose a brush.")),
    "room": Brush(_("Room"), _ROOM, "build", tool="rectangle", digs=True),
    "round": Brush(_("Round room"), _ROOM, "build", tool="round", digs=True),
    "corridor": Brush(
        _("Corridor"), _("Drag from one room into the next."), "build", tool="corridor", digs=True
    ),
    "fill": Brush(_("Fill in"), _ROOM, "build", tool="rectangle", digs=True),
    "pillar": Brush(
        _("Pillar"), _("Tap a hex for a pillar, and tap it again to remove it."), "build"
    ),
    "line": Brush(_("Thin wall"), _("Drag from one end to the other."), "build", tool="wall"),
    "erase": Brush(
        _("Erase walls"), _("Wipe over thin walls. Rock has to be dug."), "build", tool="eraser"
    ),
    "door": Brush(
        Mention("door").label,
        _("Tap a wall or a passage. Tap a door to lock or hide it."),
        "objects",
        tool="spot",
    ),
    **{kind: Brush(Mention(kind).label, _FIXTURE, "objects") for kind in FIXTURES},
    **{t.value: Brush(t, _STROKE, "terrain", True) for t in Terrain if t is not Terrain.UNKNOWN},
    "lift": Brush(_("Lift fog"), _STROKE, "terrain", True),
    "cover": Brush(_("Lay fog"), _STROKE, "terrain", True),
    "creature": Brush(_("Place creatures"), _("Each tap places one. A tap on one removes it.")),
    "entrance": Brush(_("Arrival"), _("Tap where the party arrives when the scene is shown.")),
    "fit": Brush(_("Fit the grid"), _("Shift and stretch the picture until it fits the hexes.")),
}


def usable(scene: Scene) -> list[str]:
    needs = {"lift": scene.fog, "cover": scene.fog, "fit": scene.backdrop}
    return [key for key in BRUSHES if needs.get(key, True)]

"""The chips with which the game master chooses a brush."""

from collections.abc import Callable
from functools import partial

from tischrunde.engine import Scene
from tischrunde.engine.scene import Look
from tischrunde.i18n import Language, Localizable
from tischrunde.web.kit import Button, box, button
from tischrunde.web.scenes.brushes import BRUSHES, GROUPS, usable


class BrushBar:
    """A group has one chip, and a row of its own while one of its brushes is in use.

    In open country the brushes for terrain lie at hand in the first row.
    """

    def __init__(self, say: Language, choose: Callable[[str], object]) -> None:
        def chip(label: Localizable, brush: str) -> Button:
            return button(say(label), partial(choose, brush), "chip")

        self._groups: dict[str, Button] = {}
        self._at_hand: dict[str, Button] = {}
        with box("cluster brushes"):
            with box("cluster brushes"):
                for key, brush in BRUSHES.items():
                    if brush.group and brush.group not in self._groups:
                        self._groups[brush.group] = chip(GROUPS[brush.group], key)
                    if brush.group in ("", "terrain"):
                        self._at_hand[key] = chip(brush.label, key)
            with box("cluster brushes group") as self._second_row:
                self._members = {key: chip(b.label, key) for key, b in BRUSHES.items() if b.group}

    def show(self, scene: Scene, chosen: str) -> None:
        spread = {"", "terrain"} if scene.look is Look.COUNTRY else {""}
        unfolded, offered = {BRUSHES[chosen].group} - spread, usable(scene)
        for group, chip in self._groups.items():
            chip.set_visibility(group not in spread)
            chip.set_pressed(group in unfolded)
        for chips, groups in (self._at_hand, spread), (self._members, unfolded):
            for key, chip in chips.items():
                chip.set_visibility(key in offered and BRUSHES[key].group in groups)
                chip.set_pressed(key == chosen)
        self._second_row.set_visibility(bool(unfolded))

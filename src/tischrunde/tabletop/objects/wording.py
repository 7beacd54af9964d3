"""What objects are called: alone, and in a sentence."""

from dataclasses import dataclass
from typing import Self

from tischrunde.board import Material
from tischrunde.engine.objects import AnyObject
from tischrunde.i18n import Localizable, Name, _, in_context

_WORDS: dict[str, tuple[Localizable, Localizable]] = {
    "door": (_("Door"), _("the door")),
    "container": (_("Chest"), _("the chest")),
    "trap": (_("Trap"), _("the trap")),
    "pin": (_("Pin"), _("the pin")),
    "light": (in_context("object", "Lamp"), _("the lamp")),
    "exit": (_("Exit"), _("the exit")),
}
MATERIALS: dict[Material, Localizable] = {
    Material.WOOD: in_context("material", "wood"),
    Material.STONE: in_context("material", "stone"),
    Material.METAL: in_context("material", "metal"),
}


@dataclass(frozen=True)
class Mention:
    """An object as an event names it, so that its line outlasts the object and later names."""

    kind: str
    name: Name | None = None

    @classmethod
    def of(cls, thing: AnyObject) -> Self:
        return cls(thing.kind, thing.name)

    @property
    def label(self) -> Localizable:
        return self.name or _WORDS[self.kind][0]

    @property
    def in_sentence(self) -> Localizable:
        """As the object of a verb. A name is quoted, since German would need its gender."""
        return _("“{words}”", words=self.name) if self.name else _WORDS[self.kind][1]


def label(thing: AnyObject) -> Localizable:
    return Mention.of(thing).label

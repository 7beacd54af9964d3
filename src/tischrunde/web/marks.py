"""The “§” button beside a value that is a ruling or a house rule, and its explanation."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tischrunde.i18n import Joined, Language, Localizable, Name, _
from tischrunde.rulebook import BaseTables, Layer
from tischrunde.web.kit import Dialog, button, card, heading, stylesheet, text

STYLE = Path(__file__).with_name("marks.css")


@dataclass(frozen=True)
class Reason:
    about: Localizable
    layer: Layer
    why: Name | None


def reasons_for(tables: BaseTables, values: Mapping[str, Localizable]) -> tuple[Reason, ...]:
    """The reasons for those `values` (path: label) that are not the text's. Equal ones merge."""
    shared: dict[tuple[Layer, Name | None], list[Localizable]] = {}
    for path, about in values.items():
        if (layer := tables.layer(path)) is not Layer.TEXT:
            shared.setdefault((layer, tables.reason(path)), []).append(about)
    return tuple(Reason(Joined(about), *origin) for origin, about in shared.items())


def draw_mark(found: tuple[Reason, ...], say: Language) -> None:
    """Draw the button that explains the reasons, if there are any."""
    if found:
        stylesheet(STYLE)
        name = Joined((Joined(dict.fromkeys(r.layer for r in found)), found[0].about), ": ")
        button("§", lambda: open_reasons(found, say), "bare", classes="mark", name=say(name))


def open_reasons(found: tuple[Reason, ...], say: Language) -> None:
    if found:
        stylesheet(STYLE)
        with Dialog(say(_("Not from the rule text")), say):
            for reason in found:
                with card("stack reason"):
                    text(say(reason.layer), "eyebrow")
                    heading(say(reason.about), 3)
                    text(say(reason.why or _("Your group has decided this.")))

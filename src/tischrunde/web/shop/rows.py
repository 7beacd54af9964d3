"""How a ware looks in a list, and how a page away from the log reports what was done."""

from pathlib import Path
from typing import Any

from tischrunde.engine import Command, FigureId
from tischrunde.rulebook import Ware
from tischrunde.tabletop.clock import Span
from tischrunde.tabletop.light import fuel
from tischrunde.web.kit import Node, node, toast
from tischrunde.web.screens import Life, screens_for
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Joined, Language, Money, Wordable, _

STYLE = Path(__file__).with_name("shop.css")


def life_of(sitting: Sitting) -> Life:
    return screens_for(sitting.ruleset.id).life


def face(
    say: Language,
    name: Wordable,
    badge: Wordable | None = None,
    detail: Wordable | None = None,
    warning: Wordable | None = None,
) -> Node:
    return node(
        "ware-face",
        node("ware-title", node("ware-name", say(name)), node("ware-badge", say(badge or ""))),
        node("muted", say(detail or "")),
        node("ware-warning", say(warning or "")),
    )


def ware_face(
    sitting: Sitting, figure: FigureId, ware: Ware, name: Wordable, badge: Wordable | None = None
) -> Node:
    view = sitting.view
    facts = life_of(sitting).facts(view, figure, ware.key)
    light = lamp = None
    if good := fuel(view.tables, ware.key):
        light = _("light for {span}", span=Span(good.burns))
        if good.burns_in and good.burns_in not in view.figures[figure].items:
            lamp = _("needs {ware}", ware=view.tables.wares[good.burns_in])
    detail = Joined((facts.numbers, light, ware.note), " · ")
    badges = Joined((badge, facts.use), " · ")
    return face(sitting.say, name, badges, detail, facts.warning or lamp)


def price_tag(ware: Ware) -> Wordable:
    """As the rule text prints it."""
    return ware.price_label or ("∞" if ware.price is None else Money(ware.price))


def send_and_tell(sitting: Sitting, command: Command[Any]) -> None:
    """The log is out of sight on these tabs, so its newest entry comes as a toast."""

    def tell() -> None:
        if newest := next(sitting.campaign.chronicle(sitting.seat.id), None):
            parts = (p for line in newest.lines for p in (line.title, line.text, line.verdict))
            toast(sitting.say(Joined(parts, " · ")))

    sitting.send(command, then=tell)

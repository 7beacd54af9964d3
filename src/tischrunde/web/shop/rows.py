"""How a ware looks in a list, and how a page away from the log reports what was done."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from nicegui import ui
from nicegui.element import Element

from tischrunde.engine import Command, FigureId, Thing
from tischrunde.i18n import Joined, Language, Localizable, Money, _
from tischrunde.rulebook import Ware
from tischrunde.rulebook.mechanisms.wording import Clause, with_aside
from tischrunde.tabletop.clock import Span
from tischrunde.tabletop.inventory.light import fuel
from tischrunde.tabletop.inventory.prices import Article
from tischrunde.tabletop.inventory.weights import weight_text
from tischrunde.tabletop.mechanisms.traits import traits_listed_by
from tischrunde.web.kit import Keyed, Node, markdown_words, node, stylesheet, toast
from tischrunde.web.kit.sources import source_of
from tischrunde.web.notes.box import note_box
from tischrunde.web.screens import Shop, screens_of
from tischrunde.web.session import PageSession

STYLE = Path(__file__).with_name("shop.css")
ANCHOR = Path(__file__).with_name("anchor.js")
MAX_NOTE_SHOWN = 200


@dataclass(frozen=True)
class StableRow:
    gone: bool = field(default=False, kw_only=True)


R = TypeVar("R", bound=StableRow)


class StableRows(Keyed[R]):
    """A list whose rows keep their places: removed ones are struck out, and new ones come last."""

    def __init__(self, draw: Callable[[R], Element], classes: str) -> None:
        super().__init__(draw, classes)
        self.rows: dict[str, R] = {}

    def follow(self, rows: Mapping[str, R]) -> None:
        self.rows = {key: replace(row, gone=True) for key, row in self.rows.items()} | dict(rows)
        self.show(self.rows)


def shop_of(session: PageSession) -> Shop:
    shop = screens_of(session).shop
    assert shop, "The pages show no shop for rules without one."
    return shop


def prepare_page() -> None:
    stylesheet(STYLE)
    _unawaited = ui.run_javascript(source_of(ANCHOR))


def row_body(
    say: Language,
    name: Localizable,
    *details: Node,
    badge: Localizable | None = None,
    warning: Localizable | None = None,
) -> Node:
    """A row's content. The status line is always there, so that a tap never changes its height."""
    status = node("ware-badge", say(badge or "")), node("ware-warning", say(warning or ""))
    return node("ware-face", node("ware-name", say(name)), *details, node("ware-status", *status))


def detail(say: Language, words: Localizable | None, classes: str = "muted") -> Node:
    return node(classes, say(words or ""))


def ware_content(
    session: PageSession,
    figure: FigureId,
    ware: Article,
    name: Localizable,
    badge: Localizable | None = None,
    warning: Localizable | None = None,
) -> Node:
    """A ware's row content. Its height does not depend on what the figure owns or wears."""
    view, say = session.view, session.say
    if isinstance(ware, Thing):
        return row_body(say, name, badge=badge, warning=warning)
    facts = shop_of(session).facts(view, figure, ware.key)
    light = lamp = None
    if good := fuel(view.tables, ware.key):
        light = _("light for {span}", span=Span(good.burns))
        if good.burns_in and good.burns_in not in view.figures[figure].items:
            lamp = _("needs {ware}", ware=view.tables.wares[good.burns_in])
    listed = traits_listed_by(view.tables, ware)
    traits = Joined(with_aside(row, Clause(row.in_words(view.tables))) for row in listed) or None
    varying, fixed = (facts.numbers, None) if facts.numbers_vary else (None, facts.numbers)
    return row_body(
        say,
        name,
        detail(say, varying, "muted ware-varying"),
        detail(say, Joined((fixed, traits, light, weight_text(ware.weight_kg), ware.note), " · ")),
        detail(say, facts.warning, "ware-warning"),
        detail(say, _secrets(session, ware), "ware-secret"),
        badge=Joined((badge, facts.use), " · "),
        warning=Joined((warning, facts.hindrance, lamp), " · "),
    )


def _secrets(session: PageSession, ware: Ware) -> Localizable | None:
    """For the game master: whether the players know the ware, and how its note begins."""
    if not session.seat.is_game_master:
        return None
    view, path = session.view, session.view.tables.ware_paths[ware.key]
    state = None
    if ware.unknown:
        state = _("found") if path in view.found else _("unknown to the players")
    note = session.say(view.notes.get(path, ""))[:MAX_NOTE_SHOWN]
    excerpt = _("Only for you: {note}", note=markdown_words(note)) if note else None
    return Joined((state, excerpt), " · ")


def ware_note(session: PageSession, ware: Article) -> None:
    """In a ware's dialog, the game master's whole note on it."""
    if isinstance(ware, Ware):
        note_box(session, session.view.tables.ware_paths[ware.key])


def price_tag(ware: Ware) -> Localizable:
    """The price as the rule text prints it."""
    return ware.price_label or ("∞" if ware.price is None else Money(ware.price))


def send_with_toast(
    session: PageSession, command: Command[Any], then: Callable[[], object] = lambda: None
) -> None:
    """Send a command and show its log entry as a toast, for tabs that hide the log."""

    def report() -> None:
        then()
        newest = next(session.campaign.chronicle(session.seat.id), None)
        if newest and (newest.ended or newest.commit) > before and not newest.post:
            parts = (p for line in newest.lines for p in (line.title, line.text, line.verdict))
            toast(session.say(Joined(parts, " · ")), group="trade")

    before = session.campaign.history.head.id
    session.send(command, then=report)

"""“This felt wrong”: the flag on a card of the log, and the dialog that it opens."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from nicegui import ui

from tischrunde.campaign import Entry
from tischrunde.campaign.chronicle.remarks import MAX_REMARK_LENGTH, Quote, Remark, can_be_marked
from tischrunde.i18n import Joined, _
from tischrunde.web.kit import Dialog, Node, Panel, box, button, heading, node, text, toast
from tischrunde.web.kit.static_html import LINK_TAPPED
from tischrunde.web.lab.fields import chips
from tischrunde.web.session import PageSession

TITLE = _("This felt wrong")
PAGE_SIZE = 3


class Flags:
    """The flags of one page. They are numbered as they are drawn, because an entry's own id
    would tell the browser how many secret events came before it."""

    _of_page: ClassVar[dict[str, "Flags"]] = {}

    def __init__(self, session: PageSession) -> None:
        self._session = session
        self._links: dict[str, str] = {}
        self._entries: dict[str, Entry] = {}
        ui.on(LINK_TAPPED, lambda tapped: self._open(str(tapped.args)))

    @classmethod
    def of(cls, session: PageSession) -> "Flags":
        client = ui.context.client
        if client.id not in cls._of_page:
            cls._of_page[client.id] = cls(session)
            client.on_delete(lambda: cls._of_page.pop(client.id, None))
        return cls._of_page[client.id]

    def flag(self, entry: Entry) -> Node | None:
        if self._session.seat.is_screen or not can_be_marked(entry):
            return None
        link = self._links.setdefault(entry.id, f"remark {len(self._links)}")
        self._entries[link] = entry
        return node("remark-button", tag="button", link=link, label=self._session.say(TITLE))

    def _open(self, link: str) -> None:
        if entry := self._entries.get(link):
            self._session.attempt(open_remark, self._session, entry)


def open_remark(session: PageSession, entry: Entry) -> None:
    say, remarks, seat = session.say, session.campaign.remarks, session.seat.id
    quote = remarks.quote(seat, entry)

    def save() -> None:
        if dialog.is_open:
            remarks.add(seat, quote, field.value or "", article())
            dialog.close()
            toast(say(_("Noted for the playtest report.")))

    with Dialog(say(TITLE), say) as dialog:
        text(say(quote.wording), "remark-quote", "blockquote")
        field = ui.textarea(say(_("What felt wrong? (optional)")))
        field.props.update({"autogrow": True, "maxlength": MAX_REMARK_LENGTH, "counter": True})
        article = _rule_choice(session, quote)
        text(say(_("The game master reads it in the playtest report, with your name.")), "muted")
        OwnRemarks(session)
    dialog.ask_before_closing(lambda: bool(field.value))
    with dialog.footer:
        button(say(_("Mark this line")), partial(session.attempt, save), "primary")


def _rule_choice(session: PageSession, quote: Quote) -> Callable[[], str | None]:
    if len(quote.articles) < 2:
        return lambda: None
    titles = {key: session.ruleset.book().articles[key].title for key in quote.articles}
    return chips(session.say, _("About which rule?"), titles, quote.articles[0])


class OwnRemarks:
    """The seat's earlier remarks, each with a button that withdraws it."""

    def __init__(self, session: PageSession) -> None:
        self._session, self._length = session, PAGE_SIZE
        self._panel: Panel[list[Remark]] = Panel(self._draw, "stack own-remarks")
        self._show()

    def _show(self) -> None:
        own = self._session.campaign.remarks.own(self._session.seat.id)
        self._panel.show(own[: self._length + 1] or None)

    def _draw(self, remarks: list[Remark]) -> None:
        session, say = self._session, self._session.say
        heading(say(_("Your remarks")), 3)
        for remark in remarks[: self._length]:
            with box("own-remark"):
                with box("grow"):
                    text(remark.text)
                    text(say(remark.wording), "muted")
                label = _("Withdraw it")
                name = say(Joined((label, remark.text), ": "))
                withdraw = partial(session.attempt, self._withdraw, remark.id)
                button(say(label), withdraw, "chip", name=name)
        if len(remarks) > self._length:
            button(say(_("Show earlier")), partial(session.attempt, self._show_more), "chip")

    def _withdraw(self, remark: int) -> None:
        try:
            self._session.campaign.remarks.withdraw(self._session.seat.id, remark)
        finally:
            self._show()

    def _show_more(self) -> None:
        self._length *= 4
        self._panel.show(None)
        self._show()

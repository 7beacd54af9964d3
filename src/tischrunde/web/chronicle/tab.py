"""The Chronicle tab. A wide screen shows the log or the recap beside the rest, a phone one part."""

from datetime import date
from functools import partial

from nicegui import ui

from tischrunde.campaign.chronicle.markdown import long_date
from tischrunde.i18n import _, in_context
from tischrunde.web.chronicle.cards import STYLE
from tischrunde.web.chronicle.chat import ChatField
from tischrunde.web.chronicle.full_log import FullLog, Rewind
from tischrunde.web.chronicle.handouts import Handouts
from tischrunde.web.chronicle.notes import Notes
from tischrunde.web.chronicle.recap import RecapPage
from tischrunde.web.kit import Panel, box, button, heading, send_file, stylesheet, text
from tischrunde.web.session import PageSession


class ChronicleTab:
    def __init__(self, session: PageSession, rewind: Rewind) -> None:
        self._session, say = session, session.say
        stylesheet(STYLE)
        titles = {
            "log": say(in_context("chronicle", "Log")),
            "recap": say(_("Recap")),
            "notes": say(_("Notes")),
            "handouts": say(_("Handouts")),
            "record": say(in_context("chronicle", "Record")),
        }
        with box("chronicle") as self._root:
            with box("chronicle-parts"):
                self._chips = {
                    part: button(title, partial(self._open, part), "chip", classes=f"opens-{part}")
                    for part, title in titles.items()
                }
            with box("chronicle-log", "section", label=titles["log"]):
                FullLog(session, rewind)
                ChatField(session, lambda: session.selection.figure)
            with box("chronicle-recap", "section", label=titles["recap"]):
                self._recap = Panel[bool](lambda _open: RecapPage(session), "recap")
            with box("chronicle-side"):
                side_parts = {"notes": Notes, "handouts": Handouts, "record": _draw_download}
                for part, draw in side_parts.items():
                    with box(f"stack chronicle-{part}", "section"):
                        heading(titles[part], classes="desktop-only")
                        draw(session)
        self._open("log")

    def _open(self, part: str) -> None:
        self._root.classes(replace=f"chronicle shows-{part}")
        self._recap.show(part == "recap" or None)
        for key, chip in self._chips.items():
            chip.set_pressed(key == part)


def _draw_download(session: PageSession) -> None:
    campaign, seat, say = session.campaign, session.seat.id, session.say
    days = {day.isoformat(): long_date(day, say) for day in campaign.log.evenings(seat)}

    def download() -> None:
        record = campaign.log.as_markdown(seat, date.fromisoformat(evening.value), say)
        send_file(record, f"tischrunde-{evening.value}.md", "text/markdown")

    text(say(_("An evening as you saw it, with your whispers and secret rolls.")), "muted")
    evening = ui.select(days, label=say(_("Evening")), value=next(iter(days)))
    button(say(_("Download as Markdown")), download)

"""The start page's parts about the program itself: Quit, the version and the data folder."""

from pathlib import Path

from nicegui import background_tasks

from tischrunde.i18n import Language, _
from tischrunde.version import VERSION
from tischrunde.web.hosting.control import Hosting
from tischrunde.web.hosting.guests import STYLE
from tischrunde.web.kit import box, button, confirm, stylesheet, text


def quit_button(hosting: Hosting, say: Language) -> None:
    def ask() -> None:
        loss = _("The table closes for everyone, until you start it again. Everything is saved.")
        confirm(
            say,
            loss,
            _("Quit Tischrunde"),
            lambda: background_tasks.create(hosting.quit()),
            rather=_("Play on"),
        )

    button(say(_("Quit")), ask, "chip")


def program_facts(folder: Path, say: Language) -> None:
    stylesheet(STYLE)
    with box("program-facts muted", "footer"):
        text(say(_("Everything is saved as you play, in {folder}", folder=str(folder.absolute()))))
        text(f"Tischrunde {VERSION}")

"""The tabs of the table page. A new one is a line in `tabs_of`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tischrunde.i18n import Text, _, in_context
from tischrunde.web.chronicle.tab import ChronicleTab
from tischrunde.web.figures.choice import character_choice
from tischrunde.web.figures.tab import FiguresTab
from tischrunde.web.kit import Dialog, box, button, stylesheet
from tischrunde.web.lab.dialogs import open_danger
from tischrunde.web.lab.tab import lab_tab
from tischrunde.web.rules.tab import rules_tab
from tischrunde.web.scenes.tab import ScenesTab
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession
from tischrunde.web.shop.catalogue import ShopTab
from tischrunde.web.table.history.rewind import rewind_to_entry

TABLE, FIGURES, LOG = "table", "figures", "log"
TABS_ON_PHONE = 5
# A tab is redrawn when its function is another object, so these are made once.
_chronicle = partial(ChronicleTab, rewind=rewind_to_entry)
_scenes = partial(ScenesTab, assess=open_danger)


@dataclass(frozen=True)
class Tab:
    key: str
    label: Text
    draw: Callable[[PageSession], object] | None = None
    """Drawn when opened and dropped when left. A tab without it shows parts of the table."""


def has_figure(session: PageSession) -> bool:
    seat = session.seat
    return seat.is_game_master or any(figure in session.view.figures for figure in seat.figures)


def tabs_of(session: PageSession) -> list[Tab]:
    figures = _("Figures") if session.seat.is_game_master else in_context("tab", "Sheet")
    return [
        Tab(TABLE, in_context("tab", "Table")),
        Tab(FIGURES, figures, FiguresTab if has_figure(session) else character_choice),
        *([Tab("shop", _("Shop"), ShopTab)] if screens_of(session).shop else []),
        *([Tab("scenes", _("Scenes"), _scenes)] if session.seat.is_game_master else []),
        Tab(LOG, _("Chronicle"), _chronicle),
        Tab("rules", in_context("tab", "Rules"), rules_tab),
        Tab("lab", in_context("tab", "Lab"), lab_tab),
    ]


class TabBar:
    """On a phone, the tabs that do not fit are found under "More"."""

    def __init__(self, session: PageSession, open_tab: Callable[[str], object]) -> None:
        self._say, self._open_tab, self._current = session.say, open_tab, ""
        tabs = tabs_of(session)
        self._overflow = tabs[TABS_ON_PHONE - 1 :] if len(tabs) > TABS_ON_PHONE else []
        stylesheet(Path(__file__).with_suffix(".css"))
        with box("tabs", "nav"):
            self._buttons = {
                tab.key: button(
                    self._say(tab.label),
                    partial(open_tab, tab.key),
                    "bare",
                    classes="tab-folded" if tab in self._overflow else "",
                )
                for tab in tabs
            }
            more = self._say(in_context("tab", "More"))
            self._more = button(more, self._open_overflow, "bare", classes="tab-more")
            self._more.set_visibility(bool(self._overflow))

    def show(self, current: str) -> None:
        self._current = current
        for key, tab in self._buttons.items():
            tab.set_pressed(key == current)
        self._more.set_pressed(any(tab.key == current for tab in self._overflow))

    def _open_overflow(self) -> None:
        with Dialog(self._more.text, self._say) as dialog:
            for tab in self._overflow:
                chosen = tab.key == self._current
                choose = partial(dialog.close_and, self._open_tab, tab.key)
                button(self._say(tab.label), choose, pressed=chosen)

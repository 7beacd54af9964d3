"""The tabs of the table page. A new one is a line in `tabs_of`."""

from collections.abc import Callable
from dataclasses import dataclass

from tischrunde.web.chronicle.tab import ChronicleTab
from tischrunde.web.figures import character_choice, figures_tab
from tischrunde.web.scenes import scenes_tab
from tischrunde.web.shop import shop_tab
from tischrunde.web.sitting import Sitting
from tischrunde.web.table.undoing import rewind_dialog
from tischrunde.wording import Text, _, in_context

TABLE, FIGURES, LOG = "table", "figures", "log"


@dataclass(frozen=True)
class Tab:
    key: str
    label: Text
    draw: Callable[[Sitting], object] | None = None
    """Drawn when opened and dropped when left. A tab without it shows parts of the table."""


def has_figure(sitting: Sitting) -> bool:
    seat = sitting.seat
    return seat.is_game_master or any(figure in sitting.view.figures for figure in seat.figures)


def _chronicle(sitting: Sitting) -> None:
    ChronicleTab(sitting, rewind_dialog)


def tabs_of(sitting: Sitting) -> list[Tab]:
    figures = _("Figures") if sitting.seat.is_game_master else in_context("tab", "Sheet")
    return [
        Tab(TABLE, in_context("tab", "Table")),
        Tab(FIGURES, figures, figures_tab if has_figure(sitting) else character_choice),
        Tab("shop", _("Shop"), shop_tab),
        *([Tab("scenes", _("Scenes"), scenes_tab)] if sitting.seat.is_game_master else []),
        Tab(LOG, _("Chronicle"), _chronicle),
    ]

"""The lab's tab: a form on one side and its result on the other. Players get only the odds."""

from collections.abc import Callable

from tischrunde.i18n import Localizable, _, in_context
from tischrunde.lab.protocol import HasLab
from tischrunde.web.kit import Panel, box, stylesheet
from tischrunde.web.lab import fields
from tischrunde.web.lab.builds import builds_part
from tischrunde.web.lab.comparison import comparing_part
from tischrunde.web.lab.duels import duel_part
from tischrunde.web.lab.fights import fights_part
from tischrunde.web.lab.job import JobPanel
from tischrunde.web.lab.odds import curves_part, dice_part
from tischrunde.web.lab.playtest import playtest_part
from tischrunde.web.lab.results import STYLE
from tischrunde.web.lab.sweeps import sweep_part
from tischrunde.web.session import PageSession

Part = Callable[[PageSession, JobPanel], None]

FOR_EVERYONE: dict[Part, Localizable] = {
    dice_part: in_context("lab", "Dice"),
    curves_part: in_context("lab", "Curves"),
}
FOR_THE_GAME_MASTER: dict[Part, Localizable] = {
    duel_part: in_context("lab", "Duel"),
    builds_part: in_context("lab", "Builds"),
    fights_part: in_context("lab", "Simulation"),
    comparing_part: _("Compare rules"),
    sweep_part: _("Vary a number"),
    playtest_part: _("Playtest report"),
}
NEEDING_EXACT_ODDS = (curves_part, duel_part, builds_part)


def lab_tab(session: PageSession) -> None:
    def draw(part: Part) -> None:
        form, job_panel = box("stack"), JobPanel(session)
        with form:
            part(session, job_panel)

    stylesheet(STYLE)
    parts = FOR_EVERYONE | (FOR_THE_GAME_MASTER if session.seat.is_game_master else {})
    if not isinstance(session.ruleset, HasLab):
        parts = {part: name for part, name in parts.items() if part not in NEEDING_EXACT_ODDS}
    with box("lab-parts"):
        label = in_context("tab", "Lab")
        chosen = fields.chips(session.say, label, parts, dice_part, lambda: panel.show(chosen()))
    panel: Panel[Part] = Panel(draw, "lab")
    panel.show(chosen())

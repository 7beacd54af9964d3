"""The dialogs that open a simulation or a comparison from other tabs."""

from functools import partial

from tischrunde.engine import SceneId
from tischrunde.i18n import _
from tischrunde.lab.fights.scenario import scenario_from
from tischrunde.lab.fights.simulation import DEFAULT_SEED
from tischrunde.web.kit import Dialog, box, button, stylesheet
from tischrunde.web.lab.comparison import Variant, run_comparison
from tischrunde.web.lab.fights import UNTIL_PRECISE, run_simulation, series_fields
from tischrunde.web.lab.job import JobPanel
from tischrunde.web.lab.results import STYLE
from tischrunde.web.session import PageSession
from tischrunde.web.tools import Tool


def open_danger(session: PageSession, scene: SceneId | None = None) -> None:
    """Simulates a prepared scene, or else what is on the table now, in a dialog."""

    def begin() -> None:
        scenario = scenario_from(session.ruleset, session.view, scene)
        bots = session.campaign.bots.assignments
        scenario = scenario.with_morale(bots.morale, bots.fearless)
        stylesheet(STYLE)
        with Dialog(session.say(DANGER.label), session.say, wide=True):
            run_simulation(session, JobPanel(session), (scenario, UNTIL_PRECISE, DEFAULT_SEED))

    session.attempt(begin)


def open_comparison(session: PageSession, a: Variant, b: Variant) -> None:
    """Opens a dialog in which one of the campaign's scenes is simulated under both variants."""

    def begin() -> None:
        run_comparison(session, job_panel, series(), a, b)

    say = session.say
    stylesheet(STYLE)
    with Dialog(say(_("Compare rules")), say, wide=True) as dialog:
        with box("stack"):
            series = series_fields(session)
        job_panel = JobPanel(session)
    with dialog.footer:
        button(say(_("Compare")), partial(session.attempt, begin), "primary").default()


DANGER = Tool(_("How dangerous is this?"), "crisis_alert", open_danger)

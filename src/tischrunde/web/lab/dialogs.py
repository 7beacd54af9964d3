"""The ways into the lab from elsewhere at the table."""

from functools import partial

from tischrunde.engine import SceneId
from tischrunde.lab.scenario import scenario_from
from tischrunde.lab.simulation import USUAL_SEED
from tischrunde.web.kit import Dialog, box, button, stylesheet
from tischrunde.web.lab.comparing import Variant, run_comparison
from tischrunde.web.lab.fights import ask_series, run_simulation
from tischrunde.web.lab.job import Bench
from tischrunde.web.lab.results import STYLE
from tischrunde.web.sitting import Sitting
from tischrunde.web.tools import Tool
from tischrunde.wording import _

QUICK_FIGHTS = 300


def open_danger(sitting: Sitting, scene: SceneId | None = None) -> None:
    """For a prepared scene, or else for what is on the table now."""

    def begin() -> None:
        scenario = scenario_from(sitting.ruleset, sitting.view, scene)
        stylesheet(STYLE)
        with Dialog(sitting.say(DANGER.label), sitting.say, wide=True):
            run_simulation(sitting, Bench(sitting), (scenario, QUICK_FIGHTS, USUAL_SEED))

    sitting.attempt(begin)


def open_comparison(sitting: Sitting, a: Variant, b: Variant) -> None:
    """Lets the game master play one of the campaign's scenes under both."""

    def begin() -> None:
        run_comparison(sitting, bench, series(), a, b)

    say = sitting.say
    stylesheet(STYLE)
    with Dialog(say(_("Compare rules")), say, wide=True) as dialog:
        with box("stack"):
            series = ask_series(sitting)
        bench = Bench(sitting)
    with dialog.footer:
        button(say(_("Compare")), partial(sitting.attempt, begin), "primary").default()


DANGER = Tool(_("How dangerous is this?"), "crisis_alert", open_danger)

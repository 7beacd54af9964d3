"""The game master's tools for saves and experience."""

from tischrunde.dice import SaveGrade
from tischrunde.engine import FigureId
from tischrunde.rulesets.alpha.experience import AwardExperience
from tischrunde.rulesets.alpha.saves import MOST_EXTRA, AskForSaves, save_name, save_of
from tischrunde.web.alpha.facts import world_of
from tischrunde.web.form import Form
from tischrunde.web.improvising.present import playing, present
from tischrunde.web.sheet.bestiary import ADD_CREATURES
from tischrunde.web.sheet.phrases import dotted, labelled
from tischrunde.web.sides import SIDES
from tischrunde.web.sitting import Sitting
from tischrunde.web.tools import Tool
from tischrunde.wording import Joined, Percent, Wordable, _


def ask_for_saves(sitting: Sitting) -> None:
    def command() -> AskForSaves:
        return AskForSaves(who(), magic(), extra())

    def odds() -> Wordable:
        view, lines = world_of(sitting), []
        command().check(view)
        for figure in map(view.figure, who()):
            asked = save_of(view.tables, figure, magic(), extra())
            chance = Percent(1 - asked.chances()[SaveGrade.NONE])
            lines.append(labelled(labelled(figure, asked.pool), Joined(("(", chance, ")"), "")))
        return _("At least a partial save: {odds}", odds=dotted(*lines))

    form = Form(sitting, _("Ask for a save"))
    who = form.some_of(_("Who rolls?"), present(sitting.view), playing(sitting.view))
    magic = form.one_of(_("Against what?"), {kind: save_name(kind) for kind in (False, True)})
    extra = form.whole(_("More or fewer dice"), least=-MOST_EXTRA, most=MOST_EXTRA)
    form.note(odds)
    form.submit(_("Ask for the save"), command)


def award_experience(sitting: Sitting, figure_id: FigureId | None = None) -> None:
    characters = {f.id: f.name for f in sitting.view.figures.values() if not f.creature}
    form = Form(sitting, _("Award experience"))
    who = form.some_of(
        _("To whom?"), characters, [figure_id] if figure_id else playing(sitting.view)
    )
    points = form.typed_whole(_("Experience points for each"))
    form.submit(_("Award"), lambda: AwardExperience(who(), points()))


TOOLS = (
    Tool(_("Ask for a save"), "casino", ask_for_saves),
    Tool(_("Award experience"), "trending_up", award_experience),
    SIDES,
    ADD_CREATURES,
)

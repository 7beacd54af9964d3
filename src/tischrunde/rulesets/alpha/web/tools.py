"""The game master's tools for saves and experience."""

from tischrunde.dice import SaveGrade
from tischrunde.engine import FigureId
from tischrunde.i18n import Joined, Localizable, Percent, _
from tischrunde.rulesets.alpha.rules.character.experience import AwardExperience
from tischrunde.rulesets.alpha.rules.saves import MAX_EXTRA_DICE, AskForSaves, save_name, save_of
from tischrunde.rulesets.alpha.web.facts import world_of
from tischrunde.web.form import Form
from tischrunde.web.improvising.figure_choices import active_party, present_figures
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.bestiary import ADD_CREATURES
from tischrunde.web.sheet.phrases import dotted, labelled
from tischrunde.web.sides import SIDES
from tischrunde.web.tools import Tool


def ask_for_saves(session: PageSession) -> None:
    def command() -> AskForSaves:
        return AskForSaves(who(), magic(), extra())

    def odds() -> Localizable:
        view, lines = world_of(session), []
        command().check(view)
        for figure in map(view.figure, who()):
            asked = save_of(view.tables, figure, magic(), extra())
            chance = Percent(1 - asked.chances()[SaveGrade.NONE])
            lines.append(labelled(labelled(figure, asked.pool), Joined(("(", chance, ")"), "")))
        return _("At least a partial save: {odds}", odds=dotted(*lines))

    form = Form(session, _("Ask for a save"))
    who = form.some_of(_("Who rolls?"), present_figures(session.view), active_party(session.view))
    magic = form.one_of(_("Against what?"), {kind: save_name(kind) for kind in (False, True)})
    extra = form.stepper(_("More or fewer dice"), least=-MAX_EXTRA_DICE, most=MAX_EXTRA_DICE)
    form.note(odds)
    form.submit(_("Ask for the save"), command)


def award_experience(session: PageSession, figure_id: FigureId | None = None) -> None:
    characters = {f.id: f.name for f in session.view.figures.values() if not f.creature}
    form = Form(session, _("Award experience"))
    who = form.some_of(
        _("To whom?"), characters, [figure_id] if figure_id else active_party(session.view)
    )
    points = form.integer(_("Experience points for each"))
    form.submit(_("Award"), lambda: AwardExperience(who(), points()))


TOOLS = (
    Tool(_("Ask for a save"), "casino", ask_for_saves),
    Tool(_("Award experience"), "trending_up", award_experience),
    SIDES,
    ADD_CREATURES,
)

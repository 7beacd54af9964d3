"""The sheet's panel on learning, and the game master's tools for skills."""

from dataclasses import dataclass
from functools import partial

from nicegui.element import Element

from tischrunde.engine import FigureId
from tischrunde.i18n import _
from tischrunde.rulesets.kerr.rules.skills.invention import DropProposal
from tischrunde.rulesets.kerr.rules.skills.learning import StopLearning, learner_roll
from tischrunde.rulesets.kerr.web.facts import world_of
from tischrunde.rulesets.kerr.web.skills import forms
from tischrunde.web.kit import Keyed, box, button, stylesheet, text
from tischrunde.web.session import PageSession
from tischrunde.web.tools import Tool

TOOLS: tuple[Tool, ...] = (
    Tool(_("Trial and error"), "trending_up", forms.allow_learning),
    Tool(_("Lessons"), "school", forms.teach),
)


@dataclass(frozen=True)
class LearningRow:
    """A skill that is being learned, or one that has only been proposed."""

    name: str
    state: str
    skill: str | None = None
    """The skill's key, or `None` for a proposal."""


def panel(session: PageSession, figure_id: FigureId) -> None:
    def refresh() -> None:
        view = world_of(session)
        figure = view.figures.get(figure_id)
        if figure is None:
            return
        section.set_visibility(not view.is_dead(figure_id))
        rows = [
            LearningRow(say(skill), say(attempt.progress), key)
            for key, skill in view.tables.skills.items()
            if (attempt := learner_roll(view.tables, figure, key))
        ]
        hint.set_visibility(bool(rows))
        waiting = say(_("Proposed. The game master decides."))
        rows += (LearningRow(name, waiting) for name in figure.proposed_skills)
        row_list.show({(row.skill, row.name): row for row in rows})

    say = session.say
    stylesheet(forms.STYLE)
    with box("learning", "section") as section:
        text(say(_("Learning")), "eyebrow", "h2")
        row_list = Keyed(partial(_draw_row, session, figure_id), "learning-rows")
        hint = text(say(forms.WHAT_COUNTS), "muted")
        with box("cluster"):
            button(say(_("Propose a skill")), partial(forms.propose_skill, session, figure_id))
            if session.seat.is_game_master:
                button(say(_("Trial and error")), partial(forms.allow_learning, session, figure_id))
                button(say(_("Lessons")), partial(forms.teach, session, figure_id))
        session.watch(refresh)


def _draw_row(session: PageSession, figure_id: FigureId, row: LearningRow) -> Element:
    say, game_master = session.say, session.seat.is_game_master
    with box("card learning-row") as made:
        with box("entry-text"):
            text(row.name, "entry-name")
            text(row.state, "muted")
        if row.skill is None and game_master:
            allow = partial(forms.allow_proposal, session, figure_id, row.name)
            button(say(_("Allow learning")), allow, "chip")
            decline = partial(forms.decline_proposal, session, figure_id, row.name)
            button(say(_("Turn down")), decline, "chip")
        elif row.skill is None:
            withdraw = partial(session.send, DropProposal(figure_id, row.name))
            button(say(_("Withdraw it")), withdraw, "chip")
        elif game_master:
            stop = partial(session.send, StopLearning(figure_id, row.skill))
            button(say(_("Stop learning")), stop, "chip")
    return made

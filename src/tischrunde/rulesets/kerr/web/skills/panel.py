"""The sheet's part on learning, and the game master's tools for skills."""

from dataclasses import dataclass
from functools import partial

from nicegui.element import Element

from tischrunde.engine import FigureId
from tischrunde.i18n import _
from tischrunde.rulesets.kerr.rules.combat.damage import is_dead
from tischrunde.rulesets.kerr.rules.skills.invention import DropProposal
from tischrunde.rulesets.kerr.rules.skills.learning import StopLearning, trial
from tischrunde.rulesets.kerr.web import facts
from tischrunde.rulesets.kerr.web.skills import forms as skills_forms
from tischrunde.web.kit import Keyed, box, button, stylesheet, text
from tischrunde.web.session import PageSession
from tischrunde.web.tools import Tool

TOOLS: tuple[Tool, ...] = (
    Tool(_("Ask for a check"), "casino", skills_forms.ask_for_check),
    Tool(_("Trial and error"), "trending_up", skills_forms.allow_learning),
    Tool(_("Lessons"), "school", skills_forms.teach),
)


@dataclass(frozen=True)
class Study:
    name: str
    state: str
    skill: str | None = None
    """`None` for a proposal."""


class Learning:
    def __init__(self, session: PageSession, figure_id: FigureId) -> None:
        self._session, self._id, say = session, figure_id, session.say
        with box("learning", "section") as self._section:
            text(say(_("Learning")), "eyebrow", "h2")
            self._rows = Keyed(self._draw, "learning-rows")
            self._counts = text(say(skills_forms.what_counts()), "muted")
            with box("cluster"):
                forms = [(_("Propose a skill"), skills_forms.propose_skill)]
                if session.seat.is_game_master:
                    forms.append((_("Trial and error"), skills_forms.allow_learning))
                    forms.append((_("Lessons"), skills_forms.teach))
                for label, form in forms:
                    button(say(label), partial(form, session, figure_id))
            session.on_change(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        view, say = facts.world_of(self._session), self._session.say
        figure = view.figures.get(self._id)
        if figure is None:
            return
        self._section.set_visibility(not is_dead(view, self._id))
        studies = [
            Study(say(skill), say(attempt.progress), key)
            for key, skill in view.tables.skills.items()
            if (attempt := trial(view.tables, figure, key))
        ]
        self._counts.set_visibility(bool(studies))
        waiting = say(_("Proposed. The game master decides."))
        studies += (Study(name, waiting) for name in figure.proposed_skills)
        self._rows.show({(study.skill, study.name): study for study in studies})

    def _draw(self, study: Study) -> Element:
        session, say = self._session, self._session.say
        game_master = session.seat.is_game_master
        with box("card learning-row") as made:
            with box("entry-text"):
                text(study.name, "entry-name")
                text(study.state, "muted")
            if study.skill is None:
                if game_master:
                    allow = partial(skills_forms.allow_proposal, session, self._id, study.name)
                    button(say(_("Allow learning")), allow, "chip")
                    decline = partial(skills_forms.decline_proposal, session, self._id, study.name)
                    button(say(_("Turn down")), decline, "chip")
                else:
                    withdraw = partial(session.send, DropProposal(self._id, study.name))
                    button(say(_("Withdraw it")), withdraw, "chip")
            elif game_master:
                stop = partial(session.send, StopLearning(self._id, study.skill))
                button(say(_("Stop learning")), stop, "chip")
        return made


def panel(session: PageSession, figure_id: FigureId) -> None:
    stylesheet(skills_forms.STYLE)
    Learning(session, figure_id)

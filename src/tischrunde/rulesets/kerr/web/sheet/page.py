"""A figure's live sheet."""

from tischrunde.engine import FigureId
from tischrunde.i18n import _
from tischrunde.rulesets.kerr.rules.character.creation import warnings
from tischrunde.rulesets.kerr.web import facts
from tischrunde.rulesets.kerr.web.sheet.entries import sections
from tischrunde.rulesets.kerr.web.skills.tiles import show_skills
from tischrunde.web.kit import StaticHtml, box, node
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.sections import Sections
from tischrunde.web.sheet.skills import SkillList
from tischrunde.web.sheet.tiles import CheckTiles, warnings_html


class Sheet:
    def __init__(self, session: PageSession, figure_id: FigureId) -> None:
        self._session, self._say, self._id = session, session.say, figure_id
        with box("sheet stack"):
            self._checks = CheckTiles(session)
            self._warnings = StaticHtml(node("warnings"))
            with box("stack") as self._rollable:
                self._skills = SkillList(session, _("Skills"))
            self._sections = Sections(session.say)
            session.watch(self._refresh)

    def _refresh(self) -> None:
        session, view = self._session, facts.world_of(self._session)
        figure = view.figures.get(self._id)
        if figure is None or figure.veiled:
            return
        alive = not view.is_dead(self._id)
        self._checks.show(session.ruleset.quick_rolls(view, self._id) if alive else ())
        self._rollable.set_visibility(alive)
        self._warnings.show(warnings_html(self._say, warnings(view.tables, figure)))
        show_skills(self._skills, view, self._id)
        self._sections.show(sections(view.tables, figure))

"""A figure's live sheet."""

from tischrunde.engine import FigureId
from tischrunde.i18n import _
from tischrunde.rulesets.kerr.rules.character.creation import warnings
from tischrunde.rulesets.kerr.rules.combat.damage import is_dead
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.web import facts
from tischrunde.rulesets.kerr.web.sheet.entries import sections
from tischrunde.rulesets.kerr.web.skills.tiles import show_skills
from tischrunde.web.kit import StaticHtml, box, node
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.sections import Sections
from tischrunde.web.sheet.skills import SkillList
from tischrunde.web.sheet.tiles import CheckTiles


class Sheet:
    def __init__(self, session: PageSession, figure_id: FigureId) -> None:
        self._session, self._say, self._id = session, session.say, figure_id
        with box("sheet stack"):
            self._checks = CheckTiles(session)
            self._warnings = StaticHtml(node("warnings"))
            with box("stack") as self._rollable:
                self._skills = SkillList(session, _("Skills"))
            self._sections = Sections(session.say)
            session.on_change(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session, figure = self._session, self._session.view.figures.get(self._id)
        if not isinstance(figure, Figure) or figure.veiled:
            return
        tables = facts.tables_of(session)
        alive = not is_dead(facts.world_of(session), self._id)
        self._checks.show(session.ruleset.quick_rolls(session.view, self._id) if alive else ())
        self._rollable.set_visibility(alive)
        found = (node("warning", self._say(warning)) for warning in warnings(tables, figure))
        self._warnings.show(node("warnings", *found))
        show_skills(self._skills, facts.world_of(session), self._id)
        self._sections.show(sections(tables, figure))

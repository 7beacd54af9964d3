"""A figure's live sheet."""

from tischrunde.engine import FigureId
from tischrunde.rulesets.kerr.creation import warnings
from tischrunde.rulesets.kerr.damage import is_dead
from tischrunde.rulesets.kerr.figure import Figure
from tischrunde.web.kerr import facts
from tischrunde.web.kerr.entries import sections
from tischrunde.web.kerr.skills_rolls import show_skills
from tischrunde.web.kit import Still, box, node
from tischrunde.web.sheet.sections import Sections
from tischrunde.web.sheet.skills import SkillList
from tischrunde.web.sheet.tiles import CheckTiles
from tischrunde.web.sitting import Sitting
from tischrunde.wording import _


class Sheet:
    def __init__(self, sitting: Sitting, figure_id: FigureId) -> None:
        self._sitting, self._say, self._id = sitting, sitting.say, figure_id
        with box("sheet stack"):
            self._checks = CheckTiles(sitting)
            self._warnings = Still(node("warnings"))
            with box("stack") as self._rollable:
                self._skills = SkillList(sitting, _("Skills"))
            self._sections = Sections(sitting.say)
            sitting.on_change(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        sitting, figure = self._sitting, self._sitting.view.figures.get(self._id)
        if not isinstance(figure, Figure) or figure.veiled:
            return
        tables = facts.tables_of(sitting)
        alive = not is_dead(facts.world_of(sitting), self._id)
        self._checks.show(sitting.ruleset.quick_rolls(sitting.view, self._id) if alive else ())
        self._rollable.set_visibility(alive)
        found = (node("warning", self._say(warning)) for warning in warnings(tables, figure))
        self._warnings.show(node("warnings", *found))
        show_skills(self._skills, facts.world_of(sitting), self._id)
        self._sections.show(sections(tables, figure))

"""A figure's live sheet."""

from functools import partial

from nicegui.element import Element

from tischrunde.engine import FigureId, Offer
from tischrunde.rulesets.kerr.creation import warnings
from tischrunde.rulesets.kerr.figure import Figure
from tischrunde.web.kerr import facts
from tischrunde.web.kerr.entries import Section, sections
from tischrunde.web.kerr.skills_rolls import SkillRolls
from tischrunde.web.kit import Keyed, Still, box, button, node, text
from tischrunde.web.marks import mark
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Percent


class Sheet:
    def __init__(self, sitting: Sitting, figure_id: FigureId) -> None:
        self._sitting, self._say, self._id = sitting, sitting.say, figure_id
        with box("sheet stack"):
            self._checks = Keyed(self._draw_check, "sheet-checks")
            self._warnings = Still(node("warnings"))
            self._skills = SkillRolls(sitting, figure_id)
            self._sections = Keyed(self._draw_section, "sheet-sections")
            sitting.on_change(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        sitting, figure = self._sitting, self._sitting.view.figures.get(self._id)
        if not isinstance(figure, Figure) or figure.veiled:
            return
        tables = facts.tables_of(sitting)
        self._checks.show(dict(enumerate(sitting.ruleset.quick_rolls(sitting.view, self._id))))
        found = (node("warning", self._say(warning)) for warning in warnings(tables, figure))
        self._warnings.show(node("warnings", *found))
        self._skills.show()
        self._sections.show(dict(enumerate(sections(tables, figure))))

    def _draw_check(self, offer: Offer) -> Element:
        say = self._say
        with button("", partial(self._sitting.send, offer.command), classes="sheet-check") as made:
            Still(
                node(
                    "number",
                    node("number-label", say(offer.label)),
                    node("number-value", None if offer.value is None else say(offer.value)),
                    node("tone-critical", say(Percent(offer.chance)) if offer.chance else None),
                )
            )
        return made

    def _draw_section(self, section: Section) -> Element:
        say = self._say
        with box("sheet-section", "section") as made:
            text(say(section.title), "eyebrow", "h2")
            with box("card"):
                for entry in section.entries:
                    with box("entry"):
                        text(say(entry.name), "entry-name")
                        mark(entry.reasons, say)
                        if entry.value != "":
                            text(say(entry.value), "entry-value")
                        if entry.detail:
                            text(say(entry.detail), "muted entry-detail")
        return made

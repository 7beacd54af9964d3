"""The sheet's skills, each one tap from its roll."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nicegui.element import Element

from tischrunde.engine import FigureId, Offer
from tischrunde.rulesets.kerr.learning import trial
from tischrunde.rulesets.kerr.magic.lore import FIELD_MAGIC, SHARD_MAGIC
from tischrunde.rulesets.kerr.skills import skill_checks
from tischrunde.rulesets.kerr.world import World
from tischrunde.web.kerr import facts
from tischrunde.web.kit import Keyed, Still, box, button, node, stylesheet, text
from tischrunde.web.marks import Reason, mark, reasons
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Percent, Signed, Wordable, _

STYLE = Path(__file__).with_name("skills.css")


@dataclass(frozen=True)
class SkillRow:
    key: str
    face: tuple[str, str, str]
    """Name, chance and arithmetic."""
    refused: bool
    reasons: tuple[Reason, ...]


def tiles(view: World, figure_id: FigureId) -> dict[str, Offer]:
    """Magic is worked in the sheet's part on magic. Only a learner has use for its bare check."""
    figure = view.figure(figure_id)
    return {
        key: offer
        for key, offer in skill_checks(view, figure_id).items()
        if key not in (FIELD_MAGIC, SHARD_MAGIC) or trial(view.tables, figure, key)
    }


class SkillRolls:
    """The figure's own skills, and the others behind a button."""

    def __init__(self, sitting: Sitting, figure_id: FigureId) -> None:
        self._sitting, self._say, self._id = sitting, sitting.say, figure_id
        self._offers: dict[str, Offer] = {}
        self._unfolded = False
        stylesheet(STYLE)
        with box("skills", "section"):
            text(self._say(_("Skills")), "eyebrow", "h2")
            self._own = Keyed(self._draw, "skill-rows")
            self._fold = button("", self._toggle, "chip", classes="skills-fold")
            self._others = Keyed(self._draw, "skill-rows")

    def show(self) -> None:
        view = facts.world_of(self._sitting)
        figure = view.figure(self._id)
        self._offers = tiles(view, self._id)
        own = [key for key in (*figure.skills, *figure.learning) if key in self._offers]
        others = [key for key in self._offers if key not in own]
        self._own.show({key: self._row(key) for key in own})
        self._others.show({key: self._row(key) for key in others if self._unfolded})
        penalty = Signed(view.tables.rulings.missing_skill)
        self._fold.set_text(self._say(_("Other skills, at {penalty}", penalty=penalty)))
        self._fold.props["aria-expanded"] = str(self._unfolded).lower()
        self._fold.set_visibility(bool(others))

    def _toggle(self) -> None:
        self._unfolded = not self._unfolded
        self.show()

    def _row(self, key: str) -> SkillRow:
        say, view, offer = self._say, facts.world_of(self._sitting), self._offers[key]
        tables, skill = view.tables, view.tables.skills[key]
        attempt = trial(tables, view.figure(self._id), key)
        armed = any(weapon.skill == key for weapon in tables.weapons.values())
        bare = _("only a check, no attack") if armed else None
        detail = facts.dotted(attempt.progress if attempt else None, offer.detail, skill.note, bare)
        chance = "" if offer.refusal or offer.chance is None else say(Percent(offer.chance))
        about: Wordable = _(
            "{skill} is checked against {attribute}", skill=skill, attribute=skill.attribute.upper()
        )
        return SkillRow(
            key,
            (say(skill), chance, say(offer.refusal or detail)),
            offer.refusal is not None,
            reasons(tables, {f"skills.{key}.attribute": about}),
        )

    def _draw(self, row: SkillRow) -> Element:
        name, chance, detail = row.face
        face = node(
            "skill-face",
            node("entry-name", name),
            node("skill-chance", chance),
            node("muted skill-detail", detail),
        )
        classes = "skill-check refused" if row.refused else "skill-check"
        with box("skill-row") as made:
            with button("", partial(self._roll, row.key), classes=classes):
                Still(face)
            mark(row.reasons, self._say)
        return made

    def _roll(self, key: str) -> None:
        self._sitting.send(self._offers[key].command)

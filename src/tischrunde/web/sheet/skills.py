"""The sheet's skills, each one tap from its roll."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from nicegui.element import Element

from tischrunde.engine import Offer
from tischrunde.i18n import Localizable, Percent
from tischrunde.web.kit import Keyed, box, button, node, text
from tischrunde.web.marks import Reason, draw_mark
from tischrunde.web.session import PageSession


@dataclass(frozen=True)
class SkillRow:
    name: Localizable
    offer: Offer
    detail: Localizable
    reasons: tuple[Reason, ...] = ()


class SkillList:
    """The figure's own skills, and the others behind a button."""

    def __init__(self, session: PageSession, title: Localizable) -> None:
        self._session, self._say = session, session.say
        self._folded: dict[str, SkillRow] = {}
        self._unfolded = False
        with box("skills", "section"):
            text(self._say(title), "eyebrow", "h2")
            self._own = Keyed(self._draw, "skill-rows")
            self._fold = button("", self._toggle, "chip", classes="skills-fold")
            self._others = Keyed(self._draw, "skill-rows")

    def show(self, rows: Mapping[str, SkillRow], own: Sequence[str], others: Localizable) -> None:
        """Shows the `own` rows, and the rest behind a button labelled `others`."""
        self._own.show({key: rows[key] for key in own if key in rows})
        self._folded = {key: row for key, row in rows.items() if key not in own}
        self._fold.set_text(self._say(others))
        self._fold.set_visibility(bool(self._folded))
        self._show_others()

    def _toggle(self) -> None:
        self._unfolded = not self._unfolded
        self._show_others()

    def _show_others(self) -> None:
        self._others.show(self._folded if self._unfolded else {})
        self._fold.props["aria-expanded"] = str(self._unfolded).lower()

    def _draw(self, row: SkillRow) -> Element:
        say, offer = self._say, row.offer
        chance = "" if offer.refusal or offer.chance is None else say(Percent(offer.chance))
        face = node(
            "skill-face",
            node("entry-name", say(row.name)),
            node("skill-chance", chance),
            node("muted skill-detail", say(offer.refusal or row.detail)),
        )
        classes = "skill-check refused" if offer.refusal else "skill-check"
        with box("skill-row") as made:
            button(face, partial(self._session.send, offer.command), classes=classes)
            draw_mark(row.reasons, say)
        return made

"""A figure's live sheet."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tischrunde.engine import Command, FigureId, Offer
from tischrunde.i18n import _
from tischrunde.rulesets.alpha.rules.character.creation import (
    RestoreBuiltValues,
    RollAttributes,
    RollHitPoints,
    warnings,
)
from tischrunde.rulesets.alpha.rules.character.derived import skill_points_left
from tischrunde.rulesets.alpha.rules.character.experience import (
    LevelUp,
    level_dice,
    level_subject,
    levels_due,
)
from tischrunde.rulesets.alpha.rules.character.skills import RaiseSkill, UseSkill, skill_offers
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.web import editor, facts, tools
from tischrunde.rulesets.alpha.web.sheet.entries import sections
from tischrunde.web.form import Form
from tischrunde.web.kit import Button, Keyed, StaticHtml, box, button, node, text
from tischrunde.web.marks import reasons_for
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.phrases import dotted
from tischrunde.web.sheet.sections import Sections
from tischrunde.web.sheet.skills import SkillList, SkillRow
from tischrunde.web.sheet.tiles import CheckTiles, warnings_html


class Sheet:
    def __init__(self, session: PageSession, figure_id: FigureId) -> None:
        self._session, self._say, self._id = session, session.say, figure_id
        with box("sheet stack"):
            self._due = Keyed(self._draw_due, "cluster sheet-due")
            text(self._say(_("Saves (chance of partial or full)")), "eyebrow", "h2")
            self._saves = CheckTiles(session)
            self._warnings = StaticHtml(node("warnings"))
            self._skills = SkillList(session, facts.SKILLS)
            self._spend = button("", self._spend_point)
            self._sections = Sections(session.say)
            if session.seat.is_game_master:
                with box("cluster"):
                    edit = partial(editor.edit, session, figure_id)
                    button(self._say(_("Change values")), edit)
                    if not session.view.figure(figure_id).creature:
                        award = partial(tools.award_experience, session, figure_id)
                        button(self._say(_("Award experience")), award)
            session.watch(self._refresh)

    def _refresh(self) -> None:
        view, say = facts.world_of(self._session), self._say
        figure = view.figures.get(self._id)
        if figure is None or figure.veiled:
            return
        due = list(_rolls_due(view, self._id))
        if self._session.seat.real_dice and self._level_request():  # It is asked for already.
            due = [offer for offer in due if not isinstance(offer.command, LevelUp)]
        self._due.show(dict(enumerate(due)))
        self._saves.show(self._session.ruleset.quick_rolls(view, self._id))
        self._warnings.show(warnings_html(say, warnings(view.tables, figure)))
        others = _("Skills without points")
        self._skills.show(_skill_rows(view, self._id), tuple(figure.skills), others)
        left = skill_points_left(view.tables, figure)
        self._spend.set_text(say(_("Spend skill points ({count} left)", count=left)))
        self._spend.set_visibility(left > 0 and not figure.creature)
        self._sections.show(sections(view.tables, figure))

    def _draw_due(self, offer: Offer) -> Button:
        roll = partial(self._roll_due, offer.command)
        return button(self._say(offer.label), roll, "plain" if offer.minor else "primary")

    def _roll_due(self, command: Command[Any]) -> None:
        session = self._session
        if isinstance(command, LevelUp) and (request := self._level_request()):
            session.attempt(lambda: session.campaign.answer(session.seat.id, request))
        else:
            session.send(command)

    def _level_request(self) -> str | None:
        asked = self._session.campaign.asked(self._session.seat.id)
        return next((a.id for a in asked if a.subject == level_subject(self._id)), None)

    def _spend_point(self, last: str | None = None) -> None:
        def again() -> None:
            now = facts.world_of(self._session)
            if skill_points_left(now.tables, now.figure(self._id)) > 0:
                self._spend_point(skill())

        view = facts.world_of(self._session)
        rows = _skill_rows(view, self._id)
        form = Form(self._session, _("Raise a skill"))
        options = {key: dotted(row.name, row.offer.value) for key, row in rows.items()}
        skill = form.one_of(_("Which one?"), options, last)
        form.submit(_("Spend one point"), lambda: RaiseSkill(self._id, skill()), then=again)


def _rolls_due(view: World, figure_id: FigureId) -> Iterator[Offer]:
    figure = view.figure(figure_id)
    if levels_due(view.tables, figure):
        dice = level_dice(view.tables, figure)
        label = _("Roll {dice} for level {level}", dice=dice, level=figure.level + 1)
        yield Offer(label=label, command=LevelUp(figure_id))
    if not figure.approved:
        attributes, hit_points = RollAttributes(figure_id), RollHitPoints(figure_id)
        yield Offer(label=_("Roll new attributes in the open"), command=attributes, minor=True)
        yield Offer(label=_("Roll new hit points in the open"), command=hit_points, minor=True)
    if figure.as_built:
        back = _("Back to the values from before the rolls")
        yield Offer(label=back, command=RestoreBuiltValues(figure_id), minor=True)


def _skill_rows(view: World, figure_id: FigureId) -> dict[str, SkillRow]:
    rows = {}
    for offer in skill_offers(view, figure_id):
        assert isinstance(offer.command, UseSkill)
        skill = view.tables.skills[offer.command.skill]
        why = reasons_for(
            view.tables, {f"skills.{skill.key}": skill, "rulings.skill_die": facts.SKILLS}
        )
        rows[skill.key] = SkillRow(skill, offer, dotted(offer.detail, skill.note), why)
    return rows

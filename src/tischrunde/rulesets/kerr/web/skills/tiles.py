"""The sheet's skills, each one tap from its roll."""

from tischrunde.engine import FigureId, Offer
from tischrunde.i18n import Localizable, Signed, _
from tischrunde.rulesets.kerr.rules.magic.spellbook import FIELD_MAGIC, SHARD_MAGIC
from tischrunde.rulesets.kerr.rules.skills.learning import learner_roll
from tischrunde.rulesets.kerr.rules.skills.using import skill_checks
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.web.marks import reasons_for
from tischrunde.web.sheet.phrases import dotted
from tischrunde.web.sheet.skills import SkillList, SkillRow


def rollable_skills(view: World, figure_id: FigureId) -> dict[str, Offer]:
    """The skill checks on the sheet. Magic has its own panel, and is here only for a learner."""
    figure = view.figure(figure_id)
    return {
        key: offer
        for key, offer in skill_checks(view, figure_id).items()
        if key not in (FIELD_MAGIC, SHARD_MAGIC) or learner_roll(view.tables, figure, key)
    }


def show_skills(skills: SkillList, view: World, figure_id: FigureId) -> None:
    figure, penalty = view.figure(figure_id), Signed(view.tables.rulings.missing_skill)
    skills.show(
        {
            key: _row(view, figure_id, key, offer)
            for key, offer in rollable_skills(view, figure_id).items()
        },
        (*figure.skills, *figure.learning),
        _("Other skills, at {penalty}", penalty=penalty),
    )


def _row(view: World, figure_id: FigureId, key: str, offer: Offer) -> SkillRow:
    tables, skill = view.tables, view.tables.skills[key]
    attempt = learner_roll(tables, view.figure(figure_id), key)
    armed = any(weapon.skill == key for weapon in tables.weapons.values())
    bare = _("only a check, no attack") if armed else None
    detail = dotted(attempt.progress if attempt else None, offer.detail, bare, skill.note)
    about: Localizable = _(
        "{skill} is checked against {attribute}", skill=skill, attribute=skill.attribute.upper()
    )
    return SkillRow(skill, offer, detail, reasons_for(tables, {f"skills.{key}.attribute": about}))

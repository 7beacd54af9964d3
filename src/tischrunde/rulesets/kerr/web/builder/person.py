"""The builder's steps for who a character is and what it can do."""

from dataclasses import replace
from functools import partial

from nicegui import ui

from tischrunde.engine.validation import MAX_NAME_LENGTH
from tischrunde.i18n import Joined, Localizable, Percent, Signed, _
from tischrunde.rulesets.kerr.rules.character.random_character import suggested_character
from tischrunde.rulesets.kerr.rules.combat.weapon_odds import check_chance
from tischrunde.rulesets.kerr.rules.figure import Attribute
from tischrunde.rulesets.kerr.tables import Profession, School, Skill, Species
from tischrunde.rulesets.kerr.web import facts
from tischrunde.rulesets.kerr.web.builder.draft import Draft
from tischrunde.web.drafts import TYPING_PAUSE_MS
from tischrunde.web.kit import Node, Stepper, box, button, heading, node, text
from tischrunde.web.sheet.builder_state import BuilderState
from tischrunde.web.sheet.phrases import dotted, labelled
from tischrunde.web.sheet.rows import offered, open_to_all

ATTRIBUTES: dict[Attribute, tuple[Localizable, Localizable]] = {
    "st": (_("Strength"), _("How much you can take, and which weapons you can wield")),
    "dx": (_("Dexterity"), _("Whether you hit, and most things done by hand")),
    "iq": (_("Intelligence"), _("What you notice, and how much you have learned")),
}


def species(state: BuilderState[Draft]) -> None:
    def content(row: Species, _draft: Draft) -> Node:
        return state.choice_html(row, None, facts.attributes(row))

    advice = _(
        "You start with these values and add {points} points. "
        "MA is how many hexes you run in a turn.",
        points=state.draft.tables.rulings.creation_points,
    )
    with box("stack builder-step", "section"):
        heading(state.say(_("Species")))
        text(state.say(advice), "muted")
        with box("picks picks-three"):
            for row in offered(state.draft.tables.species).values():
                state.choice(row, Draft.with_species, lambda draft: (draft.species,), content)


def profession(state: BuilderState[Draft]) -> None:
    tables, say = state.draft.tables, state.say

    def content(row: Profession, draft: Draft) -> Node:
        model = suggested_character(tables, tables.species[draft.species], row)
        numbers = dotted(*map(labelled, ("ST", "DX", "IQ"), (model.st, model.dx, model.iq)))
        gear = Joined(
            tables.wares[key] for key in (model.weapon, model.armour, model.shield) if key
        )
        return node(
            "",
            state.choice_html(row, None, row.note or ""),
            node("pick-detail", say(numbers)),
            node("pick-detail muted", say(gear)),
        )

    def choose(draft: Draft, key: str) -> Draft:
        """Picks a profession. Its suggestions never replace the player's own choices."""
        blank = not (draft.st or draft.dx or draft.iq or draft.skills or draft.figure.items)
        untouched = blank or (draft.profession and draft.with_suggestions().figure == draft.figure)
        chosen = draft.toggle_profession(key)
        return chosen.with_suggestions() if untouched and chosen.profession else chosen

    rows = offered(tables.professions).values()
    with state.section(_("Profession"), marked={f"professions.{r.key}.skills": r for r in rows}):
        text(
            say(_("A profession only suggests points, skills and gear. You can change all of it.")),
            "muted",
        )
        with box("picks"):
            for row in rows:
                state.choice(row, choose, lambda draft: (draft.profession,), content)
        adopt = button(
            say(_("Replace my choices with the suggestions")),
            partial(state.replace, Draft.with_suggestions),
        )
        with box("cluster"):
            state.earlier_draft_buttons()
    state.listeners.append(
        lambda d: adopt.set_visibility(
            bool(d.profession) and d.with_suggestions().figure != d.figure
        )
    )


def points(state: BuilderState[Draft]) -> None:
    with state.section(
        _("Attributes"),
        lambda draft: _("Points left: {left}", left=draft.points_left),
        {"rulings.creation_points": _("Points to spend")},
    ):
        for attribute in ATTRIBUTES:
            _attribute(state, attribute)


def _attribute(state: BuilderState[Draft], attribute: Attribute) -> None:
    name, meaning = ATTRIBUTES[attribute]

    def set_value(value: int) -> None:
        state.edit(lambda draft: draft.add_points(attribute, value - draft.value(attribute)))

    with box("card stack attribute"):
        with box("spread"):
            with box("grow"):
                heading(state.say(Joined((attribute.upper(), name), " · ")), 3)
                text(state.say(meaning), "muted")
            stepper = Stepper(attribute.upper(), 0, set_value)
        state.live_html(lambda draft: node("pick-detail", state.say(next_point(draft, attribute))))
    state.listeners.append(
        lambda draft: stepper.show(
            draft.value(attribute),
            least=draft.value(attribute) - getattr(draft, attribute),
            most=999 if draft.may_overspend else draft.value(attribute) + draft.points_left,
        )
    )


def next_point(draft: Draft, attribute: Attribute) -> Localizable:
    """What one more point would bring."""
    tables, more = draft.tables, replace(draft, may_overspend=True).add_points(attribute, 1)
    now, then = (Percent(check_chance(tables, d.figure, attribute)) for d in (draft, more))
    opened = Joined(())
    if attribute == "st":
        opened = Joined(
            w for w in open_to_all(tables.weapons).values() if w.min_st == more.figure.st
        )
    elif attribute == "iq":
        another = _("one more skill") if more.suggested_skills > draft.suggested_skills else None
        rows = offered(tables.skills).values()
        opened = Joined((another, *(skill for skill in rows if skill.min_iq == more.figure.iq)))
    return Joined(
        (
            _("Checks succeed {now} of the time, with one more point {then}.", now=now, then=then),
            _("That point also brings: {things}.", things=opened) if opened else None,
        ),
        " ",
    )


def skills(state: BuilderState[Draft]) -> None:
    tables = state.draft.tables

    def content(skill: Skill, draft: Draft) -> Node:
        if skill in draft.missing_skills:
            return state.choice_html(skill, None, _("for your gear"), "tone-critical")
        if draft.profession and skill.key in tables.professions[draft.profession].skills:
            return state.choice_html(skill, None, _("suits your profession"), "tone-critical")
        return state.choice_html(skill, None, _("from IQ {least}", least=skill.min_iq))

    def count(draft: Draft) -> Localizable:
        chosen, most = len(draft.skills), draft.suggested_skills
        return _("{chosen} chosen, up to {most} suggested", chosen=chosen, most=most)

    rows = offered(tables.skills).values()
    marked: dict[str, Localizable] = {"rulings.starting_skills_per_iq": _("Number of skills")}
    marked |= {f"skills.{skill.key}.min_iq": skill for skill in rows}
    with state.section(_("Skills"), count, marked, named=True):
        lack = Signed(tables.rulings.missing_skill)
        text(state.say(_("Without the skill, a check is at {modifier}.", modifier=lack)), "muted")
        with box("picks picks-small"):
            for skill in rows:
                state.choice(skill, Draft.toggle_skill, lambda draft: draft.skills, content)
    _field_magic(state)


def _field_magic(state: BuilderState[Draft]) -> None:
    def content(school: School, _draft: Draft) -> Node:
        places = Joined(state.draft.tables.ambiences[key] for key in school.ambiences)
        stuffs = Joined(state.draft.tables.materials[key] for key in school.materials)
        gathering = _(
            "Gathering: IQ {good} ({where}), elsewhere {bad}.",
            good=Signed(school.iq_bonus),
            where=places,
            bad=Signed(school.iq_penalty),
        )
        effect = _(
            "Effect: {good} ({what}), otherwise {bad}.",
            good=Signed(school.effect_bonus),
            what=stuffs,
            bad=Signed(school.effect_penalty),
        )
        traits = Joined((gathering if places else None, effect if stuffs else None), " ")
        return state.choice_html(school, None, traits or _("Equally good everywhere."))

    with box("stack builder-step", "section") as section:
        heading(state.say(_("School of magic")))
        with box("picks"):
            for school in offered(state.draft.tables.schools).values():
                state.choice(
                    school, Draft.with_school, lambda draft: (draft.figure.school,), content
                )
        label = _("Your energy ball: lightning, fire, light …")
        form = ui.input(state.say(label), value=state.draft.spell_form)
        form.props.update({"maxlength": MAX_NAME_LENGTH, "debounce": TYPING_PAUSE_MS})
        form.on_value_change(lambda e: state.edit(lambda d: replace(d, spell_form=e.value or "")))
    state.listeners.append(lambda draft: section.set_visibility(draft.is_mage))

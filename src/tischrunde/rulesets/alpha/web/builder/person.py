"""The builder's steps for who a character is and what it can do."""

from collections.abc import Mapping
from functools import partial
from random import SystemRandom

from tischrunde.i18n import Joined, Localizable, Percent, Refusal, Signed, _
from tischrunde.rulebook import parse_whole
from tischrunde.rulesets.alpha.rules.character import derived, random_character
from tischrunde.rulesets.alpha.rules.character.sheet import attribute_effects
from tischrunde.rulesets.alpha.rules.character.skills import UseSkill
from tischrunde.rulesets.alpha.rules.figure import Attribute, Figure
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.tables import CharacterClass, Skill
from tischrunde.rulesets.alpha.tables.field_types import Category
from tischrunde.rulesets.alpha.web import facts
from tischrunde.rulesets.alpha.web.builder.draft import Draft
from tischrunde.web.kit import Node, Panel, Stepper, box, button, heading, icon_button, node, text
from tischrunde.web.kit.fields import SharedField
from tischrunde.web.sheet.builder_state import BuilderState
from tischrunde.web.sheet.phrases import dotted
from tischrunde.web.sheet.rows import offered


def character_class(state: BuilderState[Draft]) -> None:
    def content(row: CharacterClass, _draft: Draft) -> Node:
        model = Figure(name=row.name, health=1, max_health=1, character_class=row.key)
        growth, drawn, points = row.bonus_per_level, row.random_bonus, row.skill_points
        traits = dotted(
            facts.bonuses(state.draft.tables, model),
            _("{bonus} to all with each level", bonus=Signed(growth)) if growth else None,
            _("{bonus} in a random category", bonus=Signed(drawn)) if drawn else None,
            _("the best of {count} hit point rolls", count=row.hit_point_rolls)
            if row.hit_point_rolls > 1
            else None,
            _("Skill points: {points}", points=Signed(points)) if points else None,
            _("casts spells") if row.casts else None,
        )
        return state.choice_html(row, None, traits)

    rows = offered(state.draft.tables.classes).values()
    with state.section(_("Class"), marked={f"classes.{r.key}.skill_points": r for r in rows}):
        for row in rows:
            state.choice(row, Draft.with_class, lambda draft: (draft.character_class,), content)


def attributes(state: BuilderState[Draft]) -> None:
    def roll_all() -> None:
        for attribute, field in fields.items():
            if state.draft.score_refusal(attribute):
                _roll_into(field, state.draft)

    dice = state.draft.tables.rulings.attribute_dice
    with state.section(_("Attributes"), lambda _draft: dice, {"rulings.attribute_dice": dice}):
        text(state.say(_("Have them rolled, or type what your own dice show.")), "muted")
        rest = button(state.say(_("Roll the attributes")), roll_all)
        fields = {attribute: _attribute(state, attribute) for attribute in derived.ATTRIBUTES}
    state.listeners.append(lambda draft: rest.enable(any(map(draft.score_refusal, fields))))


def _roll_into(field: SharedField, draft: Draft) -> None:
    field.put(str(random_character.roll_attribute(draft.tables, SystemRandom())))


def _attribute(state: BuilderState[Draft], attribute: Attribute) -> SharedField:
    say, name = state.say, derived.ATTRIBUTES[attribute]

    def meaning(draft: Draft) -> Node:
        if draft.scores.get(attribute) is None:
            return node("muted", "–")
        if refusal := draft.score_refusal(attribute):
            return node("pick-refusal", say(refusal))
        return node("muted", say(attribute_effects(draft.tables, draft.figure)[attribute]))

    def edit() -> None:
        try:
            score = parse_whole(field.value, say) if field.value else None
        except Refusal:
            score = 0  # The draft objects to it, and names the scores that there are.
        state.edit(lambda draft: draft.with_score(attribute, score))

    with box("card entry score"):
        with box("entry-text"):
            text(say(name), "entry-name")
            state.live_html(meaning)
        field = SharedField(value=str(state.draft.score(attribute) or "")).props("dense")
        field.props.update({"aria-label": say(name), "inputmode": "numeric"})
        field.on_value_change(edit)
        label = say(_("Roll {attribute}", attribute=name))
        icon_button("casino", label, lambda: _roll_into(field, state.draft))
    return field


def rolls(state: BuilderState[Draft]) -> None:
    _hit_points(state)
    if state.draft.class_row.random_bonus:
        _category(state)
    text(state.say(_("Whatever you leave open here is rolled for you at the end.")), "muted")


def _hit_points(state: BuilderState[Draft]) -> None:
    say, count = state.say, state.draft.class_row.hit_point_rolls
    die = derived.hit_die(state.draft.tables, state.draft.figure)

    def throw(number: int, shown: int) -> None:
        state.edit(lambda draft: draft.with_throw(number, shown))

    def roll() -> None:
        for number in range(count):
            throw(number, die.roll(SystemRandom()).shown)

    def draw(throws: Mapping[int, int]) -> None:
        for number in range(count):
            numbered = _("Roll {number}: {dice}", number=number + 1, dice=die)
            label = say(numbered if count > 1 else die)
            text(label, "eyebrow")
            with box("cluster", label=label).props("role=group"):
                for shown in die.outcomes:
                    tap = partial(throw, number, shown)
                    button(say(shown), tap, "chip", pressed=throws.get(number) == shown)

    advice = _("Have them rolled, or tap what your own die shows.")
    with state.section(_("Hit points"), lambda d: d.figure.max_health if d.counted_throws else ""):
        text(say(Joined((advice, _("The best roll counts.") if count > 1 else None), " ")), "muted")
        button(say(_("Roll the hit points")), roll)
        pads = Panel(draw, "stack builder-step throws")
    state.listeners.append(lambda draft: pads.show(draft.throws))


def _category(state: BuilderState[Draft]) -> None:
    def choose(category: Category) -> None:
        state.edit(lambda draft: draft.with_category(category))

    def refresh(draft: Draft) -> None:
        for category, chip in chips.items():
            chip.set_pressed(category == draft.bonus_category)

    say = state.say
    with box("stack builder-step", "section"):
        heading(say(_("Random bonus")))
        text(say(_("Have it drawn, or tap what your own die shows.")), "muted")
        button(
            say(_("Draw the category")),
            lambda: choose(random_character.roll_category(SystemRandom())),
        )
        with box("cluster"):
            chips = {
                category: button(say(dotted(number, label)), partial(choose, category), "chip")
                for number, (category, label) in enumerate(derived.CATEGORIES.items(), 1)
            }
    state.listeners.append(refresh)


def skills(state: BuilderState[Draft]) -> None:
    marked: dict[str, Localizable] = {
        "rulings.base_skill_points": _("Points to spend"),
        "rulings.skill_die": facts.SKILLS,
    }
    with state.section(
        facts.SKILLS, lambda d: _("Points left: {left}", left=d.points_left), marked
    ):
        for skill in offered(state.draft.tables.skills).values():
            _skill(state, skill)


def _skill(state: BuilderState[Draft], skill: Skill) -> None:
    def odds(draft: Draft) -> Node:
        alone = World(tables=draft.tables).with_figure(draft.figure)
        chance = Percent(UseSkill(draft.figure.id, skill.key).plan(alone).chance)
        return node("muted", state.say(dotted(chance, skill.note)))

    def refresh(draft: Draft) -> None:
        points = draft.skills.get(skill.key, 0)
        stepper.show(points, most=99 if draft.may_overspend else points + draft.points_left)

    with box("card entry"):
        with box("entry-text"):
            text(state.say(skill), "entry-name")
            state.live_html(odds)
        stepper = Stepper(
            state.say(skill), 0, lambda n: state.edit(lambda d: d.with_skill_points(skill.key, n))
        )
    state.listeners.append(refresh)

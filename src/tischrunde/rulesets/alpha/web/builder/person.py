"""The builder's steps for who a character is and what it can do."""

from collections.abc import Mapping
from functools import partial
from random import SystemRandom

from nicegui import ui

from tischrunde.i18n import Joined, Localizable, Percent, Refusal, Signed, _
from tischrunde.rulebook import parse_whole
from tischrunde.rulesets.alpha.rules.character import derived, random_character
from tischrunde.rulesets.alpha.rules.character.sheet import attribute_effects
from tischrunde.rulesets.alpha.rules.character.skills import UseSkill
from tischrunde.rulesets.alpha.rules.figure import Attribute, Figure
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.tables import CharacterClass, Skill
from tischrunde.rulesets.alpha.tables.kinds import Category
from tischrunde.rulesets.alpha.web import facts
from tischrunde.rulesets.alpha.web.builder.draft import Draft
from tischrunde.web.kit import Node, Panel, Stepper, box, button, heading, icon_button, node, text
from tischrunde.web.sheet.builder_state import BuilderState
from tischrunde.web.sheet.phrases import dotted
from tischrunde.web.sheet.rows import offered


def character_class(bench: BuilderState[Draft]) -> None:
    def face(row: CharacterClass, _draft: Draft) -> Node:
        model = Figure(name=row.name, health=1, max_health=1, character_class=row.key)
        growth, drawn, points = row.bonus_per_level, row.random_bonus, row.skill_points
        traits = dotted(
            facts.bonuses(bench.draft.tables, model),
            _("{bonus} to all with each level", bonus=Signed(growth)) if growth else None,
            _("{bonus} in a random category", bonus=Signed(drawn)) if drawn else None,
            _("the best of {count} hit point rolls", count=row.hit_point_rolls)
            if row.hit_point_rolls > 1
            else None,
            _("Skill points: {points}", points=Signed(points)) if points else None,
            _("casts spells") if row.casts else None,
        )
        return bench.face(row, None, traits)

    rows = offered(bench.draft.tables.classes).values()
    with bench.section(_("Class"), ruled={f"classes.{r.key}.skill_points": r for r in rows}):
        for row in rows:
            bench.pick(row, Draft.of_class, lambda draft: (draft.character_class,), face)


def attributes(bench: BuilderState[Draft]) -> None:
    def roll_all() -> None:
        for attribute, field in fields.items():
            if bench.draft.objection(attribute):
                _roll_into(field, bench.draft)

    dice = bench.draft.tables.rulings.attribute_dice
    with bench.section(_("Attributes"), lambda _draft: dice, {"rulings.attribute_dice": dice}):
        text(bench.say(_("Have them rolled, or type what your own dice show.")), "muted")
        rest = button(bench.say(_("Roll the attributes")), roll_all)
        fields = {attribute: _attribute(bench, attribute) for attribute in derived.ATTRIBUTES}
    bench.painters.append(lambda draft: rest.enable(any(map(draft.objection, fields))))


def _roll_into(field: ui.input, draft: Draft) -> None:
    field.set_value(str(random_character.roll_attribute(draft.tables, SystemRandom())))


def _attribute(bench: BuilderState[Draft], attribute: Attribute) -> ui.input:
    say, name = bench.say, derived.ATTRIBUTES[attribute]

    def meaning(draft: Draft) -> Node:
        if draft.scores.get(attribute) is None:
            return node("muted", "–")
        if objection := draft.objection(attribute):
            return node("pick-refusal", say(objection))
        return node("muted", say(attribute_effects(draft.tables, draft.figure)[attribute]))

    def take() -> None:
        try:
            score = parse_whole(field.value, say) if field.value else None
        except Refusal:
            score = 0  # The draft objects to it, and names the scores that there are.
        bench.take(lambda draft: draft.scoring(attribute, score))

    with box("card entry score"):
        with box("entry-text"):
            text(say(name), "entry-name")
            bench.live(meaning)
        field = ui.input(value=str(bench.draft.score(attribute) or "")).props("dense")
        field.props.update({"aria-label": say(name), "inputmode": "numeric"})
        field.on_value_change(take)
        label = say(_("Roll {attribute}", attribute=name))
        icon_button("casino", label, lambda: _roll_into(field, bench.draft))
    return field


def rolls(bench: BuilderState[Draft]) -> None:
    _hit_points(bench)
    if bench.draft.row.random_bonus:
        _category(bench)
    text(bench.say(_("Whatever you leave open here is rolled for you at the end.")), "muted")


def _hit_points(bench: BuilderState[Draft]) -> None:
    say, count = bench.say, bench.draft.row.hit_point_rolls
    die = derived.hit_die(bench.draft.tables, bench.draft.figure)

    def throw(number: int, shown: int) -> None:
        bench.take(lambda draft: draft.throwing(number, shown))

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
    with bench.section(_("Hit points"), lambda d: d.figure.max_health if d.counted_throws else ""):
        text(say(Joined((advice, _("The best roll counts.") if count > 1 else None), " ")), "muted")
        button(say(_("Roll the hit points")), roll)
        pads = Panel(draw, "stack builder-step throws")
    bench.painters.append(lambda draft: pads.show(draft.throws))


def _category(bench: BuilderState[Draft]) -> None:
    def favour(category: Category) -> None:
        bench.take(lambda draft: draft.favouring(category))

    def paint(draft: Draft) -> None:
        for category, chip in chips.items():
            chip.press(category == draft.bonus_category)

    say = bench.say
    with box("stack builder-step", "section"):
        heading(say(_("Random bonus")))
        text(say(_("Have it drawn, or tap what your own die shows.")), "muted")
        button(
            say(_("Draw the category")),
            lambda: favour(random_character.roll_category(SystemRandom())),
        )
        with box("cluster"):
            chips = {
                category: button(say(dotted(number, label)), partial(favour, category), "chip")
                for number, (category, label) in enumerate(derived.CATEGORIES.items(), 1)
            }
    bench.painters.append(paint)


def skills(bench: BuilderState[Draft]) -> None:
    ruled: dict[str, Localizable] = {
        "rulings.base_skill_points": _("Points to spend"),
        "rulings.skill_die": facts.SKILLS,
    }
    with bench.section(facts.SKILLS, lambda d: _("Points left: {left}", left=d.points_left), ruled):
        for skill in offered(bench.draft.tables.skills).values():
            _skill(bench, skill)


def _skill(bench: BuilderState[Draft], skill: Skill) -> None:
    def odds(draft: Draft) -> Node:
        alone = World(tables=draft.tables).with_figure(draft.figure)
        chance = Percent(UseSkill(draft.figure.id, skill.key).plan(alone).chance)
        return node("muted", bench.say(dotted(chance, skill.note)))

    def paint(draft: Draft) -> None:
        points = draft.skills.get(skill.key, 0)
        stepper.show(points, most=99 if draft.may_overspend else points + draft.points_left)

    with box("card entry"):
        with box("entry-text"):
            text(bench.say(skill), "entry-name")
            bench.live(odds)
        stepper = Stepper(
            bench.say(skill), 0, lambda n: bench.take(lambda d: d.trained(skill.key, n))
        )
    bench.painters.append(paint)

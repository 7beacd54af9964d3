"""An Alpha character sheet."""

from collections.abc import Iterator

from tischrunde.i18n import Joined, Localizable, Money, Signed, _, in_context
from tischrunde.printing.blocks import (
    Block,
    Fields,
    Inventory,
    Rows,
    Tiles,
    Track,
    TwoColumns,
    Value,
    WriteInTable,
)
from tischrunde.printing.sheets import carried_items, carried_title
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.character.sheet import attribute_effects
from tischrunde.rulesets.alpha.rules.combat.attack_plan import (
    armour_value,
    scaled_armour,
    total,
    weapon_label,
    weapon_stats,
)
from tischrunde.rulesets.alpha.rules.figure import Attribute, Figure
from tischrunde.rulesets.alpha.rules.magic import spells
from tischrunde.rulesets.alpha.rules.saves import save_name
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.tabletop.inventory.amounts import count_text

PROMPTS: dict[Attribute, Localizable] = {
    "essence": save_name(magic=True),
    "intuition": save_name(magic=False),
    "might": _("Items per load point"),
    "reflexes": _("Reflex die"),
    "constitution": _("Hit die"),
    "wits": _("Skill points"),
}


def sheet_blocks(tables: Tables, figure: Figure) -> list[Block]:
    following = derived.xp_for(tables, figure.level + 1)
    about = [
        Value(_("Class"), derived.class_of(tables, figure)),
        Value(_("Level"), figure.level),
        Value(_("Experience"), Joined((figure.xp, following), " / ")),
        Value(_("Hit points"), figure.max_health),
        Value(_("Money"), Money(figure.money)),
    ]
    effects = attribute_effects(tables, figure)
    attributes = [
        Value(label, getattr(figure, key), effects[key], PROMPTS[key])
        for key, label in derived.ATTRIBUTES.items()
    ]
    bonuses = [
        Value(label, Signed(derived.bonus(tables, figure, key)))
        for key, label in derived.CATEGORIES.items()
    ]
    attacks = WriteInTable(
        [
            (_("Weapons"), "text"),
            (_("Attack roll"), "narrow"),
            (_("Damage"), "narrow"),
            ("", "wide"),
        ],
        list(_attacks(tables, figure)),
        room=3,
    )
    skills = WriteInTable(
        [(in_context("bought with points", "Skills"), "wide"), (_("Points"), "narrow")],
        list(_skills(tables, figure)),
        room=4,
    )
    armour = WriteInTable(
        [(_("Armour"), "wide"), (_("Armour value"), "text")], list(_worn(tables, figure)), room=4
    )
    known = [(spell, spells.spell_text(tables, spell)) for spell in spells.known(tables, figure)]
    a_day = spells.spells_a_day(tables, figure)
    magic = WriteInTable(
        [(_("Spells"), "name"), (_("{count} a day", count=a_day) if a_day else "", "wide")],
        known,
        room=1,
    )
    things = carried_items(tables, figure, tables.weapons)
    hit_points = figure.max_health
    return [
        Fields(about),
        Tiles(attributes),
        Tiles([*bonuses, *_defence(tables, figure)]),
        Track(_("Hit points: cross off what is lost"), hit_points, hit_points - figure.health),
        attacks,
        TwoColumns([skills], [armour]),
        *([magic] if known or not figure.character_class else []),
        Inventory(carried_title(tables, figure), list(things), room=3),
    ]


def _defence(tables: Tables, figure: Figure) -> Iterator[Value]:
    regular, quick = (Signed(derived.parry_value(tables, figure, late)) for late in (False, True))
    yield Value(_("Parry"), regular, _("out of turn {value}", value=quick), _("Out of turn"))
    small, normal, large = (total(armour_value(tables, figure, size)) for size in derived.SIZES)
    others = _("small {small}, large {large}", small=small, large=large)
    yield Value(_("Armour value"), normal, None if small == large else others, _("small / large"))
    load = _("load points: {count}", count=derived.load_points(tables, figure))
    yield Value(_("Movement"), derived.movement(tables, figure), load, _("Load points"))


def _attacks(tables: Tables, figure: Figure) -> Rows:
    for key in (*(weapon.key for weapon in derived.weapons_of(tables, figure)), None):
        category, size, damage = weapon_stats(tables, figure, key)
        yield (
            count_text(weapon_label(tables, figure, key), figure.items[key] if key else 1),
            tables.rulings.attack_die.plus(derived.bonus(tables, figure, category)),
            damage,
            Joined((derived.CATEGORIES[category], derived.SIZES[size])),
        )


def _skills(tables: Tables, figure: Figure) -> Rows:
    for key, points in figure.skills.items():
        yield tables.skills[key], Signed(points)
    if figure.character_class and (left := derived.skill_points_left(tables, figure)) > 0:
        yield _("Not yet spent"), left


def _worn(tables: Tables, figure: Figure) -> Rows:
    if figure.armour:
        yield tables.armour[figure.armour], Signed(tables.armour[figure.armour].value)
    if figure.shield:
        yield tables.shields[figure.shield], Signed(derived.shield_value(tables, figure))
    if tables.rulings.armour == "soaks_damage":
        soaked = Joined((scaled_armour(tables, figure, size) for size in derived.SIZES), " / ")
        yield _("Taken off the damage"), soaked

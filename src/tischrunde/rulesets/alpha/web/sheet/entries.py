"""The entries of a figure's sheet, as plain data."""

from collections.abc import Iterator

from tischrunde.i18n import Joined, Localizable, Signed, _
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.character.sheet import attribute_effects
from tischrunde.rulesets.alpha.rules.combat.attack_plan import armour_value, scaled_armour
from tischrunde.rulesets.alpha.rules.figure import Figure
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.rulesets.alpha.tables.field_types import Category
from tischrunde.rulesets.alpha.web import facts
from tischrunde.web.marks import reasons_for
from tischrunde.web.sheet.mechanisms import condition_entries, own_rules
from tischrunde.web.sheet.phrases import counted, dotted
from tischrunde.web.sheet.sections import Entry, Section


def sections(tables: Tables, figure: Figure) -> list[Section]:
    return [
        Section(_("Right now"), tuple(condition_entries(tables, figure, rolls=False))),
        Section(_("Values"), tuple(_values(tables, figure))),
        Section(_("Attacks"), tuple(_attacks(tables, figure))),
        *own_rules(tables, figure),
        Section(_("Combat bonuses"), tuple(_bonuses(tables, figure))),
        Section(_("Armour and parry"), tuple(_defence(tables, figure))),
        Section(_("Attributes"), tuple(_attributes(tables, figure))),
    ]


def _values(tables: Tables, figure: Figure) -> Iterator[Entry]:
    goal = derived.xp_for(tables, figure.level + 1)
    progress = dotted(
        _("{points} experience points", points=figure.xp),
        _("{points} more to level {level}", points=goal - figure.xp, level=figure.level + 1)
        if goal > figure.xp
        else None,
    )
    why = reasons_for(
        tables, dict.fromkeys(("rulings.second_level_xp", "rulings.xp_factor"), _("Experience"))
    )
    yield Entry(_("Level"), figure.level, "" if figure.creature else progress, why)
    marked = f"creatures.{figure.breed}.hit_points" if figure.breed else "rulings.level_up_dice"
    yield Entry(
        _("Hit points"),
        Joined((figure.health, figure.max_health), " / "),
        attribute_effects(tables, figure)["constitution"],
        reasons_for(tables, {marked: _("Hit points")}),
    )
    yield Entry(
        _("Movement"),
        derived.movement(tables, figure),
        facts.load(tables, figure),
        reasons_for(tables, {"rulings.movement": _("Movement")}),
    )


def _attacks(tables: Tables, figure: Figure) -> Iterator[Entry]:
    def attack_roll(category: Category) -> Localizable:
        dice = tables.rulings.attack_die.plus(derived.bonus(tables, figure, category))
        return _("attacks with {dice}", dice=dice)

    marked: dict[str, Localizable] = {"rulings.attack_die": _("Attack roll")}
    for weapon in derived.weapons_of(tables, figure):
        left = figure.loading.get(weapon.key)
        detail = dotted(
            _("in hand") if weapon.key == figure.weapon else None,
            _("not loaded, actions to go: {count}", count=left) if left else None,
            attack_roll(weapon.category),
            facts.weapon_traits(weapon),
        )
        why = reasons_for(
            tables, marked | {f"weapons.{weapon.key}.size": derived.SIZES[weapon.size]}
        )
        yield Entry(counted(weapon, figure.items[weapon.key]), weapon.damage, detail, why)
    if figure.natural_attack or figure.weapon is None:
        name, damage, size = facts.unarmed_attack(tables, figure)
        path = (
            f"creatures.{figure.breed}.damage"
            if figure.natural_attack
            else "rulings.unarmed_damage"
        )
        why = reasons_for(tables, marked | {path: _("Damage")})
        yield Entry(name, damage, dotted(attack_roll("melee"), derived.SIZES[size]), why)


def _bonuses(tables: Tables, figure: Figure) -> Iterator[Entry]:
    for category, label in derived.CATEGORIES.items():
        drawn = _("with the random bonus") if category == figure.bonus_category else ""
        why = reasons_for(tables, {f"classes.{figure.character_class}.{category}": label})
        yield Entry(label, Signed(derived.bonus(tables, figure, category)), drawn, why)


def _defence(tables: Tables, figure: Figure) -> Iterator[Entry]:
    marked: dict[str, Localizable] = {"rulings.base_armour": _("Base armour")}
    marked["rulings.armour"] = _("Double and half")
    for table, key in (("armour", figure.armour), ("shields", figure.shield)):
        if key:
            marked[f"{table}.{key}.value"] = tables.wares[key]
    sizes = _("against small / normal / large weapons")
    values = Joined((facts.armour_against(tables, figure, size) for size in derived.SIZES), " / ")
    parts = Joined(part.explained() for part in armour_value(tables, figure, "normal"))
    yield Entry(_("Armour value"), values, dotted(sizes, parts), reasons_for(tables, marked))
    if tables.rulings.armour == "soaks_damage":
        soaked = Joined((scaled_armour(tables, figure, size) for size in derived.SIZES), " / ")
        yield Entry(_("Taken off the damage"), soaked, sizes)
    why = reasons_for(tables, {"rulings.parry_against_missiles": _("Parry")})
    for label, out_of_turn in ((_("Parry in turn"), False), (_("Parry out of turn"), True)):
        yield Entry(label, Signed(derived.parry_value(tables, figure, out_of_turn)), "", why)


def _attributes(tables: Tables, figure: Figure) -> Iterator[Entry]:
    for attribute, label in derived.ATTRIBUTES.items():
        score = getattr(figure, attribute)
        marked = {f"bands.{tables.band(score).key}.{facts.COLUMNS[attribute]}": label}
        if figure.breed:
            marked[f"creatures.{figure.breed}.{attribute}"] = label
        yield Entry(
            label, score, attribute_effects(tables, figure)[attribute], reasons_for(tables, marked)
        )

"""A KERR character sheet."""

from tischrunde.i18n import Joined, Localizable, Money, Percent, Signed, _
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
from tischrunde.rulesets.kerr.rules.character import gear
from tischrunde.rulesets.kerr.rules.combat.weapon_odds import weapon_odds
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.magic.spellbook import (
    known_spells,
    school_in_words,
    school_of,
    spell_in_words,
)
from tischrunde.rulesets.kerr.tables import Tables
from tischrunde.tabletop.inventory.amounts import count_text


def sheet_blocks(tables: Tables, figure: Figure) -> list[Block]:
    about = [
        Value(_("Species"), figure.species and tables.species[figure.species]),
        Value(_("Profession"), figure.profession and tables.professions[figure.profession]),
        Value(_("School of magic"), school_of(tables, figure)),
        Value(_("Money"), Money(figure.money)),
    ]
    attacks = WriteInTable(
        [
            (_("Weapons"), "text"),
            (_("Damage"), "narrow"),
            (_("Chance"), "narrow"),
            (_("Attack roll"), "wide"),
        ],
        list(_attacks(tables, figure)),
        room=4,
    )
    worn = WriteInTable(
        [(_("Armour"), "wide"), (_("Protection"), "narrow"), ("DX", "narrow"), ("MA", "narrow")],
        list(_worn(tables, figure)),
        room=4,
    )
    spells = WriteInTable(
        [(_("Spells"), "name"), ("", "wide")], list(_magic(tables, figure)), room=1
    )
    skills = WriteInTable(
        [(_("Skills"), "wide"), ("", "text")], list(_skills(tables, figure)), room=4
    )
    things = carried_items(tables, figure, tables.weapons)
    return [
        Fields(about),
        Tiles(_values(tables, figure)),
        Track(_("Wounds: cross off lost ST"), figure.st, figure.st - figure.health),
        attacks,
        TwoColumns([skills], [worn]),
        spells,
        Inventory(carried_title(tables, figure), list(things), room=4),
    ]


def _values(tables: Tables, figure: Figure) -> list[Value]:
    front, behind = (gear.protection(tables, figure, side) for side in (False, True))
    burden = gear.load_modifier(tables, figure)
    load = Joined((_("load"), Signed(burden)), " ") if burden else None
    return [
        Value("ST", figure.st),
        Value("DX", figure.dx),
        Value("IQ", figure.iq),
        Value("MA", figure.ma),
        Value("adj. DX", gear.adjusted_dx(tables, figure), load),
        Value("adj. MA", gear.adjusted_ma(tables, figure)),
        Value(_("Protection"), front, _("{points} from behind", points=behind), _("from behind:")),
    ]


def _attacks(tables: Tables, figure: Figure) -> Rows:
    for key in (*(weapon.key for weapon in gear.weapons_of(tables, figure)), None):
        attack = weapon_odds(tables, figure, key)
        chance = "–" if attack.chance is None else Percent(attack.chance)
        name = count_text(attack.name, figure.items[key] if key else 1)
        factor = tables.weapons[key].charge_factor if key else 1
        charge = _("×{factor} when charging", factor=factor) if factor > 1 else None
        yield name, attack.damage, chance, Joined((attack.detail, charge), " · ")


def _magic(tables: Tables, figure: Figure) -> Rows:
    for spell in known_spells(tables, figure):
        yield spell, spell_in_words(tables, spell)
    if school := school_of(tables, figure):
        yield school, school_in_words(tables, school)


def _worn(tables: Tables, figure: Figure) -> Rows:
    if figure.armour:
        armour = tables.armour[figure.armour]
        name = Joined((armour, None if gear.can_swim(tables, figure) else _("no swimming")))
        yield name, armour.protection, Signed(armour.dx), Signed(armour.ma)
    if figure.shield:
        shield = tables.shields[figure.shield]
        name = Joined((shield, _("on the back") if figure.shield_slung else None))
        yield name, shield.protection, Signed(shield.dx), Signed(shield.ma)


def _skills(tables: Tables, figure: Figure) -> Rows:
    def learning(successes: int) -> Localizable:
        return _("learning, successes: {count}", count=successes)

    for key in figure.skills:
        yield tables.skills[key], tables.skills[key].attribute.upper()
    for key, successes in figure.learning.items():
        yield tables.skills[key], learning(successes)
    for name, so_far in figure.foreign_skills.items():
        yield name, None if so_far is None else learning(so_far)

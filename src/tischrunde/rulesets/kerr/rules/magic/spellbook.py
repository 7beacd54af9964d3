"""Who knows which spells, and spells and schools in words. § Anwendungen von Feldmagie"""

from tischrunde.dice import Dice
from tischrunde.engine import check_known
from tischrunde.i18n import Joined, Localizable, Refusal, Signed, _
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.tables import School, Spell, Tables
from tischrunde.rulesets.kerr.tables.mechanisms import Effect

FIELD_MAGIC = "gather_energy"
SHARD_MAGIC = "shard_magic"


def is_field_mage(figure: Figure) -> bool:
    return FIELD_MAGIC in figure.skills


def known_spells(tables: Tables, figure: Figure) -> list[Spell]:
    """The granted spells and a field mage's common ones. Others can only charge shards."""
    return [
        spell
        for spell in tables.spells.values()
        if spell.key in figure.spells or (spell.common and spell.on_offer and is_field_mage(figure))
    ]


def require_known(tables: Tables, figure: Figure, key: str) -> None:
    check_known(tables.spells, key)
    if (spell := tables.spells[key]) not in known_spells(tables, figure):
        raise Refusal(
            "unknown-spell",
            "{name} does not know {spell}. The game master can grant it.",
            name=figure,
            spell=spell,
        )


def school_of(tables: Tables, figure: Figure) -> School | None:
    return tables.schools[figure.school] if figure.school else None


def dice_of(tables: Tables, effect: Effect) -> Dice:
    return effect.dice or tables.rulings.energy_ball_damage


def charges_in_words(count: int) -> Localizable:
    return _("1 point of energy") if count == 1 else _("{count} points of energy", count=count)


def effects_in_words(tables: Tables, spell: Spell) -> Joined:
    return Joined(e.in_words(tables, spell.name, dice_of(tables, e)) for e in spell.effects)


def spell_in_words(tables: Tables, spell: Spell, *more: Localizable) -> Joined:
    """A spell's description. Its note comes last, because it ends in a full stop."""
    release = {
        "aimed": _("aimed like a missile"),
        "iq": _("released against IQ"),
        "at_once": _("works without a check"),
    }
    target = {
        "enemy": _("at an enemy"),
        "friend": _("on a friend or oneself"),
        "self": _("on oneself"),
        "anyone": _("on anyone"),
        "around": _("all around"),
    }
    reach = None
    if spell.range is not None:
        reach = (
            _("range {hexes} for each point of energy", hexes=spell.range)
            if spell.range_per_charge
            else _("range {hexes}", hexes=spell.range)
        )
    parts = (effects_in_words(tables, spell), target[spell.target], reach, release[spell.release])
    return Joined((*parts, *more, spell.note), " · ")


def school_in_words(tables: Tables, school: School) -> Localizable:
    gathering = _(
        "Gathering at IQ {bonus} in the ambience {ambiences}, elsewhere {penalty}",
        bonus=Signed(school.iq_bonus),
        ambiences=Joined((tables.ambiences[key] for key in school.ambiences), " / "),
        penalty=Signed(school.iq_penalty),
    )
    effect = _(
        "Effect {bonus} on the material {materials}, otherwise {penalty}",
        bonus=Signed(school.effect_bonus),
        materials=Joined((tables.materials[key] for key in school.materials), " / "),
        penalty=Signed(school.effect_penalty),
    )
    parts = (gathering if school.ambiences else None, effect if school.materials else None)
    return Joined((*parts, school.note), " · ") or _("Not specialised: the same everywhere")

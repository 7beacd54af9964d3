"""Short descriptions of wares and values for the builder, the sheet and the shop."""

from collections.abc import Mapping

from tischrunde.dice import Dice
from tischrunde.i18n import Localizable, Signed, _, in_context
from tischrunde.rulebook import Ware
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.combat.attack_plan import armour_value, total, weapon_stats
from tischrunde.rulesets.alpha.rules.figure import Attribute, Figure
from tischrunde.rulesets.alpha.rules.world import World
from tischrunde.rulesets.alpha.tables import Armour, Shield, Tables, Weapon
from tischrunde.rulesets.alpha.tables.field_types import Size
from tischrunde.tabletop.inventory.weights import weight_carried, weight_text
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.phrases import dotted, labelled

SKILLS = in_context("bought with points", "Skills")
COLUMNS: Mapping[Attribute, str] = {
    "essence": "save_magic",
    "intuition": "save_mundane",
    "might": "items_per_load_point",
    "reflexes": "reflex_die",
    "constitution": "hit_die",
    "wits": "skill_points",
}
"""The column of the attribute tables that each attribute reads."""


def world_of(session: PageSession) -> World:
    view = session.view
    assert isinstance(view, World)
    return view


def armour_against(tables: Tables, figure: Figure, size: Size) -> int:
    return total(armour_value(tables, figure, size))


def weapon_traits(weapon: Weapon) -> Localizable:
    turns = weapon.loading_turns
    return dotted(
        derived.CATEGORIES[weapon.category],
        derived.SIZES[weapon.size],
        _("two-handed") if weapon.hands == 2 else None,
        _("actions to reload: {count}", count=turns) if turns else None,
    )


def unarmed_attack(tables: Tables, figure: Figure) -> tuple[Localizable, Dice, Size]:
    """What the figure strikes with when it holds no weapon."""
    _category, size, damage = weapon_stats(tables, figure, None)
    return figure.natural_attack.name if figure.natural_attack else _("Bare hands"), damage, size


def bonuses(tables: Tables, figure: Figure) -> Localizable:
    return dotted(
        *(
            labelled(label, Signed(bonus))
            for category, label in derived.CATEGORIES.items()
            if (bonus := derived.bonus(tables, figure, category))
        )
    )


def load(tables: Tables, figure: Figure) -> Localizable:
    counted = _(
        "Items: {items} · load points: {points}",
        items=derived.items_carried(tables, figure),
        points=derived.load_points(tables, figure),
    )
    return dotted(counted, weight_text(weight_carried(tables, figure)))


def traits(ware: Ware) -> Localizable | None:
    if isinstance(ware, Weapon):
        return dotted(ware.damage, weapon_traits(ware))
    if isinstance(ware, Armour | Shield):
        return labelled(_("Armour value"), Signed(ware.value))
    return None

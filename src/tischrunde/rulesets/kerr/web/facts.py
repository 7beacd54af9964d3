"""Short descriptions of table rows for the builder, the sheet, the shop and the bestiary."""

from tischrunde.i18n import Joined, Localizable, Signed, _
from tischrunde.rulesets.kerr.rules.character.gear import Modifier
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import Armour, Cover, Creature, Species, Tables, Weapon
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.phrases import dotted, labelled


def world_of(session: PageSession) -> World:
    view = session.view
    assert isinstance(view, World)
    return view


def attributes(row: Species | Creature) -> Joined:
    values = {"ST": row.st, "DX": row.dx, "IQ": row.iq, "MA": row.ma}
    return dotted(*(labelled(name, value) for name, value in values.items()))


def weapon_traits(weapon: Weapon) -> Joined:
    both_hands, factor = weapon.two_handed_damage, weapon.charge_factor
    return dotted(
        _("from ST {least}", least=weapon.min_st),
        _("two-handed") if weapon.hands == 2 else None,
        both_hands and _("{dice} in both hands", dice=both_hands),
        _("×{factor} when charging", factor=factor) if factor > 1 else None,
        _("can be thrown") if weapon.throwable else None,
        _("turns to load: {turns}", turns=weapon.loading_turns) if weapon.loading_turns else None,
    )


def cover_traits(cover: Cover) -> Joined:
    return dotted(
        labelled(_("Protection"), cover.protection),
        labelled("DX", Signed(cover.dx)) if cover.dx else None,
        labelled("MA", Signed(cover.ma)) if cover.ma else None,
        _("no swimming") if isinstance(cover, Armour) and not cover.can_swim else None,
    )


def missing_skill(tables: Tables, figure: Figure, skill: str) -> Localizable | None:
    """The penalty in words, if the figure lacks the skill."""
    if skill in figure.skills:
        return None
    return Modifier(tables.rulings.missing_skill, "skill", skill).explained(tables)

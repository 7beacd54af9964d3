"""The rules for making a character. Breaking them only warns: the game master may allow it.

§ Wie Du Deine Spiel-Persönlichkeit (SP) gestaltest
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from tischrunde.i18n import Money, Signed, Text, _
from tischrunde.rulebook import fold
from tischrunde.rulesets.kerr.rules.character.gear import can_wield, weakness_penalty, weapons_of
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.rules.skills.learning import meets_min_iq
from tischrunde.rulesets.kerr.tables import Tables
from tischrunde.tabletop.inventory.trade import gear_cost


def suggested_skills(tables: Tables, figure: Figure) -> int:
    """How many skills a new character should have at most. § none: our ruling"""
    return int(figure.iq * tables.rulings.starting_skills_per_iq)


def weapons_with_ammunition(tables: Tables, weapons: Iterable[str]) -> dict[str, int]:
    """The weapons as items, with the ammunition that they start with."""
    items = dict.fromkeys(weapons, 1)
    for key in tuple(items):
        if (ammunition := tables.weapons[key].ammunition) and tables.rulings.default_shots:
            items[ammunition] = tables.rulings.default_shots
    return items


def money_left(tables: Tables, figure: Figure) -> Decimal:
    """What the gear leaves of the starting money. Negative when it costs more."""
    return tables.rulings.starting_money - gear_cost(tables, figure)


def points_left(tables: Tables, figure: Figure) -> int:
    """The attribute points still to spend, negative if overspent. A creature has none."""
    if figure.species is None:
        return 0
    base = tables.species[figure.species]
    spent = figure.st + figure.dx + figure.iq - (base.st + base.dx + base.iq)
    return tables.rulings.creation_points - spent


def warnings(tables: Tables, figure: Figure) -> list[Text]:
    return [
        *_point_warnings(tables, figure),
        *_weapon_warnings(tables, figure),
        *_skill_warnings(tables, figure),
        *(() if figure.approved else _starting_warnings(tables, figure)),
    ]


def _point_warnings(tables: Tables, figure: Figure) -> Iterator[Text]:
    if figure.species is None:
        return
    allowed, left = tables.rulings.creation_points, points_left(tables, figure)
    if left < 0:
        yield _("Too many points spent: {spent} of {all}.", spent=allowed - left, all=allowed)
    elif left > 0:
        yield _("Points still to spend: {left} of {all}.", left=left, all=allowed)
    base = tables.species[figure.species]
    for attribute, value, least in (
        ("ST", figure.st, base.st),
        ("DX", figure.dx, base.dx),
        ("IQ", figure.iq, base.iq),
    ):
        if value < least:
            yield _(
                "{attribute} {value} is below the minimum of {least} for the species {species}.",
                attribute=attribute,
                value=value,
                least=least,
                species=base,
            )


def _weapon_warnings(tables: Tables, figure: Figure) -> Iterator[Text]:
    for weapon in weapons_of(tables, figure):
        if not can_wield(tables, figure, weapon):
            yield _(
                "{weapon} needs ST {least} and cannot be used with ST {st}.",
                weapon=weapon,
                least=weapon.min_st,
                st=figure.st,
            )
        elif figure.st < weapon.min_st:
            yield _(
                "{weapon} needs ST {least}. With ST {st}, attacks are at DX {penalty}.",
                weapon=weapon,
                least=weapon.min_st,
                st=figure.st,
                penalty=Signed(weakness_penalty(tables, figure, weapon)),
            )
    offered = [weapon for weapon in tables.weapons.values() if weapon.on_offer]
    lightest = min(offered, key=lambda weapon: weapon.min_st, default=None)
    if figure.species and lightest and not can_wield(tables, figure, lightest):
        yield _(
            "With ST {st} no weapon can be used. The lightest, {weapon}, needs ST {least}.",
            st=figure.st,
            weapon=lightest,
            least=lightest.min_st,
        )


def _skill_warnings(tables: Tables, figure: Figure) -> Iterator[Text]:
    for skill in (tables.skills[key] for key in figure.skills):
        if not meets_min_iq(figure, skill):
            yield _(
                "The skill {skill} needs IQ {least}, not {iq}.",
                skill=skill,
                least=skill.min_iq,
                iq=figure.iq,
            )
    had = (tables.skills[key] for key in (*figure.skills, *figure.learning))
    names = {fold(spelling) for skill in had for spelling in skill.spellings}
    for name in figure.foreign_skills:
        if fold(name) not in names:
            yield _(
                "This table does not know the skill “{name}”. "
                "It has no effect until it is added and granted.",
                name=name,
            )


def _starting_warnings(tables: Tables, figure: Figure) -> Iterator[Text]:
    """Warnings that matter only until approval, since characters earn and learn."""
    if (over := figure.money - money_left(tables, figure)) > 0:
        yield _("Gear and purse are worth {money} more than the starting money.", money=Money(over))
    if len(figure.skills) > (most := suggested_skills(tables, figure)):
        yield _(
            "{count} skills, where up to {most} are suggested.", count=len(figure.skills), most=most
        )

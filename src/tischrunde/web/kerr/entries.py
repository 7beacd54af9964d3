"""What a figure's sheet lists, before any widget shows it."""

from collections.abc import Iterator
from dataclasses import dataclass

from tischrunde.rulesets.kerr import gear
from tischrunde.rulesets.kerr.figure import Figure
from tischrunde.rulesets.kerr.tables import Tables
from tischrunde.web.kerr import facts
from tischrunde.web.kerr.marks import Reason, reasons
from tischrunde.web.kerr.prospects import prospect
from tischrunde.wording import Joined, Money, Percent, Signed, Wordable, _


@dataclass(frozen=True)
class Entry:
    name: Wordable
    value: Wordable = ""
    detail: Wordable = ""
    reasons: tuple[Reason, ...] = ()


@dataclass(frozen=True)
class Section:
    title: Wordable
    entries: tuple[Entry, ...]


def sections(tables: Tables, figure: Figure) -> list[Section]:
    """Those with something in them."""
    found = (
        Section(_("Values"), tuple(_values(tables, figure))),
        Section(_("Attacks"), tuple(_attacks(tables, figure))),
        Section(_("Skills"), tuple(_skills(tables, figure))),
        Section(_("Belongings"), tuple(_belongings(tables, figure))),
    )
    return [section for section in found if section.entries]


def _values(tables: Tables, figure: Figure) -> Iterator[Entry]:
    modifiers = [modifier.explained(tables) for modifier in gear.dx_modifiers(tables, figure)]
    yield Entry(
        "adj. DX",
        gear.adjusted_dx(tables, figure),
        Joined((facts.labelled("DX", figure.dx), *modifiers)),
        _origin(tables, figure, "st", "dx", "iq"),
    )
    ma = gear.adjusted_ma(tables, figure)
    slowed = facts.labelled(_("gear"), Signed(ma - figure.ma)) if ma != figure.ma else None
    yield Entry(
        "adj. MA",
        ma,
        Joined((facts.labelled("MA", figure.ma), slowed)),
        _origin(tables, figure, "ma"),
    )
    layers = (
        facts.labelled(tables.wares.get(layer.source) or _("by nature"), layer.value)
        for layer in gear.protections(tables, figure, from_behind=False)
    )
    front, behind = (gear.protection(tables, figure, side) for side in (False, True))
    back = _("{points} from behind", points=behind) if behind != front else None
    yield Entry(_("Protection"), front, facts.dotted(Joined(layers), back))


def _origin(tables: Tables, figure: Figure, *fields: str) -> tuple[Reason, ...]:
    """The rulings behind the row that the figure's values come from."""
    row = f"species.{figure.species}" if figure.species else f"creatures.{figure.breed}"
    labels: dict[str, Wordable] = {
        field: _("Damage") if field == "damage" else field.upper() for field in fields
    }
    return reasons(tables, {f"{row}.{field}": label for field, label in labels.items()})


def _attacks(tables: Tables, figure: Figure) -> Iterator[Entry]:
    for weapon in gear.weapons_of(tables, figure):
        path, skill = f"weapons.{weapon.key}", tables.skills[weapon.skill]
        ruled: dict[str, Wordable] = {
            f"{path}.damage": _("Damage"),
            f"{path}.min_st": _("Minimum ST"),
            f"{path}.skill": _("Skill: {skill}", skill=skill),
            f"{path}.hands": _("two-handed") if weapon.hands == 2 else _("one-handed"),
        }
        if weapon.two_handed_damage:
            both = _("{dice} in both hands", dice=weapon.two_handed_damage)
            ruled[f"{path}.two_handed_damage"] = both
        yield _attack(tables, figure, weapon.key, reasons(tables, ruled))
    if figure.natural_attack:
        yield _attack(tables, figure, None, _origin(tables, figure, "damage"))
    elif figure.weapon is None:
        fists = reasons(tables, {"rulings.unarmed_damage": _("Damage")})
        yield _attack(tables, figure, None, fists)


def _attack(tables: Tables, figure: Figure, weapon: str | None, why: tuple[Reason, ...]) -> Entry:
    attack = prospect(tables, figure, weapon)
    chance = None if attack.chance is None else _("hits {chance}", chance=Percent(attack.chance))
    held = _("in hand") if weapon and weapon == figure.weapon else None
    name = _counted(attack.name, figure.items[weapon] if weapon else 1)
    return Entry(name, attack.damage, facts.dotted(held, chance, attack.detail), why)


def _skills(tables: Tables, figure: Figure) -> Iterator[Entry]:
    for skill in (tables.skills[key] for key in figure.skills):
        attribute = skill.attribute.upper()
        about = _("{skill} is checked against {attribute}", skill=skill, attribute=attribute)
        why = reasons(tables, {f"skills.{skill.key}.attribute": about})
        yield Entry(skill, attribute, skill.note or "", why)
    if figure.school:
        yield Entry(_("School of magic"), tables.schools[figure.school])


def _belongings(tables: Tables, figure: Figure) -> Iterator[Entry]:
    for key, count in figure.items.items():
        ware = tables.wares[key]
        if cover := tables.armour.get(key) or tables.shields.get(key):
            place = _("on the back") if figure.shield_slung else _("on the arm")
            detail = facts.dotted(
                place if key == figure.shield else None, facts.cover_traits(cover)
            )
            labels: dict[str, Wordable] = {"protection": _("Protection"), "dx": "DX", "ma": "MA"}
            table = "armour" if key in tables.armour else "shields"
            ruled = {f"{table}.{key}.{field}": label for field, label in labels.items()}
            yield Entry(_counted(ware, count), "", detail, reasons(tables, ruled))
        elif key not in tables.weapons:
            yield Entry(_counted(ware, count), "", ware.note or "")
    if figure.money or not figure.creature:
        yield Entry(_("Money"), Money(figure.money))


def _counted(name: Wordable, count: int) -> Wordable:
    return name if count == 1 else Joined((count, name), " × ")

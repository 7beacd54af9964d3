"""The entries of a figure's sheet, as plain data."""

from collections.abc import Iterator

from tischrunde.i18n import Joined, Localizable, Percent, Signed, _
from tischrunde.rulesets.kerr.rules.character import gear
from tischrunde.rulesets.kerr.rules.checks import target_number
from tischrunde.rulesets.kerr.rules.combat.weapon_odds import weapon_odds
from tischrunde.rulesets.kerr.rules.figure import Figure
from tischrunde.rulesets.kerr.tables import Tables, Weapon
from tischrunde.web.marks import Reason, reasons_for
from tischrunde.web.sheet.mechanisms import condition_entries, own_rules
from tischrunde.web.sheet.phrases import counted, dotted, labelled
from tischrunde.web.sheet.sections import Entry, Section


def sections(tables: Tables, figure: Figure) -> list[Section]:
    return [
        Section(_("Right now"), tuple(_state(tables, figure))),
        Section(_("Values"), tuple(_values(tables, figure))),
        Section(_("Attacks"), tuple(_attacks(tables, figure))),
        *own_rules(tables, figure),
    ]


def _values(tables: Tables, figure: Figure) -> Iterator[Entry]:
    dx = target_number(tables, figure, "dx")
    modifiers = [modifier.explained(tables) for modifier in dx.modifiers]
    yield Entry(
        "adj. DX",
        dx.value,
        Joined((labelled("DX", figure.dx), *modifiers)) if modifiers else "",
        _origin(tables, figure, "st", "dx", "iq") + _worn(tables, figure, "dx", "DX"),
    )
    pieces = (
        tables.armour[figure.armour] if figure.armour else None,
        tables.shields[figure.shield] if figure.shield and figure.shield_on_arm else None,
    )
    slowed = [labelled(piece, Signed(piece.ma)) for piece in pieces if piece and piece.ma]
    yield Entry(
        "adj. MA",
        gear.adjusted_ma(tables, figure),
        Joined((labelled("MA", figure.ma), *slowed)) if slowed else "",
        _origin(tables, figure, "ma") + _worn(tables, figure, "ma", "MA"),
    )
    layers = (
        labelled(tables.wares.get(layer.source) or _("by nature"), layer.value)
        for layer in gear.protections(tables, figure, from_behind=False)
    )
    front, behind = (gear.protection(tables, figure, side) for side in (False, True))
    back = _("{points} from behind", points=behind) if behind != front else None
    why = _worn(tables, figure, "protection", _("Protection"))
    yield Entry(_("Protection"), front, dotted(Joined(layers), back), why)


def _worn(tables: Tables, figure: Figure, field: str, label: Localizable) -> tuple[Reason, ...]:
    """The rulings behind one value of the figure's armour and shield."""
    pieces = {"armour": figure.armour, "shields": figure.shield}
    values: dict[str, Localizable] = {
        f"{table}.{key}.{field}": Joined((tables.wares[key], label), ": ")
        for table, key in pieces.items()
        if key
    }
    return reasons_for(tables, values)


def _origin(tables: Tables, figure: Figure, *fields: str) -> tuple[Reason, ...]:
    """The rulings behind the row that the figure's values come from."""
    row = f"species.{figure.species}" if figure.species else f"creatures.{figure.breed}"
    labels: dict[str, Localizable] = {
        field: _("Damage") if field == "damage" else field.upper() for field in fields
    }
    return reasons_for(tables, {f"{row}.{field}": label for field, label in labels.items()})


def _attacks(tables: Tables, figure: Figure) -> Iterator[Entry]:
    for weapon in gear.weapons_of(tables, figure):
        path, skill = f"weapons.{weapon.key}", tables.skills[weapon.skill]
        marked: dict[str, Localizable] = {
            f"{path}.damage": _("Damage"),
            f"{path}.min_st": _("Minimum ST"),
            f"{path}.skill": _("Skill: {skill}", skill=skill),
            f"{path}.hands": _("two-handed") if weapon.hands == 2 else _("one-handed"),
        }
        if weapon.two_handed_damage:
            both = _("{dice} in both hands", dice=weapon.two_handed_damage)
            marked[f"{path}.two_handed_damage"] = both
        yield _attack(tables, figure, weapon.key, reasons_for(tables, marked))
    for key in dict.fromkeys(weapon.ammunition for weapon in gear.weapons_of(tables, figure)):
        if key and not figure.creature:
            yield Entry(tables.wares[key], figure.items.get(key, 0), _("Ammunition"))
    if figure.natural_attack:
        yield _attack(tables, figure, None, _origin(tables, figure, "damage"))
    elif figure.weapon is None:
        fists = reasons_for(tables, {"rulings.unarmed_damage": _("Damage")})
        yield _attack(tables, figure, None, fists)


def _attack(tables: Tables, figure: Figure, weapon: str | None, why: tuple[Reason, ...]) -> Entry:
    attack = weapon_odds(tables, figure, weapon)
    chance = None if attack.chance is None else _("hits {chance}", chance=Percent(attack.chance))
    held = _("in hand") if weapon and weapon == figure.weapon else None
    name = counted(attack.name, figure.items[weapon] if weapon else 1)
    ready = _readiness(figure, tables.weapons[weapon]) if weapon else None
    return Entry(name, attack.damage, dotted(held, ready, chance, attack.detail), why)


def _readiness(figure: Figure, weapon: Weapon) -> Localizable | None:
    if not weapon.loading_turns:
        return None
    left = figure.loading.get(weapon.key)
    return _("not loaded, actions to go: {count}", count=left) if left else _("loaded")


def _state(tables: Tables, figure: Figure) -> Iterator[Entry]:
    if figure.stance != "standing":
        yield Entry(_("Kneeling") if figure.stance == "kneeling" else _("Lying on the ground"))
    yield from condition_entries(tables, figure, rolls=True)
    if figure.armour and not gear.can_swim(tables, figure):
        why = reasons_for(tables, {f"armour.{figure.armour}.can_swim": _("no swimming")})
        yield Entry(_("Cannot swim"), "", tables.armour[figure.armour], why)

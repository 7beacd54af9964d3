"""Makes house rules of any kind from the outline of the tables, extreme values included."""

from tischrunde.i18n import Refusal
from tischrunde.rulebook.tables.changes import Change
from tischrunde.rulebook.tables.outline import Kind, columns, sections
from tischrunde.tabletop.game_master.house_rules import ChangeRules

DICE = ["1d2", "1d6", "1d6-9", "2d6+1", "3d6", "1d20", "1d100", "10d6+50", "5", "4d6kh3", "1d6-1d8"]
MAGIC = ["spells", "schools", "magic_items", "miscasts"]


def value(column, tables, rng):
    if column.optional and rng.random() < 0.25:
        return None
    if column.refers_to and not tables.by_table()[column.refers_to]:
        return [] if column.many else None
    if column.many:
        return [one(column, tables, rng) for _ in range(rng.choice([0, 1, 1, 1, 2, 3]))]
    return one(column, tables, rng)


def one(column, tables, rng):
    match column.kind:
        case Kind.SWITCH:
            return rng.random() < 0.5
        case Kind.WHOLE | Kind.NUMBER:
            least, most = column.minimum or 0, 99 if column.maximum is None else column.maximum
            return rng.choice([least, most, *(min(max(n, least), most) for n in (-2, 1, 3, 12))])
        case Kind.DICE:
            return rng.choice(DICE)
        case Kind.TEXT:
            return f"Wort {rng.randrange(10**6)}"
        case Kind.NAME:
            return dict.fromkeys(("de", "en"), f"<b>{{Name}} {rng.randrange(10**6)}")
        case Kind.CHOICE:
            return rng.choice(list(column.choices))
        case Kind.REFERENCE:
            return rng.choice(list(tables.by_table()[column.refers_to]))
        case Kind.GROUP:
            return fields(column.model, tables, rng)


def fields(model, tables, rng):
    wanted = (c for c in columns(model).values() if c.required or rng.random() < 0.6)
    return {c.name: value(c, tables, rng) for c in wanted if c.name != "retired"}


def random_changes(tables, rng, count=1):
    """Many of them are invalid."""
    return tuple(change for _ in range(count) for change in _changes(tables, rng))


def _changes(tables, rng):
    every = sections(type(tables))
    name = rng.choice([*every, *["rulings"] * 6, "weapons", *(n for n in MAGIC if n in every)])
    section, held, luck = every[name], getattr(tables, name), rng.random()
    if section.is_table and held and luck < 0.08:
        return [Change(f"{name}.{key}.retired", row.retired, True) for key, row in held.items()]
    if section.is_table and (luck < 0.5 or not held):
        key = f"new_{rng.randrange(10**6)}"
        return [Change(f"{name}.{key}", None, {"key": key, **fields(section.model, tables, rng)})]
    if section.is_table:
        held = rng.choice(list(held.values()))
        name = f"{name}.{held.key}"
    column = rng.choice(list(columns(section.model).values()))
    before = held.model_dump(mode="json")[column.name]
    return [Change(f"{name}.{column.name}", before, value(column, tables, rng))]


def change_rules(campaign, rng, count):
    while count:
        try:
            command = ChangeRules(random_changes(campaign.world.tables, rng))
            campaign.submit(campaign.seats.game_master.id, command)
        except Refusal:
            continue
        count -= 1

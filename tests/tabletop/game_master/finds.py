"""An unknown copy of the dagger, for the tests of rows that players have to find."""

from tischrunde.engine import evolve
from tischrunde.rulebook.tables.changes import Change, value_at
from tischrunde.rulebook.tables.layers import key_from
from tischrunde.tabletop.game_master.house_rules import ChangeRules

DAGGER = "weapons.xyzzy"


def dagger_of(tables):
    return "weapons.dagger" if "dagger" in tables.weapons else "weapons.knife"


def unknown_copy(tables, path, name, **values):
    key = key_from(name)
    own = {"key": key, "name": {"de": name, "en": name}, "aliases": [], "unknown": True}
    row = value_at(tables, path).model_dump(mode="json") | own | values
    return Change(f"{path.partition('.')[0]}.{key}", None, row)


def add_unknown(campaign, path=None, name="Xyzzy", **values):
    path = path or dagger_of(campaign.world.tables)
    price = {} if path.startswith("spells.") else {"price": "7"}
    change = unknown_copy(campaign.world.tables, path, name, **price | values)
    campaign.submit(campaign.seats.game_master.id, ChangeRules((change,)))


def edit(campaign, figure, **values):
    wanted = evolve(campaign.world.figures[figure], **values)
    command = campaign.history.codec.commands["edit-figure"](figure, wanted)
    campaign.submit(campaign.seats.game_master.id, command)


def arm(campaign, figure):
    items = {**campaign.world.figures[figure].items, "xyzzy": 1}
    edit(campaign, figure, items=items, weapon="xyzzy")

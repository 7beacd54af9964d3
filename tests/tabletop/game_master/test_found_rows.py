"""When a row is known to the players, and what they get of it until then."""

import random
from contextlib import closing

import pytest

from tests.play.random_play import worded
from tests.play.secrecy.received import Table
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.game_master.finds import DAGGER, add_unknown, arm, edit, unknown_copy
from tischrunde.campaign import Campaign, Library
from tischrunde.i18n import ENGLISH, Refusal
from tischrunde.rulebook.book.search import search
from tischrunde.rulebook.tables.changes import Change
from tischrunde.rulesets.alpha.rules.character import random_character as alpha_random
from tischrunde.rulesets.alpha.rules.magic.spells import known
from tischrunde.rulesets.kerr.rules.character import random_character as kerr_random
from tischrunde.rulesets.kerr.rules.magic.spellbook import known_spells
from tischrunde.tabletop.figures.roster import RemoveFigure, SetHealth
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.game_master.overrides import SetSecret
from tischrunde.tabletop.inventory.ground import Collect, Drop
from tischrunde.tabletop.inventory.merchants import AddStock, ChangeStock
from tischrunde.tabletop.inventory.taking import TakeTreasure
from tischrunde.tabletop.inventory.trade import Sell
from tischrunde.tabletop.inventory.transfers import Grant, Loot
from tischrunde.tabletop.inventory.treasure import AddTreasure, LayOutTreasure
from tischrunde.tabletop.map.scenes import CopyScene
from tischrunde.tabletop.map.sending import SendFigures


@pytest.fixture(params=COMPLETE_RULE_SETS)
def table(request, tmp_path):
    with closing(Library(tmp_path, random.Random(1))) as library:
        add_unknown((table := Table(library, request.param)).campaign)
        yield table


def knowledge(table, seat=None, path=DAGGER):
    tables = table.campaign.view(seat or table.player).tables
    if path not in tables.unknown_rows:
        return "none"
    return "known" if tables.is_listed(path) else "in sight"


def log(table, seat=None):
    entries = table.campaign.chronicle(seat or table.player)
    return " ".join(worded(*(line for entry in entries for line in entry.lines)))


def buy(table, item="xyzzy", **terms):
    command = table.campaign.history.codec.commands["buy"](table.hero, item, **terms)
    return table.do(command, table.player)


def refusal(act, *arguments):
    with pytest.raises(Refusal) as refused:
        act(*arguments)
    return refused.value.code, ENGLISH(refused.value)


def test_it_is_known_once_held_and_stays_known_but_for_undo(table):
    assert knowledge(table) == "none"
    table.do(Grant(table.friend, "xyzzy"))
    assert knowledge(table) == knowledge(table, table.television) == "known"
    table.campaign.undo(table.master)
    assert knowledge(table) == "none"
    table.campaign.redo(table.master)
    table.do(Sell(table.friend, "xyzzy"), table.other_player)
    table.do(RemoveFigure(table.friend))
    assert knowledge(table) == "known"
    assert Campaign(table.campaign.store).view(table.player) == table.campaign.view(table.player)


def test_the_general_shop_does_not_admit_to_it_and_never_sells_it(table):
    code, text = refusal(buy, table)
    assert (code, text.replace("xyzzy", "qwfpg")) == refusal(buy, table, "qwfpg")
    table.do(Grant(table.hero, "xyzzy", money=100))
    assert refusal(buy, table)[0] == "not-for-sale"


def test_a_merchant_sells_it_once_it_is_on_show(table):
    table.do(Grant(table.hero, money=100))
    table.do(AddStock(table.foe, shelves=("weapons",)))
    table.do(AddStock(table.foe, items=("xyzzy",), on_show=False))
    assert knowledge(table) == "none"
    table.do(ChangeStock(table.foe, "xyzzy", on_show=True))
    assert knowledge(table) == "in sight"
    buy(table, merchant=table.foe)
    assert knowledge(table) == "known"


def test_treasure_has_a_name_once_it_is_laid_out(table):
    table.do(AddTreasure(scene=table.world.shown, item="xyzzy"))
    assert knowledge(table) == "none"
    table.do(LayOutTreasure(table.world.shown))
    assert (knowledge(table), "Xyzzy" in log(table)) == ("in sight", True)
    book, seen = table.campaign.ruleset.book(), table.campaign.view(table.player).tables
    assert "Xyzzy" not in refusal(search, book, seen, "Xyzzz", ENGLISH)[1]
    table.do(TakeTreasure(table.hero, "xyzzy"), table.player)
    seen = table.campaign.view(table.player).tables
    assert list(search(book, seen, "Xyzzy", ENGLISH).tables) == ["weapons"]


def test_an_enemys_weapon_is_a_stand_in_with_the_same_numbers(table):
    arm(table.campaign, table.foe)
    view, real = table.campaign.view(table.player), table.world.tables.weapons["xyzzy"]
    weapon = view.tables.weapons[view.figures[table.foe].weapon]
    assert (ENGLISH(weapon), weapon.damage, weapon.price) == ("Unknown weapon", real.damage, None)
    assert "xyzzy" not in repr(view).lower()


def test_a_second_unknown_row_changes_nothing_for_a_player(table):
    arm(table.campaign, table.foe)
    before = table.campaign.view(table.player), log(table)
    add_unknown(table.campaign, name="Abra")
    assert (table.campaign.view(table.player), log(table)) == before


def test_what_an_enemy_receives_and_drops_is_named_only_on_the_ground(table):
    table.do(Grant(table.foe, "xyzzy"))
    assert "Unknown weapon" in log(table) and "Xyzzy" not in log(table)
    assert "Xyzzy" in log(table, table.master)
    table.do(Drop(table.foe, "xyzzy"))
    assert knowledge(table) == "in sight"
    table.do(Collect(table.hero, "xyzzy"), table.player)
    assert knowledge(table) == "known"
    move = table.campaign.corrections.last_move(table.player)
    table.campaign.corrections.take_back(table.player, move.id)
    assert knowledge(table) == "in sight"


def test_the_fallen_show_it_unless_they_are_secret(table):
    arm(table.campaign, table.foe)
    table.do(SetSecret(table.foe, True))
    table.do(SetHealth(table.foe, 0))
    assert knowledge(table) == "none"
    table.do(SetSecret(table.foe, False))
    assert knowledge(table) == "in sight"
    table.do(Loot(table.hero, table.foe), table.player)
    assert knowledge(table) == "known"


def test_the_other_half_of_a_split_party_learns_of_it_when_they_meet(table):
    home = table.world.shown
    table.do(CopyScene(home))
    (away,) = table.world.scenes.keys() - {home}
    table.do(SendFigures((table.friend,), away))
    table.do(Grant(table.friend, "xyzzy"))
    table.do(Sell(table.friend, "xyzzy"))
    assert (knowledge(table, table.other_player), knowledge(table)) == ("known", "none")
    assert "Xyzzy" not in log(table)
    table.do(SendFigures((table.friend,), home))
    assert knowledge(table) == knowledge(table, table.television) == "known"


def test_players_read_of_its_changes_only_while_they_know_it(table):
    ration = next(iter(table.world.tables.goods.values()))
    public = Change(f"goods.{ration.key}.price", str(ration.price), "99")
    table.do(ChangeRules((Change(f"{DAGGER}.price", "7", "8"), public)))
    assert "99" in log(table) and "Xyzzy" not in log(table) and "more" not in log(table)
    table.do(Grant(table.hero, "xyzzy"))
    table.do(ChangeRules((Change(f"{DAGGER}.price", "8", "9"),)))
    assert "Xyzzy: Price 8\u00a0Ss → 9" in log(table)
    assert "Xyzzy new" not in log(table)


def test_turning_the_switch_off_makes_it_an_ordinary_row(table):
    table.do(ChangeRules((Change(f"{DAGGER}.unknown", True, False),)))
    table.do(Grant(table.hero, money=100))
    buy(table)
    assert table.world.figures[table.hero].items["xyzzy"] == 1


def test_views_share_their_tables(table):
    arm(table.campaign, table.foe)
    first = table.campaign.view(table.player).tables
    table.do(Grant(table.hero, money=1))
    assert table.campaign.view(table.television).tables is first


def test_no_random_character_has_it(table):
    tables = table.world.tables
    others = (key for key in tables.weapons if key != "xyzzy")
    table.do(ChangeRules(tuple(Change(f"weapons.{key}.retired", False, True) for key in others)))
    for rng in map(random.Random, range(5)):
        if table.rules == "kerr":
            figure = kerr_random.roll_character(table.world.tables, rng)
        else:
            figure, _rolls = alpha_random.roll_character(table.world.tables, rng)
        assert figure.weapon is None


def test_a_mage_knows_an_unknown_spell_only_once_it_is_granted(table):
    spells_of = {"kerr": known_spells, "alpha": known}[table.rules]
    mage = next(f for f in table.world.figures.values() if spells_of(table.world.tables, f))
    usual = spells_of(table.world.tables, mage)
    add_unknown(table.campaign, f"spells.{usual[0].key}", "Plugh")
    assert spells_of(table.world.tables, mage) == usual
    assert knowledge(table, path="spells.plugh") == "none"
    if table.rules == "kerr":
        grant = table.campaign.history.codec.commands["grant-magic"]
        table.do(grant(mage.id, mage.school, ("plugh",), True, False))
    else:
        edit(table.campaign, mage.id, spells=("plugh",))
    assert knowledge(table, path="spells.plugh") == "known"


@pytest.mark.parametrize("table", ["kerr"], indirect=True)
def test_a_potion_brings_its_spell_and_no_open_row_may_name_an_unknown_one(table):
    tables = table.world.tables
    potion = next(item for item in tables.magic_items.values() if item.kind == "potion")
    add_unknown(table.campaign, f"spells.{potion.spell}", "Plugh")
    path = f"magic_items.{potion.key}"
    open_potion = unknown_copy(tables, path, "Brew", spell="plugh", unknown=False)
    assert refusal(table.do, ChangeRules((open_potion,)))[1].startswith(
        "The players can read “Brew”, which names “Plugh”."
    )
    add_unknown(table.campaign, path, "Brew", spell="plugh")
    table.do(Grant(table.hero, "brew"))
    assert knowledge(table, path="spells.plugh") == "known"

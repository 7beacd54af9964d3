from decimal import Decimal

import pytest

from tests.play.secrecy.conftest import table
from tischrunde.campaign import Campaign
from tischrunde.engine import evolve
from tischrunde.engine.random_table import RandomRow
from tischrunde.i18n import ENGLISH, Name, Refusal
from tischrunde.tabletop.random_tables.editing import (
    DeleteRandomTable,
    RandomTableSet,
    SetRandomTable,
)
from tischrunde.tabletop.random_tables.results import (
    BRING_CREATURES,
    LayOutLoot,
    ReadOutResult,
    RollRandomTable,
)

__all__ = ["table"]
ROAD = """W6 Road
1–3 1d3+1 wolves [they are rabid]
4–5 A dead rider. Loot: 2d6×10 Ss, 1d4-1 torches, a signet ring (25 Ss) [stolen]
6 A ford: 3d6 vs DX"""


def written(table, text=ROAD, **more):
    table.do(SetRandomTable(text, **more))
    return list(table.world.random_tables)[-1]


def rolled(table, key, *throws):
    campaign = table.campaign
    campaign.seating.set_preferences(table.master, real_dice=True)
    table.do(RollRandomTable(key))
    for total in throws:
        campaign.answer(table.master, campaign.asked(table.master)[0].id, total)
    assert not campaign.asked(table.master)
    return table.world.random_tables[key].result


def refused(table, command):
    with pytest.raises(Refusal) as refusal:
        table.do(command)
    return refusal.value.code


def log(table, seat):
    return [ENGLISH(line.text or "") for e in table.campaign.chronicle(seat) for line in e.lines]


def test_writing_a_table_logs_nothing_and_a_roll_is_only_the_game_masters(table):
    before = log(table, table.master), log(table, table.player)
    road = written(table)
    assert (log(table, table.master), log(table, table.player)) == before
    rolled(table, road, 2, 3)
    assert log(table, table.master)[0] == "4 wolves [they are rabid]"
    assert log(table, table.player) == before[1]
    table.do(ReadOutResult(road))
    assert log(table, table.player)[0] == "4 wolves"
    assert Campaign(table.campaign.store).world == table.world


def test_the_table_rolls_by_itself_without_real_dice(table):
    road = written(table, "2 two\n3–12 more", name="Sum")
    table.do(RollRandomTable(road))
    result = table.world.random_tables[road].result
    assert result.text.en == ("two" if result.total == 2 else "more")


def test_creatures_come_once_and_one_undo_sends_them_away(table):
    road, before = written(table), set(table.world.figures)
    bring = table.campaign.history.codec.commands[BRING_CREATURES](road)
    assert refused(table, bring) == "no-result"
    rolled(table, road, 1, 2)
    table.do(bring)
    new = [f for f in table.world.figures.values() if f.id not in before]
    assert [(f.breed, f.scene, bool(f.at)) for f in new] == [("wolf", table.world.shown, True)] * 3
    assert refused(table, bring) == "no-result"
    table.campaign.undo(table.master)
    assert set(table.world.figures) == before
    assert table.world.random_tables[road].result.creatures == {"wolf": 3}


@pytest.mark.parametrize(("die", "torches"), [(1, {}), (3, {"torch": 2})])
def test_loot_is_laid_out_once_and_its_aside_becomes_a_note(table, die, torches):
    road = written(table)
    rolled(table, road, 4, 7, die)
    table.do(LayOutLoot(road))
    pile = table.campaign.view(table.player).scene.laid_out
    (ring,) = pile.things
    assert (pile.money, pile.items) == (Decimal(70), torches)
    assert (ring.name.en, ring.worth) == ("Signet ring", Decimal(25))
    assert "[stolen]" in table.world.notes[ring.id].en
    assert refused(table, LayOutLoot(road)) == "no-result"


def test_a_check_in_a_result_is_left_to_the_players(table):
    assert rolled(table, written(table), 6).text.en == "A ford: 3d6 vs DX"


def test_a_d66_asks_for_the_tens_and_the_ones(table):
    key = written(table, "11–36 low\n41–66 high", name="Omens")
    result = rolled(table, key, 4, 2)
    assert (result.total, result.text.en) == (42, "high")


def test_a_translated_result_shares_its_rolls_and_survives_a_renaming(table):
    key = written(table, "1 1d6 Ss, 1d4 pearls\n2 nothing", name="Loot")
    old = table.world.random_tables[key]
    rows = RandomRow(1, 1, Name("1W4 Perlen, 1W6 Ss", "1d6 Ss, 1d4 pearls")), old.rows[1]
    world = RandomTableSet(evolve(old, rows=rows)).apply(table.world)
    table.campaign.writer.runner.world = world
    table.do(SetRandomTable(old.text.en, "Chest", table=key))
    result = rolled(table, key, 1, 2, 5)
    assert result.text == Name("2 Perlen, 5 Ss", "5 Ss, 2 pearls")
    assert [thing.name for thing in result.loot.things] == [Name("Perlen", "Pearls")]


def test_a_table_may_go_or_the_roll_be_cancelled_while_the_dice_are_awaited(table):
    campaign, road, before = table.campaign, written(table), log(table, table.player)
    campaign.seating.set_preferences(table.master, real_dice=True)
    table.do(RollRandomTable(road))
    table.do(RollRandomTable(road))
    table.do(DeleteRandomTable(road))
    first, second = campaign.asked(table.master)
    campaign.answer(table.master, first.id, 6)
    campaign.cancel(table.master, second.action)
    assert (table.world.random_tables, log(table, table.player)) == ({}, before)


def test_a_table_needs_a_name_of_its_own(table):
    written(table, "a\nb", name="Gerüchte")
    assert refused(table, SetRandomTable("a\nb")) == "table-name"
    assert refused(table, SetRandomTable("a\nb", "GERUECHTE")) == "table-name"
    assert refused(table, SetRandomTable("a\nb", "x" * 121)) == "bad-name"
    assert refused(table, SetRandomTable("a\nb", "New", table="gone")) == "no-such-table"

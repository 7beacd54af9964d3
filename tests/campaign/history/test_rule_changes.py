from contextlib import closing

import pytest

from tischrunde.campaign import Library
from tischrunde.campaign.history.rule_changes import rule_changes
from tischrunde.campaign.storage.archive import read_archive, write_archive
from tischrunde.i18n import ENGLISH, GERMAN, Joined, Refusal
from tischrunde.rulebook import Layer, Origin, with_house_rules
from tischrunde.rulebook.tables.changes import (
    Change,
    changes_between,
    resetting_changes,
    reverting_changes,
)
from tischrunde.rulesets.kerr.rules.character.creatures import SaveCreature
from tischrunde.rulesets.kerr.rules.offers.status import card
from tischrunde.rulesets.kerr.tables import load_tables
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.game_master.house_rules import ChangeRules

BUILT_IN = load_tables()
MACE = {"weapons": {"Mace": {"min_st": 12, "damage": "2d6", "skill": "axe"}}}
ROW = {"key": "x", "name": {"de": "X", "en": "X"}}


def submit(table, changes):
    return table.campaign.submit(table.master, ChangeRules(tuple(changes)))


def change(table, house_rules):
    tables = table.campaign.world.tables
    changed = with_house_rules(tables, house_rules, "test", "kerr")
    return submit(table, changes_between(tables, changed))


def newest(table, seat):
    line = next(table.campaign.chronicle(seat)).lines[0]
    return ENGLISH(Joined((line.title, line.text), ": "))


def test_a_change_is_told_listed_kept_and_undone(table):
    commit = change(table, {"rulings": {"missing_skill": -2}})
    table.restart()
    assert newest(table, table.player).endswith("−4 → −2")
    assert table.campaign.world.tables.layer("rulings.missing_skill") is Layer.HOUSE
    assert rule_changes(table.campaign) == [(commit, (Change("rulings.missing_skill", -4, -2),))]
    table.campaign.undo(table.master)
    assert table.campaign.world.tables == BUILT_IN
    assert rule_changes(table.campaign) == []


def test_changes_travel_in_the_archive(table, tmp_path):
    change(table, MACE)
    write_archive(table.campaign.store.path, tmp_path / "out.zip")
    read_archive(tmp_path / "out.zip", tmp_path / "elsewhere")
    with closing(Library(tmp_path / "elsewhere")) as library:
        (copy,) = library.campaigns.values()
        assert copy.world.tables == table.campaign.world.tables != BUILT_IN
        assert rule_changes(copy) == rule_changes(table.campaign)


def test_reverting_leaves_later_changes_and_retires_a_new_row(table):
    change(table, {"weapons": {**MACE["weapons"], "club": {"price": 7, "min_st": 3}}})
    change(table, {"weapons": {"club": {"min_st": 4}}})
    first = rule_changes(table.campaign)[-1][1]
    submit(table, reverting_changes(table.campaign.world.tables, first))
    tables = table.campaign.world.tables
    assert tables.weapons["mace"].retired
    assert (tables.weapons["club"].price, tables.weapons["club"].min_st) == (5, 4)
    assert tables.layer("weapons.club.price") is Layer.RULING
    assert tables.reason("weapons.club.price") == BUILT_IN.reason("weapons.club.price")


def test_a_part_of_a_value_has_its_own_layer_and_is_reset_alone(table):
    change(table, {"rulings": {"three_dice": {"success": 6, "failure": 15}}})
    submit(table, resetting_changes(table.campaign.world.tables, ["rulings.three_dice.success"]))
    tables = table.campaign.world.tables
    assert (tables.rulings.three_dice.success, tables.rulings.three_dice.failure) == (5, 15)
    assert tables.layer("rulings.three_dice.success") is Layer.TEXT
    assert tables.layer("rulings.three_dice.failure") is Layer.HOUSE


def test_the_sender_cannot_pass_a_value_off_as_the_texts(table):
    submit(table, [Change("rulings.missing_skill", -4, -1, Origin(layer=Layer.TEXT))])
    assert table.campaign.world.tables.layer("rulings.missing_skill") is Layer.HOUSE


@pytest.mark.parametrize(
    ("path", "before", "after", "code"),
    [
        ("", None, 1, "no-such-rule"),
        ("weapons", None, {}, "no-such-rule"),
        ("origins.weapons", None, {}, "no-such-rule"),
        ("weapons.club.key", "club", "stick", "no-such-rule"),
        ("weapons.club.name.de", "Keule", "Stock", "no-such-rule"),
        ("weapons.nothing.price", None, 1, "no-such-rule"),
        ("skills.a b", None, ROW, "no-such-rule"),
        ("weapons.club", None, ROW, "stale-rule"),
        ("rulings.missing_skill", -3, -2, "stale-rule"),
        ("rulings.unarmed_damage", [1], "1d6", "stale-rule"),
        ("rulings.missing_skill", -4, -4, "no-change"),
        ("rulings.missing_skill", -4, 5, "invalid-rule"),
        ("rulings.missing_skill", -4, {"a": []}, "invalid-rule"),
        ("weapons.club.skill", BUILT_IN.weapons["club"].skill, "none", "invalid-rule"),
        (
            "rulings.unarmed_damage",
            str(BUILT_IN.rulings.unarmed_damage),
            "99d99",
            "too-many-totals",
        ),
        ("materials.y", None, ROW, "invalid-rule"),
        ("materials.y", None, None, "invalid-rule"),
        ("materials.x", None, {**ROW, "aliases": ["organic"]}, "name_taken"),
    ],
)
def test_a_bad_change_is_refused_whole(table, path, before, after, code):
    with pytest.raises(Refusal) as refused:
        fine = [] if code == "no-change" else [Change("weapons.club.price", 5, 6)]
        submit(table, [*fine, Change(path, before, after)])
    assert refused.value.code == code and GERMAN(refused.value)
    assert table.campaign.world.tables == BUILT_IN


@pytest.mark.parametrize("junk", [None, True, -1, 1e308, "", "9" * 5000, "\ud83d", [[]], {"de": 1}])
def test_any_value_in_any_field_is_taken_or_refused(table, junk):
    for name, key in (("weapons", "club"), ("spells", "energy_ball")):
        for field, before in getattr(BUILT_IN, name)[key].model_dump(mode="json").items():
            command = ChangeRules((Change(f"{name}.{key}.{field}", before, junk),))
            refusal = command.refusal(table.campaign.world)
            assert refusal is None or ENGLISH(refusal)


def test_players_learn_nothing_of_creatures(table):
    change(table, {"creatures": {"ghoul": {"st": 33}}, "rulings": {"missing_skill": -2}})
    told = newest(table, table.player)
    assert "33" in newest(table, table.master)
    assert "33" not in told and "Ghoul" not in told
    table.campaign.submit(table.master, SaveCreature(table.alrik, "Twin"))
    assert "Twin" in newest(table, table.master)
    assert newest(table, table.player) == told


def test_thousands_of_changes_make_a_short_line(table):
    change(table, {"goods": {f"Thing {n}": {"price": n} for n in range(3000)}})
    assert newest(table, table.player).endswith("and 2,992 more")
    assert len(newest(table, table.player)) < 400


def test_a_weapon_that_now_takes_both_hands_puts_the_shield_on_the_back(table):
    change(table, {"weapons": {"medium_sword": {"hands": 2}}})
    table.restart()
    assert table.figure("Alrik").shield_slung and not table.figure("Gropp the Gruff").shield_slung


def test_a_waiting_roll_follows_the_new_rule(table):
    table.campaign.submit(table.master, table.campaign.ruleset.start_fight())
    change(table, {"rulings": {"initiative_die": "1d20"}})
    table.restart()
    assert {ENGLISH(asked.dice) for asked in table.campaign.asked(table.master)} == {"1d20"}


@pytest.mark.parametrize(("then", "now", "state"), [(0, -15, "dead"), (-15, 0, "out")])
def test_a_new_limit_for_death_neither_kills_nor_revives(table, then, now, state):
    for limit in (-1, then):
        change(table, {"rulings": {"dead_below": limit}})
    table.campaign.submit(table.master, SetHealth(table.alrik, -3))
    for limit in (-2, now):
        change(table, {"rulings": {"dead_below": limit}})
        assert len(next(table.campaign.chronicle(table.master)).lines) == 1
    table.restart()
    assert card(table.campaign.world, table.alrik).state == state

"""A secret trait works on a player's figure, and neither its name nor its bearer shows."""

import random

import pytest

from tests.play.random_play import RandomPlayer
from tests.play.secrecy.received import holds
from tests.tabletop.game_master.finds import edit
from tischrunde.campaign.character_files import download, upload
from tischrunde.rulebook import with_house_rules
from tischrunde.rulebook.tables.changes import changes_between
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.inventory.transfers import Grant

CURSES = {
    "Xyzzy": {"when": "always", "effects": [{"kind": "modifier", "modifier": -1}]},
    "Xyzzy blade": {"when": "attacking", "effects": [{"kind": "damage_bonus", "dice": "1"}]},
    "Xyzzy drain": {"when": "turn", "effects": [{"kind": "modifier", "modifier": -1, "turns": 1}]},
}


def change(table, **sections):
    before = table.world.tables
    after = with_house_rules(before, sections, "test", table.rules)
    table.do(ChangeRules(changes_between(before, after)))


def log_of(table, seat):
    lines = (line for entry in table.campaign.chronicle(seat) for line in entry.lines)
    return repr([(line.title, line.text, line.verdict, line.detail) for line in lines])


@pytest.fixture
def cursed(table):
    change(table, goods={"Plain ring": {"price": 5}})
    change(table, traits={name: row | {"secret": True} for name, row in CURSES.items()})
    return table


def test_cursing_a_ring_changes_nothing_that_its_owner_receives(cursed):
    cursed.do(Grant(cursed.hero, "plain_ring"))
    view, log = cursed.campaign.view(cursed.player), log_of(cursed, cursed.player)
    change(cursed, goods={"Plain ring": {"traits": list(CURSES)}})
    edit(cursed.campaign, cursed.friend, traits=("xyzzy",))
    assert cursed.campaign.view(cursed.player) == view
    assert log_of(cursed, cursed.player).count("The rules change") == log.count("The rules change")
    assert holds(cursed.received(cursed.master)["pages"], "Xyzzy")
    cursed.assert_secret("Xyzzy")


def test_an_open_trait_beside_a_secret_one_shows_alone(cursed):
    shine = {"when": "always", "effects": [{"kind": "text", "text": "It shines."}]}
    change(cursed, traits={"Grue": shine}, goods={"Plain ring": {"traits": ["Xyzzy", "Grue"]}})
    cursed.do(Grant(cursed.hero, "plain_ring"))
    assert cursed.channels_with("Grue", cursed.player) >= {"pages", "api", "pdfs"}
    assert "Something unknown" not in log_of(cursed, cursed.player)
    cursed.assert_secret("Xyzzy")


def test_a_fight_under_the_curse_names_it_to_the_game_master_alone(cursed):
    change(cursed, goods={"Plain ring": {"traits": list(CURSES)}})
    for figure in cursed.world.figures:
        cursed.do(Grant(figure, "plain_ring"))
    cursed.do(cursed.campaign.ruleset.start_fight())
    player = RandomPlayer(cursed.campaign, random.Random(1))
    while cursed.world.fight and cursed.world.fight.turn < 5:
        player.step()
    assert all(name in log_of(cursed, cursed.master) for name in CURSES)
    assert "Something unknown" in log_of(cursed, cursed.player)
    cursed.assert_secret("Xyzzy")


def test_a_file_downloaded_under_a_felt_curse_loads_again(cursed):
    slow = {"when": "always", "secret": True, "effects": [{"kind": "movement", "modifier": -1}]}
    change(cursed, traits={"Xyzzy lead": slow})
    edit(cursed.campaign, cursed.hero, traits=("xyzzy_lead",))
    cursed.do(cursed.campaign.ruleset.start_fight())
    assert cursed.campaign.view(cursed.player).figures[cursed.hero].traits
    file = download(cursed.campaign, cursed.player, cursed.hero)
    assert "unknown" not in repr(file).casefold()
    command = upload(cursed.campaign, cursed.player, file.content.encode(), "hero.toml")
    assert command.character.traits == ()

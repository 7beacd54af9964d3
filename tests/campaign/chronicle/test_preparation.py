"""What the game master does to a scene that is not in play stays out of every log."""

import pytest

from tischrunde.i18n import ENGLISH, Name
from tischrunde.tabletop.figures.people import AddPeople
from tischrunde.tabletop.figures.roster import RemoveFigure, SetHealth
from tischrunde.tabletop.free_rolls import RollDice
from tischrunde.tabletop.game_master.overrides import SetHidden, SetSecret
from tischrunde.tabletop.map.scenes import CopyScene, DeleteScene, PrepareScene, ShowScene


@pytest.fixture
def inn(table):
    table.campaign.submit(table.master, PrepareScene(Name("Krug", "Inn")))
    scene = list(table.campaign.world.scenes)[-1]
    table.campaign.submit(table.master, AddPeople("Berta, Knut", scene=scene))
    return scene


def titles(table, seat):
    return [ENGLISH(entry.lines[0].title) for entry in table.campaign.chronicle(seat)]


def test_no_log_grows_also_after_a_restart_and_once_the_scene_is_shown(table, inn):
    before = {seat: titles(table, seat) for seat in (table.master, table.player)}
    berta, knut = table.figure("Berta").id, table.figure("Knut").id
    changes = SetHealth(berta, 3), SetHidden(berta, True), SetSecret(berta, False)
    for command in (*changes, RemoveFigure(knut), CopyScene(inn)):
        table.campaign.submit(table.master, command)
    table.campaign.submit(table.master, DeleteScene(list(table.campaign.world.scenes)[-1]))
    table.campaign.submit(table.master, ShowScene(inn))
    table.restart()
    for seat, earlier in before.items():
        assert titles(table, seat) == ["Inn", *earlier]


def test_the_same_change_in_the_shown_scene_is_logged(table, inn):
    table.campaign.submit(table.master, ShowScene(inn))
    table.campaign.submit(table.master, SetHealth(table.figure("Berta").id, 3))
    assert titles(table, table.master)[0] == "The game master changes Berta"


def test_the_game_master_reads_a_roll_for_somebody_in_a_prepared_scene(table, inn):
    before = titles(table, table.player)
    table.campaign.submit(table.master, RollDice("1d6", table.figure("Berta").id))
    table.throw(4)
    assert titles(table, table.master)[0] == "Berta rolls 1d6"
    assert titles(table, table.player) == before

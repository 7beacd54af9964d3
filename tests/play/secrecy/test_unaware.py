"""Nothing hints at an unaware creature, at a hidden person, or at what a person carries."""

from tests.play.random_play import RandomPlayer
from tests.play.secrecy.received import holds
from tischrunde.board import Terrain
from tischrunde.engine import FOES, Attitude
from tischrunde.hexes import neighbours
from tischrunde.tabletop.combat.awareness import SetUnaware
from tischrunde.tabletop.figures.people import AddPeople
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.game_master.sides import NameSide
from tischrunde.tabletop.inventory.transfers import Grant
from tischrunde.tabletop.map.placement import Place
from tischrunde.tabletop.map.scenes import Paint


def newest(table):
    return list(table.world.figures.values())[-1]


def test_a_hidden_unaware_side_shows_nowhere_and_holds_up_nothing(table):
    table.do(NameSide("Xyzzy"))
    side = list(table.world.sides)[-1]
    table.do(AddPeople("Plugh (Frobozz)", side=side, hidden=True, unaware=True))
    table.do(table.campaign.ruleset.start_fight())
    player = RandomPlayer(table.campaign, table.campaign.writer.rng)
    while not table.world.fight.order:
        player.step()
    assert side not in table.world.fight.order
    table.assert_secret("Xyzzy", "Plugh", "Frobozz")
    for foe in [f for f in table.world.figures.values() if f.side == FOES]:
        table.do(SetHealth(foe.id, 0))
    assert table.world.fight is None


def test_a_player_cannot_tell_a_sleeping_guard_from_a_watchful_one(table):
    watchful = table.campaign.view(table.player)
    table.do(SetUnaware(table.foe, unaware=True))
    assert table.campaign.view(table.player) == watchful
    received = table.received(table.player)
    assert not holds(received["api"].replace(" ", ""), '"unaware":true')
    assert not holds(received["pages"], "unaware ·")
    assert holds(table.received(table.master, taps=0)["api"].replace(" ", ""), '"unaware":true')


def test_nobody_is_shown_waiting_for_an_unaware_creature_in_view(table):
    table.do(AddPeople("Sleeper", Attitude.HOSTILE, unaware=True))
    sleeper, campaign = newest(table), table.campaign
    free = [at for at in table.world.board.hexes if not table.world.board.on_edge(at)]
    cell = next(at for at in free if table.world.standing.keys().isdisjoint((at, *neighbours(at))))
    table.do(Place(sleeper.id, cell))
    table.do(Paint(table.world.shown, neighbours(cell), Terrain.WALL))
    table.do(campaign.ruleset.start_fight())
    player, awaited = RandomPlayer(campaign, campaign.writer.rng), set()
    while table.world.fight.turn < 2:
        awaited.update(campaign.waiting_for(table.player))
        player.step()
    assert sleeper.id in campaign.view(table.player).figures
    assert table.foe in awaited
    assert sleeper.id not in awaited


def test_a_persons_pockets_are_secret(table):
    table.do(AddPeople("Odila"))
    table.do(Grant(newest(table).id, thing="Xyzzy", money=747474))
    table.assert_secret("Xyzzy", "747474", "747,474")

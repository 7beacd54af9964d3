from tischrunde.engine import Aim, Condition
from tischrunde.engine.objects import Exit, Pin, Trap
from tischrunde.i18n import Name
from tischrunde.tabletop.exploring.pins import ReadAloud
from tischrunde.tabletop.map.scenes import PrepareScene
from tischrunde.tabletop.objects.building import SetObject


def named(words):
    return Name(words, words)


def test_what_waits_for_the_game_master_reaches_no_player(table):
    campaign, commands = table.campaign, table.campaign.history.codec.commands
    table.do(PrepareScene(named("Plugh")))
    world, target = table.world, list(table.world.scenes)[-1]
    around = world.board.neighbours(world.figures[table.hero].hex)
    at = next(h for h in around if h not in world.standing)
    for thing in (
        Trap(at=at, name=named("Xyzzy"), damage="1d6", condition=Condition(named("Frotz"))),
        Exit(at=at, scene=target),
        Pin(at=at, number=1, name=named("Gnusto"), text=named("Heard.")),
    ):
        table.do(SetObject(world.shown, thing))
    table.do(ReadAloud(list(table.world.scene.fixtures)[-1]))
    table.do(campaign.ruleset.offers(table.world, table.hero, Aim(at))[0].command)
    table.do(commands["search"](table.hero))
    assert [incident.kind for incident in table.world.incidents] == ["trap", "exit", "search"]
    secrets = "Xyzzy", "Frotz", "Plugh", "Gnusto"

    master = table.received(table.master, taps=0)["pages"]
    assert all(word in master for word in ("Xyzzy", "Frotz", "Plugh", "Heard."))
    assert "Heard." in table.received(table.player, taps=0)["pages"]
    table.assert_secret(*secrets)

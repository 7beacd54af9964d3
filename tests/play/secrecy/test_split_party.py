"""Neither half of a split party receives anything of the other, also after they have met again."""

from tests.play.secrecy.received import CHANNELS
from tischrunde.i18n import Name
from tischrunde.tabletop.figures.people import AddPeople
from tischrunde.tabletop.free_rolls import RollDice
from tischrunde.tabletop.inventory.transfers import Grant
from tischrunde.tabletop.map.scenes import PrepareScene
from tischrunde.tabletop.map.sending import SendFigures


def named(word):
    return Name(word, word)


def send_to_a_new_scene(table, figure, name, size=None):
    table.do(PrepareScene(named(name), named(f"{name}text"), size))
    scene = list(table.world.scenes)[-1]
    table.do(SendFigures((figure,), scene))
    return scene


def live_it_up(table, figure, seat, word):
    """Everything that happens holds the word, followed by what it is."""
    campaign, scene = table.campaign, table.world.figures[figure].scene
    table.do(AddPeople(f"{word}person", scene=scene))
    campaign.journal.say(table.master, f"{word}speech", list(table.world.figures)[-1])
    campaign.journal.say(seat, f"{word}chat")
    table.do(RollDice(f"1d6 # {word}roll", figure), seat)
    table.do(Grant(figure, thing=f"{word}thing"))


def test_neither_half_receives_the_other(table):
    send_to_a_new_scene(table, table.friend, "Xyzzy")
    live_it_up(table, table.friend, table.other_player, "Xyzzy")
    live_it_up(table, table.hero, table.player, "Plugh")
    table.do(table.campaign.ruleset.start_fight())
    assert table.channels_with("Xyzzything", table.other_player) == set(CHANNELS)
    table.assert_secret("Xyzzy")
    foe = table.world.figures[table.foe]
    table.assert_secret("Plugh", f'"{foe.id}"', "Waiting for", seats=[table.other_player])


def test_the_log_keeps_it_after_the_reunion(table):
    send_to_a_new_scene(table, table.friend, "Xyzzy", (5, 5))
    live_it_up(table, table.friend, table.other_player, "Xyzzy")
    table.do(SendFigures((table.friend,), table.world.shown))
    words = (f"Xyzzy{what}" for what in ("text", "person", "speech", "chat", "roll"))
    table.assert_secret(*words, seats=[table.player])

"""The story so far holds no secret: not on the page, in its download, or through the API."""

from tischrunde.i18n import Name
from tischrunde.tabletop.figures.people import AddPeople
from tischrunde.tabletop.inventory.transfers import Grant
from tischrunde.tabletop.map.scenes import PrepareScene, ShowScene


def test_the_story_tells_only_what_the_seat_has_seen(table):
    def twice(text):
        return Name(text, text)

    home = table.world.shown
    table.do(PrepareScene(twice("Inn"), twice("Plainly told")))
    inn = list(table.world.scenes)[-1]
    table.do(ShowScene(inn))
    table.do(AddPeople("Xyzzy", hidden=True))
    table.do(Grant(table.hero, thing="Plugh"))
    table.campaign.undo(table.master)
    table.campaign.journal.whisper(table.master, table.other_player, "Frotz")
    table.do(ShowScene(home))
    table.do(PrepareScene(twice("Gnusto"), twice("Rezrov"), scene=inn))
    received = table.received(table.player)
    # The scene has been left, so only the story still holds its text.
    told = {channel for channel, text in received.items() if "Plainly told" in text}
    assert told == {"pages", "api", "files"}
    everything = " ".join(received.values())
    assert [w for w in ("Xyzzy", "Plugh", "Frotz", "Gnusto", "Rezrov") if w in everything] == []

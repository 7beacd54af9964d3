"""Whoever asks for a lost seat learns nothing of it until the game master agrees."""

from tests.play.secrecy.received import holds
from tischrunde.engine import evolve
from tischrunde.i18n import Name
from tischrunde.tabletop.figures.roster import WriteStory
from tischrunde.tabletop.game_master.overrides import SetHidden

WORDS = ("Xyzzy", "Plugh", "Frotz", "Gnusto", "Rezrov")


def test_the_asker_receives_the_seats_secrets_only_once_it_is_theirs(table):
    campaign, journal, lost = table.campaign, table.campaign.journal, table.player
    table.do(WriteStory(table.hero, {"biography": "Xyzzy"}), lost)
    journal.write_notes(lost, "Plugh")
    journal.whisper(table.master, lost, "Frotz")
    journal.hand_out(table.master, "Gnusto", "Gnusto", [lost])
    campaign.seating.hand_over(table.master, table.foe, lost)
    table.do(SetHidden(table.foe, True))
    renamed = evolve(table.world.figures[table.foe], name=Name("Rezrov", "Rezrov"))
    table.do(campaign.history.codec.commands["edit-figure"](table.foe, renamed))
    guest, old_link = campaign.seating.join(), campaign.seats[lost].token
    assert table.channels_with("That is mine", guest.id, taps=0) == {"pages"}

    campaign.reclaims.ask(guest.id, table.hero)
    table.assert_secret(*WORDS, old_link, seats=[guest.id])
    for seat, told in (
        (table.master, True),
        (table.other_player, False),
        (table.television, False),
    ):
        assert bool(table.channels_with("Somebody asks for", seat, taps=0)) == told

    campaign.reclaims.agree(table.master, campaign.reclaims.waiting(table.master)[0].id)
    received = " ".join(table.received(campaign.seats.with_token(guest.token).id).values())
    assert [word for word in (*WORDS, old_link) if holds(received, word)] == list(WORDS)

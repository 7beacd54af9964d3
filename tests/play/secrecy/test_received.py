"""The secrecy tests can fail: each channel shows a word to a seat that may know it."""

from tests.play.secrecy.received import CHANNELS, holds
from tischrunde.tabletop.figures.roster import WriteStory


def test_a_story_reaches_its_player_in_every_channel_and_no_other_player(table):
    table.do(WriteStory(table.friend, {"biography": "Xyzzy"}), table.other_player)
    table.campaign.journal.say(table.other_player, "Plugh")
    own = table.received(table.other_player)
    assert [channel for channel in CHANNELS if holds(own[channel], "Xyzzy")] == list(CHANNELS)
    assert holds(own["files"], "Plugh")
    table.assert_secret("Xyzzy")


def test_the_game_master_receives_it_in_every_channel(table):
    table.do(WriteStory(table.hero, {"biography": "Xyzzy"}), table.player)
    assert table.channels_with("Xyzzy", table.master) == set(CHANNELS)

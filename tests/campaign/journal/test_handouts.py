import pytest

from tischrunde.campaign.pictures import uploads
from tischrunde.i18n import Refusal


@pytest.fixture
def bob(table):
    seat = table.campaign.seating.join().id
    table.campaign.seating.claim(seat, table.figure("Ylva").id)
    return seat


def texts(table, seat):
    shown = [post.text for post in table.campaign.journal.handouts(seat)]
    assert shown == [e.post.text for e in table.campaign.chronicle(seat) if e.post]
    return shown


def test_a_kept_handout_remembers_its_readers_and_shows_them_nothing(table):
    kept = table.campaign.journal.save_handout(table.master, "Letter", "first", [table.player])
    table.campaign.journal.save_handout(
        table.master, "Letter", "second", [table.player], replacing=kept.id
    )
    table.restart()
    (stored,) = table.campaign.journal.handouts(table.master)
    assert (stored.text, [p.seat for p in stored.readers]) == ("second", [table.player])
    assert texts(table, table.player) == []


def test_saving_a_shown_handout_changes_it_in_place_for_its_readers_alone(table, bob):
    campaign, to = table.campaign, [table.player]
    shown = campaign.journal.hand_out(table.master, "Letter", "tpyo", to)
    campaign.journal.hand_out(table.master, "Map", "later")
    campaign.seating.release(table.master, table.alrik)
    campaign.journal.save_handout(table.master, "Letter", "typo", to, replacing=shown.id)
    assert (texts(table, table.player), texts(table, bob)) == (["later", "typo"], ["later"])
    campaign.journal.save_handout(
        table.master, "Letter", "typo", to, replacing=shown.id, withhold=True
    )
    assert texts(table, table.player) == ["later"]


def test_a_removed_handout_keeps_its_picture_and_comes_back_as_it_was(table, bob):
    uploads.save_picture(table.campaign, uploads.Upload("scene-1", 1, b"bytes"))
    handout = table.campaign.journal.hand_out(
        table.master, "Map", "x", [table.player], picture="scene-1"
    )
    table.campaign.journal.remove_handout(table.master, handout.id)
    table.restart()
    campaign = table.campaign
    assert "scene-1" in str(campaign.store.execute("SELECT body FROM journal").fetchall())
    assert texts(table, table.master) == texts(table, table.player) == []
    assert campaign.journal.handout_picture(table.player, handout.id) is None
    with pytest.raises(Refusal, match="Only the game master"):
        campaign.journal.removed_handouts(table.player)
    assert [post.id for post in campaign.journal.removed_handouts(table.master)] == [handout.id]
    campaign.journal.restore_handout(table.master, handout.id)
    assert (campaign.journal.handouts(table.player), texts(table, bob)) == ([handout], [])
    assert campaign.journal.handout_picture(table.player, handout.id) == b"bytes"


def test_a_kept_handout_follows_its_figure_to_another_player(table, bob):
    def readers():
        (kept,) = table.campaign.journal.handouts(table.master)
        return [person.seat for person in kept.readers]

    table.campaign.journal.save_handout(table.master, "Letter", "Trust nobody", [table.player])
    table.campaign.seating.hand_over(table.master, table.alrik, bob)
    table.restart()
    assert readers() == [bob]
    table.campaign.seating.release(table.master, table.alrik)
    assert readers() == []

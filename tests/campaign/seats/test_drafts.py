from tischrunde.campaign.seats.drafts import Drafts, Topic, drafts_by_seat

LETTER = Topic("letter", tuple[str, str])


def test_a_draft_is_its_seats_own_and_outlasts_a_restart(table):
    Drafts(table.campaign.store, table.player).put(LETTER, ("Grüße", "half an emoji \ud83d"))
    table.restart()
    store, kept = table.campaign.store, ("Grüße", "half an emoji ?")
    assert Drafts(store, table.player).get(LETTER) == kept
    assert Drafts(store, table.master).get(LETTER) is None
    assert list(drafts_by_seat(store, LETTER)) == [(table.player, kept)]
    Drafts(store, table.player).drop(LETTER)
    assert Drafts(store, table.player).get(LETTER) is None


def test_a_draft_that_no_longer_fits_counts_as_none(table):
    drafts = Drafts(table.campaign.store, table.player)
    drafts.put(Topic("letter", int), 7)
    assert drafts.get(LETTER) is None
    assert not list(drafts_by_seat(table.campaign.store, LETTER))


def test_an_unchanged_draft_is_not_written_again(table):
    store = table.campaign.store
    Drafts(store, table.player).put(LETTER, ("a", "b"))
    saves = store.saves
    Drafts(store, table.player).put(LETTER, ("a", "b"))
    Drafts(store, table.master).drop(LETTER)
    assert store.saves == saves

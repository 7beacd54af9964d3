from datetime import date

import pytest

from tischrunde.campaign import Library, Role, Seat
from tischrunde.campaign.chronicle.search import Search
from tischrunde.campaign.journal.journal import MAX_MESSAGE_LENGTH, MAX_NOTES_LENGTH
from tischrunde.campaign.pictures import uploads
from tischrunde.engine import Condition
from tischrunde.i18n import ENGLISH, GERMAN, Name, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulesets.kerr.rules.combat.actions import StandBy
from tischrunde.rulesets.kerr.rules.combat.stances import GoDown
from tischrunde.rulesets.kerr.rules.combat.turn import EndMoves
from tischrunde.tabletop.figures.conditions import SetCondition
from tischrunde.tabletop.free_rolls import RollDice
from tischrunde.web.chronicle.chat_commands import ChatMessage, ChatRoll, parse_line


@pytest.fixture(params=["kerr", "alpha"])
def group(request, tmp_path):
    library = Library(tmp_path / "data")
    campaign = library.start_skirmish(ruleset_named(request.param))
    players = [campaign.seating.join().id for _ in range(2)]
    for player in players:
        campaign.seating.claim(player, campaign.seating.free_characters(player)[0])
    yield campaign, campaign.seats.game_master.id, *players
    library.close()


def found(campaign, seat, words, say=ENGLISH):
    search = Search(campaign, seat, words, say)
    while search.advance():
        pass
    return search.found


def record(campaign, seat):
    return "".join(
        campaign.log.as_markdown(seat, day, ENGLISH) for day in campaign.log.evenings(seat)
    )


def newest(campaign, seat, count):
    entries = list(campaign.chronicle(seat))[:count]
    return [e.post.text if e.post else ENGLISH(e.lines[0].title).split()[-1] for e in entries]


def test_the_search_needs_no_accents(group):
    campaign, _master, ann, _bob = group
    campaign.journal.say(ann, "Jörg trifft René")
    assert [len(found(campaign, ann, words)) for words in ("jorg rene", "JÖRG", "jarg")] == [
        1,
        1,
        0,
    ]


def test_a_secret_is_only_in_the_log_search_and_record_of_those_it_is_for(group):
    campaign, master, ann, bob = group
    figure = campaign.seats[ann].figures[0]
    campaign.journal.say(ann, "aloud")
    campaign.journal.whisper(master, ann, "trapdoor")
    campaign.journal.whisper(ann, bob, "mutiny")
    campaign.journal.hand_out(master, "Letter", "ransom", [bob])
    campaign.journal.hand_out(master, "Map", "treasure", [])
    campaign.journal.write_notes(master, "traitor")
    campaign.submit(ann, RollDice("1d6+71", figure, "player"))
    campaign.submit(master, RollDice("1d6+72", figure, "game master"))
    campaign.submit(master, RollDice("1d6+73", None, "player"))
    for word, readers in {
        "aloud": {master, ann, bob},
        "trapdoor": {master, ann},
        "mutiny": {ann, bob},
        "ransom": {master, bob},
        "treasure": {master},
        "traitor": set(),
        "1d6+71": {master, ann},
        "1d6+72": {master},
        "1d6+73": {master},
    }.items():
        for seat in (master, ann, bob):
            assert (word in repr(list(campaign.chronicle(seat)))) == (seat in readers)
            assert bool(found(campaign, seat, word.upper())) == (seat in readers)
            assert (word in record(campaign, seat)) == (seat in readers)
    assert [campaign.journal.notes(seat) for seat in (master, ann)] == ["traitor", ""]


def test_nobody_else_waits_for_a_secret_roll_of_real_dice(group):
    campaign, master, ann, bob = group
    figure = campaign.seats[ann].figures[0]
    campaign.seating.set_preferences(ann, real_dice=True)
    campaign.submit(ann, RollDice("1d6", figure, "player"))
    assert [campaign.waiting_for(seat) for seat in (master, bob)] == [[figure], []]


def test_chat_keeps_its_place_through_undo_and_redo(group):
    campaign, master, ann, _bob = group
    campaign.journal.say(ann, "before")
    campaign.submit(master, RollDice("1d6"))
    campaign.journal.say(ann, "after")
    campaign.undo(master)
    assert newest(campaign, ann, 2) == ["after", "before"]
    campaign.redo(master)
    assert newest(campaign, ann, 3) == ["after", "1d6", "before"]


def test_chat_keeps_its_place_when_a_throw_is_corrected(table):
    campaign = table.campaign
    campaign.submit(table.player, RollDice("1d6", table.alrik))
    campaign.journal.say(table.player, "before")
    table.throw(3)
    campaign.journal.say(table.player, "after")
    campaign.corrections.correct(table.master, campaign.history.head.id, 4)
    table.restart()
    assert newest(table.campaign, table.player, 4) == ["after", "corrected", "1d6", "before"]


def test_the_search_reads_the_readers_language_and_goes_far_back(table):
    table.campaign.submit(table.master, RollDice("1d6"))
    table.throw(3)
    for number in range(120):
        table.campaign.journal.say(table.player, f"line {number}")
    assert len(found(table.campaign, table.player, "line")) == 120
    assert len(found(table.campaign, table.player, "1d6 würfelt", GERMAN)) == 1
    assert not found(table.campaign, table.player, "1d6 würfelt", ENGLISH)


def test_a_record_holds_one_evening_and_no_markup_of_users(table):
    campaign = table.campaign
    campaign.submit(table.master, RollDice("1d6"))
    table.throw(3)
    campaign.store.execute("UPDATE commits SET made = '2020-05-01 12:00:00'")
    campaign.journal.hand_out(table.master, "<b>", "![a](b)\n# c\n  - d\n1. e")
    today, earlier = campaign.log.evenings(table.player)
    text = campaign.log.as_markdown(table.player, today, ENGLISH)
    assert "**Handout: \\<b\\>**  \n!\\[a\\](b)  \n\\# c  \n\\- d  \n1\\. e\n" in text
    assert "1d6" not in text
    assert "1d6" in campaign.log.as_markdown(table.player, earlier, ENGLISH)
    assert "**" not in campaign.log.as_markdown(table.player, date(1999, 1, 1), ENGLISH)


def test_bad_posts_are_refused_and_nothing_is_lost(table):
    campaign, master, player = table.campaign, table.master, table.player
    campaign.journal.write_notes(player, "kept")
    handout = campaign.journal.hand_out(master, "Letter", "kept")
    for code, attempt in [
        ("no-text", lambda: campaign.journal.say(player, " ")),
        ("too-long", lambda: campaign.journal.say(player, "x" * (MAX_MESSAGE_LENGTH + 1))),
        ("too-long", lambda: campaign.journal.write_notes(player, "x" * (MAX_NOTES_LENGTH + 1))),
        ("no-listener", lambda: campaign.journal.whisper(player, "nobody", "x")),
        ("no-title", lambda: campaign.journal.hand_out(master, "", "x", replacing=handout.id)),
        ("forbidden", lambda: campaign.journal.say(player, "x", table.figure("Ylva").id)),
        ("forbidden", lambda: campaign.journal.hand_out(player, "x", "x")),
        ("forbidden", lambda: campaign.journal.remove_handout(player, handout.id)),
    ]:
        with pytest.raises(Refusal) as refusal:
            attempt()
        assert refusal.value.code == code
    assert campaign.journal.notes(player) == "kept"
    assert list(campaign.journal.posts(player)) == [handout]


def test_typed_lines(table):
    def read(seat, line, to=None):
        return parse_line(line, table.campaign.journal.addressees(seat), to, ENGLISH)

    master, player = table.master, table.player
    assert read(player, "Wait for 3 days") == ChatMessage("Wait for 3 days", None)
    for line in ("3W6+2", "/w 3W6+2", "/R3W6+2"):
        assert read(player, line) == ChatRoll("3W6+2", secret=False)
    assert read(player, "/g W6") == read(player, "W6", master) == ChatRoll("W6", secret=True)
    assert read(player, "/sl psst") == read(player, "psst", master) == ChatMessage("psst", master)
    assert read(master, "/f alrik: look out") == ChatMessage("look out", player)
    for line in ("/dance", "/t Nobody hello", "/t"):
        with pytest.raises(Refusal):
            read(master, line)


def test_a_handouts_picture_is_only_for_its_readers(group):
    campaign, master, ann, bob = group
    uploads.save_picture(campaign, uploads.Upload("scene-1", 1, b"bytes"))
    handout = campaign.journal.hand_out(master, "Map", "", [ann], picture="scene-1")
    assert [campaign.journal.handout_picture(s, handout.id) for s in (ann, bob)] == [b"bytes", None]


def test_the_shared_screen_writes_nothing(table):
    campaign = table.campaign
    screen = campaign.writer.save_seats(Seat(role=Role.SCREEN)).id
    for write in (campaign.journal.say, campaign.journal.write_notes):
        with pytest.raises(Refusal, match="only shows"):
            write(screen, "x")


def test_the_correction_of_a_secret_roll_is_secret(group):
    campaign, _master, ann, bob = group
    campaign.seating.set_preferences(ann, real_dice=True)
    before = list(campaign.chronicle(bob))
    campaign.submit(ann, RollDice("1d6", campaign.seats[ann].figures[0], "player"))
    campaign.corrections.correct(ann, campaign.answer(ann, campaign.asked(ann)[0].id, 3), 4)
    assert found(campaign, ann, "4 instead of 3")
    assert list(campaign.chronicle(bob)) == before


def test_a_line_without_a_title_keeps_its_place_among_the_cards_of_its_commit(table):
    """The last move of a turn also begins the next turn, which ends a condition."""
    campaign, master = table.campaign, table.master
    campaign.submit(master, SetCondition(table.alrik, Condition(Name("Wut", "Rage"), turns=0)))
    table.start_fight()
    campaign.submit(master, EndMoves())
    *others, last = campaign.ruleset.to_act(campaign.world)
    for figure in others:
        campaign.submit(master, StandBy(figure))
    campaign.submit(master, GoDown(last, "kneeling"))
    events = [entry.lines[0].event for entry in campaign.chronicle(master)]
    assert events[:3] == ["turn-begun", "condition-ended", "stance-taken"]

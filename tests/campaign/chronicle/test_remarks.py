"""“This felt wrong”: who may mark what, and what a remark outlives."""

import pytest

from tischrunde.campaign import Library
from tischrunde.campaign.chronicle import remarks
from tischrunde.campaign.chronicle.remarks import MAX_REMARK_LENGTH, stored_remarks
from tischrunde.campaign.storage.archive import read_archive, write_archive
from tischrunde.i18n import Refusal
from tischrunde.rulesets.kerr.rules.checks import MakeCheck
from tischrunde.rulesets.kerr.rules.improvising import Brawl
from tischrunde.tabletop.game_master.overrides import DictateRoll, SetSecret


def newest(table, seat=None):
    return next(table.campaign.chronicle(seat or table.player))


def check(table, total=10):
    table.campaign.submit(table.player, MakeCheck(table.alrik, "iq"))
    table.throw(total)


def mark(table, text="Too hard.", seat=None, **more):
    seat, marks = seat or table.player, table.campaign.remarks
    return marks.add(seat, marks.quote(seat, newest(table, seat)), text, **more)


def texts(table):
    return [remark.text for remark in table.campaign.remarks.own(table.player)]


def refusal(call, *arguments, **more):
    with pytest.raises(Refusal) as raised:
        call(*arguments, **more)
    return raised.value.code


def test_a_remark_keeps_the_line_in_both_languages_and_its_rule(table):
    check(table)
    remark = mark(table, "  Too hard. ")
    assert (remark.text, remark.article, remark.writer.name.en) == ("Too hard.", "checks", "Alrik")
    assert remark.wording.en.startswith("Alrik makes a check against IQ · 10 against")
    assert "Probe" in remark.wording.de
    assert table.campaign.remarks.own(table.player) == [remark]
    assert table.campaign.remarks.own(table.master) == []


def test_marking_is_no_move_and_no_line_and_wakes_no_page(table):
    check(table)
    campaign, told = table.campaign, []
    before = campaign.history.head.id, list(campaign.chronicle(table.master))
    campaign.subscribers.add(lambda: told.append(True))
    mark(table)
    assert (campaign.history.head.id, list(campaign.chronicle(table.master))) == before
    assert not told


def test_a_card_over_two_commits_is_quoted_whole_and_the_writer_picks_its_rule(table):
    table.campaign.submit(table.master, Brawl(table.alrik, table.figure("Fenja").id))
    table.throw(6, 5)
    assert "damage" in mark(table, article="damage").wording.en
    assert [r.article for r in stored_remarks(table.campaign.store)] == ["damage"]
    assert refusal(mark, table, article="riding")


def test_a_player_cannot_mark_what_only_the_game_master_reads(table):
    table.campaign.submit(table.master, DictateRoll(table.alrik, 18))
    secret, marks = newest(table, table.master), table.campaign.remarks
    assert refusal(marks.quote, table.player, secret) == "no-line"
    assert refusal(marks.add, table.player, marks.quote(table.master, secret)) == "no-line"


def test_a_line_is_quoted_as_its_marker_may_read_it(table):
    ghoul = next(f.id for f in table.campaign.world.figures.values() if f.creature)
    table.campaign.submit(table.master, SetSecret(ghoul, True))
    table.campaign.submit(table.master, MakeCheck(ghoul, "st"))
    table.throw(10)
    full, marks = newest(table, table.master), table.campaign.remarks
    assert "10 against" in marks.quote(table.master, full).wording.en
    assert "10 against" not in marks.quote(table.player, full).wording.en


def test_chat_cannot_be_marked(table):
    table.campaign.journal.say(table.player, "Hello")
    assert refusal(mark, table) == "no-line"


def test_a_line_that_is_undone_while_its_remark_is_typed_still_takes_it(table):
    check(table)
    entry, marks = newest(table), table.campaign.remarks
    quote = marks.quote(table.player, entry)
    table.campaign.undo(table.master)
    assert marks.add(table.player, quote, "Late.").wording == quote.wording
    assert refusal(marks.quote, table.player, entry) == "no-line"


def test_remarks_outlive_undo_a_restart_and_an_export(table, tmp_path):
    check(table)
    remark = mark(table, "<b>=1+1</b> \ud83d")
    check(table)
    table.campaign.undo(table.master)
    table.restart()
    assert table.campaign.remarks.own(table.player) == [remark]
    write_archive(table.campaign.store.path, tmp_path / "packed.zip")
    copy = read_archive(tmp_path / "packed.zip", tmp_path / "other")
    library = Library(copy.parent)
    assert library.campaigns[copy.stem].remarks.own(table.player) == [remark]
    library.close()


def test_a_restore_keeps_later_remarks_and_brings_no_withdrawn_one_back(table):
    check(table)
    mark(table, "Kept")
    withdrawn, key = mark(table, "Withdrawn"), table.campaign.store.path.stem
    table.library.back_up(key)
    backup = table.library.backups(key)[0]
    table.campaign.remarks.withdraw(table.player, withdrawn.id)
    mark(table, "Later")
    table.library.restore(key, backup)
    table.campaign = table.library.campaigns[key]
    assert texts(table) == ["Later", "Kept"]


def test_only_its_writer_withdraws_a_remark(table):
    check(table)
    remark, marks = mark(table), table.campaign.remarks
    chat = table.campaign.journal.say(table.player, "Hello")
    assert refusal(marks.withdraw, table.master, remark.id) == "no-remark"
    assert refusal(marks.withdraw, table.player, chat.id) == "no-remark"
    marks.withdraw(table.player, remark.id)
    assert texts(table) == []


def test_the_limits(table, monkeypatch):
    check(table)
    assert refusal(mark, table, "x" * (MAX_REMARK_LENGTH + 1)) == "too-long"
    for _number in range(remarks.MAX_REMARKS_PER_MINUTE):
        mark(table, "x" * MAX_REMARK_LENGTH)
    assert refusal(mark, table) == "too-often"
    assert mark(table, "", table.master).text == ""
    monkeypatch.setattr(remarks, "MAX_REMARKS_PER_SEAT", 1)
    assert refusal(mark, table, seat=table.master) == "too-many-remarks"

"""A remark reaches its writer and the report, and marking a line tells a player nothing new."""

import re

from tischrunde.i18n import ENGLISH
from tischrunde.playtest.data import report_data
from tischrunde.playtest.evenings import read_evenings
from tischrunde.playtest.report import make_report
from tischrunde.tabletop.figures.people import AddPeople
from tischrunde.tabletop.free_rolls import RollDice


def test_no_other_player_receives_a_remark_or_the_report(table):
    table.do(AddPeople("Xyzzy", hidden=True))
    table.do(RollDice("1d6", table.friend), table.other_player)
    remarks = table.campaign.remarks
    for seat, text in ((table.other_player, "Frotz"), (table.master, "Plugh")):
        remarks.add(seat, remarks.quote(seat, next(table.campaign.chronicle(seat))), text)
    data = report_data(make_report(read_evenings(table.campaign.store)), ENGLISH)
    assert [remark["text"] for remark in data["remarks"]] == ["Frotz", "Plugh"]
    table.assert_secret("Frotz", "Plugh", "Xyzzy", "Playtest report")


def test_flags_are_numbered_without_gaps_and_the_television_has_none(table):
    for _roll in range(3):
        table.do(RollDice("1d6", table.hero), table.player)
        table.do(RollDice("1d6", seen_by="game master"))

    def flags(seat):
        return set(re.findall(r'"remark ([^"]*)"', table.received(seat, taps=0)["pages"]))

    own = flags(table.player)
    assert len(own) >= 3
    assert own == set(map(str, range(len(own))))
    assert flags(table.television) == set()

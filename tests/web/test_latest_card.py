from tischrunde.campaign import Entry
from tischrunde.engine import Line
from tischrunde.web.table.log import latest_of

BLOW = Entry("7.0", 7, (Line(title="Ghoul attacks"), Line(verdict="Hit", pop=("alrik", "−3"))))
TURN = Entry("7.2", 7, (Line(title="Turn 2", heading=True),))


def test_a_blow_stays_on_top_of_the_initiative_that_came_with_it():
    assert latest_of([BLOW, TURN, Entry("7.3", 7, (Line(title="Initiative"),))]) is BLOW


def test_what_happens_later_replaces_it():
    later = Entry("8.0", 8, (Line(title="Initiative"),))
    assert latest_of([BLOW, TURN, later]) is later
    assert latest_of([TURN]) is None

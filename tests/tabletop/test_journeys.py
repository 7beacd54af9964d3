import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.village import Village
from tischrunde.tabletop.clock import DAY, HOUR
from tischrunde.tabletop.figures.absence import SitOut
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.inventory.light import Light
from tischrunde.tabletop.inventory.transfers import Grant
from tischrunde.tabletop.map.scenes import ShowScene
from tischrunde.tabletop.map.sending import SendFigures


@pytest.fixture(params=COMPLETE_RULE_SETS)
def village(request):
    """Both are badly hurt and have a burning torch. A has five rations, and B has one."""
    village = Village(request.param)
    for key, rations in (("A", 5), ("B", 1)):
        village.do(Grant(key, "ration", rations), Grant(key, "torch", 2), Light(key, "torch"))
        village.do(SetHealth(key, 1))
    return village


def travel(village, minutes=2 * DAY, scene="road", **named):
    return village.command("travel", minutes, scene=scene, **named)


@pytest.mark.parametrize("resting", [False, True])
@pytest.mark.parametrize("lights_out", [False, True])
def test_a_journey_is_time_and_a_scene_in_one_undo(village, resting, lights_out):
    before = village.world
    arrived = village.do(travel(village, resting=resting, lights_out=lights_out)).world
    village.campaign.undo(village.master)
    assert village.world == before
    village.do(village.command("pass-time", 2 * DAY, resting, lights_out), ShowScene("road"))
    assert village.world == arrived


def test_the_log_tells_a_journey_in_one_card_before_the_new_scene(village):
    before = len(village.log("A"))
    card, heading = village.do(travel(village, lights_out=True)).log("A")[before:]
    assert card.startswith("Journey: 2 days to Road | Arrival: Day 3, 08:00")
    assert "Runa: uses up 2 ×" in card and "no food for 1 day" in card
    assert heading == "Road"


def test_three_nights_of_eight_hours_heal_like_a_day_of_rest(village):
    village.do(travel(village, 3 * DAY, nightly_rest=8))
    assert village["A"].health == 1 + village.world.tables.rulings.rest_per_day > 1


def test_a_night_is_no_longer_than_the_journey(village):
    village.do(travel(village, 15 * HOUR, nightly_rest=8))
    assert village["A"].minutes_rested == 0
    village.do(travel(village, 2 * HOUR, "barrow", nightly_rest=8))
    assert village["A"].minutes_rested == 2 * HOUR


def test_whoever_sits_out_is_left_as_they_are(village):
    away = village.do(SitOut("B"))["B"]
    assert village.do(travel(village, resting=True))["B"] == away


def test_the_rest_of_a_split_party_stays_as_it_is_and_reads_nothing(village):
    village.do(SendFigures(("B",), "barrow"))
    pim, log = village["B"], village.log("B")
    village.do(travel(village, resting=True))
    assert (village["B"], village.log("B")) == (pim, log)
    assert (village["A"].scene, village["A"].items) == ("road", {"ration": 3})
    assert village.view("B").clock == village.world.clock == 2 * DAY + 8 * HOUR
    assert "Journey: 2 days to Road" in village.log("A")[-2]


def test_the_others_follow_in_the_same_hours(village):
    village.do(SendFigures(("B",), "barrow"), travel(village))
    village.do(village.command("move-spotlight", "barrow"), travel(village, meanwhile=True))
    assert village.world.clock == 2 * DAY + 8 * HOUR
    assert [(village[k].scene, village[k].items) for k in "AB"] == [
        ("road", {"ration": 3}),
        ("road", {}),
    ]
    told = [any("no food for 1 day" in card for card in village.log(key)) for key in "AB"]
    assert told == [False, True]


@pytest.mark.parametrize(
    ("named", "code"),
    [
        ({"minutes": 0}, "bad-span"),
        ({"minutes": 1000 * DAY}, "bad-span"),
        ({"meanwhile": True}, "bad-span"),
        ({"scene": "moon"}, "no-such-scene"),
        ({"scene": "village"}, "already-there"),
        ({"nightly_rest": 25}, "out-of-range"),
    ],
)
def test_bad_input_changes_nothing(village, named, code):
    assert village.refusal(travel(village, **named)).code == code

import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.i18n import ENGLISH
from tischrunde.rulesets.kerr.rules.character.healing import PassTime
from tischrunde.rulesets.kerr.tables import load_tables
from tischrunde.tabletop.clock import DAY, HOUR, Moment
from tischrunde.tabletop.inventory import light
from tischrunde.tabletop.inventory.light import Light, PutOut
from tischrunde.tabletop.inventory.transfers import Give


def camp(**items):
    return Arena("A B", A={"items": items}, start=False)


@pytest.mark.parametrize(
    ("minutes", "spare", "lights"),
    [
        (29, 2, {"torch": 1}),
        (30, 1, {"torch": 30}),
        (70, 0, {"torch": 20}),
        (90, 0, {}),
        (999 * DAY, 0, {}),
    ],
)
def test_torches_burn_one_after_another(minutes, spare, lights):
    own = camp(torch=3).do(Light("A", "torch"), PassTime(minutes))["A"]
    assert (own.items.get("torch", 0), own.lights) == (spare, lights)
    assert own.lit == ("torch" if lights else None)


@pytest.mark.parametrize("dousing", [(PutOut("A"), PassTime(99)), (PassTime(99, lights_out=True),)])
def test_a_torch_that_is_put_out_keeps_its_rest(dousing):
    arena = camp(torch=1).do(Light("A", "torch"), PassTime(10), *dousing, Light("A", "torch"))
    assert (arena["A"].lit, arena["A"].lights) == ("torch", {"torch": 20})


def test_oil_burns_three_hours_and_only_in_a_lamp():
    arena = camp(lamp_oil=1, oil_lamp=1).do(Light("A", "lamp_oil"), PassTime(HOUR))
    arena.do(Give("A", "B", "oil_lamp"))
    assert (arena["A"].lit, arena["A"].lights) == (None, {"lamp_oil": 2 * HOUR})
    assert arena.refused(Light("A", "lamp_oil")) == "no-lamp"


def test_a_ration_goes_each_day_however_the_time_is_cut():
    arena = camp(ration=5).do(*[PassTime(8 * HOUR)] * 6)
    assert arena["A"].items == camp(ration=5).do(PassTime(2 * DAY))["A"].items == {"ration": 3}
    assert ENGLISH(Moment(arena.world.clock)) == "Day 3, 08:00"


def test_hunger_is_a_warning_and_nothing_else():
    arena = camp(ration=1).do(PassTime(3 * DAY))
    assert "no food for 2 days" in arena.transcript()
    assert (arena["A"].items, arena.lost("A"), arena["A"].conditions) == ({}, 0, ())


def test_creatures_and_the_dead_eat_no_rations():
    food = {"items": {"ration": 1}}
    arena = Arena("A b", A=food | {"health": -1}, b=food | {"creature": True}, start=False)
    arena.do(PassTime(DAY))
    assert arena["A"].items == arena["b"].items == {"ration": 1}


def test_the_preview_is_what_happens():
    arena = camp(torch=2, ration=1).do(Light("A", "torch"))
    foreseen = list(PassTime(DAY, resting=True).effects(arena.world))
    assert arena.do(PassTime(DAY, resting=True)).events[1:] == foreseen


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (PassTime(0), "bad-span"),
        (PassTime(-5), "bad-span"),
        (PassTime(1000 * DAY), "bad-span"),
        (Light("A", "torch"), "not-owned"),
        (Light("A", "wine"), "no-fuel"),
        (PutOut("A"), "no-change"),
    ],
)
def test_bad_input_changes_nothing(command, code):
    assert camp(wine=1).refused(command) == code


def test_time_waits_for_the_fight_unless_overruled():
    arena = Arena("A . b")
    assert arena.refused(PassTime(5)) == "fighting"
    assert arena.do(PassTime(5, overrule=True)).world.clock == 8 * HOUR + 5


def test_a_group_can_add_its_own_light(tmp_path):
    path = tmp_path / "house.toml"
    rows = '[Waren.Tran]\nPreis = "1,5"\nBrenndauer = 45\n"brennt in" = "Öllampe"'
    path.write_text(f'rules = "kerr"\n{rows}', encoding="utf-8")
    good = load_tables(path).goods["tran"]
    assert (good.burns, good.burns_in) == (45, "oil_lamp")


def test_a_begun_torch_can_be_thrown_away():
    arena = camp(torch=2).do(Light("A", "torch"), light.DiscardLight("A", "torch"))
    assert (arena["A"].items, arena["A"].lights, arena["A"].lit) == ({"torch": 1}, {}, None)
    assert arena.refused(light.DiscardLight("A", "torch")) == "not-begun"

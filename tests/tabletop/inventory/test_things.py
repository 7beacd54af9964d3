from dataclasses import replace
from decimal import Decimal

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.village import Village
from tischrunde.engine import Thing, Waivable, evolve
from tischrunde.engine.thing import MAX_THINGS
from tischrunde.i18n import ENGLISH, Name
from tischrunde.rulesets.alpha.rules.character.derived import items_carried
from tischrunde.tabletop.figures.roster import AddCharacter, SetHealth
from tischrunde.tabletop.game_master.overrides import SetHidden, SetSecret
from tischrunde.tabletop.inventory.merchants import AddStock
from tischrunde.tabletop.inventory.taking import TakeTreasure
from tischrunde.tabletop.inventory.things import (
    DropThing,
    EditThing,
    TakeAwayThing,
    UseUpThing,
    WriteDownThing,
)
from tischrunde.tabletop.inventory.trade import Sell
from tischrunde.tabletop.inventory.transfers import Give, Grant, Loot
from tischrunde.tabletop.map.scenes import CopyScene

PEARLS = {"count": 3, "thing": "Pearl", "description": "Black", "worth": Decimal(20)}


@pytest.fixture(params=COMPLETE_RULE_SETS)
def village(request):
    return Village(request.param).do(Grant("A", **PEARLS, note="Cursed"))


def stacks(figure):
    return [(thing.name.en, thing.count) for thing in figure.all_things]


def test_a_split_stack_joins_again_with_description_worth_and_note(village):
    (pearls,) = village["A"].things
    village.do(Give("A", "B", count=2, thing=pearls.id), by="A")
    assert (village["A"].things, village["B"].things) == ((pearls.times(1),), (pearls.times(2),))
    village.do(DropThing("B", pearls.id, 2), by="B")
    village.do(TakeTreasure("A", thing=pearls.id, count=2), by="A")
    assert (village["A"].things, village["B"].things) == ((pearls,), ())
    assert (pearls.description.de, pearls.worth) == ("Black", 20)
    assert village.world.notes[pearls.id].en == "Cursed"
    assert village.log("B")[-4:] == [
        "Runa receives | 3 × Pearl",
        "Runa gives to Pim | 2 × Pearl",
        "Pim leaves behind | 2 × Pearl",
        "Runa takes | 2 × Pearl",
    ]


def test_namesakes_stay_apart_so_that_no_stack_betrays_a_note(village):
    village.do(Grant("A", **PEARLS), Grant("A", **PEARLS))
    assert stacks(village["A"]) == [("Pearl", 3)] * 3


def test_a_thing_is_written_down_used_up_and_taken_away(village):
    village.do(WriteDownThing("B", " Lucky \n stone ", count=3), by="B")
    village.do(UseUpThing("B", "Lucky stone"), by="B").do(TakeAwayThing("B", "Lucky stone"))
    assert stacks(village["B"]) == [("Lucky stone", 1)]
    assert village["B"].things[0].worth is None
    too_many = village.refusal(UseUpThing("B", "Lucky stone", 2), by="B")
    assert ENGLISH(too_many) == "Lucky stone: Pim has 1, not 2."
    assert village.refusal(UseUpThing("B", "Pearl"), by="B").code == "not-owned"


def test_an_edit_reaches_every_stack_and_keeps_what_it_leaves_out(village):
    village.do(Grant("A", **PEARLS | {"count": 4, "thing": "Opal"}))
    village.do(AddStock(village.pedlar, typed="torch"), Give("A", "B", thing="Opal"))
    key = village["A"].things[1].id
    village.do(DropThing("A", key), Sell("A", key, merchant=village.pedlar, overrule=True))
    village.do(EditThing(key, name="Glass", worth=Decimal(0)))
    glass = Thing(id=key, name=Name("Glass", "Glass"), description=Name("Black", "Black"))
    assert [thing for thing in village.world.things() if thing.id == key] == [glass] * 4
    assert village.refusal(EditThing("nothing")).code == "nothing-there"


def test_a_persons_things_show_once_they_are_given_or_the_person_has_fallen(village):
    jasper = village.pedlar
    before = village.do(SetSecret(jasper, False)).log()
    village.do(Grant(jasper, thing="Key"), Grant(jasper, thing="Map"))
    assert (village.log(), village.view("A").figures[jasper].things) == (before, ())
    village.do(Give(jasper, "B", thing="Key")).do(Give("A", jasper, thing="Pearl"), by="A")
    assert village.log("B")[-2:] == ["Jasper gives to Pim | Key", "Runa gives to Jasper | Pearl"]
    village.do(SetHealth(jasper, 0)).do(Loot("B", jasper), by="B")
    assert stacks(village["B"]) == [("Key", 1), ("Map", 1), ("Pearl", 1)]


def test_what_a_hidden_figure_drops_joins_the_unseen_treasure(village):
    village.do(SetHidden("A", True)).do(DropThing("A", "Pearl"), by="A")
    assert village.world.scene.treasure.things and not village.view("B").scene.laid_out
    assert "leaves behind" not in village.log("B")[-1]


def test_the_unconscious_need_leave_to_drop_a_thing(village):
    drop = DropThing("A", "Pearl")
    assert isinstance(village.do(SetHealth("A", 0)).refusal(drop, by="A"), Waivable)
    assert stacks(village.do(replace(drop, overrule=True))["A"]) == [("Pearl", 2)]


def test_copies_and_newcomers_get_things_of_their_own(village):
    village.do(Give("A", village.pedlar, thing="Pearl"), CopyScene("village"))
    village.do(AddCharacter(evolve(village["A"], name=Name("Twin", "Twin"))), by="B")
    ids = [thing.id for thing in village.world.things()]
    assert (len(ids), len(set(ids))) == (4, 3)
    assert village.world.notes[ids[2]].en == "Cursed"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"thing": " "}, "bad-name"),
        ({"thing": "x" * 121}, "bad-name"),
        ({"item": "torch", "note": "Wet"}, "bad-name"),
        ({"thing": "Key", "description": "x" * 2_001}, "too-long"),
        ({"thing": "Key", "note": "x" * 20_001}, "too-long"),
        ({"thing": "Key", "count": 0}, "out-of-range"),
        ({"thing": "Key", "worth": Decimal(-1)}, "out-of-range"),
        ({"thing": "Key", "worth": Decimal("0.000001")}, "too-fine"),
    ],
)
def test_a_bad_thing_is_refused(fields, code):
    assert Village("kerr").refusal(Grant("A", **fields)).code == code


def test_full_pockets_refuse_a_new_thing_but_not_more_of_an_old_one(village):
    pearls = village["A"].things[0]
    junk = tuple(evolve(pearls, id=str(number)) for number in range(MAX_THINGS - 1))
    world = village.world.with_figure(evolve(village["B"], things=(pearls, *junk)))
    assert WriteDownThing("B", "Key").refusal(world).code == "too-many-things"
    assert Give("A", "B", thing=pearls.id).refusal(world) is None


def test_alphas_oddments_are_things_and_each_piece_is_load():
    village = Village("alpha")
    village.do(village.command("list-oddments", "A", ("Stone", "Key", "Stone")), by="A")
    assert stacks(village["A"]) == [("Stone", 2), ("Key", 1)]
    village.do(Grant("A", thing="Letter"), Give("A", "B", thing="Stone"))
    assert (village["A"].oddments, stacks(village["B"])) == (("Key",), [("Stone", 1)])
    village.do(Give("B", "A", thing="Stone"))
    village.do(EditThing(village["A"].all_things[-1].id, description="Rusty"))
    assert sorted(stacks(village["A"])) == [("Key", 1), ("Letter", 1), ("Stone", 2)]
    assert village["A"].things[-1].description.en == "Rusty"
    assert items_carried(village.world.tables, village["A"]) == 4

from decimal import Decimal

import pytest

from tischrunde.rulesets.alpha.rules.character.between_fights import ListOddments
from tischrunde.tabletop.figures.people import AddPeople
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.game_master.overrides import SetSecret
from tischrunde.tabletop.inventory.things import UseUpThing
from tischrunde.tabletop.inventory.transfers import Give, Grant
from tischrunde.tabletop.inventory.treasure import AddTreasure, LayOutTreasure


def test_unseen_treasure_other_peoples_things_and_notes_reach_no_player(table):
    table.do(AddPeople("Odila, Mirko"))
    (odila, mirko), scene = list(table.world.figures)[-2:], table.world.shown
    for command in (
        Grant(table.hero, thing="Letter", description="Plainwords", note="Xyzzyforged"),
        AddTreasure(scene, thing="Plainpearl", note="Xyzzycursed"),
        LayOutTreasure(scene),
        AddTreasure(scene, money=Decimal(48271), thing="Xyzzycrown", description="Xyzzygold"),
        SetSecret(odila, False),
        SetSecret(mirko, False),
        Grant(odila, count=3, thing="Xyzzykey"),
        Give(odila, mirko, thing="Xyzzykey"),
        UseUpThing(odila, "Xyzzykey"),
        Grant(table.foe, thing="Xyzzymap"),
        SetSecret(table.foe, True),
        SetHealth(table.foe, 0),
    ):
        table.do(command)
    received = table.received(table.player)
    assert [name for name, text in received.items() if "Plainwords" not in text] == []
    assert "Plainpearl" in received["pages"]
    assert "api" in table.channels_with("Xyzzycursed", table.master, taps=0)
    table.assert_secret("Xyzzy", '"48271"', "48,271")


@pytest.mark.parametrize("table", ["alpha"], indirect=True)
def test_other_peoples_oddments_reach_no_player(table):
    table.do(SetSecret(table.foe, False))
    table.do(ListOddments(table.foe, ("Xyzzykey",)))
    assert "api" in table.channels_with("Xyzzykey", table.master, taps=0)
    table.assert_secret("Xyzzy")

"""What is in a container."""

from decimal import Decimal

from tests.tabletop.objects.vault import LOOT, RING, KerrVault, in_both
from tischrunde.engine import Pile, Runner
from tischrunde.i18n import ENGLISH
from tischrunde.tabletop.inventory.piles import carried_by
from tischrunde.tabletop.inventory.things import EditThing
from tischrunde.tabletop.objects.contents import Portion
from tischrunde.tabletop.objects.fresh import fresh_scene


@in_both
def test_a_chest_is_opened_and_emptied_in_two_proposals(vault):
    room = vault("A . . 1").with_chest("1")
    before = carried_by(room["A"])
    assert not room.view.scene.objects["chest"].contents
    assert room.refused(vault.commands.TakeOut("A", "chest", path=room.line("A", 2))) == "not-open"
    room.play("Walk there and open", "chest")
    label, offer = next(iter(room.tap_object("chest").items()))
    assert label == "Take all" and "Signet ring" in ENGLISH(offer.detail)
    room.do(offer.command)
    assert carried_by(room["A"]) == before + LOOT and not room.object("chest").contents
    assert room.world.scene.unplayed["chest"].contents == LOOT


@in_both
def test_a_portion_is_taken_and_put_back(vault):
    room = vault("A 1").with_chest("1", open=True).play("Take: Signet ring", "chest")
    assert room["A"].things == (RING,)
    assert room.read_by_player() == "A takes | Signet ring | Chest"
    room.play("Put in: Signet ring", "chest")
    assert room.object("chest").contents == LOOT and not room["A"].things
    room.do(vault.commands.TakeOut("A", "chest", Portion(money=Decimal(15))))
    assert room.object("chest").contents.money == 25
    for command in (vault.commands.TakeOut, vault.commands.PutIn):
        assert room.refused(command("A", "chest", Portion("torch", count=3))) == "nothing-there"


@in_both
def test_contents_that_are_laid_out_lie_there_for_all(vault):
    room = vault("A 1").with_chest("1", open=True).play("Lay out for all", "chest")
    scene = room.world.scene
    assert (scene.laid_out, scene.treasure, room.object("chest").contents) == (LOOT, Pile(), Pile())
    fresh = fresh_scene(scene)
    assert not (fresh.laid_out or fresh.treasure) and fresh.objects["chest"].contents == LOOT


def test_no_hand_reaches_a_chest_through_a_wall():
    room = KerrVault("A|1").with_chest("1", open=True)
    assert room.tap_object("chest")["Take all"].refusal.code == "beyond-reach"


def test_the_game_master_renames_a_thing_in_a_chest():
    room = KerrVault("A 1").with_chest("1").do(EditThing("ring", name="Copper ring"))
    assert room.object("chest").contents.things[0].name.en == "Copper ring"


def test_an_unknown_ware_shows_only_once_its_chest_is_open():
    room = KerrVault("A 1").with_chest("1", contents=Pile({"club": 1}))
    tables = room.world.tables
    weapons = {
        **tables.weapons,
        "club": tables.weapons["club"].model_copy(update={"unknown": True}),
    }
    room.runner = Runner(room.world.replace(tables=tables.model_copy(update={"weapons": weapons})))
    assert "club" not in room.view.tables.weapons
    assert ENGLISH(room.play("Open", "chest").tap_object("chest")["Take all"].detail) == "Club"

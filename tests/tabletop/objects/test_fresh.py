"""Copying a played dungeon, fresh or as it is."""

import re
from decimal import Decimal

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.objects.building_site import IN_THE_HALL, Site, at
from tischrunde.engine import Attitude, Pile, Thing, evolve
from tischrunde.engine.objects import Container, Exit, Trap
from tischrunde.hexes import Hex
from tischrunde.i18n import Name
from tischrunde.tabletop.adventures.gathering import gathered
from tischrunde.tabletop.figures.roster import RemoveFigure, SetHealth
from tischrunde.tabletop.inventory.merchants import AddStock, ChangeStock, SetStall
from tischrunde.tabletop.inventory.things import EditThing
from tischrunde.tabletop.inventory.treasure import AddTreasure, HideTreasure, LayOutTreasure
from tischrunde.tabletop.map.placement import Place
from tischrunde.tabletop.map.scenes import CopyScene, ShowScene, Station, figures_in
from tischrunde.tabletop.notes import SetNote
from tischrunde.tabletop.objects.building import AddContents, SetObject
from tischrunde.tabletop.objects.fresh import fresh_scene, was_played

LAIR = Hex.at(14, 4)
HOARD = Pile(things=(Thing(name=Name("Ring", "Ring")),), money=Decimal(40))


class Played(Site):
    """The party has been through: the door is open, the chest empty and the dweller dead."""

    def __init__(self, rules):
        super().__init__(rules)
        tables = self.world.tables
        self.door = self.add_door(at(9.25, 6))
        self.chest = self.add(Container(at=IN_THE_HALL, contents=HOARD))
        self.add(Trap(at=Hex.at(12, 8)))
        self.add(Exit(at=Hex.at(10, 8), scene=self.id))
        dweller = self.campaign.ruleset.creature(tables, next(iter(tables.creatures)))
        self.do(Station(self.id, LAIR, evolve(dweller, unaware=True)))
        self.dweller = list(self.world.figures.values())[-1]
        self.do(
            SetNote(self.door.id, "Creaks"), SetNote(self.chest.contents.things[0].id, "Cursed")
        )
        self.do(AddTreasure(self.id, money=Decimal(7)))
        self.prepared = self.scene
        assert not was_played(self.world, self.id)

        self.do(ShowScene(self.id), Place("A", Hex.at(9, 6)))
        self.do(self.command("open", "A", self.door.id), Place("A", Hex.at(11, 6)))
        self.do(
            self.command("open", "A", self.chest.id), self.command("take-out", "A", self.chest.id)
        )
        self.do(self.command("set-unaware", self.dweller.id, False), self.command("start-fight"))
        self.do(Place(self.dweller.id, Hex.at(13, 7)), SetHealth(self.dweller.id, -20))
        self.do(
            LayOutTreasure(self.id),
            self.command("take-treasure", "A", money=Decimal(7), overrule=True),
        )


@pytest.fixture(params=COMPLETE_RULE_SETS)
def played(request):
    return Played(request.param)


def by_kind(scene):
    return {found.kind: found for found in scene.objects.values()}


def test_a_fresh_scene_is_the_one_that_was_prepared(played):
    assert was_played(played.world, played.id) and played.scene != played.prepared
    assert fresh_scene(played.scene) == played.prepared


@pytest.mark.parametrize("removed", [False, True])
def test_a_fresh_copy_has_its_creatures_back_at_their_posts(played, removed):
    played.do(*[RemoveFigure(played.dweller.id)] * removed, CopyScene(played.id, fresh=True))
    (twin,) = figures_in(played.world, played.newest_scene.id)
    assert evolve(twin, id=played.dweller.id, scene=played.id) == played.dweller


@pytest.mark.parametrize("fresh", [False, True])
def test_a_copy_has_objects_and_notes_of_its_own(played, fresh):
    played.do(CopyScene(played.id, fresh=fresh))
    copy, notes = played.newest_scene, played.world.notes
    assert copy.objects.keys().isdisjoint(played.scene.objects)
    assert by_kind(copy)["door"].open is not fresh
    assert notes[by_kind(copy)["door"].id].en == "Creaks"
    assert by_kind(copy)["exit"].scene == copy.id
    (ring,) = by_kind(fresh_scene(copy))["container"].contents.things
    assert ring.id != played.chest.contents.things[0].id and notes[ring.id].en == "Cursed"


def test_a_copy_of_a_played_copy_can_still_be_fresh(played):
    played.do(CopyScene(played.id))
    played.do(CopyScene(played.newest_scene.id, fresh=True))
    (twin,) = figures_in(played.world, played.newest_scene.id)
    assert (twin.at, twin.health, twin.unaware) == (LAIR, twin.max_health, True)


def test_edits_to_a_played_object_last_into_a_fresh_copy(played):
    iron = Name("Eisentür", "Iron door")
    played.do(SetObject(played.id, evolve(played.scene.objects[played.door.id], name=iron)))
    played.do(AddContents(object=played.chest.id, money=Decimal(2)))
    fresh = by_kind(fresh_scene(played.scene))
    assert fresh["door"] == evolve(played.door, name=iron)
    assert fresh["container"].contents.money == 42


def test_an_open_door_that_is_edited_to_be_broken_is_open_in_a_fresh_copy(played):
    played.do(SetObject(played.id, evolve(played.scene.objects[played.door.id], strength=0)))
    assert by_kind(fresh_scene(played.scene))["door"].open


def test_treasure_that_was_hidden_again_is_not_doubled():
    site = Site("kerr")
    site.do(AddTreasure(site.id, money=Decimal(7)), ShowScene(site.id))
    site.do(LayOutTreasure(site.id), HideTreasure(site.id), LayOutTreasure(site.id))
    fresh = fresh_scene(site.scene)
    assert (fresh.treasure.money, fresh.laid_out) == (7, Pile())


def test_villagers_who_came_to_blows_are_peaceful_in_a_fresh_copy():
    site = Site("kerr")
    site.do(site.command("come-to-blows", (site.pedlar,)), CopyScene("village", fresh=True))
    (twin,) = figures_in(site.world, site.newest_scene.id)
    assert site.world.attitude(twin.side) is Attitude.NEUTRAL
    assert site.newest_scene.board is None and twin.at is None


def test_a_snapshot_keeps_the_creatures_as_they_were(played):
    codec = played.campaign.history.codec
    assert codec.read_world(codec.write_world(played.world)) == played.world


def test_no_player_learns_how_a_scene_was_prepared(played):
    view = played.view("A")
    assert played.world.unplayed and played.scene.unplayed and played.scene.treasure_found
    assert not (view.unplayed or view.scene.unplayed or view.scene.treasure_found)


def test_a_thing_that_was_edited_after_it_was_taken_is_edited_in_a_fresh_copy_too(played):
    played.do(EditThing(played.chest.contents.things[0].id, "Crown"))
    (thing,) = by_kind(fresh_scene(played.scene))["container"].contents.things
    assert thing.name.en == "Crown"


def test_the_ids_in_a_copy_leave_no_gap_for_a_hidden_object(played):
    played.do(CopyScene(played.id, fresh=True))
    numbers = {
        k: int(re.findall(r"\d+", o.id)[-1]) for k, o in by_kind(played.newest_scene).items()
    }
    assert max(numbers, key=numbers.get) == "trap"


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_a_merchant_is_stocked_as_before_the_first_deal_with_later_edits(rules):
    site = Site(rules)
    site.do(AddStock(site.pedlar, typed="2 Comb (3), Bell (5)"))
    (comb, _bell), purse = site.stall.stock, site.stall.purse
    site.do(site.command("buy", "A", comb, 2, merchant=site.pedlar), by="A")
    assert was_played(site.world, "village") and not site.view("A").unplayed_stalls
    site.do(ChangeStock(site.pedlar, comb, price=Decimal(4)), EditThing(comb, "Gold comb"))
    site.do(SetStall(site.pedlar, percent=150), CopyScene("village", fresh=True))
    (twin,) = figures_in(site.world, site.newest_scene.id)
    (saved,) = gathered(site.world, Name("Dorf", "Village"), ["village"]).stalls.values()
    for stall in site.world.stalls[twin.id], saved:
        stock = [(entry.thing.name.en, entry.count, entry.price) for entry in stall.stock.values()]
        assert stock == [("Gold comb", 2, 4), ("Bell", 1, 5)]
        assert (stall.purse, stall.percent) == (purse, 150)
    assert (site.stall.stock[comb].count, site.stall.purse) == (0, purse + 6)

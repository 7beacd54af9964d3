"""Bringing an adventure file into a campaign that is under way."""

from contextlib import closing
from decimal import Decimal

import pytest

from tests.campaign.adventures.sample import arrival_of, bring_in, sample
from tests.tabletop.village import Village
from tischrunde.board import Material, Terrain
from tischrunde.campaign import Campaign, Library
from tischrunde.campaign.adventures.importing import bring, start_adventure
from tischrunde.campaign.adventures.package import Package
from tischrunde.engine import PARTY, Attitude
from tischrunde.hexes import Hex
from tischrunde.i18n import GERMAN, Name, Refusal
from tischrunde.rulebook import with_house_rules
from tischrunde.rulebook.tables.changes import changes_between
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.game_master.sides import MAX_SIDES, NameSide
from tischrunde.tabletop.notes import SetNote
from tischrunde.tabletop.random_tables.editing import SetRandomTable


def at(column, row):
    return Hex.at(column - 1, row - 1)


def named(entries, name):
    (found,) = (entry for entry in entries.values() if entry.name and entry.name.en == name)
    return found


def titles(village):
    return [handout.title for handout in village.campaign.journal.handouts(village.master)]


def house_rule(village, **sections):
    tables = village.world.tables
    changed = with_house_rules(tables, sections, "ours", village.campaign.ruleset.id)
    village.do(ChangeRules(changes_between(tables, changed)))


def test_the_map_is_dug_as_on_squared_paper(village, rules):
    bring_in(village.campaign, sample(rules))
    vault = named(village.world.scenes, "Xvault")
    board, (bars, secret, inner) = vault.map, vault.map.doors
    floor = {(c, r) for c in range(1, 8) for r in range(1, 6) if board.terrain(at(c, r)) != "wall"}
    assert floor == {(c, r) for c in (2, 3, 4, 5) for r in (2, 3, 4, 5)} | {(6, 3), (7, 3)}
    assert [board.terrain(at(*place)) for place in ((11, 5), (12, 2), (3, 9), (11, 4))] == [
        *(Terrain.WALL, Terrain.WALL, Terrain.WATER, Terrain.OPEN)
    ]
    assert not board.adjacent(at(5, 3), at(6, 3)) and board.sees(at(5, 3), at(7, 3))
    assert not board.adjacent(at(3, 5), at(3, 6)) and secret.secret
    assert (bars.locked, bars.material, bars.strength) == (True, Material.METAL, 25)
    assert not board.adjacent(at(2, 3), at(2, 4))
    assert inner.open and board.adjacent(at(3, 3), at(3, 4)), "The door has cut its gap."
    assert vault.dark and all(map(vault.fog.covers, board.hexes))


def test_people_come_with_their_values_sides_stock_and_notes(village, rules):
    bring_in(village.campaign, sample(rules))
    world = village.world
    grub, queen, host, rider = (
        named(world.figures, name) for name in ("Grub 2", "Xqueen", "Xodila", "Xrider")
    )
    assert (grub.at, grub.facing, grub.unaware, grub.max_health) == (at(12, 5), 1, True, 6)
    assert (queen.breed, queen.health, queen.hidden, queen.darkvision) == ("grub", 30, True, True)
    assert queen.weapon and queen.natural_attack == grub.natural_attack
    assert world.notes[queen.things[0].id].en == "Xswallowed"
    assert village.campaign.store.picture(queen.portrait)
    attitudes = [world.attitude(figure.side) for figure in (grub, host, rider)]
    assert attitudes == [Attitude.HOSTILE, Attitude.NEUTRAL, Attitude.ALLIED]
    assert host.side == village[village.pedlar].side, "The campaign has bystanders already."
    assert (host.secret, host.role.en, host.money, world.notes[host.id].en) == (
        *(True, "Xhost", 12, "Xlies"),
    )
    torches, poison = world.stalls[host.id].stock.values()
    assert (torches.count, poison.on_show, world.notes[poison.thing.id].en) == (6, False, "Xchalk")
    assert rider.at and world.mount_of(rider.id).at == rider.at
    assert world.notes["goods.moonstone"].en == "It glows near Xrownote."


def test_nothing_that_players_have_changes(village, rules):
    view, log = village.view("A"), village.log("A")
    bring_in(village.campaign, sample(rules))
    assert village.view("A").replace(tables=view.tables) == view
    assert "moonstone" not in village.view("A").tables.wares
    assert village.log("A") == log
    assert village.campaign.journal.handouts(village.seats["A"]) == []


def test_one_undo_takes_it_all_back_and_a_redo_brings_it_again(village, rules):
    campaign, before = village.campaign, village.world
    bring_in(campaign, sample(rules), characters=True)
    after = village.world
    assert titles(village) == ["Xletter"]
    campaign.undo(village.master)
    assert village.world == before and titles(village) == []
    assert list(campaign.journal.posts(village.master)) == []
    campaign.redo(village.master)
    assert village.world == after == Campaign(campaign.store).world
    assert titles(village) == ["Xletter"]
    campaign.undo(village.master)
    bring_in(campaign, sample(rules))
    assert titles(village) == ["Xletter"]


def test_a_handout_that_players_have_read_outlasts_the_undo(village, rules):
    bring_in(village.campaign, sample(rules))
    journal = village.campaign.journal
    (kept,) = journal.handouts(village.master)
    journal.hand_out(village.master, kept.title, kept.text, replacing=kept.id)
    village.campaign.undo(village.master)
    assert [handout.title for handout in journal.handouts(village.seats["A"])] == ["Xletter"]


def test_it_comes_twice_with_its_own_ids_and_exits(village, rules):
    bring_in(village.campaign, sample(rules), characters=True)
    first = village.world
    bring_in(village.campaign, sample(rules), characters=True)
    world = village.world
    vault, inn = (named(world.scenes, name) for name in ("Xvault (2)", "Xinn (2)"))
    assert [way.scene for way in vault.fixtures.values() if way.kind == "exit"] == [
        inn.id,
        vault.id,
    ]
    assert all(world.scenes[key] == scene for key, scene in first.scenes.items())
    things = [thing.id for thing in world.things()]
    objects = [key for scene in world.scenes.values() for key in scene.objects]
    assert len({*things, *objects}) == len(things) + len(objects)
    assert (world.sides, world.random_tables) == (first.sides, first.random_tables)
    assert titles(village) == ["Xletter"]
    assert named(world.figures, "Wendel 2").side == PARTY


def test_our_own_table_and_note_stay(village, rules):
    house_rule(village, goods={"Moonstone": {"price": 40, "unknown": True}})
    village.do(SetRandomTable("1 Rain\n2 Sun", "omens"), SetNote("goods.moonstone", "Mine"))
    bring_in(village.campaign, sample(rules))
    ours, theirs = village.world.random_tables.values()
    assert (ours.rows[0].text.en, theirs.name.en) == ("Rain", "Omens (2)")
    assert theirs.rows[0].text == Name("Stille", "Xsilence")
    assert village.world.notes["goods.moonstone"].en == "Mine"


def test_without_room_for_its_sides_it_uses_ours(village, rules):
    while len(village.world.sides) < MAX_SIDES - 1:
        village.do(NameSide(f"Band {len(village.world.sides)}"))
    bring_in(village.campaign, sample(rules))
    world = village.world
    assert len(world.sides) == MAX_SIDES
    assert world.sides[named(world.figures, "Xrider").side].en == "Xwatch"
    assert world.attitude(named(world.figures, "Xqueen").side) is Attitude.HOSTILE


@pytest.mark.parametrize(("keep_ours", "price", "weight"), [(True, 9, 2), (False, 40, None)])
def test_a_clash_of_house_rules_is_named_and_settled_by_choice(
    village, rules, keep_ours, price, weight
):
    ours = {"price": 9, "weight_kg": 2, "unknown": True}
    house_rule(village, goods={"Moonstone": ours, "Torch": {"price": 77}})
    data = sample(rules, "[house_rules]", "[house_rules]\ngoods.Torch.weight_kg = 3")
    before, arrival = village.world, arrival_of(village.campaign, data, keep_ours=keep_ours)
    assert village.world == before
    assert {c.path for c in arrival.rules.clashing} == {
        *("goods.moonstone.price", "goods.moonstone.weight_kg")
    }
    bring(village.campaign, village.master, arrival)
    stone, torch = (village.world.tables.goods[key] for key in ("moonstone", "torch"))
    assert (stone.price, stone.weight_kg) == (price, weight)
    assert (torch.price, torch.weight_kg) == (77, 3)


def test_a_row_that_we_have_under_one_of_its_names_is_the_same_row(village, rules):
    house_rule(village, goods={"Mondstein": {"price": 9}})
    both = 'goods.Moonstone = { name = { de = "Mondstein", en = "Moonstone" },'
    bring_in(village.campaign, sample(rules, "goods.Moonstone = {", both))
    coffer = named(named(village.world.scenes, "Xvault").fixtures, "Xcoffer")
    assert coffer.contents.items == {"mondstein": 2}
    assert village.world.tables.goods["mondstein"].price == Decimal(9)


def test_a_preview_that_the_rules_have_overtaken_is_refused(village, rules):
    arrival = arrival_of(village.campaign, sample(rules))
    house_rule(village, goods={"Moonstone": {"price": 9}})
    with pytest.raises(Refusal, match="changed in the meantime"):
        bring(village.campaign, village.master, arrival)
    assert titles(village) == []


def test_no_player_brings_one_in():
    village = Village("kerr")
    arrival = arrival_of(village.campaign, sample("kerr"))
    with pytest.raises(Refusal) as refused:
        bring(village.campaign, village.seats["A"], arrival)
    assert refused.value.code == "forbidden"
    assert village.campaign.store.execute("SELECT count(*) FROM pictures").fetchone() == (0,)


def test_a_campaign_begins_with_it(tmp_path, rules):
    with closing(Library(tmp_path)) as library:
        campaign = start_adventure(library, Package.uploaded(sample(rules), "vault.zip"), GERMAN)
        master, player = campaign.seats.game_master.id, campaign.seating.join().id
        assert (campaign.name.de, campaign.world.scene.name.en) == ("Die Gruft", "Xinn")
        (hero,) = campaign.seating.free_characters(player)
        campaign.seating.claim(player, hero)
        view = campaign.view(player)
        assert view.figures[hero].scene == view.shown
        assert view.figures[hero].story == {"motives": "Schulden"}
        assert view.figures[hero].things[0].name == Name("Laute", "Lute")
        (letter,) = campaign.journal.handouts(master)
        assert letter.text == "Kommt bald." and campaign.journal.handout_picture(master, letter.id)
        with pytest.raises(Refusal):
            campaign.undo(master)

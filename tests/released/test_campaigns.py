"""Every frozen campaign and file opens, holds what it held, and plays on."""

import json
import lzma
import random
import sqlite3
from contextlib import closing

import pytest

from tests.play.random_play import RandomPlayer, worded
from tests.released.facts import HERE, TORCH, campaign_facts, figure_facts, read_json
from tischrunde.campaign import Campaign
from tischrunde.campaign.storage.archive import read_archive
from tischrunde.campaign.storage.store import Store
from tischrunde.engine import PARTY, Attitude
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import read_toml
from tischrunde.tabletop.setup import TablesSet

FROZEN = [archive.with_suffix("") for archive in sorted(HERE.glob("format-*/*.zip"))]
each_frozen = pytest.mark.parametrize("frozen", FROZEN, ids=lambda p: f"{p.parent.name}-{p.name}")


def thawed(frozen, folder, *statements):
    path = folder / f"{frozen.parent.name}-{frozen.name}.tischrunde"
    path.write_bytes(lzma.decompress(frozen.with_suffix(".tischrunde.xz").read_bytes()))
    with closing(sqlite3.connect(path)) as db, db:
        for statement in statements:
            db.execute(statement)
    return path


@pytest.fixture
def opened():
    stores = []

    def campaign_in(path):
        stores.append(Store(path))
        return Campaign(stores[-1], random.Random(1))

    yield campaign_in
    for store in stores:
        store.close()


def facts_of(frozen):
    return read_json(frozen.with_suffix(".json"))


@each_frozen
def test_the_file_folds_from_its_first_event_is_told_and_plays_on(frozen, tmp_path, opened):
    path = thawed(frozen, tmp_path, "DELETE FROM snapshots")
    campaign = opened(path)
    assert campaign_facts(campaign) == facts_of(frozen)["campaign"]
    for seat in campaign.seats:
        told = worded(*(line for entry in campaign.chronicle(seat.id) for line in entry.lines))
        assert len(told) > 200

    player, head = RandomPlayer(campaign, random.Random(1)), campaign.history.head.id
    campaign.redo(player.seat)
    assert campaign.world.figures["f1"].health == 1
    campaign.undo(player.seat)
    for _ in range(10):
        player.step()
    assert campaign.history.head.id == head + 12
    assert opened(path).world == campaign.world


@each_frozen
def test_the_file_opens_with_its_snapshot_and_its_links(frozen, tmp_path, opened):
    campaign = opened(thawed(frozen, tmp_path))
    assert campaign_facts(campaign) == facts_of(frozen)["campaign"]
    assert campaign.seats.with_token("frozen-0").is_game_master


@each_frozen
def test_the_archive_imports(frozen, tmp_path, opened):
    campaign = opened(read_archive(frozen.with_suffix(".zip"), tmp_path))
    assert campaign_facts(campaign) == facts_of(frozen)["campaign"]


@each_frozen
def test_the_character_and_the_house_rules_read(frozen):
    ruleset, facts = ruleset_named(frozen.name), facts_of(frozen)
    tables = ruleset.load_tables(frozen.with_name(f"{frozen.name}-house-rules.toml"))
    assert [str(tables.wares["torch"].price), tables.layer(TORCH)] == facts["campaign"]["torch"]
    document = read_toml(frozen.with_name(f"{frozen.name}-character.toml"))
    figure = ruleset.read_character(document, ruleset.load_tables(), "frozen")
    assert figure_facts(figure) == facts["character"]


@pytest.mark.parametrize("folder", sorted(HERE.glob("format-*")), ids=lambda folder: folder.name)
def test_every_kind_that_a_format_lists_is_in_one_of_its_campaigns(folder, tmp_path):
    held = set()
    for frozen in (frozen for frozen in FROZEN if frozen.parent == folder):
        with closing(sqlite3.connect(thawed(frozen, tmp_path))) as db:
            bodies = [json.loads(body) for (body,) in db.execute("SELECT body FROM commits")]
        for step in (step for body in bodies for step in body["steps"]):
            held |= {f"event {event['kind']}" for event in step["events"]}
            held |= {f"command {step['command']['kind']}"} if step["command"] else set()
    listed = {name.partition(" ")[2] for name in read_json(folder / "shapes.json")["records"]}
    assert sorted(listed - held) == [], "Freeze them: see docs/formats.md."


@pytest.mark.parametrize("rules", ["kerr", "alpha"])
def test_the_first_format_keeps_its_shop_and_gains_people_and_a_horse(rules, tmp_path, opened):
    campaign = opened(thawed(HERE / "format-1" / rules, tmp_path))
    master, commands = campaign.seats.game_master.id, campaign.history.codec.commands
    assert all(scene.shop_open for scene in campaign.world.scenes.values())
    for command in (
        *(commands["add-people"]("Odila", attitude) for attitude in Attitude),
        commands["add-creatures"]("horse", side=PARTY),
    ):
        campaign.submit(master, command)
    world = campaign.world
    *people, horse = list(world.figures.values())[-4:]
    assert [world.attitude(person.side) for person in people] == list(Attitude)
    assert horse.carries(world.tables)
    assert world.tables.layer("creatures.horse") == world.tables.built_in().layer("creatures.horse")


def without_in_tables(path):
    """The campaign as a release would have stored it whose tables lacked this."""
    events = "json_each(body, '$.steps[0].events')"
    place = f"SELECT fullkey FROM {events} WHERE json_extract(value, '$.kind') = 'tables-set'"
    remove = f"json_remove(body, ({place}) || '.tables.{path}')"
    return f"UPDATE commits SET body = {remove} WHERE id = 1", "DELETE FROM snapshots"


def test_a_column_that_tables_gain_takes_its_default(tmp_path, opened):
    path = thawed(HERE / "format-1/kerr", tmp_path, *without_in_tables("goods.torch.aliases"))
    assert opened(path).world.tables.goods["torch"].aliases == ()


def test_a_table_that_tables_gain_comes_from_an_upgrade(tmp_path, opened, monkeypatch):
    built_in = ruleset_named("kerr").load_tables()

    def upgrade(data, version):
        added = built_in.model_dump(mode="json")["ambiences"]
        return {"tables": {"ambiences": added, **data["tables"]}}

    monkeypatch.setattr(TablesSet, "version", TablesSet.version + 1)
    monkeypatch.setattr(TablesSet, "upgrade", upgrade)
    path = thawed(HERE / "format-1/kerr", tmp_path, *without_in_tables("ambiences"))
    assert opened(path).world.tables.ambiences == built_in.ambiences

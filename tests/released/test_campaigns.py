"""Every frozen campaign and file opens, holds what it held, and plays on."""

import lzma
import random
import sqlite3
from contextlib import closing

import pytest

from tests.play.random_play import RandomPlayer, worded
from tests.released.facts import HERE, TORCH, campaign_facts, figure_facts, read_json
from tests.released.long_game import kinds_in
from tischrunde.campaign import Campaign
from tischrunde.campaign.storage.archive import read_archive
from tischrunde.campaign.storage.store import Store
from tischrunde.engine.codec import Codec
from tischrunde.registry import RULE_SETS, ruleset_named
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


def test_every_kind_of_event_and_command_is_frozen(tmp_path, opened):
    held = set()
    for frozen in FROZEN:
        history = opened(thawed(frozen, tmp_path)).history
        known = {f"event {k}": r for k, r in history.codec.events.items()}
        known |= {f"command {k}": r for k, r in history.codec.commands.items()}
        held |= {known[kind] for kind in kinds_in(history.backwards())}
    codecs = [Codec(ruleset_named(rules)) for rules in RULE_SETS]
    every = {kind for c in codecs for kind in (*c.events.values(), *c.commands.values())}
    assert sorted(kind.kind for kind in every - held) == [], "Freeze them: see docs/formats.md."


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

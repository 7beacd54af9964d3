"""The changes that a later release may make to the code, tried on the frozen format 1."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from typing import Annotated

import pytest
from pydantic import Field, TypeAdapter

from tests.play.random_play import worded
from tests.released import shapes
from tests.released.facts import HERE, campaign_facts
from tests.released.test_campaigns import facts_of, thawed
from tischrunde.campaign import Campaign, Library
from tischrunde.campaign.chronicle.search import Search
from tischrunde.campaign.seats.drafts import Topic
from tischrunde.campaign.storage.archive import read_archive, write_archive
from tischrunde.campaign.storage.store import Store
from tischrunde.engine import Event, Figure, codec
from tischrunde.engine.figure import Condition
from tischrunde.engine.records import Cancelled, Command
from tischrunde.i18n import GERMAN, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulebook.tables.rows import Model, Row
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.setup import SideNamed
from tischrunde.upgrades import upgraded_by

FROZEN = HERE / "format-1/kerr"
FACTS = facts_of(FROZEN)["campaign"]
NO_SNAPSHOT = "DELETE FROM snapshots"


@pytest.fixture
def open_frozen(tmp_path):
    """Opens the frozen campaign in a library, after these SQL statements."""
    libraries = []

    def open_library(*statements):
        key = thawed(FROZEN, tmp_path, *statements).stem
        libraries.append(library := Library(tmp_path))
        return library, key

    yield open_library
    for library in libraries:
        library.close()


@pytest.fixture
def drop_commands(monkeypatch):
    """Takes the commands that a function picks out of the code."""

    def drop(picked):
        found = codec.records_in
        monkeypatch.setattr(
            codec,
            "records_in",
            lambda *where: [r for r in found(*where) if not (issubclass(r, Command) and picked(r))],
        )

    return drop


@pytest.fixture
def add_upgrade(monkeypatch):
    """Decorates a class of the program for one test."""

    def add(cls, step):
        monkeypatch.setattr(cls, "__upgrades__", (), raising=False)
        monkeypatch.setattr(cls, "__get_pydantic_core_schema__", None, raising=False)
        upgraded_by(step)(cls)
        codec._adapter.cache_clear()

    yield add
    codec._adapter.cache_clear()
    codec._schema_hash.cache_clear()


def log_of(campaign):
    entries = campaign.chronicle(campaign.seats.game_master.id)
    return worded(*(line for entry in entries for line in entry.lines))


def events_of(campaign, kind):
    steps = (step for commit in campaign.history.backwards() for step in commit.steps)
    return [event for step in steps for event in step.events if event.kind == kind]


def test_finished_commands_need_not_exist(open_frozen, drop_commands, tmp_path):
    (tmp_path / "before").mkdir()
    with closing(Store(thawed(FROZEN, tmp_path / "before"))) as store:
        log = log_of(Campaign(store))
    drop_commands(lambda command: command.kind != "check")  # That one is still open.
    library, key = open_frozen(NO_SNAPSHOT)
    campaign = library.campaigns[key]
    master = campaign.seats.game_master.id
    assert (campaign_facts(campaign), log_of(campaign)) == (FACTS, log)

    search = Search(campaign, master, "Schritte", GERMAN)
    while search.advance():
        pass
    assert search.found

    write_archive(library.path_of(key), tmp_path / "exported.zip")
    with closing(Store(read_archive(tmp_path / "exported.zip", tmp_path / "other"))) as store:
        assert campaign_facts(Campaign(store)) == FACTS

    library.back_up(key)
    backup, world = library.backups(key)[0], campaign.world
    campaign.undo(master)
    campaign.undo(master)
    assert campaign.world.fight is None
    library.restore(key, backup)
    assert library.campaigns[key].world == world


def test_an_open_action_whose_command_is_gone_is_cancelled(open_frozen, drop_commands):
    drop_commands(lambda command: command.kind == "check")
    library, key = open_frozen()
    head = library.campaigns[key].history.head
    assert [step.events for step in head.steps] == [(Cancelled("f1", unresumable=True),)]
    assert head.open_actions == ()


@pytest.mark.parametrize("correcting", [True, False], ids=["correction", "take-back"])
def test_no_correction_replays_a_command_that_is_gone(open_frozen, drop_commands, correcting):
    library, key = open_frozen()
    campaign = library.campaigns[key]
    master, (player,) = campaign.seats.game_master.id, campaign.seats.playing("f1")
    if correcting:
        slip = campaign.answer(player.id, campaign.asked(player.id)[0].id, 9)
    else:
        story = campaign.history.codec.commands["write-story"]("f1", {"biography": "Born."})
        slip = campaign.submit(player.id, story)
    campaign.submit(master, SetHealth("f2", 1))

    drop_commands(lambda command: command is SetHealth)
    later = Campaign(campaign.store)
    with pytest.raises(Refusal, match="older version"):
        if correcting:
            later.corrections.correct(player.id, slip, 10)
        else:
            later.corrections.take_back(player.id, slip)
    assert later.history.head.id == campaign.history.head.id


def test_an_unknown_event_is_still_refused(open_frozen, tmp_path):
    library, key = open_frozen(
        "UPDATE commits SET body = replace(body, '\"checked\"', '\"comet\"')"
    )
    path = library.path_of(key)
    assert library.unreadable[path].code == "unknown-record"
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT max(id) FROM commits").fetchone() == (606,)


def test_a_record_is_upgraded_by_its_version(open_frozen, monkeypatch):
    def upgrade(data, version):
        return data | {"name": {"de": data["name"]["de"], "en": f"from version {version}"}}

    monkeypatch.setattr(SideNamed, "version", 2)
    monkeypatch.setattr(SideNamed, "upgrade", upgrade)
    library, key = open_frozen(NO_SNAPSHOT)
    assert {name.en for name in library.campaigns[key].world.sides.values()} == {"from version 1"}


def test_a_nested_type_is_upgraded_in_every_record(open_frozen, add_upgrade):
    add_upgrade(Condition, lambda data: data | {"applies_to": data["applies_to"] or "all"})
    library, key = open_frozen(NO_SNAPSHOT)
    campaign = library.campaigns[key]
    assert {e.condition.applies_to for e in events_of(campaign, "condition-set")} >= {"all", "dx"}
    commands = (step.command for commit in campaign.history.backwards() for step in commit.steps)
    sent = [c.condition for c in commands if c and c.kind == "set-condition"]
    assert sent and all(condition.applies_to for condition in sent)


def test_an_upgrade_reaches_subclasses_snapshots_and_drafts(open_frozen, add_upgrade):
    def add_a_heading(data):
        return data | {"story": {"motto": "", **data["story"]}}

    library, key = open_frozen()
    campaign = library.campaigns[key]
    figure_type, old = campaign.ruleset.figure_type, campaign.world.figure("f1")
    draft = Topic("figure", figure_type).write(old)
    with campaign.store.transaction():
        campaign.history.write_snapshot(campaign.history.head.id, campaign.world)

    add_upgrade(Figure, add_a_heading)
    later = Campaign(campaign.store)
    world, knowledge = later.history._snapshot(later.history.head.id)
    figures = [later.world.figure("f1"), world.figure("f1"), knowledge.figures["f1"][0][1]]
    figures.append(Topic("figure", figure_type).read(draft))
    assert "motto" not in old.story
    assert all("motto" in figure.story for figure in figures)


def test_a_row_gains_a_required_column_without_a_new_version(open_frozen):
    @upgraded_by(lambda data: {"weight": data["bundle"] * 2, **data})
    class Good(type(ruleset_named("kerr").load_tables().goods["torch"])):
        weight: int

    class Tables(ruleset_named("kerr").tables_type):
        goods: dict[str, Good]

    library, key = open_frozen()
    (first,) = events_of(library.campaigns[key], "tables-set")
    assert Tables.model_validate(first.tables.model_dump(mode="json")).goods["torch"].weight == 2


def test_the_guard_accepts_a_changed_nested_type_only_with_an_upgrade():
    def shape(row):
        class Holder(Model):
            rows: dict[str, row | None]

        return shapes.shape_of(TypeAdapter(Holder))

    class Bare(Row):
        weight: int

    @upgraded_by(dict)
    class Upgraded(Bare):
        pass

    class ChangedAgain(Upgraded):
        size: int

    assert not shapes.still_reads(shape(Row), shape(Bare))
    assert shapes.still_reads(shape(Row), shape(Upgraded))
    assert shapes.still_reads(shape(Upgraded), shape(Upgraded))
    assert not shapes.still_reads(shape(Upgraded), shape(ChangedAgain))


def test_a_renamed_field_keeps_its_stored_name():
    @dataclass(frozen=True)
    class Label:
        german: Annotated[str, Field(alias="de")]
        en: str

    class Renamed(Event):
        kind, version = SideNamed.kind, SideNamed.version
        faction: Annotated[str, Field(alias="side")]
        name: Label

    kerr = codec.Codec(ruleset_named("kerr"))
    kerr.events = {Renamed.kind: Renamed}
    stored = {"kind": "side-named", "version": 1, "side": "foes", "name": {"de": "a", "en": "b"}}
    assert kerr.read_event(stored) == Renamed(faction="foes", name=Label(german="a", en="b"))
    assert kerr.write(kerr.read_event(stored)) == stored
    assert shapes.shape_of(kerr.adapter(Renamed)) == shapes.shape_of(kerr.adapter(SideNamed))
    assert Topic("label", Label).write(Label("a", "b")) == '{"de": "a", "en": "b"}'

"""A later release with one more format, played through on the frozen files."""

import sqlite3
from contextlib import closing

import pytest

from tests.released.facts import campaign_facts, todays_folder
from tests.released.test_campaigns import facts_of, thawed
from tischrunde.campaign import Campaign
from tischrunde.campaign.storage import schema
from tischrunde.campaign.storage.archive import read_archive
from tischrunde.campaign.storage.store import Store

FROZEN = todays_folder() / "alpha"
STEP = "CREATE TABLE tags (id TEXT); ALTER TABLE commits RENAME COLUMN command_id TO sent_as"
FROM_FILE_AND_ARCHIVE = (thawed, lambda frozen, to: read_archive(frozen.with_suffix(".zip"), to))


@pytest.mark.parametrize("get", FROM_FILE_AND_ARCHIVE, ids=("file", "archive"))
def test_an_older_format_is_brought_up_to_date(get, tmp_path, monkeypatch):
    monkeypatch.setattr(schema, "STEPS", (*schema.STEPS, STEP))
    with closing(Store(get(FROZEN, tmp_path))) as store:
        assert store.execute("PRAGMA user_version").fetchone() == (len(schema.STEPS),)
        assert store.execute("SELECT id FROM tags UNION SELECT sent_as FROM commits").fetchall()
        assert campaign_facts(Campaign(store)) == facts_of(FROZEN)["campaign"]


def test_the_older_file_is_kept(tmp_path, monkeypatch):
    path, old = thawed(FROZEN, tmp_path), schema.newest()
    with monkeypatch.context() as later:
        later.setattr(schema, "STEPS", (*schema.STEPS, STEP))
        Store(path).close()
    with closing(Store(tmp_path / f"{path.name}.format-{old}")) as store:
        assert campaign_facts(Campaign(store)) == facts_of(FROZEN)["campaign"]


def test_a_step_that_fails_changes_nothing(tmp_path, monkeypatch):
    before = (path := thawed(FROZEN, tmp_path)).read_bytes()
    monkeypatch.setattr(schema, "STEPS", (*schema.STEPS, STEP, "DROP TABLE missing"))
    with pytest.raises(sqlite3.OperationalError):
        Store(path)
    assert path.read_bytes() == before

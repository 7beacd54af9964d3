import shutil
import sqlite3
from contextlib import closing
from http.client import HTTPConnection

import pytest

from benchmarks.victim import Victim
from tischrunde.campaign import Library
from tischrunde.campaign.history import tree
from tischrunde.cli import run
from tischrunde.i18n import Refusal
from tischrunde.tabletop.figures.roster import SetHealth

PAGE = 4096


def sql(statement):
    def alter(path):
        with closing(sqlite3.connect(path)) as db, db:
            return db.execute(statement).fetchall()

    return alter


def spoil_page(table):
    def spoil(path):
        ((page,),) = sql(f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")(path)
        with path.open("r+b") as file:
            file.seek((page - 1) * PAGE)
            file.write(b"\xff" * PAGE)
            file.seek(24)  # The change counter, so that an open connection drops its cache.
            file.write(b"\xff" * 4)

    return spoil


DAMAGE = {
    "empty": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: -3 * PAGE - 100]),
    "garbage": lambda path: path.write_bytes(bytes(range(256)) * 100),
    "a page that opening does not need": spoil_page("pictures"),
    "an event before the snapshot": sql("UPDATE commits SET body = substr(body, 9) WHERE id = 2"),
    "a value in an event": sql(
        "UPDATE commits SET body = json_set(body, '$.steps[0].events[0].figure', json('[]'))"
    ),
}


@pytest.fixture
def path(library, campaign, monkeypatch):
    """Of a campaign with snapshots, a backup, and one event after both."""
    monkeypatch.setattr(tree, "EVENTS_PER_SNAPSHOT", 2)
    master = campaign.seats.game_master.id
    for health in (1, 2, 3, 4, 5):
        campaign.submit(master, SetHealth(campaign.seating.free_characters(master)[0], health))
    library.back_up(campaign.store.path.stem)
    return campaign.store.path


@pytest.mark.parametrize("spoil", DAMAGE.values(), ids=DAMAGE)
def test_damage_is_named_and_a_backup_mends_it(library, campaign, path, spoil):
    library.close()
    shutil.copy(path, path.with_stem("sound"))
    spoil(path)
    spoilt = path.read_bytes()
    with closing(Library(library.folder)) as again:
        assert (list(again.campaigns), again.unreadable[path].code) == (["sound"], "damaged")
        again.restore(path.stem, again.backups(path.stem)[0])
        assert again.campaigns[path.stem].world == campaign.world
    assert [kept.read_bytes() for kept in path.parent.rglob("*.unreadable")] == [spoilt]


@pytest.mark.parametrize("damage", ["garbage", "a page that opening does not need"])
def test_an_export_names_the_damage(library, path, damage, tmp_path, capsys):
    library.close()
    shutil.copy(path, path.with_stem("sound"))
    DAMAGE[damage](path)
    options = ["--data", str(path.parent), "--out", str(tmp_path / "out.zip"), "--lang", "en"]
    assert run(["export", *options]) == 2
    assert run(["export", path.stem, *options]) == 2
    assert "damaged" in capsys.readouterr().err
    assert not (tmp_path / "out.zip").exists()


def test_damage_during_play_is_named_and_never_backed_up(library, campaign, path):
    before, master = library.backups(path.stem), campaign.seats.game_master.id
    spoil_page("journal")(path)
    for act in (lambda: campaign.journal.say(master, "Hello"), lambda: library.back_up(path.stem)):
        with pytest.raises(Refusal, match="restore a backup"):
            act()
    assert library.backups(path.stem) == before
    library.restore(path.stem, before[0])
    restored = library.campaigns[path.stem]
    said = restored.journal.say(master, "Hello")
    assert list(restored.journal.posts(master)) == [said]


def test_a_page_and_the_api_name_damage_that_came_during_play(library, campaign, path, tmp_path):
    library.close()
    token = campaign.seats.game_master.token
    with Victim(library.folder, tmp_path / "log") as server:
        for table in ("journal", "commits"):
            spoil_page(table)(path)
        assert server.call(token, "/log")[1]["code"] == "damaged"
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            connection.request("GET", f"/t/{token}", headers={"Accept-Language": "en"})
            assert "restore a backup" in connection.getresponse().read().decode()


def test_one_changed_byte_in_a_snapshot_does_not_change_the_game(library, campaign, path):
    library.close()
    ((commit, world),) = sql("SELECT max(commit_id), world FROM snapshots")(path)
    changed = bytearray(world)
    changed[len(world) // 2] ^= 1
    sql(f"UPDATE snapshots SET world = x'{changed.hex()}' WHERE commit_id = {commit}")(path)
    with closing(Library(library.folder)) as again:
        assert again.campaigns[path.stem].world == campaign.world


def test_a_file_that_was_mended_by_hand_opens_without_a_restart(library, path):
    copy = path.with_stem("copy")
    copy.touch()
    library.rescan()
    assert list(library.unreadable) == [copy]
    shutil.copy(path, copy)
    library.rescan()
    assert ("copy" in library.campaigns, library.unreadable) == (True, {})


def test_a_damaged_host_token_is_replaced(tmp_path):
    (tmp_path / "host-token").write_bytes(b"\xff\x00a")
    with closing(Library(tmp_path)) as library:
        assert library.is_host((tmp_path / "host-token").read_text(encoding="ascii"))

"""What Windows and macOS do to files, played out on any system."""

import errno
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import tischrunde
from tischrunde.campaign import Library
from tischrunde.campaign.storage import disk
from tischrunde.campaign.storage.archive import read_archive, write_archive
from tischrunde.cli.campaigns.choosing import find_campaign
from tischrunde.i18n import Refusal
from tischrunde.registry import ruleset_named

SOURCE = Path(tischrunde.__file__).parent
KERR = ruleset_named("kerr")


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "data")) as library:
        library.start_skirmish(KERR)
        yield library


def test_no_temporary_file_is_made_by_tempfile_in_a_folder_of_the_users():
    """On Windows it would try names for days where writing is denied."""
    call = re.compile(r"(Temporary(File|Directory)|mk[sd]temp)\([^)]*\bdir=")
    assert call.search("tempfile.TemporaryDirectory(\n    dir=self.folder)")
    assert [f for f in SOURCE.rglob("*.py") if call.search(f.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(
    ("doing", "code"),
    [
        ("start", "unwritable"),
        ("create", "not-saved"),
        ("restore", "not-saved"),
        ("export", "not-exported"),
        ("import", "not-imported"),
    ],
)
def test_a_folder_that_denies_writing_is_refused_at_the_first_try(
    library, tmp_path, monkeypatch, doing, code
):
    (key,) = library.campaigns
    library.back_up(key)
    write_archive(library.path_of(key), archive := tmp_path / "old.zip")
    actions = {
        "start": lambda: Library(library.folder),
        "create": lambda: library.start_skirmish(KERR),
        "restore": lambda: library.restore(key, library.backups(key)[0]),
        "export": lambda: write_archive(library.path_of(key), library.folder / "new.zip"),
        "import": lambda: read_archive(archive, library.folder),
    }
    tries, mkdir = [], os.mkdir

    def deny(path, *rest):
        if Path(path).parent != library.folder or Path(path).exists():
            return mkdir(path, *rest)
        tries.append(path)
        raise PermissionError(errno.EACCES, "Access is denied")

    with monkeypatch.context() as patch, pytest.raises(Refusal) as refusal:
        patch.setattr(os, "mkdir", deny)
        actions[doing]()
    assert (refusal.value.code, len(tries), list(library.campaigns)) == (code, 1, [key])


def held_open(monkeypatch, times):
    """Make the next moves fail as they do while another program on Windows has the file."""
    failures, replace = iter(range(times)), Path.replace

    def scanned(path, target):
        if next(failures, None) is None:
            return replace(path, target)
        error = PermissionError(errno.EACCES, "The file is being used by another process")
        error.winerror = 32
        raise error

    monkeypatch.setattr(Path, "replace", scanned)
    monkeypatch.setattr(disk.time, "sleep", lambda _seconds: None)


def test_a_virus_scanner_that_holds_a_new_file_is_waited_for(library, monkeypatch):
    held_open(monkeypatch, times=3)
    library.start_skirmish(KERR)
    assert len(list(library.folder.glob("*.tischrunde"))) == 2


def test_a_file_that_stays_held_is_refused_and_leaves_nothing(library, monkeypatch):
    held_open(monkeypatch, times=100)
    with pytest.raises(Refusal, match="another process"):
        library.start_skirmish(KERR)
    assert len(list(library.folder.glob("*.tischrunde"))) == 1
    assert list(library.folder.glob("tmp*")) == []


def test_the_companion_of_a_campaign_on_a_memory_stick_is_no_campaign(library):
    (key,) = library.campaigns
    (library.folder / f"._{key}.tischrunde").write_bytes(b"\0\5\26\7")
    library.rescan()
    assert library.unreadable == {}
    assert find_campaign(library.folder, None)[0] == library.path_of(key)


def test_the_program_runs_in_a_folder_that_a_mac_and_windows_have_littered(tmp_path):
    copy = shutil.copytree(
        SOURCE, tmp_path / "tischrunde", ignore=shutil.ignore_patterns("__pycache__")
    )
    for file in [*copy.rglob("*.toml"), *copy.rglob("*.po")]:
        for name in (f"._{file.name}", ".DS_Store", "desktop.ini"):
            file.with_name(name).write_bytes(b"\0\5\26\7\xff")
    script = """
from tischrunde.campaign.adventures.ready import ready_adventures
from tischrunde.cli import __file__, run
from tischrunde.registry import ruleset_named

print(__file__, *ready_adventures(ruleset_named("kerr")))
run(["rules", "Ausweichen", "--lang", "de"])
"""
    command = [sys.executable, "-X", "utf8", "-c", script]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(str(copy))
    assert "Ausweichen" in done.stdout

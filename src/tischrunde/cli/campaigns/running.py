"""How a second start finds the table that is already running on a data folder."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from filelock import FileLock, Timeout

LINK_FILE, LOCK_FILE = "running", "running.lock"
"""The link counts only while the lock is held, so what a crash leaves behind misleads nobody."""
POLL_SECONDS = 0.1


@contextmanager
def published(folder: Path, link: str) -> Iterator[None]:
    """Leave the game master's link where a second start looks for it."""
    path = folder / LINK_FILE
    try:
        path.touch(mode=0o600)
        path.write_text(link, encoding="utf-8")
    except OSError:  # A full disk must not keep the game master from reading the campaigns.
        yield
        return
    with FileLock(folder / LOCK_FILE):
        yield


def running_link(folder: Path, patience: float = 0) -> str | None:
    """The running table's link. One that is just starting is waited for, `patience` seconds."""
    deadline = time.monotonic() + patience
    while not _is_held(folder / LOCK_FILE):
        if time.monotonic() >= deadline:
            return None
        time.sleep(POLL_SECONDS)
    return (folder / LINK_FILE).read_text(encoding="utf-8")


def _is_held(lock: Path) -> bool:
    try:
        with FileLock(lock, timeout=0) if lock.exists() else nullcontext():
            return False
    except Timeout:
        return True

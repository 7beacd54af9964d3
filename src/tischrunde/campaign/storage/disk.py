"""Making a file beside its place, and moving it there so that it is whole or absent."""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

HELD_OPEN = (5, 32)
"""What Windows reports for a file that is open elsewhere: access denied, sharing violation."""
PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)
"""The seconds between tries. A virus scanner holds each new file for a moment."""


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A temporary folder in `parent`.

    Where Windows denies writing, `tempfile` takes that for a name in use and tries billions more.
    """
    folder = parent / f"tmp-{secrets.token_hex(8)}"
    # On Windows, a file from a private folder would stay private wherever it is moved.
    folder.mkdir(mode=0o777 if sys.platform == "win32" else 0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def move_into_place(finished: Path, target: Path) -> Path:
    """Move a file so that not even a power cut leaves a part of it."""
    _sync(finished, os.O_RDWR)
    for pause in (*PAUSES, None):
        try:
            finished.replace(target)
            break
        except PermissionError as error:
            if pause is None or getattr(error, "winerror", None) not in HELD_OPEN:
                raise
            time.sleep(pause)
    if sys.platform != "win32":  # Windows cannot open a folder.
        _sync(target.parent, os.O_RDONLY)
    return target


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

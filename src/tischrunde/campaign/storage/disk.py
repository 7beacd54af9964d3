"""Putting a finished file in its place so that a power cut leaves it whole or absent."""

import os
import sys
from pathlib import Path


def move_into_place(finished: Path, target: Path) -> Path:
    _sync(finished, os.O_RDWR)
    finished.replace(target)
    if sys.platform != "win32":  # Windows cannot open a folder.
        _sync(target.parent, os.O_RDONLY)
    return target


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

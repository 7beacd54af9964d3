"""Listing a folder without what a Mac or Windows puts there by itself."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

File = TypeVar("File", bound="Traversable")

LITTER = (".DS_Store", "desktop.ini", "Thumbs.db")
COMPANION = "._"
"""How the file begins that macOS puts beside each file on a memory stick."""


def without_litter(files: Iterable[File]) -> list[File]:
    """The files in the order of their names, which is the same on every system."""
    kept = (file for file in files if file.name not in LITTER)
    return sorted((f for f in kept if not f.name.startswith(COMPANION)), key=lambda f: f.name)

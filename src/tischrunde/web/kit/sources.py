"""The scripts and styles that travel inside a page."""

from functools import cache
from pathlib import Path


@cache
def source_of(path: Path) -> str:
    """The file's text. It is read once, and not for each page that opens."""
    return path.read_text(encoding="utf-8")

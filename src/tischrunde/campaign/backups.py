"""Copies of campaign files, made through SQLite so that they are whole even during play."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

KEPT = 10


def back_up(campaign: Path) -> Path:
    folder = campaign.parent / "backups" / campaign.stem
    folder.mkdir(parents=True, exist_ok=True)
    copy = folder / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S}{campaign.suffix}"
    partial = copy.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    with closing(sqlite3.connect(campaign)) as source, closing(sqlite3.connect(partial)) as target:
        source.backup(target)
    partial.replace(copy)
    for old in sorted(folder.glob(f"*{campaign.suffix}"))[:-KEPT]:
        old.unlink()
    return copy

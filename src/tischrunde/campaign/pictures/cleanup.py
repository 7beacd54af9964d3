"""Deleting the pictures that nothing shows and no undo or redo can bring back."""

import re
import sqlite3
from contextlib import suppress

from tischrunde.campaign.storage.store import UNREADABLE, Store
from tischrunde.tabletop.map.pictures import SCENE, TOKEN

PICTURE_ID = re.compile(f"(?:{SCENE}|{TOKEN})-[0-9a-f]{{32}}")
WITHIN_REACH = """
WITH RECURSIVE ends(id) AS (
    SELECT max(id) FROM commits
    UNION SELECT json_extract(body, '$.redo') FROM commits JOIN ends USING (id)
), chain(id) AS (
    SELECT id FROM ends UNION SELECT parent FROM commits JOIN chain USING (id)
) SELECT body FROM commits JOIN chain USING (id)
"""
"""The commits that undo and redo can lead to."""
DRAFTS = "SELECT body FROM drafts"


def pictures_named(store: Store, *queries: str) -> set[str]:
    """The picture ids in these rows. It searches the text, so that no kind of record is missed."""
    texts = (text for query in queries for (text,) in store.execute(query))
    return {key for text in texts for key in PICTURE_ID.findall(text)}


def picture_bytes(store: Store) -> int:
    """The size of all pictures, or 0 for a damaged file, whose dialog must still open."""
    with suppress(*UNREADABLE):
        return int(store.execute("SELECT total(length(data)) FROM pictures").fetchone()[0])
    return 0


def clear_unused(store: Store) -> int:
    """Delete unused pictures, shrink the file, and return their size in bytes."""
    used = pictures_named(store, WITHIN_REACH, "SELECT body FROM journal", DRAFTS)
    sizes = store.execute("SELECT id, length(data) FROM pictures").fetchall()
    unused = {key: size for key, size in sizes if PICTURE_ID.fullmatch(key) and key not in used}
    if unused:
        with store.transaction():
            for key in unused:
                store.execute("DELETE FROM pictures WHERE id = ?", key)
        with suppress(sqlite3.OperationalError):  # On a full disk, later saves use the room.
            store.execute("VACUUM")
    return sum(unused.values())

"""Turning a backup into the file that takes a campaign's place."""

from contextlib import closing
from pathlib import Path

from tischrunde.campaign.campaign import Campaign
from tischrunde.campaign.chronicle.remarks import ALL_REMARKS
from tischrunde.campaign.history.commits import made_in
from tischrunde.campaign.history.tree import History
from tischrunde.campaign.journal.journal import ALL_NOTES
from tischrunde.campaign.pictures.cleanup import DRAFTS, pictures_named
from tischrunde.campaign.seats.seat import Seats
from tischrunde.campaign.storage.backups import BROKEN, Backup, Backups
from tischrunde.campaign.storage.store import UNREADABLE, Store
from tischrunde.i18n import Refusal
from tischrunde.registry import ruleset_named

CARRIED_OVER = ("settings", "seats", "drafts")
"""The tables that keep today's rows, so that no withdrawn link returns."""
UNKNOWN_IDS = 1_000_000
"""More ids than a file that no longer opens can have given out since its last backup."""


def prepare(backups: Backups, backup: Backup, target: Path, present: Store | None) -> int:
    """Write the restored file, check that it opens, and return how many pictures are lost.

    Without a `present`, as for a damaged file, the backup's seats stay.
    """
    used = present.highest_id() if present else backups.highest_id() + UNKNOWN_IDS
    try:
        pictures = backups.unpack(backup, target)
        with closing(Store(target)) as store:
            store.check()
            if present:
                _take_seats(store, present)
            _skip_used_ids(store, used)
            if present:
                _take_own_writing(store, present)
            campaign = Campaign(store)
            if not campaign.bots.assignments.is_empty:  # They would play on unwatched.
                campaign.bots.set_pace(campaign.seats.game_master.id, paused=True)
            lost = _add_pictures(store, pictures, backups, present)
            backups.note_highest_id(store.highest_id())
            return lost
    except (*UNREADABLE, *BROKEN, FileNotFoundError) as error:
        if isinstance(error, Refusal) and error.code == "not-saved":
            raise
        raise Refusal(
            "damaged", "That backup does not open. Nothing has changed; try an older one."
        ) from error


def _skip_used_ids(store: Store, used: int) -> None:
    """Skip past all used ids. This comes before opening, which may write a commit."""
    history = History(store, ruleset_named(store.settings()["rules"]))
    history.restore()
    with store.transaction():
        history.skip_past(max(used, store.highest_id()))
        store.skip_journal_past(used)


def _add_pictures(
    store: Store, listed: dict[str, str], backups: Backups, present: Store | None
) -> int:
    """Add the backup's pictures and those of today's drafts. Returns how many are lost."""
    wanted, lost = dict(listed), 0
    if present:
        drafted = pictures_named(present, DRAFTS)
        types = present.execute("SELECT id, media_type FROM pictures").fetchall()
        wanted |= {key: media_type for key, media_type in types if key in drafted}
    with store.transaction():
        for key, media_type in wanted.items():
            if data := (present and present.picture(key)) or backups.picture(key):
                statement = "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)"
                store.execute(statement, key, media_type, data)
            else:
                lost += 1
    return lost


def _take_seats(store: Store, present: Store) -> None:
    with store.transaction():
        for table in CARRIED_OVER:
            store.execute(f"DELETE FROM {table}")
            for row in present.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall():
                store.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", *row)
        seats = Seats(store)
        for seat in seats:
            seats.write(
                seat.without({k for k in seat.referenced_ids if _was_reused(k, store, present)})
            )


def _take_own_writing(store: Store, present: Store) -> None:
    """Keep today's notes and remarks, which are not the game master's to turn back."""
    with store.transaction():
        for rows in (ALL_NOTES, ALL_REMARKS):
            store.execute(f"DELETE {rows}")
            for (body,) in present.execute(f"SELECT body {rows} ORDER BY id").fetchall():
                store.execute("INSERT INTO journal (body) VALUES (?)", body)


def _was_reused(key: str, backup: Store, present: Store) -> bool:
    """Whether an id names something else in the backup, as after a restore in format 1."""
    query = "SELECT body FROM commits WHERE id = ?"
    then, now = (store.execute(query, made_in(key)).fetchone() for store in (backup, present))
    return bool(then and now and then != now)

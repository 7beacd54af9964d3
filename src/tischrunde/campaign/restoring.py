"""Turning a copy of a backup into the file that takes a campaign's place."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path

from tischrunde.campaign.campaign import Campaign
from tischrunde.campaign.commits import made_in
from tischrunde.campaign.history import History
from tischrunde.campaign.seats import Seats
from tischrunde.campaign.store import UNREADABLE, Store
from tischrunde.rulesets import ruleset_named
from tischrunde.wording import Refusal

STAY = ("settings", "seats", "drafts")
"""The tables that keep today's rows, so that no withdrawn link returns."""


def prepare(copy: Path, present: Store | None, highest_id: int) -> int:
    """Prove that the copy opens, and number what happens next above `highest_id`.

    Without a `present`, as for a damaged file, the backup's seats stay. Gives the new highest id.
    """
    try:
        with closing(Store(copy)) as store:
            store.check()
            if present:
                _take_seats(store, present)
            # Before the campaign opens, since opening may cancel an action in a commit.
            history = History(store, ruleset_named(store.settings()["rules"]))
            history.restore()
            with store.transaction():
                history.skip_past(max(highest_id, store.highest_id()))
                store.skip_journal_past(highest_id)
            campaign = Campaign(store)
            if not campaign.crew.is_empty:  # The bots would play on before anyone has looked.
                campaign.pace_bots(campaign.seats.game_master.id, paused=True)
            return store.highest_id()
    except UNREADABLE as error:
        if isinstance(error, Refusal) and error.code == "not-saved":
            raise
        raise Refusal(
            "damaged", "That backup does not open. Nothing has changed; try an older one."
        ) from error


def _take_seats(store: Store, present: Store) -> None:
    with store.transaction():
        for table in STAY:
            store.execute(f"DELETE FROM {table}")
            for row in present.execute(f"SELECT * FROM {table} ORDER BY rowid").fetchall():
                store.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", *row)
        seats = Seats(store)
        for seat in seats:
            seats.write(seat.without({k for k in seat.named if _was_reused(k, store, present)}))


def _was_reused(key: str, backup: Store, present: Store) -> bool:
    """Restores in format 1 numbered commits anew, so an id in its backups can name another."""
    query = "SELECT body FROM commits WHERE id = ?"
    then, now = (store.execute(query, made_in(key)).fetchone() for store in (backup, present))
    return bool(then and now and then != now)

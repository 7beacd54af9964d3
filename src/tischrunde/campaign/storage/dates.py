"""When a campaign was last played and when it was imported, which tells two copies apart."""

from contextlib import suppress
from datetime import UTC, datetime

from tischrunde.campaign.storage.store import UNREADABLE, Store

IMPORTED, TO_SEAT = "imported", "players_to_seat"
NEWEST = """
SELECT max(made) FROM (
    SELECT datetime(made) AS made FROM commits WHERE id = (SELECT max(id) FROM commits)
    UNION SELECT datetime(json_extract(body, '$.made')) FROM journal
    WHERE id = (SELECT max(id) FROM journal)
)
"""


def import_settings() -> dict[str, str]:
    return {IMPORTED: datetime.now(UTC).isoformat(), TO_SEAT: "yes"}


def last_played(store: Store) -> datetime | None:
    """`None` if the file cannot tell, since the page that shows it is also the way to a backup."""
    with suppress(*UNREADABLE):
        return datetime.fromisoformat(store.execute(NEWEST).fetchone()[0]).replace(tzinfo=UTC)
    return None


def imported(store: Store) -> datetime | None:
    with suppress(*UNREADABLE):
        return datetime.fromisoformat(store.settings()[IMPORTED])
    return None


def first_visit_since_import(store: Store) -> bool:
    """True once."""
    if first := bool(store.settings().get(TO_SEAT)):
        with store.transaction():
            store.put_setting(TO_SEAT, "")
    return first

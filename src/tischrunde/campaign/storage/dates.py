"""When a campaign was last played and when it was imported, which tells two copies apart."""

from contextlib import suppress
from datetime import UTC, datetime

from tischrunde.campaign.storage.store import UNREADABLE, Store

IMPORTED, PLAYERS_TO_SEAT = "imported", "players_to_seat"
NEWEST = """
SELECT max(made) FROM (
    SELECT datetime(made) AS made FROM commits WHERE id = (SELECT max(id) FROM commits)
    UNION SELECT datetime(json_extract(body, '$.made')) FROM journal
    WHERE id = (SELECT max(id) FROM journal)
)
"""


def import_settings() -> dict[str, str]:
    return {IMPORTED: datetime.now(UTC).isoformat(), PLAYERS_TO_SEAT: "yes"}


def last_played(store: Store) -> datetime | None:
    """The time of the newest commit or post. `None` for a damaged file, whose page must open."""
    with suppress(*UNREADABLE):
        return datetime.fromisoformat(store.execute(NEWEST).fetchone()[0]).replace(tzinfo=UTC)
    return None


def imported(store: Store) -> datetime | None:
    with suppress(*UNREADABLE):
        return datetime.fromisoformat(store.settings()[IMPORTED])
    return None


def first_visit_since_import(store: Store) -> bool:
    """Whether this is the first call since the campaign was imported."""
    if first := bool(store.settings().get(PLAYERS_TO_SEAT)):
        with store.transaction():
            store.put_setting(PLAYERS_TO_SEAT, "")
    return first

"""What a page's seat has begun and not yet sent. It outlasts a reload and a restart."""

from tischrunde.campaign.drafts import Drafts
from tischrunde.web.sitting import Sitting

TYPING_PAUSE_MS = 300
"""The `debounce` of a field whose text is a draft, so that not each letter waits for the disk."""


def drafts_of(sitting: Sitting) -> Drafts:
    return Drafts(sitting.campaign.store, sitting.seat.id)

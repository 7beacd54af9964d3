"""What a seat has begun and not yet saved. It outlasts a reload, but not the server."""

from typing import Any
from weakref import WeakKeyDictionary

from tischrunde.campaign import Campaign
from tischrunde.web.sitting import Sitting

_BY_CAMPAIGN: WeakKeyDictionary[Campaign, dict[str, dict[str, Any]]] = WeakKeyDictionary()


def drafts_of(sitting: Sitting) -> dict[str, Any]:
    """By what they are drafts of."""
    return _BY_CAMPAIGN.setdefault(sitting.campaign, {}).setdefault(sitting.seat.id, {})

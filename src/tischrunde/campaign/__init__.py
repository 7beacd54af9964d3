"""Campaigns: seats, permissions, commits, undo and the files that hold them."""

from tischrunde.campaign.campaign import Asked, Campaign
from tischrunde.campaign.chronicle.entries import Entry
from tischrunde.campaign.library import Library
from tischrunde.campaign.seats.seat import Role, Seat

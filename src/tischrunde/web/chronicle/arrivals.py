"""Makes sure that a whisper or a handout is noticed, whichever tab is open."""

from itertools import takewhile

from tischrunde.web.chronicle.handouts import read_handout
from tischrunde.web.kit import toast
from tischrunde.web.sitting import Sitting
from tischrunde.wording import _

MOST_AT_ONCE = 3


class Arrivals:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._seen = next((post.id for post in sitting.campaign.posts(sitting.seat.id)), 0)
        sitting.on_change(self._announce)

    def _announce(self) -> None:
        sitting, seat = self._sitting, self._sitting.seat.id
        new = list(takewhile(lambda post: post.id > self._seen, sitting.campaign.posts(seat)))
        self._seen = new[0].id if new else self._seen
        urgent = [post for post in new if post.seat != seat and post.kind != "chat"]
        for post in reversed(urgent[:MOST_AT_ONCE]):
            if post.kind == "handout":
                read_handout(sitting, post)
            else:
                # Without its words, since a neighbour may be looking at the screen.
                toast(sitting.say(_("A whisper for you from {name}", name=post.speaker.label)))

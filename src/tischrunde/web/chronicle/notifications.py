"""Announces new whispers and handouts, whichever tab is open."""

from itertools import takewhile

from tischrunde.i18n import _
from tischrunde.web.chronicle.handouts import read_handout
from tischrunde.web.kit import toast
from tischrunde.web.session import PageSession

MAX_AT_ONCE = 3


class Notifications:
    def __init__(self, session: PageSession) -> None:
        self._session = session
        self._seen = next((post.id for post in session.campaign.journal.posts(session.seat.id)), 0)
        session.on_change(self._announce)

    def _announce(self) -> None:
        session, seat = self._session, self._session.seat.id
        posts = session.campaign.journal.posts(seat)
        new = list(takewhile(lambda post: post.id > self._seen, posts))
        self._seen = new[0].id if new else self._seen
        urgent = [post for post in new if post.seat != seat and post.kind != "chat"]
        for post in reversed(urgent[:MAX_AT_ONCE]):
            if post.kind == "handout":
                read_handout(session, post)
            else:
                # Without its words, since a neighbour may be looking at the screen.
                toast(session.say(_("A whisper for you from {name}", name=post.speaker.label)))

"""Gives each seat its story, from the marks and posts that it may read."""

import asyncio
import heapq
import time
from collections.abc import Iterator
from datetime import date
from itertools import takewhile
from operator import itemgetter

from tischrunde.campaign.chronicle.entries import Chronicle, evening_of
from tischrunde.campaign.history.audiences import may_read
from tischrunde.campaign.history.commit_writer import CommitWriter
from tischrunde.campaign.journal.journal import Journal
from tischrunde.campaign.journal.posts import Post
from tischrunde.campaign.recap.glimpses import Glimpse, glimpse
from tischrunde.campaign.recap.marks import Incident, Mark, Marks, Pausing, Still
from tischrunde.campaign.recap.story import Story, Teller
from tischrunde.engine import ONLOOKER, PARTY, Viewer
from tischrunde.tabletop.exploring.pins import PinReadAloud

SECONDS_BETWEEN_PAUSES = 0.005


class Recap:
    """The story of one evening, or without one, of the whole campaign.

    With `shared` it holds only what all players know, so that it can be passed on.
    """

    def __init__(self, writer: CommitWriter, journal: Journal, chronicle: Chronicle) -> None:
        self._writer, self._journal, self._chronicle = writer, journal, chronicle
        self._marks = Marks(writer, chronicle)

    def story(self, seat: str, evening: date | None = None, *, shared: bool = False) -> Story:
        *_pauses, story = self._telling(seat, evening, shared)
        assert story is not None
        return story

    async def story_during_play(
        self, seat: str, evening: date | None = None, *, shared: bool = False
    ) -> Story:
        """The same story, with pauses in which the table plays on."""
        telling, paused = self._telling(seat, evening, shared), time.monotonic()
        while (story := next(telling)) is None:
            if time.monotonic() - paused > SECONDS_BETWEEN_PAUSES:
                await asyncio.sleep(0)
                paused = time.monotonic()
        return story

    def _telling(self, seat: str, evening: date | None, shared: bool) -> Iterator[Story | None]:
        """`None` for each pause, and then the story."""
        writer = self._writer
        viewer = ONLOOKER if shared else writer.seats[seat].viewer
        reader = self._chronicle.readers(viewer)
        first, last = self._chronicle.span(evening) if evening else (1, writer.history.head.id)
        world = writer.world
        figures = {**world.departed, **world.figures}
        party = {key for key, f in figures.items() if f.side == PARTY or not f.creature}
        # The game master reads what any player may, and so nothing of the preparation.
        own = Viewer(figures=frozenset(party)) if viewer.game_master else viewer
        marks = yield from self._marks.between(first, last)
        posts = yield from self._posts(seat, evening, shared)
        teller = Teller(writer.ruleset.fight_duration)
        placed: Iterator[tuple[int, Mark | Post]] = heapq.merge(
            ((mark.place, mark) for mark in marks),
            ((post.after, post) for post in posts),
            key=itemgetter(0),
        )
        for _place, item in placed:
            match item:
                case Post():
                    teller.hear(item, item.elsewhere if viewer.game_master else None)
                case Still() if not (shared and item.world.apart):
                    teller.see(self._glimpse(item, viewer), item.blow, item.winner)
                case Incident() if item.audience is None or (
                    not shared and may_read(own, item.audience)
                ):
                    if sentence := item.event.recap_line(reader(item.commit)):
                        aloud = isinstance(item.event, PinReadAloud)
                        add = teller.describe if aloud else teller.tell
                        add(sentence, item.elsewhere if viewer.game_master else None)
            yield None
        yield Story(writer.store.campaign_name(), evening, teller.chapters())

    def _posts(self, seat: str, evening: date | None, shared: bool) -> Pausing[list[Post]]:
        """The posts for the story, oldest first."""
        found = []
        posts = self._journal.posts(seat)
        for post in takewhile(lambda p: evening is None or evening_of(p) >= evening, posts):
            told = post.is_public if shared else not post.is_kept
            if told and evening in (None, evening_of(post)):
                found.append(post)
            yield
        return found[::-1]

    def _glimpse(self, still: Still, viewer: Viewer) -> Glimpse:
        if viewer not in still.glimpses:
            still.glimpses[viewer] = glimpse(still.world.seen_by(viewer))
        return still.glimpses[viewer]

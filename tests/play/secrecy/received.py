"""All that a seat receives, as text: its pages, the JSON API, its downloads and its PDFs.

    def test_a_secret(table):
        table.do(...)
        assert table.channels_with("Xyzzy", table.master) >= {"pages", "api"}
        table.assert_secret("Xyzzy")

Pages are built without a browser. Each tab is opened, each of its buttons tapped, and then each
button that this brings up. Nothing is saved meanwhile, so the campaign stays as it was.
"""

import asyncio
import json
import random
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import patch

import httpx2
from nicegui import Client, background_tasks, ui
from starlette.requests import Request

from tischrunde.engine import PARTY
from tischrunde.i18n import Refusal
from tischrunde.printing import pdf
from tischrunde.registry import ruleset_named
from tischrunde.web.address import Address
from tischrunde.web.api import application, routes
from tischrunde.web.hosting.control import Hosting
from tischrunde.web.kit import Button
from tischrunde.web.lab.job import Job, JobPanel
from tischrunde.web.paper import download
from tischrunde.web.session import PageSession
from tischrunde.web.table.page import TablePage
from tischrunde.web.table.tabs import tabs_of
from tischrunde.web.television.page import Television

CHANNELS = ("pages", "api", "files", "pdfs")
"""The Markdown of the log and of the recap is among the files."""


class Table:
    """A skirmish before its fight. `player` plays `hero`, and `other_player` plays `friend`."""

    def __init__(self, library, rules):
        self.library, self.rules = library, rules
        self.campaign = campaign = library.start_skirmish(ruleset_named(rules))
        self.master = campaign.seats.game_master.id
        self.player, self.other_player = campaign.seating.join().id, campaign.seating.join().id
        self.television = campaign.seating.screen(self.master).id
        figures = campaign.world.figures.values()
        self.hero, self.friend = [f.id for f in figures if f.side == PARTY][:2]
        self.foe = next(f.id for f in figures if f.side != PARTY)
        campaign.seating.claim(self.player, self.hero)
        campaign.seating.claim(self.other_player, self.friend)

    @property
    def world(self):
        return self.campaign.world

    def do(self, command, seat=None):
        """Send a command, by default as the game master."""
        return self.campaign.submit(seat or self.master, command)

    def received(self, seat, taps=2):
        return received(self.library, self.campaign, seat, taps)

    def channels_with(self, word, seat, taps=2):
        return {name for name, text in self.received(seat, taps).items() if holds(text, word)}

    def assert_secret(self, *words, seats=()):
        """Fail if a word reaches one of the seats, by default `player` or the television."""
        for seat in seats or (self.player, self.television):
            for channel, text in self.received(seat).items():
                for word in words:
                    at = text.casefold().find(word.casefold())
                    assert at < 0, f"“{word}” in {channel}: {text[max(0, at - 300) : at + 100]}"


def holds(text, word):
    return word.casefold() in text.casefold()


def received(library, campaign, seat, taps=2):
    """The text of each of `CHANNELS`, in English. `taps` counts those that follow a tab's own."""

    async def gather():
        browser = _Browser(library, campaign, campaign.seats[seat])
        await browser.visit(taps)
        return browser.found | {"api": await _api(library, campaign, seat)}

    world, dice = campaign.world, campaign.writer.rng
    with ExitStack() as patches:
        for owner, name, replacement in (
            (campaign.store, "transaction", _refuse_saving),
            (campaign.writer, "rng", random.Random(1)),
            (download, "render", _typeset_text),
            (JobPanel, "run", _run_job),
        ):
            patches.enter_context(patch.object(owner, name, replacement))
        found = asyncio.run(gather())
    assert (campaign.world, campaign.writer.rng) == (world, dice)
    return {channel: "\n".join(found[channel]) for channel in CHANNELS}


def _refuse_saving():
    raise Refusal("only-looking", "Nothing is saved.")


def _typeset_text(document, language):
    """All that the typesetter is given, where no line break hides a word."""
    return _as_text(pdf._to_json(document, language)).encode()


def _run_job(panel, work, draw, _draw_so_far=None):
    """The lab works at once for a player. The game master's simulations would take minutes."""
    if not panel._session.seat.is_game_master:
        with panel.root.clear():
            draw(work(Job()))


def _as_text(value):
    return json.dumps(value, ensure_ascii=False, default=str)


async def _api(library, campaign, seat):
    headers = {"Authorization": f"Bearer {campaign.seats[seat].token}", "Accept-Language": "en"}
    paths = {
        route.path.format(figure=figure)
        for route in routes.router.routes
        if "GET" in route.methods
        for figure in campaign.world.figures
    }
    transport = httpx2.ASGITransport(application(library))
    async with httpx2.AsyncClient(transport=transport, base_url="http://test") as http:
        everything = {"tables": True, "limit": 500}
        answers = [await http.get(p, params=everything, headers=headers) for p in sorted(paths)]
    assert not [answer.url for answer in answers if answer.status_code in (401, 404, 422)]
    return [answer.text for answer in answers]


class _Browser:
    def __init__(self, library, campaign, seat):
        scope = {"type": "http", "path": "/", "query_string": b"", "headers": []}
        scope["headers"].append((b"accept-language", b"en"))
        self._client = client = Client(ui.page("/"), request=Request(scope))
        self._next_id = 0
        self.found = {"pages": [], "files": [], "pdfs": []}
        with client:
            self._session = PageSession(campaign, seat, Hosting(Address(0)), library)
            self._page = (Television if seat.is_screen else TablePage)(self._session)

    async def visit(self, taps):
        try:
            self.found["pages"] += [self._client.head_html, self._client.body_html]
            on_table = self._take_delivery()
            if isinstance(self._page, TablePage):
                tab_bar = set(self._page._tabs._buttons.values())
                await self._tap_each([b for b in on_table if b not in tab_bar], taps)
                for tab in tabs_of(self._session):
                    with self._client:
                        self._page._open(tab.key)
                    await self._tap_each(self._take_delivery(), taps)
        finally:
            self._client.delete()

    async def _tap_each(self, buttons, taps):
        """Tap each button, then those that it brings up. A choice drawn anew is no new one."""
        waiting = {_face(button): button for button in buttons} if taps else {}
        for face in waiting:
            if not waiting[face].is_deleted:
                self._session.attempt(waiting[face]._click, SimpleNamespace(args=None))
                running = background_tasks.running_tasks
                awaited = (task for task in running if task.get_name() in ("pdf", "recap"))
                await asyncio.gather(*awaited)
                new = {_face(button): button for button in self._take_delivery()}
                for again in new.keys() & waiting.keys():
                    if new[again].props.get("aria-pressed"):
                        waiting[again] = new.pop(again)
                await self._tap_each(new.values(), taps - 1)

    def _take_delivery(self):
        """Note what the server would send now, and return the new buttons among it."""
        outbox, first_new = self._client.outbox, self._next_id
        self._next_id = self._client.next_element_id
        sent = [each for key in outbox.updates if (each := self._client.elements.get(key))]
        self.found["pages"].append(_as_text([element._to_dict() for element in sent]))
        for _client, kind, data in outbox.messages:
            if kind == "download" and isinstance(data["src"], bytes):
                channel = "pdfs" if data["media_type"] == "application/pdf" else "files"
                self.found[channel] += [data["filename"], data["src"].decode()]
            else:
                self.found["pages"].append(_as_text(data))
        outbox.updates.clear()
        outbox.messages.clear()
        return [each for each in sent if isinstance(each, Button) and each.id >= first_new]


def _face(button):
    """What tells a button from others: its words, and the first ones beside it."""
    beside = [each for each in button.parent_slot.children if not isinstance(each, Button)]
    near = [button, *button.descendants(), *beside[:1]]
    return _as_text(
        [(getattr(e, "text", ""), e.props.get("aria-label"), e.props.get("tree")) for e in near]
    )

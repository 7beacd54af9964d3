"""Open pages follow the game. What they share, keep or skip never leaves one stale or too wise."""

import asyncio
import json
import random
import re
from contextlib import closing
from itertools import islice
from unittest.mock import patch

import pytest
from nicegui import Client, ui
from starlette.requests import Request

from tests.play.secrecy.received import Table
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign, Library
from tischrunde.campaign.chronicle import lines
from tischrunde.campaign.storage.store import Store
from tischrunde.engine import Aim
from tischrunde.hexes import neighbours
from tischrunde.i18n import ENGLISH, Name
from tischrunde.rulebook.tables.changes import changes_between
from tischrunde.tabletop.figures.roster import SetHealth, WriteStory
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.game_master.overrides import SetHidden, SetSecret
from tischrunde.tabletop.game_master.sides import NameSide
from tischrunde.tabletop.inventory.transfers import Grant
from tischrunde.tabletop.map.placement import Place
from tischrunde.web.address import Address
from tischrunde.web.hexmap import HexMap
from tischrunde.web.hosting.control import Hosting
from tischrunde.web.session import PageSession
from tischrunde.web.table.page import TablePage

PARTS = ("party", "log-cards", "actions", "tiles", "topbar")


class Connected(Client):
    has_socket_connection = True


class Screen:
    """A seat's page, with the tokens that a browser would have pieced together."""

    def __init__(self, table, seat, campaign=None):
        campaign = campaign or table.campaign
        scope = {"type": "http", "path": "/", "query_string": b"", "headers": []}
        with Connected(ui.page("/"), request=Request(scope)) as self.client:
            hosting = Hosting(Address(0))
            self.session = PageSession(campaign, campaign.seats[seat], hosting, table.library)
            self.page = TablePage(self.session)
        self.selection = self.page._selection
        self._map = next(e for e in self.client.elements.values() if isinstance(e, HexMap))
        self._map._send_everything()
        self.tokens, self.reach = {}, {}
        self.receive()

    def receive(self):
        """Take what waits to be sent, and give it as text."""
        updates, elements = self.client.outbox.updates, self.client.elements
        messages = self.client.outbox.messages
        sent = [elements[key]._to_dict() for key in updates if key in elements]
        if self._map.id in updates:
            for _serial, parts, _complete in json.loads(self._map.props["messages"]):
                tokens = parts.get("tokens", self.tokens)
                whole = [self.tokens[t] if isinstance(t, str) else t for t in tokens]
                self.tokens = {token["id"]: token for token in whole}
                reach = parts.get("reach", {"removed": [], "added": []})
                for at in reach["removed"]:
                    del self.reach[tuple(at)]
                self.reach |= {tuple(step[:2]): step for step in reach["added"]}
        updates.clear()
        ahead = [json.dumps(data) for _client, kind, data in messages if kind == "hexmap"]
        messages.clear()
        return json.dumps([*sent, *ahead], ensure_ascii=False)

    def open(self, tab):
        with self.client:
            self.page._open(tab)

    def part(self, name):
        root = next(e for e in self.client.elements.values() if name in e.classes)
        shown = [
            (getattr(e, "text", ""), e.props.get("tree"), e.props.get("aria-pressed"))
            for e in root.descendants()
        ]
        return re.sub(r"remark \d+", "remark", json.dumps(shown, ensure_ascii=False))

    @property
    def shows(self):
        self.receive()
        tokens = {key: token | {"pop": None} for key, token in self.tokens.items()}
        assert self.reach.keys() == self.selection.reach.keys() or self.selection.table_hidden
        return {"tokens": tokens, **{name: self.part(name) for name in PARTS}}


@pytest.fixture(params=COMPLETE_RULE_SETS)
def table(request, tmp_path):
    with closing(Library(tmp_path / "data", random.Random(1))) as library:
        yield Table(library, request.param)


@pytest.fixture
def play(table, caplog):
    """Runs a coroutine with the pages of the game master and both players."""

    def run(story):
        async def seated():
            screens = [Screen(table, s) for s in (table.master, table.player, table.other_player)]
            try:
                await story(*screens)
            finally:
                for screen in screens:
                    screen.client.delete()

        asyncio.run(seated())
        assert "could not be updated" not in caplog.text

    return run


async def followed():
    await asyncio.gather(*(task for task in asyncio.all_tasks() if task.get_name() == "follow"))


def assert_up_to_date(table, *screens):
    """Compare with new pages of the campaign opened anew, which share and remember nothing."""
    for screen in screens:
        with closing(Store(table.campaign.store.path)) as store:
            fresh = Screen(table, screen.session.seat.id, Campaign(store))
            try:
                with fresh.client:
                    fresh.selection.selected = screen.selection.selected
                    fresh.selection.unattended = screen.selection.unattended
                    fresh.selection.clear_aim()
                assert screen.shows == fresh.shows
            finally:
                fresh.client.delete()


def step(table, figure):
    world = table.world
    places = (Place(figure, at) for at in neighbours(world.figures[figure].at))
    return next(place for place in places if not place.refusal(world))


def proposed(table):
    """Play what the table proposes."""
    campaign, rules = table.campaign, table.campaign.ruleset
    if asked := campaign.asked(table.master):
        options = asked[0].prompt.options if asked[0].dice is None else ()
        campaign.answer(table.master, asked[0].id, options[0].key if options else None)
        return
    due, viewer = rules.to_act(table.world), campaign.viewer(table.master)
    offers = rules.offers(table.world, due[0], Aim()) if due else ()
    offers = (*offers, *rules.table_offers(table.world, viewer))
    table.do(next(offer.command for offer in offers if not offer.refusal))


def rename_weapon(table):
    tables, key = table.world.tables, table.world.figures[table.hero].in_use[0]
    renamed = tables.weapons[key].model_copy(update={"name": Name("Xyzzy", "Xyzzy")})
    changed = tables.model_copy(update={"weapons": {**tables.weapons, key: renamed}})
    table.do(ChangeRules(changes_between(tables, changed)))


def test_pages_that_follow_show_what_new_ones_would(table, play):
    campaign, master = table.campaign, table.master
    foes = table.world.figures[table.foe].side
    changes = [
        lambda: table.do(WriteStory(table.hero, {"biography": "A smith"})),
        lambda: table.do(step(table, table.foe)),
        lambda: table.do(SetHealth(table.foe, 3)),
        lambda: table.do(SetSecret(table.foe, True)),
        lambda: table.do(SetHidden(table.foe, True)),
        lambda: campaign.undo(master),
        lambda: campaign.redo(master),
        lambda: campaign.journal.say(table.player, "Hello", table.hero),
        lambda: table.do(campaign.ruleset.start_fight()),
        *[lambda: proposed(table)] * 3,
        lambda: table.do(Grant(figure=table.hero, item=table.world.figures[table.hero].in_use[0])),
        lambda: rename_weapon(table),
        lambda: table.do(NameSide("Plugh", foes)),
        lambda: campaign.seating.hand_over(master, table.friend, table.player),
        lambda: campaign.undo(master),
    ]

    async def story(*screens):
        for change in changes:
            change()
            await followed()
            assert_up_to_date(table, *screens[:2])

    play(story)


def test_players_share_what_they_both_know_although_each_has_a_story(table, play):
    async def story(master, player, other):
        table.do(WriteStory(table.hero, {"biography": "A smith"}))
        await followed()
        assert player.session.view != other.session.view
        assert player.session.outlook is other.session.outlook
        assert master.session.outlook is not player.session.outlook

    play(story)


def test_a_hidden_character_reaches_its_own_player_and_no_other(table, play):
    async def story(_master, player, other):
        table.do(SetHidden(table.hero, True))
        table.do(SetHealth(table.hero, 1))
        await followed()
        assert f'\\"id\\":\\"{table.hero}\\"' in player.receive()
        assert f'\\"{table.hero}\\"' not in other.receive()
        assert table.hero not in other.tokens
        assert_up_to_date(table, player, other)

    play(story)


def test_each_language_has_an_outlook_of_its_own(table, play):
    table.campaign.seating.set_preferences(table.other_player, language="de")

    async def story(_master, player, other):
        table.do(table.campaign.ruleset.start_fight())
        await followed()
        assert player.shows["party"] != other.shows["party"]
        assert_up_to_date(table, player, other)

    play(story)


def test_a_table_behind_another_tab_costs_no_offers_and_is_right_on_return(table, play):
    async def story(_master, player, _other):
        player.open("rules")
        before, rules = player.shows, type(table.campaign.ruleset)
        with patch.object(rules, "offers", autospec=True, side_effect=rules.offers) as offers:
            table.do(step(table, table.hero))
            table.do(SetHealth(table.hero, 1))
            await followed()
        assert {call.args[-2] for call in offers.call_args_list} == {table.friend}
        assert [player.shows[key] == before[key] for key in ("tokens", "party")] == [True, True]
        player.open("table")
        assert_up_to_date(table, player)

    play(story)


def test_what_a_phone_hides_is_drawn_once_the_window_is_wide(table, play):
    async def story(_master, player, _other):
        player.selection.set_on_phone(True)
        before = player.part("party")
        table.do(SetHealth(table.hero, 1))
        table.do(table.campaign.ruleset.start_fight())
        await followed()
        assert player.part("party") == before
        with player.client:
            player.selection.set_on_phone(False)
        assert_up_to_date(table, player)

    play(story)


def test_all_get_the_token_and_then_the_sender_is_the_first_to_get_the_rest(table, play):
    async def story(*screens):
        order = []
        for screen in screens:
            with screen.client:
                screen.session.on_change(lambda seat=screen.session.seat.id: order.append(seat))
            screen.session.show_moves = lambda _view: order.append("token")
        table.do(WriteStory(table.friend, {"biography": "A smith"}), table.other_player)
        await followed()
        assert order == [*["token"] * 3, table.other_player, table.master, table.player]

    play(story)


def test_a_move_goes_ahead_and_is_repeated_even_if_it_is_undone_meanwhile(table, play):
    async def story(_master, player, _other):
        place = step(table, table.foe)
        table.do(place)
        assert player.session.send_moves()
        assert player.client.outbox.updates == {}
        assert f'\\"id\\": \\"{table.foe}\\"' in player.receive()
        table.campaign.undo(table.master)
        await followed()
        messages = json.loads(player._map.props["messages"])
        moved = [t for _serial, parts, _all in messages for t in parts["tokens"] if "at" in t]
        assert [t["at"] for t in moved] == [[*place.at], [*table.world.figures[table.foe].at]]
        assert_up_to_date(table, player)

    play(story)


def test_a_hidden_figures_move_does_not_go_ahead_to_a_player(table, play):
    async def story(master, player, _other):
        table.do(SetHidden(table.foe, True))
        await followed()
        player.receive()
        table.do(step(table, table.foe))
        assert master.session.send_moves()
        await followed()
        assert f'\\"{table.foe}\\"' not in player.receive()

    play(story)


def test_the_page_that_acts_follows_at_once_and_the_others_after_it(table, play):
    async def story(master, player, _other):
        with master.client:
            master.session.send(SetHealth(table.hero, 1))
        assert master.session.view.figures[table.hero].health == 1
        assert player.session.view.figures[table.hero].health > 1
        await followed()
        assert player.session.view.figures[table.hero].health == 1

    play(story)


def test_a_fault_in_one_page_leaves_no_other_behind(table, play, caplog):
    async def story(master, player, _other):
        with master.client:
            master.session.on_change(lambda: 1 / 0)
        table.do(SetHealth(table.hero, 1))
        await followed()
        assert_up_to_date(table, player)
        assert "ZeroDivisionError" in caplog.text
        caplog.clear()

    play(story)


def test_the_log_words_again_only_the_commits_whose_figures_have_changed(table):
    untouched = table.do(SetHealth(table.hero, 2))
    touched = table.do(SetHealth(table.foe, 2))
    list(table.campaign.chronicle(table.master))
    newest = table.do(SetHealth(table.foe, 1))
    with patch.object(lines, "_lines", wraps=lines._lines) as worded:
        list(table.campaign.chronicle(table.master))
    commits = {call.args[0].id for call in worded.call_args_list}
    assert {touched, newest} <= commits
    assert untouched not in commits


def test_the_newest_entries_are_the_logs_first_through_a_fight_and_its_undoing(table):
    campaign, master = table.campaign, table.master

    def assert_the_same():
        for seat in (master, table.player):
            for count in (4, 4, 30):
                kept, read = campaign.log.newest(seat, count), campaign.chronicle(seat)
                assert worded(kept) == worded(islice(read, count))

    def worded(entries):
        return [(e.id, e.ended, [ENGLISH(line.title or "") for line in e.lines]) for e in entries]

    table.do(campaign.ruleset.start_fight())
    for move in range(24):
        campaign.log.newest(master, 4)
        campaign.log.newest(table.player, 4)
        if move % 8 == 7:
            campaign.undo(master)
        elif move == 10:
            campaign.journal.say(table.player, "Hello", table.hero)
        else:
            proposed(table)
        assert_the_same()


def test_a_device_without_a_mouse_gets_the_same_reach_but_no_ways(table, play):
    async def story(master, *_players):
        table.do(table.campaign.ruleset.start_fight())
        await followed()
        for _move in range(30):
            if len(master.selection.reach) > 6:
                break
            proposed(table)
            await followed()
        selection, start = master.selection, master.selection.figure.at
        ways = dict(selection.reach)
        assert all(previous in neighbours(at) for at, (previous, _near) in ways.items())
        with master.client:
            selection.set_can_hover(False)
            selection.clear_aim()
            assert selection.reach == {at: (start, near) for at, (_, near) in ways.items()} != ways
            selection.set_can_hover(True)
        assert selection.reach == ways

    play(story)


def test_a_page_whose_link_has_ended_stays_empty_whatever_its_browser_reports(table, play, caplog):
    async def story(_master, player, _other):
        table.campaign.seating.withdraw(table.master, table.player)
        layout = player.client.layout
        player.receive()
        for listener in list(layout._event_listeners.values()):
            for report in ("true", "false"):
                event = {"id": layout.id, "listener_id": listener.id, "args": [report]}
                player.client.handle_event(event)
        assert not list(player.client.content)
        assert player.receive() == "[]"
        assert not caplog.text

    play(story)

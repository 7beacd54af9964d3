"""A server is killed under load, again and again, and has to know all that it acknowledged.

Players hand each other money and goods at once, while a fight of each rule set goes on. What the
restarted server shows is compared with sums kept here, and with twins that are never killed.
"""

import json
import random
import secrets
import shutil
import sqlite3
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from http.client import HTTPException
from pathlib import Path
from typing import Any

from benchmarks.fights import Row
from benchmarks.victim import Victim
from tischrunde.campaign import Campaign, Seat
from tischrunde.campaign.storage.store import SUFFIX, Store
from tischrunde.engine import Aim, Command
from tischrunde.registry import RULE_SETS, ruleset_named
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.inventory.transfers import Give, Grant

KILLS = 200
LONGEST_LIFE_SECONDS = 0.3
WARE = "torch"


@dataclass
class Order:
    seat: Seat
    path: str
    body: dict[str, Any]
    expect: Callable[[], object]
    """Called once, when the order is known to have been played."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))


def seated(path: Path, rules: str) -> Campaign:
    """The ready skirmish, with a player for each character. Everyone throws real dice."""
    ruleset = ruleset_named(rules)
    campaign = Campaign.create(path, ruleset, *ruleset.skirmish(ruleset.load_tables()))
    for figure in campaign.seating.free_characters(campaign.seats.game_master.id):
        campaign.seating.claim(campaign.seating.join().id, figure)
    for seat in campaign.seats:
        campaign.seating.set_preferences(seat.id, real_dice=True)
    return campaign


class Market:
    def __init__(self, path: Path, rng: random.Random) -> None:
        self.path, self._rng, self._gifts = path, rng, list[Give]()
        campaign = seated(path, "kerr")
        self._master, self._codec = campaign.seats.game_master, campaign.history.codec
        players = [seat for seat in campaign.seats if seat.is_player]
        self._figures = [seat.figures[0] for seat in players]
        for figure in self._figures:
            campaign.submit(self._master.id, Grant(figure, WARE, 500, Decimal(5000)))
        self._start = {key: campaign.world.figures[key] for key in self._figures}
        self.senders = [partial(self._gift, seat) for seat in players]
        campaign.store.close()

    def _gift(self, seat: Seat) -> Order:
        giver = seat.figures[0]
        target = self._rng.choice([key for key in self._figures if key != giver])
        gift = Give(giver, target, WARE, self._rng.randint(1, 2), Decimal(self._rng.randint(1, 9)))
        body = {"command": self._codec.write(gift)}
        return Order(seat, "/commands", body, partial(self._gifts.append, gift))

    def agrees_with(self, server: Victim) -> bool:
        money = {key: figure.money for key, figure in self._start.items()}
        goods = {key: figure.items[WARE] for key, figure in self._start.items()}
        for gift in self._gifts:
            for key, sign in ((gift.figure, -1), (gift.target, 1)):
                money[key] += sign * gift.money
                goods[key] += sign * gift.count
        shown = server.call(self._master.token, "/view")[1]["world"]["figures"]
        return all(
            (Decimal(shown[key]["money"]), shown[key]["items"].get(WARE, 0))
            == (money[key], goods[key])
            for key in self._figures
        )


class Fight:
    def __init__(self, path: Path, rules: str, twin: Path, rng: random.Random) -> None:
        seated(path, rules).store.close()
        self.path, self._rng, self.senders = path, rng, [self._next]
        self.twin = Campaign(Store(Path(shutil.copy(path, twin))))
        self._master = self.twin.seats.game_master

    @property
    def asked(self) -> list[str]:
        return sorted(asked.id for asked in self.twin.asked(self._master.id))

    def _next(self) -> Order:
        twin, world, master = self.twin, self.twin.world, self._master
        for asked in twin.asked(master.id):
            seat, dice = (twin.seats.playing(*asked.by) or [master])[0], asked.dice
            answer = dice.roll(self._rng).shown if dice else asked.prompt.options[0].key
            expect = partial(twin.answer, seat.id, asked.id, answer)
            return Order(seat, f"/requests/{asked.id}", {"answer": answer}, expect)
        for figure in world.figures.values():
            if figure.health < figure.max_health:  # So that the fight goes on.
                return self._order(master, SetHealth(figure.id, figure.max_health))
        for key in twin.waiting_for(master.id):
            seat = (twin.seats.playing(key) or [master])[0]
            for offer in twin.ruleset.offers(twin.view(seat.id), key, Aim()):
                if not offer.refusal:
                    return self._order(seat, offer.command)
        offers = twin.ruleset.table_offers(world, twin.viewer(master.id))
        return self._order(master, next(offer.command for offer in offers if not offer.refusal))

    def _order(self, seat: Seat, command: Command[Any]) -> Order:
        body = {"command": self.twin.history.codec.write(command)}
        return Order(seat, "/commands", body, partial(self.twin.submit, seat.id, command))

    def agrees_with(self, server: Victim) -> bool:
        token, codec = self._master.token, self.twin.history.codec
        world = server.call(token, "/view?tables=true")[1]["world"]
        requests = server.call(token, "/pending")[1]["requests"]
        return (
            codec.read_world(json.dumps(world).encode()) == self.twin.view(self._master.id)
            and sorted(request["id"] for request in requests) == self.asked
        )


class Client:
    """Sends one order after another. One that got no answer is sent again after the restart."""

    def __init__(self, path: Path, orders: Callable[[], Order]) -> None:
        self._path, self._orders = path, orders
        self._unanswered: Order | None = None
        self._played = False
        self.acknowledged: dict[str, int] = {}

    def send_until_killed(self, server: Victim) -> None:
        with suppress(OSError, HTTPException):
            while True:
                order = self._unanswered = self._unanswered or self._orders()
                body = {**order.body, "id": order.id}
                status, answer = server.call(order.seat.token, order.path, body)
                if status != 200:
                    raise RuntimeError(f"{body} was refused: {answer}")
                self.acknowledged[f"{order.seat.id}:{order.id}"] = answer["commit"]
                if not self._played:
                    order.expect()
                self._unanswered, self._played = None, False

    def take_stock(self, counts: Counter[str]) -> None:
        with closing(sqlite3.connect(f"{self._path.as_uri()}?mode=ro", uri=True)) as db:
            stored = dict(db.execute("SELECT command_id, id FROM commits"))
        counts["lost"] += len(self.acknowledged.items() - stored.items())
        order = self._unanswered
        if order and not self._played and f"{order.seat.id}:{order.id}" in stored:
            counts["saved unanswered"] += 1
            self._played = True
            order.expect()


def kill_repeatedly(folder: Path, kills: int, seed: int = 1) -> Counter[str]:
    rng, counts, data = random.Random(seed), Counter[str](), folder.resolve() / "data"
    data.mkdir()
    fights = [Fight(data / f"{rules}{SUFFIX}", rules, folder, rng) for rules in RULE_SETS]
    tables = [Market(data / f"market{SUFFIX}", rng), *fights]
    clients = [Client(table.path, orders) for table in tables for orders in table.senders]
    for kills_left in range(kills, -1, -1):
        with ThreadPoolExecutor(len(clients)) as pool, Victim(data, folder / "log") as server:
            for client in clients:
                client.take_stock(counts)
            counts["wrong"] += sum(not table.agrees_with(server) for table in tables)
            if not kills_left:
                break
            load = [pool.submit(client.send_until_killed, server) for client in clients]
            # However busy the machine is, the kill meets a server that is at work.
            before = _acknowledged(clients)
            while _acknowledged(clients) == before and not any(job.done() for job in load):
                time.sleep(0.005)
            time.sleep(rng.uniform(0, LONGEST_LIFE_SECONDS))
        for job in load:
            job.result()
        counts["in a write"] += any(data.glob("*-journal"))
        counts["in an open action"] += any(fight.asked for fight in fights)
    for fight in fights:
        fight.twin.store.close()
    for path in data.rglob(f"*{SUFFIX}"):
        with closing(sqlite3.connect(path)) as db:
            counts["damaged"] += db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]
    counts["acknowledged"] = _acknowledged(clients)
    return counts


def _acknowledged(clients: list[Client]) -> int:
    return sum(len(client.acknowledged) for client in clients)


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        counts = kill_repeatedly(Path(folder), KILLS)
    work = (
        f"{KILLS} kills, {counts['in a write']} in a write and {counts['in an open action']} in an "
        f"open action; {counts['acknowledged']:,} commands acknowledged, "
        f"{counts['saved unanswered']} saved but unanswered and sent again"
    )
    faults = {kind: counts[kind] for kind in ("lost", "wrong", "damaged")}
    measured = "{lost} commands lost, {wrong} wrong states, {damaged} damaged files"
    return [(work, measured.format(**faults), "none", not any(faults.values()))]

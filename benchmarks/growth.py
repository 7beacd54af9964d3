"""What an evening costs the server with ten times the figures, the hexes or the events."""

import asyncio
import gc
import tracemalloc
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from nicegui import Client, ui

from benchmarks.battles import fought, founded, lineup, opened, write_history
from benchmarks.fights import Row
from benchmarks.timing import seconds_each
from tischrunde.campaign import Campaign, Library
from tischrunde.campaign.storage.store import SUFFIX
from tischrunde.engine import Aim
from tischrunde.web.address import Address
from tischrunde.web.hosting.control import Hosting
from tischrunde.web.session import PageSession
from tischrunde.web.table.page import TablePage

MOVES = 5


class Listening(Client):
    """A page that is kept up to date as if a browser were there."""

    has_socket_connection = True


def seat_everyone(campaign: Campaign, library: Library) -> list[Client]:
    pages: list[Client] = []
    for seat in campaign.seats:
        with Listening(ui.page("/")) as page:
            TablePage(PageSession(campaign, seat, Hosting(Address(port=0)), library))
        pages.append(page)
    return pages


def move(campaign: Campaign) -> None:
    """The game master does what the table proposes."""
    master, rules, world = campaign.seats.game_master.id, campaign.ruleset, campaign.world
    if asked := campaign.asked(master):
        options = asked[0].prompt.options if asked[0].dice is None else ()
        campaign.answer(master, asked[0].id, options[0].key if options else None)
        return
    due = rules.to_act(world)
    offers = (
        rules.offers(world, due[0], Aim())
        if due
        else rules.table_offers(world, campaign.viewer(master))
    )
    campaign.submit(master, next(offer.command for offer in offers if not offer.refusal))


async def play(campaign: Campaign, library: Library) -> None:
    pages = seat_everyone(campaign, library)
    for _ in range(MOVES):
        move(campaign)
        await asyncio.gather(*(t for t in asyncio.all_tasks() if t.get_name() == "follow"))
    for page in pages:
        page.delete()


def cost(prepare: Callable[[Path], object], library: Library) -> tuple[float, float]:
    """Processor seconds and peak bytes to open a campaign, draw seven pages and play some moves."""
    with TemporaryDirectory() as data:
        paths = [Path(data) / f"{number}{SUFFIX}" for number in range(3)]
        prepare(paths[0])
        for path in paths[1:]:
            path.write_bytes(paths[0].read_bytes())

        def evening() -> None:
            with closing((campaign := opened(paths.pop())).store):
                asyncio.run(play(campaign, library))

        seconds = seconds_each(evening, rounds=2)
        gc.collect()
        tracemalloc.start()
        evening()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return seconds, peak


def battle(figures: int, width: int, height: int, path: Path) -> None:
    founded(path, lineup(figures, width, height)).store.close()


def measure() -> list[Row]:
    """Figures and hexes have to be drawn, so they may cost tenfold. Old events are no work."""
    history = partial(write_history, battle=fought(), lined_up=False)
    usual = partial(battle, 30, 40, 30)
    pairs = [
        ("30 and 300 figures", usual, partial(battle, 300, 40, 30), 10),
        ("1,200 and 12,000 hexes", usual, partial(battle, 30, 120, 100), 10),
        (
            "10,000 and 100,000 events",
            partial(history, events=10_000),
            partial(history, events=100_000),
            1.5,
        ),
    ]
    rows = []
    with TemporaryDirectory() as data, closing(Library(Path(data))) as library:
        for work, small, large, most in pairs:
            (time, memory), (more_time, more_memory) = cost(small, library), cost(large, library)
            measured = (
                f"{time:.2f} and {more_time:.2f} s ({more_time / time:.1f} ×), "
                f"{memory / 1e6:.1f} and {more_memory / 1e6:.1f} MB ({more_memory / memory:.1f} ×)"
            )
            holds = max(more_time / time, more_memory / memory) <= most
            rows.append((work, measured, f"at most {most} ×", holds))
    return rows

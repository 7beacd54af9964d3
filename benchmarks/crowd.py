"""Twenty campaigns on one server, each played and followed by seven seats through the API."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import monotonic, sleep

from benchmarks.battles import founded, lineup
from benchmarks.fights import Row
from benchmarks.serving import Client, Group, allowed, serving
from tischrunde.campaign.storage.store import SUFFIX

CAMPAIGNS = 20
SECONDS = 30


def play(group: Group) -> None:
    """One command or answer: whatever the table proposes."""
    if figure := group.figure_due():
        player = group.player_of[figure]
        player("/commands", {"command": allowed(player(f"/figures/{figure}/offers"))[0]})


class Follower:
    """Polls, and after each change reads the world and the newest lines of the log."""

    def __init__(self, seat: Client) -> None:
        self._seat, self._commit = seat, None

    def __call__(self) -> None:
        before, self._commit = self._commit, self._seat("/pending")["commit"]
        if self._commit != before:
            self._seat("/view")
            self._seat("/log?limit=5")


def each_second(work: Callable[[], None], start: float) -> list[float]:
    """Gives for each round how long after its due time it was done. It ends on time."""
    delays = []
    for second in range(SECONDS):
        sleep(max(0, start + second - monotonic()))
        work()
        delays.append(monotonic() - start - second)
        if monotonic() > start + SECONDS:
            break
    return delays


def measure() -> list[Row]:
    with TemporaryDirectory() as data:
        tokens = []
        for number in range(CAMPAIGNS):
            campaign = founded(Path(data) / f"battle-{number}{SUFFIX}", lineup())
            with closing(campaign.store):
                tokens.append([seat.token for seat in campaign.seats])
        with serving(Path(data)) as server:
            groups = [Group(server, seats) for seats in tokens]
            players = [partial(play, group) for group in groups]
            followers = [Follower(seat) for group in groups for seat in group.seats]
            with ThreadPoolExecutor(len(players) + len(followers)) as threads:
                began, used, peak = monotonic(), server.processor_seconds, server.megabytes
                jobs = [
                    threads.submit(each_second, work, began + index / len(kind))
                    for kind in (players, followers)
                    for index, work in enumerate(kind)
                ]
                while wait(jobs, timeout=0.2).not_done:
                    peak = max(peak, server.megabytes)
            busy = (server.processor_seconds - used) / (monotonic() - began)
            errors = [str(job.exception()) for job in jobs if job.exception()]
            errors += ["a traceback in the server's output"] * server.output.count("Traceback")
    work = f"{CAMPAIGNS} campaigns with 7 API seats each, for {SECONDS} s"
    if errors:
        return [(work, f"{len(errors)} errors, first: {errors[0]}", "no errors", False)]
    delays = [delay for job in jobs[:CAMPAIGNS] for delay in job.result()]
    slow = quantiles(delays, n=20)[-1]
    pace = f"{len(delays)} of {CAMPAIGNS * SECONDS} commands, 95 % within {slow * 1000:.0f} ms"
    pace += f", {busy:.0%} of a core"
    kept_up = slow < 1 and len(delays) == CAMPAIGNS * SECONDS
    return [
        (work, f"no errors, {pace}", "no errors, one command a second each", kept_up),
        ("The server's peak memory meanwhile", f"{peak:.0f} MB", "under 300 MB", peak < 300),
    ]

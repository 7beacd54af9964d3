"""From sending a move until it is in the DOM of seven screens.

Today's table is compared with the first release, and a new campaign with an old one.
"""

import shutil
import subprocess
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory
from time import sleep, time
from typing import Any

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.battles import fought, opened, write_history
from benchmarks.fights import Row
from benchmarks.release import FOLDER, RELEASE, released_python
from benchmarks.serving import Group, Server, allowed, serving
from tests.browser.conftest import DESKTOP, NO_BROWSER, PHONE, QUIET, find_browser
from tests.browser.steps import MAP
from tischrunde.campaign.storage.store import SUFFIX
from tischrunde.hexes import Hex, distance, neighbours

MOVES = 80
WARM_UP = 3
PAUSE_SECONDS = 0.5
"""Until the token has glided to its hex. People move more slowly still."""
IDLE_PERCENT = 15
WATCH = """(figure) => {
  const change = (selector, attribute) => new Promise((resolve) => {
    const element = document.querySelector(selector);
    const before = element.getAttribute(attribute);
    const observer = new MutationObserver(() => {
      if (element.getAttribute(attribute) === before) return;
      observer.disconnect();
      resolve(Date.now());
    });
    observer.observe(element, { attributeFilter: [attribute] });
    setTimeout(() => resolve(null), 30000);
  });
  // The rest of the map comes in a message of its own, and its light may be painted later still.
  let last = 0;
  const noteCalls = (owner, name, counts = () => true) => {
    owner[name] = (...given) => {
      Object.getPrototypeOf(owner)[name].apply(owner, given);
      if (counts(...given)) last = Date.now();
    };
  };
  const map = MAP;
  noteCalls(map, "update");
  if (map.shade) noteCalls(map.shade, "show", Boolean); // The first release has no light.
  const withMap = async (page) => {
    await new Promise((resolve) => setTimeout(resolve, 200));
    return page && Math.max(page, last);
  };
  window.arrivals = Promise.all([
    change(`[data-token="${figure}"]`, "style"),
    change(".table-page", "data-commit").then(withMap),
  ]);
}""".replace("MAP", MAP)
WRITE_BATTLE = """
import sys
from pathlib import Path
from benchmarks.battles import fought, opened, write_history
write_history(Path(sys.argv[1]), fought(), 1, lined_up=True)
campaign = opened(Path(sys.argv[1]))
print(*(seat.token for seat in campaign.seats))
campaign.store.close()
"""


@dataclass
class Table:
    """A game master at a desk and six players on phones, each in a browser profile of its own."""

    server: Server
    group: Group
    pages: list[Page]
    played: list[tuple[str, object]] = field(default_factory=list)
    """Each move's figure and path."""
    shown: list[float] = field(default_factory=list)
    """For each move, the milliseconds until the last screen had moved the token."""
    redrawn: list[float] = field(default_factory=list)
    """And until it had the rest: the log, the party, the offers and the light."""
    served: list[float] = field(default_factory=list)
    """For each move, the server's processor time in milliseconds."""

    @classmethod
    def sit_down(cls, server: Server, browser: Browser, tokens: list[str]) -> "Table":
        pages = []
        for token in tokens:
            pages.append(browser.new_context(**(PHONE if pages else DESKTOP)).new_page())
            pages[-1].goto(f"http://127.0.0.1:{server.port}/t/{token}")
            pages[-1].wait_for_selector("[data-token]", state="attached")
        return cls(server, Group(server, tokens), pages)

    def move(self) -> None:
        figure, run = self.next_run()
        player = self.group.player_of[figure]
        for page in self.pages:
            page.evaluate(WATCH, figure)
        _wait_until_idle()
        used, sent = self.server.processor_seconds, time()
        player("/commands", {"command": run})
        sleep(PAUSE_SECONDS)
        tokens, pages = zip(*(page.evaluate("window.arrivals") for page in self.pages), strict=True)
        if None in tokens + pages:
            raise RuntimeError("A move never reached a screen.")
        self.played.append((figure, run["path"]))
        self.shown.append(max(tokens) - 1000 * sent)
        self.redrawn.append(max(pages) - 1000 * sent)
        self.served.append(1000 * (self.server.processor_seconds - used))

    def next_run(self) -> tuple[str, dict[str, Any]]:
        """Plays on, untimed, until a figure is due that is not boxed in."""
        while True:
            if figure := self.group.figure_due():
                if run := self._run(figure):
                    return figure, run
                waiting = {"kind": "stand-by", "figure": figure}
                self.group.player_of[figure]("/commands", {"command": waiting})
            sleep(PAUSE_SECONDS)

    def _run(self, figure: str) -> dict[str, Any] | None:
        """Two hexes, away from the enemy or along the ranks, so that every move is a run."""
        player = self.group.player_of[figure]
        figures = player("/view")["world"]["figures"]
        at, side = Hex(*figures[figure]["at"]), figures[figure]["side"]
        enemies = [Hex(*other["at"]) for other in figures.values() if other["side"] != side]
        goals = {far for near in neighbours(at) for far in neighbours(near)}
        for goal in sorted(goals, key=lambda h: (-min(distance(h, e) for e in enemies), h)):
            for command in allowed(player(f"/figures/{figure}/offers?q={goal.q}&r={goal.r}")):
                if command["kind"] == "run" and command["path"]:
                    return command
        return None

    @property
    def slow(self) -> float:
        return _percentile_95(self.shown)

    @property
    def slow_page(self) -> float:
        return _percentile_95(self.redrawn)

    @property
    def processor(self) -> float:
        return mean(self.served[WARM_UP:])

    def __str__(self) -> str:
        return (
            f"{self.slow:.0f} ms (median {median(self.shown[WARM_UP:]):.0f} ms; "
            f"the whole page {self.slow_page:.0f} ms, "
            f"median {median(self.redrawn[WARM_UP:]):.0f} ms; "
            f"{self.processor:.0f} ms of the server's processor for each move)"
        )


def _wait_until_idle() -> None:
    """Browsers go on painting after a move, and would slow the next one, which is the peer's."""
    for _tenth_of_a_second in range(30):
        if psutil.cpu_percent(interval=0.1) <= IDLE_PERCENT:
            return


def _percentile_95(times: list[float]) -> float:
    return quantiles(times[WARM_UP:], n=20, method="inclusive")[-1]


def chromium() -> str:
    if path := find_browser():
        return path
    raise RuntimeError(NO_BROWSER)


def released_battle(folder: Path) -> list[str]:
    """Let the release write a campaign with one battle behind it. Gives the seats' tokens."""
    folder.mkdir()
    command = [str(released_python()), "-c", WRITE_BATTLE, str(folder / f"battle{SUFFIX}")]
    return subprocess.check_output(command, cwd=FOLDER, text=True).split()


def against_release() -> list[Row]:
    """Both serve a copy of one file, and play the same moves in turns."""
    with TemporaryDirectory() as scratch:
        tokens = released_battle(first := Path(scratch) / "release")
        shutil.copytree(first, second := Path(scratch) / "today")
        with (
            serving(first, released_python()) as released,
            serving(second) as server,
            sync_playwright() as playwright,
            playwright.chromium.launch(executable_path=chromium(), args=QUIET) as browser,
        ):
            then, now = (Table.sit_down(each, browser, tokens) for each in (released, server))
            for _ in range(WARM_UP + MOVES):
                then.move()
                now.move()
    if now.played != then.played:
        raise RuntimeError("The two versions did not play the same moves.")
    return [
        _compared("The token, 95th percentile", now.slow, then.slow, 1),
        _compared("The whole page, 95th percentile", now.slow_page, then.slow_page, 0.5),
        _compared("The server's processor time for a move", now.processor, then.processor, 0.5),
    ]


def _compared(work: str, now: float, then: float, most: float) -> Row:
    measured = f"{now / then:.2f} ×: {now:.0f} ms against {then:.0f} ms"
    return f"{work}, against {RELEASE}", measured, f"{most} ×", now <= most * then


def with_long_history() -> list[Row]:
    """The two tables move in turns, so that whatever else the machine does slows both alike."""
    battle, tokens = fought(), []
    with TemporaryDirectory() as data:
        for events in (1, 100_000):
            path = Path(data) / f"battle-{events}{SUFFIX}"
            written = write_history(path, battle, events, lined_up=True)
            with closing((campaign := opened(path)).store):
                tokens.append([seat.token for seat in campaign.seats])
        with (
            serving(Path(data)) as server,
            sync_playwright() as playwright,
            playwright.chromium.launch(executable_path=chromium(), args=QUIET) as browser,
        ):
            new, old = (Table.sit_down(server, browser, seats) for seats in tokens)
            for _ in range(WARM_UP + MOVES):
                new.move()
                old.move()
    ratio = old.slow / new.slow
    return [
        ("A move on 7 screens, 95th percentile", str(new), "under 100 ms", new.slow < 100),
        (f"The same after {written:,} events", f"{ratio:.2f} ×: {old}", "1.2 ×", ratio <= 1.2),
    ]


def measure() -> list[Row]:
    return [*against_release(), *with_long_history()]

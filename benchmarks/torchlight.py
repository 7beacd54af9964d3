"""A step by torchlight beside a plain move, and how the cost of sight grows with the walls."""

import random
import subprocess
import sys
import tracemalloc
from contextlib import closing
from dataclasses import replace
from itertools import cycle, product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import shapely
from playwright.sync_api import sync_playwright

from benchmarks.battles import NAME, PLAYERS, founded
from benchmarks.fights import Row
from benchmarks.moves import WARM_UP, Table, chromium
from benchmarks.serving import serving
from tests.browser.conftest import QUIET
from tests.browser.steps import button
from tischrunde.board import Board, Door, Terrain, Walls
from tischrunde.board.plans import dug_out, segments_of
from tischrunde.campaign import Campaign
from tischrunde.campaign.storage.store import SUFFIX
from tischrunde.engine import Event, Scene, evolve
from tischrunde.engine.objects import Lamp
from tischrunde.engine.scene import Look
from tischrunde.hexes import Hex, Point, Segment, hex_at
from tischrunde.rulesets.kerr.rules.character.creatures import creature_figure
from tischrunde.rulesets.kerr.rules.combat.actions import Run
from tischrunde.rulesets.kerr.ruleset import RULES
from tischrunde.rulesets.kerr.skirmish import party
from tischrunde.tabletop.figures.bestiary import numbered
from tischrunde.tabletop.figures.roster import FigureAdded
from tischrunde.tabletop.map.fog import PaintFog, SetDarkness
from tischrunde.tabletop.setup import ScenePrepared, SceneShown

COLUMNS, ROWS, WALLS = 60, 40, 2_000
ROOMS = [
    Point(6.25 + 12 * across, 4.2 + 8.66 * down) for down, across in product(range(4), range(5))
]
"""Their middles. Each has a lamp, and the doors between those of one row are open."""
SCENE, BEARER = "halls", "f0"
STEPS = 40
ROUTE = [Hex.at(column, 5) for column in range(8, 8 + WARM_UP + STEPS)]
"""The torch is carried through four rooms, so that each step shows something new."""


def halls(walls: int) -> Board:
    """Twenty rooms, whose rough walls have so many segments."""
    floors = [shapely.box(x - 5, y - 3.3, x + 5, y + 3.3) for x, y in ROOMS]
    spans = []
    for x, y in (room for room in ROOMS if room.x < 50):
        floors.append(shapely.box(x, y - 0.5, x + 12, y + 0.5))
        spans.append(Segment(Point(x + 6, y - 0.5), Point(x + 6, y + 0.5)))
    doors = [Door(id=f"d{n}", span=span, open=True) for n, span in enumerate(spans)]
    board, rng = dug_out(COLUMNS, ROWS, floors, doors), random.Random(1)
    rough: list[Segment] = []
    share, more = divmod(walls, len(board.walls.segments))
    for number, wall in enumerate(board.walls.segments):
        count, line = share + (number < more), shapely.LineString(wall)
        inner = (line.interpolate(n / count, normalized=True) for n in range(1, count))
        bends = [(p.x + rng.uniform(-0.03, 0.03), p.y + rng.uniform(-0.03, 0.03)) for p in inner]
        rough += segments_of(shapely.LineString([wall.a, *bends, wall.b]))
    return replace(board, walls=Walls(tuple(rough)))


def expedition(path: Path | None, walls: int) -> Campaign:
    """Six characters and eight ghouls. Without walls, it is a bright map of terrain alone."""
    tables, board = RULES.load_tables(), halls(walls or WALLS)
    scene = Scene(id=SCENE, name=NAME, board=board if walls else Board(board.rows))
    for number, room in enumerate(ROOMS if walls else ()):
        lamp = Lamp(id=f"l{number}", at=hex_at(Point(room.x - 3, room.y - 2)))
        scene = evolve(scene.with_object(lamp), look=Look.MASONRY)
    events: list[Event[Any]] = [ScenePrepared(scene), SceneShown(SCENE)]
    for number, hero in zip(range(PLAYERS), cycle(party(tables).values())):
        at, lit = Hex.at(7 - number, 5), "torch" if number % 3 == 0 else None
        named = evolve(hero, id=f"f{number}", name=numbered(hero.name, number + 1))
        events.append(FigureAdded(evolve(named, scene=SCENE, at=at, lit=lit)))
    for number, room in enumerate(ROOMS[-8:]):
        ghoul = evolve(creature_figure(tables.creatures["ghoul"]), id=f"g{number}", unaware=True)
        events.append(FigureAdded(evolve(ghoul, scene=SCENE, at=hex_at(room))))
    campaign = founded(path, events)
    if walls:
        master = campaign.seats.game_master.id
        campaign.submit(master, SetDarkness(SCENE, dark=True))
        # Late in the evening, when the players' maps hold most of the walls.
        free = (h for h in board.hexes if h not in campaign.world.standing)
        behind = (h for h in free if h.row > 9 and board.terrain(h) is Terrain.OPEN)
        campaign.submit(master, PaintFog(SCENE, tuple(behind), covered=False))
    return campaign


class Expedition(Table):
    def next_run(self) -> tuple[str, dict[str, Any]]:
        return BEARER, {"kind": "run", "figure": BEARER, "path": [ROUTE[len(self.shown)]]}


def on_screens() -> list[Row]:
    """The two tables move in turns, so that whatever else the machine does slows both alike."""
    tokens = []
    with TemporaryDirectory() as data:
        for walls in (0, WALLS):
            with closing((campaign := expedition(Path(data) / f"w{walls}{SUFFIX}", walls)).store):
                tokens.append([seat.token for seat in campaign.seats])
        with (
            serving(Path(data)) as server,
            sync_playwright() as playwright,
            playwright.chromium.launch(executable_path=chromium(), args=QUIET) as browser,
        ):
            plain, dark = (Expedition.sit_down(server, browser, seats) for seats in tokens)
            for phone in plain.pages[1:]:  # A dungeon shows its map unasked.
                button(phone, "Karte zeigen").click()
            for _ in ROUTE:
                plain.move()
                dark.move()
    step = f"A step by torchlight shows on 7 screens, {WALLS:,} walls and {len(ROOMS)} lamps"
    return [
        _compared(step, dark.shown, plain.shown),
        _compared("Light, log, party and offers have followed", dark.redrawn, plain.redrawn),
    ]


def _compared(work: str, dark: list[float], plain: list[float]) -> Row:
    slow, fast = median(dark[WARM_UP:]), median(plain[WARM_UP:])
    measured = f"{slow / fast:.2f} ×: {slow:.0f} ms against {fast:.0f} ms"
    return work, measured, "1.5 ×", slow <= 1.5 * fast


def explore(walls: int) -> None:
    """Prints the seconds that setting up and walking take, or if it is traced the peak of bytes."""
    began = process_time()
    campaign = expedition(None, walls)
    for at in ROUTE:
        campaign.submit(campaign.seats.game_master.id, Run(BEARER, path=(at,)))
        for seat in campaign.seats:
            campaign.view(seat.id).board.neighbours(at)
    print(tracemalloc.get_traced_memory()[1] or process_time() - began)


def _cost(walls: int, *, memory: bool) -> float:
    """In a process of its own, in which nothing about walls is cached yet."""
    code = (
        "import tracemalloc; from benchmarks.torchlight import *; expedition(None, 0); "
        f"{'tracemalloc.start(); ' if memory else ''}explore({walls})"
    )
    return float(
        subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    )


def growth() -> list[Row]:
    rows = []
    for what, unit, scale in (("time", "s", 1), ("memory", "MB", 1e6)):
        few, many = (_cost(n, memory=what == "memory") / scale for n in (WALLS, 10 * WALLS))
        measured = f"{many / few:.1f} ×: {many:.1f} {unit} against {few:.1f} {unit}"
        rows.append((f"Ten times the walls: {what}", measured, "10 ×", many <= 10 * few))
    return rows


def measure() -> list[Row]:
    return [*on_screens(), *growth()]

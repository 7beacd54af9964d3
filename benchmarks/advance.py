"""“All attack” for forty creatures far from the party, against dice rolls on the same server."""

import random
from contextlib import closing
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from benchmarks.fights import Row
from benchmarks.serving import Client, allowed, serving
from tischrunde.board import Board
from tischrunde.campaign import Campaign
from tischrunde.campaign.storage.store import SUFFIX
from tischrunde.engine import FOES, PARTY, Event, Figure, RuleSet, Scene, evolve
from tischrunde.hexes import Hex
from tischrunde.i18n import Name
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.figures.bestiary import numbered
from tischrunde.tabletop.figures.roster import FigureAdded
from tischrunde.tabletop.setup import ScenePrepared, SceneShown, opening_events

SIDE, CREATURES, APART, ROLLS = 100, 40, 60, 200
PARTY_COLUMN = 17
NAME = Name("Ebene", "Plain")


def ground(maze: bool) -> Board:
    """The maze has a wall in every fifth column, open at the top and at the bottom in turn."""

    def is_wall(column: int, row: int) -> bool:
        gap = row < 2 if column % 10 else row >= SIDE - 2
        return maze and column % 5 == 0 and not gap

    rows = ("".join(".#"[is_wall(column, row)] for column in range(SIDE)) for row in range(SIDE))
    return Board(tuple(rows))


def lineup(ruleset: RuleSet[Any], maze: bool) -> list[Event[Any]]:
    """The party of the ready skirmish, and two ranks of its first creature."""
    tables = ruleset.load_tables()
    ready: list[Figure] = [
        e.added for e in ruleset.skirmish(tables)[1] if isinstance(e, FigureAdded)
    ]
    party, foe = [f for f in ready if f.side == PARTY], next(f for f in ready if f.side == FOES)
    figures = [evolve(f, at=Hex.at(PARTY_COLUMN, 48 + n)) for n, f in enumerate(party)]
    for n in range(CREATURES):
        at = Hex.at(PARTY_COLUMN + APART + n % 2, 40 + n // 2)
        figures.append(evolve(foe, id=f"c{n}", name=numbered(foe.name, n), at=at))
    scene = Scene(id="plain", name=NAME, board=ground(maze))
    added = (FigureAdded(evolve(figure, scene=scene.id)) for figure in figures)
    return [*opening_events(tables), ScenePrepared(scene), SceneShown(scene.id), *added]


def before_the_advance(path: Path | None, rules: str, maze: bool) -> Campaign:
    """A fight in which it is the creatures' move."""
    ruleset = ruleset_named(rules)
    campaign = Campaign.create(path, ruleset, NAME, lineup(ruleset, maze), random.Random(1))
    master = campaign.seats.game_master.id
    campaign.submit(master, ruleset.start_fight())
    while "c0" not in ruleset.to_act(campaign.world):
        campaign.submit(master, campaign.history.codec.commands["end-moves"]())
    return campaign


def seconds_for_the_tap(master: Client) -> float:
    """Asking for the offer, playing it, and asking for all that the screen offers next."""
    began = perf_counter()
    command = next(c for c in allowed(master("/offers")) if c["kind"] == "all-attack")
    master("/commands", {"command": command})
    master("/offers")
    for figure in master("/pending")["waiting_for"][:1]:
        master(f"/figures/{figure}/offers")
    assert len(command["figures"]) == CREATURES
    return perf_counter() - began


def seconds_for_the_rolls(master: Client) -> float:
    began = perf_counter()
    for _ in range(ROLLS):
        master("/commands", {"command": {"kind": "roll-dice", "expression": "3d6"}})
    return perf_counter() - began


def measure() -> list[Row]:
    rows = []
    for rules, maze in product(("kerr", "alpha"), (False, True)):
        with TemporaryDirectory() as data:
            campaign = before_the_advance(Path(data) / f"plain{SUFFIX}", rules, maze)
            with closing(campaign.store):
                token = campaign.seats.game_master.token
            with serving(Path(data)) as server:
                master = Client(server, token)
                rolls, tap = seconds_for_the_rolls(master), seconds_for_the_tap(master)
        work = f"All attack with {CREATURES} creatures, {rules}, {'maze' if maze else 'open'}"
        measured = f"{tap * 1000:.0f} ms, as long as {tap / rolls * ROLLS:.0f} rolls"
        rows.append((work, measured, f"{ROLLS} rolls", tap <= rolls))
    return rows

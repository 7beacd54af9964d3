"""The campaign that the table's benchmarks play in: a game master, six players and a battle."""

import random
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from typing import Any

from tischrunde.board import Board
from tischrunde.campaign import Campaign, Seat
from tischrunde.campaign.history.audiences import audiences_of
from tischrunde.campaign.history.commits import Commit, action_id, began_in
from tischrunde.campaign.history.tree import EVENTS_PER_SNAPSHOT
from tischrunde.campaign.storage.store import Store
from tischrunde.engine import FOES, PARTY, Event, Scene, Step, evolve
from tischrunde.engine.bots import Temper
from tischrunde.hexes import Hex
from tischrunde.i18n import Name
from tischrunde.rulesets.kerr.rules.character.creatures import creature_figure
from tischrunde.rulesets.kerr.ruleset import RULES
from tischrunde.rulesets.kerr.skirmish import party
from tischrunde.tabletop.figures.bestiary import numbered
from tischrunde.tabletop.figures.roster import FigureAdded
from tischrunde.tabletop.map.placement import EAST, WEST
from tischrunde.tabletop.setup import ScenePrepared, SceneShown, opening_events

NAME = Name("Schlacht", "Battle")
PLAYERS = 6
RANK = 15


def lineup(figures: int = 30, width: int = 40, height: int = 30) -> list[Event[Any]]:
    """Characters against ghouls, ten hexes apart, on a map of which a seventh is not open."""
    tables, rng = RULES.load_tables(), random.Random(1)
    heroes = cycle(party(tables).values())
    ghoul = creature_figure(tables.creatures["ghoul"])
    rows = [rng.choices(".:T#", (18, 1, 1, 1), k=width) for _ in range(height)]
    added = []
    for number in range(figures):
        place, foe = divmod(number, 2)
        back, file = divmod(place, RANK)
        column, row = width // 2 + (5 + back) * (1 if foe else -1), (height - RANK) // 2 + file
        rows[row][column] = "."
        figure = ghoul if foe else next(heroes)
        placed = evolve(
            figure,
            id=f"f{number}",
            name=numbered(figure.name, place + 1),
            side=FOES if foe else PARTY,
            scene="field",
            at=Hex.at(column, row),
            facing=WEST if foe else EAST,
        )
        added.append(FigureAdded(placed))
    scene = Scene(id="field", name=NAME, board=Board(tuple(map("".join, rows))))
    return [ScenePrepared(scene), SceneShown(scene.id), *added]


def founded(path: Path | None, events: list[Event[Any]]) -> Campaign:
    """The players share the party among them."""
    first = [*opening_events(RULES.load_tables()), *events]
    campaign = Campaign.create(path, RULES, NAME, first, random.Random(1))
    ours = [figure.id for figure in campaign.world.figures.values() if figure.side == PARTY]
    with campaign.store.transaction():
        campaign.seats.write(replace(campaign.seats.game_master, language="de"))
        for player in range(PLAYERS):
            campaign.seats.write(Seat(figures=tuple(ours[player::PLAYERS]), language="de"))
    campaign.seats.reload()
    return campaign


def fought() -> list[Commit]:
    """The whole battle as bots play it, and a last commit that lines everyone up again."""
    events = lineup()
    campaign = founded(None, events)
    master = campaign.seats.game_master.id
    for figure in campaign.world.figures:
        campaign.bots.assign_figure(master, figure, Temper.BOLD)
    campaign.submit(master, RULES.start_fight())
    while campaign.bots.step():
        pass
    assert campaign.world.fight is None, "The bots did not finish the battle."
    last = campaign.history.head.id
    steps = (Step(action_id(last + 1, 1), tuple(events), open=False),)
    audiences = audiences_of(campaign.world, steps)
    again = Commit(id=last + 1, parent=last, seat=master, steps=steps, audiences=audiences)
    return [*reversed(list(campaign.history.backwards())[:-1]), again]


def write_history(path: Path, battle: list[Commit], events: int, *, lined_up: bool) -> int:
    """A campaign file in which the battle is repeated for at least so many events. Gives how many.

    It ends `lined_up` for the next battle, or else just before a snapshot would be taken.
    """
    campaign = founded(path, lineup())
    history, world = campaign.history, campaign.world
    written = unsaved = len(history.head.audiences)
    with closing(campaign.store), campaign.store.transaction():
        for commit, is_last in _repeated(battle):
            for step in commit.steps:
                for event in step.events:
                    world = event.apply(world)
            history.write(commit, None, world)
            history.advance(commit, world)
            written += len(commit.audiences)
            unsaved = len(commit.audiences) + (unsaved if unsaved < EVENTS_PER_SNAPSHOT else 0)
            if written >= events and (is_last if lined_up else unsaved >= EVENTS_PER_SNAPSHOT):
                break
    return written


def opened(path: Path) -> Campaign:
    return Campaign(Store(path), random.Random(1))


def _repeated(battle: list[Commit]) -> Iterator[tuple[Commit, bool]]:
    for index, commit in enumerate(cycle(battle)):
        yield _later(commit, index - index % len(battle)), commit is battle[-1]


def _later(commit: Commit, by: int) -> Commit:
    def shifted(key: str) -> str:
        """The ids of actions and requests begin with their commit's."""
        return f"{began_in(key) + by}-{key.partition('-')[2]}"

    steps = (
        replace(step, action=shifted(step.action), request=step.request and shifted(step.request))
        for step in commit.steps
    )
    return replace(
        commit,
        id=commit.id + by,
        parent=commit.id + by - 1,
        steps=tuple(steps),
        open_actions=tuple(map(shifted, commit.open_actions)),
    )

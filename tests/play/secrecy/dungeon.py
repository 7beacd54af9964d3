"""A dark crypt with a secret of every kind, and its twin without any.

The party stands in a hall with a shut chest and a locked door. Out of its sight lie a vault behind
that door, and a cell behind a secret door.
"""

from dataclasses import replace
from decimal import Decimal

import shapely

from tischrunde.board import Door, Fog, Walls
from tischrunde.board.plans import dug_out
from tischrunde.engine import FOES, PARTY, Scene, evolve
from tischrunde.engine.objects import Container, Exit, Lamp, Pin, Trap
from tischrunde.engine.thing import Pile, Thing
from tischrunde.hexes import Hex, Point, Segment
from tischrunde.i18n import Name
from tischrunde.tabletop.figures.roster import FigureAdded
from tischrunde.tabletop.map.fog import MAX_SIGHT
from tischrunde.tabletop.notes import NoteSet
from tischrunde.tabletop.setup import ScenePrepared, SceneShown, opening_events

HALL, CELL = shapely.box(0.75, 0.4, 8.75, 5.6), shapely.box(3.137, 5.6, 4.137, 9.373)
VAULT = shapely.box(8.75, 2.1, 10, 3.1) | shapely.box(10, 0.4, 14.717, 5.6)
HERO, BY_THE_SECRET_DOOR, BY_THE_DOOR = Hex.at(2, 3), Hex.at(4, 6), Hex.at(8, 3)
SECRET_DOOR = Segment(Point(3.137, 5.6), Point(4.137, 5.6))
WORDS = ("Xyzzy", "747474", "3.137", "4.137", "9.373", "14.717")
"""Every secret holds one of them: in its id, its names, its note or its coordinates."""


def named(words):
    return Name(words, words)


def crypt(*, secrets):
    door = Door(id="door", span=Segment(Point(8.75, 2.1), Point(8.75, 3.1)))
    chest = Container(id="chest", at=Hex.at(3, 1))
    stairs = Exit(id="stairs", at=Hex.at(1, 5))
    floors, doors, fixtures = [HALL, shapely.box(8.75, 2.1, 9.9, 3.1)], [door], [chest, stairs]
    if secrets:
        loot = Pile(things=(Thing(id="loot", name=named("Xyzzy ring")),), money=Decimal(747474))
        floors = [HALL, VAULT, CELL]
        doors = [
            Door(id="Xyzzy-door", name=named("Xyzzy door"), span=SECRET_DOOR, secret=True),
            evolve(door, locked=True, key=named("Xyzzy key")),
        ]
        fixtures = [
            Trap(id="Xyzzy-trap", name=named("Xyzzy pit"), at=Hex.at(7, 6), damage="1d6"),
            Pin(id="Xyzzy-pin", at=Hex.at(4, 3), number=747474, text=named("Xyzzy hall")),
            Lamp(id="Xyzzy-lamp", at=Hex.at(12, 3)),
            Container(id="Xyzzy-chest", at=Hex.at(13, 2), open=True, contents=loot),
            evolve(stairs, scene="Xyzzy-scene", arrival=Hex.at(1, 1)),
            evolve(chest, contents=loot),
        ]
    board = dug_out(16, 12, floors, doors)
    if secrets:
        board = replace(board, walls=Walls(board.walls.segments[::-1]))
    return Scene(
        id="crypt",
        name=named("Crypt"),
        board=board,
        fog=Fog.over(board),
        sight=MAX_SIGHT,
        dark=True,
        fixtures={fixture.id: fixture for fixture in fixtures},
    )


def founding_events(ruleset, *, secrets):
    """The hero "A" carries a torch."""
    tables = ruleset.load_tables()
    figures = [e.added for e in ruleset.skirmish(tables)[1] if isinstance(e, FigureAdded)]
    hero, foe = (next(f for f in figures if f.side == side) for side in (PARTY, FOES))
    hero = evolve(hero, id="A", scene="crypt", at=HERO, lit="torch", lights={"torch": 60})
    events = [*opening_events(tables), ScenePrepared(crypt(secrets=secrets)), SceneShown("crypt")]
    events.append(FigureAdded(hero))
    if secrets:
        lurker = evolve(foe, id="Xyzzy-foe", name=named("Xyzzy"), scene="crypt", unaware=True)
        events += [
            ScenePrepared(Scene(id="Xyzzy-scene", name=named("Xyzzy caves"))),
            FigureAdded(evolve(lurker, at=Hex.at(12, 4))),
            *(NoteSet(key, named("Xyzzy note")) for key in ("crypt", "door", "chest")),
        ]
    return events

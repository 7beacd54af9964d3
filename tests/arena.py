"""A fight on a map drawn as text, with dice that show what the test says, for any rule set.

A figure's letter is its id and its name. Capitals are the party and face east, small letters are
enemies and face west. A digit names a hex. `T` is forest. Between two hexes of a row, `|` is a thin
wall and `+` a shut door. The doors are "door1", "door2" and so on.
"""

import re
import tomllib
from dataclasses import replace
from itertools import count

from tischrunde.board import Board, Door, Walls, find_marks
from tischrunde.dice import Throw
from tischrunde.engine import FOES, GAME_MASTER, PARTY, Aim, Reader, Roll, Runner, Scene, settle
from tischrunde.hexes import DIRECTIONS, Hex, Point, Segment, centre, step
from tischrunde.i18n import ENGLISH, Name, Refusal
from tischrunde.rulebook import Location
from tischrunde.rulebook.tables.layers import with_sections
from tischrunde.tabletop.combat.initiative import InitiativeRoll

EAST, SOUTH_EAST, SOUTH_WEST, WEST, NORTH_WEST, NORTH_EAST = range(len(DIRECTIONS))
WOLVES = "wolves"
SIDES = {PARTY: "Party", FOES: "Enemies", WOLVES: "Wolves"}


def with_rulings(tables, **rulings):
    return tables.model_copy(update={"rulings": tables.rulings.model_copy(update=rulings)})


def without_lines(drawing):
    return re.sub(r"[|+]", " ", drawing)


def drawn_board(drawing):
    found = {"|": [], "+": []}
    for row, line in enumerate(filter(str.strip, drawing.splitlines())):
        for mark in re.finditer(r"[|+]", line):
            column = len("".join(without_lines(line[: mark.start()]).split()))
            x, y = centre(Hex.at(column, row))
            found[mark[0]].append(Segment(Point(x - 0.5, y - 0.29), Point(x - 0.5, y + 0.29)))
    doors = tuple(Door(id=f"door{n}", span=span) for n, span in enumerate(found["+"], start=1))
    return replace(Board.drawn(without_lines(drawing)), walls=Walls(tuple(found["|"])), doors=doors)


class BaseArena:
    """`initiative` lists each side's throws, and the last repeats. By default the party wins.
    `house` is the text of house rules.

    A rule set's subclass gives `world_type`, `start_fight`, `tables_with`, `fighter`, `due` and
    `offers`.
    """

    def __init__(
        self, drawing, *, rulings=None, house=None, initiative=None, start=True, **figures
    ):
        tables = self.tables_with(**rulings or {})
        if house:
            tables = with_sections(tables, tomllib.loads(house), Location("house"))
        self.marks = find_marks(without_lines(drawing))
        assert figures.keys() <= self.marks.keys(), "A figure is not on the map."
        placed = {}
        for letter, at in self.marks.items():
            if letter.isalpha():
                side, facing = (PARTY, EAST) if letter.isupper() else (FOES, WEST)
                values = {"name": letter, "side": side, "facing": facing} | figures.get(letter, {})
                placed[letter] = self.fighter(tables, id=letter, scene="arena", at=at, **values)
        scene = Scene(id="arena", name=Name("Arena", "Arena"), board=drawn_board(drawing))
        sides = {side: Name(name, name) for side, name in SIDES.items()}
        self.runner = Runner(
            self.world_type(
                tables=tables, sides=sides, figures=placed, scenes={"arena": scene}, shown="arena"
            )
        )
        throws = {PARTY: [5], FOES: [2], WOLVES: [1]} | (initiative or {})
        self._initiative = {side: list(shown) for side, shown in throws.items()}
        self._ids, self._dice = map(str, count(1)), []
        self.events = []
        if start:
            self.do(self.start_fight())

    @property
    def world(self):
        return self.runner.world

    @property
    def fight(self):
        return self.world.fight

    @property
    def pending(self):
        return self.runner.pending

    @property
    def asked(self):
        """The one request that the table waits for."""
        (pending,) = self.pending
        return pending.request

    def __getitem__(self, letter):
        return self.world.figures[letter]

    def lost(self, letter):
        return self[letter].max_health - self[letter].health

    def path(self, digits):
        return tuple(self.marks[digit] for digit in digits)

    def line(self, letter, length, direction=EAST):
        """A straight path from where the figure stands."""
        path = [self[letter].at]
        for _ in range(length):
            path.append(step(path[-1], direction))
        return tuple(path[1:])

    def do(self, *commands, dice=()):
        """Send the commands, then roll `dice` as they are asked for. All must be used."""
        for command in commands:
            self.events += self.runner.start(next(self._ids), command).events
            self._settle()
        return self.roll(*dice)

    def roll(self, *totals):
        """Each total is what the dice show, without modifiers."""
        self._dice = list(totals)
        self._settle()
        assert not self._dice, f"Nobody rolled {self._dice}."
        return self

    def choose(self, option, dice=()):
        pending = next(p for p in self.pending if not isinstance(p.request, Roll))
        self.events += self.runner.answer(pending.id, option).events
        return self.roll(*dice)

    def refused(self, command):
        """The refusal's code. A command that is accepted fails the test."""
        before = self.world
        try:
            self.runner.start(next(self._ids), command)
        except Refusal as refusal:
            assert self.world is before
            return refusal.code
        raise AssertionError(f"{command} was accepted.")

    def tap(self, letter, mark=None):
        """The offers for a tap on a figure or a numbered hex, the proposal first."""
        at = self[mark].at if mark in self.world.figures else self.marks.get(mark)
        return self.offers(self.world, letter, Aim(at))

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def transcript(self, viewer=GAME_MASTER, language=ENGLISH):
        """The log, with a card's further lines indented."""
        reader, rows = Reader(self.world, viewer), []
        for line in filter(None, (event.log_line(reader) for event in self.events)):
            parts = (line.title, line.text, line.verdict, line.detail)
            text = " | ".join(language(part) for part in parts if part is not None)
            rows.append(f"== {text}" if line.heading else text if line.title else f"  {text}")
        return "\n".join(rows).replace("\u00a0", " ")

    def _settle(self):
        for done in settle(self.runner, self.due, self._respond, self._ids):
            self.events += done.events

    def _respond(self, request):
        if isinstance(request, InitiativeRoll):
            throws = self._initiative[request.side]
            return Throw(throws.pop(0) if len(throws) > 1 else throws[0])
        if isinstance(request, Roll) and self._dice:
            return Throw(self._dice.pop(0))
        return None

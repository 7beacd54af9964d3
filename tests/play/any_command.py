"""Makes commands of any kind from their type hints, with values that the world knows."""

import dataclasses
import enum
import functools
import types
import typing
from collections.abc import Mapping
from decimal import Decimal

from tests.play.any_rule import random_changes
from tests.tabletop.map_files.drawn import two_rooms
from tischrunde.dice import Dice
from tischrunde.engine import Figure
from tischrunde.hexes import Hex, Point, Segment, centre, neighbours
from tischrunde.i18n import Name
from tischrunde.tabletop.adventures.bringing import BringAdventure
from tischrunde.tabletop.adventures.gathering import gathered
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.map_files.dungeon import Dungeon
from tischrunde.tabletop.map_files.reading import read_map

WORDS = ["", "Jörg & <b>", "1d6", "3W6 vs 10", "dodge", "parry", "biography"]
RANDOM_TABLE = "1–3 1d3 wolves. Loot: 2d6 Ss\n4–6 A wolf [tame]. Loot: a torch, a <b>ring"
CHECKS = ["st", "iq", "magic", "mundane", "reflexes"]
hints_of = functools.cache(typing.get_type_hints)


class CommandMaker:
    def __init__(self, world, rng):
        self.world, self.rng = world, rng
        self.tables = {name: list(rows) for name, rows in world.tables.by_table().items() if rows}

    def make(self, kind):
        self.figure = self.rng.choice(list(self.world.figures.values()))
        if kind is ChangeRules:
            return ChangeRules(random_changes(self.world.tables, self.rng, 2))
        if kind is BringAdventure:
            return self.own_adventure()
        return self.build(kind)

    def own_adventure(self):
        """One of the world's scenes, to come in again."""
        world, rng = self.world, self.rng
        scenes = rng.sample(list(world.scenes), min(1, len(world.scenes)))
        title, characters = Name("Wieder", "Again"), rng.random() < 0.1
        adventure = gathered(world, title, scenes, world.random_tables, characters=characters)
        return BringAdventure(rng.choice(WORDS), adventure)

    def build(self, kind):
        hints, values = hints_of(kind), {}
        for field in dataclasses.fields(kind):
            required = field.default is field.default_factory is dataclasses.MISSING
            if required or self.rng.random() < 0.3:
                values[field.name] = self.value(field.name, hints[field.name])
        return kind(**values)

    def value(self, name, hint):
        rng, origin, arguments = self.rng, typing.get_origin(hint), typing.get_args(hint)
        if origin in (typing.Union, types.UnionType):
            return self.value(name, rng.choice(arguments))
        if origin is typing.Annotated:
            return self.value(name, arguments[0])
        if origin is typing.Literal:
            return rng.choice(arguments)
        if origin is tuple and ... not in arguments:
            return tuple(self.value(name, argument) for argument in arguments)
        if origin in (tuple, frozenset):
            return origin(self.value(name, arguments[0]) for _ in range(rng.choice([0, 1, 1, 2])))
        if origin in (dict, Mapping):
            return {self.value(name, arguments[0]): self.value(name, arguments[1])}
        if isinstance(hint, typing.TypeVar) or issubclass(hint, Figure):
            return self.figure
        if issubclass(hint, enum.Enum):
            return rng.choice(list(hint))
        simple = {
            type(None): lambda: None,
            str: lambda: self.word(name),
            bool: lambda: rng.random() < 0.5,
            int: lambda: rng.choice([-1, 0, 1, 1, 1, 2, 3, 8, 14, 20, 10**12]),
            float: lambda: rng.choice([-1.0, 0.0, 1.0, 40.5]),
            Decimal: lambda: Decimal(rng.choice(["-1", "0", "0.5", "7.5", "20"])),
            Hex: lambda: rng.choice(neighbours(self.figure.at or Hex(0, 0))),
            Point: self.point,
            Dungeon: lambda: read_map(two_rooms(rng.randrange(10), [(3, 0, "Hall")])).dungeon,
            Segment: lambda: Segment(self.point(), self.point()),
            Name: lambda: Name(*[rng.choice(WORDS)] * 2),
            Dice: lambda: Dice.of(1, 6),
        }
        return simple[hint]() if hint in simple else self.build(hint)

    def point(self):
        x, y = centre(self.figure.at or Hex(0, 0))
        return Point(*(round(n + self.rng.uniform(-3, 3), 2) for n in (x, y)))

    def word(self, name):
        rng, world = self.rng, self.world
        if name == "modifier":
            return rng.choice([*self.figure.switchable, *WORDS])
        if name == "reaction":
            return rng.choice([*self.figure.reactions, *WORDS[:2]])
        if name == "item" and self.figure.lights and rng.random() < 0.5:
            return rng.choice(list(self.figure.lights))
        if name == "thing" and (things := list(world.things())) and rng.random() < 0.7:
            return rng.choice(things).id
        if name == "table" and world.random_tables and rng.random() < 0.9:
            return rng.choice(list(world.random_tables))
        if name == "text" and rng.random() < 0.3:
            return RANDOM_TABLE
        objects = [key for scene in world.scenes.values() for key in scene.objects]
        if name == "object" and objects and rng.random() < 0.9:
            return rng.choice(objects)
        if name == "merchant" and world.stalls:
            return rng.choice(list(world.stalls))
        stock = [key for stall in world.stalls.values() for key in stall.stock]
        if name == "item" and stock and rng.random() < 0.4:
            return rng.choice(stock)
        if name == "kind":
            skills = [f"skills.{key}" for key in self.tables.get("skills", ())[:2]]
            return rng.choice([*CHECKS, *skills, *WORDS[:2]])
        if name == "figure" and rng.random() < 0.97:
            return self.figure.id
        named = [keys for table, keys in self.tables.items() if table.startswith(name[:5])]
        ground = [thing.item for thing in world.scene.ground] if world.scene else []
        pools = [world.figures, world.sides, world.scenes, self.figure.items, ground, WORDS]
        pools += [world.figures, *named * 8, rng.choice(list(self.tables.values()))]
        pools += [getattr(figure, "tricks", ()) for figure in world.figures.values()]
        return rng.choice(list(rng.choice([pool for pool in pools if pool])))

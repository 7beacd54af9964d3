"""Bringing an adventure into a campaign, beside all that it has already."""

from collections.abc import Container, Iterator
from itertools import count
from typing import Generic, TypeVar

from tischrunde.engine import (
    PARTY,
    Command,
    Figure,
    Game,
    SideId,
    World,
    check_name,
    evolve,
)
from tischrunde.engine.random_table import RandomRow, RandomTable
from tischrunde.engine.records import GameMasterEvent
from tischrunde.i18n import Name, Refusal
from tischrunde.rulebook.tables.changes import Change, apply_changes
from tischrunde.tabletop.adventures.adventure import Adventure, Side, TypedTable
from tischrunde.tabletop.adventures.validation import check_adventure
from tischrunde.tabletop.figures.bestiary import distinct_names, suffixed
from tischrunde.tabletop.figures.roster import FigureAdded, arrive
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.game_master.sides import MAX_SIDES, AttitudeSet
from tischrunde.tabletop.inventory.merchants import set_up_stall
from tischrunde.tabletop.map.riding import Mounted
from tischrunde.tabletop.notes import NoteSet
from tischrunde.tabletop.random_tables.editing import RandomTableSet, check_table_count, spellings
from tischrunde.tabletop.random_tables.reading import read_table
from tischrunde.tabletop.setup import ScenePrepared, SideNamed

F = TypeVar("F", bound=Figure)


class AdventureBrought(GameMasterEvent, kind="adventure-brought"):
    key: str

    def apply(self, world: World) -> World:
        return world.replace(adventures=tuple(dict.fromkeys((*world.adventures, self.key))))


class BringAdventure(Command, Generic[F], kind="bring-adventure"):
    """Add an adventure's scenes, with all that belongs to them, and change the rules for it.

    Players learn only of its ready characters and of the rules that they may read. `key` tells one
    adventure from another, and its handouts are there for as long as the world lists that.
    """

    sender = "game master"
    key: str
    adventure: Adventure[F]
    changes: tuple[Change, ...] = ()

    def check(self, world: World) -> None:
        check_name(self.key)
        if self.changes:
            ChangeRules(self.changes).check(world)
            world = world.replace(tables=apply_changes(world.tables, self.changes))
        check_adventure(world, self.adventure)
        check_table_count(len(world.random_tables) + len(new_tables(world, self.adventure)))
        _new_sides(world, self.adventure)

    async def run(self, game: Game[World]) -> None:
        if self.changes:
            await ChangeRules(self.changes).run(game)
        adventure = self.adventure.with_ids(game.fresh_id)
        await AdventureBrought(self.key)
        for side in _new_sides(game.world, adventure):
            await SideNamed(key := game.fresh_id(), side.name)
            await AttitudeSet(key, side.attitude)
        for scene, name in zip(adventure.scenes, scene_names(game.world, adventure), strict=True):
            await ScenePrepared(evolve(scene, name=name))
        await _add_figures(game, adventure)
        for table in new_tables(game.world, adventure):
            await RandomTableSet(evolve(table, id=game.fresh_id()))
        # The game master's own note on a row stays.
        for about, note in {**adventure.notes, **adventure.row_notes}.items():
            if about not in game.world.notes:
                await NoteSet(about, note)


async def _add_figures(game: Game[World], adventure: Adventure[F]) -> None:
    for figure in sorted(adventure.figures, key=lambda figure: figure.master is not None):
        if figure.side == PARTY:
            await FigureAdded(evolve(figure, name=distinct_names(game.world, figure.name, 1)[0]))
            await arrive(game, figure.id)
        else:
            side = _side_like(game.world, adventure.sides[figure.side])
            await FigureAdded(evolve(figure, side=side))
    for figure in adventure.figures:
        if figure.scene and not figure.at and figure.id not in adventure.mounts:
            await arrive(game, figure.id, figure.scene)
    for rider, mount in adventure.mounts.items():
        await Mounted(rider, mount, told=False)
    for merchant, stall in adventure.stalls.items():
        await set_up_stall(game, merchant, stall)


def _side_like(world: World, side: Side) -> SideId:
    """The campaign's side of this name and attitude, or else any with the attitude."""
    alike = (key for key in world.sides if key != PARTY and world.attitude(key) is side.attitude)
    return min(alike, key=lambda key: world.sides[key] != side.name)


def _new_sides(world: World, adventure: Adventure[F]) -> list[Side]:
    """The sides to add, as far as there is room. An attitude that no side has comes first."""
    ours = {Side(name, world.attitude(key)) for key, name in world.sides.items() if key != PARTY}
    used = (adventure.sides[figure.side] for figure in adventure.figures if figure.side != PARTY)
    wanted = [side for side in dict.fromkeys(used) if side not in ours]
    attitudes = {side.attitude for side in ours}
    needed = {side.attitude: side for side in reversed(wanted) if side.attitude not in attitudes}
    room = max(0, MAX_SIDES - len(world.sides))
    if len(needed) > room:
        raise Refusal(
            "too-many-sides",
            "There can be {most} sides. Give one the attitude of “{side}”.",
            most=MAX_SIDES,
            side=next(iter(needed.values())).name,
        )
    return list(dict.fromkeys((*needed.values(), *wanted)))[:room]


def scene_names(world: World, adventure: Adventure[F]) -> list[Name]:
    """What its scenes will be called. A name that the campaign has gets a number."""
    taken = {spelling for scene in world.scenes.values() for spelling in spellings(scene.name)}
    return [_free_name(scene.name, taken) for scene in adventure.scenes]


def new_tables(world: World, adventure: Adventure[F]) -> list[RandomTable]:
    """Its random tables under free names, without those that the campaign has already."""
    present, added = list(world.random_tables.values()), []
    check_table_count(len(adventure.random_tables))
    for table in map(made_table, adventure.random_tables):
        taken = {spelling for other in present for spelling in spellings(other.name)}
        twins = {other.name for other in present if other.rows == table.rows}
        name = next(
            n for n in _numbered(table.name) if n in twins or taken.isdisjoint(spellings(n))
        )
        if name not in twins:
            added.append(evolve(table, name=name))
            present.append(added[-1])
    return added


def made_table(typed: TypedTable) -> RandomTable:
    """The table without an id, or a `Refusal`."""
    check_name(typed.name.de, typed.name.en)
    de, en = read_table(typed.text.de, typed.dice), read_table(typed.text.en, typed.dice)
    if de.dice != en.dice or [row[:2] for row in de.rows] != [row[:2] for row in en.rows]:
        raise Refusal("table-languages", "Give the table the same numbers in both languages.")
    rows = tuple(
        RandomRow(row.low, row.high, Name(row.text, other.text))
        for row, other in zip(de.rows, en.rows, strict=True)
    )
    return RandomTable(
        id="", name=typed.name, text=typed.text, dice=str(de.dice), rows=rows, loot=typed.loot
    )


def _free_name(name: Name, taken: Container[str]) -> Name:
    return next(new for new in _numbered(name) if not any(s in taken for s in spellings(new)))


def _numbered(name: Name) -> Iterator[Name]:
    yield name
    yield from (suffixed(name, Name(f"({n})", f"({n})")) for n in count(2))

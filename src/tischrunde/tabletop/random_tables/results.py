"""Rolling on a random table, and what the game master does with the result."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal

from tischrunde.dice import Dice, Throw
from tischrunde.engine import (
    FOES,
    Command,
    Event,
    Figure,
    Game,
    Line,
    Pile,
    Prompt,
    Reader,
    Scene,
    SceneId,
    SideId,
    Thing,
    World,
    evolve,
)
from tischrunde.engine.random_table import RandomResult
from tischrunde.engine.records import GameMasterEvent
from tischrunde.engine.validation import MAX_NAME_LENGTH
from tischrunde.engine.world import W
from tischrunde.i18n import Joined, Localizable, Name, Refusal, _
from tischrunde.tabletop.figures.bestiary import MAX_AT_ONCE, AddToScene
from tischrunde.tabletop.free_rolls import FreeRoll, throw_dice
from tischrunde.tabletop.inventory import amounts
from tischrunde.tabletop.inventory.treasure import TreasureAdded, TreasureLaidOut, check_room_in
from tischrunde.tabletop.notes import NoteSet
from tischrunde.tabletop.random_tables.asides import aloud
from tischrunde.tabletop.random_tables.editing import random_table
from tischrunde.tabletop.random_tables.finds import Find, Finder
from tischrunde.tabletop.random_tables.reading import dice_of, dice_to_roll

BRING_CREATURES = "bring-random-creatures"


class TableRoll(FreeRoll):
    table: Name

    def prompt(self, view: World) -> Prompt:
        return evolve(super().prompt(view), title=Joined((self.table, self.expression), ": "))


class ResultChanged(GameMasterEvent, kind="random-result-changed"):
    table: str
    result: RandomResult

    def apply(self, world: World) -> World:
        if (table := world.random_tables.get(self.table)) is None:  # Deleted while the dice fell.
            return world
        changed = evolve(table, result=self.result)
        return world.replace(random_tables={**world.random_tables, table.id: changed})


class TableRolled(ResultChanged, kind="random-table-rolled"):
    name: Name
    throw: Throw

    def log_line(self, reader: Reader) -> Line:
        return Line(
            title=self.name, throw=self.throw, text=self.result.text, detail=_("Secret roll")
        )


class ResultReadOut(Event, kind="random-result-read-out"):
    reveals = True
    text: Name

    def log_line(self, reader: Reader) -> Line:
        return Line(title=_("Game master"), text=self.text)

    def recap_line(self, reader: Reader) -> Localizable:
        return self.text


class RollRandomTable(Command, kind="roll-random-table"):
    """Roll on a table, and roll the dice in its result. Only the game master learns of it."""

    sender = "game master"
    table: str

    @property
    def covert(self) -> bool:
        return True

    def check(self, world: World) -> None:
        random_table(world, self.table)

    async def run(self, game: Game[World]) -> None:
        table = random_table(game.world, self.table)

        async def thrown(dice: Dice, purpose: str) -> tuple[Throw, int]:
            request = TableRoll(by=(), dice=dice, expression=purpose, secret=True, table=table.name)
            return (await throw_dice(request))[:2]

        throw, total = await thrown(dice_of(table.dice), "")
        row, totals = table.row(total).text, dict[tuple[Dice, int], int]()
        for text in (row.de, row.en):
            for key, start, _end in _rolls_in(text):
                if key not in totals:
                    purpose = " ".join(text[start:].split()[:3])
                    totals[key] = (await thrown(key[0], purpose))[1]
        rolled = Name(_filled(row.de, totals), _filled(row.en, totals))
        await TableRolled(
            table.id, _result(game.world, total, rolled, table.loot), table.name, throw
        )


def _rolls_in(text: str) -> Iterator[tuple[tuple[Dice, int], int, int]]:
    """Each roll and its place. Its key is the same in a translation: the second 1d6, say."""
    seen = Counter[Dice]()
    for found in dice_to_roll(text):
        seen[found.dice] += 1
        yield (found.dice, seen[found.dice]), found.start, found.end


def _filled(text: str, totals: Mapping[tuple[Dice, int], int]) -> str:
    for key, start, end in reversed(list(_rolls_in(text))):
        text = f"{text[:start]}{max(totals[key], 0)}{text[end:]}"
    return text


def _result(world: World, total: int, text: Name, loot: bool) -> RandomResult:
    finder = Finder(world.tables)
    found, english = (finder.finds(words, loot=loot) for words in (text.de, text.en))

    def counted(kind: str, most: int) -> dict[str, int]:
        counts = Counter[str]()
        for find in found:
            counts[find.name] += int(_number(find.amount)) if find.kind == kind else 0
        return {key: min(count, most) for key, count in counts.items() if count}

    things = [find for find in found if find.kind == "thing"]
    translated = [find for find in english if find.kind == "thing"]
    pairs = zip(things, translated if len(translated) == len(things) else things, strict=True)
    money = sum((_number(find.amount) for find in found if find.kind == "money"), Decimal(0))
    pile = Pile(
        counted("ware", amounts.MAX_AT_ONCE),
        tuple(_thing(de, en) for de, en in pairs if _number(de.amount) >= 1),
        min(money, Decimal(amounts.MAX_MONEY)),
    )
    return RandomResult(
        total=total, text=text, creatures=counted("creature", MAX_AT_ONCE), loot=pile
    )


def _number(amount: Decimal | int | Dice) -> Decimal:
    """An amount of a rolled result. Dice that two neighbouring numbers happen to spell are none."""
    return Decimal(0 if isinstance(amount, Dice) else amount)


def _thing(de: Find, en: Find) -> Thing:
    whole = Name(*(_capitalized(find.name) for find in (de, en)))
    name = Name(whole.de[:MAX_NAME_LENGTH], whole.en[:MAX_NAME_LENGTH])
    return Thing(
        name=name,
        description=None if name == whole else whole,
        count=min(int(_number(de.amount)), amounts.MAX_AT_ONCE),
        worth=None if de.worth is None else _number(de.worth),
    )


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def last_result(world: World, table: str) -> RandomResult:
    found = random_table(world, table)
    if found.result is None:
        raise Refusal("no-result", "Roll on “{table}” first.", table=found)
    return found.result


class ReadOutResult(Command, kind="read-out-random-result"):
    """Tell the players a table's last result, without its asides."""

    sender = "game master"
    table: str

    def _text(self, world: World) -> Name:
        text = last_result(world, self.table).text
        return Name(aloud(text.de), aloud(text.en))

    def check(self, world: World) -> None:
        if not self._text(world).de:
            raise Refusal("no-result", "All of this result is for you alone.")

    async def run(self, game: Game[World]) -> None:
        await ResultReadOut(self._text(game.world))
        await ResultChanged(self.table, evolve(last_result(game.world, self.table), read_out=True))


class BringCreatures(AddToScene[W]):
    """Add the creatures of a table's last result. A rule set's subclass has the `kind`."""

    table: str
    side: SideId = FOES
    hidden: bool = False

    def model(self, world: W, creature: str) -> Figure:
        raise NotImplementedError

    def check(self, world: W) -> None:
        super().check(world)
        world.side_name(self.side)
        if not last_result(world, self.table).creatures:
            raise Refusal("no-result", "The last result has no creatures left to bring.")

    async def run(self, game: Game[W]) -> None:
        result = last_result(game.world, self.table)
        await ResultChanged(self.table, evolve(result, creatures={}))
        for creature, count in result.creatures.items():
            model = evolve(self.model(game.world, creature), side=self.side, hidden=self.hidden)
            await self.add_several(game, model, count)


class LayOutLoot(Command, kind="lay-out-random-loot"):
    """Lay out the loot of a table's last result in a `scene`, by default the one that is shown.

    A result with something in square brackets becomes the note on its things.
    """

    sender = "game master"
    table: str
    scene: SceneId | None = None

    def _scene(self, world: World) -> Scene:
        return world.scene_by_id(self.scene or world.shown or "")

    def check(self, world: World) -> None:
        loot = last_result(world, self.table).loot
        if not loot:
            raise Refusal("no-result", "The last result has no loot left to lay out.")
        check_room_in(self._scene(world), _with_ids(loot, map(str, itertools.count())))

    async def run(self, game: Game[World]) -> None:
        result, scene = last_result(game.world, self.table), self._scene(game.world).id
        pile = _with_ids(result.loot, iter(game.fresh_id, ""))
        await ResultChanged(self.table, evolve(result, loot=Pile()))
        await TreasureAdded(scene, pile)
        await TreasureLaidOut(scene, pile, scene in game.world.scenes_in_play)
        if "[" in result.text.de:
            for thing in pile.things:
                await NoteSet(thing.id, result.text)


def _with_ids(pile: Pile, ids: Iterator[str]) -> Pile:
    return evolve(pile, things=tuple(evolve(thing, id=next(ids)) for thing in pile.things))

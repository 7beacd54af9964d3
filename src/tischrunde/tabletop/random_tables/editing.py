"""Writing and deleting random tables."""

from tischrunde.engine import Command, Game, World, check_name
from tischrunde.engine.random_table import RandomRow, RandomTable
from tischrunde.engine.records import GameMasterEvent
from tischrunde.i18n import Name, Refusal
from tischrunde.rulebook.files.names import fold
from tischrunde.tabletop.random_tables.finds import sounds_like_loot
from tischrunde.tabletop.random_tables.reading import read_table
from tischrunde.tabletop.typed_text import as_typed

MAX_TABLES = 100


def random_table(world: World, table: str) -> RandomTable:
    try:
        return world.random_tables[table]
    except KeyError:
        raise Refusal("no-such-table", "There is no such random table.") from None


def check_table_count(count: int) -> None:
    if count > MAX_TABLES:
        raise Refusal(
            "too-many-tables",
            "A campaign has at most {most} random tables. Delete one first.",
            most=MAX_TABLES,
        )


class RandomTableSet(GameMasterEvent, kind="random-table-set"):
    table: RandomTable

    def apply(self, world: World) -> World:
        return world.replace(random_tables={**world.random_tables, self.table.id: self.table})


class RandomTableDeleted(GameMasterEvent, kind="random-table-deleted"):
    table: str

    def apply(self, world: World) -> World:
        kept = {key: table for key, table in world.random_tables.items() if key != self.table}
        return world.replace(random_tables=kept)


class SetRandomTable(Command, kind="set-random-table"):
    """Make a random table from lines such as "1–3 a wolf", or replace the `table` named.

    The text's heading gives the `name` and the `dice` if they are left out, and the name says
    whether its results are `loot`.
    """

    sender = "game master"
    text: str
    name: str = ""
    dice: str = ""
    loot: bool | None = None
    table: str | None = None

    def _made(self, world: World, new_id: str) -> RandomTable:
        old = None if self.table is None else random_table(world, self.table)
        reading = read_table(self.text, self.dice)
        typed = " ".join(self.name.split()) or reading.title
        if not (typed or old):
            raise Refusal("table-name", "Give the table a name, by which a note can call it.")
        name = old.name if old and not typed else as_typed(typed, old.name if old else None)
        rows = tuple(RandomRow(row.low, row.high, Name(row.text, row.text)) for row in reading.rows)
        text = Name(self.text, self.text)
        if old and self.text in (old.text.de, old.text.en) and _spans(rows) == _spans(old.rows):
            text, rows = old.text, old.rows  # They keep their other language.
        return RandomTable(
            id=old.id if old else new_id,
            name=name,
            text=text,
            dice=str(reading.dice),
            rows=rows,
            loot=sounds_like_loot(name.de) if self.loot is None else self.loot,
        )

    def check(self, world: World) -> None:
        made = self._made(world, "")
        check_name(made.name.de, made.name.en)
        others = [table for table in world.random_tables.values() if table.id != made.id]
        check_table_count(len(others) + 1)
        for other in others:
            if spellings(other.name) & spellings(made.name):
                raise Refusal(
                    "table-name",
                    "There is already a table called “{name}”. Choose another name.",
                    name=other,
                )

    async def run(self, game: Game[World]) -> None:
        await RandomTableSet(self._made(game.world, game.fresh_id()))


def _spans(rows: tuple[RandomRow, ...]) -> list[tuple[int, int]]:
    return [(row.low, row.high) for row in rows]


def spellings(name: Name) -> set[str]:
    """What no two tables may have in common, since a note calls a table by its name."""
    return {fold(spelling) or spelling for spelling in (name.de, name.en)}


class DeleteRandomTable(Command, kind="delete-random-table"):
    sender = "game master"
    table: str

    def check(self, world: World) -> None:
        random_table(world, self.table)

    async def run(self, game: Game[World]) -> None:
        await RandomTableDeleted(self.table)

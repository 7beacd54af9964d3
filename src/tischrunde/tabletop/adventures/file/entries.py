"""The keys of an adventure file. A key that has been released keeps its name and meaning."""

from decimal import Decimal
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from tischrunde.engine.thing import MAX_PIECES
from tischrunde.hexes import Hex, Segment
from tischrunde.i18n import Name
from tischrunde.rulebook import Model, Price, RefersTo, Traits
from tischrunde.rulebook.files.values import read_name
from tischrunde.rulebook.tables.rows import ReadBy
from tischrunde.tabletop.adventures.file import places
from tischrunde.tabletop.figures.bestiary import MAX_AT_ONCE
from tischrunde.tabletop.figures.character_files import ConditionEntry, ThingEntry
from tischrunde.tabletop.inventory.amounts import MAX_MONEY
from tischrunde.tabletop.map.placement import WEST
from tischrunde.tabletop.notes import MAX_NOTE_LENGTH
from tischrunde.tabletop.objects.validation import MAX_OBJECTS
from tischrunde.tabletop.random_tables.reading import MAX_TABLE_LENGTH

FORMAT = 1
"""It rises with each release whose files an earlier one would misread or refuse."""

Section = Any
"""A part of the file that is read later, once more is known."""
Note = Annotated[Name | None, ReadBy(partial(read_name, limit=MAX_NOTE_LENGTH))]
Place = Annotated[Hex, ReadBy(places.read_place)]
OptionalPlace = Annotated[Hex | None, ReadBy(places.read_place)]
Places = Annotated[tuple[Hex, ...], ReadBy(places.read_places)]
Shapes = Annotated[Any, ReadBy(places.read_shapes)]
Count = Annotated[int, Field(ge=1, le=MAX_MONEY)]
MANY = Field(max_length=MAX_OBJECTS)
Hexes = Annotated[Decimal, Field(ge=-1_000, le=1_000)]
WareKey = Annotated[str, RefersTo("wares")]
AttitudeWord = Literal["hostile", "neutral", "allied"]


class NotedThing(ThingEntry):
    note: Note = None


class PileEntry(Model):
    money: Price = Decimal(0)
    items: Annotated[dict[str, Count], RefersTo("wares")] = Field(default_factory=dict)
    things: tuple[NotedThing, ...] = ()


class ObjectEntry(Model):
    at: Place
    name: Name | None = None
    note: Note = None


class LockEntry(ObjectEntry):
    open: bool | None = None
    locked: bool | None = None
    key: Name | None = None
    material: Literal["wood", "stone", "metal"] | None = None
    strength: int | None = None


class DoorEntry(LockEntry):
    at: OptionalPlace = None  # type: ignore[assignment]
    side: places.Compass | None = None
    width: Annotated[int, Field(ge=1, le=20)] = 1
    span: Annotated[Segment | None, ReadBy(places.read_span)] = None
    secret: bool | None = None
    see_through: bool | None = None


class ContainerEntry(LockEntry, PileEntry):
    pass


class TrapEntry(ObjectEntry):
    damage: str = ""
    condition: ConditionEntry | None = None
    traits: Traits = ()
    save: str = ""
    halves: bool = False
    armour: bool = False
    hidden: bool = True
    armed: bool = True


class PinEntry(ObjectEntry):
    number: int | None = None
    text: Note = None


class LightEntry(ObjectEntry):
    radius: Hexes | None = None
    lit: bool = True


class ExitEntry(ObjectEntry):
    to: str | None = None
    arrival: OptionalPlace = None


class StockEntry(NotedThing):
    item: WareKey | None = None
    name: Name | None = None  # type: ignore[assignment]
    count: Annotated[int, Field(ge=0, le=MAX_PIECES)] = 1
    price: Price | None = None
    on_show: bool = True


class MerchantEntry(Model):
    open: bool = True
    percent: int = 100
    purse: Price | None = None
    stock: tuple[StockEntry, ...] = ()


class BeingEntry(PileEntry):
    """What a figure and its mount have in common."""

    creature: Annotated[str | None, RefersTo("creatures")] = None
    name: Name | None = None
    role: Name | None = None
    note: Note = None
    secret: bool | None = None
    darkvision: bool | None = None
    values: Section = None
    portrait: str = ""
    merchant: MerchantEntry | None = None


class FigureEntry(BeingEntry):
    at: Places = ()
    count: Annotated[int | None, Field(ge=1, le=MAX_AT_ONCE)] = None
    facing: Annotated[int, Field(ge=0, le=5)] = WEST
    side: str = ""
    unaware: bool = False
    hidden: bool = False
    mount: BeingEntry | None = None


class CharacterExtras(Model):
    """The keys that a ready character has besides those of a character file."""

    role: Name | None = None
    note: Note = None
    darkvision: bool = False
    portrait: str = ""


class PictureEntry(Model):
    file: str
    across: Hexes | None = None
    left: Hexes = Decimal(0)
    top: Hexes = Decimal(0)


class PaintEntry(Model):
    open: Shapes = ()
    wall: Shapes = ()
    rough: Shapes = ()
    forest: Shapes = ()
    water: Shapes = ()


class SceneEntry(Model):
    name: Name
    text: Name | None = None
    note: Note = None
    ambience: Annotated[str | None, RefersTo("ambiences")] = None
    shop: bool = True
    picture: PictureEntry | None = None
    size: Annotated[tuple[int, int] | None, ReadBy(places.read_size)] = None
    terrain: Annotated[Any, ReadBy(places.read_terrain)] = None
    rooms: Shapes = ()
    solid: Shapes = ()
    pillars: Places = ()
    paint: PaintEntry = PaintEntry()
    walls: Annotated[Any, ReadBy(places.read_walls)] = ()
    entrance: OptionalPlace = None
    look: Literal["country", "cave", "masonry"] = "country"
    flat_topped: bool = False
    dark: bool = False
    fog: bool | None = None
    sight: int | None = None
    treasure: PileEntry = PileEntry()
    laid_out: PileEntry = PileEntry()
    doors: Annotated[tuple[DoorEntry, ...], MANY] = ()
    containers: Annotated[tuple[ContainerEntry, ...], MANY] = ()
    traps: Annotated[tuple[TrapEntry, ...], MANY] = ()
    pins: Annotated[tuple[PinEntry, ...], MANY] = ()
    lights: Annotated[tuple[LightEntry, ...], MANY] = ()
    exits: Annotated[tuple[ExitEntry, ...], MANY] = ()
    figures: Annotated[tuple[FigureEntry, ...], MANY] = ()


class SideEntry(Model):
    name: Name
    attitude: AttitudeWord = "hostile"


class HandoutEntry(Model):
    title: Name
    text: Note = None
    picture: str = ""


class TableEntry(Model):
    name: Name
    rows: Annotated[Name, ReadBy(partial(read_name, limit=MAX_TABLE_LENGTH))]
    dice: str = ""
    loot: bool | None = None


class AdventureEntry(Model):
    format: Annotated[int, Field(ge=1, le=FORMAT)]
    title: Name
    blurb: Name | None = None
    opening: str = ""
    house_rules: Section = Field(default_factory=dict)
    row_notes: Section = Field(default_factory=dict)
    sides: dict[str, SideEntry] = Field(default_factory=dict)
    scenes: Section
    handouts: tuple[HandoutEntry, ...] = ()
    tables: tuple[TableEntry, ...] = ()
    characters: tuple[Section, ...] = ()

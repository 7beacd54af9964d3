"""The part of a character file that is the same under any rules: things, conditions and so on."""

import base64
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import BeforeValidator, Field

from tischrunde.engine import Condition, Figure, Order, Thing, evolve
from tischrunde.engine.thing import MAX_PIECES, check_things
from tischrunde.i18n import ENGLISH, GERMAN, Joined, Language, Localizable, Money, Name, Refusal, _
from tischrunde.rulebook import (
    BaseTables,
    ChoiceLabels,
    Model,
    Price,
    RefersTo,
    Row,
    Spellings,
    Traits,
    number_for_file,
)
from tischrunde.rulebook.files.characters import name_to_toml, row_to_toml
from tischrunde.rulebook.mechanisms.conditions import MAX_MINUTES, MAX_TURNS
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.tabletop.clock import DAY, Span
from tischrunde.tabletop.figures.armed import ArmedFigure
from tischrunde.tabletop.figures.conditions import MAX_MODIFIER, condition_text
from tischrunde.tabletop.figures.roster import STORY
from tischrunde.tabletop.inventory.piles import thing_text, worth_text
from tischrunde.tabletop.mechanisms.traits import lasting_traits

A = TypeVar("A", bound=ArmedFigure)
SheetRow: TypeAlias = tuple[Localizable, Localizable | None]

MAX_LIGHT_MINUTES = 1_000_000

OrderWord = Annotated[
    Literal["ask", "always", "never"],
    ChoiceLabels(ask=("fragen", "ask"), always=("immer", "always"), never=("nie", "never")),
]


def _decoded(text: object) -> bytes:
    """Decodes a picture from Base64, which an editor may have broken into lines."""
    try:
        if isinstance(text, str):
            return base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        pass
    raise Refusal(
        "bad_picture", "The picture is damaged. Download the file again, or delete its [picture]."
    )


class PictureEntry(Model):
    data: Annotated[bytes, BeforeValidator(_decoded), Spellings("Daten")]


class ConditionEntry(Model):
    name: Name
    modifier: Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER), Spellings("Modifikator")] = 0
    applies_to: Annotated[str | None, RefersTo("rolls"), Spellings("gilt für")] = None
    turns: Annotated[int | None, Field(ge=0, le=MAX_TURNS), Spellings("Dauer")] = None
    active: Annotated[bool, Spellings("aktiv")] = True
    minutes: Annotated[int | None, Field(ge=1, le=MAX_MINUTES), Spellings("Minuten")] = None

    @property
    def condition(self) -> Condition:
        rolls = self.applies_to or ""
        return Condition(self.name, self.modifier, rolls, self.turns, self.active, self.minutes)


class ThingEntry(Model):
    name: Name
    description: Annotated[Name | None, Spellings("Beschreibung")] = None
    count: Annotated[int, Field(ge=1, le=MAX_PIECES), Spellings("Anzahl")] = 1
    worth: Annotated[Price | None, Spellings("Wert")] = None


class StateEntry(Model):
    things: Annotated[tuple[ThingEntry, ...], Spellings("Dinge")] = ()
    orders: Annotated[
        dict[str, OrderWord], RefersTo("reactions"), Spellings("feste Anweisungen")
    ] = Field(default_factory=dict)
    conditions: Annotated[tuple[ConditionEntry, ...], Spellings("Zustände")] = ()
    traits: Traits = ()
    lights: Annotated[
        dict[str, Annotated[int, Field(ge=1, le=MAX_LIGHT_MINUTES)]],
        RefersTo("wares"),
        Spellings("Lichter"),
    ] = Field(default_factory=dict)
    lit: Annotated[str | None, RefersTo("wares"), Spellings("brennt")] = None
    loading: Annotated[
        dict[str, Annotated[int, Field(ge=1, le=99)]], RefersTo("weapons"), Spellings("Laden")
    ] = Field(default_factory=dict)
    minutes_rested: Annotated[int, Field(ge=0, le=DAY), Spellings("geruhte Minuten")] = 0
    picture: Annotated[PictureEntry | None, Spellings("Bild")] = None

    @property
    def picture_data(self) -> bytes | None:
        return self.picture.data if self.picture else None

    def applied_to(self, figure: A) -> A:
        if self.lit and self.lit not in self.lights:
            raise Refusal(
                "lit_without_minutes",
                "What is lit needs the minutes that it has left. Add them under [lights].",
            )
        conditions = {entry.name: entry.condition for entry in self.conditions}
        things = tuple(Thing(id=str(n), **dict(entry)) for n, entry in enumerate(self.things, 1))
        check_things(things)
        return evolve(
            figure,
            things=things,
            orders={reaction: Order(order) for reaction, order in self.orders.items()},
            conditions=tuple(conditions.values()),
            traits=tuple(dict.fromkeys(self.traits)),
            lights=self.lights,
            lit=self.lit,
            loading=self.loading,
            minutes_rested=self.minutes_rested,
        )


def known_rows(tables: BaseTables, figure_type: type[Figure]) -> dict[str, Mapping[str, Row]]:
    """The tables that a character file may refer to."""

    def rows(labels: Mapping[str, Localizable]) -> dict[str, Row]:
        names = {key: Name(GERMAN(label), ENGLISH(label)) for key, label in labels.items() if key}
        return {key: Row(key=key, name=name) for key, name in names.items()}

    return {
        **tables.by_table(),
        "wares": tables.wares,
        "reactions": rows(figure_type.reactions),
        "rolls": rows(figure_type.modifiable),
    }


def written_state(
    figure: ArmedFigure, tables: BaseTables, pictures: Mapping[str, bytes]
) -> dict[str, Any]:
    """The keys of a `StateEntry`, the long one last. Those that are not set are empty."""
    picture = pictures.get(figure.portrait or "")
    return {
        "traits": [row_to_toml(mechanisms_of(tables).traits, key) for key in figure.traits],
        "lit": figure.lit and row_to_toml(tables.wares, figure.lit),
        "minutes_rested": figure.minutes_rested,
        "lights": {row_to_toml(tables.wares, key): left for key, left in figure.lights.items()},
        "loading": {row_to_toml(tables.wares, key): left for key, left in figure.loading.items()},
        "orders": {reaction: order.value for reaction, order in figure.orders.items()},
        "things": [written_thing(thing) for thing in figure.things],
        "conditions": [written_condition(condition) for condition in figure.conditions],
        "picture": picture and {"data": base64.b64encode(picture).decode()},
    }


def written_thing(thing: Thing) -> dict[str, object]:
    entry = {
        "name": name_to_toml(thing.name),
        "description": thing.description and name_to_toml(thing.description),
        "count": None if thing.count == 1 else thing.count,
        "worth": None if thing.worth is None else number_for_file(thing.worth),
    }
    return {key: value for key, value in entry.items() if value is not None}


def things_data(figure: Figure, language: Language) -> list[dict[str, object]]:
    """The figure's things for a sheet in JSON."""
    return [
        {
            "name": language(thing.name),
            "description": thing.description and language(thing.description),
            "count": thing.count,
            "worth": thing.worth,
        }
        for thing in figure.all_things
    ]


def written_condition(condition: Condition) -> dict[str, object]:
    entry = {
        "name": name_to_toml(condition.name),
        "modifier": condition.modifier or None,
        "applies_to": condition.applies_to or None,
        "turns": condition.turns,
        "minutes": condition.minutes,
        "active": None if condition.active else False,
    }
    return {key: value for key, value in entry.items() if value is not None}


def state_left_out(figure: Figure) -> Iterator[Localizable]:
    """What the figure has at this table only, so that no file holds it."""
    if figure.surrendered:
        yield _("having surrendered")
    if figure.darkvision:
        yield _("Darkvision")
    for key in figure.switched_off:
        yield _("switched off: {modifier}", modifier=figure.switchable[key])


def with_shared_rows(
    tables: BaseTables, figure: Figure, rows: Iterable[SheetRow], warnings: Iterable[Localizable]
) -> list[tuple[Localizable, Localizable]]:
    """A rule set's sheet rows and then those of every figure, without the ones that are `None`.

    They show all that a file brings in, so that the game master sees it before approving.
    """
    lights = (Joined((tables.wares[key], Span(left)), " ") for key, left in figure.lights.items())
    things = (Joined((thing_text(t), worth_text(t)), " · ") for t in figure.all_things)
    shared: list[SheetRow] = [
        (_("Things"), Joined(things) or None),
        (_("Money"), Money(figure.money) if figure.money else None),
        (_("Conditions"), Joined(map(condition_text, figure.conditions)) or None),
        (_("Traits"), Joined(lasting_traits(tables, figure)) or None),
        (_("Begun lights"), Joined(lights) or None),
        *((label, figure.story.get(key)) for key, label in STORY.items()),
        *((_("Warning"), warning) for warning in warnings),
    ]
    return [(label, value) for label, value in (*rows, *shared) if value is not None]

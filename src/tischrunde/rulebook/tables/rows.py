"""The base classes of table rows, and the `Annotated` marks that describe their fields."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field

from tischrunde.i18n import Language, Localizable, Money, Name


class Model(BaseModel):
    # Most models are only ever read as a part of another, and need no validator of their own.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    given_whole: ClassVar[bool] = False
    """Whether, as a part of a row, a file replaces all of it and not just the fields it names."""


class Switches(Model):
    """The switches and numbers of one topic. A rule set's `rulings` inherit from several."""

    topic: ClassVar[Name]


class Spellings:
    """Marks a field with its other names in files, the German one first."""

    def __init__(self, *spellings: str) -> None:
        self.spellings = spellings


class Label:
    """Marks a field with its label for people, which files may use too."""

    def __init__(self, de: str, en: str) -> None:
        self.label = Name(de, en)


class Hint(Name):
    """Marks a field with one line on what it means, for someone who does not program."""


@dataclass(frozen=True)
class ShownAs:
    """Marks a value with the function that formats it, such as `Money`."""

    formatter: Callable[[Any], Localizable]


class Prose:
    """Marks a `Name` that holds a text of many lines, which no log or list shows in full."""


class ChoiceLabels:
    """Marks a `Literal` with the German and English words for its values."""

    def __init__(self, /, **words: tuple[str, str]) -> None:
        self.words = tuple((key, Name(*pair)) for key, pair in words.items())

    def without(self, *keys: str) -> "ChoiceLabels":
        return ChoiceLabels(**{k: (word.de, word.en) for k, word in self.words if k not in keys})


class OnlyFor:
    """Marks a field that applies only while its sibling `kind` has one of these values."""

    def __init__(self, *kinds: str) -> None:
        self.kinds = kinds


@dataclass(frozen=True)
class OnlyWith:
    """Marks a field that has no effect while this sibling is empty."""

    sibling: str


@dataclass(frozen=True)
class RefersTo:
    """Marks a field that holds keys of another table. A file may use any name of those rows."""

    table: str


@dataclass(frozen=True)
class ReadBy:
    """Marks a field with the function that reads it, for a notation or a limit of its own."""

    read: Callable[[object], object]


Traits = Annotated[
    tuple[str, ...], RefersTo("traits"), Spellings("Merkmale"), Label("Eigenschaften", "Traits")
]
Percentage = Annotated[int, Field(ge=0, le=100)]
Price = Annotated[Decimal, Field(ge=0, le=1_000_000_000, decimal_places=5), ShownAs(Money)]
Weight = Annotated[Decimal, Field(ge=0, le=100_000, decimal_places=3)]
"""In kilograms. It is shown as a bare number, since its label names the unit."""


class Row(Model):
    first_fields: ClassVar[tuple[str, ...]] = ()
    """The fields that a form shows right after the name."""
    named_ahead: ClassVar[bool] = False
    """Whether rows of the tables before its own may refer to it."""

    key: str
    name: Annotated[Name, Spellings("Bezeichnung"), Label("Name", "Name")]
    aliases: Annotated[
        tuple[str, ...],
        Spellings("Aliasse", "alias", "alternative Bez."),
        Label("Weitere Namen", "Other names"),
        Hint(
            "Auch so darf die Zeile in Dateien und in der Suche heißen.",
            "Files and the search accept these too.",
        ),
    ] = ()
    note: Annotated[
        Name | None,
        Spellings("Erklärung"),
        Label("Anmerkung", "Note"),
        Hint(
            "Kein Geheimnis: Sie steht überall, wo die Zeile steht, auch bei den Spielenden.",
            "No secret: it shows wherever the row does, to the players too.",
        ),
    ] = None
    retired: Annotated[
        bool,
        Label("Ausgemustert", "Retired"),
        Hint(
            "Wird nicht mehr angeboten. Wer es hat, behält es.",
            "No longer offered. Whoever has it keeps it.",
        ),
    ] = False

    def localize(self, language: Language) -> str:
        return self.name.localize(language)

    @property
    def on_offer(self) -> bool:
        """Whether anyone may choose it, as in the shop or for a new character."""
        return not self.retired

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name.de, self.name.en, *self.aliases, self.key)

    @classmethod
    def adjust_rows(cls, before: Mapping[str, Self], after: dict[str, Self]) -> dict[str, Self]:
        """Adjust the other rows of a table to a change in it. By default nothing follows."""
        return after

    @classmethod
    def new_row_defaults(cls, rows: Mapping[str, Self]) -> dict[str, Any]:
        """The values that a form fills in for a new row of this table."""
        return {}


class Findable(Row):
    """A row that a figure can hold or know, and that can be kept from the players until then."""

    unknown: Annotated[
        bool,
        Spellings("unbekannt"),
        Label("Unbekannt bis zum Fund", "Unknown until found"),
        Hint(
            "Die Spielenden erfahren erst davon, wenn ihre Figur es hat. Im Laden gibt es das nie.",
            "Players learn of it only once one of them has it. The general shop never sells it.",
        ),
    ] = False

    @property
    def on_offer(self) -> bool:
        return not (self.retired or self.unknown)


class Ware(Findable):
    """A row that can be owned and bought. Its key is unique across all tables of wares."""

    price: Annotated[
        Price | None,
        Spellings("Kosten", "cost"),
        Label("Preis", "Price"),
        Hint(
            "In Silberstücken. Ohne Preis ist es unverkäuflich.",
            "In silver pieces. Without a price it is not for sale.",
        ),
    ] = None
    price_label: Annotated[
        Name | None,
        Label("Preisangabe", "Price as printed"),
        Hint(
            "Steht statt der Zahl in der Liste, etwa „billig“.",
            "Stands in the list in place of the number, such as “cheap”.",
        ),
    ] = None
    weight_kg: Annotated[
        Weight | None,
        Spellings("Gewicht kg", "Gewicht", "weight", "kg"),
        Label("Gewicht in kg", "Weight in kg"),
        Hint(
            "Von dem, was es für den Preis gibt. Als Last zählt es nur mit dem Schalter dafür.",
            "Of what the price buys. It counts as load only under the switch for that.",
        ),
    ] = None

    @property
    def on_sale(self) -> bool:
        """Whether the general shop sells it."""
        return self.price is not None and self.on_offer

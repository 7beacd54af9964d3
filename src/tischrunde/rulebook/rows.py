"""What table rows are made of, and the marks that tell the file reader about a field."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from tischrunde.wording import Language, Name


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Switches(Model):
    """The switches and numbers of one topic. A rule set's `rulings` inherit from several."""

    topic: ClassVar[Name]


@dataclass(frozen=True, init=False)
class Spelled:
    """Marks a field with its other names in files, the German one first."""

    spellings: tuple[str, ...]

    def __init__(self, *spellings: str) -> None:
        object.__setattr__(self, "spellings", spellings)


@dataclass(frozen=True, init=False)
class Called:
    """Marks a field with its label for people, which files may use too, and what it means."""

    label: Name
    hint: Name | None

    def __init__(self, de: str, en: str, hint: tuple[str, str] | None = None) -> None:
        object.__setattr__(self, "label", Name(de, en))
        object.__setattr__(self, "hint", Name(*hint) if hint else None)


@dataclass(frozen=True, init=False)
class Offering:
    """Marks a `Literal` with the German and English words for its values."""

    words: tuple[tuple[str, Name], ...]

    def __init__(self, **words: tuple[str, str]) -> None:
        object.__setattr__(self, "words", tuple((key, Name(*w)) for key, w in words.items()))


@dataclass(frozen=True, init=False)
class OnlyFor:
    """Marks a field that applies only while its sibling `kind` has one of these values."""

    kinds: tuple[str, ...]

    def __init__(self, *kinds: str) -> None:
        object.__setattr__(self, "kinds", kinds)


@dataclass(frozen=True)
class RefersTo:
    """Marks a field that holds keys of another table. A file may use any name of those rows."""

    table: str


Price = Annotated[Decimal, Field(ge=0, le=1_000_000_000, decimal_places=5)]


class Row(Model):
    key: str
    name: Annotated[Name, Spelled("Bezeichnung")]
    aliases: Annotated[tuple[str, ...], Spelled("Aliasse", "alias", "alternative Bez.")] = ()
    note: Annotated[Name | None, Spelled("Anmerkung", "Erklärung")] = None
    retired: Annotated[bool, Spelled("ausgemustert")] = False
    """No longer offered. Whoever has it keeps it."""

    def word(self, language: Language) -> str:
        return self.name.word(language)

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name.de, self.name.en, *self.aliases, self.key)


class Ware(Row):
    price: Annotated[Price | None, Spelled("Preis", "Kosten", "cost")] = None
    """`None` is not for sale."""
    price_label: Annotated[Name | None, Spelled("Preisangabe")] = None
    """What the rule text prints where it gives no plain number."""

"""The kinds of value that KERR's rows share, with their bounds and German names."""

from typing import Annotated

from pydantic import Field

from tischrunde.dice import Dice
from tischrunde.i18n import Signed
from tischrunde.rulebook import ChoiceLabels, Hint, Label, ShownAs, Spellings

Score = Annotated[int, Field(ge=1, le=999)]
Amount = Annotated[int, Field(ge=0, le=999)]
Adjustment = Annotated[int, Field(ge=-99, le=99), ShownAs(Signed)]
Penalty = Annotated[int, Field(ge=-99, le=0), ShownAs(Signed)]
Factor = Annotated[int, Field(ge=1, le=10)]
DiceCount = Annotated[int, Field(ge=1, le=10)]
Steps = Annotated[int, Field(ge=1, le=10)]

ATTRIBUTE_WORDS = ChoiceLabels(st=("ST", "ST"), dx=("DX", "DX"), iq=("IQ", "IQ"))

Strength = Annotated[
    Score,
    Spellings("Stärke", "strength"),
    Label("ST", "ST"),
    Hint(
        "Stärke, zugleich der Schaden, den man aushält.",
        "Strength, which is also the damage that one can take.",
    ),
]
Dexterity = Annotated[
    Score,
    Spellings("Geschicklichkeit", "dexterity"),
    Label("DX", "DX"),
    Hint("Geschicklichkeit, ohne Abzüge durch Rüstung.", "Dexterity, before any armour."),
]
Intelligence = Annotated[
    Score,
    Spellings("Intelligenz", "intelligence"),
    Label("IQ", "IQ"),
    Hint("Intelligenz.", "Intelligence."),
]
Movement = Annotated[
    int,
    Field(ge=0, le=99),
    Spellings("Bewegung", "movement"),
    Label("MA", "MA"),
    Hint("So viele Hex weit geht es in einem Spielzug.", "The hexes that it covers in one turn."),
]
Protection = Annotated[
    Amount,
    Label("Schutz", "Protection"),
    Hint(
        "So viel Schaden wird von jedem Treffer abgezogen (h/a).",
        "The damage taken off each hit (h/a).",
    ),
]
Damage = Annotated[Dice, Spellings("Schaden")]

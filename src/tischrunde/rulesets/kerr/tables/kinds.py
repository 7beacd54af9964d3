"""The kinds of value that KERR's rows share, with their bounds and German names."""

from typing import Annotated

from pydantic import Field

from tischrunde.dice import Dice
from tischrunde.rulebook import Spelled

Score = Annotated[int, Field(ge=1, le=999)]
Amount = Annotated[int, Field(ge=0, le=999)]
Adjustment = Annotated[int, Field(ge=-99, le=99)]
DiceCount = Annotated[int, Field(ge=1, le=10)]

Strength = Annotated[Score, Spelled("Stärke", "strength")]
Dexterity = Annotated[Score, Spelled("Geschicklichkeit", "dexterity")]
Intelligence = Annotated[Score, Spelled("Intelligenz", "intelligence")]
Movement = Annotated[int, Field(ge=0, le=99), Spelled("Bewegung", "movement")]
Protection = Annotated[Amount, Spelled("Schutz")]
Damage = Annotated[Dice, Spelled("Schaden")]

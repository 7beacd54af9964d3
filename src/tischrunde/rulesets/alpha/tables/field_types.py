"""The field types that Alpha's rows and character files share."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from tischrunde.i18n import Signed
from tischrunde.rulebook import ChoiceLabels, RefersTo, ShownAs, Spellings

Category: TypeAlias = Literal["melee", "firearms", "ranged", "defence"]
Size: TypeAlias = Literal["small", "normal", "large"]

LOWEST_SCORE, HIGHEST_SCORE = 3, 18
SCORES = range(LOWEST_SCORE, HIGHEST_SCORE + 1)

Score = Annotated[int, Field(ge=LOWEST_SCORE, le=HIGHEST_SCORE)]
Amount = Annotated[int, Field(ge=0, le=99)]
Positive = Annotated[int, Field(ge=1, le=99)]
Adjustment = Annotated[int, Field(ge=-99, le=99), ShownAs(Signed)]
HitPoints = Annotated[int, Field(ge=1, le=999), Spellings("Trefferpunkte", "TP", "hp")]

WeaponSize = Annotated[
    Size,
    ChoiceLabels(small=("klein", "small"), normal=("normal", "normal"), large=("groß", "large")),
]

Essence = Annotated[Score, Spellings("Essenz")]
Might = Annotated[Score, Spellings("Kraft", "Muskelkraft")]
Reflexes = Annotated[Score, Spellings("Reflexe")]
Constitution = Annotated[Score, Spellings("Konstitution", "Robustheit")]
Wits = Annotated[Score, Spellings("Verstand")]

Weapons = Annotated[tuple[str, ...], RefersTo("weapons"), Spellings("Waffen")]
WornArmour = Annotated[str | None, RefersTo("armour"), Spellings("Rüstung", "armor")]
CarriedShield = Annotated[str | None, RefersTo("shields"), Spellings("Schild")]
Spells = Annotated[tuple[str, ...], RefersTo("spells"), Spellings("Zauber")]

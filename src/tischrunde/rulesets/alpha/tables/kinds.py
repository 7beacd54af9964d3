"""The field types that Alpha's rows and character files share."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from tischrunde.i18n import Signed
from tischrunde.rulebook import Offering, RefersTo, ShownAs, Spelled

Category: TypeAlias = Literal["melee", "firearms", "ranged", "defence"]
Size: TypeAlias = Literal["small", "normal", "large"]

LOWEST_SCORE, HIGHEST_SCORE = 3, 18
SCORES = range(LOWEST_SCORE, HIGHEST_SCORE + 1)

Score = Annotated[int, Field(ge=LOWEST_SCORE, le=HIGHEST_SCORE)]
Amount = Annotated[int, Field(ge=0, le=99)]
Positive = Annotated[int, Field(ge=1, le=99)]
Adjustment = Annotated[int, Field(ge=-99, le=99), ShownAs(Signed)]
HitPoints = Annotated[int, Field(ge=1, le=999), Spelled("Trefferpunkte", "TP", "hp")]

WeaponSize = Annotated[
    Size, Offering(small=("klein", "small"), normal=("normal", "normal"), large=("groß", "large"))
]

Essence = Annotated[Score, Spelled("Essenz")]
Might = Annotated[Score, Spelled("Kraft", "Muskelkraft")]
Reflexes = Annotated[Score, Spelled("Reflexe")]
Constitution = Annotated[Score, Spelled("Konstitution", "Robustheit")]
Wits = Annotated[Score, Spelled("Verstand")]

Weapons = Annotated[tuple[str, ...], RefersTo("weapons"), Spelled("Waffen")]
WornArmour = Annotated[str | None, RefersTo("armour"), Spelled("Rüstung", "armor")]
CarriedShield = Annotated[str | None, RefersTo("shields"), Spelled("Schild")]
Spells = Annotated[tuple[str, ...], RefersTo("spells"), Spelled("Zauber")]

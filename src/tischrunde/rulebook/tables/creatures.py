"""The fields that every rule set's creatures share."""

from typing import Annotated

from tischrunde.dice import Dice
from tischrunde.i18n import Name
from tischrunde.rulebook.tables.rows import Hint, Label

AttackName = Annotated[
    Name,
    Label("Angriff", "Attack"),
    Hint(
        "So heißt der natürliche Angriff, etwa „Biss“.",
        "The name of its natural attack, such as “Bite”.",
    ),
]
Darkvision = Annotated[
    bool,
    Label("Dunkelsicht", "Darkvision"),
    Hint("Es sieht im Dunkeln wie am Tag.", "It sees in the dark as by day."),
]
NaturalDamage = Annotated[
    Dice | None,
    Label("Schaden", "Damage"),
    Hint(
        "Des natürlichen Angriffs. Ohne ihn kämpft es mit Waffen oder Fäusten.",
        "Of its natural attack. Without one it has weapons or bare hands.",
    ),
]

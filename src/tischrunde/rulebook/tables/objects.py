"""The numbers for breaking doors and containers, which every rule set has."""

from typing import Annotated

from pydantic import Field

from tischrunde.i18n import Name
from tischrunde.rulebook.tables.rows import Hint, Label, Switches

Hardness = Annotated[
    int,
    Field(ge=0, le=999),
    Hint(
        "So viel Schaden hält das Material bei jedem Schlag ab.",
        "The material stops this much damage of each blow.",
    ),
]


class ObjectRulings(Switches):
    """Part of every rule set's `rulings`."""

    topic = Name("Türen und Truhen", "Doors and chests")

    wood_hardness: Annotated[Hardness, Label("Härte von Holz", "Hardness of wood")] = 1
    stone_hardness: Annotated[Hardness, Label("Härte von Stein", "Hardness of stone")] = 6
    metal_hardness: Annotated[Hardness, Label("Härte von Metall", "Hardness of metal")] = 5

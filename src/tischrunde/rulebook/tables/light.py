"""The numbers of light and darkness, which every rule set rules on in the same way."""

from typing import Annotated

from pydantic import Field

from tischrunde.i18n import Name
from tischrunde.rulebook.tables.rows import Hint, Label, Switches

MAX_LIGHT_RADIUS = 30

Radius = Annotated[int, Field(ge=1, le=MAX_LIGHT_RADIUS)]


class LightRulings(Switches):
    """Part of the `rulings` of a rule set that lets a group change them."""

    topic = Name("Licht und Dunkelheit", "Light and darkness")

    torch_radius: Annotated[
        Radius,
        Label("Reichweite einer Fackel", "Radius of a torch"),
        Hint(
            "So viele Felder weit leuchtet, was ohne Lampe brennt.",
            "How many hexes are lit by what burns without a lamp.",
        ),
    ] = 4
    lamp_radius: Annotated[
        Radius,
        Label("Reichweite einer Lampe", "Radius of a lamp"),
        Hint(
            "So viele Felder weit leuchtet, was in einer Lampe brennt.",
            "How many hexes are lit by what burns in a lamp.",
        ),
    ] = 6
    fixed_light_radius: Annotated[
        Radius,
        Label("Reichweite eines festen Lichts", "Radius of a fixed light"),
        Hint(
            "So viele Felder weit leuchtet ein neues Licht auf der Karte.",
            "How many hexes are lit by a new light on the map.",
        ),
    ] = 4
    darkness_penalty: Annotated[
        int,
        Field(ge=0, le=99),
        Label("Abzug im Dunkeln", "Penalty in the dark"),
        Hint(
            "So viel schwerer trifft man ein Ziel, auf das kein Licht fällt.",
            "How much harder it is to hit a target on which no light falls.",
        ),
    ] = 0

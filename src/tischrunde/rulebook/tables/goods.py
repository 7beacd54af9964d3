"""Everyday goods, which every rule set sells, burns and eats in the same way."""

from typing import Annotated

from pydantic import Field

from tischrunde.i18n import Name
from tischrunde.rulebook.tables.rows import (
    Hint,
    Label,
    Percentage,
    RefersTo,
    Spellings,
    Switches,
    Traits,
    Ware,
)


class Good(Ware):
    bundle: Annotated[
        int,
        Field(ge=1, le=999),
        Spellings("Bündel"),
        Label("Stückzahl", "Pieces"),
        Hint("So viele Stück gibt es für den Preis.", "How many pieces the price buys."),
    ] = 1
    burns: Annotated[
        int,
        Field(ge=0, le=1000000),
        Spellings("Brenndauer", "burning time"),
        Label("Brenndauer in Minuten", "Burning time in minutes"),
        Hint(
            "So viele Minuten Licht gibt ein Stück.", "The minutes of light that one piece gives."
        ),
    ] = 0
    burns_in: Annotated[
        str | None,
        RefersTo("goods"),
        Label("Brennt in", "Burns in"),
        Hint(
            "Was man zum Abbrennen braucht, etwa eine Lampe.",
            "What it takes to burn it, such as a lamp.",
        ),
    ] = None
    food: Annotated[
        bool,
        Spellings("Proviant"),
        Label("Nahrung", "Food"),
        Hint(
            "Ein Stück macht eine Figur einen Tag lang satt.",
            "One piece feeds one character for a day.",
        ),
    ] = False
    traits: Traits = ()


class TradeRulings(Switches):
    """Part of every rule set's `rulings`."""

    topic = Name("Zwischen den Kämpfen", "Between fights")

    resale_percent: Annotated[
        Percentage,
        Label("Verkaufserlös in Prozent", "Resale in percent"),
        Hint(
            "Diesen Teil des Preises zahlt ein Laden für Gebrauchtes.",
            "The share of the price that a shop pays for used goods.",
        ),
    ]

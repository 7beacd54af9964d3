"""The numbers of healing and trade between fights."""

from typing import Annotated

from tischrunde.rulebook import Hint, Label
from tischrunde.rulebook.tables.goods import TradeRulings
from tischrunde.rulesets.kerr.tables.field_types import Amount


class LifeRulings(TradeRulings):
    first_aid: Annotated[
        Amount,
        Label("Erste Hilfe", "First aid"),
        Hint(
            "So viel ST bringt eine gelungene Probe auf Heilen zurück.",
            "The ST that a successful healing check restores.",
        ),
    ]
    healer_kit_bonus: Annotated[
        Amount,
        Label("Heiler-Set-Bonus", "Healer’s kit bonus"),
        Hint(
            "So viel ST mehr heilt Erste Hilfe mit einem Heiler-Set.",
            "The extra ST that first aid restores with a healer’s kit.",
        ),
    ]
    rest_per_day: Annotated[
        Amount,
        Label("Erholung pro Tag", "Recovery per day"),
        Hint("So viel ST bringt ein Ruhetag zurück.", "The ST that a day of rest restores."),
    ]

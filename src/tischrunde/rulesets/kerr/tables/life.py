"""The numbers of healing, trade and load between fights."""

from typing import Annotated

from pydantic import Field

from tischrunde.i18n import Kilograms
from tischrunde.rulebook import Hint, Label, ShownAs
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
    weigh_load: Annotated[
        bool,
        Label("Gewicht zählt als Last", "Weight counts as load"),
        Hint(
            "Wer zu schwer trägt, verliert DX. Waren ohne Gewicht wiegen nichts.",
            "Whoever carries too much loses DX. Wares without a weight weigh nothing.",
        ),
    ] = False
    free_load_per_st: Annotated[
        Amount,
        ShownAs(Kilograms),
        Label("Freie Last je ST", "Free load per ST"),
        Hint(
            "So viele kg je Punkt ST trägt man ohne Abzug.",
            "The kg for each point of ST that one carries without a penalty.",
        ),
    ] = 2
    load_step: Annotated[
        int,
        Field(ge=1, le=999),
        ShownAs(Kilograms),
        Label("Last je Punkt DX", "Load per point of DX"),
        Hint(
            "Je so viele angefangene kg darüber kosten 1 DX.",
            "Each such number of kg beyond that, or part of it, costs 1 DX.",
        ),
    ] = 5

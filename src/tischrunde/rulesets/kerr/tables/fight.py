"""The numbers and switches of checks, the turn, melee and missiles."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tischrunde.dice import Dice
from tischrunde.rulebook import Model, Spelled
from tischrunde.rulesets.kerr.tables.kinds import (
    Adjustment,
    Amount,
    DiceCount,
    Score,
)
from tischrunde.wording import Refusal


class Thresholds(Model):
    """The highest total for each kind of success, and the lowest for each kind of failure."""

    triple: Annotated[Amount, Spelled("dreifach")]
    double: Annotated[Amount, Spelled("doppelt")]
    success: Annotated[Amount, Spelled("Erfolg")]
    failure: Annotated[Amount, Spelled("Misserfolg")]
    fumble: Annotated[Amount, Spelled("Patzer")]
    disaster: Annotated[Amount, Spelled("Katastrophe", "Desaster")]

    @model_validator(mode="after")
    def _rise(self) -> Self:
        lucky, unlucky = self.success, self.failure
        if not self.triple <= self.double <= lucky < unlucky <= self.fumble <= self.disaster:
            raise Refusal(
                "thresholds_unordered",
                "Keep this order: triple ≤ double ≤ success < failure ≤ fumble ≤ disaster.",
            )
        return self


class FightRulings(Model):
    check_dice: Annotated[DiceCount, Spelled("Probenwürfel")]
    three_dice: Annotated[Thresholds, Spelled("drei Würfel")]
    four_dice: Annotated[Thresholds, Spelled("vier Würfel")]
    four_dice_criticals: Annotated[bool, Spelled("kritisch mit vier Würfeln")]

    dead_below: Annotated[int, Field(ge=-999, le=1), Spelled("tot unter")]
    below_min_st: Annotated[Literal["unusable", "dx_penalty"], Spelled("unter Mindest-ST")]
    unarmed_damage: Annotated[Dice, Spelled("waffenloser Schaden")]

    initiative_die: Annotated[Dice, Spelled("Initiativewürfel")]
    side_order: Annotated[Literal["move_then_attack", "figure_by_figure"], Spelled("Zugfolge")]
    short_move: Annotated[Amount, Spelled("kurze Bewegung")]
    difficult_ground: Annotated[Score, Spelled("schwieriges Gelände")]
    dodge_dice: Annotated[DiceCount, Spelled("Ausweichwürfel")]
    dodge_covers: Annotated[Literal["turn", "one_attack"], Spelled("Ausweichen gilt")]
    late_dodge: Annotated[bool, Spelled("spätes Ausweichen")]
    disengage: Annotated[Literal["next_attack", "parting_blow"], Spelled("Lösen")]
    disengage_bonus: Annotated[Adjustment, Spelled("Bonus beim Lösen")]
    forced_retreats: Annotated[bool, Spelled("erzwungene Rückzüge")]

    range_step: Annotated[Score, Spelled("Entfernungsschritt")]
    throw_step: Annotated[Score, Spelled("Wurfschritt")]
    default_shots: Annotated[Amount, Spelled("Startmunition")]
    friendly_fire_checks: Annotated[Literal["one", "per_friend"], Spelled("Rettungswürfe")]

    @model_validator(mode="after")
    def _ties_end(self) -> Self:
        if len(self.initiative_die.outcomes) < 2:
            raise Refusal(
                "constant_initiative",
                "With this initiative_die every roll is a tie. Use dice with several results.",
            )
        return self

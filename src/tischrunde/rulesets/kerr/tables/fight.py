"""The numbers and switches of checks, the turn, melee and missiles."""

from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from tischrunde.dice import Dice, Grade
from tischrunde.i18n import Name, Refusal
from tischrunde.rulebook import ChoiceLabels, Hint, Label, Model, Percentage, Spellings, Switches
from tischrunde.rulebook.tables.limits import check_initiative_dice
from tischrunde.rulebook.tables.outline import label_of
from tischrunde.rulesets.kerr.tables.field_types import (
    Adjustment,
    Amount,
    DiceCount,
    Factor,
    Penalty,
    Score,
    Steps,
)


class Thresholds(Model):
    """The highest total for each kind of success, and the lowest for each kind of failure."""

    triple: Annotated[Amount, Spellings("dreifach"), Label("Dreifach bis", "Triple up to")]
    double: Annotated[Amount, Spellings("doppelt"), Label("Doppelt bis", "Double up to")]
    success: Annotated[
        Amount,
        Spellings("Erfolg"),
        Label("Erfolg bis", "Success up to"),
        Hint("Gelingt, wie niedrig der Wert auch ist.", "Succeeds however low the attribute is."),
    ]
    failure: Annotated[
        Amount,
        Spellings("Misserfolg"),
        Label("Misserfolg ab", "Failure from"),
        Hint("Misslingt, wie hoch der Wert auch ist.", "Fails however high the attribute is."),
    ]
    fumble: Annotated[
        Amount,
        Spellings("Patzer"),
        Label("Patzer ab", "Fumble from"),
        Hint("Die Waffe fällt zu Boden.", "The weapon drops."),
    ]
    disaster: Annotated[
        Amount,
        Spellings("Katastrophe", "Desaster"),
        Label("Katastrophe ab", "Disaster from"),
        Hint("Die Waffe ist zerstört.", "The weapon is destroyed."),
    ]

    @model_validator(mode="after")
    def _rise(self) -> Self:
        for (lower, low), (upper, high) in pairwise(self):
            most = high - 1 if upper == "failure" else high
            if low > most:
                raise Refusal(
                    "thresholds_unordered",
                    "With “{upper}” at {high}, “{lower}” can be {most} at most. "
                    "Change one of the two.",
                    upper=label_of(Thresholds, upper),
                    high=high,
                    lower=label_of(Thresholds, lower),
                    most=most,
                )
        return self


class CheckRulings(Switches):
    topic = Name("Proben und Wunden", "Checks and wounds")

    check_dice: Annotated[
        DiceCount,
        Label("Probenwürfel", "Check dice"),
        Hint("So viele Würfel hat eine Probe.", "The number of dice in a check."),
    ]
    check_sides: Annotated[
        int,
        Field(ge=2, le=20),
        Label("Seiten der Probenwürfel", "Sides of the check dice"),
        Hint(
            "Die Grenzen für kritische Würfe wandern nicht mit.",
            "The limits for critical rolls do not move with it.",
        ),
    ]
    three_dice: Annotated[
        Thresholds,
        Spellings("drei Würfel"),
        Label("Kritische Würfe mit drei Würfeln", "Criticals on three dice"),
        Hint(
            "Diese Summen entscheiden eine Probe unabhängig vom Wert.",
            "These totals decide a check whatever the attribute.",
        ),
    ]
    triple_factor: Annotated[
        Factor,
        Label("Faktor bei dreifachem Erfolg", "Factor for a triple success"),
        Hint(
            "Er vervielfacht Schaden, Heilung und gesammelte Energie.",
            "It multiplies damage, healing and gathered energy.",
        ),
    ]
    double_factor: Annotated[
        Factor, Label("Faktor bei doppeltem Erfolg", "Factor for a double success")
    ]
    four_dice_criticals: Annotated[
        bool,
        Spellings("kritisch mit vier Würfeln"),
        Label("Auch vier Würfel können kritisch sein", "Four dice can be critical too"),
        Hint(
            "Betrifft Angriffe auf Ausweichende und die erste Lernphase.",
            "Bears on attacks against a dodge, and on the first learning phase.",
        ),
    ]
    four_dice: Annotated[
        Thresholds,
        Spellings("vier Würfel"),
        Label("Kritische Würfe mit vier Würfeln", "Criticals on four dice"),
        Hint(
            "Sie gelten nur, wenn auch vier Würfel kritisch ausfallen können.",
            "They hold only if four dice can be critical too.",
        ),
    ]
    dead_below: Annotated[
        int,
        Field(ge=-999, le=1),
        Spellings("tot unter"),
        Label("Tot unter ST", "Dead below ST"),
        Hint(
            "Bei ST 0 ist eine Figur kampfunfähig, unter diesem Wert tot.",
            "At ST 0 a figure is out of the fight, and below this it is dead.",
        ),
    ]
    below_min_st: Annotated[
        Literal["unusable", "dx_penalty"],
        Spellings("unter Mindest-ST"),
        Label("Waffe unter Mindest-ST", "Weapon below minimum ST"),
        ChoiceLabels(
            unusable=("nicht benutzbar", "cannot be used"),
            dx_penalty=("benutzbar mit DX-Abzug", "can be used at a DX penalty"),
        ),
    ]
    weakness_penalty: Annotated[
        Penalty,
        Label("DX pro fehlendem Punkt ST", "DX for each missing point of ST"),
        Hint(
            "Nur wenn Waffen auch unter ihrer Mindest-ST benutzbar sind.",
            "Only if weapons can be used below their minimum ST.",
        ),
    ]
    unarmed_damage: Annotated[Dice, Spellings("waffenloser Schaden")]
    saved_damage_percent: Annotated[
        Percentage,
        Label(
            "Schaden nach gelungener Probe in Prozent",
            "Damage after a successful check, in percent",
        ),
        Hint(
            "Bei Fallen, Stürzen und Ähnlichem. Es wird abgerundet.",
            "For traps, falls and the like. It rounds down.",
        ),
    ]

    def dice(self, count: int) -> Dice:
        """`count` dice of the kind that checks are made with."""
        return Dice.of(count, self.check_sides)

    def factor(self, grade: Grade) -> int:
        """What the effect of a check is multiplied by."""
        if grade is Grade.SUCCESS:
            return 1
        return {Grade.TRIPLE: self.triple_factor, Grade.DOUBLE: self.double_factor}.get(grade, 0)


class TurnRulings(Switches):
    topic = Name("Der Spielzug", "The turn")

    initiative_die: Annotated[
        Dice, AfterValidator(check_initiative_dice), Spellings("Initiativewürfel")
    ]
    side_order: Annotated[
        Literal["move_then_attack", "figure_by_figure"],
        Spellings("Zugfolge"),
        Label("Zugfolge einer Seite", "Order within a side"),
        ChoiceLabels(
            move_then_attack=(
                "erst bewegen sich alle, dann greifen alle an",
                "all move, then all attack",
            ),
            figure_by_figure=("Figur für Figur", "figure by figure"),
        ),
    ]
    half_move_percent: Annotated[
        Percentage,
        Label("Halbe Bewegung in Prozent", "Half move in percent"),
        Hint(
            "Dieser Teil der MA bleibt beim Stürmen, Ausweichen und Hinlegen, abgerundet.",
            "The share of MA left for charging, dodging and getting down, rounded down.",
        ),
    ]
    charge_run: Annotated[
        Score,
        Label("Anlauf zum Stürmen", "Run-up for a charge"),
        Hint(
            "Nach so vielen Hex zählen Sturmfaktor und Sturzflug.",
            "After so many hexes a charge factor or a dive counts.",
        ),
    ]
    short_move: Annotated[
        Amount,
        Label("Kurze Bewegung", "Short move"),
        Hint(
            "So viele Hex vor einem Schuss, Zauber oder Waffenwechsel.",
            "The hexes before a shot, a spell or a change of weapon.",
        ),
    ]
    sidestep: Annotated[
        Steps,
        Label("Schritt zur Seite", "Sidestep"),
        Hint(
            "So viele Hex vor einem Angriff oder Ausweichen, ohne einen Kontakt zu verlieren.",
            "The hexes before an attack or a dodge, keeping every contact.",
        ),
    ]
    step_back: Annotated[
        Steps,
        Label("Schritt zurück", "Step back"),
        Hint("So viele Hex weit geht, wer den Kontakt beendet.", "The hexes for breaking contact."),
    ]
    difficult_ground: Annotated[
        Score,
        Label("Schwieriges Gelände", "Difficult ground"),
        Hint(
            "So viel MA kostet ein Hex Geröll, Wald oder Wasser.",
            "The MA that a hex of rough ground, forest or water costs.",
        ),
    ]
    dodge_dice: Annotated[
        DiceCount,
        Spellings("Ausweichwürfel"),
        Label("Würfel gegen Ausweichende", "Dice against a dodge"),
        Hint(
            "So viele Würfel wirft, wer eine ausweichende Figur angreift.",
            "The number of dice for an attack on a figure that dodges.",
        ),
    ]
    dodge_covers: Annotated[
        Literal["turn", "one_attack"],
        Label("Ausweichen gilt", "A dodge covers"),
        ChoiceLabels(
            turn=("für den ganzen Spielzug", "the whole turn"),
            one_attack=("für einen Angriff", "one attack"),
        ),
    ]
    late_dodge: Annotated[
        bool,
        Label("Spätes Ausweichen", "Late dodge"),
        Hint(
            "Wer angegriffen wird, bevor die eigene Seite dran war, darf noch ausweichen.",
            "A figure attacked before its side has acted may still dodge.",
        ),
    ]
    disengage: Annotated[
        Literal["next_attack", "parting_blow"],
        Spellings("Lösen"),
        Label("Kontakt beenden", "Breaking contact"),
        ChoiceLabels(
            next_attack=("Bonus auf den nächsten Angriff", "a bonus on the next attack"),
            parting_blow=("sofort ein freier Schlag", "a free blow at once"),
        ),
    ]
    disengage_bonus: Annotated[
        Adjustment,
        Spellings("Bonus beim Lösen"),
        Label("Gegner-DX beim Beenden des Kontakts", "Enemy’s DX on breaking contact"),
    ]
    forced_retreats: Annotated[
        bool,
        Label("Erzwungene Rückzüge", "Forced retreats"),
        Hint(
            "Wer im Nahkampf Schaden macht und keinen nimmt, darf zurückdrängen.",
            "Whoever deals melee damage and takes none may push the enemy back.",
        ),
    ]
    retreat_distance: Annotated[
        Steps,
        Label("Weite eines Rückzugs", "Length of a retreat"),
        Hint(
            "So viele Hex geradeaus, soweit sie frei sind. Nachrücken geht ins geräumte Hex.",
            "The hexes in a straight line, as far as they are free. Following takes the hex left.",
        ),
    ]

    @property
    def longest_step(self) -> int:
        """How far any action lets a figure move that is in contact."""
        return max(self.sidestep, self.step_back)


class MissileRulings(Switches):
    topic = Name("Fernkampf", "Missiles")

    range_step: Annotated[
        Score,
        Label("Entfernungsschritt", "Range step"),
        Hint(
            "Je so viele volle Hex wird ein Schuss schwerer.",
            "A shot gets harder with every so many full hexes.",
        ),
    ]
    throw_step: Annotated[
        Score,
        Label("Wurfschritt", "Throwing step"),
        Hint(
            "Je so viele volle Hex wird ein Wurf schwerer.",
            "A throw gets harder with every so many full hexes.",
        ),
    ]
    range_penalty: Annotated[
        Penalty,
        Label("DX pro Schritt", "DX for each step"),
        Hint(
            "Der Abzug für jeden Entfernungs- oder Wurfschritt.",
            "The penalty for each range step or throwing step.",
        ),
    ]
    default_shots: Annotated[
        Amount,
        Label("Startmunition", "Starting ammunition"),
        Hint(
            "So viele Pfeile oder Bolzen gehören zu einer Fernwaffe, wenn nichts dabeisteht.",
            "The arrows or bolts that come with a missile weapon unless stated.",
        ),
    ]
    friendly_fire_checks: Annotated[
        Literal["one", "per_friend"],
        Spellings("Rettungswürfe"),
        Label(
            "Rettungswürfe für Freunde in der Schusslinie", "Checks for friends in the line of fire"
        ),
        ChoiceLabels(
            one=("einer für alle", "one for all"),
            per_friend=("einer pro Freund", "one for each friend"),
        ),
    ]

    def range_modifier(self, hexes: int, thrown: bool = False) -> int:
        return hexes // (self.throw_step if thrown else self.range_step) * self.range_penalty

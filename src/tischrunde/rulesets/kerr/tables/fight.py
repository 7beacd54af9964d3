"""The numbers and switches of checks, the turn, melee and missiles."""

from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from tischrunde.dice import Dice, Grade
from tischrunde.i18n import Name, Refusal
from tischrunde.rulebook import Called, Hint, Model, Offering, Share, Spelled, Switches
from tischrunde.rulebook.tables.limits import decisive
from tischrunde.rulebook.tables.outline import label_of
from tischrunde.rulesets.kerr.tables.kinds import (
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

    triple: Annotated[Amount, Spelled("dreifach"), Called("Dreifach bis", "Triple up to")]
    double: Annotated[Amount, Spelled("doppelt"), Called("Doppelt bis", "Double up to")]
    success: Annotated[
        Amount,
        Spelled("Erfolg"),
        Called("Erfolg bis", "Success up to"),
        Hint("Gelingt, wie niedrig der Wert auch ist.", "Succeeds however low the attribute is."),
    ]
    failure: Annotated[
        Amount,
        Spelled("Misserfolg"),
        Called("Misserfolg ab", "Failure from"),
        Hint("Misslingt, wie hoch der Wert auch ist.", "Fails however high the attribute is."),
    ]
    fumble: Annotated[
        Amount,
        Spelled("Patzer"),
        Called("Patzer ab", "Fumble from"),
        Hint("Die Waffe fällt zu Boden.", "The weapon drops."),
    ]
    disaster: Annotated[
        Amount,
        Spelled("Katastrophe", "Desaster"),
        Called("Katastrophe ab", "Disaster from"),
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
        Called("Probenwürfel", "Check dice"),
        Hint("So viele Würfel hat eine Probe.", "The number of dice in a check."),
    ]
    check_sides: Annotated[
        int,
        Field(ge=2, le=20),
        Called("Seiten der Probenwürfel", "Sides of the check dice"),
        Hint(
            "Die Grenzen für kritische Würfe wandern nicht mit.",
            "The limits for critical rolls do not move with it.",
        ),
    ]
    three_dice: Annotated[
        Thresholds,
        Spelled("drei Würfel"),
        Called("Kritische Würfe mit drei Würfeln", "Criticals on three dice"),
        Hint(
            "Diese Summen entscheiden eine Probe unabhängig vom Wert.",
            "These totals decide a check whatever the attribute.",
        ),
    ]
    triple_factor: Annotated[
        Factor,
        Called("Faktor bei dreifachem Erfolg", "Factor for a triple success"),
        Hint(
            "Er vervielfacht Schaden, Heilung und gesammelte Energie.",
            "It multiplies damage, healing and gathered energy.",
        ),
    ]
    double_factor: Annotated[
        Factor, Called("Faktor bei doppeltem Erfolg", "Factor for a double success")
    ]
    four_dice_criticals: Annotated[
        bool,
        Spelled("kritisch mit vier Würfeln"),
        Called("Auch vier Würfel können kritisch sein", "Four dice can be critical too"),
        Hint(
            "Betrifft Angriffe auf Ausweichende und die erste Lernphase.",
            "Bears on attacks against a dodge, and on the first learning phase.",
        ),
    ]
    four_dice: Annotated[
        Thresholds,
        Spelled("vier Würfel"),
        Called("Kritische Würfe mit vier Würfeln", "Criticals on four dice"),
        Hint(
            "Sie gelten nur, wenn auch vier Würfel kritisch ausfallen können.",
            "They hold only if four dice can be critical too.",
        ),
    ]
    dead_below: Annotated[
        int,
        Field(ge=-999, le=1),
        Spelled("tot unter"),
        Called("Tot unter ST", "Dead below ST"),
        Hint(
            "Bei ST 0 ist eine Figur kampfunfähig, unter diesem Wert tot.",
            "At ST 0 a figure is out of the fight, and below this it is dead.",
        ),
    ]
    below_min_st: Annotated[
        Literal["unusable", "dx_penalty"],
        Spelled("unter Mindest-ST"),
        Called("Waffe unter Mindest-ST", "Weapon below minimum ST"),
        Offering(
            unusable=("nicht benutzbar", "cannot be used"),
            dx_penalty=("benutzbar mit DX-Abzug", "can be used at a DX penalty"),
        ),
    ]
    weakness_penalty: Annotated[
        Penalty,
        Called("DX pro fehlendem Punkt ST", "DX for each missing point of ST"),
        Hint(
            "Nur wenn Waffen auch unter ihrer Mindest-ST benutzbar sind.",
            "Only if weapons can be used below their minimum ST.",
        ),
    ]
    unarmed_damage: Annotated[Dice, Spelled("waffenloser Schaden")]
    saved_damage_percent: Annotated[
        Share,
        Called(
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
        critical = {Grade.TRIPLE: self.triple_factor, Grade.DOUBLE: self.double_factor}
        return critical.get(grade, int(grade.succeeds))


class TurnRulings(Switches):
    topic = Name("Der Spielzug", "The turn")

    initiative_die: Annotated[Dice, AfterValidator(decisive), Spelled("Initiativewürfel")]
    side_order: Annotated[
        Literal["move_then_attack", "figure_by_figure"],
        Spelled("Zugfolge"),
        Called("Zugfolge einer Seite", "Order within a side"),
        Offering(
            move_then_attack=(
                "erst bewegen sich alle, dann greifen alle an",
                "all move, then all attack",
            ),
            figure_by_figure=("Figur für Figur", "figure by figure"),
        ),
    ]
    half_move_percent: Annotated[
        Share,
        Called("Halbe Bewegung in Prozent", "Half move in percent"),
        Hint(
            "Dieser Teil der MA bleibt beim Stürmen, Ausweichen und Hinlegen, abgerundet.",
            "The share of MA left for charging, dodging and getting down, rounded down.",
        ),
    ]
    charge_run: Annotated[
        Score,
        Called("Anlauf zum Stürmen", "Run-up for a charge"),
        Hint(
            "Nach so vielen Hex zählen Sturmfaktor und Sturzflug.",
            "After so many hexes a charge factor or a dive counts.",
        ),
    ]
    short_move: Annotated[
        Amount,
        Called("Kurze Bewegung", "Short move"),
        Hint(
            "So viele Hex vor einem Schuss, Zauber oder Waffenwechsel.",
            "The hexes before a shot, a spell or a change of weapon.",
        ),
    ]
    sidestep: Annotated[
        Steps,
        Called("Schritt zur Seite", "Sidestep"),
        Hint(
            "So viele Hex vor einem Angriff oder Ausweichen, ohne einen Kontakt zu verlieren.",
            "The hexes before an attack or a dodge, keeping every contact.",
        ),
    ]
    step_back: Annotated[
        Steps,
        Called("Schritt zurück", "Step back"),
        Hint("So viele Hex weit geht, wer den Kontakt beendet.", "The hexes for breaking contact."),
    ]
    difficult_ground: Annotated[
        Score,
        Called("Schwieriges Gelände", "Difficult ground"),
        Hint(
            "So viel MA kostet ein Hex Geröll, Wald oder Wasser.",
            "The MA that a hex of rough ground, forest or water costs.",
        ),
    ]
    dodge_dice: Annotated[
        DiceCount,
        Spelled("Ausweichwürfel"),
        Called("Würfel gegen Ausweichende", "Dice against a dodge"),
        Hint(
            "So viele Würfel wirft, wer eine ausweichende Figur angreift.",
            "The number of dice for an attack on a figure that dodges.",
        ),
    ]
    dodge_covers: Annotated[
        Literal["turn", "one_attack"],
        Called("Ausweichen gilt", "A dodge covers"),
        Offering(
            turn=("für den ganzen Spielzug", "the whole turn"),
            one_attack=("für einen Angriff", "one attack"),
        ),
    ]
    late_dodge: Annotated[
        bool,
        Called("Spätes Ausweichen", "Late dodge"),
        Hint(
            "Wer angegriffen wird, bevor die eigene Seite dran war, darf noch ausweichen.",
            "A figure attacked before its side has acted may still dodge.",
        ),
    ]
    disengage: Annotated[
        Literal["next_attack", "parting_blow"],
        Spelled("Lösen"),
        Called("Kontakt beenden", "Breaking contact"),
        Offering(
            next_attack=("Bonus auf den nächsten Angriff", "a bonus on the next attack"),
            parting_blow=("sofort ein freier Schlag", "a free blow at once"),
        ),
    ]
    disengage_bonus: Annotated[
        Adjustment,
        Spelled("Bonus beim Lösen"),
        Called("Gegner-DX beim Beenden des Kontakts", "Enemy’s DX on breaking contact"),
    ]
    forced_retreats: Annotated[
        bool,
        Called("Erzwungene Rückzüge", "Forced retreats"),
        Hint(
            "Wer im Nahkampf Schaden macht und keinen nimmt, darf zurückdrängen.",
            "Whoever deals melee damage and takes none may push the enemy back.",
        ),
    ]
    retreat_distance: Annotated[
        Steps,
        Called("Weite eines Rückzugs", "Length of a retreat"),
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
        Called("Entfernungsschritt", "Range step"),
        Hint(
            "Je so viele volle Hex wird ein Schuss schwerer.",
            "A shot gets harder with every so many full hexes.",
        ),
    ]
    throw_step: Annotated[
        Score,
        Called("Wurfschritt", "Throwing step"),
        Hint(
            "Je so viele volle Hex wird ein Wurf schwerer.",
            "A throw gets harder with every so many full hexes.",
        ),
    ]
    range_penalty: Annotated[
        Penalty,
        Called("DX pro Schritt", "DX for each step"),
        Hint(
            "Der Abzug für jeden Entfernungs- oder Wurfschritt.",
            "The penalty for each range step or throwing step.",
        ),
    ]
    default_shots: Annotated[
        Amount,
        Called("Startmunition", "Starting ammunition"),
        Hint(
            "So viele Pfeile oder Bolzen gehören zu einer Fernwaffe, wenn nichts dabeisteht.",
            "The arrows or bolts that come with a missile weapon unless stated.",
        ),
    ]
    friendly_fire_checks: Annotated[
        Literal["one", "per_friend"],
        Spelled("Rettungswürfe"),
        Called(
            "Rettungswürfe für Freunde in der Schusslinie", "Checks for friends in the line of fire"
        ),
        Offering(
            one=("einer für alle", "one for all"),
            per_friend=("einer pro Freund", "one for each friend"),
        ),
    ]

    def range_modifier(self, hexes: int, thrown: bool = False) -> int:
        return hexes // (self.throw_step if thrown else self.range_step) * self.range_penalty

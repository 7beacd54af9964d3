"""Alpha's switches and numbers, by topic."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from tischrunde.dice import Dice, Pool, SaveGrade
from tischrunde.i18n import Kilograms, Name, Refusal
from tischrunde.rulebook import (
    ChoiceLabels,
    Hint,
    Label,
    Percentage,
    Price,
    ShownAs,
    Spellings,
    Switches,
)
from tischrunde.rulebook.tables.goods import TradeRulings
from tischrunde.rulebook.tables.light import LightRulings
from tischrunde.rulebook.tables.limits import check_initiative_dice
from tischrunde.rulebook.tables.objects import ObjectRulings
from tischrunde.rulesets.alpha.tables.field_types import Adjustment, Amount, Positive


class CharacterRulings(Switches):
    topic = Name("Charaktere", "Characters")

    attribute_dice: Annotated[Dice, Spellings("Attributswürfel")]
    starting_money: Annotated[Price, Spellings("Startgeld")]
    movement: Annotated[
        tuple[Amount, ...],
        Field(min_length=1),
        Spellings("Bewegung"),
        Label("Bewegung nach Last", "Movement by load"),
        Hint(
            "Hex bei 0, 1, 2 … Lastpunkten. Die letzte Zahl gilt auch darüber.",
            "Hexes at 0, 1, 2 … load points. The last holds from there on.",
        ),
    ]
    weigh_load: Annotated[
        bool,
        Label("Gewicht zählt als Last", "Weight counts as load"),
        Hint(
            "Eine schwere Ware zählt dann als mehrere Gegenstände.",
            "A heavy ware then counts as several items.",
        ),
    ] = False
    item_weight: Annotated[
        Positive,
        ShownAs(Kilograms),
        Label("Gewicht je Gegenstand", "Weight per item"),
        Hint(
            "Je so viele angefangene kg einer Ware sind ein Gegenstand.",
            "Each such number of kg of a ware, or part of it, is one item.",
        ),
    ] = 5
    base_skill_points: Annotated[
        Amount,
        Spellings("Grundfähigkeitspunkte"),
        Label("Grundwert der Fähigkeitspunkte", "Base skill points"),
        Hint("Verstand und Klasse verändern ihn.", "Wits and class change it."),
    ]
    skill_die: Annotated[Dice, Spellings("Fähigkeitswürfel")]
    skill_target: Annotated[
        Positive,
        Label("Zielwert für Fähigkeiten", "Target for skills"),
        Hint(
            "Würfel und Punkte müssen ihn zusammen erreichen.",
            "The die and the points together must reach it.",
        ),
    ]
    skill_fails_up_to: Annotated[
        Amount,
        Label("Fähigkeit misslingt bis", "A skill fails up to"),
        Hint(
            "Zeigt der Würfel höchstens so viel, helfen keine Punkte.",
            "If the die shows no more than this, no points help.",
        ),
    ]


class LevelRulings(Switches):
    topic = Name("Stufen", "Levels")

    second_level_xp: Annotated[
        int, Field(ge=1, le=10**9), Label("Erfahrung für Stufe 2", "Experience for level 2")
    ]
    xp_factor: Annotated[
        int,
        Field(ge=2, le=10),
        Label("Erfahrungsfaktor", "Experience factor"),
        Hint(
            "Jede weitere Stufe braucht so viel mal mehr Erfahrung.",
            "Each further level takes this many times the experience.",
        ),
    ]
    level_up_dice: Annotated[
        Literal["one_per_level", "single_die"],
        Spellings("Aufstiegswürfel"),
        Label("Trefferwürfel beim Aufstieg", "Hit dice at a new level"),
        ChoiceLabels(
            one_per_level=("einer pro Stufe", "one for each level"),
            single_die=("nur einer", "only one"),
        ),
    ]


class SaveRulings(Switches):
    topic = Name("Rettungswürfe", "Saves")

    save_sides: Annotated[
        int, Field(ge=2, le=20), Label("Seiten der Rettungswürfel", "Sides of the save dice")
    ]
    save_from: Annotated[
        int,
        Field(ge=2, le=20),
        Label("Ein Rettungswürfel zählt ab", "A save die counts from"),
        Hint("Jeder solche Würfel ist ein Erfolg.", "Each such die is one success."),
    ]
    partial_save: Annotated[
        Positive,
        Spellings("teilweise Rettung"),
        Label("Erfolge für teilweise Rettung", "Successes for a partial save"),
    ]
    full_save: Annotated[
        Positive,
        Spellings("vollständige Rettung"),
        Label("Erfolge für vollständige Rettung", "Successes for a full save"),
    ]
    partial_save_percent: Annotated[
        Percentage,
        Label("Rest nach teilweiser Rettung in Prozent", "Left after a partial save, in percent"),
        Hint(
            "So viel bleibt vom Schaden oder von der Dauer, abgerundet.",
            "What is left of the damage or the rounds, rounded down.",
        ),
    ]

    @model_validator(mode="after")
    def _can_count(self) -> Self:
        if self.save_from > self.save_sides:
            raise Refusal(
                "thresholds_unordered",
                "A die with {sides} sides never shows {least}. Give the save dice more sides, "
                "or let them count from less.",
                sides=self.save_sides,
                least=self.save_from,
            )
        return self

    def pool(self, count: int) -> Pool:
        return Pool(count, self.save_sides, self.save_from)

    def after_save(self, points: int, grade: SaveGrade) -> int:
        """What is left of some damage, or of an effect's rounds."""
        part = points * self.partial_save_percent // 100
        return {SaveGrade.NONE: points, SaveGrade.PARTIAL: part, SaveGrade.FULL: 0}[grade]


class AttackRulings(Switches):
    topic = Name("Angriffe", "Attacks")

    attack_die: Annotated[Dice, Spellings("Angriffswürfel")]
    extremes_decide: Annotated[
        bool,
        Label("Höchster und niedrigster Wurf entscheiden", "The highest and lowest rolls decide"),
        Hint(
            "Mit 1W20 trifft eine 20 immer und eine 1 nie.",
            "On 1d20, a 20 always hits and a 1 never does.",
        ),
    ]
    base_armour: Annotated[
        Amount,
        Spellings("base_armor"),
        Label("Grundrüstung", "Base armour"),
        Hint(
            "Das muss ein Angriff gegen Ungerüstete erreichen.",
            "What an attack must reach against someone without armour.",
        ),
    ]
    armour: Annotated[
        Literal["harder_to_hit", "soaks_damage"],
        Spellings("Rüstung", "armor"),
        Label("Wirkung der Rüstung", "What armour does"),
        ChoiceLabels(
            harder_to_hit=("erschwert Treffer", "makes hits harder"),
            soaks_damage=("mindert den Schaden", "reduces the damage"),
        ),
    ]
    small_armour_factor: Annotated[
        Positive,
        Label("Rüstungsfaktor gegen kleine Waffen", "Armour factor against small weapons"),
        Hint("Bei 2 zählt die Rüstung doppelt.", "At 2, armour counts double."),
    ]
    large_armour_divisor: Annotated[
        Positive,
        Label("Rüstungsteiler gegen große Waffen", "Armour divisor against large weapons"),
        Hint("Bei 2 zählt die Rüstung halb.", "At 2, armour counts half."),
    ]
    unarmed_damage: Annotated[Dice, Spellings("waffenloser Schaden")]


class RoundRulings(Switches):
    topic = Name("Die Runde", "The round")

    initiative_die: Annotated[
        Dice, AfterValidator(check_initiative_dice), Spellings("Initiativewürfel")
    ]
    withdrawal_percent: Annotated[
        Percentage,
        Label("Rückzug in Prozent", "Withdrawal in percent"),
        Hint(
            "Dieser Teil der Bewegung bleibt beim Rückzug aus dem Nahkampf, abgerundet.",
            "The share of movement left for withdrawing from a melee, rounded down.",
        ),
    ]
    flight_bonus: Annotated[
        Adjustment, Label("Bonus gegen Fliehende", "Bonus against those who flee")
    ]
    difficult_ground: Annotated[
        Positive,
        Label("Schwieriges Gelände", "Difficult ground"),
        Hint(
            "So viel Bewegung kostet ein Hex Geröll, Wald oder Wasser.",
            "The movement that a hex of rough ground, forest or water costs.",
        ),
    ]


class ReactionRulings(Switches):
    topic = Name("Parade und Reflexe", "Parries and reflexes")

    parry_level_percent: Annotated[
        Percentage,
        Label(
            "Stufe bei Parade außer der Reihe in Prozent",
            "Level in a parry out of turn, in percent",
        ),
        Hint(
            "Dieser Teil der Stufe zählt bei allen, die keine Kämpfer sind, abgerundet.",
            "The share of the level that counts for non-fighters, rounded down.",
        ),
    ]
    parry_against_missiles: Annotated[bool, Spellings("Parade gegen Geschosse")]


class SpellRulings(Switches):
    topic = Name("Zauber", "Spells")

    helpless: Annotated[
        Literal["hit_automatically", "no_defence"],
        Spellings("hilflos"),
        Label("Schläge gegen Hilflose", "Blows against the helpless"),
        Hint(
            "Hilflos ist man vom Ansagen eines Zaubers, bis er gewirkt ist.",
            "One is helpless from declaring a spell until it is cast.",
        ),
        ChoiceLabels(
            hit_automatically=("treffen ohne Wurf", "hit without a roll"),
            no_defence=("werden gewürfelt", "are rolled"),
        ),
    ]
    spells_per_level: Annotated[
        Amount,
        Label("Zauber pro Stufe", "Spells per level"),
        Hint(
            "So viele wirkt ein Magier am Tag für jede seiner Stufen.",
            "How many a mage casts in a day for each level.",
        ),
    ]


class DowntimeRulings(TradeRulings):
    rest_per_day: Annotated[
        Amount,
        Label("Erholung pro Tag", "Recovery per day"),
        Hint(
            "So viele Trefferpunkte bringt ein Ruhetag zurück.",
            "The hit points that a day of rest restores.",
        ),
    ]


class RidingRulings(Switches):
    topic = Name("Reiten", "Riding")

    mount_might: Annotated[
        Amount,
        Label("Kraft eines Reittiers", "Might of a mount"),
        Hint(
            "Ab dieser Kraft trägt eine Kreatur mit natürlichem Angriff eine Figur.",
            "From this might, a creature with a natural attack carries a rider.",
        ),
    ] = 17


class Rulings(
    LightRulings,
    ObjectRulings,
    RidingRulings,
    DowntimeRulings,
    SpellRulings,
    ReactionRulings,
    RoundRulings,
    AttackRulings,
    SaveRulings,
    LevelRulings,
    CharacterRulings,
):
    """All topics in one model. The last base's fields come first."""

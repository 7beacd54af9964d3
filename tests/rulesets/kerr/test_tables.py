"""Every row against the rule text, found by the name that the text prints."""

from decimal import Decimal

import pytest

from tischrunde.dice import FOUR_DICE, THREE_DICE, Dice
from tischrunde.i18n import GERMAN, Refusal
from tischrunde.rulebook import Layer, find, fold
from tischrunde.rulesets.kerr.tables import Tables, load_tables
from tischrunde.rulesets.kerr.tables.fight import CheckRulings, MissileRulings, TurnRulings

TABLES = load_tables()

WEAPONS = [
    ("Messer", 8, "1 W6-2", 30, 1, "knife"),
    ("Rapier", 9, "1 W6+1", 75, 1, "sword"),
    ("kleines Schwert", 10, "1 W10", 80, 1, "sword"),
    ("mittelgroßes Schwert", 11, "1 W12-1", 100, 1, "sword"),
    ("Schwert", 12, "1 W12", 120, 1, "sword"),
    ("großes Schwert", 13, "1 W12+1", 160, 1, "sword"),
    ("Zweihänder-Schwert", 14, "1 W16+1", 200, 2, "sword"),
    ("kleine Axt", 11, "1 W8", 35, 1, "axe"),
    ("Axt", 14, "1 W12+2", 50, 1, "axe"),
    ("Zweihänder-Axt", 15, "1 W20-2", 110, 2, "axe"),
    ("Keule", 11, "1 W10", 5, 1, "axe"),
    ("Morgenstern", 13, "1 W10+1", 90, 1, "axe"),
    ("leichter Speer", 9, "1 W6-1", 70, 1, "polearm"),
    ("mittlerer Speer", 10, "1 W6", 80, 1, "polearm"),
    ("Speer", 11, "1 W8", 90, 1, "polearm"),
    ("Kurz-Bogen", 9, "1 W6-1", 50, 2, "bow"),
    ("Jagd-Bogen", 10, "1 W6", 80, 2, "bow"),
    ("Bogen", 11, "1 W6+1", 90, 2, "bow"),
    ("Lang-Bogen", 12, "1 W8", 110, 2, "bow"),
    ("Armbrust + Cranequin", 9, "1 W12", 200, 2, "crossbow"),
    ("Schwere Armbrust + C.", 12, "1 W16+1", 300, 2, "crossbow"),
]
PRICES = {
    "Werkzeug-Set": 30,
    "Heiler-Set": 80,
    "Gürteltasche": 10,
    "Rucksack": 50,
    "20 Pfeile": 20,
    "20 Bolzen": 40,
    "Fackel": 2,
    "Öllampe": 30,
    "Öllampen-Öl": 10,
    "Tagesration incl. 1,5 l Wasser": 5,
    "1 l Wein": Decimal("7.5"),
    "1 l Wasser im Schlauch": Decimal("0.5"),
    "Wasserflasche, 1 l": 2,
    "Kleidung Feldarbeity o.ä.": 15,
    "Kleidung Mittelstand": 170,
    "Kleidung der Reichen": 300,
    "Lia-lia westl.": 1,
    "Lia-lia östl.": 3,
    "Glo’ok Flini": None,
}
SWITCHES = [
    ("four_dice_criticals", False, "true", True),
    ("dead_below", 0, "-3", -3),
    ("below_min_st", "unusable", '"dx_penalty"', "dx_penalty"),
    ("unarmed_damage", Dice.of(1, 6, -3), '"1W4"', Dice.of(1, 4)),
    ("starting_money", 300, '"2.500"', 2500),
    ("starting_skills_per_iq", Decimal("0.5"), "0.75", Decimal("0.75")),
    ("side_order", "move_then_attack", '"figure_by_figure"', "figure_by_figure"),
    ("dodge_covers", "turn", '"One Attack"', "one_attack"),
    ("late_dodge", True, "false", False),
    ("disengage", "next_attack", '"parting_blow"', "parting_blow"),
    ("forced_retreats", True, "false", False),
    ("friendly_fire_checks", "one", '"per_friend"', "per_friend"),
    ("backlash", "any_failure", '"overload_only"', "overload_only"),
    ("energy_ball_damage", Dice.of(1, 6), '"2W6"', Dice.of(2, 6)),
    ("default_shots", 20, "12", 12),
    ("first_aid", 1, "2", 2),
    ("rest_per_day", 1, "2", 2),
]


def where(rows, field):
    return {key: value for key, row in rows.items() if (value := getattr(row, field))}


@pytest.mark.parametrize(("name", "min_st", "damage", "price", "hands", "skill"), WEAPONS)
def test_weapon(name, min_st, damage, price, hands, skill):
    weapon = find(TABLES.weapons, name)
    assert (weapon.min_st, weapon.damage, weapon.price) == (min_st, Dice.parse(damage), price)
    assert (weapon.hands, weapon.skill) == (hands, skill)
    assert weapon.charge_factor == (2 if skill == "polearm" else 1)
    assert weapon.ammunition == {"bow": "arrows", "crossbow": "bolts"}.get(skill)
    assert weapon.missile == (weapon.ammunition is not None)


def test_the_weapons_with_a_remark():
    assert len(TABLES.weapons) == len(WEAPONS) == 21
    assert where(TABLES.weapons, "throwable") == {"light_spear": True}
    assert where(TABLES.weapons, "loading_turns") == {"crossbow": 2, "heavy_crossbow": 4}
    assert where(TABLES.weapons, "two_handed_damage") == {"great_sword": Dice.of(1, 16)}


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("kl. Entermesser", "rapier"),
        ("Säbel", "small_sword"),
        ("Entermesser", "small_sword"),
        ("ST-10-Schwert", "small_sword"),
        ("ST-11-Schwert", "medium_sword"),
        ("Langbogen", "long_bow"),
        ("Leder", "leather"),
        ("Lederrüstung", "leather"),
        ("schwere Plattenpanzerung", "heavy_plate"),
        ("großer Schild", "large_shield"),
    ],
)
def test_other_names(name, key):
    assert find(TABLES.wares, name).key == key


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Textil", (1, -1, 0, True, 20)),
        ("Leder o.ä.", (2, -2, -1, True, 60)),
        ("teilw. Metall", (3, -3, -2, False, 120)),
        ("Plattenpanzerung", (4, -5, -3, False, 180)),
        ("schw. Plattenpz.", (5, -6, -3, False, 500)),
        ("Erlesene Plattenpz.", (6, -4, -3, False, 2500)),
    ],
)
def test_armour(name, values):
    row = find(TABLES.armour, name)
    assert (row.protection, row.dx, row.ma, row.can_swim, row.price) == values


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("kl. Schild", (1, 0, 0, 50)),
        ("gr. Schild", (2, -1, 0, 80)),
        ("Turmschild", (3, -2, -1, 100)),
    ],
)
def test_shield(name, values):
    row = find(TABLES.shields, name)
    assert (row.protection, row.dx, row.ma, row.price) == values


def test_species():
    assert {GERMAN(row): (row.st, row.dx, row.iq, row.ma) for row in TABLES.species.values()} == {
        "Mensch": (8, 8, 8, 10),
        "Ork": (9, 8, 7, 10),
        "Elf": (6, 9, 9, 12),
    }


def test_skills():
    def named(**wanted):
        ((field, value),) = wanted.items()
        return "; ".join(GERMAN(s) for s in TABLES.skills.values() if getattr(s, field) == value)

    ours = "Heilen; Energie sammeln; Scherben-Magie"
    assert named(min_iq=7) == (
        "Schwert; Bogen; Armbrust; Messer(kampf); Axt / Keule / Hammer; Schild; Stangenwaffe"
    )
    assert named(min_iq=8) == (
        "Wurfwaffen; Sex Appeal; Lasso; Laufen; Tierdressur; Reiten; Lesen/Schreiben; "
        f"Landwirtschaft; Schwimmen; {ours}"
    )
    assert named(attribute="iq") == (
        f"Sex Appeal; Tierdressur; Lesen/Schreiben; Landwirtschaft; {ours}"
    )


def test_prices():
    assert len(TABLES.goods) == len(PRICES)
    assert {name: find(TABLES.goods, name).price for name in PRICES} == PRICES
    assert {k: n for k, n in where(TABLES.goods, "bundle").items() if n > 1} == {
        "arrows": 20,
        "bolts": 20,
    }
    labels = where(TABLES.wares, "price_label").values()
    assert sorted(map(GERMAN, labels)) == ["ab 300", "billig", "∞"]


def test_no_name_stands_for_two_rows():
    for rows in (*TABLES.by_table().values(), TABLES.wares):
        names = [name for row in rows.values() for name in set(map(fold, row.spellings))]
        assert len(names) == len(set(names))


def test_the_numbers_of_the_text():
    numbers = {
        "creation_points": 8,
        "missing_skill": -4,
        "check_dice": 3,
        "check_sides": 6,
        "sidestep": 1,
        "step_back": 1,
        "dodge_dice": 4,
        "disengage_bonus": 4,
        "short_move": 2,
        "range_step": 5,
        "range_penalty": -1,
        "half_move_percent": 50,
        "triple_factor": 3,
        "double_factor": 2,
        "initiative_die": Dice.of(1, 6),
    }
    assert {name: getattr(TABLES.rulings, name) for name in numbers} == numbers
    fight = CheckRulings.model_fields | TurnRulings.model_fields | MissileRulings.model_fields
    from_text = {n for n in fight if TABLES.layer(f"rulings.{n}") is Layer.TEXT}
    assert from_text == {*numbers, "three_dice", "throw_step"} - {
        "creation_points",
        "missing_skill",
    }


def test_what_is_ours_is_marked_and_has_a_reason():
    for path in ("weapons.great_sword.two_handed_damage", "weapons.club.price", "creatures.ghoul"):
        assert TABLES.layer(path) is Layer.RULING
        assert TABLES.reason(path).de != TABLES.reason(path).en
    assert TABLES.layer("creatures.gargoyle.st") is Layer.RULING
    assert TABLES.layer("creatures.gargoyle.dive") is Layer.TEXT
    assert TABLES.creatures["gargoyle"].dive == Dice.of(1, 20, 2)
    assert TABLES.layer("weapons.great_sword.damage") is Layer.TEXT


@pytest.mark.parametrize(("switch", "default", "written", "other"), SWITCHES)
def test_both_sides_of_a_switch(house, switch, default, written, other):
    changed = house(f"[rulings]\n{switch} = {written}")
    assert getattr(TABLES.rulings, switch) == default
    assert getattr(changed.rulings, switch) == other
    assert changed.layer(f"rulings.{switch}") is Layer.HOUSE


def test_criticals(house):
    assert [TABLES.criticals(count) for count in (2, 3, 4)] == [None, THREE_DICE, None]
    changed = house("[rulings]\nfour_dice_criticals = true\nthree_dice.failure = 17")
    assert (changed.criticals(4), changed.criticals(5)) == (FOUR_DICE, None)
    assert (changed.criticals(3).failure, changed.criticals(3).success) == (17, 5)


def test_house_rules_change_and_add_weapons_and_survive_storage(house):
    changed = house("""
        [Waffen.messer]
        Schaden = "1 W6 − 1"
        [Waffen.Kriegshammer]
        "min. ST" = 12
        damage = "1W10+2"
        skill = "Axt / Keule / Hammer"
        price = "7,5"
    """)
    for _ in range(3):
        stored = Tables.model_validate_json(changed.model_dump_json())
        assert stored == changed
        changed = stored
    hammer = find(changed.weapons, "Kriegshammer")
    assert (hammer.min_st, hammer.skill, hammer.hands, hammer.price) == (12, "axe", 1, 7.5)
    assert changed.weapons["knife"].damage == Dice.of(1, 6, -1)
    assert changed.armour["fine_plate"].price == 2500


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[weapons.Messer]\ndamage = "viel"', "weapons.Messer.damage: "),
        ("[weapons.Messer]\nhands = 3", "Choose from: 1, 2."),
        ('[rulings]\ndisengage = "parting"', "Did you mean “parting_blow”?"),
        ("[rulings]\nrange_step = 0", "Use at least 1."),
        ('[rulings]\ninitiative_die = "3"', "every roll for initiative is a tie"),
        (
            "[rulings.three_dice]\nsuccess = 16",
            "“Failure from” at 16, “Success up to” can be 15 at most",
        ),
    ],
)
def test_rules_that_cannot_be_played_are_refused(house, text, message):
    with pytest.raises(Refusal) as caught:
        house(text)
    assert message in str(caught.value)

import pytest

from tests.arena import with_rulings
from tests.rulesets.alpha.camp import TABLES, character
from tischrunde.dice import Dice
from tischrunde.i18n import Refusal
from tischrunde.rulebook import Layer, with_house_rules
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.alpha.rules.character.creatures import creature_named

ROWS = [
    ((3, 4), 2, 3, 4, 0),
    ((5, 8), 3, 4, 6, 3),
    ((9, 12), 4, 5, 8, 5),
    ((13, 16), 5, 6, 10, 7),
    ((17, 18), 6, 7, 12, 10),
]


def housed(document):
    return with_house_rules(TABLES, document, "house.toml", "alpha")


def bonuses(figure):
    return [derived.bonus(TABLES, figure, category) for category in derived.CATEGORIES]


@pytest.mark.parametrize(("span", "save", "items", "sides", "points"), ROWS)
def test_each_attribute_reads_its_own_table(span, save, items, sides, points):
    for score in range(span[0], span[1] + 1):
        assert derived.save_dice(TABLES, character(essence=score), magic=True) == save
        assert derived.save_dice(TABLES, character(intuition=score), magic=False) == save
        assert derived.items_per_load_point(TABLES, character(might=score)) == items
        assert derived.reflex_die(TABLES, character(reflexes=score)) == Dice.of(1, sides)
        assert derived.hit_die(TABLES, character(constitution=score)) == Dice.of(1, sides)
        assert derived.skill_points(TABLES, character(wits=score)) == points


def test_only_fighters_improve_their_bonuses():
    assert bonuses(character()) == [2, 2, 2, 2]
    assert bonuses(character(level=4, bonus_category="melee")) == [5, 5, 5, 5]
    for other in ("mage", "specialist"):
        assert bonuses(character(character_class=other, level=9, bonus_category="ranged")) == [
            0,
            1,
            1,
            0,
        ]
        assert bonuses(character(character_class=other, bonus_category="firearms")) == [0, 2, 0, 0]


@pytest.mark.parametrize(
    ("key", "values"), [("fighter", [7, 7]), ("mage", [4, 2]), ("specialist", [4, 2])]
)
def test_out_of_turn_only_a_non_fighters_level_is_halved(key, values):
    figure = character(character_class=key, level=3, bonus_category="defence")
    assert [derived.parry_value(TABLES, figure, late) for late in (False, True)] == values


@pytest.mark.parametrize(
    ("items", "points", "hexes"),
    [(0, 0, 8), (5, 0, 8), (6, 1, 8), (11, 2, 6), (16, 3, 4), (25, 4, 2), (26, 5, 0), (60, 11, 0)],
)
def test_load_slows(items, points, hexes):
    figure = character(oddments=("stone",) * items)
    assert (derived.load_points(TABLES, figure), derived.movement(TABLES, figure)) == (
        points,
        hexes,
    )


def test_everything_counts_once_and_a_bundle_as_one():
    gear = {"weapon": "sword", "armour": "plate", "shield": "shield", "oddments": ("key",)}
    figure = character(items={"torch": 4}, **gear)
    assert derived.items_carried(TABLES, figure) == 8
    assert derived.items_carried(housed({"goods": {"Fackel": {"bundle": 3}}}), figure) == 6


def test_specialists_have_more_skill_points():
    assert derived.skill_points(TABLES, character(character_class="specialist", level=3)) == 13
    assert derived.skill_points(with_rulings(TABLES, base_skill_points=8), character(level=3)) == 8


@pytest.mark.parametrize(
    ("xp", "level"), [(0, 1), (2499, 1), (2500, 2), (4999, 2), (5000, 3), (20000, 5)]
)
def test_thresholds_double(xp, level):
    assert derived.level_at(TABLES, xp) == level


def test_weapons():
    assert {row.damage for row in TABLES.weapons.values()} == {Dice.of(1, 8)}
    assert {
        k: (w.size, w.category, w.hands, w.loading_turns) for k, w in TABLES.weapons.items()
    } == {
        "dagger": ("small", "melee", 1, 0),
        "sword": ("normal", "melee", 1, 0),
        "axe": ("normal", "melee", 1, 0),
        "two_handed_sword": ("large", "melee", 2, 0),
        "halberd": ("large", "melee", 2, 0),
        "sling": ("small", "ranged", 1, 0),
        "bow": ("normal", "ranged", 2, 0),
        "pistol": ("small", "firearms", 1, 2),
        "musket": ("normal", "firearms", 2, 2),
    }


def test_armour_and_shield():
    worn = [character(armour=key, natural_armour=1) for key in ("leather", "chain", "plate")]
    assert [derived.worn_armour(TABLES, figure) for figure in worn] == [3, 5, 7]
    assert derived.shield_value(TABLES, character(shield="shield", weapon="sword")) == 1
    assert derived.shield_value(TABLES, character(shield="shield", weapon="two_handed_sword")) == 0


@pytest.mark.parametrize("key", TABLES.creatures)
def test_every_creature_is_a_sound_armed_figure(key):
    figure = creature_named(TABLES, TABLES.creatures[key].name.de)
    figure.check(TABLES)
    assert figure.breed == key
    assert figure.weapon or figure.natural_attack


def test_a_creature_has_one_bonus_and_its_own_pace():
    ogre = creature_named(TABLES, "ogre")
    assert (bonuses(ogre), derived.movement(TABLES, ogre)) == ([4, 4, 4, 4], 6)


def test_values_name_their_layer():
    for path in ("bands.low.hit_die", "weapons.sword.damage", "classes.specialist.firearms"):
        assert TABLES.layer(path) is Layer.TEXT
    for path in ("weapons.sword.price", "classes.specialist.skill_points", "rulings.base_armour"):
        assert TABLES.layer(path) is Layer.RULING
        assert TABLES.reason(path)


def test_house_rules_reach_every_switch_and_the_attribute_tables():
    switches = {
        "level_up_dice": "single_die",
        "base_skill_points": 7,
        "base_armour": 10,
        "armour": "soaks_damage",
        "parry_against_missiles": True,
        "helpless": "no_defence",
    }
    tables = housed({"rulings": switches, "Attribute": {"9-12": {"Trefferwürfel": 6}}})
    assert {key: getattr(tables.rulings, key) for key in switches} == switches
    assert derived.hit_die(tables, character()) == Dice.of(1, 6)


@pytest.mark.parametrize("highest", [10, 13])
def test_a_gap_or_an_overlap_between_two_given_bands_is_refused(highest):
    with pytest.raises(Refusal) as refused:
        housed({"bands": {"average": {"highest": highest}, "high": {"lowest": 12}}})
    assert refused.value.code == "bad-bands"

import pytest

from tischrunde.i18n import ENGLISH, GERMAN
from tischrunde.lab.exact.attack import attack_odds
from tischrunde.lab.exact.impact import MAX_CHANGES, impact
from tischrunde.lab.exact.situation import Situation
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import with_house_rules
from tischrunde.tabletop.figures.roster import FigureAdded

MACE = {"min_st": 12, "damage": "2d6", "skill": "axe"}
FROST = {"release": "iq", "target": "enemy", "effects": [{"kind": "damage", "dice": "2d6"}]}


def shifts(rules, house_rules, figures=()):
    ruleset = ruleset_named(rules)
    before = ruleset.load_tables()
    found = impact(ruleset, before, with_house_rules(before, house_rules, "test", rules), figures)
    assert all(GERMAN(shift.what) for shift in found)
    return {ENGLISH(s.what): (ENGLISH(s.before), ENGLISH(s.after)) for s in found}


def test_the_missing_skill_moves_the_chance_on_three_dice():
    found = shifts("kerr", {"rulings": {"missing_skill": -2}})
    assert found["Without the skill at 12: chance to succeed"] == ("25.9%", "50%")


def test_a_new_spell_has_nothing_before():
    found = shifts("kerr", {"spells": {"Frost": FROST}})
    assert found["Ylva with Frost: chance to succeed"] == ("–", "74.1%")


def test_experience_doubles_from_the_second_level():
    found = shifts("alpha", {"rulings": {"second_level_xp": 100}})
    assert found["Experience for level 3"][1] == "200"


@pytest.mark.parametrize("rules", ["kerr", "alpha"])
def test_a_price_moves_no_odds(rules):
    weapon = next(iter(ruleset_named(rules).load_tables().weapons))
    assert shifts(rules, {"weapons": {weapon: {"price": 77}}}) == {}


def test_the_campaigns_figures_have_the_odds_of_the_attack_command():
    ruleset = ruleset_named("kerr")
    tables = ruleset.load_tables()
    figures = [e.added for e in ruleset.skirmish(tables)[1] if isinstance(e, FigureAdded)]
    gropp, ghoul = (next(f for f in figures if n in f.name.en) for n in ("Gropp", "Ghoul"))
    found = shifts("kerr", {"weapons": {"axe": {"damage": "5d6"}}}, figures)
    loss = attack_odds(ruleset, tables, gropp, ghoul, Situation()).mean_loss
    what, (before, after) = next(iter(found.items()))
    assert what.startswith("Gropp the Gruff with") and "Ghoul 1" in what
    assert float(before) == round(float(loss), 2) < float(after)


@pytest.mark.parametrize(
    ("rules", "house_rules"),
    [
        ("kerr", {"weapons": {"Mace": MACE}}),
        ("kerr", {"weapons": {"hunting_bow": {"damage": "3d6"}}}),
        ("kerr", {"armour": {"leather": {"protection": 4}}}),
        ("kerr", {"shields": {"small_shield": {"dx": -2}}}),
        ("kerr", {"creatures": {"ghoul": {"st": 25}}}),
        ("kerr", {"species": {"orc": {"dx": 12}}}),
        ("kerr", {"schools": {"Black": {"ambiences": ["woods"]}}}),
        ("kerr", {"rulings": {"three_dice": {"double": 5}}}),
        ("kerr", {"rulings": {"four_dice_criticals": True}}),
        ("kerr", {"rulings": {"phase_1_successes": 9}}),
        ("kerr", {"rulings": {"range_step": 1}}),
        ("kerr", {"rulings": {"throw_step": 3}}),
        ("kerr", {"rulings": {"energy_ball_damage": "4d6"}}),
        ("alpha", {"weapons": {"Maul": {"damage": "2d8"}}}),
        ("alpha", {"armour": {"Plate of kings": {"value": 9}}}),
        ("alpha", {"creatures": {"goblin": {"bonus": 5}}}),
        ("alpha", {"classes": {"fighter": {"melee": 9}}}),
        ("alpha", {"classes": {"fighter": {"ranged": 9}}}),
        ("alpha", {"spells": {"Frost": {"target": "enemy", "effects": FROST["effects"]}}}),
        ("alpha", {"rulings": {"full_save": 20}}),
        ("alpha", {"rulings": {"armour": "soaks_damage"}}),
        ("alpha", {"rulings": {"attribute_dice": "2d6+6"}}),
    ],
)
def test_each_kind_of_edit_shows_a_few_shifts(rules, house_rules):
    found = shifts(rules, house_rules)
    assert 0 < len(found) <= MAX_CHANGES
    assert all(before != after != "–" for before, after in found.values())


def test_a_band_moves_the_saves_of_its_scores():
    band = ruleset_named("alpha").load_tables().band(10)
    found = shifts("alpha", {"bands": {band.key: {"save_magic": band.save_magic + 1}}})
    assert found and all(what.startswith("Attribute") and "Magia" in what for what in found)


@pytest.mark.parametrize("kind", ["damage", "healing"])
def test_a_new_item_shows_the_odds_of_a_spell_that_was_there_before(kind):
    ruleset = ruleset_named("kerr")
    spell = {"release": "at_once", "target": "anyone", "effects": [{"kind": kind, "dice": "2d6"}]}
    before = with_house_rules(ruleset.load_tables(), {"spells": {"Sud": spell}}, "test", "kerr")
    item = {"magic_items": {"Phiole": {"kind": "potion", "spell": "Sud"}}}
    found = impact(ruleset, before, with_house_rules(before, item, "test", "kerr"))
    assert {ENGLISH(s.what).split(" with ")[1]: ENGLISH(s.after) for s in found} == {
        "Phiole: chance to succeed": "100%",
        f"Phiole: mean {kind}": "7",
    }

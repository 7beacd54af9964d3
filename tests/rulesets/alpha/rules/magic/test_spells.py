from collections import Counter
from fractions import Fraction

import icepool
import pytest

from tests.rulesets.alpha.arena import FIGHTER, MAGE, Arena, cast
from tischrunde.engine import evolve, outcomes
from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.rulesets.alpha.rules.combat.attack_plan import plan_attack, total
from tischrunde.rulesets.alpha.rules.combat.moving import Move
from tischrunde.rulesets.alpha.rules.combat.parrying import Parry
from tischrunde.rulesets.alpha.rules.magic import spells
from tischrunde.rulesets.alpha.rules.magic.effects import CastSpell, Miscasted, SpellReleased
from tischrunde.rulesets.alpha.tables import load_tables


def peace(drawing="A b", **setup):
    return Arena(drawing, start=False, **{"A": MAGE} | setup)


def house_rules(tmp_path, text):
    (path := tmp_path / "house.toml").write_text(text, encoding="utf-8")
    return load_tables(path)


def fumbling(tables=None):
    """The miscast table is about to be rolled on."""
    arena = Arena("A b", A=MAGE, start=False)
    arena.runner = type(arena.runner)(arena.world.replace(tables=tables or arena.world.tables))
    arena.do(arena.start_fight(), cast("A", "spark", "b")).until("melee", "A")
    return arena.do(Parry("A"), dice=[0])


def test_who_knows_which_spells():
    arena = peace("A B c d", B=MAGE | {"spells": ("ward",)}, c=FIGHTER, d={"spells": ("spark",)})
    tables = arena.world.tables
    known = [[spell.key for spell in spells.known(tables, arena[i])] for i in "ABcd"]
    assert known == [list(tables.spells), ["ward"], [], ["spark"]]
    assert arena.refused(CastSpell("B", "spark", "c")) == "unknown-spell"


@pytest.mark.parametrize(("per_level", "count"), [(1, 2), (2, 4)])
def test_spells_a_day_go_by_level(per_level, count):
    arena = peace(A=MAGE | {"level": 2}, rulings={"spells_per_level": per_level})
    arena.do(*[CastSpell("A", "sense_magia")] * count)
    assert arena.refused(CastSpell("A", "sense_magia")) == "no-spells-left"


@pytest.mark.parametrize(("dice", "lost"), [([0, 7], 7), ([1, 7], 3), ([2], 0), ([4], 0)])
def test_a_save_halves_or_avoids_damage(dice, lost):
    arena = peace().do(CastSpell("A", "spark", "b"), dice=dice)
    assert (arena.lost("b"), arena.pending) == (lost, [])


def test_the_odds_of_a_spark():
    sixes = 4 @ (icepool.d6 == 6)
    die = icepool.map(lambda n, points: [points, points // 2, 0][min(n, 2)], sixes, 2 @ icepool.d6)
    played = Counter()
    for chance, world in outcomes(peace().world, CastSpell("A", "spark", "b")):
        played[20 - world.figures["b"].health] += chance
    assert played == {points: Fraction(ways, die.denominator()) for points, ways in die.items()}


def test_an_area_catches_friends_too_and_each_saves_alone():
    arena = peace("A . B c d e").do(CastSpell("A", "ember_burst", "c"), dice=[0, 1, 2, 5])
    assert [arena.lost(i) for i in "AcBde"] == [0, 5, 2, 0, 0]


@pytest.mark.parametrize(("health", "after"), [(0, 5), (18, 20)])
def test_healing_needs_no_map_and_stops_at_the_maximum(health, after):
    arena = peace("A B", B={"health": health})
    figures = {i: evolve(arena[i], at=None, scene=None) for i in "AB"}
    arena.runner = type(arena.runner)(arena.world.replace(figures=figures, scenes={}, shown=None))
    assert arena.do(CastSpell("A", "mend", "B"), dice=[4])["B"].health == after


@pytest.mark.parametrize(
    ("drawing", "spell", "target", "code"),
    [
        ("A . B . c", "mend", "B", "out-of-range"),
        ("A # c", "spark", "c", "no-sight"),
        ("A B . c", "spark", "B", "friend"),
        ("A . c", "ward", "c", "enemy"),
        ("A . c", "sense_magia", "c", "self-only"),
        ("A . c", "spark", "z", "target-gone"),
    ],
)
def test_a_target_must_fit(drawing, spell, target, code):
    assert Arena(drawing, A=MAGE).refused(cast("A", spell, target)) == code


def test_in_a_fight_spells_are_declared():
    assert Arena("A . b", A=MAGE).refused(CastSpell("A", "spark", "b")) == "fighting"


@pytest.mark.parametrize("spell", ["sense_magia", "ward"])
def test_a_spell_declared_without_a_target_is_for_the_caster(spell):
    arena = Arena("A B . c", A=MAGE).do(cast("A", spell)).next_round()
    assert [event.target for event in arena.happened(SpellReleased)] == ["A"]


def test_a_spell_is_lost_when_no_target_is_left_in_range():
    arena = Arena("A" + " ." * 9 + " b 1", A=MAGE).do(cast("A", "spark", "b"))
    arena.do(Move("b", path=arena.path("1")))
    assert (arena.fight.turn, arena["A"].spells_cast) == (2, 1)
    assert not arena.happened(SpellReleased)


def test_a_ward_lasts_three_more_rounds():
    arena, values = Arena("A b", A=MAGE).do(cast("A", "ward", "A")), []
    for _ in range(4):
        values.append(total(plan_attack(arena.next_round().world, "b", "A", "strike").armour))
    assert values == [16, 16, 16, 12]


@pytest.mark.parametrize(("sixes", "rounds"), [(0, [2]), (1, [1]), (2, [])])
def test_a_save_shortens_or_avoids_a_modifier(sixes, rounds):
    arena = peace().do(CastSpell("A", "dazzle", "b"), dice=[sixes])
    assert [condition.turns for condition in arena["b"].conditions] == rounds


def test_a_spell_in_words():
    tables = load_tables()
    words = spells.spell_text(tables, tables.spells["spark"])
    assert ENGLISH(words) == "damage 2d6 (save against Magia) · at an enemy · range 10"
    assert "2W6 (Rettungswurf gegen Magia)" in GERMAN(words)


@pytest.mark.parametrize(
    ("dice", "lost", "conditions"),
    [
        ([1, 4], 4, []),
        ([2, 1, 7], 3, []),
        ([3, 2], 2, []),
        ([4], 0, [("attack", -4)]),
        ([5], 0, [("armour", -2)]),
        ([6], 0, [("save", -1)]),
        ([7], 0, [("", 0)]),
        ([8], 0, [("", 0)]),
        ([9], 0, []),
        ([10], 0, []),
        ([11], 0, []),
        ([12], 0, [("armour", 2)]),
    ],
)
def test_each_miscast(dice, lost, conditions):
    arena = fumbling()
    assert str(arena.asked.dice) == "1d12"
    assert arena.roll(*dice).lost("A") == lost
    assert [(c.applies_to, c.modifier) for c in arena["A"].conditions] == conditions


@pytest.mark.parametrize(
    ("rules", "die", "shown", "result"),
    [
        ("[Fehlzauber.Frosch]\nZahl = 20", "1d20", 13, "Frosch"),
        ("[miscasts]\nscorched_fingers.retired = true\nFrosch.Zahl = 3", "1d12", 3, "Frosch"),
        ("[miscasts.stray_shield]\nretired = true", "1d11", 11, "Verpufft"),
        ("[miscasts.hoarfrost]\nretired = true", "1d12", 10, "Verpufft"),
    ],
)
def test_house_rules_reshape_the_miscast_table(tmp_path, rules, die, shown, result):
    arena = fumbling(house_rules(tmp_path, rules))
    assert str(arena.asked.dice) == die
    assert arena.roll(shown).happened(Miscasted)[0].result.de == result


def test_a_house_spell_is_made_of_parts(tmp_path):
    text = '[Zauber.Blitz]\nZiel = "enemy"\nWirkungen = [{ Art = "damage", "Würfel" = "3W6" }]'
    arena = peace()
    arena.runner = type(arena.runner)(arena.world.replace(tables=house_rules(tmp_path, text)))
    assert arena.do(CastSpell("A", "blitz", "b"), dice=[11]).lost("b") == 11


def test_an_incomplete_effect_is_refused(tmp_path):
    with pytest.raises(Refusal) as refused:
        house_rules(tmp_path, '[spells.spark]\neffects = [{ kind = "damage" }]')
    assert "needs “Dice”" in ENGLISH(refused.value)

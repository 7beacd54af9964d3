"""A scripted evening of Alpha, against a count that knows the dice and nothing of the engine."""

from itertools import product
from math import sqrt
from statistics import fmean, pvariance

import pytest

from tests.playtest.scripted import Script, arisen, figures
from tests.rulesets.alpha.arena import MAGE, Arena, cast
from tischrunde.rulesets.alpha.rules.combat.melee import Strike
from tischrunde.rulesets.alpha.rules.combat.round import EndMoves, StartFight
from tischrunde.rulesets.alpha.rules.magic.effects import CastSpell
from tischrunde.rulesets.alpha.rules.world import Phase
from tischrunde.tabletop.figures.roster import SetHealth

SIXES = [faces.count(6) for faces in product(range(1, 7), repeat=4)]
"""Every save on four dice."""
SWORD_BEFORE = [(16, 0, 14, 0), (16, 0, 17, 6)]
SWORD_AFTER = [(12, 4, 14, 7)]


def count(*blows):
    """Each blow is the armour value, what armour soaks, and the throws of 1d20 and 1d8."""
    hits = promised_hits = damage = promised_damage = 0
    for armour, soaked, face, shown in blows:
        chance = fmean(n >= armour for n in range(1, 21))
        hits += face >= armour
        promised_hits += chance
        damage += (face >= armour) * max(0, shown - soaked)
        promised_damage += chance * fmean(max(0, n - soaked) for n in range(1, 9))
    return pytest.approx((len(blows), hits, promised_hits, damage, promised_damage))


def left(points, sixes):
    return (points, points // 2, 0)[min(sixes, 2)]


def strike(s, figure, target, *totals):
    """Nobody does anything until it is the figure's turn in the melee."""
    to_act = s.campaign.ruleset.to_act
    while s.world.fight.phase != Phase.MELEE or figure not in to_act(s.world):
        s.do(EndMoves())
    s.do(Strike(figure, target), *totals)


@pytest.fixture
def evening():
    s = Script("alpha", Arena("A b M", start=False, b={"weapon": "axe", "armour": "chain"}, M=MAGE))
    s.do(StartFight())
    # Round 1: the mail stops a blow, and the mage's spark is half saved.
    s.do(cast("M", "spark", "b"))
    strike(s, "A", "b", 14)
    strike(s, "b", "A", 12, 3, 1, 9)
    # Round 2: a hit is undone and thrown anew.
    strike(s, "A", "b", 20, 8)
    s.campaign.undo(s.master)
    strike(s, "A", "b", 17, 6)
    # Round 3, in which armour reduces the damage instead.
    s.change("rulings.armour", "soaks_damage")
    s.do(SetHealth("b", 3))
    strike(s, "A", "b", 14, 7)
    assert s.world.fight is None
    return s


def test_the_report_equals_a_separate_count(evening):
    (period,) = evening.data()["periods"]
    assert [(fight["turns"], fight["winner"]) for fight in period["fights"]] == [(3, "Party")]
    assert figures(period["weapons"]["sword"]) == count(*SWORD_BEFORE, *SWORD_AFTER)
    assert figures(period["weapons"]["axe"]) == count((12, 0, 12, 3))
    sparks = [left(a + b, n) for a, b in product(range(1, 7), repeat=2) for n in SIXES]
    assert figures(period["spells"]["spark"]) == pytest.approx(
        (1, 1, fmean(n < 2 for n in SIXES), 4, fmean(sparks))
    )
    assert arisen(period) == {
        "attack_roll": 4,
        "armour_effect": 2,
        "partial_save": 1,
        "zero_hit_points": 1,
    }
    assert [each["text"] for each in period["overrulings"]] == ["b: 10 → 3"]


def test_a_fight_across_the_rule_change_counts_for_neither_average(evening):
    before, after = evening.data(split=1)["periods"]
    assert figures(before["weapons"]["sword"]) == count(*SWORD_BEFORE)
    assert figures(after["weapons"]["sword"]) == count(*SWORD_AFTER)
    assert [len(period["fights"]) for period in (before, after)] == [1, 0]
    assert [period["lengths"]["fights"] for period in (before, after)] == [0, 0]


def test_an_area_spell_rolls_once_for_all_and_each_saves():
    s = Script("alpha", Arena("M . . b c", start=False, M=MAGE))
    s.do(CastSpell("M", "ember_burst", "b"), 0, 2, 5)
    row = s.data()["periods"][0]["spells"]["ember_burst"]
    totals = [left(n, b) + left(n, c) for n in range(1, 7) for b in SIXES for c in SIXES]
    assert figures(row) == pytest.approx((1, 1, 2 * fmean(n < 2 for n in SIXES), 5, fmean(totals)))
    assert row["damage"]["luck"] == pytest.approx(1.96 * sqrt(pvariance(totals)) + 0.5, abs=0.01)


def test_a_helpless_caster_is_a_certain_hit():
    s = Script("alpha", Arena("A m", start=False, m=MAGE))
    s.do(StartFight())
    s.do(cast("m", "spark", "A"))
    strike(s, "A", "m", 6)
    (period,) = s.data()["periods"]
    assert figures(period["weapons"]["sword"]) == (1, 1, 1, 6, 4.5)
    assert arisen(period) == {"helpless": 1}


def test_a_waiver_is_named_by_the_rule_that_it_lifted():
    s = Script("alpha", Arena("A b", start=False))
    s.do(CastSpell("A", "mend", "A", overrule=True), 2)
    (waiver,) = s.data()["periods"][0]["overrulings"]
    assert (waiver["kind"], waiver["code"]) == ("waived", "unknown-spell")
    assert "A does not know" in waiver["text"]

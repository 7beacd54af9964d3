"""A scripted evening of KERR, against a count that knows the dice and nothing of the engine."""

from itertools import product
from statistics import fmean

import pytest

from tests.playtest.scripted import Script, arisen, figures
from tests.rulesets.kerr.arena import Arena
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.shooting import Shoot
from tischrunde.rulesets.kerr.rules.combat.turn import EndFight, EndMoves, StartFight
from tischrunde.rulesets.kerr.rules.improvising import Brawl
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.magic.gathering import Gather
from tischrunde.rulesets.kerr.rules.magic.items import UseItem
from tischrunde.rulesets.kerr.rules.offers.menu import AllAttack
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.game_master.overrides import DictateRoll

MAGE = {"skills": ("gather_energy",)}
SWORD_BEFORE = [(12, 12, 2, 10, 7), (12, 12, 2, 8, 5), (12, 12, 2, 4, 4)]
SWORD_AFTER = [(12, 20, 2, 13, 0), (12, 20, 2, 12, 15)]
CLUB = [(10, 10, 0, 11, 0), (10, 10, 0, 6, 2)]


def factor(total, dx):
    """What three dice multiply the damage by. 0 is a miss."""
    return {3: 3, 4: 2, 5: 1}.get(total, int(total <= min(dx, 15)))


def count(*blows):
    """Each blow is DX, the sides of the damage die, the protection, and the two throws."""
    hits = promised_hits = damage = promised_damage = 0
    for dx, sides, protection, total, shown in blows:
        factors = [factor(sum(dice), dx) for dice in product(range(1, 7), repeat=3)]
        faces = range(1, sides + 1)
        hits += factor(total, dx) > 0
        promised_hits += fmean(each > 0 for each in factors)
        damage += max(0, shown * factor(total, dx) - protection)
        promised_damage += fmean(max(0, f * n - protection) for f in factors for n in faces)
    return pytest.approx((len(blows), hits, promised_hits, damage, promised_damage))


def script(drawing, **more):
    return Script("kerr", Arena(drawing, start=False, rulings={"forced_retreats": False}, **more))


@pytest.fixture
def evening():
    s = script(
        "A b . . M",
        A={"weapon": "sword"},
        b={"weapon": "club", "armour": "leather", "st": 30},
        M=MAGE,
    )
    s.do(StartFight())
    # Turn 1
    s.do(Gather("M"), 9)
    s.do(Attack("A", "b"), 10, 7)
    s.do(Attack("b", "A"), 11)
    # Turn 2: two triple hits are undone, and a mistyped throw is corrected.
    s.do(Cast("M", "energy_ball", "b"))
    before = s.campaign.history.head.id
    s.do(Attack("A", "b"), 3, 1, 3, 1)
    s.campaign.rewinder.rewind_before(s.master, before + 1)
    s.do(Attack("A", "b"), 8, 5, 8, 5)
    s.do(Attack("b", "A"), 6)
    mistake = s.campaign.answer(s.master, s.campaign.asked(s.master)[0].id, 9)
    s.campaign.corrections.correct(s.master, mistake, 2)
    s.throw()
    # Turn 3: a double hit ends the fight.
    s.do(SetHealth("b", 6))
    s.do(Attack("A", "b"))
    s.do(EndMoves(), 4, 4)
    assert s.world.fight is None
    # A second fight, with a better sword.
    s.change("weapons.sword.damage", "1d20")
    s.do(SetHealth("b", 12))
    s.do(StartFight())
    s.do(Attack("A", "b"))
    s.do(EndMoves(), 13)
    s.do(DictateRoll("b", 16))
    s.do(Attack("b", "A"))
    s.do(Attack("A", "b"))
    s.do(EndMoves(), 12, 15)
    return s


def test_the_report_equals_a_separate_count(evening):
    data = evening.data()
    (period,) = data["periods"]
    assert [(f["turns"], f["winner"]) for f in period["fights"]] == [(3, "Party"), (2, "Party")]
    assert period["lengths"]["mean_turns"] == 2.5
    assert period["weapons"].keys() == {"sword", "club"}
    assert figures(period["weapons"]["sword"]) == count(*SWORD_BEFORE, *SWORD_AFTER)
    club = period["weapons"]["club"]
    assert (club["uses"], club["set_aside"]) == (3, {"dictated": 1})
    assert (2, *figures(club)[1:]) == count(*CLUB)
    assert figures(period["spells"]["energy_ball"]) == count((12, 6, 2, 8, 5))
    assert arisen(period) == {"death": 2, "order_of_damage": 1, "energy_ball": 1, "range": 1}
    assert [(each["kind"], each["text"]) for each in period["overrulings"]] == [
        ("corrected", "b: 9 → 2"),
        ("health", "b: 19 → 6"),
        ("health", "b: 0 → 12"),
        ("dictated", "b: 16"),
    ]
    tables = evening.world.tables
    assert set(data["never_used"]["weapons"]) == tables.weapons.keys() - {"sword", "club"}
    assert set(data["never_used"]["spells"]) == tables.spells.keys() - {"energy_ball"}


def test_each_side_of_a_rule_change_has_the_odds_of_its_own_rules(evening):
    before, after = evening.data(split=1)["periods"]
    assert figures(before["weapons"]["sword"]) == count(*SWORD_BEFORE)
    assert figures(after["weapons"]["sword"]) == count(*SWORD_AFTER)
    assert [period["lengths"]["mean_turns"] for period in (before, after)] == [3, 2]
    assert [len(period["overrulings"]) for period in (before, after)] == [2, 2]
    assert after["spells"] == {}


def test_undo_and_redo_move_the_figures(evening):
    whole = evening.data()
    evening.campaign.undo(evening.master)
    assert not evening.data()["periods"][0]["fights"][-1]["over"]
    evening.campaign.redo(evening.master)
    assert evening.data()["periods"][0]["weapons"] == whole["periods"][0]["weapons"]


def test_a_hit_whose_damage_is_still_to_come_promises_none_yet():
    s = script("A b", A={"weapon": "sword"})
    s.do(Brawl("A", "b"), 10)
    row = s.data()["periods"][0]["weapons"]["sword"]
    assert (row["hits"]["actual"], row["damage"]["count"]) == (1, 0)
    assert row["set_aside"] == {"unfinished": 1}


def test_a_shot_into_a_friend_is_a_use_and_no_hit():
    s = script("A B . b", A={"weapon": "bow", "items": {"arrows": 5}})
    s.do(StartFight())
    s.do(Shoot("A", "b"))
    s.do(EndMoves(), 15, 3)
    period = s.data()["periods"][0]
    assert figures(period["weapons"]["bow"]) == (1, 0, 0, 0, 0)
    assert arisen(period) == {"friends_in_line": 1}


def test_a_potion_counts_for_its_spell():
    s = script("A b", A={"items": {"healing_potion": 1}, "health": 5})
    s.do(UseItem("A", "healing_potion", "A"), 3)
    period = s.data()["periods"][0]
    assert period["spells"]["healing"]["healed"] == s.world.figures["A"].health - 5 > 0
    assert arisen(period) == {"using_items": 1}


def test_all_attack_names_each_figures_own_spell():
    s = script("M . . b", M=MAGE | {"charges": 1, "gatherings": 1})
    s.do(StartFight())
    s.do(AllAttack(("M",)), 10, 4)
    s.do(EndFight())
    assert figures(s.data()["periods"][0]["spells"]["energy_ball"]) == count((12, 6, 0, 10, 4))

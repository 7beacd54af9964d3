from fractions import Fraction

import icepool
import pytest

from tests.rulesets.alpha.arena import FIGHTER, MAGE, Arena, cast
from tischrunde.engine import GAME_MASTER, Aim, Reader, outcomes
from tischrunde.i18n import ENGLISH
from tischrunde.rulesets.alpha.rules.combat.attack import RiposteTried
from tischrunde.rulesets.alpha.rules.combat.attack_plan import AttackPlan, plan_attack, total
from tischrunde.rulesets.alpha.rules.combat.declaring import Declare
from tischrunde.rulesets.alpha.rules.combat.melee import Strike
from tischrunde.rulesets.alpha.rules.combat.moving import Move
from tischrunde.rulesets.alpha.rules.combat.parrying import Parried, Parry, ParryChoice
from tischrunde.rulesets.alpha.rules.combat.reflexes import Interrupt, contest_chance
from tischrunde.rulesets.alpha.rules.combat.weapons import ChangeWeapon, Shoot
from tischrunde.rulesets.alpha.rules.magic.effects import Miscasted
from tischrunde.rulesets.alpha.rules.saves import SaveRolled
from tischrunde.rulesets.alpha.rules.world import Phase, Plan
from tischrunde.tabletop.figures.absence import ComeBack, SitOut

ASKED = FIGHTER | {"parry": "ask"}


def duel(drawing="A b", **setup):
    return Arena(drawing, **setup).until("melee", "A")


@pytest.mark.parametrize(
    ("who", "in_turn", "out_of_turn"),
    [
        (FIGHTER | {"level": 3}, 7, 7),
        (MAGE | {"level": 3}, 3, 1),
        (MAGE | {"level": 5, "bonus_category": "defence"}, 6, 3),
    ],
)
def test_a_parry_is_defence_plus_level(who, in_turn, out_of_turn):
    arena = duel(A=who, b=who).do(Parry("b"), Parry("A"))
    parried = arena.happened(Parried)
    assert [event.value for event in parried] == [out_of_turn, in_turn]


def test_a_parry_costs_the_action_and_ends_with_the_round():
    arena = duel(A=FIGHTER).do(Parry("A"))
    assert arena.waiting == "b"
    assert total(plan_attack(arena.world, "b", "A", "strike").armour) == 15
    arena.next_round().until("melee", "A")
    assert total(plan_attack(arena.world, "b", "A", "strike").armour) == 12


def test_a_declared_parry_is_in_turn_even_without_the_initiative():
    arena = Arena("A b", b=MAGE | {"level": 3}).do(Declare("A"), Declare("b", plan=Plan("parry")))
    assert (arena.waiting, arena.fight.parries) == ("A", {"b": 3})


def test_a_parry_can_borrow_the_next_action_but_not_twice_running():
    arena = duel().do(Strike("A", "b"), dice=[2]).do(Parry("A"))
    arena.next_round().until("melee")
    assert arena.waiting == "b"
    assert arena.refused(Parry("A")) == "indebted"
    assert arena.next_round().until("melee").waiting == "A"


@pytest.mark.parametrize(("switch", "value"), [(False, 12), (True, 15)])
def test_a_parry_counts_against_missiles_only_by_the_switch(switch, value):
    rulings = {"parry_against_missiles": switch}
    arena = Arena("A . b", rulings=rulings, A={"weapon": "bow"}, b=FIGHTER).do(Parry("b"))
    assert total(arena.do(Shoot("A", "b")).asked.armour) == value


@pytest.mark.parametrize(("switch", "asked"), [(False, AttackPlan), (True, ParryChoice)])
def test_a_shot_prompts_a_parry_only_by_the_switch(switch, asked):
    rulings = {"parry_against_missiles": switch}
    arena = Arena("A . b", rulings=rulings, A={"weapon": "bow"}, b=ASKED)
    assert isinstance(arena.do(Shoot("A", "b")).asked, asked)


@pytest.mark.parametrize("who", [MAGE, {"natural_bonus": -2}])
def test_a_parry_worth_nothing_is_not_prompted(who):
    assert isinstance(duel(b=who | {"parry": "ask"}).do(Strike("A", "b")).asked, AttackPlan)


@pytest.mark.parametrize(("reflexes", "value"), [([5, 4], 15), ([4, 4], 12), ([3, 4], 12)])
def test_a_quick_parry_needs_the_contest_only_for_the_first_attack(reflexes, value):
    arena = duel("A b C", b=ASKED).do(Strike("A", "b")).choose("parry", dice=reflexes)
    assert total(arena.asked.armour) == value
    assert total(arena.roll(2).do(Strike("C", "b")).asked.armour) == 15


def test_a_quick_parry_needs_no_unspent_action():
    arena = duel(A=ASKED).do(Strike("A", "b"), dice=[2]).do(Strike("b", "A"))
    assert total(arena.choose("parry", dice=[5, 4]).asked.armour) == 15
    assert arena.fight.borrowed == {"A"}


def test_the_odds_of_a_quick_parry_three_ways():
    arena = duel(b=ASKED | {"reflexes": 17})
    quick = (icepool.d12 > icepool.d8).probability(True)
    expected = quick * Fraction(6, 20) + (1 - quick) * Fraction(9, 20)
    ends = outcomes(arena.world, Strike("A", "b"), lambda _choice: "parry")
    assert sum(chance for chance, world in ends if world.figures["b"].health < 20) == expected
    choice = arena.do(Strike("A", "b")).asked
    assert (choice.guarded, choice.unguarded) == (Fraction(6, 20), Fraction(9, 20))
    assert contest_chance(arena.world, arena["b"], arena["A"]) == quick


@pytest.mark.parametrize(("dice", "lost"), [([5, 4, 15, 6], 6), ([4, 4], 0)])
def test_a_riposte_needs_the_contest_and_comes_once_a_round(dice, lost):
    arena = duel("A b C", b={"riposte": "always"}).do(Parry("b"))
    assert arena.do(Strike("A", "b"), dice=[2, *dice]).lost("A") == lost
    arena.do(Strike("C", "b"), dice=[2])
    assert len(arena.happened(RiposteTried)) == 1


def test_there_is_no_riposte_without_a_parry_or_after_a_hit():
    arena = duel("A b C", b={"riposte": "always"}).do(Strike("A", "b"), dice=[2])
    arena.do(Parry("b"), Strike("C", "b"), dice=[19, 3])
    assert not arena.happened(RiposteTried)


@pytest.mark.parametrize(("reflexes", "first"), [([5, 4], "b"), ([4, 4], "A"), ([3, 4], "A")])
def test_going_first_takes_the_higher_roll(reflexes, first):
    assert duel().do(Interrupt("b", Phase.MELEE), dice=reflexes).waiting == first


def test_going_first_gives_no_extra_action():
    arena = duel().do(Interrupt("b", Phase.MELEE), dice=[5, 4]).do(Strike("b", "A"), dice=[2])
    assert arena.waiting == "A"
    assert arena.do(Strike("A", "b"), dice=[2]).fight.turn == 2


def test_going_first_is_for_that_phase_only_and_once_a_round():
    arena = Arena("A 1 b").do(Interrupt("b", Phase.MOVE), dice=[5, 4])
    assert arena.refused(Strike("b", "A")) == "not-now"
    arena.do(Move("b", path=arena.path("1")))
    assert (arena.fight.phase, arena.waiting) == ("melee", "A")
    assert arena.refused(Interrupt("b", Phase.MELEE)) == "contested"


def test_going_first_takes_an_action_and_an_enemy_who_has_not_acted():
    assert duel().do(Parry("b")).refused(Interrupt("b", Phase.MELEE)) == "action-spent"
    arena = duel().do(Strike("A", "b"), dice=[2])
    assert arena.refused(Interrupt("b", Phase.MELEE)) == "nobody-ahead"


def test_an_interrupt_announced_early_comes_before_a_planned_blow():
    arena = Arena("A b").do(Interrupt("b", Phase.MELEE), Declare("A", plan=Plan("strike", "b")))
    arena.do(Declare("b", plan=Plan("strike", "A")), dice=[5, 4])
    assert arena.asked.attacker == "b"


def test_an_archer_in_the_melee_is_led_to_the_sword_in_the_pack():
    arena = Arena("A b", A={"weapon": "bow", "items": {"sword": 1}})
    later, blow, *_rest = arena.offers(arena.world, "A", Aim())
    assert ENGLISH(later.detail).endswith("take in hand: Sword")
    assert ENGLISH(blow.detail).startswith("bare hands")
    arena.do(later.command).until("melee", "A")
    assert arena.offers(arena.world, "A", Aim())[0].command == ChangeWeapon("A", "sword")


def casting():
    return Arena("A b", A=MAGE | {"level": 2}).do(cast("A", "spark", "b")).until("melee", "A")


@pytest.mark.parametrize(("deed", "attack"), [(Parry("A"), []), (Strike("A", "b"), [2])])
@pytest.mark.parametrize(
    ("save", "kept", "miscasts"), [([2], True, 0), ([1], False, 0), ([0, 11], False, 1)]
)
def test_a_caster_who_fights_saves_against_magia(deed, attack, save, kept, miscasts):
    arena = casting().do(deed, dice=[*save, *attack])
    arena.rest(dice=[0, 7] if kept else [])
    assert (arena.lost("b"), len(arena.happened(Miscasted))) == (7 * kept, miscasts)
    assert (arena.fight.turn, arena["A"].spells_cast) == (2, 1)


def attacked_while_casting():
    mage = MAGE | {"level": 4, "parry": "ask"}
    arena = Arena("A b", A=mage).do(cast("A", "spark", "b")).until("melee", "b")
    return arena.do(Strike("b", "A"))


def test_a_caster_is_told_what_a_parry_risks():
    arena = attacked_while_casting()
    prompt = arena.asked.prompt(arena.world)
    assert ENGLISH(prompt.options[0].label) == "Keep casting, whoever attacks · hit 100%"
    assert ENGLISH(prompt.detail).startswith("A is casting and so is helpless. A parry risks")


def test_the_contest_after_a_miscast_has_its_own_card():
    arena = attacked_while_casting().choose("parry", dice=[0, 11, 5, 4])
    assert arena.happened(Miscasted)
    assert "Reflexes, A against b | quicker" in arena.transcript().splitlines()


def test_a_figure_that_sat_out_does_not_act_twice_in_a_round():
    arena = duel("A b C").do(Strike("A", "b"), dice=[2]).do(SitOut("A"), ComeBack("A"))
    assert arena.waiting == "C"
    assert arena.do(Parry("A")).fight.borrowed == {"A"}


def test_a_caster_who_sat_out_has_lost_the_spell_and_the_action():
    arena = Arena("A b C", A=MAGE).do(cast("A", "spark", "b")).do(SitOut("A"), ComeBack("A"))
    assert (arena.fight.casting, arena.fight.spent) == (set(), {"A"})


def test_the_spell_waits_for_the_save_of_a_caster_who_parries():
    arena = casting().do(Parry("A"))
    assert (arena.asked.by, arena.waiting) == (("A",), "")
    assert arena.roll(1).rest().lost("b") == 0
    assert (arena.fight.turn, arena.pending) == (2, [])


def test_a_casters_buttons_say_that_they_risk_the_spell():
    arena = casting()
    labels = [ENGLISH(offer.label) for offer in arena.offers(arena.world, "A", Aim())]
    assert {"Attack (risks the spell)", "Parry +2 (risks the spell)"} <= set(labels)


def caught_casting(rulings=None, **mage):
    """A mage of level 1, whose parry out of turn is worth +0."""
    arena = Arena("A b", rulings=rulings, A=MAGE | {"parry": "ask"} | mage)
    return arena.do(cast("A", "spark", "b")).until("melee", "b").do(Strike("b", "A"))


def test_a_helpless_caster_is_asked_about_a_parry_of_nothing():
    arena = caught_casting()
    assert [type(p.request) for p in arena.pending] == [ParryChoice]
    assert (arena.asked.value, arena.asked.unguarded) == (0, 1)
    assert arena.choose("parry", dice=[2, 5, 4]).asked.chance == Fraction(9, 20)


def test_a_caster_who_is_attacked_by_a_roll_anyway_is_not_asked_about_it():
    assert isinstance(caught_casting({"helpless": "no_defence"}).asked, AttackPlan)


def test_a_caster_felled_by_her_miscast_rolls_no_reflexes():
    arena = caught_casting(level=4, health=1).choose("parry", dice=[0, 3, 2])
    assert (arena["A"].up, arena.pending) == (False, [])
    assert "Reflexes" not in arena.transcript()


def test_the_roll_for_a_miscasts_damage_says_whom_it_hurts():
    arena = caught_casting(level=4).choose("parry", dice=[0, 3])
    assert ENGLISH(arena.asked.prompt(arena.world).detail) == "1d2 damage to A"


def test_a_caster_felled_by_her_miscast_does_not_go_on_to_strike():
    arena = Arena("A b C", A=MAGE | {"health": 1}).do(cast("A", "spark", "b")).until("melee", "A")
    arena.do(Strike("A", "b"), dice=[0, 3, 2])
    assert arena.transcript().endswith("A is out of the fight.")


def test_one_six_shows_as_a_failure_where_it_loses_the_spell():
    arena = casting().do(Parry("A"))
    prompt = arena.asked.prompt(arena.world)
    full = (4 @ (icepool.d6 == 6) >= 2).probability(True)
    assert (prompt.good, prompt.chance) == ({2, 3, 4}, full)
    (rolled,) = arena.roll(1).happened(SaveRolled)
    assert rolled.log_line(Reader(arena.world, GAME_MASTER)).tone == "bad"

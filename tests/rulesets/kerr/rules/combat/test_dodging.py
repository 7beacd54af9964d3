import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.dice import Grade, Throw
from tischrunde.i18n import ENGLISH, Refusal
from tischrunde.rulesets.kerr.rules.combat.attack_records import Attacked
from tischrunde.rulesets.kerr.rules.combat.dodging import Dodge
from tischrunde.rulesets.kerr.rules.combat.melee import Attack


def against_a_dodger(dx=12, **rulings):
    arena = Arena("b A c", b={"weapon": "sword", "dx": dx}, rulings=rulings)
    return arena.do(Dodge("A"), Attack("b", "A"))


def dice_asked(arena):
    return [pending.request.dice.count for pending in arena.pending]


def test_attackers_of_a_dodger_roll_four_dice_until_the_turn_ends():
    arena = against_a_dodger().do(Attack("c", "A"))
    assert dice_asked(arena) == [4, 4]
    assert dice_asked(arena.roll(13)) == [4]
    assert dice_asked(arena.roll(13).rest().do(Attack("b", "A")).rest()) == [3]


def test_by_house_rule_a_dodge_covers_one_attack_and_the_other_is_asked_anew():
    arena = against_a_dodger(dodge_covers="one_attack").do(Attack("c", "A"))
    old = arena.pending[1].id
    assert dice_asked(arena.roll(13)) == [3]
    assert arena.pending[0].id != old
    with pytest.raises(Refusal) as refusal:
        arena.runner.answer(old, Throw(10))
    assert refusal.value.code == "stale"


def test_a_request_keeps_its_id_while_its_dice_stay_the_same():
    arena = against_a_dodger().do(Attack("c", "A"))
    old = arena.pending[1].id
    assert arena.roll(13).pending[0].id == old


@pytest.mark.parametrize(
    ("total", "plain", "critical"),
    [
        (4, Grade.SUCCESS, Grade.TRIPLE),
        (5, Grade.SUCCESS, Grade.DOUBLE),
        (17, Grade.SUCCESS, Grade.SUCCESS),
        (19, Grade.SUCCESS, Grade.SUCCESS),
        (20, Grade.SUCCESS, Grade.FAILURE),
        (21, Grade.SUCCESS, Grade.FUMBLE),
        (22, Grade.SUCCESS, Grade.FUMBLE),
        (23, Grade.FAILURE, Grade.DISASTER),
        (24, Grade.FAILURE, Grade.DISASTER),
    ],
)
def test_four_dice_have_criticals_only_by_house_rule(total, plain, critical):
    for switch, grade in ((False, plain), (True, critical)):
        arena = against_a_dodger(22, four_dice_criticals=switch).rest(dice=[total])
        assert arena.happened(Attacked)[0].result.grade is grade


def attacked_first(dodge="ask", dx=12, **rulings):
    arena = Arena("A c B . .\n . 1 . . .", A={"dx": dx}, c={"dodge": dodge}, rulings=rulings)
    return arena.do(Attack("A", "c"), Attack("B", "c"))


def test_a_figure_whose_side_has_not_acted_may_dodge_when_attacked():
    assert dice_asked(attacked_first().choose("dodge")) == [4, 4]


def test_who_stands_firm_is_asked_once_a_turn_and_may_still_attack():
    arena = attacked_first().choose("stand")
    assert dice_asked(arena) == [3, 3]
    assert arena.roll(13, 13).do(Attack("c", "A")).asked.attacker == "c"


def test_an_early_dodge_fixes_the_action_but_keeps_its_movement():
    arena = Arena("A c\n 1 .", c={"dodge": "ask"}).do(Attack("A", "c")).choose("dodge", dice=[13])
    assert arena.refused(Attack("c", "A")) == "is-dodging"
    assert arena.do(Dodge("c", path=arena.path("1")))["c"].at == arena.marks["1"]


def test_who_has_acted_cannot_dodge_any_more():
    arena = Arena("A b", A={"dodge": "always"}).rest().do(Attack("b", "A"))
    assert dice_asked(arena) == [3]


@pytest.mark.parametrize(("order", "dice"), [("always", 4), ("never", 3)])
def test_a_standing_order_answers_unasked(order, dice):
    assert dice_asked(attacked_first(order)) == [dice, dice]


@pytest.mark.parametrize("order", ["ask", "always"])
def test_by_house_rule_there_is_no_dodging_before_ones_side_has_acted(order):
    assert dice_asked(attacked_first(order, late_dodge=False)) == [3, 3]


@pytest.mark.parametrize(("dx", "helps_the_attacker"), [(19, False), (20, True)])
def test_the_prompt_shows_both_chances_and_from_dx_20_a_dodge_backfires(dx, helps_the_attacker):
    arena = attacked_first(dx=dx)
    choice = arena.pending[0].request
    assert (choice.dodging > choice.standing) == helps_the_attacker
    assert ["%" in ENGLISH(o.label) for o in choice.prompt(arena.world).options] == [True, True]


def test_striking_back_names_the_blow_for_later_in_the_turn():
    arena = Arena("A b", b={"dodge": "ask", "weapon": "sword"}).do(Attack("A", "b"))
    arena.choose("strike back", dice=[15])
    assert (arena.asked.attacker, arena.asked.target, arena.asked.weapon) == ("b", "A", "sword")


def test_after_an_early_dodge_only_its_move_is_offered():
    arena = attacked_first().choose("dodge", dice=[20, 20])
    assert [ENGLISH(offer.label) for offer in arena.tap("c")] == ["Stay here"]

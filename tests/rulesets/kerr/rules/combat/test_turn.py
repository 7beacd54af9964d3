import pytest

from tests.arena import WOLVES
from tests.rulesets.kerr.arena import Arena
from tischrunde.engine import FOES, PARTY
from tischrunde.rulesets.kerr.rules.combat.actions import StandBy
from tischrunde.rulesets.kerr.rules.combat.initiative import GiveInitiativeBonus, Yield
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.retreats import ForceRetreat
from tischrunde.rulesets.kerr.rules.combat.turn import EndFight, NextTurn, StartFight
from tischrunde.rulesets.kerr.rules.offers.menu import to_act
from tischrunde.tabletop.combat.fight import FightEnded
from tischrunde.tabletop.combat.initiative import InitiativeRolled
from tischrunde.tabletop.figures.roster import RemoveFigure

SWORD = {"weapon": "sword"}


def test_initiative_is_rolled_each_turn_and_the_winner_starts():
    arena = Arena("A . b", initiative={PARTY: [5, 1], FOES: [2, 4]})
    assert arena.refused(StandBy("b")) == "not-your-turn"
    arena.rest().rest()
    assert (arena.fight.turn, arena.fight.order) == (2, (FOES, PARTY))
    assert arena.refused(StandBy("A")) == "not-your-turn"


def test_a_tie_is_rolled_again():
    arena = Arena("A . b", initiative={PARTY: [3, 6, 1], FOES: [3, 6, 2]})
    assert (arena.fight.side, len(arena.happened(InitiativeRolled))) == (FOES, 3)


def test_a_bonus_is_added_to_the_die_until_the_fight_ends():
    arena = Arena("A . b", start=False).do(GiveInitiativeBonus(FOES, 4), StartFight())
    assert (arena.fight.side, arena.fight.initiative) == (FOES, {PARTY: 5, FOES: 6})
    assert arena.do(EndFight(), StartFight()).fight.side == PARTY


@pytest.mark.parametrize(
    ("throws", "order"),
    [
        ({PARTY: [1], FOES: [3], WOLVES: [6]}, (WOLVES, FOES, PARTY)),
        ({PARTY: [2, 5], FOES: [3], WOLVES: [2, 6]}, (FOES, WOLVES, PARTY)),
    ],
)
def test_three_sides_go_in_falling_order_and_only_the_tied_roll_again(throws, order):
    assert Arena("A . b . w", w={"side": WOLVES}, initiative=throws).fight.order == order


def test_the_winner_may_go_last_and_the_next_cannot_yield_back():
    arena = Arena("A . b . w", w={"side": WOLVES})
    assert arena.refused(Yield("b")) == "cannot-yield"
    assert arena.do(Yield("A")).fight.order == (FOES, WOLVES, PARTY)
    assert arena.refused(Yield("b")) == "cannot-yield"


def test_yielding_ends_with_the_first_move():
    assert Arena("A B . c").do(StandBy("A")).refused(Yield("B")) == "cannot-yield"


def test_a_figure_has_one_action_a_turn():
    assert Arena("B A c").do(StandBy("A")).refused(Attack("A", "c")) == "has-acted"


def test_the_whole_side_moves_before_it_attacks():
    arena = Arena("B A c").do(Attack("A", "c"))
    assert arena.pending == []
    assert arena.do(StandBy("B")).asked.attacker == "A"


def test_by_house_rule_each_figure_attacks_straight_after_its_move():
    arena = Arena("B A c", A=SWORD, rulings={"side_order": "figure_by_figure"})
    arena.do(Attack("A", "c"), dice=[10, 7])
    assert (arena.lost("c"), to_act(arena.world)) == (7, ["B"])


def test_a_figure_put_out_does_not_strike_back():
    arena = Arena("A b . c", A=SWORD, b={"st": 5}).do(Attack("A", "b"), dice=[10, 5])
    assert (arena.refused(Attack("b", "A")), to_act(arena.world)) == ("out", ["c"])


def test_the_fight_ends_when_one_side_is_left_and_dropped_weapons_are_taken_back():
    arena = Arena("A c B", A=SWORD, B=SWORD, c={"st": 5})
    arena.do(Attack("A", "c"), Attack("B", "c"), dice=[17, 10, 5])
    assert (arena.fight, arena.happened(FightEnded)) == (None, [FightEnded(PARTY)])
    assert (arena["A"].weapon, arena.world.scene.ground) == ("sword", ())


def test_the_fight_goes_on_while_two_of_three_sides_stand():
    arena = Arena("A b . w", A=SWORD, b={"st": 5}, w={"side": WOLVES})
    assert arena.do(Attack("A", "b"), dice=[10, 5]).fight.side == WOLVES


def test_the_game_master_may_end_a_fight_in_mid_attack():
    arena = Arena("A b").do(Attack("A", "b"), EndFight())
    assert (arena.pending, arena.happened(FightEnded)) == ([], [FightEnded(None)])


def test_removing_the_last_enemy_in_mid_attack_ends_the_fight():
    arena = Arena("A b").do(Attack("A", "b"), RemoveFigure("b"))
    assert (arena.pending, arena.fight) == ([], None)


def test_a_fight_needs_two_sides():
    assert Arena("A B", start=False).refused(StartFight()) == "no-enemies"


def after_a_blow(drawing="A b 1", target=None, **rulings):
    arena = Arena(drawing, A=SWORD, b=SWORD | (target or {}), rulings=rulings)
    return arena.do(Attack("A", "b"), dice=[10, 2])


@pytest.mark.parametrize("follow", [False, True])
def test_who_dealt_damage_and_took_none_may_force_a_retreat_and_follow(follow):
    arena = after_a_blow()
    push = ForceRetreat("A", "b", arena.marks["1"], follow)
    assert arena.refused(push) == "not-now"
    assert arena.rest().pending == []
    arena.do(push)
    assert (arena["b"].at, arena["A"].at) == (arena.marks["1"], arena.marks["b" if follow else "A"])
    assert arena.fight.turn == 2


def test_a_retreat_leads_away_and_need_not_be_forced():
    arena = after_a_blow("A b .\n 1 . .").rest()
    assert arena.refused(ForceRetreat("A", "b", arena.marks["1"])) == "no-retreat"
    assert arena.do(NextTurn()).fight.turn == 2


def test_who_was_hurt_forces_no_retreat():
    assert after_a_blow().do(Attack("b", "A"), dice=[10, 1]).fight.turn == 2


@pytest.mark.parametrize(
    "case",
    [
        {"target": {"armour": "leather"}},
        {"drawing": "A b #"},
        {"drawing": "A b c"},
        {"forced_retreats": False},
    ],
)
def test_there_is_no_retreat_without_damage_without_room_or_by_house_rule(case):
    assert after_a_blow(**case).rest().fight.turn == 2

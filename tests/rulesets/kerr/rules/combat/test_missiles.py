import pytest

from tests.arena import EAST
from tests.rulesets.kerr.arena import Arena
from tischrunde.engine import FOES, PARTY, Waivable
from tischrunde.hexes import Hex
from tischrunde.i18n import ENGLISH
from tischrunde.rulesets.kerr.rules.combat.actions import Run, StandBy
from tischrunde.rulesets.kerr.rules.combat.dodging import Dodge
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.shooting import Load, Shoot
from tischrunde.rulesets.kerr.rules.combat.turn import EndFight

ARCHER = {"weapon": "hunting_bow", "items": {"arrows": 2}}
CROSSBOW = {"weapon": "crossbow", "items": {"bolts": 5}}
SHOT = Shoot("A", "b")


def apart(hexes, **values):
    return Arena("A " + ". " * (hexes - 1) + "b", **values)


@pytest.mark.parametrize(("hexes", "needed"), [(2, 12), (4, 12), (5, 11), (9, 11), (10, 10)])
def test_a_shot_loses_a_point_per_full_five_hexes(hexes, needed):
    assert apart(hexes, A=ARCHER).do(SHOT).asked.check.target == needed


def test_a_throw_loses_a_point_per_hex_and_needs_its_own_skill():
    thrower = {"weapon": "light_spear", "skills": ("polearm",)}
    assert apart(3, A=thrower).do(SHOT).asked.check.target == 12 - 3 - 4


@pytest.mark.parametrize(("dice", "column"), [([6, 4], 3), ([15], 3), ([17], 0)])
def test_a_thrown_spear_lies_at_the_target_unless_it_slips(dice, column):
    arena = apart(3, A={"weapon": "light_spear"}).do(SHOT, dice=dice)
    assert [(t.item, t.at) for t in arena.world.scene.ground] == [("light_spear", Hex(column, 0))]
    assert (arena["A"].weapon, arena["A"].items) == (None, {})


def test_a_throw_is_never_doubled_and_other_spears_cannot_be_thrown():
    arena = Arena("A 1 . b", A={"weapon": "light_spear"})
    assert arena.do(Shoot("A", "b", path=arena.path("1")), dice=[9, 6]).lost("b") == 5
    assert apart(3, A={"weapon": "spear"}).refused(SHOT) == "no-missile"


def test_a_shot_allows_two_hexes_of_movement():
    arena = apart(8, A=ARCHER)
    assert arena.refused(Shoot("A", "b", path=arena.line("A", 3))) == "too-far"
    assert arena.do(Shoot("A", "b", path=arena.line("A", 2)), dice=[9, 4]).lost("b") == 4


@pytest.mark.parametrize(
    ("between", "code"), [("#", "no-sight"), ("T", "no-sight"), ("c", "line-blocked")]
)
def test_walls_forest_and_standing_enemies_block(between, code):
    assert Arena(f"A . {between} . b", A=ARCHER).refused(SHOT) == code


@pytest.mark.parametrize("stance", ["kneeling", "lying"])
def test_whoever_is_down_is_not_in_the_line(stance):
    arena = Arena("A B c . b", A=ARCHER, B={"stance": stance}, c={"stance": stance})
    assert arena.do(SHOT).rest().asked.friends == ()


def test_along_an_edge_the_shooter_takes_the_better_line():
    drawing = "A B .\n . b ."
    arena = Arena(drawing, A=ARCHER, B={"side": PARTY})
    assert SHOT.plan(arena.world).friends == ()
    assert SHOT.plan(Arena("A B .\n # b .", A=ARCHER).world).friends == ("B",)


def test_one_check_passes_all_friends_and_the_offer_marks_them():
    arena = Arena("A B C . . b", A=ARCHER)
    offer = SHOT.offer(arena.world)
    assert (offer.line, offer.endangered) == (
        (arena["A"].at, arena["b"].at),
        (arena["B"].at, arena["C"].at),
    )
    assert "In the line of fire: B, C, hit 25.9%" in ENGLISH(offer.detail)
    assert arena.do(SHOT).rest().asked.check.target == 12, "Range does not count for it."
    assert arena.roll(12, 11, 5).lost("b") == 5


def test_a_failed_check_hits_the_nearest_friend_for_normal_damage_and_ends_the_shot():
    arena = Arena("A B C . b", A=ARCHER, B={"armour": "leather"}).do(SHOT).rest(dice=[18, 5])
    assert [arena.lost(letter) for letter in "BCb"] == [3, 0, 0]
    assert (arena["A"].items["arrows"], arena["A"].weapon) == (1, "hunting_bow")


def test_by_house_rule_each_friend_needs_a_check():
    arena = Arena("A B C . b", A=ARCHER, rulings={"friendly_fire_checks": "per_friend"})
    arena.do(SHOT).rest(dice=[12, 13, 4])
    assert [arena.lost(letter) for letter in "BCb"] == [0, 4, 0]


def test_a_shield_on_the_arm_does_not_stop_an_arrow_from_directly_behind():
    for facing, lost in ((EAST, 5), (EAST + 1, 3)):
        arena = apart(4, A=ARCHER, b={"shield": "large_shield", "facing": facing})
        assert arena.do(SHOT, dice=[9, 5]).lost("b") == lost


def test_a_dodge_counts_against_missiles():
    arena = apart(10, A=ARCHER, initiative={FOES: [6]}).do(Dodge("b"), SHOT)
    assert str(arena.asked.check) == "4d6 vs 10"


def test_the_last_shot_is_only_at_an_enemy_who_came_up_this_turn():
    arena = Arena("c A 1 b", A=ARCHER, initiative={FOES: [6]})
    arena.do(Run("b", path=arena.path("1"))).rest()
    assert arena.refused(Shoot("A", "c")) == "no-last-shot"
    assert ENGLISH(arena.tap("A")[0].label) == "Last shot"
    assert arena.do(SHOT, dice=[9, 3]).rest().refused(SHOT) == "no-last-shot"


def test_walking_into_contact_gives_no_last_shot():
    arena = Arena("A 1 b", A=ARCHER)
    assert arena.refused(Shoot("A", "b", path=arena.path("1"))) == "no-last-shot"


def test_an_empty_quiver_is_refused_unless_the_game_master_insists():
    arena = apart(3, A=ARCHER).do(SHOT, dice=[15]).rest().do(SHOT, dice=[15]).rest()
    assert arena.refused(SHOT) == "no-ammunition"
    assert isinstance(arena.tap("A", "b")[0].refusal, Waivable)
    assert arena.do(Shoot("A", "b", overrule=True), dice=[9, 2]).lost("b") == 2


def test_creatures_do_not_count_their_arrows():
    assert apart(3, A={"weapon": "bow", "creature": True}).do(SHOT, dice=[9, 2]).lost("b") == 3


@pytest.mark.parametrize(("weapon", "turns"), [("crossbow", 2), ("heavy_crossbow", 4)])
def test_a_crossbow_starts_loaded_and_then_takes_its_loading_time(weapon, turns):
    arena = apart(5, A=CROSSBOW | {"weapon": weapon}).do(SHOT, dice=[15]).rest()
    for _ in range(turns):
        assert arena.refused(SHOT) == "not-loaded"
        assert arena.tap("A")[0].command == Load("A")
        arena.do(Load("A")).rest()
    assert arena.do(SHOT, dice=[15]).fight.turn == turns + 2


def test_nobody_loads_in_contact_and_everybody_after_the_fight():
    arena = Arena("A b", A=CROSSBOW | {"loading": {"crossbow": 2}})
    assert arena.refused(Load("A")) == "in-contact"
    assert arena.do(EndFight())["A"].loading == {}


def test_lying_allows_only_the_crossbow_and_kneeling_any_attack():
    lying, kneeling = {"stance": "lying"}, {"stance": "kneeling"}
    assert apart(3, A=ARCHER | lying).refused(SHOT) == "lying"
    assert apart(1, A=lying).refused(Attack("A", "b")) == "lying"
    assert apart(3, A=CROSSBOW | lying).do(SHOT, dice=[9, 7]).lost("b") == 7
    assert apart(3, A=ARCHER | kneeling).do(SHOT, dice=[9, 3]).lost("b") == 3
    assert apart(1, A=kneeling).do(Attack("A", "b"), dice=[9, 6]).lost("b") == 3


def test_an_archer_is_proposed_a_step_out_of_a_friends_line_and_a_blade_in_contact():
    arena = Arena(". . . . . .\n A B . . b\n. . . . . .".replace(" b\n", " b .\n"), A=ARCHER).do(
        StandBy("B")
    )
    proposal = arena.tap("A")[0]
    assert isinstance(proposal.command, Shoot)
    assert proposal.path and not proposal.endangered
    cornered = Arena("A b", A=ARCHER | {"items": {"arrows": 2, "knife": 1}})
    assert cornered.tap("A")[0].command.weapon == "knife"


def test_a_learner_rolls_the_trial_in_place_of_the_penalty_and_one_more_die_against_a_dodger():
    learner = ARCHER | {"skills": (), "learning": {"bow": 0}}
    arena = apart(3, A=learner).do(SHOT)
    assert str(arena.asked.check) == "4d6 vs 12"
    assert arena.roll(12, 1)["A"].learning == {"bow": 1}
    assert (
        str(apart(3, A=learner, initiative={FOES: [6]}).do(Dodge("b"), SHOT).asked.check)
        == "5d6 vs 12"
    )


def after_the_fight(arena):
    return arena.do(EndFight()).transcript().partition("The fight is over")[2]


def test_a_destroyed_crossbow_is_not_loaded_and_a_new_one_comes_loaded():
    arena = apart(4, A=CROSSBOW).do(SHOT, dice=[18])
    assert "loads" not in after_the_fight(arena)
    assert arena["A"].loading == {}


def test_a_dropped_crossbow_is_picked_up_and_only_then_loaded():
    told = after_the_fight(apart(4, A=CROSSBOW).do(SHOT, dice=[17]))
    assert told.index("picks up") < told.index("ready to shoot")


def test_a_crossbow_is_not_loaded_without_a_bolt():
    arena = apart(4, A=CROSSBOW | {"items": {"bolts": 1}}).do(SHOT, dice=[15]).rest()
    assert not any(isinstance(offer.command, Load) for offer in arena.tap("A"))
    assert arena.refused(Load("A")) == "no-ammunition"
    assert "loads" not in after_the_fight(arena)
    assert arena["A"].loading

import pytest

from tests.arena import WOLVES
from tests.rulesets.alpha.arena import MAGE, cast
from tests.tabletop.combat.fights import FOLK, NEUTRAL, SWORD, Alpha, Kerr, under_both_rules
from tischrunde.engine import FOES, PARTY, Attitude, evolve
from tischrunde.engine.codec import Codec
from tischrunde.engine.records import Lapsed
from tischrunde.i18n import ENGLISH
from tischrunde.rulesets.alpha.rules.combat.moving import Move
from tischrunde.rulesets.alpha.rules.magic import spells
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.tabletop.combat.fight import FightEnded
from tischrunde.tabletop.game_master.sides import MAX_SIDES, ChangeSide, NameSide

RING = ". c . . .\n 1 A b . d\n. . . . ."


def attack_on_b(fight):
    """A has to roll for a blow at b, and c stands next to A too."""
    arena = fight(RING, A=SWORD)
    if fight is Kerr:
        return arena.do(Attack("A", "b"))
    arena.until("melee", "A")
    return arena.do(arena.tap("A", "b")[0].command)


@under_both_rules
def test_a_bystander_who_turns_hostile_acts_with_the_enemies(fight):
    arena = fight("A . . n . . b", n=NEUTRAL).to_move("A").do(ChangeSide("n"))
    assert "n is now hostile" in arena.transcript()
    assert (arena.to_move("b").due_now, arena.fight.turn) == ("nb", 1)


@under_both_rules
def test_a_side_is_made_on_demand_and_joins_at_the_next_initiative(fight):
    arena = fight("A . . c . . b").to_move("A").do(ChangeSide("c", Attitude.ALLIED))
    side = arena["c"].side
    assert (ENGLISH(arena.world.sides[side]), arena.world.attitude(side)) == ("Allies", "allied")
    arena._initiative[side] = [4]
    assert arena.to_move("c").fight.turn == 2
    assert arena.do(ChangeSide("b", Attitude.ALLIED))["b"].side == side
    assert arena.happened(FightEnded) == [FightEnded(None)]


@under_both_rules
def test_nobody_acts_twice_by_changing_sides(fight):
    arena = fight("A B . . . . . . c").to_move("A")
    still = next(offer for offer in arena.tap("A") if not offer.path and not offer.refusal)
    arena.do(still.command, ChangeSide("A", side=FOES))
    assert arena.to_move("c").due_now == "c"


@under_both_rules
def test_companions_go_along_and_one_that_goes_alone_leaves_its_master(fight):
    arena = fight("A B C . . d", B={"master": "A"}, C={"master": "A"}, start=False)
    arena.do(ChangeSide("C", side=FOLK), ChangeSide("A", side=WOLVES))
    assert [(arena[key].side, arena[key].master) for key in "ABC"] == [
        (WOLVES, None),
        (WOLVES, "A"),
        (FOLK, None),
    ]


@under_both_rules
@pytest.mark.parametrize("side", [PARTY, WOLVES, FOLK])
def test_an_open_blow_goes_to_another_enemy(fight, side):
    arena = attack_on_b(fight)
    assert arena.asked.target == "b"
    assert arena.refused(ChangeSide("A", side=FOLK)) == "busy"
    assert arena.do(ChangeSide("b", side=side)).asked.target == "c"


@under_both_rules
def test_the_fight_ends_when_a_whole_side_makes_peace(fight):
    arena = attack_on_b(fight).do(NameSide("Enemies", FOES, Attitude.NEUTRAL))
    assert (arena.fight, arena.pending, arena.happened(Lapsed)) == (None, [], [])
    assert "Enemies: now neutral" in arena.transcript()


@under_both_rules
def test_a_declared_blow_is_dropped_also_when_the_figure_is_edited(fight):
    arena = fight("A . b . . c\n B . . . . .", A=SWORD).to_move("A")
    path = arena.line("A", 1)
    arena.do(Attack("A", "b", path=path) if fight is Kerr else Move("A", "b", path=path))
    arena.do(Codec(arena.rules).commands["edit-figure"]("A", evolve(arena["A"], side=FOES)))
    arena.all_who_act()
    assert (arena.pending, arena.lost("b")) == ([], 0)


def test_a_caster_who_turns_neutral_casts_nothing():
    arena = Alpha("A B . . b", A=MAGE)
    spell = next(s for s in spells.known(arena.world.tables, arena["A"]) if s.target == "enemy")
    arena.do(cast("A", spell.key, "b"), ChangeSide("A", Attitude.NEUTRAL))
    assert (arena.all_who_act(), arena.pending) == ("Bb", [])


@under_both_rules
def test_one_who_has_surrendered_is_free_on_the_new_side(fight):
    arena = fight("A b", b={"surrendered": True}, start=False)
    assert arena.do(ChangeSide("b", Attitude.NEUTRAL))["b"].up


@under_both_rules
def test_no_hidden_sides_name_is_given_away(fight):
    arena = fight("A n b", n=NEUTRAL, b={"hidden": True}, start=False)
    arena.do(NameSide("Assassins", FOES), ChangeSide("n"))
    assert ENGLISH(arena.world.sides[arena["n"].side]) == "Enemies"


@under_both_rules
def test_bad_input_is_refused(fight):
    arena = fight("A b", start=False)
    assert arena.refused(ChangeSide("b")) == "no-change"
    assert arena.refused(ChangeSide("b", side="nowhere")) == "no-such-side"
    assert arena.refused(ChangeSide("x")) == "no-such-figure"
    while len(arena.world.sides) < MAX_SIDES:
        arena.do(NameSide("Orcs"))
    assert arena.refused(ChangeSide("b", Attitude.ALLIED)) == "too-many-sides"

from tests.tabletop.combat.fights import NEUTRAL, UNAWARE, Kerr, under_both_rules
from tischrunde.campaign.bots.driver import view_for
from tischrunde.dice import Dice
from tischrunde.engine import FOES, ONLOOKER, PARTY
from tischrunde.engine.codec import Codec
from tischrunde.tabletop.combat.awareness import SetUnaware
from tischrunde.tabletop.combat.fight import FightEnded
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.game_master.overrides import SetHidden
from tischrunde.tabletop.map.fog import PaintFog, SetFog
from tischrunde.tabletop.map.placement import Place
from tischrunde.tabletop.map.walking import enemies

TWO_ROOMS = "A . . . b # 1 . c"
JOINS = "Joining the fight: c"


@under_both_rules
def test_one_behind_a_wall_takes_no_turn_and_keeps_no_fight_going(fight):
    arena = fight(TWO_ROOMS, c=UNAWARE)
    assert arena.all_who_act() == "Ab"
    assert arena.do(SetHealth("b", 0)).happened(FightEnded) == [FightEnded(PARTY)]
    assert arena["c"].unaware
    assert arena.refused(arena.start_fight()) == "all-unaware"


@under_both_rules
def test_it_joins_when_it_sees_an_enemy(fight):
    arena = fight(TWO_ROOMS, c=UNAWARE)
    arena.do(Place("A", arena.marks["1"]))
    assert JOINS in arena.transcript(ONLOOKER)
    assert arena.all_who_act() == "Abc"


@under_both_rules
def test_a_side_of_its_own_rolls_no_initiative_until_it_is_alerted(fight):
    arena = fight(TWO_ROOMS, c=UNAWARE | {"side": "orcs"}, start=False, initiative={"orcs": [6]})
    arena.runner.world = arena.world.replace(sides={**arena.world.sides, "orcs": arena["c"].name})
    assert arena.do(arena.start_fight()).to_move("A").fight.order == (PARTY, FOES)
    arena.do(SetUnaware("c", unaware=False)).to_move("c")
    assert (arena.fight.turn, arena.fight.order) == (2, ("orcs", PARTY, FOES))


@under_both_rules
def test_being_hurt_wakes_it(fight):
    arena = fight(TWO_ROOMS, c=UNAWARE)
    harm = Codec(arena.rules).commands["harm"]
    assert JOINS in arena.do(harm(("c",), Dice.of(1, 6)), dice=[2]).transcript()
    assert not fight(TWO_ROOMS, c=UNAWARE).do(SetHealth("c", 19))["c"].unaware
    prepared = fight(TWO_ROOMS, c=UNAWARE, start=False).do(SetHealth("c", 19))
    assert prepared["c"].unaware


@under_both_rules
def test_a_guard_in_plain_sight_sleeps_until_a_fight_breaks_out(fight):
    arena = fight("A . 1 c", c=UNAWARE, start=False)
    assert arena.do(Place("A", arena.marks["1"]))["c"].unaware
    assert not arena.do(arena.start_fight())["c"].unaware
    assert arena.refused(SetUnaware("c", unaware=True)) == "sees-an-enemy"
    assert arena.refused(SetUnaware("A", unaware=True)) == "own-side"


def test_the_party_can_surprise_a_sleeping_guard():
    arena = Kerr("A . . c", c=UNAWARE, start=False)
    assert arena.do(arena.start_fight(PARTY)).fight.order == (PARTY,)


@under_both_rules
def test_it_sees_neither_hidden_enemies_nor_neutrals(fight):
    arena = fight("A . b # D n c", c=UNAWARE, D={"hidden": True}, n=NEUTRAL)
    assert arena["c"].unaware
    assert not arena.do(SetHidden("D", hidden=False))["c"].unaware


@under_both_rules
def test_hidden_or_in_the_fog_it_waits_until_it_is_seen(fight):
    arena = fight("A b . . c", c=UNAWARE | {"hidden": True})
    assert arena["c"].unaware
    assert not arena.do(SetHidden("c", hidden=False))["c"].unaware

    arena = fight("A b . . c", c=UNAWARE, start=False)
    assert arena.do(SetFog("arena", on=True), arena.start_fight())["c"].unaware
    assert not arena.do(PaintFog("arena", (arena["c"].at,), covered=False))["c"].unaware


@under_both_rules
def test_players_read_nothing_of_a_hidden_one_that_is_alerted(fight):
    arena = fight("A b . . c", c=UNAWARE | {"hidden": True}).do(SetUnaware("c", unaware=False))
    assert arena.events[-1].audience(arena.world) == ("c",)


@under_both_rules
def test_bots_let_sleepers_lie(fight):
    view = view_for(fight(TWO_ROOMS, c=UNAWARE).world, "A")
    assert [enemy.id for enemy in enemies(view, view.figures["A"])] == ["b"]

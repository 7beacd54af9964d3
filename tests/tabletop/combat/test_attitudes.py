"""Who fights whom: allies, neutrals and two hostile sides."""

import random

import pytest

from tests.arena import WOLVES
from tests.rulesets.alpha.arena import MAGE, cast
from tests.tabletop.combat.fights import ALLY, FOLK, NEUTRAL, SWORD, Alpha, Kerr, under_both_rules
from tischrunde.engine import FOES, PARTY, Attitude
from tischrunde.engine.bots import Temper
from tischrunde.i18n import ENGLISH
from tischrunde.lab.fights.fight import play_fight
from tischrunde.lab.fights.scenario import scenario_from
from tischrunde.lab.fights.simulation import simulate
from tischrunde.rulesets.alpha.rules.magic import spells
from tischrunde.rulesets.alpha.rules.offers.menu import AllAttack as AlphaAllAttack
from tischrunde.rulesets.kerr.rules.combat.shooting import Shoot
from tischrunde.rulesets.kerr.rules.offers.menu import AllAttack
from tischrunde.tabletop.combat.fight import FightEnded
from tischrunde.tabletop.combat.targets import opponents
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.game_master.sides import NameSide
from tischrunde.tabletop.map.walking import contacts, enemies

BOW = {"weapon": "short_bow", "items": {"arrows": 5}}


def targets(commands):
    return {getattr(command, "target", None) for command in commands}


@under_both_rules
def test_who_is_whose_enemy(fight):
    arena = fight("A B n c w d", n=NEUTRAL, w=ALLY, d={"side": "orcs"}, start=False)
    world = arena.world
    found = {key: "".join(f.id for f in enemies(world, arena[key])) for key in "Anwcd"}
    assert found == {"A": "cd", "n": "", "w": "cd", "c": "ABwd", "d": "ABcw"}
    assert [key for key in "ABncwd" if world.are_friends(arena["A"], arena[key])] == list("ABw")


@under_both_rules
def test_neutrals_take_no_turn_roll_no_initiative_and_hold_nobody(fight):
    arena = fight("n A . . . b m", n=NEUTRAL, m=NEUTRAL).to_move("A")
    assert arena.fight.order == (PARTY, FOES)
    assert not contacts(arena.world, arena["A"])
    assert not contacts(arena.world, arena["b"])
    assert arena.tap("n") == []
    assert arena.all_who_act() == "Ab"


@under_both_rules
def test_neither_neutrals_nor_allies_start_a_fight_or_keep_it_going(fight):
    calm = fight("A n w", n=NEUTRAL, w=ALLY, start=False)
    assert calm.refused(calm.start_fight()) == "no-enemies"
    arena = fight("A n w . . b", n=NEUTRAL, w=ALLY).do(SetHealth("b", 0))
    assert arena.happened(FightEnded) == [FightEnded(PARTY)]


@under_both_rules
def test_allies_have_their_own_turn_and_fight_on_when_the_party_is_down(fight):
    arena = fight("A w . . . b", w=ALLY)
    assert arena.all_who_act() == "Abw"
    assert not contacts(arena.world, arena["A"])
    with pytest.raises(Exception, match="same side"):
        opponents(arena.world, "w", "A")
    arena.do(SetHealth("A", 0))
    assert arena.fight
    assert arena.do(SetHealth("b", 0)).happened(FightEnded) == [FightEnded(WOLVES)]


@under_both_rules
def test_no_proposal_or_bot_goes_for_a_neutral(fight):
    drawing = "n A . . . . b m\n . . . . . . . ."
    arena = fight(drawing, n=NEUTRAL, m=NEUTRAL, A=SWORD, b=SWORD).to_move("A")
    assert targets(offer.command for offer in arena.tap("A")) == {"b", None}
    assert targets(arena.bot_moves("A")) <= {"b", None}
    arena.do((AllAttack if fight is Kerr else AlphaAllAttack)(("A",)))
    assert {p.request.target for p in arena.pending} <= {"b"}
    assert arena["A"].at != arena.marks["A"]


@under_both_rules
def test_a_tap_on_a_neutral_proposes_nothing_and_the_attack_warns(fight):
    arena = fight("n . A . . . . . . . . . . . . . . b", n=NEUTRAL, A=SWORD).to_move("A")
    first, *others = arena.tap("A", "n")
    assert first.refusal.code == "bystander"
    (attack,) = [offer for offer in others if offer.target == arena["n"].at]
    assert (attack.minor, attack.warns, attack.refusal) == (True, True, None)
    assert "n is neutral." in ENGLISH(attack.detail)

    arena.do(attack.command)
    while not arena.pending:
        arena.rest()
    arena.roll(*((10, 7) if fight is Kerr else (19, 4)))
    assert arena.lost("n") > 0
    assert (arena["n"].side, arena.world.attitude(FOLK)) == (FOLK, Attitude.NEUTRAL)


@pytest.mark.parametrize("between", [NEUTRAL, ALLY])
def test_whoever_is_no_enemy_is_at_risk_in_a_line_of_fire(between):
    arena = Kerr("A . n . b", A=BOW, n=between)
    offer = Shoot("A", "b").offer(arena.world)
    assert (offer.refusal, offer.warns, offer.endangered) == (None, True, (arena["n"].at,))
    arena.do(offer.command, dice=[15, 4])
    assert (arena.lost("n") > 0, arena.lost("b")) == (True, 0)


@under_both_rules
def test_beside_a_tapped_neutral_the_usual_attack_names_its_target(fight):
    arena = fight("n . A . b", n=NEUTRAL, A=SWORD).to_move("A")
    assert ENGLISH(arena.tap("A", "n")[1].label).endswith(": b")


def test_a_spell_whose_target_is_gone_finds_no_neutral():
    arena = Alpha("A . n b . c", A=MAGE, n=NEUTRAL)
    spell = next(s for s in spells.known(arena.world.tables, arena["A"]) if s.target == "enemy")
    declared = [offer.command.declaration.target for offer in arena.tap("A")[:6] if offer.target]
    assert "b" in declared
    assert "n" not in declared
    arena.do(cast("A", spell.key, "b"), SetHealth("b", 0))
    while not arena.pending:
        arena.rest()
    assert f"A casts {ENGLISH(spell)} on c" in arena.transcript()


@under_both_rules
def test_a_new_side_is_hostile_and_renaming_keeps_an_attitude(fight):
    arena = fight("A b", start=False).do(NameSide("Orcs"), NameSide("Farmers", FOLK))
    assert arena.world.attitude(list(arena.world.sides)[-1]) is Attitude.HOSTILE
    assert arena.world.attitude(FOLK) is Attitude.NEUTRAL
    assert arena.refused(NameSide("Us", PARTY, Attitude.HOSTILE)) == "own-side"


@under_both_rules
@pytest.mark.parametrize("temper", Temper)
def test_bots_finish_a_fight_and_no_blow_is_aimed_at_a_bystander(fight, temper):
    drawing = ". . m . . . .\n A . . n . b .\nw . . . . c .\n . . o . . . ."
    folk = dict.fromkeys("mno", NEUTRAL) | dict.fromkeys("Abc", SWORD)
    arena = fight(drawing, w=ALLY | SWORD, **folk, start=False)
    bots = dict.fromkeys(arena.world.sides, arena.rules.bot(temper))
    outcome = play_fight(arena.rules, arena.world, bots, random.Random(1))
    assert outcome.finished
    assert [outcome.world.figures[key].health for key in "mno"] == [20] * 3


@under_both_rules
def test_the_lab_counts_allies_and_the_unaware_but_no_neutrals(fight):
    arena = fight("A w . . b\n . . n . .", w=ALLY, n=NEUTRAL, b={"unaware": True}, start=False)
    scenario = scenario_from(arena.rules, arena.world)
    assert [figure.id for figure in scenario.fighters] == list("Awb")
    result = simulate(scenario, 3, 1, jobs=1)
    assert list(result.wins) == [PARTY, FOES, WOLVES]
    assert sum(share.count for share in result.wins.values()) == 3

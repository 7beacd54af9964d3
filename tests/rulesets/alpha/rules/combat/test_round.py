import pytest

from tests.rulesets.alpha.arena import FIGHTER, MAGE, Arena, cast
from tischrunde.engine import FOES, PARTY, Viewer, evolve
from tischrunde.i18n import ENGLISH
from tischrunde.rulesets.alpha.rules.combat.attack_plan import plan_attack, total
from tischrunde.rulesets.alpha.rules.combat.declaring import Declare
from tischrunde.rulesets.alpha.rules.combat.melee import Strike
from tischrunde.rulesets.alpha.rules.combat.moving import Move
from tischrunde.rulesets.alpha.rules.combat.round import RollInitiative
from tischrunde.rulesets.alpha.rules.combat.weapons import Shoot
from tischrunde.rulesets.alpha.rules.magic.effects import SpellReleased
from tischrunde.rulesets.alpha.rules.world import Declaration, Plan
from tischrunde.tabletop.combat.initiative import InitiativeRolled

PLAYER = Viewer(figures=frozenset("A"))


def test_there_is_no_initiative_until_all_have_declared():
    arena = Arena("A . . b c D", A=MAGE, b=MAGE)
    for declaration in (cast("A", "spark", "b"), Declare("b"), Declare("c")):
        arena.do(declaration)
        assert not arena.happened(InitiativeRolled)
        assert arena.refused(RollInitiative()) == "not-now"
    assert len(arena.do(Declare("D")).happened(InitiativeRolled)) == 1


def test_nothing_is_declared_after_the_initiative():
    arena = Arena("A . b", A=MAGE).rest()
    assert arena.refused(cast("A", "spark", "b")) == "not-now"


@pytest.mark.parametrize(
    "secret",
    [
        cast("b", "spark", "A"),
        Declare("b", Declaration("flight")),
        Declare("b", Declaration("withdrawal")),
        Declare("b", plan=Plan("parry")),
    ],
)
def test_the_other_sides_declarations_look_alike_until_the_initiative(secret):
    arena, twin = Arena("A b", b=MAGE).do(secret), Arena("A b", b=MAGE).do(Declare("b"))
    assert arena.world.seen_by(PLAYER) == twin.world.seen_by(PLAYER)
    assert arena.transcript(PLAYER) == twin.transcript(PLAYER)
    assert (
        arena.do(Declare("A")).world.seen_by(PLAYER).fight.declarations["b"] == secret.declaration
    )


def test_initiative_is_rolled_every_round_and_ties_again():
    arena = Arena("A . b", initiative={PARTY: [5, 3, 1], FOES: [2, 3, 4]})
    assert arena.fight.order == (PARTY, FOES)
    assert arena.next_round().fight.order == (FOES, PARTY)
    assert len(arena.happened(InitiativeRolled)) == 3


def test_both_sides_act_in_a_phase_before_the_next_and_spells_come_last():
    arena = Arena("E . A . B c . d . f", E=MAGE, f=MAGE, initiative={FOES: [6]})
    arena.do(cast("E", "sense_magia"), cast("f", "sense_magia")).rest()
    seen = []
    while arena.fight.turn == 1:
        assert not arena.happened(SpellReleased)
        seen.append((arena.fight.phase, arena.waiting))
        arena.rest()
    assert seen == [("move", "d"), ("move", "A"), ("melee", "c"), ("melee", "B")]
    assert [event.figure for event in arena.happened(SpellReleased)] == ["f", "E"]


def test_nobody_leaves_the_melee_undeclared():
    arena = Arena("b A . .").rest()
    assert arena.refused(Move("A", path=arena.line("A", 1))) == "not-now"


@pytest.mark.parametrize(("what", "hexes", "bonus"), [("withdrawal", 4, 0), ("flight", 8, 2)])
def test_a_withdrawal_is_half_the_movement_and_a_flight_helps_attackers(what, hexes, bonus):
    arena = Arena("b A" + " ." * 9).do(Declare("A", Declaration(what)), Declare("b"))
    assert total(plan_attack(arena.world, "b", "A", "strike").bonuses) == bonus
    assert arena.refused(Move("A", path=arena.line("A", hexes + 1))) == "too-far"
    path = arena.line("A", hexes)
    assert arena.do(Move("A", path=path))["A"].at == path[-1]


def test_the_bonus_against_a_flight_ends_with_the_round():
    arena = Arena("b A").do(Declare("A", Declaration("flight"))).next_round()
    assert not plan_attack(arena.world, "b", "A", "strike").bonuses


def test_a_whole_round():
    arena = Arena(
        "M . A 1 b . c",
        M=MAGE | {"name": "Mira"},
        A=FIGHTER | {"name": "Arn", "armour": "chain", "parry": "ask", "riposte": "always"},
        b={"name": "Bandit", "armour": "leather"},
        c={"name": "Archer", "weapon": "bow"},
    )
    arena.do(cast("M", "spark", "c"), Move("A", path=arena.path("1")))
    arena.do(Shoot("c", "M"), dice=[13, 2]).do(Strike("A", "b"), dice=[12, 5])
    arena.do(Strike("b", "A")).choose("parry", dice=[6, 3, 17, 7, 2, 14, 4, 1, 9])
    assert arena.transcript() == TRANSCRIPT.strip()


TRANSCRIPT = """
== Round 1
Mira begins a spell | Spark → Archer
Initiative | Party 5 · Enemies 2
  Party first
Arn runs 1 hex
Archer shoots at Mira | 13 against 12 | hit | Bow · base 12
  2 damage to Mira
Arn strikes Bandit | 14 against 14 | hit | Sword · Mêlée +2 · base 12, armour +2
  5 damage to Bandit
Arn parries | armour +3 | It costs the next round’s action.
Reflexes, Arn against Bandit | quicker
Bandit strikes Arn | 17 against 19 | miss | Sword · base 12, armour +4, parry +3
Arn tries a riposte
Reflexes, Arn against Bandit | quicker
Arn ripostes against Bandit | 16 against 14 | hit | Sword · Mêlée +2 · base 12, armour +2
  4 damage to Bandit
Mira casts Spark on Archer
Archer: Save against Magia | Sixes: 1 | partial save
  9 − 5 (save) = 4 | 4 damage to Archer
== Round 2
"""


def test_a_figure_whose_action_is_gone_is_proposed_to_stay_and_offered_no_blow():
    arena = Arena("A b")
    arena.runner.world = arena.world.replace(fight=evolve(arena.fight, spent=frozenset("A")))
    labels = [ENGLISH(offer.label) for offer in arena.tap("A")]
    assert labels[0] == "Stay here"
    assert "Attack" not in labels

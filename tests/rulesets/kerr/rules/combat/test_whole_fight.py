from tests.rulesets.kerr.arena import Arena
from tischrunde.engine import FOES, PARTY
from tischrunde.rulesets.kerr.rules.combat.changing_weapons import PickUp
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.retreats import ForceRetreat

FIGHT = """
== Turn 1
Initiative | Party 5 · Enemies 2
  Party first
Ylva charges Gropp | 9 against 11 | hit | Spear · DX 12, Cloth armour −1
  4 × 2 − 1 = 7 | 7 damage | charge ×2, Small shield stops 1
Gropp strikes Ylva | 17 against 11 | fumble | Axe · DX 11
  The weapon falls to the ground: Axe
Ylva forces Gropp back
== Turn 2
Initiative | Party 3 · Enemies 3
  after a tie | Party 1 · Enemies 4
  Enemies first
Gropp picks up a weapon | Axe
Ylva strikes Gropp | 12 against 11 | miss | Spear · DX 12, Cloth armour −1
== Turn 3
Initiative | Party 6 · Enemies 1
  Party first
Gropp dodges
Ylva strikes Gropp | 10 against 11 | hit | Spear · DX 12, Cloth armour −1 · the target dodges
  8 − 1 = 7 | 7 damage | Small shield stops 1
  Gropp is out of the fight.
The fight is over | Victory: Party
"""


def played():
    arena = Arena(
        "Y 1 2 g .",
        Y={"name": "Ylva", "st": 11, "weapon": "spear", "armour": "cloth"},
        g={
            "name": "Gropp",
            "st": 14,
            "dx": 11,
            "weapon": "axe",
            "shield": "small_shield",
            "dodge": "ask",
        },
        initiative={PARTY: [5, 3, 1, 6], FOES: [2, 3, 4, 1]},
    )
    arena.do(Attack("Y", "g", path=arena.path("12"))).choose("stand", dice=[9, 4])
    arena.do(Attack("g", "Y"), dice=[17])
    arena.do(ForceRetreat("Y", "g", arena.line("g", 1)[0], follow=True))
    arena.do(PickUp("g", "axe"))
    arena.do(Attack("Y", "g"), dice=[12])
    arena.do(Attack("Y", "g")).choose("dodge", dice=[10, 8])
    return arena


def test_a_whole_fight_reads_as_it_was_played():
    assert played().transcript() == FIGHT.strip()

import tomllib

from tests.rulesets.kerr.arena import Arena, tables_with
from tischrunde.dice import parse
from tischrunde.engine import evolve
from tischrunde.i18n import ENGLISH, Name
from tischrunde.rulesets.kerr.rules.character.character_file import read_figures, write_character
from tischrunde.rulesets.kerr.rules.character.companions import SetMaster
from tischrunde.rulesets.kerr.rules.character.creatures import creature_named
from tischrunde.rulesets.kerr.rules.combat.actions import Run, StandBy
from tischrunde.rulesets.kerr.rules.combat.leaving import Flee, Surrender
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.retreats import ForceRetreat
from tischrunde.rulesets.kerr.rules.combat.riding import Dismount, Mount
from tischrunde.rulesets.kerr.rules.combat.stances import GoDown
from tischrunde.rulesets.kerr.rules.figure import NaturalAttack
from tischrunde.rulesets.kerr.rules.offers import menu
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.game_master.sides import ChangeSide
from tischrunde.tabletop.map.riding import SetMount

HOOVES = NaturalAttack(Name("Hufe", "Hooves"), parse("1d8"))
HORSE = {"st": 22, "ma": 24, "creature": True, "natural_attack": HOOVES, "master": "A"}
PLAIN = "A H " + ". " * 28 + "b"
UNSKILLED = {"skills": ()}


def mounted(drawing=PLAIN, horse=None, **options):
    return Arena(drawing, H=HORSE | (horse or {}), **options).do(SetMount("A", "H"))


def farthest(arena):
    return max(at.column for at in menu.reach(arena.world, "A")) - arena["A"].at.column


def test_a_rider_moves_at_the_mounts_ma_whatever_its_own_armour():
    arena = mounted(A={"armour": "leather"})
    assert farthest(arena) == 24
    assert arena.refused(Run("A", path=arena.line("A", 25))) == "too-far"
    arena.do(Run("A", path=arena.line("A", 24)))
    assert arena["H"].at == arena["A"].at


def test_without_the_skill_a_rider_gets_a_part_of_the_ma():
    assert farthest(mounted(A=UNSKILLED)) == 12
    assert farthest(mounted(A=UNSKILLED, rulings={"unskilled_riding_percent": 25})) == 6


def test_mounting_is_the_turns_action_after_up_to_half_a_move():
    arena = Arena("A . . . . . H . . . b C", H=HORSE, C={"facing": 3})
    proposal = arena.tap("A", "H")[0]
    assert (proposal.command, proposal.chance) == (Mount("A", "H", path=arena.line("A", 5)), None)
    assert ENGLISH(proposal.detail) == "MA 24 in the saddle"
    arena.do(proposal.command)
    assert menu.to_act(arena.world) == ["C"]
    assert arena.refused(StandBy("H")) == "ridden"
    assert Arena("A . . . . . . H . b", H=HORSE).tap("A", "H")[0].refusal.code == "too-far"


def test_mounting_is_never_proposed_unasked_nor_possible_in_contact_or_on_the_knees():
    assert not isinstance(Arena(PLAIN, H=HORSE).tap("A")[0].command, Mount)
    assert Arena("b A H", H=HORSE).refused(Mount("A", "H")) == "in-contact"
    assert Arena(PLAIN, H=HORSE, A={"stance": "kneeling"}).refused(Mount("A", "H")) == "down"
    assert Arena(PLAIN, H=HORSE | {"stance": "lying"}).refused(Mount("A", "H")) == "down"


def test_a_mount_drops_the_attack_that_it_had_declared():
    arena = Arena("A H b", H=HORSE).do(Attack("H", "b"), Mount("A", "H"))
    assert not arena.pending
    assert arena.fight.side == "foes"


def test_without_the_skill_mounting_in_a_fight_takes_a_check():
    for shown, rides in ((8, True), (9, False)):
        arena = Arena(PLAIN, A=UNSKILLED, H=HORSE).do(Mount("A", "H"), dice=[shown])
        assert bool(arena.world.mounts) == rides
        assert "A" not in menu.to_act(arena.world)
    for options in ({"start": False}, {"rulings": {"mounting_check": False}}):
        assert Arena(PLAIN, A=UNSKILLED, H=HORSE, **options).do(Mount("A", "H")).world.mounts


def test_a_learners_check_to_mount_counts_as_an_attempt():
    arena = Arena(PLAIN, A=UNSKILLED | {"learning": {"riding": 0}}, H=HORSE).do(Mount("A", "H"))
    assert str(arena.asked.dice) == "4d6"
    assert arena.roll(12)["A"].learning == {"riding": 1}


def test_a_mount_that_falls_while_the_dice_are_in_hand_is_not_mounted():
    arena = Arena(PLAIN, A=UNSKILLED, H=HORSE).do(Mount("A", "H"), SetHealth("H", 0), dice=[5])
    assert (arena.world.mounts, arena["A"].stance) == ({}, "standing")


def test_the_strength_that_a_mount_needs_is_a_ruling():
    assert Arena(PLAIN, H=HORSE | {"st": 19}).refused(Mount("A", "H")) == "no-mount"
    arena = Arena(PLAIN, H=HORSE | {"st": 19}, rulings={"mount_strength": 19})
    assert arena.do(Mount("A", "H")).world.mounts == {"A": "H"}


def test_another_characters_companion_needs_the_game_masters_leave():
    arena = Arena("C H A . . b", H=HORSE)
    assert arena.refused(Mount("C", "H")) == "not-own-mount"
    assert arena.do(Mount("C", "H", overrule=True)).world.mounts == {"C": "H"}


def test_dismounting_uses_up_the_turn_of_both():
    arena = mounted().do(Dismount("A"))
    assert (arena.world.mounts, arena.fight.side) == ({}, "foes")


def test_a_rider_cannot_kneel_and_lies_when_the_mount_falls():
    arena = mounted()
    assert arena.refused(GoDown("A", "kneeling")) == "riding"
    assert not [offer for offer in arena.tap("A") if isinstance(offer.command, GoDown)]
    assert arena.do(SetHealth("H", 0))["A"].stance == "lying"
    assert "A falls from the saddle" in arena.transcript()


def test_blows_hit_the_rider_and_force_both_back():
    arena = mounted("1 A H b", b={"weapon": "sword"}).rest()
    assert arena.refused(Attack("b", "H")) == "ridden"
    arena.do(Attack("b", "A"), dice=[10, 5]).do(ForceRetreat("b", "A", arena.marks["A"]))
    assert (arena.lost("A") > 0, arena.lost("H")) == (True, 0)
    assert arena["A"].at == arena["H"].at == arena.marks["A"]


def test_a_rider_flees_with_the_mount_and_surrenders_without_it():
    arena = mounted().do(Flee("A"))
    assert (arena["H"].at, arena.fight, arena.world.mounts) == (None, None, {"A": "H"})
    arena = mounted().do(Surrender("A"))
    assert (arena.world.mounts, menu.to_act(arena.world)) == ({}, ["H"])


def test_a_flying_mount_carries_its_rider_over_figures():
    arena = mounted("A H C 1 . . b", horse={"flies": True})
    assert arena.do(Run("A", path=arena.line("A", 2)))["A"].at == arena.marks["1"]


def test_a_companion_keeps_its_rider_through_a_change_of_side_or_master():
    arena = mounted("C A H . . b", start=False).do(SetMaster("H", "C"))
    assert arena.world.mounts == {"A": "H"}
    assert arena.do(SetMaster("H", "A"), ChangeSide("A", side="foes")).world.mounts == {"A": "H"}


def test_a_horse_from_a_character_file_carries():
    tables = tables_with()
    hero = evolve(Arena(PLAIN)["A"], species="human")
    text = write_character(hero, tables, [creature_named(tables, "horse")])
    _hero, (horse, _picture) = read_figures(tomllib.loads(text), tables, "hero.toml")
    assert horse.carries(tables)

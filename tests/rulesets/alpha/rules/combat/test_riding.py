from tests.rulesets.alpha.arena import Arena
from tischrunde.dice import parse
from tischrunde.i18n import Name
from tischrunde.rulesets.alpha.rules.combat.moving import Leave, Move
from tischrunde.rulesets.alpha.rules.combat.parrying import Parry
from tischrunde.rulesets.alpha.rules.combat.riding import Dismount, Mount
from tischrunde.rulesets.alpha.rules.figure import NaturalAttack
from tischrunde.rulesets.alpha.rules.offers import menu
from tischrunde.tabletop.map.riding import SetMount

HORSE = {
    "creature": True,
    "might": 18,
    "weapon": None,
    "natural_movement": 16,
    "natural_attack": NaturalAttack(Name("Hufe", "Hooves"), parse("1d6")),
}
PLAIN = "A H " + ". " * 20 + "b"


def mounted(drawing=PLAIN):
    return Arena(drawing, H=HORSE).do(SetMount("A", "H"))


def test_a_rider_has_the_mounts_movement():
    arena = mounted().until("move", "A")
    assert max(at.column for at in menu.reach(arena.world, "A")) == 1 + 16
    assert arena.refused(Move("A", path=arena.line("A", 17))) == "too-far"
    arena.do(Move("A", path=arena.line("A", 16)))
    assert arena["H"].at == arena["A"].at


def test_mounting_takes_the_action_and_is_proposed_only_for_a_tap_on_the_mount():
    arena = Arena("A . . H C . . . . b", H=HORSE).until("move", "A")
    assert not isinstance(arena.tap("A")[0].command, Mount)
    proposal = arena.tap("A", "H")[0].command
    assert proposal == Mount("A", "H", path=arena.line("A", 2))
    assert "A" in arena.do(proposal).fight.spent
    assert (arena.waiting, arena.refused(Parry("H"))) == ("C", "ridden")


def test_the_might_that_a_mount_needs_is_a_ruling():
    weak = HORSE | {"might": 16}
    assert Arena(PLAIN, H=weak).until("move", "A").refused(Mount("A", "H")) == "no-mount"
    arena = Arena(PLAIN, H=weak, rulings={"mount_might": 16}).until("move", "A")
    assert arena.do(Mount("A", "H")).world.mounts == {"A": "H"}


def test_dismounting_uses_up_the_round_of_both_also_in_the_melee():
    arena = mounted("A H b C").until("melee", "A").do(Dismount("A"))
    assert (arena.world.mounts, arena.fight.spent) == ({}, {"A", "H"})


def test_a_rider_leaves_the_map_with_the_mount():
    arena = mounted().until("move", "A").do(Leave("A"))
    assert (arena["H"].at, arena.fight) == (None, None)

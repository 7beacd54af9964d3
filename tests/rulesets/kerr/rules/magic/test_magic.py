"""Field magic: gathering, overloading, backlash, the schools and the text's two spells."""

from fractions import Fraction

import pytest

from tests.arena import EAST, WEST
from tests.rulesets.kerr.arena import Arena
from tischrunde.dice import Dice
from tischrunde.engine import FOES, Viewer, evolve
from tischrunde.i18n import ENGLISH
from tischrunde.rulesets.kerr.rules.combat.actions import Run, StandBy
from tischrunde.rulesets.kerr.rules.combat.dodging import Dodge
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.turn import EndFight
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.rules.magic.effects import Sensed, ThingWorked
from tischrunde.rulesets.kerr.rules.magic.gathering import Gather
from tischrunde.rulesets.kerr.rules.magic.settings import ChooseForm, GrantMagic, SetAmbience
from tischrunde.rulesets.kerr.rules.magic.spellbook import known_spells
from tischrunde.rulesets.kerr.rules.world import World
from tischrunde.rulesets.kerr.tables import load_tables
from tischrunde.tabletop.figures.absence import SitOut
from tischrunde.tabletop.figures.roster import SetHealth

APART = "M . . . b"
FOES_FIRST = {FOES: [6]}


def mage(charges=0, **values):
    return {"skills": ("gather_energy",), "charges": charges, "gatherings": charges} | values


def ball(target="b", **more):
    return Cast("M", "energy_ball", target, **more)


def test_one_turn_gathers_against_iq_and_the_next_releases_against_dx():
    arena = Arena(APART, M=mage(iq=10, dx=12)).do(Gather("M"), dice=[10])
    assert arena["M"].charges == 1
    arena.rest().do(ball(), dice=[12, 4])
    assert (arena.lost("b"), arena["M"].charges, arena.lost("M")) == (4, 0, 0)


def test_the_skill_makes_the_mage_and_brings_both_spells():
    arena = Arena(APART, M=mage(skills=()), b=mage())
    assert arena.refused(Gather("M")) == "no-field-mage"
    known = [spell.key for spell in known_spells(arena.world.tables, arena["b"])]
    assert known == ["energy_ball", "sense_movement"]


def test_the_game_master_grants_other_spells():
    arena = Arena(APART, M=mage(1))
    assert arena.refused(Cast("M", "light")) == "unknown-spell"
    assert arena.refused(GrantMagic("M", "pink")) == "unknown-key"
    arena.do(GrantMagic("M", "grey", ("light",)), Cast("M", "light"))
    assert arena["M"].school == "grey"
    assert "A cold light" in arena.transcript()


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (ball(None), "no-target"),
        (ball("M"), "friend"),
        (ball("x"), "target-gone"),
        (Cast("M", "sense_movement", "b"), "no-target"),
        (Cast("M", "nonsense"), "unknown-key"),
    ],
)
def test_a_bad_release_is_refused(command, code):
    assert Arena(APART, M=mage(1)).refused(command) == code


def test_there_is_no_release_without_energy():
    assert Arena(APART, M=mage()).refused(ball()) == "no-energy"


def test_both_allow_two_hexes_of_movement():
    arena = Arena("M . . . . . . b", M=mage(1))
    assert arena.refused(Gather("M", path=arena.line("M", 3))) == "too-far"
    assert arena.refused(ball(path=arena.line("M", 3))) == "too-far"
    assert ball(path=arena.line("M", 2)).refusal(arena.world) is None
    assert arena.do(Gather("M", path=arena.line("M", 2)), dice=[9])["M"].charges == 2


def test_in_contact_there_is_only_the_last_shot():
    arena = Arena("M . . b", M=mage(1), initiative=FOES_FIRST)
    arena.do(Run("b", path=arena.line("b", 2, WEST)))
    assert arena.refused(Gather("M")) == "in-contact"
    assert arena.refused(Cast("M", "sense_movement")) == "in-contact"
    assert arena.do(ball(), dice=[10, 3]).lost("b") == 3
    assert Arena("M b", M=mage(1)).refused(ball()) == "no-last-shot"


def test_a_mage_cannot_walk_into_contact_to_gather():
    arena = Arena("M 1 b", M=mage())
    assert arena.refused(Gather("M", path=arena.path("1"))) == "in-contact"


def test_a_lying_mage_can_cast():
    assert Arena(APART, M=mage(1, stance="lying")).do(ball(), dice=[10, 3]).lost("b") == 3


@pytest.mark.parametrize(
    ("before", "shown", "after"), [(0, 5, 1), (0, 4, 2), (0, 3, 3), (1, 10, 2), (2, 3, 3)]
)
def test_a_success_adds_one_charge_and_criticals_more_up_to_three(before, shown, after):
    assert Arena(APART, M=mage(before)).do(Gather("M"), dice=[shown])["M"].charges == after


def test_three_charges_are_the_most():
    assert Arena(APART, M=mage(3)).refused(Gather("M")) == "fully-charged"


@pytest.mark.parametrize(("charges", "shown", "lost"), [(2, 10, 6), (3, 10, 10), (3, 4, 22)])
def test_charges_and_criticals_multiply_before_protection(charges, shown, lost):
    arena = Arena(APART, M=mage(charges), b={"st": 40, "armour": "leather"})
    assert arena.do(ball(), dice=[shown, 4]).lost("b") == lost


@pytest.mark.parametrize("shown", [13, 17, 18])
def test_a_failed_release_spends_the_charges_and_only_misses(shown):
    arena = Arena(APART, M=mage(2, weapon="knife")).do(ball(), dice=[shown])
    assert (arena["M"].charges, arena["M"].weapon, arena.lost("b")) == (0, "knife", 0)


@pytest.mark.parametrize("other", [StandBy("M"), Dodge("M")])
def test_any_other_action_lets_the_energy_fade(other):
    assert Arena(APART, M=mage(2)).do(other)["M"].charges == 0


def test_backlash_is_rolled_for_each_neighbour_and_spares_the_mage():
    arena = Arena("A M C D . b", M=mage(1), C={"armour": "leather"})
    arena.do(Gather("M"), dice=[11])
    assert arena.asked.dice == Dice.of(2, 6)
    arena.roll(7, 5)
    assert [arena.lost(letter) for letter in "AMCDb"] == [7, 0, 3, 0, 0]
    assert (arena["M"].charges, arena["M"].gatherings) == (0, 0)


@pytest.mark.parametrize(
    ("switch", "gatherings", "dice"),
    [
        ("any_failure", 0, 1),
        ("any_failure", 2, 3),
        ("overload_only", 1, 1),
        ("overload_only", 2, 2),
    ],
)
def test_backlash_has_a_die_for_each_turn_of_gathering(switch, gatherings, dice):
    arena = Arena("A M . b", M=mage(gatherings), rulings={"backlash": switch})
    assert arena.do(Gather("M"), dice=[11]).asked.dice == Dice.of(dice, 6)


def test_with_overload_only_a_first_failure_does_no_harm():
    arena = Arena("A M . b", M=mage(), rulings={"backlash": "overload_only"})
    assert Gather("M").offer(arena.world).endangered == ()
    assert not arena.do(Gather("M"), dice=[11]).pending


def test_backlash_counts_turns_and_not_charges():
    arena = Arena("A M . b", M=mage(2, gatherings=1))
    assert arena.do(Gather("M"), dice=[11]).asked.dice == Dice.of(2, 6)


def test_the_mage_is_not_asked_for_the_dice_against_someone_hidden():
    arena = Arena("c M . b", M=mage(), c={"hidden": True}).do(Gather("M"), dice=[11])
    assert arena.asked.by == ("c",)


def test_the_offer_to_overload_shows_the_risk_and_who_stands_in_it():
    arena = Arena("A M . C . b", M=mage(1))
    offer = Gather("M").offer(arena.world)
    assert (ENGLISH(offer.label), offer.chance) == ("Overload (risk: 2d6 to A)", Fraction(1, 2))
    assert "2d6 damage to A" in ENGLISH(offer.detail)
    assert offer.endangered == (arena["A"].at,)
    assert Gather("M", path=arena.line("M", 1)).offer(arena.world).endangered == (arena["C"].at,)


@pytest.mark.parametrize(
    ("school", "needed"),
    [
        (None, [10, 10, 10, 10]),
        ("white", [10, 10, 10, 10]),
        ("grey", [13, 7, 7, 7]),
        ("green", [7, 13, 7, 7]),
        ("black", [7, 7, 13, 7]),
    ],
)
def test_the_ambience_changes_iq_for_gathering_only(school, needed):
    arena, found = Arena(APART, M=mage(1, school=school)), []
    for ambience in ("mountains", "woods", "undead", None):
        arena.do(SetAmbience(ambience))
        found.append(Gather("M").plan(arena.world).aptitude.value)
        assert Cast("M", "sense_movement").offer(arena.world).chance == Fraction(1, 2)
    assert found == needed


@pytest.mark.parametrize(
    ("school", "material", "lost"),
    [
        ("white", "stone", 8),
        ("grey", "stone", 14),
        ("grey", "metal", 14),
        ("grey", "organic", 2),
        ("green", "organic", 14),
        ("green", "metal", 2),
        ("black", "organic", 8),
    ],
)
def test_the_material_is_added_to_the_die_before_multiplying(school, material, lost):
    arena = Arena(APART, M=mage(2, school=school), b={"material": material})
    assert arena.do(ball(), dice=[10, 4]).lost("b") == lost


def test_the_material_is_the_bodys_and_not_the_armours():
    arena = Arena(APART, M=mage(1, school="grey"), b={"armour": "plate"})
    assert ball().plan(arena.world).blow.dice == Dice.of(1, 6, -3)


def test_black_magic_is_marked_as_provisional():
    assert load_tables().reason("schools.black.ambiences").en.startswith("Provisional")


def test_the_switch_sets_the_energy_balls_damage():
    arena = Arena(APART, M=mage(1), rulings={"energy_ball_damage": Dice.of(2, 8)})
    assert arena.do(ball(), dice=[10, 15]).lost("b") == 15


def test_the_energy_ball_is_a_missile():
    far = Arena("M . . . . b", M=mage(1))
    assert ball().plan(far.world).aptitude.value == 11
    assert Arena("M . # . b", M=mage(1)).refused(ball()) == "no-sight"
    past = Arena("M . A . b", M=mage(2)).do(ball(), StandBy("A"), dice=[13, 3])
    assert (past.lost("A"), past.lost("b"), past["M"].charges) == (6, 0, 0)
    dodged = Arena(APART, M=mage(1), b={"dodge": "always"}).do(ball())
    assert dodged.asked.dice == Dice.of(4, 6)


def test_the_form_is_chosen_once_and_told_in_the_log():
    arena = Arena(APART, M=mage(1)).do(ChooseForm("M", " Blue sparks "))
    assert arena.refused(ChooseForm("M", "Frost")) == "form-chosen"
    assert arena.refused(ChooseForm("M", " ", overrule=True)) == "bad-form"
    assert "Blue sparks" in arena.do(ball(), dice=[10, 4]).transcript()


@pytest.mark.parametrize(("charges", "found"), [(1, (WEST,)), (2, (EAST, WEST))])
def test_sensing_tells_the_mage_alone_where_something_moved(charges, found):
    drawing = "c . . . . M . d . . . . . . . . . . b"
    arena = Arena(drawing, M=mage(charges), c={"hidden": True}, initiative=FOES_FIRST)
    arena.do(Run("c", path=arena.line("c", 1)), Run("b", path=arena.line("b", 1, WEST))).rest()
    (sensed,) = arena.do(Cast("M", "sense_movement"), dice=[10]).happened(Sensed)
    assert sensed.directions == found
    assert sensed.audience(arena.world) == ("M",)
    assert "west" in arena.transcript(Viewer(figures=frozenset("M")))


def test_sensing_names_directions_as_a_map_with_flat_tops_is_seen():
    arena = Arena("M . . . . b", M=mage(1), initiative=FOES_FIRST)
    arena.runner.world = arena.world.with_scene(evolve(arena.world.scene, flat_topped=True))
    arena.do(Run("b", path=arena.line("b", 1, WEST))).do(Cast("M", "sense_movement"), dice=[10])
    assert "Movement: south" in arena.transcript()


def test_sensing_reaches_back_one_turn_and_no_further():
    def sensed_after(turns):
        arena = Arena("M . . . . b", M=mage()).do(Gather("M"), dice=[10])
        arena.do(Run("b", path=arena.line("b", 1, WEST)))
        for _ in range(turns - 1):
            arena.do(Gather("M"), dice=[10]).rest()
        return arena.do(Cast("M", "sense_movement"), dice=[10]).happened(Sensed)[0].directions

    assert (sensed_after(1), sensed_after(2)) == ((EAST,), ())


def without_a_map(**figures):
    arena = Arena("M A C b", start=False, **figures)
    world = arena.world
    away = {key: evolve(f, at=None, scene=None) for key, f in world.figures.items()}
    arena.runner.world = World(tables=world.tables, sides=world.sides, figures=away)
    return arena


def test_outside_a_fight_the_same_rolls_need_no_turns_and_no_map():
    arena = without_a_map(M=mage()).do(Gather("M"), dice=[10]).do(Gather("M"), dice=[10])
    assert arena.do(ball(), dice=[12, 4]).lost("b") == 8


def test_outside_a_fight_a_ball_flies_over_the_map_as_in_one():
    arena = Arena("M . . . . b", start=False, M=mage(1))
    assert arena.do(ball(), dice=[11, 4]).lost("b") == 4


def test_a_grey_mage_works_a_thing_of_stone():
    arena = without_a_map(M=mage(2, school="grey")).do(ball(None, material="stone"), dice=[10, 4])
    assert arena.happened(ThingWorked)[0].force == 14


def test_outside_a_fight_the_game_master_names_who_is_near():
    arena = without_a_map(M=mage()).do(Gather("M"), dice=[11])
    assert (arena.asked.by, arena.asked.options) == ((), ("done", "A", "C", "b"))
    arena.choose("C").choose("done", dice=[5])
    assert [arena.lost(letter) for letter in "MACb"] == [0, 0, 5, 0]


def test_outside_a_fight_the_game_master_tells_what_is_sensed():
    arena = without_a_map(M=mage(2)).do(Cast("M", "sense_movement"), dice=[10])
    assert arena.asked.by == ()
    assert "20 hexes" in ENGLISH(arena.asked.prompt(arena.world).title)
    assert arena.choose(str(WEST)).choose("done").happened(Sensed)[0].directions == (WEST,)


def test_the_proposal_is_to_gather_and_then_to_throw_with_overloading_next():
    arena = Arena(APART, M=mage())
    assert arena.tap("M")[0].command == Gather("M")
    throw, overload = arena.do(Gather("M"), dice=[10]).rest().tap("M")[:2]
    assert (throw.command, overload.command, overload.minor) == (ball(), Gather("M"), False)


def test_the_proposal_steps_away_from_friends_to_gather():
    offer = Arena("A M . . . . b", M=mage()).tap("M")[0]
    assert (offer.command.kind, len(offer.path), offer.endangered) == ("gather", 1, ())


@pytest.mark.parametrize(("secret", "damage"), [(False, "damage 1d6+3"), (True, "damage 1d6")])
def test_a_preview_does_not_guess_a_secret_material(secret, damage):
    arena = Arena(APART, M=mage(1, school="grey"), b={"material": "stone", "secret": secret})
    view = arena.world.seen_by(Viewer(figures=frozenset("M")))
    assert damage in ENGLISH(ball().offer(view).detail).split(" · ")


def test_the_energy_of_a_mage_who_is_knocked_out_fades():
    arena = Arena("M b . A", M=mage(2, st=3), initiative=FOES_FIRST)
    arena.do(Attack("b", "M")).choose("stand", dice=[9, 6])
    assert (arena["M"].health, arena["M"].charges, arena["M"].gatherings) == (0, 0, 0)
    assert "The energy of M fades" in arena.transcript()


@pytest.mark.parametrize("fighting", [True, False])
def test_it_fades_too_if_the_game_master_fells_and_heals_her(fighting):
    arena = Arena("M A . . b", M=mage(2), start=fighting)
    assert arena.do(SetHealth("M", 0), SetHealth("M", 5))["M"].charges == 0


def test_no_energy_outlasts_a_fight_off_the_map():
    assert Arena("M A . . b", M=mage(2)).do(SitOut("M"), EndFight())["M"].charges == 0


def test_in_english_only_the_attack_is_called_a_charge():
    arena = Arena(APART, M=mage()).do(Gather("M"), dice=[4])
    assert "2 points of energy" in arena.transcript()
    assert "charge" not in arena.transcript()

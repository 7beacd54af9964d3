"""A trap stops a walk, and the game master says what comes of it."""

import pytest

from tests.tabletop.exploring.delve import NOT_SAVED, SAVE, SAVED, Delve, named
from tests.tabletop.objects.vault import KerrVault
from tischrunde.campaign import Campaign
from tischrunde.campaign.storage.store import Store
from tischrunde.engine import Condition
from tischrunde.engine.objects import Trap
from tischrunde.i18n import Refusal
from tischrunde.rulebook.tables.changes import Change
from tischrunde.rulesets.kerr.rules.combat.melee import Attack, Disengage
from tischrunde.rulesets.kerr.rules.combat.retreats import ForceRetreat
from tischrunde.tabletop.checks.kinds import kinds_of_check
from tischrunde.tabletop.exploring.following import Follow
from tischrunde.tabletop.exploring.traps import LetPass
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.objects.arming import WorkTrap
from tischrunde.tabletop.objects.building import RemoveObject

POISON = Condition(named("Poisoned"), -2)
HALL = """
    . . . . .
     A 1 2 3 .
    """


def sprung(table, **fields):
    trap = table.put(Trap, "1", name=named("Spears"), **fields)
    table.walk("A", "2").do("spring-trap", "A", trap)
    return trap


def test_a_hidden_trap_stops_a_walk_and_only_the_game_master_learns_why(delve):
    table, twin = delve("A 1 2 3"), delve("A 1 2 3")
    trap = table.put(Trap, "2", name=named("Spears"), damage="1d6")
    table.walk("A", "3")
    twin.walk("A", "2")
    assert [(i.kind, i.figure, i.object) for i in table.world.incidents] == [("trap", "A", trap)]
    assert table.view("A") == twin.view("A")
    assert table.log("A") == twin.log("A")
    assert table.campaign.waiting_for(table.seats["A"]) == []


def test_a_trap_that_is_let_pass_stays_hidden_and_lets_the_figure_walk_on(delve):
    table = delve("A 1 2")
    trap = table.put(Trap, "1", damage="1d6")
    before = table.walk("A", "2").log("A")
    assert table.do(LetPass("A", trap)).log("A") == before
    assert table.object(trap).hidden
    assert table.refused("spring-trap", "A", trap) == "decided"
    assert table.walk("A", "2").where("A") == "2"


def test_walking_on_or_taking_the_move_back_does_not_escape_it(delve):
    table = delve("A 1 2")
    trap = table.put(Trap, "1", damage="3")
    table.walk("A", "2")
    with pytest.raises(Refusal):
        table.campaign.corrections.take_back(table.seats["A"], table.campaign.history.head.id)
    assert table.walk("A", "2").do("spring-trap", "A", trap).lost("A") == 3


def test_a_sprung_trap_hurts_is_shown_and_is_spent(delve):
    table = delve("A 1 2")
    trap = sprung(table, damage="1d6+1", condition=POISON)
    assert table.roll(4).lost("A") == 5
    assert table["A"].conditions == (POISON,)
    assert "A sets off a trap | Spears" in table.log("A")
    assert not table.view("A").scene.fixtures[trap].armed
    assert table.walk("A", "2").walk("A", "A").where("A") == "A"


@pytest.mark.parametrize(
    ("saves", "halves", "loss"), [(False, False, 6), (True, False, 0), (True, True, 3)]
)
def test_a_save_avoids_the_condition_and_all_or_half_of_the_damage(delve, saves, halves, loss):
    table = delve("A 1 2")
    sprung(table, damage="6", condition=POISON, save=SAVE[table.rules], halves=halves)
    assert table.campaign.asked(table.seats["A"])[0].own
    assert table.roll((SAVED if saves else NOT_SAVED)[table.rules]).lost("A") == loss
    assert bool(table["A"].conditions) != saves


def test_a_partial_save_under_alpha_halves_it():
    table = Delve("alpha", "A 1 2")
    sprung(table, damage="6", save="mundane")
    assert table.roll(1).lost("A") == 3


@pytest.mark.parametrize(("armour", "loss"), [(False, 6), (True, 4)])
def test_armour_protects_only_where_the_trap_says_so(armour, loss):
    table = Delve("kerr", "A 1 2", A={"armour": "leather"})
    sprung(table, damage="6", armour=armour)
    assert table.lost("A") == loss


def test_it_stops_a_walk_in_a_fight(delve):
    table = delve("A 1 2 3 . . . . . . . . . . . . . . . . . . . . c")
    trap = table.put(Trap, "2", damage="2")
    assert table.start_fight().walk("A", "3").where("A") == "2"
    assert table.do("spring-trap", "A", trap).lost("A") == 2


def test_it_stops_a_follower_and_those_behind(delve):
    table = delve("C B 1 A 2 3 4").do(Follow("B", "A")).do(Follow("C", "A"))
    table.put(Trap, "1")
    assert table.walk("A", "4").where("ABC") == "41B"
    assert [incident.figure for incident in table.world.incidents] == ["B"]


def test_followers_stop_behind_a_leader_whom_it_stops(delve):
    table = delve("B A 1 2 3").do(Follow("B", "A"))
    table.put(Trap, "2")
    assert table.walk("A", "3").where("AB") == "21"


def test_those_who_live_there_know_the_hidden_ones(delve):
    table = delve("A . 2 1 c")
    table.put(Trap, "1")
    assert table.walk("c", "2").where("c") == "2"


def test_a_flyer_passes_over_it():
    table = Delve("kerr", "A 1 2", A={"flies": True})
    table.put(Trap, "1")
    assert table.walk("A", "2").where("A") == "2"


def test_a_path_goes_round_a_found_trap_but_never_shows_a_hidden_one(delve):
    table = delve(HALL)
    trap = table.put(Trap, "2")
    assert table.marks["2"] in table.offers("A", "3")[0].path
    table.do(WorkTrap(trap, "reveal"))
    assert table.marks["2"] not in table.offers("A", "3")[0].path
    assert table.walk("A", "3").where("A") == "3"


def test_where_no_way_leads_round_the_offer_warns_and_the_walk_stops(delve):
    table = delve("A 1 2")
    table.put(Trap, "1", hidden=False)
    offer = table.offers("A", "2")[0]
    assert offer.warns
    assert not offer.refusal
    assert table.walk("A", "2").where("A") == "1"


@pytest.mark.parametrize("works", [True, False])
def test_disarming_makes_a_trap_harmless_or_touches_it(delve, works):
    table = delve("A 1 2 3")
    trap = table.put(Trap, "3", hidden=False)
    table.tap("A", "3", trap).roll_to(succeed=works)
    assert table.where("A") == "2"
    assert table.object(trap).armed != works
    assert bool(table.world.incidents) != works


def test_a_hidden_trap_is_refused_like_one_that_is_not_there(delve):
    table = delve("A 1")
    trap = table.put(Trap, "1")
    assert {table.refused("disarm-trap", "A", key, by="A") for key in (trap, "none")} == {
        "no-such-object"
    }


@pytest.mark.parametrize("ending", [RemoveObject, lambda trap: WorkTrap(trap, "disarm")])
def test_the_question_goes_with_the_trap(delve, ending):
    table = delve("A 1")
    trap = table.put(Trap, "1")
    assert table.walk("A", "1").world.incidents
    assert not table.do(ending(trap)).world.incidents


@pytest.mark.parametrize("rules", SAVE)
def test_the_question_and_the_save_outlast_a_restart(rules, tmp_path):
    def restart():
        table.campaign.store.close()
        table.campaign = Campaign(Store(tmp_path / "delve"))

    table = Delve(rules, "A 1 2", tmp_path / "delve")
    trap = table.put(Trap, "1", damage="4", save=SAVE[rules])
    table.walk("A", "2")
    restart()
    table.do("spring-trap", "A", trap)
    restart()
    assert table.roll(NOT_SAVED[rules]).lost("A") == 4
    table.campaign.store.close()


def test_a_trap_whose_save_house_rules_have_retired_strikes_without_one(delve):
    table = delve("A 1 2")
    skill = next(k.key for k in kinds_of_check(table.world) if k.key.startswith("skills."))
    trap = table.put(Trap, "1", damage="1d3", save=skill)
    table.do(ChangeRules((Change(f"{skill}.retired", False, True),)))
    table.walk("A", "2").do("spring-trap", "A", trap).roll(2)
    assert table.lost("A") == 2


@pytest.mark.parametrize("flies", [False, True])
@pytest.mark.parametrize("how", ["forced back", "following up", "breaking contact"])
def test_a_flyer_passes_over_it_also_in_close_combat(how, flies):
    values = {"weapon": "sword", "flies": flies}
    arena = KerrVault("1 A b 2", A=values, b=values, start=True)
    mark = {"forced back": "2", "following up": "b", "breaking contact": "1"}[how]
    arena.put(Trap(id="pit", at=arena.marks[mark], hidden=False))
    if how == "breaking contact":
        arena.do(Disengage("A", path=arena.path("1")))
    else:
        arena.do(Attack("A", "b"), dice=[10, 2]).rest()
        arena.do(ForceRetreat("A", "b", arena.marks["2"], follow=True))
    assert len(arena.world.incidents) == (0 if flies else 1)

"""Effects and what sets them off, where two rules or two features meet."""

import pytest

from tests.arena import EAST
from tests.rulesets.alpha.arena import MAGE, cast
from tests.rulesets.alpha.arena import Arena as AlphaArena
from tests.rulesets.kerr.arena import Arena
from tests.rulesets.mechanisms.support import NO_RETREATS, conditions_of, next_turn, offer_named
from tischrunde.dice import Dice
from tischrunde.engine import Condition, Viewer
from tischrunde.i18n import ENGLISH, Name
from tischrunde.rulesets.alpha.rules.world import Phase
from tischrunde.rulesets.kerr.rules.character.healing import PassTime
from tischrunde.rulesets.kerr.rules.combat.actions import Run
from tischrunde.rulesets.kerr.rules.combat.manoeuvres import DoManoeuvre
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.turn import EndFight
from tischrunde.rulesets.kerr.rules.improvising import Harm
from tischrunde.rulesets.kerr.rules.magic.casting import Cast
from tischrunde.rulesets.kerr.web.sheet.entries import sections
from tischrunde.tabletop.figures.conditions import SetCondition
from tischrunde.tabletop.mechanisms.events import ChainStopped, TraitSetOff

SWORD = {"weapon": "sword"}
PLAYER = Viewer(figures=frozenset("A"))
THORNS = """
[traits.Thorns]
when = "wounded"
effects = [{ kind = "damage", dice = "1", on = "other" }]
"""
BURNING = """
[traits.Flames]
when = "turn"
effects = [{ kind = "damage", dice = "1" }]
[conditions.Burning]
traits = ["Flames"]
check = "dx"
"""


def arena(house, drawing="A b", **more):
    return Arena(drawing, house=house, rulings=NO_RETREATS, **more)


def under(name):
    return Condition(Name(name, name))


def test_traits_that_set_each_other_off_stop_after_three():
    thorny = {"traits": ("thorns",)}
    table = arena(THORNS, A=SWORD | thorny, b=thorny).do(Attack("A", "b"), dice=[10, 4])
    assert (len(table.happened(TraitSetOff)), len(table.happened(ChainStopped))) == (3, 1)
    assert (table.lost("A"), table.lost("b")) == (2, 5)


def test_a_blow_that_armour_stops_is_a_hit_but_no_wound():
    house = THORNS + '[traits.Ring]\nwhen = "hitting"\neffects = [{ kind = "text", text = "Ting" }]'
    figures = {"A": SWORD | {"traits": ("ring",)}, "b": {"traits": ("thorns",), "armour": "plate"}}
    table = arena(house, **figures).do(Attack("A", "b"), dice=[10, 2])
    assert [event.name.en for event in table.happened(TraitSetOff)] == ["Ring"]


def test_the_game_masters_harm_is_a_wound_but_no_attack():
    house = """
    [traits.Any]
    when = "wounded"
    effects = [{ kind = "condition" }]
    [traits.Struck]
    when = "wounded"
    only = { manner = "melee" }
    effects = [{ kind = "condition" }]
    """
    table = arena(house, b={"traits": ("any", "struck")}).do(Harm(("b",), Dice.parse("2")))
    assert conditions_of(table["b"]) == ["Any"]


def test_a_trait_from_two_sources_counts_once_and_a_packed_weapons_not_at_all():
    house = """
    [traits.Keen]
    when = "attacking"
    effects = [{ kind = "modifier", modifier = 1 }]
    [weapons.sword]
    traits = ["Keen"]
    """

    def needs(**own):
        return Attack("A", "b").plan(arena(house, A=own).world).aptitude.value

    assert needs(weapon="sword", traits=("keen",)) == 13
    assert needs(weapon="axe", items={"sword": 1}) == 12


def test_a_retired_rule_for_all_is_off_and_whoever_lists_it_keeps_it():
    house = THORNS + "everyone = true\nretired = true"
    assert arena(house, A=SWORD).do(Attack("A", "b"), dice=[10, 4]).lost("A") == 0
    table = arena(house, A=SWORD, b={"traits": ("thorns",)})
    assert table.do(Attack("A", "b"), dice=[10, 4]).lost("A") == 1


def test_a_secret_figures_traits_have_no_names_for_players():
    table = arena(THORNS, A=SWORD, b={"traits": ("thorns",), "secret": True})
    table.do(Attack("A", "b"), dice=[10, 4])
    assert "Thorns takes effect on A" in table.transcript()
    assert "Thorns" not in table.transcript(PLAYER)


def test_a_secret_figures_condition_has_no_name_when_it_struggles():
    table = arena(BURNING, b={"secret": True}).do(SetCondition("b", under("Burning")))
    next_turn(table, [15])
    assert "Burning" in table.transcript()
    assert "Burning" not in table.transcript(PLAYER) and "Flames" not in table.transcript(PLAYER)


@pytest.mark.parametrize(("behind", "ends"), [(". 1", "1"), ("1 #", "1"), ("1 c", "1")])
def test_a_push_goes_as_far_as_the_way_is_free(behind, ends):
    house = '[manoeuvres.Shove]\nsuccess = [{ kind = "push", hexes = 2 }]'
    table = arena(house, f"A b {behind}").do(DoManoeuvre("A", "shove", "b"))
    assert table["b"].at == table.marks[ends]


def test_a_failure_can_fall_on_whoever_tried():
    house = """
    [manoeuvres.Kick]
    check = "dx"
    success = [{ kind = "knock_down" }]
    failure = [{ kind = "knock_down", on = "self" }]
    """
    table = arena(house).do(DoManoeuvre("A", "kick", "b"), dice=[13])
    assert (table["A"].stance, table["b"].stance) == ("lying", "standing")


def test_a_manoeuvre_whose_target_has_fallen_meanwhile_lapses():
    house = '[manoeuvres.Shove]\nsuccess = [{ kind = "push" }]'
    table = arena(house, "A b B . c", A=SWORD, b={"st": 1})
    table.do(DoManoeuvre("B", "shove", "b"), Harm(("b",), Dice.parse("5"))).rest()
    assert "The manoeuvre of B is no longer possible" in table.transcript()


def test_a_manoeuvre_on_a_friend_or_oneself_is_offered_where_they_are_tapped():
    house = f"""{BURNING}
    [manoeuvres.Smother]
    target = "friend"
    success = [{{ kind = "end_condition", condition = "Burning" }}]
    [manoeuvres.Roll]
    target = "self"
    move = "none"
    success = [{{ kind = "end_condition", condition = "Burning" }}]
    """
    table = arena(house, "A 1 B . . c").do(SetCondition("B", under("Burning")))
    smother = DoManoeuvre("A", "smother", "B", path=table.path("1"))
    assert smother in [offer.command for offer in table.tap("A", "B")]
    assert DoManoeuvre("B", "roll") in [offer.command for offer in table.tap("B")]
    assert table.refused(DoManoeuvre("A", "roll", path=table.path("1"))) == "too-far"
    assert table.do(smother).rest()["B"].conditions == ()


def test_no_manoeuvre_is_the_proposal():
    house = '[manoeuvres.Shout]\nreach = 20\nsuccess = [{ kind = "condition" }]'
    table = arena(house, "A" + " ." * 15 + " b")
    assert [type(offers[0].command) for offers in (table.tap("A"), table.tap("A", "b"))] == [
        Run
    ] * 2


def test_a_condition_with_only_a_check_goes_on_after_the_fight_until_that_succeeds():
    table = arena(BURNING).do(SetCondition("b", under("Burning")))
    table.do(EndFight(), dice=[15, 13, 12])
    assert (table.lost("b"), table["b"].conditions, table.pending) == (3, (), [])


def test_initiative_waits_for_the_dice_between_two_turns():
    table = next_turn(arena(BURNING).do(SetCondition("b", under("Burning"))))
    assert (table.fight.phase, table.asked.by) == ("initiative", ("b",))
    assert table.roll(15).fight.phase == "move"


def test_a_condition_in_game_time_outlasts_fights_and_ends_with_the_clock():
    house = """
    [traits.Weary]
    when = "always"
    effects = [{ kind = "movement", modifier = -9 }]
    [conditions.Fever]
    traits = ["Weary"]
    minutes = 90
    """
    table = arena(house, "A . . . b").do(SetCondition("A", under("Fever")))
    assert table.refused(Run("A", path=table.line("A", 2))) == "too-far"
    table.do(EndFight(), PassTime(60))
    assert [condition.minutes for condition in table["A"].conditions] == [30]
    assert table.do(PassTime(30))["A"].conditions == ()


def test_a_kerr_spell_has_the_same_effects_and_charges_multiply_its_push():
    house = f"""{BURNING}
    [spells.Blast]
    release = "at_once"
    target = "enemy"
    common = true
    effects = [
        {{ kind = "push", check = "st" }},
        {{ kind = "condition", condition = "Burning", check = "st" }},
    ]
    """
    mage = {"skills": ("gather_energy",), "charges": 2}
    table = arena(house, "A . b . 1", A=mage, b={"st": 10, "facing": EAST})
    table.do(Cast("A", "blast", "b"), dice=[11])
    assert (table["b"].at, conditions_of(table["b"])) == (table.marks["1"], ["Burning"])


def test_an_alpha_spell_meets_traits_and_a_save_of_either_kind():
    house = """
    [traits.Dry]
    when = "attacked"
    only = { manner = "spell" }
    effects = [{ kind = "damage_bonus", dice = "1d4" }, { kind = "damage_factor", percent = 150 }]
    [spells.Gust]
    target = "enemy"
    effects = [
        { kind = "damage", dice = "1d6" },
        { kind = "disarm", save = true, against = "mundane" },
    ]
    """
    table = AlphaArena("A . . b", house=house, A=MAGE, b={"traits": ("dry",)})
    table.do(cast("A", "gust", "b"))
    while table.fight.phase is not Phase.SPELLS:
        table.rest()
    table.roll(0, 3, 2)
    assert (table.lost("b"), table["b"].weapon) == (7, None)
    assert "Save against the mundane" in table.transcript()


def test_a_sheet_says_what_all_carried_traits_do_and_a_condition_for_how_long():
    house = THORNS + BURNING + '[weapons.axe]\ntraits = ["Thorns"]'
    table = arena(house, A=SWORD | {"items": {"axe": 1}})
    table.do(SetCondition("A", Condition(Name("Burning", "Burning"), turns=0)))
    sheet = {ENGLISH(s.title): s.entries for s in sections(table.world.tables, table["A"])}
    assert [ENGLISH(entry.name) for entry in sheet["Traits"]] == ["Thorns"]
    assert "loses 1 ST" in ENGLISH(sheet["Traits"][0].detail)
    assert ENGLISH(sheet["Right now"][0].detail).startswith(
        "until the present turn ends\xa0· It lasts"
    )


@pytest.mark.parametrize("kind", [Arena, AlphaArena])
def test_a_manoeuvres_line_names_the_traits_in_its_roll(kind):
    house = """
    [traits.Bold]
    everyone = true
    when = "attacking"
    effects = [{ kind = "modifier", modifier = 3 }]
    [manoeuvres.Whip]
    reach = 2
    check = "attack"
    modifier = -1
    success = [{ kind = "push" }]
    """
    table = kind("A . b .", house=house)
    table.do(offer_named(table.tap("A", "b"), "whip").command, dice=[12])
    assert all(part in table.transcript() for part in ("Bold +3", "Whip −1"))


@pytest.mark.parametrize("secret", ["nothing", "traits", "figure"])
def test_the_penalties_of_two_traits_add_up_also_without_their_names(secret):
    house = "".join(
        f'[traits.{name}]\nwhen = "hitting"\nsecret = {str(secret == "traits").lower()}\n'
        f'effects = [{{ kind = "modifier", modifier = {modifier}, turns = 2 }}]\n'
        for name, modifier in (("Frost", -1), ("Dread", -3))
    )
    bearer = SWORD | {"traits": ("frost", "dread"), "secret": secret == "figure"}
    table = arena(house, A=bearer).do(Attack("A", "b"), dice=[10, 4])
    assert [condition.modifier for condition in table["b"].conditions] == [-1, -3]
    assert ("Dread" in conditions_of(table["b"])) == (secret == "nothing")


@pytest.mark.parametrize(("weapon", "futile"), [("sword", False), (None, True)])
def test_an_offer_says_when_its_success_would_change_nothing(weapon, futile):
    house = '[manoeuvres.Wrest]\ncheck = "dx"\nsuccess = [{ kind = "disarm" }]'
    offer = offer_named(arena(house, b={"weapon": weapon}).tap("A", "b"), "wrest")
    assert ("would change nothing" in ENGLISH(offer.detail)) == futile


def test_a_condition_of_the_fallen_ends_without_running_its_course():
    table = arena(BURNING, A=SWORD, b={"st": 3}).do(SetCondition("b", under("Burning")))
    table.do(Attack("A", "b"), dice=[10, 9])
    assert (table.fight, table["b"].conditions) == (None, ())
    assert "runs its course" not in table.transcript()


def test_an_offer_for_a_contest_of_reflexes_names_the_own_die():
    house = '[manoeuvres.Jab]\nreach = 2\ncheck = "reflexes"\nagainst = "reflexes"\n'
    table = AlphaArena("A . b", house=house + 'success = [{ kind = "disarm" }]')
    offer = offer_named(table.until(Phase.MOVE, "A").tap("A", "b"), "jab")
    assert ENGLISH(offer.detail).startswith("1d8 · against the target’s Reflexes")


def test_a_trait_that_leaves_a_modifier_and_then_a_condition_leaves_both():
    house = """
    [traits.Sting]
    when = "hitting"
    effects = [{ kind = "modifier", modifier = -2 }, { kind = "condition" }]
    """
    table = arena(house, A=SWORD | {"traits": ("sting",)}).do(Attack("A", "b"), dice=[10, 1])
    assert table["b"].conditions == (Condition(Name("Sting", "Sting"), -2),)


def test_alpha_counts_what_is_left_of_a_condition_in_rounds():
    table = AlphaArena("A b").do(SetCondition("b", Condition(Name("Lame", "Lame"), turns=3)))
    assert "b: Lame | for 3 rounds" in table.transcript()

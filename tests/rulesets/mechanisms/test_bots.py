"""What bots make of traits and manoeuvres."""

import random

import pytest

from tests.rulesets.alpha import arena as alpha
from tests.rulesets.kerr import arena as kerr
from tests.rulesets.mechanisms.support import with_examples
from tischrunde.engine import FOES, PARTY, Aim, Condition, Viewer
from tischrunde.engine.bots import Temper, view_of_side
from tischrunde.i18n import Name
from tischrunde.lab.fights import fight
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.figures.conditions import SetCondition
from tischrunde.tabletop.mechanisms.effects import Cause
from tischrunde.tabletop.mechanisms.worth import LATER, Reckoner

ARENAS = {"kerr": kerr.Arena, "alpha": alpha.Arena}
both = pytest.mark.parametrize("rules", ARENAS)
CURSE = """
[traits.Weak]
when = "attacking"
effects = [{ kind = "damage_factor", percent = 0 }]
[conditions.Cursed]
traits = ["Weak"]
[manoeuvres.Curse]
success = [{ kind = "condition", condition = "Cursed" }]
"""
CURSED = {"conditions": (Condition(Name("Cursed", "Cursed")),)}


def arena(rules, drawing, *examples, house=None, **figures):
    """Everyone has a sword unless told otherwise."""
    armed = {
        key: {"weapon": "sword"} | figures.get(key, {}) for key in filter(str.isalpha, drawing)
    }
    return with_examples(ARENAS[rules], rules, *examples)(drawing, house=house, **armed)


def move_of(rules, table, letter="A", phase="melee", temper=Temper.BOLD):
    if rules == "alpha":
        table.until(phase, letter)
    view = view_of_side(table.world, table[letter].side)
    move = ruleset_named(rules).bot(temper).act(view, letter)
    assert move.refusal(table.world) is None
    return move


def hurting(dice, more=""):
    return f'[manoeuvres.Kick]\nsuccess = [{{ kind = "damage", dice = "{dice}" }}]\n{more}'


@both
@pytest.mark.parametrize(
    ("house", "tried"),
    [
        (hurting("3d6"), True),
        (hurting("1"), False),
        (hurting("3d6", 'check = "attack"\nmodifier = -20'), False),
        (hurting("3d6", "shield = true"), False),
        ('[manoeuvres.Shout]\nsuccess = [{ kind = "text", text = "Boo" }]', False),
    ],
    ids=["better", "weaker", "unlikely", "lacks a shield", "pointless"],
)
def test_a_manoeuvre_is_tried_if_its_chance_times_its_worth_beats_the_blow(rules, house, tried):
    move = move_of(rules, arena(rules, "A b", house=house))
    assert (move.kind == "manoeuvre") == tried
    assert move.target == "b"


@both
def test_the_plain_bot_only_strikes(rules):
    table = arena(rules, "A b", house=hurting("3d6"))
    assert move_of(rules, table, temper=Temper.PLAIN).kind in ("attack", "strike")


@both
def test_what_a_failure_costs_counts_against_it(rules):
    failure = 'check = "attack"\nfailure = [{ kind = "damage", dice = "20", on = "self" }]'
    assert move_of(rules, arena(rules, "A b", house=hurting("2d6", failure))).kind != "manoeuvre"


@both
def test_a_condition_is_brought_once(rules):
    assert move_of(rules, arena(rules, "A b", house=CURSE)).kind == "manoeuvre"
    assert move_of(rules, arena(rules, "A b", house=CURSE, b=CURSED)).kind != "manoeuvre"


def test_two_friends_do_not_declare_the_same_curse():
    table = arena("kerr", "A b C", house=CURSE)
    table.do(move_of("kerr", table))
    assert move_of("kerr", table, "C").kind == "attack"


def test_the_dying_are_struck_and_not_tripped():
    table = arena("kerr", "A b C\n D . .", "bash", b={"health": 1})
    assert move_of("kerr", table).kind == "attack"


@both
def test_a_friend_is_freed_from_a_bad_condition(rules):
    cure = '[manoeuvres.Cure]\ntarget = "friend"\n'
    cure += 'success = [{ kind = "end_condition", condition = "Cursed" }]'
    house = CURSE.replace("[manoeuvres.Curse]", "[manoeuvres.Curse]\nshield = true") + cure
    move = move_of(rules, arena(rules, "A C b", house=house, C=CURSED), phase="move")
    assert (move.kind, move.target) == ("manoeuvre", "C")


@both
def test_a_manoeuvre_with_reach_is_tried_from_afar(rules):
    table = arena(rules, "A . . . b", house=hurting("3d6", "reach = 5"))
    move = move_of(rules, table, phase="move")
    assert (move.kind, move.path) == ("manoeuvre", ())


@both
def test_a_pike_comes_no_nearer_than_it_must(rules):
    table = arena(rules, "A . 1 . b", "pike", A={"weapon": "pike"})
    move = move_of(rules, table, phase="move")
    assert (move.target, move.path[-1]) == ("b", table.marks["1"])


@both
def test_a_pike_strikes_past_a_friend(rules):
    move = move_of(rules, arena(rules, "A C b", "pike", A={"weapon": "pike"}))
    assert move.kind in ("attack", "strike") and move.target == "b"


def silver(rules, drawing, weapon, **figures):
    tables = with_examples(ARENAS[rules], rules, "silver").tables_with()
    blade, flesh = list(tables.weapons)[-1], list(tables.materials)[-1]
    own = {"weapon": weapon or blade, "items": {blade: 1}}
    beasts = {key: {"material": flesh, **values} for key, values in figures.items()}
    return arena(rules, drawing, "silver", A=own, **beasts), blade


@both
@pytest.mark.parametrize("beast", "bc")
def test_silver_goes_for_the_werebeast(rules, beast):
    assert move_of(rules, silver(rules, "b A c", None, **{beast: {}})[0]).target == beast


@both
def test_the_silver_blade_is_drawn_only_against_a_werebeast(rules):
    usual = {"kerr": "medium_sword", "alpha": "sword"}[rules]
    table, blade = silver(rules, "A b", usual, b={})
    assert move_of(rules, table).weapon == blade
    assert move_of(rules, silver(rules, "A b", usual)[0]).kind in ("attack", "strike")


def test_a_weapon_that_it_is_too_weak_for_does_not_stop_the_reckoning():
    table = arena("kerr", "A b", house=CURSE, b={"weapon": "hunting_bow", "st": 3})
    assert move_of("kerr", table).target == "b"


@pytest.mark.parametrize("temper", Temper)
def test_who_is_knocked_down_stands_up(temper):
    table = arena("kerr", "A b", "bash", A={"stance": "lying"})
    assert move_of("kerr", table, temper=temper).kind == "stand-up"


@both
@pytest.mark.parametrize("temper", [Temper.BOLD, Temper.PLAIN])
def test_who_is_disarmed_takes_a_weapon_in_hand(rules, temper):
    table = arena(rules, "A b", "disarm", A={"weapon": None, "items": {"sword": 1}})
    assert move_of(rules, table, temper=temper).weapon == "sword"


@both
@pytest.mark.parametrize("temper", Temper)
def test_who_is_held_stays(rules, temper):
    table = arena(rules, "A . . . b", "lasso")
    table.do(SetCondition("A", Condition(Name("Roped", "Roped"))))
    assert move_of(rules, table, phase="move", temper=temper).path == ()


def secret(effect, when="always"):
    return f'[traits.Xyzzy]\nunknown = true\nwhen = "{when}"\neffects = [{{ {effect} }}]'


@both
@pytest.mark.parametrize("effect", ['kind = "hold"', 'kind = "movement", modifier = -99'])
def test_a_secret_trait_that_hinders_is_felt_and_not_named(rules, effect):
    table = arena(rules, "A . . . b", house=secret(effect), A={"traits": ("xyzzy",)})
    assert move_of(rules, table, phase="move").path == ()
    view = table.world.seen_by(Viewer(figures=frozenset("A")))
    offers = [o for o in table.offers(view, "A", Aim(table["b"].at)) if not o.refusal]
    assert offers and not [offer for offer in offers if offer.command.refusal(table.world)]
    assert "xyzzy" not in repr(view).lower()
    assert not view.tables.is_listed(f"traits.{view.figures['A'].traits[0]}")


@both
def test_a_secret_reach_is_felt_by_its_bearer_alone(rules):
    house = secret('kind = "reach", hexes = 2', "attacking")
    table = arena(rules, "A C b", house=house, A={"traits": ("xyzzy",)})
    assert move_of(rules, table).target == "b"
    assert view_of_side(table.world, FOES).figures["A"].traits == ()


@both
def test_poison_is_worth_its_turns_of_damage_and_nothing_a_second_time(rules):
    table = arena(
        rules,
        "A b",
        "poison",
        b={"health": 99, "max_health": 99} if rules == "alpha" else {"st": 99},
    )
    poison = table.world.tables.conditions["vergiftet"]
    effect = table.world.tables.traits["giftig"].effects[0]
    sure = effect.model_copy(update={"save": False} if rules == "alpha" else {"check": None})
    cause = Cause(poison.name, "A", "b")
    reckoner = Reckoner(table.world, table["A"])
    lasts = 1 - reckoner.attack(table["b"]) / 99
    assert reckoner.effects([sure], cause) == pytest.approx(LATER * lasts * 3 * 2.5)
    table.do(SetCondition("b", Condition(poison.name)))
    assert Reckoner(table.world, table["A"]).effects([sure], cause) == 0


def test_a_kerr_mage_prefers_the_spell_whose_condition_does_most():
    spell = 'release = "iq"\ntarget = "enemy"\neffects = [{ kind = "condition", condition = "%s" }]'
    house = CURSE.partition("[manoeuvres")[0] + "[conditions.Blue]\n"
    house += f"[spells.Dye]\n{spell % 'Blue'}\n[spells.Hex]\n{spell % 'Cursed'}"
    mage = {"skills": ("gather_energy", "sword"), "spells": ("dye", "hex"), "charges": 1, "iq": 16}
    assert move_of("kerr", arena("kerr", "A . . b", house=house, A=mage)).spell == "hex"


def test_an_alpha_mage_prefers_the_spell_whose_condition_does_most():
    spell = 'range = 9\ntarget = "enemy"\neffects = [{ kind = "condition", condition = "%s" }]'
    house = CURSE.partition("[manoeuvres")[0] + "[conditions.Blue]\n"
    house += f"[spells.Dye]\n{spell % 'Blue'}\n[spells.Hex]\n{spell % 'Cursed'}"
    mage = alpha.MAGE | {"spells": ("dye", "hex")}
    table = arena("alpha", "A . . C b D", house=house, A=mage)
    assert move_of("alpha", table, phase="declare").declaration.spell == "hex"


def party_wins(rules, world, fights):
    ruleset = ruleset_named(rules)
    bots = dict.fromkeys((PARTY, FOES), ruleset.bot(Temper.BOLD))
    ends = (fight.play_fight(ruleset, world, bots, random.Random(n)) for n in range(fights))
    return sum(end.winner == PARTY for end in ends)


@both
def test_a_side_that_may_use_a_good_manoeuvre_wins_more(rules):
    house = CURSE + 'trait = "Witch"\n[traits.Witch]\nwhen = "always"\n'
    house += 'effects = [{ kind = "text", text = "Hat" }]'
    plain, witch = (
        arena(rules, "A b", house=house, A={"traits": traits}).world for traits in ((), ("witch",))
    )
    assert party_wins(rules, witch, 20) >= party_wins(rules, plain, 20) + 4


@both
def test_a_fight_that_healing_makes_endless_ends_at_the_limit(rules):
    house = '[traits.Mend]\neveryone = true\nwhen = "turn"\n'
    house += 'effects = [{ kind = "healing", dice = "99" }]'
    tough = {"health": 99, "max_health": 99} if rules == "alpha" else {"st": 99}
    world, ruleset = arena(rules, "A b", house=house, A=tough, b=tough).world, ruleset_named(rules)
    bots = dict.fromkeys((PARTY, FOES), ruleset.bot(Temper.BOLD))
    outcome = fight.play_fight(ruleset, world, bots, random.Random(1))
    assert (outcome.finished, outcome.turns) == (False, fight.MAX_TURNS)

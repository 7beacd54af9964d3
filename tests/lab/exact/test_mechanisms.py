"""Traits, conditions and manoeuvres in exact attacks, duels, rankings and "What it does"."""

import json
import tomllib
from decimal import Decimal
from fractions import Fraction

import pytest

from tests.rulesets.alpha import arena as alpha
from tests.rulesets.kerr import arena as kerr
from tests.rulesets.mechanisms.support import after, chances_of, loss_of, mean
from tischrunde.cli import run
from tischrunde.engine import evolve
from tischrunde.i18n import ENGLISH, GERMAN, Percent
from tischrunde.lab.exact.attack import attack_odds
from tischrunde.lab.exact.duel import duel
from tischrunde.lab.exact.impact import impact
from tischrunde.lab.exact.ranking import rank_builds
from tischrunde.lab.exact.situation import Situation
from tischrunde.lab.exact.tournament import Tournament
from tischrunde.lab.protocol import lab_of
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import Location
from tischrunde.rulebook.mechanisms.examples import examples_of
from tischrunde.rulebook.tables.layers import with_sections
from tischrunde.rulesets.alpha.rules.combat.melee import Strike as AlphaStrike
from tischrunde.rulesets.kerr.rules.combat.melee import Attack, Strike

KITS = {"kerr": kerr, "alpha": alpha}
both = pytest.mark.parametrize("rules", KITS)
FLAME = """
[traits.Flame]
when = "hitting"
only = { damage_at_least = 2 }
effects = [{ kind = "damage", dice = "1d4", armour = true }]
"""


def tables_of(rules, *examples, house=""):
    tables = ruleset_named(rules).load_tables()
    for key in examples:
        tables = examples_of(f"tischrunde.rulesets.{rules}")[key].added_to(tables)
    return housed(tables, house)


def housed(tables, house):
    return with_sections(tables, tomllib.loads(house), Location("house"))


def fighter(rules, tables, **values):
    return KITS[rules].fighter(tables, "A", **{"weapon": "sword"} | values)


def blow_in(rules, table):
    """The world in which A's blow at b is about to be rolled, and the command that rolls it."""
    if rules == "alpha":
        return table.until("melee", "A").world, AlphaStrike("A", "b")
    return after(table.world, Attack("A", "b")), Strike("A")


def shifts(rules, before, later, figures=()):
    found = impact(ruleset_named(rules), before, later, figures)
    assert all("{" not in GERMAN(shift.what) for shift in found)
    return {ENGLISH(s.what): (ENGLISH(s.before), ENGLISH(s.after)) for s in found}


def only(found, *words):
    (values,) = (values for what, values in found.items() if all(w in what for w in words))
    return values


# One attack


def test_a_spells_odds_have_the_dice_that_a_trait_adds():
    house = (
        '[traits.Focus]\nwhen = "attacking"\neffects = [{ kind = "damage_bonus", dice = "1d4" }]'
    )
    ruleset, tables = ruleset_named("kerr"), tables_of("kerr", house=house)
    mage, spell = fighter("kerr", tables, skills=("gather_energy",)), Situation(spell="energy_ball")
    plain, focused = (
        attack_odds(ruleset, tables, evolve(mage, traits=traits), mage, spell)
        for traits in ((), ("focus",))
    )
    assert focused.mean_loss - plain.mean_loss >= plain.hit * Fraction(5, 2)
    assert max(focused.loss) == max(plain.loss) + 3 * 4


@both
def test_the_command_takes_an_angle_and_an_unaware_target_under_traits(rules, tmp_path, capsys):
    file = tmp_path / "house.toml"
    cases = {"a": 'from = "side"', "b": 'from = "behind"', "c": "unaware = true"}
    rows = (
        f'[traits.{key}]\neveryone = true\nwhen = "attacking"\nonly = {{ {case} }}\n'
        f'effects = [{{ kind = "modifier", modifier = {bonus} }}]\n'
        for bonus, (key, case) in enumerate(cases.items(), 1)
    )
    file.write_text(f'rules = "{rules}"\n{"".join(rows)}')

    def hit(*flags):
        assert run(["attack", "Wolf", "Wolf", "--house-rules", str(file), "--json", *flags]) == 0
        return Fraction(json.loads(capsys.readouterr().out)["hit"])

    assert hit() < hit("--from-side") < hit("--from-behind") < hit("--unaware")
    both_angles = ["attack", "Wolf", "Wolf", "--house-rules", str(file), "--from-side"]
    assert run([*both_angles, "--from-behind"]) == 2


def test_without_traits_the_side_is_refused_as_of_no_use(capsys):
    assert run(["attack", "Ghoul", "Ghoul", "--from-side", "--lang", "en"]) == 2
    assert "no use for --from-side" in capsys.readouterr().err


# Duels and rankings


@both
def test_a_duel_takes_in_the_damage_that_a_hit_sets_off(rules):
    tough = {"st": 99} if rules == "kerr" else {"health": 99, "max_health": 99}
    own = {"weapon": "sword", "traits": ("flame",)}
    table = KITS[rules].Arena("A b", house=FLAME, A=own, b={"armour": "leather", **tough})
    world, command = blow_in(rules, table)
    ruleset, losses = ruleset_named(rules), {}
    steps = lab_of(ruleset).transitions(world.tables, table["A"], table["b"])[0]
    for (_stance, loss), chance in steps.items():
        losses[loss] = losses.get(loss, 0) + chance
    assert losses == chances_of(loss_of("b", world), world, command)
    assert duel(ruleset, world.tables, table["A"], table["b"]).left_out == ()


@both
@pytest.mark.parametrize(
    ("example", "trait", "named"),
    [
        ("berserker", "raserei", ["Frenzy"]),
        ("poison", "giftig", ["Venomous"]),
        ("troll", "trollblut", ["Troll blood"]),
        ("pike", "lange_waffe", ["Long weapon"]),
        ("backstab", "hinterhalt", ["Ambush"]),
        ("bash", None, ["Trip"]),
        ("flail", "kette", []),
        ("silver", "silber", []),
        ("ring", "ringfluch", []),
    ],
)
def test_a_duel_names_what_it_leaves_out(rules, example, trait, named):
    tables = tables_of(rules, example)
    own, other = fighter(rules, tables, traits=(trait,) if trait else ()), fighter(rules, tables)
    assert trait is None or trait in tables.traits
    odds = duel(ruleset_named(rules), tables, own, evolve(other, unaware=True))
    assert list(map(ENGLISH, odds.left_out)) == named
    if named:
        assert odds.wins[0] == pytest.approx(0.5)


@both
def test_a_berserker_who_begins_badly_hurt_has_the_bonus_throughout(rules):
    tables = tables_of(rules, "berserker")
    hurt = fighter(rules, tables, health=3, skills={"kerr": ("sword",), "alpha": {}}[rules])
    odds = duel(ruleset_named(rules), tables, evolve(hurt, traits=("raserei",)), hurt)
    assert odds.left_out == ()
    assert odds.wins[0] > 0.52


def test_the_commands_name_what_is_left_out(tmp_path, capsys):
    file = tmp_path / "house.toml"
    file.write_text('rules = "alpha"\n[manoeuvres.Kick]\nsuccess = [{ kind = "push" }]')
    for command in (["duel", "Wolf", "Wolf"], ["builds", "--budget", "12"]):
        assert run([*command, "--house-rules", str(file), "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["left_out"] == ["manoeuvres.kick"]
        assert run([*command, "--house-rules", str(file), "--lang", "en"]) == 0
        assert "Left out: Kick." in capsys.readouterr().out


@both
def test_a_tournament_tells_figures_apart_whose_traits_differ(rules):
    house = FLAME + '[traits.Slippery]\nwhen = "attacked"\nonly = { health_at_most = 9 }\n'
    house += 'effects = [{ kind = "modifier", modifier = -3 }]'
    ruleset, tables = ruleset_named(rules), tables_of(rules, "flail", "silver", house=house)
    shield, flesh = next(iter(tables.shields)), list(tables.materials)[-1]
    kinds = [
        {},
        *({"traits": (key,)} for key in ("kette", "silber", "flame", "slippery")),
        {"traits": ("slippery",), "health": 9},
        {"health": 9},
        {"material": flesh},
        {"shield": shield},
        {"armour": next(iter(tables.armour))},
    ]
    field = [fighter(rules, tables, **values) for values in kinds]
    played = Tournament(lab_of(ruleset), tables, field, None)
    played.play(lambda done, total: None, lambda: False)
    for row, one in zip(played.fighter_of, field, strict=True):
        wins = [duel(ruleset, tables, one, other).wins[0] for other in field]
        assert played.wins[row, played.fighter_of].tolist() == pytest.approx(wins, abs=1e-8)


def test_a_ranking_names_the_traits_of_its_gear_that_it_leaves_out():
    ranking = rank_builds(ruleset_named("alpha"), tables_of("alpha", "poison"), Decimal(40))
    assert [each.path for each in ranking.left_out] == ["traits.giftig"]


# What it does


@both
@pytest.mark.parametrize("example", list(examples_of("tischrunde.rulesets.kerr")))
def test_each_example_shows_odds_that_name_its_mechanism(rules, example):
    later = tables_of(rules, example)
    names = [row.name.en for row in (*later.traits.values(), *later.manoeuvres.values())]
    found = shifts(rules, tables_of(rules), later)
    assert any(f"({name}" in what for name in names for what in found)


def test_a_trait_that_nobody_has_is_shown_where_it_applies():
    plain = tables_of("kerr")
    assert only(shifts("kerr", plain, tables_of("kerr", "berserker")), "to hit") == (
        "62.5%",
        "83.8%",
    )
    habits = shifts("kerr", plain, tables_of("kerr", "habits"))
    assert only(habits, "From behind", "to hit") == ("62.5%", "95.4%")
    assert only(habits, "From the side", "to hit") == ("62.5%", "83.8%")
    assert only(shifts("kerr", plain, tables_of("kerr", "silver")), "(Silver") == ("3.56", "7.13")


@both
def test_a_changed_trait_is_shown_against_its_former_self(rules):
    before = tables_of(rules, "silver")
    later = housed(before, '[traits.Silver]\neffects = [{ kind = "damage_factor", percent = 400 }]')
    old, new = map(float, only(shifts(rules, before, later), "mean loss"))
    assert new == pytest.approx(2 * old, abs=0.02)


@both
@pytest.mark.parametrize("row", ["weapons.axe", "armour.leather", "goods.torch", "creatures.wolf"])
def test_a_row_that_gains_or_loses_a_trait_shows_it(rules, row):
    before = tables_of(rules, "silver")
    later = housed(before, f'[{row}]\ntraits = ["Silver"]')
    old, new = only(shifts(rules, before, later), "(Silver", "mean loss")
    assert float(new) > float(old)
    assert only(shifts(rules, later, before), "(Silver", "mean loss") == (new, old)


@both
def test_a_poisons_chance_and_damage_are_those_of_the_procedure(rules):
    check = 'check = "dx"' if rules == "kerr" else "save = true"
    house = f"""
    [traits.Sting]
    when = "hitting"
    only = {{ damage_at_least = 1 }}
    effects = [{{ kind = "damage", dice = "2", {check} }}]
    """
    tough = {"st": 99} if rules == "kerr" else {"health": 99, "max_health": 99}
    foe = {"creature": True, "armour": "leather", **tough}
    means, chances = [], []
    for traits in ((), ("sting",)):
        own = {"weapon": "sword", "traits": traits}
        table = KITS[rules].Arena("A b", house=house, A=own, b=foe)
        world, command = blow_in(rules, table)
        chances.append(chances_of(loss_of("b", world), world, command))
        means.append(mean(chances[-1]))
    found = shifts(rules, tables_of(rules), world.tables, [table["A"], table["b"]])
    assert float(only(found, "mean damage")[1]) == round(float(means[1] - means[0]), 2)
    if rules == "kerr":
        holds = round(float(means[1] - means[0]) / 2, 3)
        assert only(found, "take effect") == ("–", ENGLISH(Percent(holds)))


@both
def test_a_condition_shows_its_damage_and_its_check(rules):
    before = tables_of(rules, "poison")
    longer = shifts(rules, before, housed(before, "[conditions.Poisoned]\nturns = 4"))
    assert only(longer, "until it ends") == ("7.5", "10")
    check = "dx" if rules == "kerr" else "mundane"
    ending = shifts(rules, before, housed(before, f'[conditions.Poisoned]\ncheck = "{check}"'))
    stays = 1 - float(only(ending, "shake")[1].rstrip("%")) / 100
    damage = float(only(ending, "until it ends")[1])
    assert damage == pytest.approx(2.5 * (1 + stays + stays**2), abs=0.01)


@both
def test_a_changed_manoeuvre_shows_its_chance_and_damage(rules):
    before = tables_of(rules, "bash")
    found = shifts(rules, before, housed(before, '[manoeuvres."Shield bash"]\nmodifier = -2'))
    assert only(found, "succeed") == {"kerr": ("62.5%", "37.5%"), "alpha": ("60%", "50%")}[rules]
    old, new = only(found, "mean damage")
    assert float(new) < float(old)


@both
def test_a_trait_for_spells_is_shown_on_a_spell(rules):
    house = '[traits.Focus]\nwhen = "attacking"\nonly = { manner = "spell" }\n'
    house += 'effects = [{ kind = "damage_factor", percent = 200 }]'
    old, new = only(shifts(rules, tables_of(rules), tables_of(rules, house=house)), "mean loss")
    assert float(new) >= 1.9 * float(old) > 0

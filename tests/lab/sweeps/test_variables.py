"""What a sweep can vary, and what each value makes of the scenario."""

from decimal import Decimal
from pathlib import Path

import pytest

from tests.lab.test_other_rules import Skirmish, named
from tischrunde.dice import Dice
from tischrunde.engine import evolve
from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.lab.fights.scenario import scenario_from
from tischrunde.lab.fights.scenario_file import read_scenario
from tischrunde.lab.fights.simulation import replay
from tischrunde.lab.fights.stopping import Goal
from tischrunde.lab.sweeps import reports
from tischrunde.lab.sweeps.finding import owners_in, variable_named
from tischrunde.lab.sweeps.sweep import sweep
from tischrunde.tabletop.figures.roster import SetHealth

EXAMPLES = Path(__file__).parents[3] / "examples"
FOE = {"kerr": "Ghoul", "alpha": "Goblin"}
UNIQUE = {("miscasts", "number")}
"""The neighbouring values belong to other rows. Likewise the lowest band has to begin at 3."""
BOTH = pytest.mark.parametrize("rules", FOE)


def scenario_of(table):
    return scenario_from(table.ruleset, table.campaign.world)


def group(scenario, name):
    return [figure for figure in scenario.fighters if figure.name.en.startswith(name)]


@BOTH
def test_every_number_is_found_by_its_path_and_takes_another_value(rules):
    scenario, tried = scenario_of(Skirmish(rules)), set()
    for variable in (one for owner in owners_in(scenario) for one in owner.variables()):
        parts = variable.path.split(".")
        kind = (parts[0], *parts[2:]) if len(parts) > 2 else parts[-1]
        if kind in tried or variable.path.startswith("bands.very_low.") or kind in UNIQUE:
            continue
        tried.add(kind)
        assert variable_named(scenario, variable.path).title == variable.title
        others = (v for v in variable.values(*variable.usual_range()) if v != variable.present)
        assert any(takes(variable, value) for value in others), variable.path
    assert len(tried) > 50


def takes(variable, value):
    """Whether the scenario has it afterwards. Some values do not go with the other rules."""
    try:
        changed = variable.scenario_at(value)
    except Refusal:
        return False
    if variable.written(value) == variable.present or value == 0:
        return False
    return variable_named(changed, variable.path).present == variable.written(value)


def test_a_weapons_bonus_changes_and_its_dice_stay():
    scenario = read_scenario(EXAMPLES / "swords.toml")
    damage = scenario.tables.weapons["sword"].damage
    changed = variable_named(scenario, "Waffen.Schwert.Schaden").scenario_at(-2)
    assert changed.tables.weapons["sword"].damage == Dice(damage.groups, -2)


def test_a_movement_that_follows_from_the_load_is_varied_around_what_it_comes_to():
    scenario = read_scenario(EXAMPLES / "ambush.toml")
    unladen = scenario.tables.rulings.movement[0]
    variable = variable_named(scenario, "Goblin.movement")
    assert {goblin.natural_movement for goblin in group(scenario, "Goblin")} == {None}
    assert (variable.present, variable.usual_range()) == (unladen, (unladen - 3, unladen + 3, 1))


def test_a_row_of_the_bestiary_reaches_all_but_those_with_a_value_of_their_own():
    table = Skirmish()
    table.edit("Ghoul 1", dx=3)
    variable = variable_named(scenario_of(table), "creatures.ghoul.dx")
    first, *others = group(variable.scenario_at(17), "Ghoul")
    assert (first.dx, {figure.dx for figure in others}) == (3, {17})
    found = reports.findings(sweep(variable, (16, 17), Goal(1), jobs=1))
    assert ENGLISH(found[-1]) == "The change does not reach values of their own for: Ghoul 1."


def test_a_figures_own_number_keeps_its_wounds_and_spares_the_others():
    table = Skirmish()
    ghoul = named(table.campaign.world, "Ghoul 1")
    table.submit(SetHealth(ghoul.id, ghoul.health - 2))
    first, *others = group(variable_named(scenario_of(table), "Ghul 1.ST").scenario_at(30), "Ghoul")
    assert (first.max_health, first.health) == (30, 28)
    assert {figure.max_health for figure in others} == {ghoul.max_health}


@BOTH
@pytest.mark.parametrize("running", [False, True], ids=["prepared", "running"])
def test_a_group_grows_and_shrinks_and_its_newcomers_fight(rules, running):
    scenario = scenario_of(Skirmish(rules))
    if running:
        scenario = scenario_from(scenario.ruleset, replay(scenario, 1, 1).moments[2].world)
        assert scenario.world.fight
    variable = variable_named(scenario, f"{FOE[rules]}.count")
    assert variable.scenario_at(variable.present) == scenario
    for count in (1, variable.present + 2):
        changed = variable.scenario_at(count)
        members, fight = group(changed, FOE[rules]), replay(changed, 1, 1)
        assert len({f.name for f in members}) == len({f.at for f in members}) == count
        assert fight.outcome.finished
    commands = (step.command for moment in fight.moments for step in moment.steps)
    assert members[-1].id in {getattr(command, "figure", None) for command in commands}


def test_a_rider_leaves_with_the_mount_and_a_copy_goes_on_foot():
    scenario = scenario_of(Skirmish())
    rider = group(scenario, "Ghoul")[0]
    horse = evolve(scenario.ruleset.creature(scenario.tables, "horse"), id="horse", at=rider.at)
    world = scenario.world.with_figure(evolve(horse, scene=rider.scene))
    mounted = scenario_from(scenario.ruleset, world.replace(mounts={rider.id: "horse"}))
    variable = variable_named(mounted, "Ghoul.count")
    assert "horse" not in variable.scenario_at(0).world.figures
    assert variable.scenario_at(5).world.mounts == {rider.id: "horse"}


def test_hidden_figures_count():
    table = Skirmish()
    world, seen = table.campaign.world, len(group(scenario_of(table), "Ghoul"))
    hidden = world.with_figure(evolve(named(world, "Ghoul 1"), hidden=True, secret=True))
    assert variable_named(scenario_from(table.ruleset, hidden), "Ghoul.count").present == seen


def test_a_name_on_two_sides_needs_its_side():
    scenario = read_scenario(EXAMPLES / "swords.toml")
    with pytest.raises(Refusal, match=r"West\.Wache\.count, East\.Wache\.count"):
        variable_named(scenario, "Wache.count")
    changed = variable_named(scenario, "east.wache.anzahl").scenario_at(2)
    assert [figure.side for figure in changed.fighters] == 4 * ["party"] + 2 * ["foes"]


def test_a_price_takes_fractions(pit):
    variable = variable_named(read_scenario(pit), "weapons.axe.price")
    assert variable.values(1, 2, Decimal("0.4")) == (1, Decimal("1.4"), Decimal("1.8"), 2)
    assert variable.scenario_at(Decimal("1.4")).tables.weapons["axe"].price == Decimal("1.4")


@pytest.mark.parametrize(
    ("last", "step", "values"),
    [(4, 2, (0, 2, 4)), (5, 2, (0, 2, 4, 5)), (3, 3, (0, 3)), (77, 2, (*range(0, 77, 2), 77))],
)
def test_both_ends_of_a_range_are_played(pit, last, step, values):
    assert variable_named(read_scenario(pit), "weapons.axe.damage").values(0, last, step) == values


def test_a_full_map_is_refused_in_both_languages(pit):
    with pytest.raises(Refusal) as refused:
        variable_named(read_scenario(pit), "Gropp der Grobe.count").scenario_at(30)
    assert (
        ENGLISH(refused.value) == "The range cannot include 30. There is room for only 17 of them."
    )
    assert "Platz" in GERMAN(refused.value)

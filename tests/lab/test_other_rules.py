"""The same figures under two sets of rules."""

import json

import pytest

import tischrunde
from tischrunde.campaign import Campaign
from tischrunde.cli import run
from tischrunde.engine import FOES, PARTY, evolve
from tischrunde.i18n import ENGLISH
from tischrunde.lab.fights import reports
from tischrunde.lab.fights.comparison import compare
from tischrunde.lab.fights.scenario import scenario_from
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import with_house_rules
from tischrunde.rulebook.tables.changes import changes_between
from tischrunde.rulesets.kerr.rules.character.companions import AddCompanion
from tischrunde.rulesets.kerr.rules.character.editing import EditFigure
from tischrunde.rulesets.kerr.rules.magic.spellbook import known_spells
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.game_master.house_rules import ChangeRules

GIANTS = {
    "kerr": {"creatures": {"ghoul": {"st": 400, "dx": 16}}},
    "alpha": {"creatures": {"goblin": {"hit_points": 400, "bonus": 10}}},
}
JAVELIN = {"weapons": {"Wurfspieß": {"min_st": 5, "damage": "3d6", "skill": "axe"}}}


class Skirmish:
    def __init__(self, rules="kerr"):
        self.ruleset = ruleset_named(rules)
        self.built_in = self.ruleset.load_tables()
        self.campaign = Campaign.create(None, self.ruleset, *self.ruleset.skirmish(self.built_in))

    def submit(self, command):
        self.campaign.submit(self.campaign.seats.game_master.id, command)

    def changed(self, document):
        return with_house_rules(self.campaign.world.tables, document, "test", self.ruleset.id)

    def save(self, document):
        self.submit(
            ChangeRules(changes_between(self.campaign.world.tables, self.changed(document)))
        )

    def edit(self, name, **values):
        figure = named(self.campaign.world, name)
        self.submit(EditFigure(figure.id, evolve(figure, **values)))

    def under(self, tables):
        return scenario_from(self.ruleset, self.campaign.world).under(tables)


def named(world, name):
    return next(figure for figure in world.figures.values() if figure.name.en == name)


@pytest.mark.parametrize("saved", [False, True], ids=["unsaved", "saved"])
@pytest.mark.parametrize("rules", GIANTS)
def test_placed_creatures_fight_with_each_sides_values(rules, saved):
    table = Skirmish(rules)
    stronger = table.changed(GIANTS[rules])
    if saved:
        table.save(GIANTS[rules])
    result = compare(table.under(table.built_in), table.under(stronger), 4, jobs=1)
    assert result.a.wins[PARTY].count > 0
    assert result.b.wins[FOES].count == 4


@pytest.mark.parametrize("saved", [False, True], ids=["unsaved", "saved"])
@pytest.mark.parametrize("rules", GIANTS)
def test_placed_creatures_have_a_new_trait_on_its_side_alone(rules, saved):
    table, (breed,) = Skirmish(rules), GIANTS[rules]["creatures"]
    hide = {"when": "attacked", "effects": [{"kind": "damage_factor", "percent": 0}]}
    house = {"traits": {"Hide": hide}, "creatures": {breed: {"traits": ["Hide"]}}}
    tougher = table.changed(house)
    if saved:
        table.save(house)
    for tables, traits in ((table.built_in, ()), (tougher, ("hide",))):
        figures = table.under(tables).world.figures.values()
        assert {figure.traits for figure in figures if figure.breed == breed} == {traits}


def test_own_edits_and_wounds_lie_on_top_and_are_named():
    table = Skirmish()
    table.edit("Ghoul 1", max_health=15)
    table.edit("Ghoul 2", dx=5)
    table.submit(SetHealth(named(table.campaign.world, "Ghoul 2").id, 7))
    b = table.under(table.changed({"creatures": {"ghoul": {"st": 40}}}))
    first, second = named(b.world, "Ghoul 1"), named(b.world, "Ghoul 2")
    assert (first.st, second.st, second.health, second.dx) == (15, 40, 37, 5)
    assert list(map(ENGLISH, reports.caveats(table.under(table.built_in), b))) == [
        "Values of their own hold under both for: Ghoul 1."
    ]


def test_a_companion_and_a_characters_movement_follow_the_tables():
    table = Skirmish()
    alrik = named(table.campaign.world, "Alrik")
    table.submit(AddCompanion(alrik.id, "wolf", "Bello"))
    rules = {"creatures": {"wolf": {"st": 30}}, "species": {alrik.species: {"ma": 3}}}
    world = table.under(table.changed(rules)).world
    bello = named(world, "Bello")
    assert (bello.st, bello.side, bello.master) == (30, PARTY, alrik.id)
    assert named(world, "Alrik") == evolve(alrik, ma=3)


def test_a_weapon_that_takes_both_hands_under_one_side_puts_the_shield_away_there():
    table = Skirmish()
    bearer = next(f for f in table.campaign.world.figures.values() if f.shield_on_arm)
    two_handed = {"weapons": {bearer.weapon: {"hands": 2}}}
    assert not table.under(table.changed(two_handed)).world.figures[bearer.id].shield_on_arm
    table.save(two_handed)
    assert table.under(table.built_in).world.figures[bearer.id].shield_on_arm


def test_a_house_rule_weapon_works_under_the_built_in_rules_too():
    table = Skirmish()
    table.save(JAVELIN)
    table.edit("Alrik", weapon="wurfspiess")
    a, b = table.under(table.built_in), table.under(table.campaign.world.tables)
    assert compare(a, b, 2, jobs=1).differing == 0
    first, second = map(ENGLISH, reports.describe_variants(a, b))
    assert first.endswith("no house rules")
    assert second == "B differs from A: Weapons: Wurfspieß new"


def test_an_added_spell_that_all_mages_know_counts_for_its_own_side_alone():
    table = Skirmish()
    storm = {"common": True, "release": "aimed", "target": "enemy"}
    storm |= {"effects": [{"kind": "damage", "dice": "9d6"}]}
    table.save({"spells": {"Sturm": storm}})
    a, b = (table.under(t).world for t in (table.built_in, table.campaign.world.tables))
    mage = named(a, "Ylva")
    assert b.tables.spells["sturm"] in known_spells(b.tables, mage)
    assert a.tables.spells["sturm"] not in known_spells(a.tables, mage)


def test_files_may_use_rows_that_only_the_compared_rules_add(tmp_path, capsys):
    scenario, rules = tmp_path / "fight.toml", tmp_path / "ours.toml"
    scenario.write_text(
        'rules = "kerr"\n[[sides]]\nname = "A"\nfigures = ["Troll"]\n'
        '[[sides]]\nname = "B"\nfigures = ["Ghul"]\n'
    )
    rules.write_text(
        'rules = "kerr"\n[creatures.Troll]\nst = 30\ndx = 14\niq = 5\nma = 8\ndamage = "2d6"\n'
        "[creatures.Ghul]\nst = 900\nprotection = 50\n"
    )
    assert run(["compare", str(scenario), str(rules), "--fights=3", "--jobs=1", "--json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert (data["a"]["wins"]["A"], data["b"]["wins"]["A"], data["a"]["house_rules"]) == (3, 0, {})
    assert tischrunde.compare(scenario, rules, fights=3).before.wins[0].value == 1

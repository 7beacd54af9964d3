"""Weights on wares, in files and as load, on each side of the switch."""

from decimal import Decimal

import pytest

from tests.arena import with_rulings
from tests.rulebook.spreadsheets.one_file import import_file
from tests.rulesets.alpha.arena import Arena as AlphaArena
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.rulesets.kerr.arena import Arena as KerrArena
from tischrunde.engine import evolve
from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.printing.sheets import carried_items, carried_title
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import Layer, parse_toml, with_house_rules
from tischrunde.rulebook.files.house_file import house_rules_toml
from tischrunde.rulebook.spreadsheets.writing import section_csv
from tischrunde.rulebook.tables.changes import changes_between
from tischrunde.rulebook.tables.outline import sections
from tischrunde.rulebook.tables.preview import preview_changes
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.kerr.rules.character import gear
from tischrunde.rulesets.kerr.web.wares import KerrShop
from tischrunde.tabletop.inventory.weights import weight_carried
from tischrunde.tabletop.setup import TablesSet

each_ruleset = pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
GOODS = """
[goods.Anvil]
weight = "10,5"
[goods.Nails]
Gewicht = 1
bundle = 40
unbekannt = true
"""


def weighed(rules, more="", **rulings):
    document = parse_toml(f'rules = "{rules}"\n{GOODS}{more}'.encode(), "house.toml")
    tables = with_house_rules(ruleset_named(rules).load_tables(), document, "house.toml", rules)
    return with_rulings(tables, **rulings)


def sheet(rules, text):
    return import_file(ruleset_named(rules).load_tables(), text.encode(), "Waren.csv").tables


@each_ruleset
@pytest.mark.parametrize(
    ("cell", "weight"),
    [("1,5", "1.5"), ("1.5", "1.5"), ("0,125", "0.125"), ("2 kg", "2"), ("", None), ("–", None)],
)
def test_a_spreadsheet_has_the_texts_column(rules, cell, weight):
    tables = sheet(rules, f"Name;Gewicht kg;Kosten;Unbekannt\nAmboss;{cell};3;x\n")
    row = tables.goods["amboss"]
    assert (row.weight_kg, row.unknown) == (weight and Decimal(weight), True)


@each_ruleset
def test_the_preview_names_the_unit_once(rules):
    tables = sheet(rules, "Name;Gewicht kg\nAmboss;3,5\nFackel;0,125\n")
    changes = changes_between(ruleset_named(rules).load_tables(), tables)
    lines = list(preview_changes(changes, tables))
    assert sorted(map(ENGLISH, lines)) == [
        "Goods: Amboss new · Weight in kg 3.5",
        "Torch: Weight in kg – → 0.125",
    ]
    assert sorted(map(GERMAN, lines))[0] == "Fackel: Gewicht in kg – → 0,125"


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("1.500", "two readings"), ("1,500", "two readings"), ("500 g", "not a number"), ("-1", "0")],
)
def test_a_doubtful_weight_is_refused_with_its_cell(cell, cause):
    with pytest.raises(Refusal) as refused:
        sheet("kerr", f"Name;Gewicht kg;Kosten\nAmboss;{cell};3\n")
    assert "row 2, column B (Gewicht kg)" in ENGLISH(refused.value)
    assert cause in ENGLISH(refused.value)


@each_ruleset
@pytest.mark.parametrize("language", [GERMAN, ENGLISH], ids=["de", "en"])
def test_files_and_spreadsheets_come_back_the_same(rules, language):
    built_in = ruleset_named(rules).load_tables()
    tables = weighed(rules, '[goods.Gem]\nweight = "1,1250"')
    file = parse_toml(house_rules_toml(tables, built_in, rules, language).encode(), "")
    assert with_house_rules(built_in, file, "", rules).goods == tables.goods
    csv = section_csv(tables, sections(type(tables))["goods"], language)
    assert import_file(built_in, csv, "goods.csv").tables.goods == tables.goods


def test_a_piece_weighs_its_share_of_the_bundle_also_on_paper():
    tables, figure = weighed("kerr"), KerrArena("A . b", A={"items": {}})["A"]
    figure = evolve(figure, items={"anvil": 2, "nails": 10, "torch": 1})
    assert weight_carried(tables, figure) == Decimal("21.25")
    assert GERMAN(carried_title(tables, figure)) == "Gepäck · 21,25\u00a0kg insgesamt"
    listed = [ENGLISH(entry).replace("\u00a0", " ") for entry in carried_items(tables, figure, ())]
    assert listed == ["2 × Anvil · 21 kg", "10 × Nails · 0.25 kg", "Torch"]


@pytest.mark.parametrize(
    ("switch", "items", "load", "modifier"),
    [
        (False, {"anvil": 9}, 0, 0),
        (False, {"anvil": 9}, -1, -1),
        (True, {"nails": 800}, 0, 0),
        (True, {"nails": 801}, 0, -1),
        (True, {"nails": 1000}, 0, -1),
        (True, {"anvil": 3}, 0, -3),
        (True, {"anvil": 3}, 2, -1),
    ],
)
def test_kerr_takes_too_much_weight_off_dx(switch, items, load, modifier):
    figure = evolve(KerrArena("A . b")["A"], max_health=10, items=items, load=load)
    assert gear.adjusted_dx(weighed("kerr", weigh_load=switch), figure) == figure.dx + modifier


def test_kerr_weighs_armour_only_in_the_pack():
    tables = weighed("kerr", "[armour.leather]\nweight = 22", weigh_load=True)
    packed = evolve(KerrArena("A . b")["A"], max_health=10, items={"leather": 1})
    assert gear.load_modifier(tables, packed) == -1
    assert gear.load_modifier(tables, evolve(packed, armour="leather")) == 0


@pytest.mark.parametrize(
    ("switch", "load", "warning"),
    [
        (False, "Carries 21 kg", ""),
        (True, "Load: 21 kg, free up to 20 kg · DX −1", "Its weight costs you 2 DX"),
    ],
)
def test_kerrs_shop_says_what_it_costs(switch, load, warning):
    arena = KerrArena("A . b")
    world = arena.world.replace(tables=weighed("kerr", weigh_load=switch))
    world = world.with_figure(evolve(arena["A"], max_health=10, items={"anvil": 2}))
    assert ENGLISH(KerrShop().load(world, "A")).replace("\u00a0", " ") == load
    assert ENGLISH(KerrShop().load_warning(world, "A", "anvil", 1) or "") == warning


@pytest.mark.parametrize(("switch", "items", "movement"), [(False, 6, 8), (True, 14, 6)])
def test_alpha_counts_something_heavy_as_several_items(switch, items, movement):
    tables = weighed("alpha", weigh_load=switch)
    figure = evolve(AlphaArena("A . b")["A"], might=10, items={"anvil": 4, "nails": 3, "torch": 1})
    assert derived.items_carried(tables, figure) == items
    assert derived.movement(tables, figure) == movement


@each_ruleset
def test_an_old_campaign_has_the_switch_off_and_marked_as_a_ruling(rules):
    ruleset = ruleset_named(rules)
    stored = ruleset.load_tables().model_dump(mode="json")
    del stored["rulings"]["weigh_load"], stored["origins"]["rulings.weigh_load"]
    empty = ruleset.world_type(tables=ruleset.load_tables())
    tables = TablesSet(ruleset.tables_type.model_validate(stored)).apply(empty).tables
    assert (tables.rulings.weigh_load, tables.layer("rulings.weigh_load")) == (False, Layer.RULING)

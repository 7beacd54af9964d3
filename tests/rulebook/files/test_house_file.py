import random
from contextlib import suppress

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import parse_toml, with_house_rules
from tischrunde.rulebook.files.house_file import house_rules_toml, replace_house_rules
from tischrunde.rulebook.tables.changes import apply_changes, changes_between, reverting_changes
from tischrunde.rulebook.tables.outline import Kind, columns, sections
from tischrunde.rulebook.tables.preview import preview_changes

KERR = ruleset_named("kerr").load_tables()
WORDS = ("Öl-Fass", 'Der "Alte"', "a.b", "[x]", "Größe\\")


def some_fields(dice, model, tables, new):
    listed = columns(model).values()
    chosen = [c for c in listed if (new and c.required) or dice.random() < 2 / len(listed)]
    return {column.name: some_value(dice, column, tables) for column in chosen}


def some_value(dice, column, tables):
    if column.optional and dice.random() < 0.4:
        return False
    word = f"{dice.choice(WORDS)} {dice.randrange(10**6)}"
    if column.model:
        value = some_fields(dice, column.model, tables, new=column.many)
    elif column.refers_to:
        if not (rows := list(getattr(tables, column.refers_to))):
            return [] if column.many else False
        value = dice.choice(rows[-3:])
    else:
        options = {
            Kind.SWITCH: [True, False],
            Kind.WHOLE: [column.minimum or 0, 3],
            Kind.NUMBER: ["7,5", "2.1250", 0],
            Kind.DICE: ["1W6-1", "4d6kh3"],
            Kind.TEXT: [word],
            Kind.NAME: [word, {"de": word, "en": f"the {word}"}],
        }
        value = dice.choice(options.get(column.kind) or list(column.choices))
    return [value] if column.many else value


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
@pytest.mark.parametrize("seed", range(6))
def test_any_house_rules_read_back_to_the_same_tables(rules, seed, tmp_path):
    dice, ruleset = random.Random(seed), ruleset_named(rules)
    tables = built_in = ruleset.load_tables()
    for step in range(120):
        section = dice.choice(list(sections(type(tables)).values()))
        new = section.is_table and (dice.random() < 0.3 or not getattr(tables, section.name))
        edit = some_fields(dice, section.model, tables, new)
        if section.is_table:
            rows = list(getattr(tables, section.name))
            edit = {f"{dice.choice(WORDS)} {step}" if new else dice.choice(rows): edit}
        with suppress(Refusal):
            tables = with_house_rules(tables, {section.name: edit}, "edit", rules)
    assert len(changes_between(built_in, tables)) > 40
    file = tmp_path / "house.toml"
    language = dice.choice([GERMAN, ENGLISH])
    file.write_text(house_rules_toml(tables, built_in, rules, language), encoding="utf-8")
    again = ruleset.load_tables(file)
    assert again.model_dump(exclude={"origins"}) == tables.model_dump(exclude={"origins"})


def test_a_band_that_moved_and_was_renamed_keeps_no_limits_as_a_name():
    tables = ruleset_named("alpha").load_tables()
    for edit in {"lowest": 4}, {"name": "Weak"}:
        tables = with_house_rules(tables, {"bands": {"low": edit}}, "edit", "alpha")
    assert tables.bands["low"].aliases == ()


def kerr(text, tables=KERR):
    return with_house_rules(tables, parse_toml(text.encode(), "h"), "h", "kerr")


def test_the_file_holds_only_what_differs():
    text = 'rules = "kerr"\n\n[weapons.Messer]\nprice = "7,5"\ndamage = "1W6-1"\n'
    assert house_rules_toml(kerr(text + "min_st = 8"), KERR, "kerr", GERMAN) == text


def test_a_new_row_may_refer_to_a_later_one():
    tables = kerr('[goods.Tran]\nburns_in = "Funzel"\n[goods.Funzel]')
    assert tables.goods["tran"].burns_in == "funzel"


def test_replacing_resets_and_retires_what_the_file_lacks():
    ours = kerr("[weapons.Axt]\nprice = 1\n[goods.Zelt]\n[goods.Topf]\nfood = true\nretired = true")
    document = {"goods": {"Topf": {"price": 4}}}
    after = apply_changes(
        ours, changes_between(ours, replace_house_rules(ours, KERR, document, "h", "kerr"))
    )
    pot = after.goods["topf"]
    assert (after.weapons["axe"].price, after.goods["zelt"].retired) == (50, True)
    assert (pot.price, pot.food, pot.retired) == (4, False, False)


def test_rows_of_a_reverted_file_return_when_it_is_added_again():
    document = {"weapons": {"Mace": {"min_st": 12, "damage": "2d6", "skill": "axe"}}}
    added = with_house_rules(KERR, document, "test", "kerr")
    taken_back = apply_changes(added, reverting_changes(added, changes_between(KERR, added)))
    assert taken_back.weapons["mace"].retired
    assert with_house_rules(taken_back, document, "test", "kerr").weapons == added.weapons


def test_the_preview_names_a_row_that_comes_goes_or_returns():
    document = {"weapons": {"Mace": {"min_st": 12, "damage": "2d6", "skill": "axe"}}}
    added = with_house_rules(KERR, document, "test", "kerr")
    retired = apply_changes(added, reverting_changes(added, changes_between(KERR, added)))

    def preview(old, new):
        (line,) = preview_changes(changes_between(old, new), new)
        return ENGLISH(line)

    assert "2d6" in preview(KERR, added)
    assert preview(added, retired).endswith("Mace is retired")
    assert preview(retired, added).endswith("Mace is on offer again")

from decimal import Decimal

import pytest

from tischrunde.dice import Dice
from tischrunde.i18n import Language, Name, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import Layer
from tischrunde.rulebook.tables.outline import sections
from tischrunde.web.rules.edits import Target, apply_edit, form_values, layer_at

GERMAN, ENGLISH = Language("de"), Language("en")
KERR = ruleset_named("kerr").load_tables()
SECTIONS = sections(type(KERR))


def change(table, key=None, say=GERMAN, **values):
    return apply_edit(KERR, Target(SECTIONS[table], key), values, say)


def add(table, name, **values):
    blank = form_values(SECTIONS[table].model, None, ENGLISH)
    return change(table, **{**blank, "name": {"de": name, "en": name}, **values})


def effect(**values):
    (blank,) = form_values(SECTIONS["spells"].model, None, ENGLISH)["effects"]
    return blank | values


@pytest.mark.parametrize("say", [GERMAN, ENGLISH], ids=["de", "en"])
@pytest.mark.parametrize("rules", ["kerr", "alpha"])
def test_every_form_reads_back_what_it_shows(rules, say):
    tables = ruleset_named(rules).load_tables()
    for name, section in sections(type(tables)).items():
        content = getattr(tables, name)
        for key, holder in content.items() if section.is_table else [(None, content)]:
            values = form_values(section.model, holder, say)
            values.pop("aliases", None)
            assert apply_edit(tables, Target(section, key), values, say) == tables, (name, key)


def test_a_form_takes_the_units_that_a_spreadsheet_may_have():
    leather = change("armour", "leather", price="12,50 Ss", protection="3 h/a").armour["leather"]
    assert (leather.price, leather.protection) == (Decimal("12.5"), 3)


def test_german_numbers_and_dice():
    tables = change("weapons", "knife", price="7,5", damage="1 W12 -1")
    knife = tables.weapons["knife"]
    assert (knife.price, knife.damage) == (Decimal("7.5"), Dice.parse("1d12-1"))
    layers = [layer_at(tables, KERR, f"weapons.knife.{name}") for name in ("price", "min_st")]
    assert layers == [Layer.HOUSE, Layer.TEXT]


@pytest.mark.parametrize("say", [GERMAN, ENGLISH], ids=["de", "en"])
def test_a_shown_fraction_is_never_read_as_thousands(say):
    knife = change("weapons", "knife", price="1,1250").weapons["knife"]
    shown = form_values(type(knife), knife, say)["price"]
    assert change("weapons", "knife", say, price=shown).weapons["knife"].price == Decimal("1.125")


@pytest.mark.parametrize(("say", "meant"), [(GERMAN, "1500"), (ENGLISH, "1.5")], ids=["de", "en"])
def test_a_price_is_read_in_the_seats_language(say, meant):
    assert change("weapons", "knife", say, price="1.500").weapons["knife"].price == Decimal(meant)


def test_changing_a_retired_row_leaves_it_retired():
    target = Target(SECTIONS["goods"], "seife")
    retired = apply_edit(add("goods", "Seife", price="1"), target, {"retired": True}, GERMAN)
    assert apply_edit(retired, target, {"price": "2"}, GERMAN).goods["seife"].retired


def test_an_emptied_field_means_none_or_the_usual_value():
    knife = change("weapons", "knife", price="", charge_factor="").weapons["knife"]
    assert (knife.price, knife.charge_factor) == (None, 1)


def test_what_was_typed_for_another_kind_of_effect_is_left_out():
    tables = add("spells", "Mut", effects=[effect(kind="modifier", modifier="2", dice="kaputt")])
    (made,) = tables.spells["mut"].effects
    assert (made.modifier, made.dice) == (2, None)


def test_a_new_row_has_a_name_in_each_language():
    tables = change("ambiences", name={"de": "Höhle", "en": "Cave"})
    assert tables.ambiences["hoehle"].name == Name("Höhle", "Cave")


@pytest.mark.parametrize(
    ("edit", "start"),
    [
        (lambda: change("weapons", "knife", damage=""), "Fill in “Damage”."),
        (lambda: change("weapons", "knife", min_st="7,5"), "Minimum ST: 7,5 is not a whole"),
        (lambda: change("weapons", "knife", price="-1"), "Price: -1 is too small."),
        (lambda: change("weapons", "undone", price="1"), "This row has been undone."),
        (lambda: add("goods", "Nr. 3. price", bundle="x"), "Pieces: “x” is not a number."),
        (lambda: add("weapons", "messer"), "Fill in “Minimum ST”."),
        (lambda: add("materials", "STEIN"), "“STEIN” already stands for"),
        (lambda: add("spells", "Leer", effects=[]), "A spell needs at least one effect."),
        (lambda: add("spells", "Au", effects=[effect(dice="viel")]), "Effects › 1 › Dice: "),
        (
            lambda: add("spells", "Au", effects=[effect(), effect(kind="modifier")]),
            "Effects › 2: An effect of the kind “bonus or penalty” needs “Modifier”.",
        ),
    ],
)
def test_a_refusal_names_the_field_by_its_label(edit, start):
    with pytest.raises(Refusal) as refused:
        edit()
    assert str(refused.value).startswith(start)


def trait_effect(**values):
    (blank,) = form_values(SECTIONS["traits"].model, None, ENGLISH)["effects"]
    return [blank | values]


def test_a_trait_is_given_and_taken_in_its_own_form():
    bearers = {"weapons.knife": True, "creatures.ghoul": True}
    tables = add("traits", "Chain", effects=trait_effect(kind="ignore_shield"), bearers=bearers)
    assert tables.weapons["knife"].traits == tables.creatures["ghoul"].traits == ("chain",)
    moved = {"bearers": {"weapons.knife": False, "weapons.axe": True}}
    tables = apply_edit(tables, Target(SECTIONS["traits"], "chain"), moved, ENGLISH)
    assert {row.key for row in tables.users_of("traits", "chain")} == {"axe", "ghoul"}


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"effects": []}, "A trait needs at least one effect"),
        (
            {"when": "hitting", "effects": trait_effect(kind="condition", condition="gone")},
            "Effects › 1 › Condition: “gone” is unknown",
        ),
        ({"effects": trait_effect(kind="push")}, "Effects, When = attacking: the effect “push"),
        ({"when": "wounded", "effects": trait_effect(dice="1")}, "would set the trait off again"),
    ],
)
def test_a_trait_that_cannot_work_is_refused_with_its_field(values, message):
    with pytest.raises(Refusal, match=message):
        add("traits", "Odd", **values)


def test_a_bearer_that_would_close_a_loop_is_refused():
    tables = add("conditions", "Sick")
    blank = form_values(SECTIONS["traits"].model, None, ENGLISH)
    values = {
        "name": {"de": "Relapse", "en": "Relapse"},
        "when": "turn",
        "effects": trait_effect(kind="condition", condition="sick"),
        "bearers": {"conditions.sick": True},
    }
    with pytest.raises(Refusal, match="“Sick” would never end, because its “Traits”"):
        apply_edit(tables, Target(SECTIONS["traits"]), blank | values, ENGLISH)

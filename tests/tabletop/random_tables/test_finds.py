import pytest

from tischrunde.registry import ruleset_named
from tischrunde.tabletop.random_tables.asides import aloud
from tischrunde.tabletop.random_tables.finds import Finder, sounds_like_loot


def found(rules, text, loot=False):
    finds = Finder(ruleset_named(rules).load_tables()).finds(text, loot=loot)
    parts = ((f.kind, f.amount, f.name, f.worth) for f in finds)
    return "; ".join(" ".join(str(part) for part in each if part) for each in parts)


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ("alpha", "1W3 Goblins", "creature 1d3 goblin"),
        ("alpha", "Goblins!", "creature 1 goblin"),
        ("alpha", "Ein Oger mit zwei zahmen Woelfen", "creature 1 ogre; creature 2 wolf"),
        (
            "alpha",
            "d4+1 hungry wolves follow a hedge mage",
            "creature 1d4+1 wolf; creature 1 hedge_mage",
        ),
        ("alpha", "3 x Skelett, 2W6×10 Ss", "creature 3 skeleton; money 2d6*10"),
        ("kerr", "2 Räuber und 1W3 Bogenschützen", "creature 2 bandit; creature 1d3 archer"),
        ("kerr", "Drei graue Zauberer, 2 Bären", "creature 3 grey_mage; creature 2 bear"),
        ("kerr", "Am Weg liegen 2 Fackeln und 7,5 Silberstücke.", "ware 2 torch; money 7.5"),
        ("kerr", "1.200 Ss", "money 1200"),
        ("kerr", "20 silver pieces", "money 20"),
        ("kerr", "1 Ghul. Beute: 3 Ss, ein Brief", "creature 1 ghoul; money 3; thing 1 Brief"),
        ("kerr", "Wasser tropft von der Decke. Keine Wölfe.", ""),
        ("kerr", "3 Tage ohne Wasser", ""),
        ("kerr", "3 days without water, and a silver moon", ""),
        ("kerr", "Probe: 3W6 gegen IQ", ""),
    ],
)
def test_creatures_wares_and_money_are_recognised_in_a_sentence(rules, text, expected):
    assert found(rules, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2W6 Ss, ein alter, rostiger Schlüssel", "money 2d6; thing 1 alter, rostiger Schlüssel"),
        ("Nadel und Faden; Fackel", "thing 1 Nadel und Faden; ware 1 torch"),
        ("Ein rostiges Schwert und eine Fackel.", "thing 1 rostiges Schwert; ware 1 torch"),
        ("1W4 Perlen (je 20 Ss)", "thing 1d4 Perlen 20"),
        ("Silberring im Wert von 2W6 Ss", "thing 1 Silberring 2d6"),
        ("a silver ring, worth 30 Ss", "thing 1 silver ring 30"),
        ("Ein Beutel mit 12 Ss", "money 12"),
        ("Ein Amulett [verflucht, Wert 0]", "thing 1 Amulett"),
        ("2 Wölfe springen heraus", "creature 2 wolf"),
        ("Nichts.", ""),
        ("[Die Truhe ist eine Falle]", ""),
    ],
)
def test_all_else_that_loot_lists_is_a_thing(text, expected):
    assert found("alpha", text, loot=True) == expected


def test_a_name_suggests_whether_a_table_is_loot():
    names = "Beute der Räuber", "Schätze", "Pocket finds", "Gerüchte", "Gefundene Spuren"
    assert list(map(sounds_like_loot, names)) == [True, True, True, False, False]


@pytest.mark.parametrize(
    "text",
    [
        "Es spukt.",
        "Es spukt [der Müller war es].",
        "Es spukt. (falsch)",
        "Es spukt. (teilweise wahr: nur nachts)",
        "(F) Es spukt.",
        "Es spukt.; wahr",
        "Es spukt. – Falsch!",
        "False: Es spukt.",
        "Es spukt. Beute: 7 Ss, ein Laken",
        "Es spukt. [nicht geschlossen",
    ],
)
def test_asides_are_not_read_out(text):
    assert aloud(text) == "Es spukt."


def test_ordinary_brackets_and_words_are_read_out():
    text = "Der Wirt (ein Zwerg) sagt, es sei wahr"
    assert aloud(text) == text

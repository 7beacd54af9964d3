from decimal import Decimal
from fractions import Fraction

import pytest

from tischrunde.dice import Grade
from tischrunde.i18n import ENGLISH, GERMAN, Joined, Language, Money, Name, Percent, Signed, _


@pytest.mark.parametrize(
    ("value", "german", "english"),
    [
        (-3, "−3", "−3"),
        (2500, "2.500", "2,500"),
        (-7.5, "−7,5", "−7.5"),
        (Money(Decimal("2500.5")), "2.500,5\u00a0Ss", "2,500.5\u00a0Ss"),
        (Percent(Fraction(5, 8)), "62,5\u00a0%", "62.5%"),
        (Percent(0), "0\u00a0%", "0%"),
        (Percent(1), "100\u00a0%", "100%"),
        (Percent(Fraction(1, 6**1000)), "<0,1\u00a0%", "<0.1%"),
        (Percent(1 - Fraction(1, 6**1000)), ">99,9\u00a0%", ">99.9%"),
        (Joined([Signed(2), None, Signed(0), "", Signed(-1)]), "+2, ±0, −1", "+2, ±0, −1"),
        (Name("Axt", "Axe"), "Axt", "Axe"),
        (Grade.FUMBLE, "Patzer", "fumble"),
    ],
)
def test_each_language_has_its_way(value, german, english):
    assert (GERMAN(value), ENGLISH(value)) == (german, english)


def test_a_users_text_stays_as_it_is():
    name = "Jörg {Süßholz} & Söhne <b> 2.500"
    assert GERMAN(_("{name} is missing.", name=name)) == f"{name} fehlt."


@pytest.mark.parametrize(
    ("tags", "code"),
    [("de_AT.UTF-8", "de"), ("German_Germany", "de"), ("en-GB,de;q=0.5", "en"), (None, "en")],
)
def test_preferred_language(tags, code):
    assert Language.preferred(tags).code == code


def test_a_number_of_any_length_can_be_written():
    assert ENGLISH(-(10**30)) == "−1" + ",000" * 10

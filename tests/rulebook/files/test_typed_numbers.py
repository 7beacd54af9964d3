from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.rulebook import number_for_input, parse_number, parse_whole


@pytest.mark.parametrize(
    ("typed", "in_german", "in_english"),
    [
        ("1.500", "1500", "1.5"),
        ("63,375", "63.375", "63375"),
        ("-1.500", "-1500", "-1.5"),
        ("7,5", "7.5", "7.5"),
        ("7.5", "7.5", "7.5"),
        ("0,125", "0.125", "0.125"),
        ("1 500", "1500", "1500"),
        ("1.234,5", "1234.5", "1234.5"),
        ("1,234,567", "1234567", "1234567"),
    ],
)
def test_the_language_decides_only_where_there_are_two_readings(typed, in_german, in_english):
    assert parse_number(typed, GERMAN) == Decimal(in_german)
    assert parse_number(typed, ENGLISH) == Decimal(in_english)


@pytest.mark.parametrize(
    ("say", "own", "foreign"), [(GERMAN, "2.000", "2,000"), (ENGLISH, "2,000", "2.000")]
)
def test_a_whole_number_with_the_other_languages_thousands_is_refused(say, own, foreign):
    assert parse_whole(own, say) == 2000
    with pytest.raises(Refusal, match=r"two readings.*such as 2000"):
        parse_whole(foreign, say)


@pytest.mark.parametrize(
    ("typed", "message"), [("", "Enter a whole"), ("7.5", "not a whole"), ("x", "not a number")]
)
def test_what_is_no_whole_number_says_why(typed, message):
    with pytest.raises(Refusal, match=message):
        parse_whole(typed, ENGLISH)


@given(st.integers(-(10**9), 10**9), st.integers(-2, 8), st.sampled_from([GERMAN, ENGLISH]))
def test_what_a_field_shows_reads_back_unchanged(digits, places, say):
    number = Decimal(digits).scaleb(-places)
    assert parse_number(number_for_input(number, say), say) == number

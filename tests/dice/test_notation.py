import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tischrunde.dice import THREE_DICE, parse
from tischrunde.wording import ENGLISH, GERMAN, Refusal

VALUES = {"st": 14, "dx": 9, "iq": 7}


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("3W6", "3d6"),
        ("(1 W12 -1)", "1d12-1"),
        ("1\u00a0W12 \u2013 1", "1d12-1"),
        ("w20", "1d20"),
        ("2W6+1W4−1", "2d6+1d4-1"),
        ("3W", "3d6"),
        ("1d", "1d6"),
        ("W%", "1d100"),
        ("0w6", "0d6"),
        ("4D6KH3", "4d6kh3"),
        ("2d20kl", "2d20kl1"),
        ("-1d6", "-1d6"),
        ("(2d6)-(1d4-1)", "2d6-1d4+1"),
        ("(4 W6) vs 14", "4d6 vs 14"),
        ("3W vs 11-3", "3d6 vs 8"),
        ("3W6 GEGEN 12", "3d6 vs 12"),
        ("3W vs IQ+3", "3d6 vs 10"),
        ("3W6 vs. adj. DX", "3d6 vs 9"),
        ("(4 W6 vs Dx)", "4d6 vs 9"),
        ("4w6 Rettung", "4d6 save"),
        ("1000d1000", "1000d1000"),
    ],
)
def test_notation(text, canonical):
    assert str(parse(text, VALUES)) == canonical


def test_only_plain_3d6_has_criticals():
    assert parse("3W vs 9").criticals == parse("2d6+1d6 vs 9").criticals == THREE_DICE
    assert {parse(f"{d} vs 9").criticals for d in ("4d6", "3d8", "3d6+1", "4d6kh3")} == {None}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "empty"),
        ("3d6+", "ends too early. Write a number"),
        ("3x6", "“x” at character 2"),
        ("3d6 4", "“4” at character 5"),
        ("(3d6", "Close the parenthesis"),
        ("(" * 199 + "1", "Close the parenthesis"),
        ("3d6 vs", "target number"),
        ("3d6 vs 2d6", "“d” at character 9"),
        ("3d6 vs IQ", "No character"),
        ("3d6 vs adj. ST", "Only DX"),
        ("4d6kh5", "“5” at character 6"),
        ("4d8 save", "six-sided"),
        ("1d0", "1 to 1000 sides"),
        ("1d1001", "1 to 1000 sides"),
        ("600d6+401d4", "at most 1000"),
        ("9" * 150 + "d6", "at most 1000"),
        ("9" * 150, "number up to"),
        ("1+" * 100 + "1", "at most 200"),
        ("3d²", "at character"),
    ],
)
def test_a_fault_names_its_place_and_fix(text, message):
    with pytest.raises(Refusal, match=message):
        parse(text)


PIECES = [*"0123dW%+-−() ", "20", "kh", "kl", " vs ", " save", "adj.", "DX"]
TERMS = st.from_regex(r" ?[+−] ?([0-9]|[2-9]?[dW](4|20|%)?(k[hl]1)?)", fullmatch=True)


@settings(max_examples=400)
@given(
    st.text()
    | st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
    | st.lists(TERMS, min_size=1, max_size=5).map("".join)
)
def test_any_text_is_refused_or_reads_back_from_its_wording(text):
    try:
        roll = parse(text, VALUES)
    except Refusal as refusal:
        assert refusal.code.startswith("dice.")
        assert GERMAN(refusal) != ENGLISH(refusal)
    else:
        assert parse(str(roll)) == parse(GERMAN(roll)) == parse(ENGLISH(roll)) == roll

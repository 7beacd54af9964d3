import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tischrunde.dice import THREE_DICE, Dice, parse, split_label
from tischrunde.i18n import ENGLISH, GERMAN, Refusal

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
        *((f"3W6{times}10", "3d6*10") for times in (" × ", "x", " X ", "*", "·")),
        *((text, "3d6*10") for text in ("3Wx10", "10*3d6", "10 x 3W6", "(3d6)*(4+6)")),
        *((f"1d6{over}2", "1d6/2") for over in ("/", " ÷ ", ":", " : ")),
        ("10xW6", "1d6*10"),
        ("5+2d6*10-2*3", "2d6*10-1"),
        ("1d4-(2d6+1)*3/2", "1d4-(2d6+1)*3/2"),
        ("4d6dl1", "4d6kh3"),
        ("4d6d1", "4d6kh3"),
        ("4W6DL", "4d6kh3"),
        ("4d6k3", "4d6kh3"),
        ("5d6dh2", "5d6kl3"),
        ("3d6<=12", "3d6 vs 12"),
        ("3W ≤ DX+1", "3d6 vs 10"),
        ("3W vs ST/4", "3d6 vs 3"),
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
        ("1d6/0", "divided by 0"),
        ("1d6*1d6", "by a whole number"),
        ("12/1d6", "by a whole number"),
        ("1d6*(1-2)", "by a whole number"),
        ("1d6*1,5", "“,” at character 6"),
        ("1d6*1000000000*1000000", "smaller factor"),
        ("1000000000*2", "number up to"),
        ("(600d6*2)+401d4", "at most 1000"),
        ("4d6dl4", "at least one die"),
        ("3d6*2 save", "six-sided"),
        ("3d6<12", "“<” at character 4"),
        ("1d6 fire", "without a label"),
    ],
)
def test_a_fault_names_its_place_and_fix(text, message):
    with pytest.raises(Refusal, match=message):
        parse(text)


@pytest.mark.parametrize(
    ("text", "expression", "label"),
    [
        ("2d8", "2d8", ""),
        ("2d8 #", "2d8", ""),
        ("2d8#fall", "2d8", "fall"),
        ("2d8 # fall from 10 m, or 3d8", "2d8", "fall from 10 m, or 3d8"),
        ("1d20+2  Sprung über\nden Graben ", "1d20+2", "Sprung über den Graben"),
        ("1W20 Angriff gegen den Ork", "1W20", "Angriff gegen den Ork"),
        ("1W20: Angriff", "1W20", "Angriff"),
        ("2d6 [fire]", "2d6", "[fire]"),
        ("3W Klettern", "3W", "Klettern"),
        ("3W6 vs DX Klettern", "3W6 vs DX", "Klettern"),
        ("(4 W6 vs Dx) Sprung", "(4 W6 vs Dx)", "Sprung"),
        ("4w6 Rettung gegen Gift", "4w6 Rettung", "gegen Gift"),
        ("1d6 # a\x1b[2Jb", "1d6", "a [2Jb"),
    ],
)
def test_words_after_the_dice_are_a_label(text, expression, label):
    assert split_label(text) == (expression, label)


@pytest.mark.parametrize(
    "text",
    [
        *("2W6 1W4", "2W6 W4", "2W6 4", "2W6 Schaden +3", "1d20 attack 1d6 damage", "4d6 best kh3"),
        *("3W6 Klettern vs DX", "1W6: 2 Goblins", "1d6!", "4d6r", "3 Würfel", "# fall", "1d6:"),
        *("4d6 drop lowest", "2d20 adv", "1d6 plus DX", "1W6 halbiert", "4d6 d1", "2W6W4"),
    ],
)
def test_what_may_be_meant_as_part_of_the_roll_is_no_label(text):
    with pytest.raises(Refusal, match="does not fit"):
        split_label(text)


def test_the_rules_take_dropped_dice_but_no_factor_or_label():
    assert Dice.parse("4W6dl1+1") == Dice.parse("4d6kh3+1")
    for text, message in [("2d6*2", "only a free roll"), ("2d6 fire", "without a label")]:
        with pytest.raises(Refusal, match=message):
            Dice.parse(text)


PIECES = [*"0123dW%+-−() ", "20", *"*x/:#≤", "kh", "kl", "dl", " vs ", " save", "adj.", "DX"]
TERMS = st.from_regex(
    r" ?[+−] ?([0-9]|[2-9]?[dW](4|20|%)?([kd][hl]1)?)([*/][1-3]){0,2}", fullmatch=True
)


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

import random
from contextlib import suppress

import pytest

from tischrunde.i18n import GERMAN, Refusal
from tischrunde.tabletop.random_tables.reading import MAX_TABLE_LENGTH, read_table

ROAD = [(1, 3, "Ein Wolf"), (4, 5, "3 Goblins"), (6, 6, "Nichts, nur Regen")]


def rows(text, dice=""):
    return [row[:3] for row in read_table(text, dice).rows]


def refusal(text, dice=""):
    with pytest.raises(Refusal) as refused:
        read_table(text, dice)
    return refused.value


@pytest.mark.parametrize(
    "text",
    [
        "1–3 Ein Wolf\n4–5 3 Goblins\n6 Nichts, nur Regen",
        "1-3 Ein Wolf\r\n\r\n4 - 5 3 Goblins\r\n6 Nichts, nur Regen\r\n\r\n",
        "1—3: Ein Wolf\n4−5: 3 Goblins\n6: Nichts, nur Regen",
        "1.-3. Ein Wolf\n4-5. 3 Goblins\n6. Nichts, nur Regen",
        "1-3) Ein Wolf\n(4-5) 3 Goblins\n[6] Nichts, nur Regen",
        "1 bis 3 Ein Wolf\n4, 5 3 Goblins\n6 Nichts, nur Regen",
        "1-3 - Ein Wolf\n4-5 - 3 Goblins\n6 – Nichts, nur Regen",
        "\ufeff 1–3\u00a0Ein Wolf\n 4–5\u2003 3 Goblins\n   6 Nichts, nur Regen",
        "- **1–3:** Ein Wolf\n- **4–5:** 3 Goblins\n- **6:** Nichts, nur Regen",
        "W6\tBegegnung\n1-3\tEin Wolf\n4-5\t3 Goblins\n\t\n6\tNichts, nur Regen",
        "sep=;\nStraße;;\n;;\nWurf;Ergebnis;\n1-3;Ein Wolf;\n4-5;3 Goblins;\n6;Nichts, nur Regen;",
        '"1-3","Ein Wolf"\n"4-5","3 Goblins"\n"6","Nichts, nur Regen"',
        '1-3\t"Ein\nWolf"\n4-5\t3 Goblins\n6\tNichts, nur Regen',
        "von;bis;Text\n1;3;Ein Wolf\n4;5;3 Goblins\n6;6;Nichts, nur Regen",
        "|W6|Was|\n|:-:|---|\n| 1–3 | Ein Wolf |\n| 4–5 | 3 Goblins |\n| 6 | Nichts, nur Regen |",
        "1–3 Ein\nWolf\n4–5 3 Gob-\nlins\n6 Nichts,\n  nur Regen",
        "1–3\nEin Wolf\n4–5\n3 Goblins\n6\nNichts, nur Regen",
        "Was;W6\nEin Wolf;1-3\n3 Goblins;4-5\nNichts, nur Regen;6",
        "```text\n1–3 Ein Wolf\n4–5 3 Goblins\n6 Nichts, nur Regen\n```",
        "6 Nichts, nur Regen\n1–3 Ein Wolf\n4–5 3 Goblins",
        "1 W6 Begegnung\n1–3 Ein Wolf\n4–5 3 Goblins\n6+ Nichts, nur Regen",
        "W6 Begegnung\n1–3 Ein Wolf\n4–5 3 Goblins\nW6 Begegnung\n6 Nichts, nur Regen",
    ],
)
def test_a_table_reads_the_same_however_it_is_typed(text):
    assert (str(read_table(text).dice), rows(text)) == ("1d6", ROAD)


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("2–6 a\n7 b\n8–12 c", "2d6"),
        ("3–10 a\n11–18 b", "3d6"),
        ("01–50 a\n51–00 b", "1d100"),
        ("01–99 a\n00 b", "1d100"),
        ("1–8 a\n9–0 b", "1d10"),
        ("00–49 a\n50–99 b", "1d100-1"),
        ("11–36 a\n41–66 b", "1d6*10+1d6"),
        ("W66\n11–36 a\n41–66 b", "1d6*10+1d6"),
        ("Wetter (W%)\n1–50 a\n51+ b", "1d100"),
        ("1W8+1W4\n2–6 a\n7–12 b", "1d8+1d4"),
        ("2 W6 Wetter\n2–6 a\n7–12 b", "2d6"),
        ("a\nb\nc\nd\ne", "1d5"),
    ],
)
def test_the_dice_follow_from_the_numbers_or_the_heading(text, dice):
    assert str(read_table(text).dice) == dice


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("W2 Gerücht", "Gerücht"),
        ("## Gerüchte im Krug (1W2)", "Gerüchte im Krug"),
        ("Gerüchte:\nWurf;Ergebnis", "Gerüchte"),
        ("| d2 | Rumour |\n|---|---|", "Rumour"),
        ("W2", ""),
    ],
)
def test_the_heading_gives_the_title(heading, title):
    assert read_table(f"{heading}\n1 a\n2 b").title == title


@pytest.mark.parametrize(
    "text",
    [
        "3 Goblins\nEin Wolf\n1W3 Bären",
        "Begegnungen:\n3 Goblins\nEin Wolf\n1W3 Bären",
        "Begegnungen\n\n3 Goblins\nEin Wolf\n1W3 Bären",
        "W3 Begegnung\n3 Goblins\nEin Wolf\n1W3 Bären",
        "Begegnungen\n- 3 Goblins\n- Ein\n  Wolf\n- 1W3 Bären",
        "3 Goblins\n\nEin Wolf\n\n1W3 Bären",
    ],
)
def test_a_plain_list_is_numbered(text):
    assert rows(text) == [(1, 1, "3 Goblins"), (2, 2, "Ein Wolf"), (3, 3, "1W3 Bären")]


def test_a_plain_list_is_spread_over_the_dice_that_are_named():
    assert rows("a\nb\nc", "W6") == [(1, 2, "a"), (3, 4, "b"), (5, 6, "c")]
    assert str(refusal("a\nb\nc\nd", "W6")).startswith("4 results do not fit 1d6.")


@pytest.mark.parametrize(
    ("text", "second"),
    [
        ("1 - Ein Wolf\n2 - 8 Goblins", "8 Goblins"),
        ("1. Ein Wolf\n2. Ein Beutel mit\n20 Ss darin", "Ein Beutel mit 20 Ss darin"),
        ("1 Ein Wolf\n2 Ein Beutel mit\n  20 Ss darin", "Ein Beutel mit 20 Ss darin"),
        ("1 Ein Wolf\n2 W6 Goblins", "W6 Goblins"),
        ("1 Ein Wolf\n2 1.000 Ss; sonst nichts", "1.000 Ss; sonst nichts"),
        ('1;Ein Wolf\n2;"Lauft!", ruft er', '"Lauft!", ruft er'),
        ("1;3;Wölfe\n2;4;Goblins", "4; Goblins"),
        ("1\tEin Wolf\twahr\n2\tEin Bär\tfalsch", "Ein Bär; falsch"),
        ("1 Ein Wolf\n2 Sommer-\nund Winterfell", "Sommer- und Winterfell"),
    ],
)
def test_numbers_and_signs_in_a_result_stay_in_it(text, second):
    assert rows(text)[1:] == [(2, 2, second)]


def test_every_gap_and_overlap_is_named():
    refused = refusal("1–3 a\n\n3–4 b\n7 c\n9–10 d")
    assert str(refused) == (
        "The numbers do not fit 1d10. There is no result for 5–6, 8. Lines 1 and 3 overlap at 3."
    )
    assert "Für 5–6, 8 fehlt ein Ergebnis." in GERMAN(refused)


@pytest.mark.parametrize(
    ("text", "dice", "named"),
    [
        ("2–3 a\n4–6 b", "", "no result for 1."),
        ("W8\n1–3 a\n4–6 b", "", "no result for 7–8."),
        ("1–3 a\n4–6 b", "2W6", "Line 1: the dice never show 1."),
        ("1 a\n2 b\n2 c\n3 d", "", "Lines 2 and 3 overlap at 2."),
        ("1–3 a\n3 b\n4–6 c", "", "overlap at 3."),
        ("1;3;a\n3;6;b", "", "overlap at 3."),
        ("1–3 a\n6–4 b", "", "Line 2: 6–4 runs backwards."),
        ("1–3 a\n4–6", "", "Line 2 has a number but no result."),
        ("W6;Was\n01. Mär;a\n4;b\n5;c\n6;d", "", "Line 2: the spreadsheet has made the date"),
        ("1–3 a, 4–6 b", "", "each on a line of its own"),
        ("", "", "2 to 200 results"),
        ("a\n" * 201, "", "2 to 200 results"),
        ("1 a\n2 " + "W6 und " * 11, "", "10 rolls"),
        ("1 a\n2 b", "3W6 vs 12", "Name dice for the table"),
        ("1 a\n2 b", "100W100", "more than 1,000 different totals"),
        ("1 a\n2–9999 b", "", "A die has 1 to 1000 sides"),
    ],
)
def test_a_faulty_table_is_refused_with_the_cause(text, dice, named):
    assert named in str(refusal(text, dice))


@pytest.mark.parametrize(
    ("width", "named"), [(50, "2 to 200 results"), (MAX_TABLE_LENGTH - 1, "Line 1: a result has")]
)
@pytest.mark.parametrize("piece", [" ", "-", "- ", "|", "1,", "# a", '"', "1W6+", "1;", "|-", "²;"])
def test_the_longest_senseless_text_is_refused_by_its_limit(piece, width, named):
    line = (piece * width)[: width - 1] + "x\n"
    assert named in str(refusal(line * (MAX_TABLE_LENGTH // len(line))))


@pytest.mark.parametrize("piece", [" ", "-", "- ", "|", '"', "|-", "²;"])
def test_the_longest_senseless_lines_are_a_row_each(piece):
    line = (piece * 1_999)[:1_998] + "x\n"
    assert len(read_table(line * 25).rows) == 25


@pytest.mark.parametrize("piece", ["1,", "# a", "1W6+", "1;"])
def test_the_longest_lines_of_numbers_headings_or_dice_are_refused(piece):
    line = (piece * 1_999)[:1_998] + "x\n"
    assert refusal(line * 25).code == ("table-rows" if piece == "# a" else "table-result")


def test_any_text_is_refused_or_has_one_row_for_each_total():
    pieces = [*'0123 \t;,|-–.:+#"(²a', "\n", "\n", "\n", "\n1 ", "\n2 ", "00", "W6", "2W4", "---"]
    rng, accepted = random.Random(1), 0
    for _ in range(2_000):
        with suppress(Refusal):
            reading = read_table("".join(rng.choices(pieces, k=rng.randrange(20))))
            for total in reading.dice.distribution().weights:
                assert sum(row.low <= total <= row.high for row in reading.rows) == 1
            accepted += 1
    assert accepted > 100

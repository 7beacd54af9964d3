from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tischrunde.i18n import GERMAN, Refusal
from tischrunde.rulebook import number_for_file, parse_number, parse_toml, read_toml, rules_of


def refusal_of(function, *arguments):
    with pytest.raises(Refusal) as caught:
        function(*arguments)
    return caught.value


def test_a_byte_order_mark_and_windows_line_endings_are_read():
    data = '\ufeffname = "Jörg"\r\nst = 9\r\n'.encode()
    assert parse_toml(data, "a.toml") == {"name": "Jörg", "st": 9}


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("name = Gropp", "in quotation marks"),
        ("damage = 1W6", 'damage = "1W6"'),
        ("name = „Gropp“", "straight quotation marks"),
        ("```toml", "backticks"),
        ("price = 7,5", '"7,5"'),
        ("dx = −2", "plain hyphen"),
        ("dx =\u00a02", "special space"),
        ('rüstung = "Leder"', "spaces or umlauts"),
        ("[weapons.Großes Schwert]", "spaces or umlauts"),
        ('name = "Gropp', "Close each"),
        ('skills = ["Axt"', "Close each"),
        ('rules = "kerr"', "twice"),
    ],
)
def test_broken_toml_names_the_file_the_line_and_the_fix(line, fix):
    refusal = refusal_of(parse_toml, f'rules = "kerr"\n{line}\n'.encode(), "a.toml")
    assert str(refusal).startswith("a.toml, line 2:")
    assert fix in str(refusal)
    assert GERMAN(refusal).startswith("a.toml, Zeile 2:")


def test_another_encoding_is_refused_with_its_line():
    refusal = refusal_of(parse_toml, 'st = 9\nname = "Jörg"'.encode("cp1252"), "a.toml")
    assert refusal.code == "not_utf8"
    assert "line 2" in str(refusal)


@pytest.mark.parametrize("value", ["[" * 5000, "9" * 5000, "1e" + "9" * 30])
def test_absurd_values_are_refused(value):
    assert refusal_of(parse_toml, f"a = {value}".encode(), "a.toml").code == "bad_toml"


def test_files_that_cannot_be_read(tmp_path):
    large = tmp_path / "large.toml"
    large.write_bytes(b"#" * 1_000_001)
    assert refusal_of(read_toml, large).code == "file_too_large"
    assert refusal_of(read_toml, tmp_path / "absent.toml").code == "no_file"
    assert refusal_of(read_toml, tmp_path).code == "unreadable_file"


def test_the_rules_key_matches_in_any_case_and_language():
    assert rules_of({"Rules": " KERR "}) == rules_of({"regeln": "ｋｅｒｒ."}) == "kerr"
    assert refusal_of(rules_of, {"name": "Gropp"}).code == "no_rules"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("7,5", "7.5"),
        ("7.5", "7.5"),
        ("2.500", "2500"),
        ("2 500", "2500"),
        ("1.234,5", "1234.5"),
        ("1,234.5", "1234.5"),
        ("0,125", "0.125"),
        ("0.125", "0.125"),
        ("0,00001", "0.00001"),
        ("− 2", "-2"),
        (Decimal("7.5"), "7.5"),
        (2500, "2500"),
    ],
)
def test_numbers(written, meant):
    assert parse_number(written) == Decimal(meant)


@pytest.mark.parametrize("written", ["2,500", Decimal("2.500")])
def test_a_number_with_two_readings_is_refused(written):
    assert 'Write 2500 or "2,5"' in str(refusal_of(parse_number, written))


@pytest.mark.parametrize("written", ["", "billig", "5 Ss", "1.2.3", Decimal("nan"), "9" * 40])
def test_what_is_no_number_is_refused(written):
    assert refusal_of(parse_number, written).code == "not_a_number"


@given(st.integers(0, 10**7), st.integers(0, 5))
def test_a_written_number_reads_back_unchanged(digits, places):
    number = Decimal(digits).scaleb(-places)
    assert parse_number(number_for_file(number)) == number

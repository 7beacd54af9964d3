import json
from pathlib import Path

from tischrunde.cli import run

EXAMPLE = str(Path(__file__).parents[3] / "examples" / "waffen.csv")


def test_a_spreadsheet_becomes_house_rules_and_goes_out_again(tmp_path, capsys):
    house, sheet = str(tmp_path / "house.toml"), tmp_path / "waffen.csv"
    assert run(["tables", EXAMPLE, "--out", house, "--json"]) == 0
    assert [change["path"] for change in json.loads(capsys.readouterr().out)["changes"]] == [
        "weapons.knife.price",
        "weapons.knife.damage",
        "weapons.kriegshammer",
        "weapons.wurfspiess",
    ]
    assert run(["tables", "Waffen", "--house-rules", house, "--out", str(sheet), "--lang=de"]) == 0
    assert "Kriegshammer;12;1W10+2;" in sheet.read_text(encoding="utf-8-sig")
    assert run(["tables", str(sheet), "--house-rules", house, "--lang=en"]) == 0
    assert "Nothing changes" in capsys.readouterr().out


def test_an_existing_file_is_not_overwritten(tmp_path, capsys):
    kept = tmp_path / "kept.toml"
    kept.write_text("ours")
    assert run(["tables", EXAMPLE, "--out", str(kept), "--lang=en"]) == 2
    assert "already exists" in capsys.readouterr().err
    assert kept.read_text() == "ours"


def test_a_rule_table_takes_dropped_dice_and_says_why_it_takes_no_factor(tmp_path, capsys):
    house = tmp_path / "house.toml"
    for damage, status, told in [
        ("3W6dl1", 0, "3d6kh2"),
        ("1W6 x 2", 2, "only a free roll"),
        ("1W6 Feuer", 2, "without a label"),
    ]:
        house.write_text(f'rules = "kerr"\n[weapons.knife]\ndamage = "{damage}"\n')
        assert run(["tables", "weapons", "--house-rules", str(house), "--lang=en"]) == status
        assert told in "".join(capsys.readouterr())


def test_the_value_of_an_option_may_begin_with_a_dash(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(["tables", EXAMPLE, "--out", "-house.toml"]) == 0
    assert (tmp_path / "-house.toml").exists()

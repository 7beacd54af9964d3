import json
from pathlib import Path

from tischrunde.cli import run

EXAMPLE = str(Path(__file__).parents[2] / "examples" / "waffen.csv")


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

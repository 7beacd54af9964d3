import json
import re
from pathlib import Path

import pytest

from tests.rulebook.documents import made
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


@pytest.fixture
def draft(tmp_path):
    tables = made.rule_text(made.DRAFT) | {"Ideen": [["Name", "Preis"], ["Ding", "3"]]}
    (path := tmp_path / "draft.docx").write_bytes(made.word(tables))
    return str(path)


def test_every_table_of_a_document_is_listed_with_its_changes(draft, capsys):
    assert run(["tables", draft, "--lang=en"]) == 0
    out = capsys.readouterr().out
    assert "Table 3 · Fertigkeiten: Read as “Skills”." in out
    assert re.search(r"Table 6 · Ideen: It fits several tables: .* Not taken\.", out)
    assert "Changes: 6" in out
    assert run(["tables", draft, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert [change["path"] for change in result["changes"]] == made.DRAFTED
    assert [found["taken"] for found in result["found"]] == [True] * 5 + [False]
    assert result["found"][1] == {
        "number": 2,
        "title": "Rüstung",
        "table": "armour",
        "taken": True,
        "changes": ["armour.leather.dx"],
        "notices": [],
    }


@pytest.mark.parametrize(
    ("options", "paths"),
    [
        (["--take", "2,3"], ["skills.kochen", "armour.leather.dx"]),
        (["--take", "rüstung, goods"], ["goods.backpack.price", "armour.leather.dx"]),
        (["--table", "skills"], ["skills.kochen"]),
        (["--take", "6", "--table", "goods"], ["goods.ding"]),
    ],
)
def test_options_choose_what_to_take(draft, options, paths, capsys):
    assert run(["tables", draft, *options, "--json"]) == 0
    assert [change["path"] for change in json.loads(capsys.readouterr().out)["changes"]] == paths


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--take", "7"], "“7” is unknown. Choose from: table 1 “Waffen”"),
        (["--take", "6"], "table 6 “Ideen” fits several tables"),
        (["--table", "species"], "No table of the file looks like “Species”"),
    ],
)
def test_a_choice_that_does_not_fit_is_refused(draft, options, message, capsys):
    assert run(["tables", draft, *options, "--lang=en"]) == 2
    assert message in capsys.readouterr().err


def test_a_fault_in_one_table_writes_nothing_and_says_how_to_take_the_others(tmp_path, capsys):
    (path := tmp_path / "draft.odt").write_bytes(made.odt(made.rule_text({"a;-2": "a;viel"})))
    assert run(["tables", str(path), "--out", str(tmp_path / "h.toml"), "--lang=en"]) == 2
    assert "add --take 1,3,4,5." in capsys.readouterr().err
    assert not (tmp_path / "h.toml").exists()


@pytest.mark.parametrize("rules", ["kerr", "alpha"])
def test_all_tables_or_one_go_out_as_a_workbook(rules, tmp_path, capsys):
    def result(*words):
        assert run(["tables", *words, "--rules", rules, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    for words, names in (([], list(result()["tables"])), (["weapons"], ["weapons"])):
        path = str(tmp_path / f"{len(names)}.xlsx")
        assert list(result(*words, "--out", path)["tables"]) == names
        back = result(path)
        assert ([found["table"] for found in back["found"]], back["changes"]) == (names, [])
    assert run(["tables", "--out", str(tmp_path / "all.csv")]) == 2

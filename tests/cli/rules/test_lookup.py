import json

from tischrunde.cli import run


def test_without_words_it_shows_the_contents(capsys):
    assert run(["rules", "--rules", "alpha", "--lang", "de"]) == 0
    assert "Rettungswürfe" in capsys.readouterr().out


def test_house_rules_show_in_articles_and_tables(tmp_path, capsys):
    file = tmp_path / "house.toml"
    file.write_text('rules = "kerr"\n[rulings]\ndodge_dice = 5', encoding="utf-8")
    options = ["rules", "Ausweichen", "--house-rules", str(file), "--lang", "en"]
    assert run(options) == 0
    assert "5§§" in capsys.readouterr().out
    assert run([*options, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert "throws 5 dice" in found["articles"]["dodging"]["text"]
    cell = {"path": "rulings.dodge_dice", "text": "5", "layer": "house"}
    assert cell in found["tables"]["rulings"]["rows"][0]


def test_a_misspelling_gets_a_suggestion(capsys):
    assert run(["rules", "Armbrsut", "--lang", "de"]) == 2
    assert "„Armbrust“" in capsys.readouterr().err
    assert run(["rules", "crosbow", "--lang", "de"]) == 2
    assert "crossbow" not in capsys.readouterr().err.lower()


def test_a_gap_says_that_it_is_left_open(capsys):
    assert run(["rules", "Resonanz", "--lang", "en"]) == 0
    assert "We have left this open." in capsys.readouterr().out


def test_own_articles_are_in_the_contents_and_are_found(tmp_path, capsys):
    file = tmp_path / "house.toml"
    row = (
        'text = "To **first blood**.\\n\\u001b[2J- No {shields}"\nchapter = "Magic"\nsecret = true'
    )
    file.write_text(f'rules = "alpha"\n[articles.Duels]\n{row}', encoding="utf-8")
    options = ["rules", "--house-rules", str(file), "--lang", "en"]
    assert run(options) == 0
    assert "Duels§§" in capsys.readouterr().out
    assert run([*options, "blood", "duel"]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("Duels§§ (secret)\n") and "\nTo **first blood**.\n" in printed
    assert "- No {shields}" in printed and "\x1b" not in printed
    assert run([*options, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)["articles"]["articles.duels"]
    assert (found["title"], found["layer"], found["secret"]) == ("Duels", "house", True)

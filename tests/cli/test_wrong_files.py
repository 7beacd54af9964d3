from pathlib import Path

import pytest

from tischrunde.cli import run


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("simulate gropp.toml", "looks like a character file. Choose a scenario"),
        ("simulate mill.toml", "looks like an adventure. Choose a scenario"),
        ("adventure swords.toml", "looks like a scenario. Choose an adventure"),
        ("sheet swords.toml", "looks like a scenario. Choose a character file"),
        ("sheet gropp.toml --house-rules alrik.toml", "character file. Choose a house-rules file"),
        ("sheet hilde.toml --house-rules ambush.toml", "scenario. Choose a house-rules file"),
        ("sheet gropp.toml --house-rules waffen.csv", "is a spreadsheet"),
    ],
)
def test_a_file_of_another_kind_is_called_by_its_kind(line, told, monkeypatch, capsys):
    monkeypatch.chdir(Path(__file__).parents[2] / "examples")
    assert run([*line.split(), "--lang", "en"]) == 2
    assert told in capsys.readouterr().err

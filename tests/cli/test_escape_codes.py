import re
from pathlib import Path

import pytest

from tischrunde.cli import run

EXAMPLES = Path(__file__).parents[2] / "examples"
NAME = r"Gr\u001b]0;x\u0007\u009b2Jopp"
CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gropp = (EXAMPLES / "gropp.toml").read_text(encoding="utf-8")
    for name, text in {
        "gropp.toml": gropp.replace("Gropp der Grobe", NAME),
        "unknown.toml": gropp.replace('"Ork"', f'"{NAME}"'),
        "house.toml": f'rules = "kerr"\n[weapons.knife]\nname = "{NAME}"\n',
        "fight.toml": 'rules = "kerr"\nmap = { width = 8, height = 6 }\n'
        + "".join(f'[[sides]]\nname = "{NAME}{n}"\nfigures = ["gropp.toml"]\n' for n in "12"),
    }.items():
        Path(name).write_text(text, encoding="utf-8")


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize(
    "line",
    [
        "sheet gropp.toml",
        "sheet unknown.toml",
        "sheet Gr\x1b[2Jopp.toml",
        "attack gropp.toml Ghoul",
        "simulate fight.toml --fights 1",
        "rules weapons --house-rules house.toml",
        "tables weapons --house-rules house.toml",
        "Gr\x1b[2Jopp",
    ],
)
def test_escape_codes_in_a_name_never_reach_the_terminal(capsys, line):
    run([*line.split(), "--lang", "en"])
    printed = "".join(capsys.readouterr())
    assert not CONTROL.search(printed)
    assert "Gr\ufffd" in printed

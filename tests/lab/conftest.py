import signal
from pathlib import Path

import pytest

from tischrunde.cli import run
from tischrunde.lab.fights import series

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def pit(tmp_path):
    """A quick fight: the axe against the spear."""
    for name in ("gropp.toml", "alrik.toml"):
        (tmp_path / name).write_bytes((EXAMPLES / name).read_bytes())
    path = tmp_path / "pit.toml"
    path.write_text(
        'rules = "kerr"\nmap = { width = 6, height = 3 }\n'
        '[[sides]]\nname = "=1+1"\nfigures = ["gropp.toml"]\n'
        '[[sides]]\nname = "[bold]Süd"\nfigures = ["alrik.toml"]\n',
        encoding="utf-8",
    )
    return path


@pytest.fixture
def blunt_axe(tmp_path):
    path = tmp_path / "blunt.toml"
    path.write_text('rules = "kerr"\n[weapons.Axt]\ndamage = "1W6-5"\n', encoding="utf-8")
    return path


@pytest.fixture
def ctrl_c_in_the_third_fight(monkeypatch):
    play = series.play_numbered_fight

    def interrupted(scenario, seed, number):
        if number == 3:
            signal.raise_signal(signal.SIGINT)
        return play(scenario, seed, number)

    monkeypatch.setattr(series, "play_numbered_fight", interrupted)


@pytest.fixture
def cli(capsys):
    def cli(*arguments, lang="en"):
        status = run([*map(str, arguments), "--jobs", "1", "--lang", lang])
        return status, *capsys.readouterr()

    return cli

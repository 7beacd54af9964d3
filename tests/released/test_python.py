"""The public Python API. Its page in the docs holds further examples, which run too."""

import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import tischrunde as t
from tischrunde.cli import run

ROOT = Path(__file__).parents[2]
GROPP, SWORDS, HOUSE = (
    str(ROOT / "examples" / f"{name}.toml") for name in ("gropp", "swords", "house-rules")
)


def test_every_name_is_in_the_docs():
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    assert [name for name in t.__all__ if f"`{name}" not in page] == []


def test_answers_equal_those_of_the_commands(capsys):
    run(["attack", "Ghoul", GROPP, "--from-behind", "--house-rules", HOUSE, "--json"])
    told = json.loads(capsys.readouterr().out)
    found = t.attack("Ghoul", t.read_character(Path(GROPP)), from_behind=True, rules=HOUSE)
    assert [found.hit, found.mean] == pytest.approx([told["hit"], told["mean"]])


def test_a_creature_takes_the_rules_of_its_opponent():
    creature = next(iter(t.load_rules("alpha").table("creatures")))
    assert sum(t.duel(creature, ROOT / "examples/hilde.toml").wins) == pytest.approx(1)


def test_a_save_counts_sixes():
    assert t.odds("2w6 Rettung").totals[2] == Fraction(1, 36)
    assert t.roll("2w6 Rettung", faces=[6, 3]).total == 1


def test_a_comparison_begins_with_the_plain_simulation():
    found = t.compare(t.read_scenario(SWORDS), HOUSE, fights=6)
    assert found.before == t.simulate(SWORDS, fights=6)
    assert found.after == t.simulate(t.read_scenario(SWORDS, HOUSE), fights=6)


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: t.load_rules("chess"), "unknown-rules"),
        (lambda: t.load_rules().table("ships"), "no-such-table"),
        (lambda: t.read_scenario(SWORDS, "alpha"), "other-rules"),
        (lambda: t.duel(t.read_character(GROPP), "Ghoul", rules="alpha"), "other-rules"),
        (lambda: t.attack(GROPP, "Ghoul", parry="always"), "bad-parry"),
        (lambda: t.simulate(SWORDS, fights=0), "fight-count"),
    ],
)
def test_bad_input_is_refused(call, code):
    with pytest.raises(t.Refusal) as refused:
        call()
    assert refused.value.code == code


def test_a_script_needs_no_main_guard_and_loads_only_what_it_uses(tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import sys, tischrunde as t\n"
        "t.roll('3d6')\n"
        "print([name for name in ('pydantic', 'typer', 'nicegui') if name in sys.modules])\n"
        f"print(t.simulate({SWORDS!r}, fights=4, jobs=2) == t.simulate({SWORDS!r}, fights=4))\n"
        "print('nicegui' in sys.modules)\n",
        encoding="utf-8",
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (done.stdout.split(), done.stderr) == (["[]", "True", "False"], "")

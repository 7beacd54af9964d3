"""The pages for developers name files and functions that exist, and their code runs."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "src" / "tischrunde"
BASES = (ROOT, SOURCE, SOURCE / "rulesets" / "kerr", ROOT / "tests/rulesets/extra/kerrling")
PAGES = ("architecture", "one-attack", "new-action", "rule-sets", "printing", "platforms")


def page(name):
    return next((ROOT / "docs").rglob(f"{name}.md")).read_text(encoding="utf-8")


def code(name):
    return re.findall(r"^```py\n(.*?)^```$", page(name), re.DOTALL | re.MULTILINE)


def found(path):
    return [base / path for base in BASES if (base / path).exists()]


@pytest.mark.parametrize("name", PAGES)
def test_the_files_exist(name):
    paths = re.findall(r"`(\w+/[\w/.-]*)`", page(name))
    assert paths
    assert [p for p in paths if not found(p) and "catching_breath" not in p] == []


@pytest.mark.parametrize("name", PAGES[:4])
def test_the_names_are_in_their_files(name):
    places = re.findall(r"`([\w.]+)`\s(?:in|from)\s`([\w/]+\.py)`", page(name))
    assert places
    for dotted, path in places:
        text = found(path)[0].read_text(encoding="utf-8")
        for part in dotted.split("."):
            assert re.search(rf"(def|class) {part}\b|^ *{part}(:| =)", text, re.MULTILINE), dotted


def test_the_attack_goes_as_shown():
    from tests.rulesets.kerr.arena import Arena
    from tischrunde.rulesets.kerr.rules.combat.melee import Attack

    (shown,) = code("one-attack")
    exec(shown, {"Arena": Arena, "Attack": Attack})


def test_the_new_action_passes_its_test(tmp_path):
    """In a process of its own, because a record stays registered once it is defined."""
    module, test = code("new-action")
    (tmp_path / "catching_breath.py").write_text(module, encoding="utf-8")
    add = "from tischrunde.rulesets.kerr.rules import combat; combat.__path__.append(sys.argv[1])"
    call = re.search(r"def (test_\w+\(\))", test)[1]
    script = "\n".join(("import sys", add, test, call))
    subprocess.run([sys.executable, "-c", script, tmp_path], cwd=ROOT, check=True)

"""A new action is one new module."""

import json
import subprocess
import sys
from pathlib import Path

MODULE = """
from tischrunde.engine import Offer
from tischrunde.rulesets.alpha.rules.combat.actions import Rank, Step


class Sample(Step, kind="sample"):
    def describe(self, world):
        return Offer(label="Sample", command=self)


class RankedSample(Sample, kind="ranked-sample"):
    rank = Rank(approach=60)
    target: str

    @classmethod
    def candidates(cls, tap):
        yield cls(tap.figure.id, "b")
"""

SCRIPT = """
import json, sys
from tischrunde.rulesets.alpha import rules

rules.__path__.append(sys.argv[1])

from tests.rulesets.alpha.arena import Arena

arena = Arena("A 1 . . b").until("move", "A")
found = {}
for name, mark in {"nothing": None, "hex": "1"}.items():
    offers = [offer for offer in arena.tap("A", mark) if offer.command.kind != "interrupt"]
    found[name] = [[offer.command.kind, offer.minor] for offer in offers]
found["waiting"] = arena.do(next(o.command for o in offers if o.command.kind == "sample")).waiting
found["walked"] = arena["A"].at == arena.path("1")[-1]
print(json.dumps(found))
"""


def test_an_action_in_a_new_module_is_offered_by_its_rank_or_else_last_and_minor(tmp_path):
    # In a process of its own, because a class with a `kind` stays known once it is defined.
    (tmp_path / "sample_actions.py").write_text(MODULE)
    root = Path(__file__).parents[5]
    output = subprocess.check_output([sys.executable, "-c", SCRIPT, tmp_path], cwd=root)
    found = json.loads(output)
    assert found["nothing"][0] == found["hex"][0] == ["move", False]
    named = ("ranked-sample", "surrender", "parry", "sample")
    assert [offer for offer in found["nothing"] if offer[0] in named] == [
        ["ranked-sample", False],
        ["surrender", True],
        ["parry", True],
        ["sample", True],
    ]
    assert ["sample", True] in found["hex"]
    assert found["walked"]
    assert found["waiting"] == "b"

import json
import subprocess
import sys
from pathlib import Path

MODULE = """
from tischrunde.engine import Offer
from tischrunde.rulesets.kerr.rules.combat.actions import Action, InContact, Pace


class Sample(Action, kind="sample"):
    pace = Pace.SHORT
    in_contact = InContact.STAY

    def describe(self, world):
        return Offer(label="Sample", command=self)
"""
PLAY = """
import json, sys
from tischrunde.rulesets.kerr.rules import combat
combat.__path__.append(sys.argv[1])
from tests.rulesets.kerr.arena import Arena

arena = Arena("A 1 . . b", A={"weapon": "sword"})
taps = [arena.tap("A", mark) for mark in (None, "b", "1")]
arena.do(next(offer.command for offer in taps[2] if offer.command.kind == "sample"))
assert arena.world.fight.intents["A"].deed == "sample"
print(json.dumps([[(offer.command.kind, offer.minor) for offer in tap] for tap in taps]))
"""


def test_an_action_in_a_new_module_is_offered_last_and_can_be_played(tmp_path):
    """In a process of its own, because a record stays registered once it is defined."""
    (tmp_path / "sample_action.py").write_text(MODULE)
    command = [sys.executable, "-c", PLAY, str(tmp_path)]
    output = subprocess.check_output(command, cwd=Path(__file__).parents[5])
    untapped, on_enemy, on_hex = json.loads(output)
    assert [untapped[0][0], on_enemy[0][0], on_hex[0][0]] == ["attack", "attack", "run"]
    for offers in (untapped, on_enemy, on_hex):
        kinds = [kind for kind, _minor in offers]
        assert kinds.index("go-down") < offers.index(["sample", True]) < kinds.index("yield")

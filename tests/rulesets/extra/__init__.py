"""Rule sets that only the tests have. `python -m tests.rulesets.extra` runs the program with them.

They are imported as if they lay in `tischrunde/rulesets`, so a copy there works as it is.
"""

from pathlib import Path

from tischrunde import rulesets

rulesets.__path__.append(str(Path(__file__).parent))

EXTRA_RULE_SETS = {"kerrling": "tischrunde.rulesets.kerrling.ruleset:RULES"}

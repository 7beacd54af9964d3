from tests.rulesets.extra import EXTRA_RULE_SETS
from tischrunde.cli import main
from tischrunde.registry import RULE_SETS

RULE_SETS.update(EXTRA_RULE_SETS)

if __name__ == "__main__":
    main()

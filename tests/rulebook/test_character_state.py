import tomllib
from pathlib import Path

import pytest

from tischrunde.engine import Condition, Order, evolve
from tischrunde.rulebook import read_toml
from tischrunde.rulesets import ruleset_named
from tischrunde.wording import Name

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("rules", "example", "reaction"), [("kerr", "alrik", "dodge"), ("alpha", "hilde", "parry")]
)
def test_a_character_file_holds_lights_orders_and_conditions(rules, example, reaction):
    ruleset = ruleset_named(rules)
    tables = ruleset.load_tables()
    figure = evolve(
        ruleset.read_character(read_toml(EXAMPLES / f"{example}.toml"), tables, example),
        lights={"lamp_oil": 17, "torch": 5},
        lit="torch",
        orders={reaction: Order.ALWAYS},
        conditions=(Condition(Name("Gift", "Poison"), -2),),
    )
    written = tomllib.loads(ruleset.write_character(figure, tables))
    assert ruleset.read_character(written, tables, example) == figure

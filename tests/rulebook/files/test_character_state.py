import tomllib
from pathlib import Path

import pytest

from tischrunde.engine import Condition, Order, evolve
from tischrunde.i18n import Name
from tischrunde.lab.exact.attack import attack_odds
from tischrunde.lab.exact.situation import Situation
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import read_toml

EXAMPLES = Path(__file__).parents[3] / "examples"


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


def test_the_odds_of_a_shot_take_a_files_crossbow_as_loaded():
    kerr = ruleset_named("kerr")
    tables, document = kerr.load_tables(), read_toml(EXAMPLES / "gropp.toml")
    loaded = document | {"weapons": ["Armbrust"]}
    archers = (
        kerr.read_character(d, tables, "f") for d in (loaded, loaded | {"Laden": {"Armbrust": 1}})
    )
    ready, spent = (attack_odds(kerr, tables, a, a, Situation(distance=5)).hit for a in archers)
    assert spent == ready > 0

"""The exact odds of one attack, for any rule set."""

from dataclasses import asdict
from typing import Any

from tischrunde.engine import Figure, RuleSet, evolve
from tischrunde.i18n import Refusal
from tischrunde.lab.exact.situation import AttackOdds, Situation
from tischrunde.lab.protocol import lab_of, unknown_option
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.tabletop.figures.armed import ArmedFigure

TRAIT_OPTIONS = ("from_behind", "from_side", "unaware")
"""The fields of `Situation` that mean something under any rules with traits."""


def attack_odds(
    ruleset: RuleSet[Any],
    tables: BaseTables,
    attacker: Figure,
    target: Figure,
    situation: Situation,
) -> AttackOdds:
    """The odds of one attack. Refused for an option that the rule set does not know."""
    lab = lab_of(ruleset)
    known = (*lab.ATTACK_OPTIONS, *(TRAIT_OPTIONS if mechanisms_of(tables).traits else ()))
    for option, value in asdict(situation).items():
        if option not in known and value != getattr(Situation(), option):
            raise unknown_option(ruleset, "--" + option.replace("_", "-"))
    if situation.from_behind and situation.from_side:
        raise Refusal("conflict", "Choose one of --from-behind and --from-side.")
    if isinstance(attacker, ArmedFigure):  # A downloaded character may just have shot.
        attacker = evolve(attacker, loading={})
    return lab.attack_odds(tables, attacker, target, situation)

"""Where a value comes from, in words: its layer, our question, our default and the reason."""

from typing import Any

from tischrunde.engine import RuleSet
from tischrunde.i18n import Language, Localizable, _
from tischrunde.rulebook import Layer
from tischrunde.rulebook.tables.changes import value_at
from tischrunde.rulebook.tables.outline import Column, format_value
from tischrunde.web.kit import Node, node


def badge(layer: Layer, say: Language) -> Node:
    return node(f"rule-layer rule-layer-{layer.value}", say(layer))


def line(words: Localizable | None, say: Language, classes: str = "muted") -> Node | None:
    return None if words is None else node(f"rule-line {classes}", say(words))


def default_of(ruleset: RuleSet[Any], column: Column, path: str) -> Localizable:
    built_in = ruleset.load_tables()
    value = format_value(column, value_at(built_in, path), built_in)
    if built_in.layer(path) is Layer.TEXT:
        return _("Rule text: {value}", value=value)
    return _("Our default: {value}", value=value)


def question_of(ruleset: RuleSet[Any], path: str) -> Localizable | None:
    question = ruleset.book().question_about(path)
    return question.question if question else None


def reason_for(ruleset: RuleSet[Any], path: str) -> Localizable | None:
    question = ruleset.book().question_about(path)
    return ruleset.load_tables().reason(path) or (question.reason if question else None)

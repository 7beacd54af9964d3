"""A rule set's turn on one page."""

from importlib import import_module
from typing import Any

from tischrunde.engine import RuleSet
from tischrunde.i18n import Joined, _
from tischrunde.printing.blocks import Document, Part
from tischrunde.rulebook import BaseTables


def summary(ruleset: RuleSet[Any], tables: BaseTables) -> Document:
    own = import_module(f"{ruleset.package}.paper.turn")
    footnote = _("With our rulings and your house rules")
    part = Part(own.TITLE, ruleset.name, own.blocks(tables), footnote, one_page=True)
    return Document(Joined((ruleset.name, own.TITLE), ": "), [part])

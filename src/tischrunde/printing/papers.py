"""The documents that need no character, for the browser and the command line alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tischrunde.engine import RuleSet
from tischrunde.i18n import Localizable, _
from tischrunde.printing import book, questions, sheets, tables, turn
from tischrunde.printing.blocks import Document
from tischrunde.printing.protocol import HasPaper
from tischrunde.rulebook import BaseTables


@dataclass(frozen=True)
class Printable:
    title: Localizable
    about: Localizable
    make: Callable[[RuleSet[Any], BaseTables], Document]
    available: Callable[[RuleSet[Any]], bool] = lambda _ruleset: True


PAPERS = {
    "blank": Printable(
        _("Blank character sheet"),
        _("To fill in with a pencil."),
        sheets.blank_sheet,
        lambda ruleset: isinstance(ruleset, HasPaper),
    ),
    "turn": Printable(
        _("Summary of the turn"),
        _("One page for the middle of the table, with your numbers."),
        turn.summary,
        lambda ruleset: ruleset.book().summary is not None,
    ),
    "book": Printable(
        book.TITLE, _("The rules with your numbers, and your own articles."), book.rule_book
    ),
    "tables": Printable(
        tables.TITLE, _("All tables and switches. House rules are marked."), tables.group_tables
    ),
    "rulings": Printable(
        questions.TITLE,
        _("Our rulings and the open gaps, to tick or correct."),
        questions.questionnaire,
    ),
}

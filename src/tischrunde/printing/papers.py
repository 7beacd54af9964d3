"""The documents that need no character, for the browser and the command line alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tischrunde.engine import RuleSet
from tischrunde.i18n import Localizable, _
from tischrunde.printing import questions, sheets, tables, turn
from tischrunde.printing.blocks import Document
from tischrunde.rulebook import BaseTables


@dataclass(frozen=True)
class Paper:
    title: Localizable
    about: Localizable
    make: Callable[[RuleSet[Any], BaseTables], Document]


PAPERS = {
    "blank": Paper(_("Blank character sheet"), _("To fill in with a pencil."), sheets.blank_sheet),
    "turn": Paper(
        _("Summary of the turn"),
        _("One page for the middle of the table, with your numbers."),
        turn.summary,
    ),
    "tables": Paper(
        tables.TITLE, _("All tables and switches. House rules are marked."), tables.group_tables
    ),
    "rulings": Paper(
        questions.TITLE,
        _("Our rulings and the open gaps, to tick or correct."),
        questions.questionnaire,
    ),
}

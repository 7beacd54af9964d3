"""Our rulings as a questionnaire for a rule text's authors."""

from collections.abc import Sequence
from typing import Any

from tischrunde.engine import RuleSet
from tischrunde.i18n import Joined, _
from tischrunde.printing.blocks import Block, Document, Heading, Marked, Part, QuestionBox, Remark
from tischrunde.printing.book import LEGEND
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.book.contents import Question
from tischrunde.rulebook.tables.changes import ChangeDescription, changes_between, describe_changes

TITLE = _("Questions for the authors")


def questionnaire(ruleset: RuleSet[Any], tables: BaseTables) -> Document:
    built_in = ruleset.load_tables()
    changes = changes_between(built_in, tables)
    blocks: list[Block] = [
        Remark(
            _(
                "Your text leaves these points open, and a table that plays by itself needs an "
                "answer. Under each question is ours, with the reason. Tick it if it is what you "
                "meant, or write down how it should be."
            )
        )
    ]
    number = 0
    for topic, questions in ruleset.book().questions_by_topic().items():
        blocks.append(Heading(topic))
        for question in questions:
            number += 1
            own = [
                c for c in changes if any(f"{c.path}.".startswith(f"{p}.") for p in question.paths)
            ]
            blocks.append(_question_box(number, question, built_in, describe_changes(own, tables)))
    return Document(
        Joined((ruleset.name, TITLE), ": "), [Part(TITLE, ruleset.name, blocks, LEGEND)]
    )


def _question_box(
    number: int, question: Question, built_in: BaseTables, own: Sequence[ChangeDescription]
) -> QuestionBox:
    choices = (_("Right as it is"), _("No, like this:"))
    return QuestionBox(
        number,
        question.question,
        question.outcome,
        question.why(built_in),
        [
            Marked(_("This group plays “{what}” as: {value}", what=c.what, value=c.after))
            for c in own
        ],
        choices if question.answer else (_("Leave it open"), _("Our answer:")),
    )

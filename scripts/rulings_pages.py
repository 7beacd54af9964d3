"""Write the rule books' questions into docs/authors: `uv run scripts/rulings_pages.py`.

What stands above the marker line in a page is written by hand, and is kept.
"""

import json
import textwrap
from collections.abc import Iterator
from pathlib import Path

from tischrunde.i18n import ENGLISH
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.book.articles import column_at
from tischrunde.rulebook.book.contents import Question
from tischrunde.rulebook.tables.changes import value_at

PAGES = sorted((Path(__file__).parents[1] / "docs/authors").glob("*-rulings.md"))
MARKER = "<!-- The rest is drawn from the rule book by `uv run scripts/rulings_pages.py`. -->"


def current_text(page: Path) -> str:
    """What the page should hold."""
    ruleset = ruleset_named(page.stem.removesuffix("-rulings"))
    book, tables = ruleset.book(), ruleset.load_tables()
    sections = {
        topic.en: [question for question in questions if question.answer]
        for topic, questions in book.questions_by_topic().items()
    }
    sections["Left open"] = list(book.gaps.values())
    lines = [page.read_text(encoding="utf-8").partition(MARKER)[0] + MARKER]
    for title, questions in sections.items():
        lines += ["", f"## {title}", "", *(_entry(question, tables) for question in questions)]
    return "\n".join(lines) + "\n"


def _entry(question: Question, tables: BaseTables) -> str:
    answer = question.answer.en if question.answer else ""
    parts = f"- **{question.question.en}**", answer, f"*{ENGLISH(question.why(tables))}*"
    lines = textwrap.wrap(" ".join(filter(None, parts)), 98, break_on_hyphens=False)
    return "\n  ".join(filter(None, (*lines, ", ".join(_settings(question, tables)))))


def _settings(question: Question, tables: BaseTables) -> Iterator[str]:
    """The question's switches with their other choices, and its numbers by name."""
    for path in (path for path in question.paths if path.startswith("rulings.")):
        name, value = path.removeprefix("rulings."), value_at(tables, path)
        choices = (True, False) if isinstance(value, bool) else column_at(tables, path).choices
        others = [f"`{name} = {json.dumps(choice)}`" for choice in choices if choice != value]
        yield from others or [f"`{name}`"]


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(current_text(path), encoding="utf-8", newline="\n")

"""A rule set's book: its rules in our own words, and our rulings as questions to its authors."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from tischrunde.rulebook.rows import Model
from tischrunde.wording import Name


class Article(Model):
    """One rule. Its text names values by path, as in `{rulings.range_step}`."""

    chapter: str
    title: Name
    text: Name


class Question(Model):
    """Something that the rule text leaves open."""

    topic: Name
    question: Name
    answer: Name | None = None
    """What the table does. Without one, we have left the gap open."""
    reason: Name | None = None
    """Only where no value in `paths` carries it."""
    paths: tuple[str, ...] = ()
    """The values that settle it."""


class Book(Model):
    chapters: dict[str, Name] = {}  # noqa: RUF012 (pydantic copies defaults)
    articles: dict[str, Article] = {}  # noqa: RUF012
    abbreviations: dict[str, Name] = {}  # noqa: RUF012
    questions: dict[str, Question] = {}  # noqa: RUF012

    def question_about(self, path: str) -> Question | None:
        return next((q for q in self.questions.values() if path in q.paths), None)


@cache
def read_book(package: str) -> Book:
    """From the TOML files in the package's folder `book`."""
    parts: dict[str, dict[str, Any]] = {}
    for file in sorted((files(package) / "book").iterdir(), key=lambda file: file.name):
        for part, entries in tomllib.loads(file.read_text(encoding="utf-8")).items():
            parts.setdefault(part, {}).update(entries)
    return Book.model_validate(parts)

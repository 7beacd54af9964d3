"""A rule set's book: its rules in our own words, and our rulings as questions to its authors."""

import tomllib
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Literal, TypeAlias, get_args

from tischrunde.i18n import Joined, Localizable, Name, _
from tischrunde.i18n.listing import without_litter
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.rows import Model

Explained: TypeAlias = Literal["events", "modifiers", "refusals"]


class Article(Model):
    """One rule. Its text names values by path, as in `{rulings.range_step}`.

    `{path:+}` always shows the sign, and `{path:+?}` also leaves a 0 out. `{path+path}` is a sum.
    `{classes.*.casts}` names the rows that have such a value, and `{§fumbles}` marks the passage
    before it as our answer to that question. `[key|words]` marks a passage for the `Summary`.
    """

    chapter: str
    title: Name
    text: Name
    cases: dict[str, dict[str, Name]] = {}  # noqa: RUF012 (pydantic copies defaults)
    """For a switch's path, the passage that stands for each of its values."""
    rows: dict[str, dict[str, Name]] = {}  # noqa: RUF012
    """For `{table}`, which describes each row: a phrase per field that is not 0. `*` is the row."""
    terms: Name | None = None
    """More words under which the search finds it."""
    tables: tuple[str, ...] = ()
    events: tuple[str, ...] = ()
    """The kinds of event whose lines in the log lead here."""
    modifiers: tuple[str, ...] = ()
    refusals: tuple[str, ...] = ()


class Question(Model):
    """Something that the rule text leaves open."""

    topic: Name
    question: Name
    answer: Name | None = None
    """What the table does. Without one, we have left the gap open."""
    reason: Name | None = None
    """Why we ruled so, unless the values in `paths` carry the reason."""
    paths: tuple[str, ...] = ()
    """The values that settle it."""

    @property
    def outcome(self) -> Localizable:
        return self.answer or _("We have left this open.")

    def why(self, tables: BaseTables) -> Localizable:
        return self.reason or Joined(dict.fromkeys(map(tables.reason, self.paths)), " ")


class SummarySection(Model):
    """A part of the summary: a small table if it has `rows`, and then passages of articles."""

    title: Name
    column: Name | None = None
    rows: tuple[tuple[Name, str], ...] = ()
    """A label and a value for each. `column` heads the values."""
    terms: dict[str, Name] = {}  # noqa: RUF012 (pydantic copies defaults)
    """The catchword for each passage, by its key."""


class Summary(Model):
    """The turn on one page: steps above two columns. Its own words may name values by path."""

    title: Name
    steps: dict[str, Name]
    """The name of each step, by the key of its passage."""
    left: tuple[SummarySection, ...] = ()
    right: tuple[SummarySection, ...] = ()


class Book(Model):
    chapters: dict[str, Name] = {}  # noqa: RUF012 (pydantic copies defaults)
    articles: dict[str, Article] = {}  # noqa: RUF012
    abbreviations: dict[str, Name] = {}  # noqa: RUF012
    questions: dict[str, Question] = {}  # noqa: RUF012
    summary: Summary | None = None

    def chapter(self, chapter: str) -> tuple[str, ...]:
        return tuple(key for key, article in self.articles.items() if article.chapter == chapter)

    def explaining(self, what: Explained, name: str) -> tuple[str, ...]:
        """The keys of the articles on an event's kind, a modifier's cause or a refusal's code."""
        return self._index.get((what, name), ())

    @cached_property
    def _index(self) -> dict[tuple[str, str], tuple[str, ...]]:
        index: dict[tuple[str, str], tuple[str, ...]] = {}
        for key, article in self.articles.items():
            for what in get_args(Explained):
                for name in getattr(article, what):
                    index[what, name] = (*index.get((what, name), ()), key)
        return index

    @property
    def gaps(self) -> dict[str, Question]:
        """The questions that we have left open."""
        return {key: each for key, each in self.questions.items() if not each.answer}

    def questions_by_topic(self) -> dict[Name, list[Question]]:
        topics: dict[Name, list[Question]] = {}
        for question in self.questions.values():
            topics.setdefault(question.topic, []).append(question)
        return topics

    def question_about(self, path: str) -> Question | None:
        return next((q for q in self.questions.values() if path in q.paths), None)


@cache
def read_book(*packages: str) -> Book:
    """Reads and merges the TOML files in each package's folder `book`."""
    parts: dict[str, dict[str, Any]] = {}
    folders = ((files(package) / "book").iterdir() for package in packages)
    for file in (f for folder in folders for f in without_litter(folder)):
        for part, entries in tomllib.loads(file.read_text(encoding="utf-8")).items():
            parts.setdefault(part, {}).update(entries)
    return Book.model_validate(parts)

"""The questions to the authors leave out none of our rulings."""

import pytest

from tischrunde.rulebook import Layer
from tischrunde.rulebook.book.contents import read_book
from tischrunde.rulebook.tables.outline import columns
from tischrunde.rulesets.alpha import tables as alpha
from tischrunde.rulesets.kerr import tables as kerr

pytestmark = pytest.mark.parametrize("rules", [kerr, alpha], ids=lambda rules: rules.RULES)


def book_of(rules):
    return read_book(f"tischrunde.rulesets.{rules.RULES}")


def paths_of(rules):
    return [path for question in book_of(rules).questions.values() for path in question.paths]


def test_every_value_of_ours_has_a_question(rules):
    asked = tuple(f"{path}." for path in paths_of(rules))
    ours = [p for p, origin in rules.load_tables().origins.items() if origin.layer is Layer.RULING]
    assert [path for path in ours if not f"{path}.".startswith(asked)] == []


def test_every_path_exists_and_is_asked_about_once(rules):
    paths = paths_of(rules)
    assert len(paths) == len(set(paths))
    for path in paths:
        value = rules.load_tables()
        for key in path.split("."):
            assert key in dict(value), path
            value = dict(value)[key]


def test_every_question_has_its_reason_in_one_place(rules):
    tables = rules.load_tables()
    for key, question in book_of(rules).questions.items():
        in_data = any(tables.reason(path) for path in question.paths)
        assert in_data != bool(question.reason), key
        assert question.answer or not question.paths, key


def test_a_switch_and_its_question_share_their_topic(rules):
    book = book_of(rules)
    topics = {question.topic for question in book.questions.values()}
    for name, column in columns(rules.Rulings).items():
        question = book.question_about(f"rulings.{name}")
        assert column.topic in ({question.topic} if question else topics), name


def test_the_value_of_a_switch_answers_its_question(rules):
    for name, value in rules.load_tables().rulings:
        if isinstance(value, bool):
            answer = book_of(rules).question_about(f"rulings.{name}").answer
            assert answer.de.startswith("Ja" if value else "Nein"), name
            assert answer.en.startswith("Yes" if value else "No"), name

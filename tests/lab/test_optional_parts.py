"""A rule set without a lab, character sheets or a summary is refused only what needs them."""

import pytest

from tischrunde.engine import RuleSet
from tischrunde.i18n import ENGLISH, GERMAN, Name, Refusal
from tischrunde.lab.exact.attack import attack_odds
from tischrunde.lab.exact.duel import duel
from tischrunde.lab.exact.ranking import rank_builds
from tischrunde.lab.exact.situation import Situation
from tischrunde.printing.papers import PAPERS
from tischrunde.printing.pdf import render
from tischrunde.registry import ruleset_named

KERR = ruleset_named("kerr")
TABLES = KERR.load_tables()
GHOUL = KERR.creature(TABLES, "ghoul")


class Bare:
    name = Name("Karg", "Bare")
    figure_type = KERR.figure_type
    load_tables = staticmethod(KERR.load_tables)

    def book(self):
        return KERR.book().model_copy(update={"summary": None})


BARE: RuleSet = Bare()


@pytest.mark.parametrize(
    ("code", "ask"),
    [
        ("no-lab", lambda: attack_odds(BARE, TABLES, GHOUL, GHOUL, Situation())),
        ("no-lab", lambda: duel(BARE, TABLES, GHOUL, GHOUL)),
        ("no-lab", lambda: rank_builds(BARE, TABLES)),
        ("no-paper", lambda: PAPERS["blank"].make(BARE, TABLES)),
        ("no-summary", lambda: PAPERS["turn"].make(BARE, TABLES)),
    ],
)
def test_what_is_missing_is_refused_in_both_languages(code, ask):
    with pytest.raises(Refusal) as caught:
        ask()
    assert caught.value.code == code
    assert "Bare has no" in ENGLISH(caught.value)
    assert "Karg" in GERMAN(caught.value)
    assert "has no" not in GERMAN(caught.value)


def test_book_tables_and_questions_are_still_offered_and_printed():
    offered = {key: paper for key, paper in PAPERS.items() if paper.available(BARE)}
    assert list(offered) == ["book", "tables", "rulings"]
    assert all(render(paper.make(BARE, TABLES), ENGLISH) for paper in offered.values())

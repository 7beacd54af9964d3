"""The turn on one page, from the passages that the rule book's summary names."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tischrunde.engine import RuleSet
from tischrunde.i18n import Joined, Localizable, Name, Refusal, _
from tischrunde.printing.blocks import Block, Document, Line, Part, Steps, Table, Terms, TwoColumns
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.book.articles import passages, plain_name
from tischrunde.rulebook.book.contents import Article, SummarySection


def summary(ruleset: RuleSet[Any], tables: BaseTables) -> Document:
    if (layout := ruleset.book().summary) is None:
        raise Refusal(
            "no-summary",
            "The rule book of {rules} has no summary of the turn. Print its tables instead.",
            rules=ruleset.name,
        )
    found = passages(ruleset.book(), tables)

    def fill(text: Name) -> Name:
        return plain_name(Article(chapter="", title=text, text=text), tables)

    def terms(names: Mapping[str, Name]) -> list[tuple[Localizable, Localizable]]:
        return [(fill(names[key]), Joined(found[key], " ")) for key in names if key in found]

    def column(sections: Iterable[SummarySection]) -> Iterator[Block]:
        for each in sections:
            if each.column:
                lines = [Line([fill(label), fill(Name(n, n))]) for label, n in each.rows]
                yield Table(each.title, [(each.title, "wide"), (fill(each.column), "snug")], lines)
            yield Terms(None if each.column else each.title, terms(each.terms))

    blocks = [
        Steps(terms(layout.steps)),
        TwoColumns([*column(layout.left)], [*column(layout.right)]),
    ]
    footnote = _("With our rulings and your house rules")
    part = Part(layout.title, ruleset.name, blocks, footnote, one_page=True)
    return Document(Joined((ruleset.name, layout.title), ": "), [part])

"""The control for the chapter that an article stands in."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from tischrunde.i18n import Localizable, Name, _
from tischrunde.rulebook.book.chapters import chapter_named, chapters
from tischrunde.rulebook.tables.outline import Column, columns
from tischrunde.rulebook.tables.own_articles import OWN_ARTICLES, OwnArticle
from tischrunde.web.kit import box
from tischrunde.web.lab.fields import select
from tischrunde.web.rules.edits import FormValues
from tischrunde.web.session import PageSession

CHAPTER = columns(OwnArticle)["chapter"]
_NONE, _NEW = "", "+"


def chapter_field(
    session: PageSession,
    value: FormValues,
    draw_name: Callable[[Column, FormValues], Callable[[], Any]],
) -> Callable[[], Any]:
    """A choice of the book's chapters. A new one is typed into what `draw_name` draws."""
    every = chapters(session.ruleset.book(), session.view.tables)
    known = {key: each for key, each in every.items() if each.title != OWN_ARTICLES}
    options: dict[str, Localizable] = {
        _NONE: OWN_ARTICLES,
        **{key: each.title for key, each in known.items()},
        _NEW: _("A new chapter …"),
    }
    first = (chapter_named(known, Name(**value)) or _NEW) if value else _NONE
    chosen = select(
        session.say, CHAPTER.label, options, first, lambda: typing.set_visibility(chosen() == _NEW)
    )
    with box("stack") as typing:
        column = replace(
            CHAPTER, optional=False, label=Name("Titel des Kapitels", "Title of the chapter")
        )
        typed = draw_name(column, value if first == _NEW else {})
    typing.set_visibility(first == _NEW)

    def read() -> Any:
        if chapter := known.get(chosen()):
            return asdict(chapter.title)
        return typed() if chosen() == _NEW else ""

    return read

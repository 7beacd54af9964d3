"""Finding words in all that the game master has prepared."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from tischrunde.board import MapObject
from tischrunde.campaign.journal.posts import Post
from tischrunde.engine import Thing, World
from tischrunde.engine.objects import Container, Pin
from tischrunde.i18n import ENGLISH, GERMAN, Joined, Language, Localizable, _
from tischrunde.rulebook import Row
from tischrunde.rulebook.book.search import WORD, SearchTerm, search_terms
from tischrunde.rulebook.files.names import fold
from tischrunde.tabletop.notes import subjects, title_of
from tischrunde.tabletop.objects.wording import label
from tischrunde.web.kit import markdown_words

LETTERS_BEFORE, LETTERS_AFTER = 50, 110


@dataclass(frozen=True)
class Source:
    """Something that can be found. Its note comes first among its `texts`."""

    kind: Literal["scene", "figure", "object", "thing", "row", "table", "handout"]
    key: str
    title: Localizable
    place: Localizable
    texts: tuple[Localizable | None, ...]


@dataclass(frozen=True)
class Hit:
    source: Source
    passage: tuple[tuple[str, bool], ...]
    """Its pieces, and for each whether it is a word that was searched for."""


def sources(world: World, handouts: Iterable[Post]) -> Iterator[Source]:
    holders = dict(_holders(world))
    places = {key: scene.name for scene in world.scenes.values() for key in scene.objects}
    for key, subject in dict(subjects(world)).items():
        note = world.notes.get(key)
        if scene := world.scenes.get(key):
            yield Source("scene", key, scene.name, _("Scene"), (note, scene.text))
        elif figure := world.figures.get(key):
            there = world.scenes.get(figure.scene or "")
            place = Joined((_("Figure"), there.name if there else None), " · ")
            yield Source("figure", key, figure.name, place, (note, figure.role))
        elif isinstance(subject, MapObject):
            text = subject.text if isinstance(subject, Pin) else None
            if note or text or subject.name:
                yield Source("object", key, title_of(subject), places[key], (note, text))
        elif isinstance(subject, Thing):
            place = Joined((_("Thing"), holders.get(key)), " · ")
            yield Source("thing", key, subject.name, place, (note, subject.description))
        elif isinstance(subject, Row) and note:
            yield Source("row", key, subject.name, _("In the rules"), (note,))
    for table in world.random_tables.values():
        yield Source("table", table.id, table.name, _("Random table"), (table.text,))
    for handout in handouts:
        yield Source("handout", str(handout.id), handout.title, _("Handout"), (handout.text,))


def _holders(world: World) -> Iterator[tuple[str, Localizable]]:
    for scene in world.scenes.values():
        yield from ((thing.id, scene.name) for thing in (scene.treasure + scene.laid_out).things)
        for box in scene.fixtures_of(Container):
            place = Joined((scene.name, label(box)), " · ")
            yield from ((thing.id, place) for thing in box.contents.things)
    for figure in world.figures.values():
        stall = world.stalls.get(figure.id)
        held = (*(thing.id for thing in figure.all_things), *(stall.stock if stall else ()))
        yield from ((key, figure.name) for key in held)


def find(among: Iterable[Source], query: str, say: Language, most: int) -> list[Hit]:
    """What holds all the words in either language, names first. Without words, what has a note."""
    terms = search_terms(query)

    def holds_all(*texts: Localizable | None) -> bool:
        words = [_folded(language(text or "")) for text in texts for language in (GERMAN, ENGLISH)]
        return all(any(map(term.occurs_in, words)) for term in terms)

    found = [s for s in among if (holds_all(s.title, *s.texts) if terms else s.texts[0])]
    found.sort(key=lambda source: not holds_all(source.title))
    return [Hit(source, _passage(source, terms, say)) for source in found[:most]]


@lru_cache(maxsize=2048)
def _folded(text: str) -> frozenset[str]:
    return frozenset(map(fold, WORD.findall(text)))


def _passage(
    source: Source, terms: Sequence[SearchTerm], say: Language
) -> tuple[tuple[str, bool], ...]:
    """The words around the first match, in the text that has most of the terms."""

    def wanted(word: str) -> bool:
        return any(term.occurs_in({fold(word)}) for term in terms)

    texts = [language(text) for language in (say, GERMAN, ENGLISH) for text in source.texts if text]
    best = max(texts, key=lambda t: sum(term.occurs_in(_folded(t)) for term in terms), default="")
    whole = " ".join(markdown_words(best).split())
    first = next((word.start() for word in WORD.finditer(whole) if wanted(word[0])), 0)
    start = whole.rfind(" ", 0, max(first - LETTERS_BEFORE, 0)) + 1
    end = whole.find(" ", first + LETTERS_AFTER, first + 2 * LETTERS_AFTER)
    end = min(len(whole), first + 2 * LETTERS_AFTER) if end < 0 else end
    pieces, place = [("… " if start else "", False)], start
    for word in WORD.finditer(whole, start, end):
        if wanted(word[0]):
            pieces += (whole[place : word.start()], False), (word[0], True)
            place = word.end()
    pieces.append((whole[place:end] + (" …" if end < len(whole) else ""), False))
    return tuple(piece for piece in pieces if piece[0])

"""The game master's notes on scenes, figures, objects, things and rows of the rules."""

from collections.abc import Iterator

from tischrunde.board import MapObject
from tischrunde.engine import Command, Figure, Game, Scene, Thing, World
from tischrunde.engine.objects import AnyObject, Pin
from tischrunde.engine.records import GameMasterEvent
from tischrunde.engine.validation import check_length
from tischrunde.i18n import Joined, Localizable, Name, Refusal
from tischrunde.rulebook import Row
from tischrunde.tabletop.objects.wording import label

MAX_NOTE_LENGTH = 20_000

Subject = Scene | Figure | AnyObject | Thing | Row


def subjects(world: World) -> Iterator[tuple[str, Subject]]:
    """All that can have a note, each with its key in `World.notes`. A row's key is its path."""
    yield from world.scenes.items()
    yield from world.figures.items()
    for scene in world.scenes.values():
        yield from scene.objects.items()
    yield from {thing.id: thing for thing in world.things()}.items()
    for table, rows in world.tables.by_table().items():
        yield from ((f"{table}.{key}", row) for key, row in rows.items())


def subject_of(world: World, about: str) -> Subject:
    for key, subject in subjects(world):
        if key == about:
            return subject
    raise Refusal(
        "no-such-subject", "There is no such scene, figure or thing to keep a note about."
    )


def title_of(subject: Subject) -> Localizable:
    """What a note is headed with, such as "2 · Hall of pillars" for a pin."""
    if isinstance(subject, Pin):
        return Joined((subject.number, subject.name), " · ")
    return label(subject) if isinstance(subject, MapObject) else subject.name


class NoteSet(GameMasterEvent, kind="note-set"):
    """A note was written, or without a text, removed."""

    about: str
    text: Name | None

    def apply(self, world: World) -> World:
        notes = {key: note for key, note in world.notes.items() if key != self.about}
        return world.replace(notes=notes | {self.about: self.text} if self.text else notes)


async def copy_note(game: Game[World], original: str, copy: str) -> None:
    if note := game.world.notes.get(original):
        await NoteSet(copy, note)


class SetNote(Command, kind="set-note"):
    """Write the note on a scene, figure, object or thing, or on a row such as "weapons.dagger".

    An empty text removes it.
    """

    sender = "game master"
    about: str
    text: str

    def check(self, world: World) -> None:
        subject_of(world, self.about)
        check_length(MAX_NOTE_LENGTH, self.text)

    async def run(self, game: Game[World]) -> None:
        await NoteSet(self.about, Name(self.text, self.text) if self.text.strip() else None)

"""Chat, whispers, handouts and notes. They stand outside the history, so no undo takes them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from pydantic import TypeAdapter

from tischrunde.campaign.history.commit_writer import CommitWriter
from tischrunde.campaign.journal.posts import Kind, Person, Post
from tischrunde.campaign.journal.text_merge import merge_edits
from tischrunde.campaign.rate_limit import RateLimiter
from tischrunde.campaign.seats.seat import Seat
from tischrunde.engine import FigureId, SceneId
from tischrunde.engine.validation import check_length
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.adventures.adventure import Handout

MAX_POSTS_PER_MINUTE = 300
MAX_MESSAGE_LENGTH = 2_000
MAX_TITLE_LENGTH = 100
MAX_HANDOUT_LENGTH = 20_000
MAX_NOTES_LENGTH = 100_000
PAGE = """
SELECT id, body FROM journal
WHERE id < coalesce(?, 1e18) AND json_extract(body, '$.kind') IN (?, ?, ?)
ORDER BY id DESC LIMIT 50
"""
ALL_NOTES = "FROM journal WHERE json_extract(body, '$.kind') = 'notes'"
NOTES = f"{ALL_NOTES} AND json_extract(body, '$.seat') = ?"
DELETE_HANDOUT = "DELETE FROM journal WHERE id = ? AND json_extract(body, '$.kind') = 'handout'"
REPLACE_VALUE = "UPDATE journal SET body = replace(body, ?, ?) WHERE instr(body, ?)"
"""Given whole JSON strings, it reaches a seat's id in every field of posts and remarks."""
HAS_PICTURE = "SELECT 1 FROM pictures WHERE id = ?"
A_VOICE = Name("Eine Stimme", "A voice")
_POST = TypeAdapter(Post)


@lru_cache(maxsize=128)
def _read_post(post_id: int, body: str) -> Post:
    """Every page reads the newest posts after each change."""
    return replace(_POST.validate_json(body), id=post_id)


class Journal:
    """Writes posts, and gives each seat those that it may read."""

    def __init__(self, writer: CommitWriter) -> None:
        self._writer = writer
        self._store, self._seats, self._history = writer.store, writer.seats, writer.history
        self._cached_handouts: dict[int, Post] | None = None
        self._rate_limit = RateLimiter(MAX_POSTS_PER_MINUTE, 60)

    def addressees(self, seat: str, *, every_figure: bool = False) -> list[Person]:
        """Whom the seat can address: the game master, and the players of figures that it sees.

        A player is named after their first figure, or listed once for `every_figure`.
        """
        seen = self._writer.view(seat).figures
        people = []
        for other in self._seats:
            if other.id == seat:
                continue
            if other.is_game_master:
                people.append(Person(other.id, game_master=True))
            else:
                played = [
                    Person(other.id, False, seen[f].name, f) for f in other.figures if f in seen
                ]
                people += played if every_figure else played[:1]
        return people

    def person(self, seat: str) -> Person:
        """The seat under the name that its own words would bear."""
        return self._speaker(self._seats[seat], None)

    def say(self, seat: str, text: str, figure: FigureId | None = None) -> Post:
        """Post to the chat. The game master may speak as any `figure`, a player as their own.

        While the party is split, only those in the speaker's scene hear it.
        """
        post = self._post("chat", seat, _message(text), figure)
        if (world := self._writer.world).apart:
            scene = self._writer.view(seat).around(figure).shown
            elsewhere = world.scenes[scene].name if scene in world.apart else None
            post = replace(post, heard_by=self._in_earshot(scene), elsewhere=elsewhere)
        return self._write(post)

    def whisper(self, seat: str, to: str, text: str, figure: FigureId | None = None) -> Post:
        """Post a message that only the two seats can read, and not even the game master."""
        post = self._post("whisper", seat, _message(text), figure)
        return self._write(replace(post, to=self._addressed(seat, [to])))

    def posts(self, seat: str) -> Iterator[Post]:
        """The chat, whispers and handouts that the seat may read, newest first and lazy."""
        reader = self._seats[seat].id
        yield from (post for post in self._present(self._stored()) if post.reaches(reader))

    def handouts(self, seat: str) -> list[Post]:
        """The seat's handouts. One kept for a figure is meant for whoever plays it now."""
        reader = self._seats[seat].id
        return [self._readdressed(post) for post in self._present() if post.reaches(reader)]

    def removed_handouts(self, seat: str) -> list[Post]:
        self._seats[seat].require_game_master()
        return [post for post in self._present() if post.removed]

    def handout_picture(self, seat: str, handout: int) -> bytes | None:
        """A handout's picture, if the seat may read the handout."""
        picture = next((post.picture for post in self.handouts(seat) if post.id == handout), None)
        return self._store.picture(picture) if picture else None

    def hand_out(
        self,
        seat: str,
        title: str,
        text: str,
        to: Sequence[str] | None = None,
        *,
        picture: str | None = None,
        replacing: int | None = None,
    ) -> Post:
        """Show a handout to these seats, or by default to all. It comes last in the log."""
        post = self._handout(seat, title, text, to, picture, replacing)
        return self._write(post, replacing)

    def save_handout(
        self,
        seat: str,
        title: str,
        text: str,
        to: Sequence[str] | None = None,
        *,
        picture: str | None = None,
        replacing: int | None = None,
        withhold: bool = False,
    ) -> Post:
        """Save a handout without showing it anew. `to` are its present or future readers.

        One that has been handed out stays with its readers, unless it is withheld again.
        """
        post = self._handout(seat, title, text, to, picture, replacing)
        old = self._handouts.get(replacing or 0)
        if withhold or old is None or old.is_kept or old.removed:
            post = replace(post, to=(), meant_for=post.to)
        if old is None:
            return self._write(post)
        return self._update(replace(post, id=old.id, after=old.after, made=old.made))

    def keep_handouts(self, seat: str, adventure: str, handouts: Sequence[Handout]) -> None:
        """Keep an adventure's handouts for later, but none that the campaign has already."""
        self._seats[seat].require_game_master()
        posts = [self._handout(seat, h.title, h.text, None, h.picture, None) for h in handouts]
        earlier = (post for post in self._handouts.values() if post.adventure == adventure)
        known = {
            (p.title, p.text, p.picture) for p in (*self._present(), *earlier) if not p.removed
        }
        with self._store.transaction():
            # The list shows the newest first.
            for post in reversed(posts):
                if (post.title, post.text, post.picture) not in known:
                    self._insert(replace(post, to=(), meant_for=None, adventure=adventure))
        self._cached_handouts = None

    def remove_handout(self, seat: str, handout: int) -> None:
        self._seats[seat].require_game_master()
        if old := self._handouts.get(handout):
            self._update(replace(old, removed=True))

    def restore_handout(self, seat: str, handout: int) -> None:
        """Bring a removed handout back, to its readers and its place in the log."""
        self._seats[seat].require_game_master()
        if old := self._handouts.get(handout):
            self._update(replace(old, removed=False))

    def notes(self, seat: str) -> str:
        row = self._store.execute(f"SELECT body {NOTES}", self._seats[seat].id).fetchone()
        return _POST.validate_json(row[0]).text if row else ""

    def write_notes(self, seat: str, text: str, base: str | None = None) -> str:
        """Save the seat's private notes and return them as saved. No page is notified.

        `base` is the text that was edited. What another device has changed in it since is kept.
        """
        post = self._post("notes", seat, limited(MAX_NOTES_LENGTH, text))
        if base is not None:
            merged = merge_edits(base[:MAX_NOTES_LENGTH], post.text, self.notes(seat))
            post = replace(post, text=limited(MAX_NOTES_LENGTH, merged))
        with self._store.transaction():
            self._store.execute(f"DELETE {NOTES}", seat)
            self._insert(replace(post, to=()))
        return post.text

    def pass_on(self, leaving: str, heir: str) -> None:
        """Make all that one seat wrote or was sent another's, inside the caller's transaction.

        Its notes follow the heir's.
        """
        if added := self.notes(leaving):
            both = "\n\n".join(filter(None, (self.notes(heir), added)))
            post = self._post("notes", heir, limited(MAX_NOTES_LENGTH, both))
            self._store.execute(f"DELETE {NOTES}", heir)
            self._insert(replace(post, to=()))
        self._store.execute(f"DELETE {NOTES}", leaving)
        self._store.execute(REPLACE_VALUE, f'"{leaving}"', f'"{heir}"', f'"{leaving}"')
        self._cached_handouts = None

    def _stored(self, kind: Kind | None = None) -> Iterator[Post]:
        kinds, before = (kind,) * 3 if kind else ("chat", "whisper", "handout"), None
        rows: Sequence[tuple[int, str]] = self._store.recall(PAGE, before, *kinds)
        while rows:
            for before, body in rows:
                yield _read_post(before, body)
            rows = self._store.execute(PAGE, before, *kinds).fetchall()

    @property
    def _handouts(self) -> dict[int, Post]:
        """All handouts, newest first. Cached, because finding them reads the whole journal."""
        if self._cached_handouts is None:
            self._cached_handouts = {post.id: post for post in self._stored("handout")}
        return self._cached_handouts

    def _present(self, posts: Iterable[Post] | None = None) -> Iterator[Post]:
        """The posts, by default the handouts, without those of an adventure that was undone."""
        brought = (None, *self._writer.world.adventures)
        listed = self._handouts.values() if posts is None else posts
        return (post for post in listed if post.adventure in brought)

    def _readdressed(self, handout: Post) -> Post:
        if not handout.meant_for:
            return handout
        readers = (
            replace(person, seat=player.id)
            for person in handout.meant_for
            for player in self._seats.playing(person.figure or "")
        )
        return replace(handout, meant_for=tuple(readers))

    def _handout(
        self,
        seat: str,
        title: str,
        text: str,
        to: Sequence[str] | None,
        picture: str | None,
        replacing: int | None,
    ) -> Post:
        self._seats[seat].require_game_master()
        check_handout(title, text)
        if picture and not self._store.execute(HAS_PICTURE, picture).fetchall():
            raise Refusal("no-picture", "That picture is not in the campaign. Upload it again.")
        old = self._handouts.get(replacing or 0)
        earlier = (old.readers or ()) if old else ()
        return replace(
            self._post("handout", seat, _storable(text.strip())),
            title=_storable(" ".join(title.split())),
            to=None if to is None else self._addressed(seat, to, earlier),
            picture=picture or None,
        )

    def _post(self, kind: Kind, seat: str, text: str, figure: FigureId | None = None) -> Post:
        author = self._seats[seat]
        if author.is_screen:
            raise Refusal("forbidden", "This screen only shows the game.")
        if figure is not None and author.is_game_master:
            speaker = self._voice(seat, figure)
        else:
            speaker = self._speaker(author, figure)
        return Post(kind=kind, seat=seat, speaker=speaker, text=text, after=self._history.head.id)

    def _speaker(self, author: Seat, figure: FigureId | None) -> Person:
        """A seat under the name of that figure, or else of its first in the scene that it sees."""
        if figure is not None and figure not in author.figures:
            raise Refusal("forbidden", "You do not play that figure.")
        figures, view = self._writer.world.figures, self._writer.view(author.id)
        here = (
            key for key in author.figures if view.apart and view.figures[key].scene == view.shown
        )
        voices = filter(None, (figure, *here, *author.figures))
        name = next((figures[voice].name for voice in voices if voice in figures), None)
        return Person(author.id, author.is_game_master, name)

    def _voice(self, seat: str, figure: FigureId) -> Person:
        """The game master as a figure. One that the players do not see is only a voice."""
        world = self._writer.world
        speaker = world.figure(figure)
        if not world.in_sight(speaker):
            return Person(seat, game_master=False, name=A_VOICE)
        return Person(seat, game_master=False, name=speaker.name, figure=figure)

    def _in_earshot(self, scene: SceneId | None) -> tuple[str, ...]:
        """The seats that see a scene."""
        world = self._writer.world
        near = (s for s in self._seats if scene in world.scenes_seen_by(s.viewer))
        return self._seats.game_master.id, *(other.id for other in near)

    def _addressed(
        self, seat: str, to: Sequence[str], earlier: Sequence[Person] = ()
    ) -> tuple[Person, ...]:
        """The people in `to`. An `earlier` reader needs only a seat, and no figure."""
        known = {p.seat: p for p in (*earlier, *self.addressees(seat)) if p.seat in self._seats}
        people = tuple(person for person in known.values() if person.seat in to)
        if len(people) < len(set(to)):
            raise Refusal("no-listener", "That person is not at the table. Choose someone else.")
        return people

    def _write(self, post: Post, replacing: int | None = None) -> Post:
        if not self._rate_limit.spend(post.seat):
            raise Refusal("too-often", "That was too much at once. Wait a minute and try again.")
        with self._store.transaction():
            if replacing is not None:
                self._store.execute(DELETE_HANDOUT, replacing)
            post = self._insert(post)
        if post.kind == "handout":
            self._cached_handouts = None
        self._writer.subscribers.notify()
        return post

    def _update(self, handout: Post) -> Post:
        self._store.save("UPDATE journal SET body = ? WHERE id = ?", _body(handout), handout.id)
        self._cached_handouts = None
        self._writer.subscribers.notify()
        return handout

    def _insert(self, post: Post) -> Post:
        row = self._store.execute("INSERT INTO journal (body) VALUES (?)", _body(post)).lastrowid
        return replace(post, id=row or 0)


def check_handout(title: str, text: str) -> None:
    if not title.strip():
        raise Refusal("no-title", "Give the handout a title.")
    check_length(MAX_HANDOUT_LENGTH, text.strip())
    check_length(MAX_TITLE_LENGTH, " ".join(title.split()))


def _body(post: Post) -> str:
    return _POST.dump_json(post, by_alias=True, exclude={"id"}).decode()


def _message(text: str) -> str:
    if not text.strip():
        raise Refusal("no-text", "Type what you want to say first.")
    return limited(MAX_MESSAGE_LENGTH, text.strip())


def limited(limit: int, text: str) -> str:
    """The text as it can be stored, or a refusal if it is too long."""
    check_length(limit, text)
    return _storable(text)


def _storable(text: str) -> str:
    # Half an emoji, cut by a phone's keyboard, cannot be stored.
    return text.encode(errors="replace").decode()

"""The story as one reader gets it: a chapter for each stay in a scene."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from tischrunde.campaign.journal.posts import Post
from tischrunde.campaign.recap.fights import BrawlLine, FightLine, fates
from tischrunde.campaign.recap.glimpses import Glimpse
from tischrunde.engine import FigureId, SceneId, SideId
from tischrunde.i18n import Joined, Language, Localizable, Name, _

SENTENCES_PER_PARAGRAPH = 5


@dataclass(frozen=True)
class Passage:
    """A paragraph of the story."""

    kind: Literal["scene", "narration", "speech", "whisper", "handout", "fight", "deeds"]
    text: Localizable
    lead: Localizable | None = None
    """Who speaks, or a title."""

    @property
    def is_markdown(self) -> bool:
        return self.kind in ("scene", "handout")


@dataclass(frozen=True)
class Sentence:
    """Words with a full stop, which a title of the log lacks."""

    words: Localizable

    def localize(self, language: Language) -> str:
        words = language(self.words).rstrip()
        return words if words.rstrip('“”"').endswith((".", "!", "?", "…")) else f"{words}."


@dataclass
class Chapter:
    scene: SceneId | None = None
    title: Name | None = None
    passages: list[Passage] = field(default_factory=list)


@dataclass(frozen=True)
class Story:
    campaign: Name
    evening: date | None
    """`None` for the whole campaign."""
    chapters: tuple[Chapter, ...]


def _meanwhile(elsewhere: Name | None) -> Localizable | None:
    return _("Meanwhile ({scene})", scene=elsewhere) if elsewhere else None


class Teller:
    """Writes chapters from what it is given in order: glimpses, sentences and posts."""

    def __init__(self, duration: Callable[[int], Localizable]) -> None:
        self._duration = duration
        self._chapters = [Chapter()]
        self._visited: set[SceneId | None] = set()
        self._described: set[SceneId | None] = set()
        self._returned = False
        self._seen = Glimpse(None, None, None, None, {})
        self._fight: FightLine | None = None
        self._brawl: BrawlLine | None = None

    def chapters(self) -> tuple[Chapter, ...]:
        return tuple(chapter for chapter in self._chapters if chapter.title or chapter.passages)

    def see(
        self, seen: Glimpse, blow: tuple[FigureId, FigureId] | None, winner: SideId | None
    ) -> None:
        before, self._seen = self._seen, seen
        if seen.scene != before.scene:
            self._enter(seen)
        self._chapters[-1].title = seen.title
        if seen.text and seen.scene not in self._described:
            self._described.add(seen.scene)
            self._passages.insert(0, Passage("scene", seen.text))
        if seen.turn is not None:
            self._follow_fight(seen)
        elif self._fight:
            self._fight.end(winner)
            self._fight = None
        else:
            self._follow_peace(before, seen, blow)

    def tell(self, words: Localizable, elsewhere: Name | None = None) -> None:
        """Add a deed to those just before it. `elsewhere` names a scene outside the chapter's."""
        lead = _meanwhile(elsewhere)
        self._brawl, sentence = None, Sentence(words)
        last = self._passages[-1] if self._passages and self._passages[-1].lead == lead else None
        told = last.text.parts if last and isinstance(last.text, Joined) else ()
        if 0 < len(told) < SENTENCES_PER_PARAGRAPH:
            self._passages[-1] = Passage("deeds", Joined((*told, sentence), " "), lead)
        else:
            self._passages.append(Passage("deeds", Joined((sentence,), " "), lead))

    def describe(self, text: Localizable, elsewhere: Name | None = None) -> None:
        """Add what was read aloud about a place."""
        self._passages.append(Passage("scene", text, _meanwhile(elsewhere)))

    def hear(self, post: Post, elsewhere: Name | None = None) -> None:
        speaker, words = post.speaker, _("“{words}”", words=post.text)
        if post.kind == "handout":
            passage = Passage("handout", post.text, post.title)
        elif post.kind == "whisper" and post.to:
            lead = _("{name}, aside to {other}", name=speaker.label, other=post.to[0].label)
            passage = Passage("whisper", words, lead)
        elif speaker.game_master and speaker.name is None:
            passage = Passage("narration", post.text)
        else:
            place = Joined(("(", elsewhere, ")"), "") if elsewhere else None
            passage = Passage("speech", words, Joined((speaker.label, place), " "))
        self._passages.append(passage)

    @property
    def _passages(self) -> list[Passage]:
        return self._chapters[-1].passages

    def _enter(self, seen: Glimpse) -> None:
        self._fight = self._brawl = None  # Whoever leaves a fight does not learn how it ends.
        self._drop_idle_return()
        if self._chapters[-1].scene != seen.scene:
            self._chapters.append(Chapter(seen.scene, seen.title))
            self._returned = seen.scene in self._visited
            self._visited.add(seen.scene)

    def _drop_idle_return(self) -> None:
        """A return to a scene in which nothing then happened is not worth a heading."""
        if self._returned and not self._passages:
            self._chapters.pop()
        self._returned = False

    def _follow_fight(self, seen: Glimpse) -> None:
        if self._fight is None:
            self._fight, self._brawl = FightLine(self._duration), None
            self._passages.append(Passage("fight", self._fight, _("Fight")))
        self._fight.see(seen)

    def _follow_peace(
        self, before: Glimpse, seen: Glimpse, blow: tuple[FigureId, FigureId] | None
    ) -> None:
        if blow and seen.actors.keys() >= set(blow):
            if self._brawl is None:
                self._brawl = BrawlLine()
                self._passages.append(Passage("fight", self._brawl, _("Brawl")))
            self._brawl.add_blow(seen, *blow)
        brawlers = self._brawl.actors if self._brawl else {}
        if self._brawl:
            self._brawl.see(seen)
        fallen = (
            actor
            for key, actor in seen.actors.items()
            if key in before.actors and key not in brawlers
            if before.actors[key].fate not in (actor.fate, "dead")
        )
        for sentence in fates(fallen):
            self.tell(sentence)

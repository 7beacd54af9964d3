"""Taking back one move or correcting one throw, without undoing what others did since."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from tischrunde.campaign.history.audiences import PREPARATION
from tischrunde.campaign.history.commit_writer import CommitWriter
from tischrunde.campaign.history.commits import Commit
from tischrunde.campaign.history.replay import Replay, Segment, is_correction_note, too_late
from tischrunde.dice import Throw
from tischrunde.engine import World
from tischrunde.engine.records import Corrected
from tischrunde.i18n import Localizable, Name, Refusal
from tischrunde.tabletop.free_rolls import FreeRoll

MAX_COMMITS_BACK = 40
"""How many commits ago a mistake may be."""
MAX_TOTALS_TRIED = 100


@dataclass(frozen=True)
class Correctable:
    """A throw of real dice, as the seat that may correct it sees it."""

    commit: int
    entered: int
    by: Name | None
    """Whose roll it was, unless it was a side's or the game master's."""
    roll: Localizable
    totals: tuple[int, ...] | None
    """The other totals with which later play would have gone the same. `None` is all of them."""


class Corrections:
    """Takes back a seat's last move or corrects its last throw, and keeps all later play."""

    def __init__(self, writer: CommitWriter) -> None:
        self._writer = writer
        self._seats, self._history = writer.seats, writer.history

    def last_move(self, seat: str) -> Commit | None:
        """The seat's newest commit, if it is a command in which nothing was rolled or revealed."""
        own = self._seats[seat].id
        sent = (commit for commit in self._recent_commits() if commit.seat == own)
        commit = next((c for c in sent if not is_correction_note(c.steps[0])), None)
        command = commit.steps[0].command if commit else None
        if commit is None or command is None or command.actor is None:
            return None
        revealing = any(event.reveals for step in commit.steps for event in step.events)
        rolling = any(isinstance(step.answer, Throw) for step in commit.steps)
        return None if revealing or rolling else commit

    def last_throw(self, seat: str) -> Commit | None:
        """The newest commit in which the seat entered real dice. For the game master, anyone's."""
        of_anyone = self._seats[seat].is_game_master
        for commit in self._recent_commits():
            answer = commit.steps[0].answer
            if isinstance(answer, Throw) and answer.real and (of_anyone or commit.seat == seat):
                return commit
        return None

    def take_back(self, seat: str, commit_id: int) -> None:
        mistake = self.last_move(seat)
        if mistake is None or mistake.id != commit_id:
            raise too_late()
        segment, viewer = self._segment(mistake), self._seats[seat].viewer
        games = segment.start.resume(), self._history.checkpoint(mistake.id).resume()
        if _reveals_more(*(game.runner.world.seen_by(viewer) for game in games)):
            raise Refusal(
                "revealed", "That move showed something new, so only the game master can undo it."
            )
        command, replay = mistake.steps[0].command, self._replay(segment)
        unseen = {(), PREPARATION}.issuperset(mistake.audiences)
        readers = () if unseen and self._seats[seat].is_game_master else None
        replay.take_back(seat, Corrected(command.actor if command else None, readers=readers))
        self._save(replay)

    def correctable(self, seat: str) -> Correctable:
        """The seat's `last_throw`, with the totals that `correct` would accept for it."""
        mistake = self.last_throw(seat)
        if mistake is None:
            raise Refusal("no-throw", "No real dice have been entered lately.")
        segment, viewer = self._segment(mistake), self._seats[seat].viewer
        roll, entered = segment.mistake.answered, segment.mistake.entered
        assert roll and entered
        then = segment.start.resume().runner.world.seen_by(viewer)
        by = then.figures.get(roll.by[0]) if len(roll.by) == 1 else None
        others = tuple(total for total in roll.dice.outcomes if total != entered.throw.shown)
        totals = None
        if segment.later and len(others) <= MAX_TOTALS_TRIED:
            totals = tuple(total for total in others if self._fits(segment, total))
            if totals == others:
                totals = None
            elif any(figure.veiled for figure in then.figures.values()):
                totals = ()  # Which of them fit could tell how much a secret figure can take.
        title = roll.prompt(then).title
        return Correctable(mistake.id, entered.throw.shown, by.name if by else None, title, totals)

    def correct(self, seat: str, commit_id: int, shown: int) -> None:
        """Replace the total of a throw of real dice."""
        mistake = self.last_throw(seat)
        if mistake is None or mistake.id != commit_id:
            raise too_late()
        self._save(self._corrected(self._segment(mistake), shown))

    def _recent_commits(self) -> Iterator[Commit]:
        return (c for c in itertools.islice(self._history.backwards(), MAX_COMMITS_BACK) if c.steps)

    def _segment(self, mistake: Commit) -> Segment:
        assert mistake.parent
        commits = [commit for commit in self._recent_commits() if commit.id >= mistake.id]
        return Segment.read(self._history.checkpoint(mistake.parent), commits[::-1])

    def _replay(self, segment: Segment) -> Replay:
        return Replay(segment, self._writer.ruleset.due, self._history.head.id)

    def _corrected(self, segment: Segment, shown: int) -> Replay:
        roll, entered = segment.mistake.answered, segment.mistake.entered
        assert roll and entered
        if shown == entered.throw.shown:
            raise Refusal("no-change", "That changes nothing.")
        commit = segment.mistake.commit
        audience = commit.audiences[0] if commit.steps[0].events else None
        readers = audience if isinstance(audience, tuple) else None
        if isinstance(roll, FreeRoll) and roll.secret:  # One throw of several has no event.
            readers = roll.by
        figure = roll.by[0] if len(roll.by) == 1 else None
        replay, note = self._replay(segment), Corrected(figure, entered.throw.shown, shown, readers)
        replay.correct(Throw(shown, real=True), note)
        return replay

    def _fits(self, segment: Segment, shown: int) -> bool:
        try:
            self._corrected(segment, shown)
        except Refusal:
            return False
        return True

    def _save(self, replay: Replay) -> None:
        commits = replay.finish(self._writer.auto_roll)
        with self._writer.store.transaction():
            for commit in commits:
                self._history.write(commit, None, None)
        self._writer.reload()
        self._writer.subscribers.notify()


def _reveals_more(before: World, after: World) -> bool:
    """Whether the later view shows a figure or a part of the map that the earlier did not."""
    boards = (view.scene and view.scene.board for view in (before, after))
    old, new = (board and (board.rows, board.walls, board.doors) for board in boards)
    return not after.figures.keys() <= before.figures.keys() or old != new

"""Describing what a rewind would drop, including changes that the log does not show."""

from collections.abc import Iterator
from itertools import groupby, takewhile

from tischrunde.campaign import Campaign
from tischrunde.campaign.history.commits import Commit
from tischrunde.campaign.history.writing import writing_of
from tischrunde.engine import GAME_MASTER, Event, Line, Reader, World
from tischrunde.i18n import Joined, Language, Localizable, _
from tischrunde.tabletop.figures.roster import FigureAdded, OrderGiven, StoryWritten
from tischrunde.tabletop.map.fog import DarknessSet, FogSet
from tischrunde.tabletop.map.looking import FogChanged
from tischrunde.tabletop.map.pictures import PortraitSet
from tischrunde.tabletop.map.placement import Placed
from tischrunde.tabletop.map.scenes import Painted, SceneDeleted
from tischrunde.tabletop.map.walking import Moved
from tischrunde.tabletop.notes import NoteSet, subject_of, title_of
from tischrunde.tabletop.random_tables.editing import RandomTableDeleted, RandomTableSet
from tischrunde.tabletop.setup import ScenePrepared, SceneShown, SideNamed


def dropped_lines(campaign: Campaign, first: int, say: Language) -> Iterator[str]:
    """The game master's lines for the commits from the newest back to `first`, repeats counted."""
    reader = Reader(campaign.world, GAME_MASTER)
    commits = takewhile(lambda commit: commit.id >= first, campaign.history.backwards())
    played = (commit for commit in commits if commit.steps and not writing_of(commit))
    rows = (say(row) for commit in played for row in _rows(commit, reader))
    for row, repeats in groupby(rows):
        count = len(list(repeats))
        yield row if count == 1 else f"{row} ({count}×)"


def describe_writing(commit: Commit, world: World) -> Localizable:
    """What a commit that wrote a note or a random table was about."""
    match commit.steps[0].events:
        case (NoteSet(about=about),):
            return _("Note on {name}", name=title_of(subject_of(world, about)))
        case (RandomTableSet(table=table),):
            return Joined((_("Random table"), table), ": ")
    return _("Another change at the table")


def summary(line: Line) -> Localizable:
    return Joined((line.title, line.text, line.verdict), " · ")


def _rows(commit: Commit, reader: Reader) -> list[Localizable]:
    events = [event for step in commit.steps for event in step.events][::-1]
    if shown := next((event for event in events if isinstance(event, SceneShown)), None):
        return [Joined((_("Scene shown"), reader.scene(shown.scene)), ": ")]
    lines = [line for event in events if (line := event.log_line(reader))]
    headlines = [line for line in lines if line.title or line.tone == "critical"]
    if shown_lines := headlines or [line for line in lines if line.text or line.verdict]:
        return [summary(line) for line in shown_lines]
    # A newcomer is also placed, and a step lifts fog. The first event is what was asked for.
    named = [(type(e), what) for e in events if (what := _describe_unlogged(e, reader))]
    if named:
        return [what for kind, what in named if kind is named[-1][0]]
    command = commit.steps[0].command
    actor = command.actor if command else None
    if actor and actor in reader.world.figures:
        return [_("Something done with {name}", name=reader.name(actor))]
    return [_("Another change at the table") if command else _("An answer to a question")]


def _describe_unlogged(event: Event, reader: Reader) -> Localizable | None:
    match event:
        case FigureAdded(added=figure):
            return _("Added: {name}", name=figure)
        case Placed(figure=key):
            return _("Placed: {name}", name=reader.name(key))
        case Moved(figure=key):
            return _("Moved: {name}", name=reader.name(key))
        case PortraitSet(figure=key):
            return _("Token picture changed: {name}", name=reader.name(key))
        case StoryWritten(figure=key):
            return _("Story written: {name}", name=reader.name(key))
        case OrderGiven(figure=key):
            return _("Standing order given: {name}", name=reader.name(key))
        case ScenePrepared(scene=scene):
            return _("Scene prepared: {name}", name=scene.name)
        case Painted(scene=key):
            return Joined((_("Map painted"), reader.scene(key)), ": ")
        case FogSet(scene=key) | FogChanged(scene=key) | DarknessSet(scene=key):
            return Joined((_("Fog changed"), reader.scene(key)), ": ")
        case SceneDeleted():
            return _("A scene deleted")
        case RandomTableDeleted():
            return _("A random table deleted")
        case SideNamed(name=name):
            return _("Side named: {name}", name=name)
    return None

"""Notes and random tables in the history: going back in play need not cost what was typed."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeAlias

from tischrunde.campaign.history.commits import Commit
from tischrunde.engine import World
from tischrunde.tabletop.notes import SetNote
from tischrunde.tabletop.random_tables.editing import RandomTableSet, SetRandomTable

Writing: TypeAlias = SetNote | SetRandomTable


def writing_of(commit: Commit) -> Writing | None:
    command = commit.steps[0].command if commit.steps else None
    return command if isinstance(command, Writing) else None


def written_again(dropped: Iterable[Commit], earlier: World) -> list[Writing]:
    """The commands that give an earlier world the last version of each text in these commits.

    `dropped` is newest first.
    """
    newest: dict[str, Writing] = {}
    for commit in dropped:
        match writing_of(commit), commit.steps and commit.steps[0].events:
            case SetNote() as note, _:
                newest.setdefault(note.about, note)
            case SetRandomTable() as typed, (RandomTableSet(table=table),):
                known = table.id if table.id in earlier.random_tables else None
                newest.setdefault(
                    table.id, replace(typed, name=typed.name or table.name.de, table=known)
                )
    return list(reversed(newest.values()))

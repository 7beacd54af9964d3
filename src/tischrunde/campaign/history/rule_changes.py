"""The changes that a campaign has made to its rules."""

from tischrunde.campaign.campaign import Campaign
from tischrunde.rulebook.tables.changes import Change
from tischrunde.tabletop.game_master.house_rules import RulesChanged

# SQLite sifts the commits, so that only the few which name the event are parsed.
COMMITS_CONTAINING = """
WITH RECURSIVE chain(id, parent, names) AS (
    SELECT id, parent, instr(body, ?2) FROM commits WHERE id = ?1
    UNION ALL
    SELECT c.id, c.parent, instr(c.body, ?2) FROM commits c
    JOIN chain ON c.id = chain.parent AND c.id < chain.id
) SELECT id FROM chain WHERE names ORDER BY id DESC
"""


def rule_changes(campaign: Campaign) -> list[tuple[int, tuple[Change, ...]]]:
    """Each commit's id with its changes, newest first. What was undone is left out."""
    history = campaign.history
    named = campaign.store.execute(
        COMMITS_CONTAINING, history.head.id, f'"{RulesChanged.kind}"'
    ).fetchall()
    return [
        (commit, event.changes)
        for (commit,) in named
        for step in history.commit(commit).steps
        for event in step.events
        if isinstance(event, RulesChanged)
    ]

"""Bringing an adventure file into a campaign, or beginning a campaign with one."""

from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Self

from tischrunde.campaign.adventures.package import Package
from tischrunde.campaign.campaign import Campaign
from tischrunde.campaign.history.commits import action_id
from tischrunde.campaign.journal.journal import check_handout
from tischrunde.campaign.library import Library
from tischrunde.campaign.pictures.uploads import save_picture
from tischrunde.engine import Event, Runner, World, settle
from tischrunde.i18n import Language
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.tables.changes import apply_changes
from tischrunde.tabletop.adventures.adventure import Adventure, Handout
from tischrunde.tabletop.adventures.bringing import BringAdventure
from tischrunde.tabletop.adventures.house_rules import RuleChanges
from tischrunde.tabletop.map.scenes import ShowScene
from tischrunde.tabletop.setup import opening_events


@dataclass(frozen=True)
class Arrival:
    """All that an adventure would bring into a world. Nothing has changed yet."""

    package: Package
    command: BringAdventure[Any]
    handouts: tuple[Handout, ...]
    rules: RuleChanges
    tables: BaseTables
    """The rules afterwards."""

    @classmethod
    def of(cls, package: Package, world: World, say: Language, *, keep_ours: bool = True) -> Self:
        """Read and check the whole file. That may be slow, and is safe in any thread.

        `keep_ours` says whose house rule holds where the two clash.
        """
        file = package.file
        rules = file.rule_changes(world.tables)
        changes = rules.chosen(keep_ours=keep_ours)
        with file.location.prefix_refusals():
            tables = apply_changes(world.tables, changes) if changes else world.tables
        command = BringAdventure(package.key, file.adventure(tables, say, package), changes)
        handouts = []
        for handout, place in file.handouts(say, package):
            with place.prefix_refusals():
                check_handout(handout.title, handout.text)
            handouts.append(handout)
        with file.location.prefix_refusals():
            command.check(world)
        return cls(package, command, tuple(handouts), rules, tables)

    @property
    def adventure(self) -> Adventure[Any]:
        return self.command.adventure

    def without_characters(self) -> Self:
        adventure = self.adventure.without_characters()
        return replace(self, command=replace(self.command, adventure=adventure))


def bring(campaign: Campaign, seat: str, arrival: Arrival) -> None:
    """Bring it in, as one step of the history."""
    campaign.seats[seat].require_game_master()
    arrival.command.admit(campaign.world)
    # These show only once the command has been played, so a failure between leaves nothing.
    _keep_beside_the_history(campaign, arrival)
    campaign.submit(seat, arrival.command)


def _keep_beside_the_history(campaign: Campaign, arrival: Arrival) -> None:
    for upload in arrival.package.uploads.values():
        save_picture(campaign, upload)
    game_master = campaign.seats.game_master.id
    campaign.journal.keep_handouts(game_master, arrival.command.key, arrival.handouts)


@dataclass(frozen=True)
class Beginning:
    """A new campaign that shows an adventure's opening scene, with its characters in it."""

    arrival: Arrival
    events: tuple[Event[Any], ...]
    world: World

    @classmethod
    def of(cls, package: Package, tables: BaseTables, say: Language) -> Self:
        ruleset, events = package.file.ruleset, opening_events(tables)
        runner = Runner(ruleset.world_type(tables=tables))
        for event in events:
            runner.apply(event)
        arrival = Arrival.of(package, runner.world, say)
        ids = (action_id(1, number) for number in count(2))
        steps = [runner.start(next(ids), arrival.command)]
        opening = list(runner.world.scenes)[package.file.opening]
        steps.append(runner.start(next(ids), ShowScene(opening)))
        steps += settle(runner, ruleset.due, lambda _request: None, ids)
        events += (event for step in steps for event in step.events)
        return cls(arrival, tuple(events), runner.world)


def start_adventure(library: Library, package: Package, say: Language) -> Campaign:
    """A new campaign in which no undo takes the adventure away."""
    ruleset = package.file.ruleset
    beginning = Beginning.of(package, library.tables_for(ruleset), say)
    return library.create(
        ruleset,
        package.file.entry.title,
        beginning.events,
        lambda campaign: _keep_beside_the_history(campaign, beginning.arrival),
    )

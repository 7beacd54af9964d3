"""Simulating many fights by bots, and replaying any one of them."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from threading import Event

from tischrunde.engine import GAME_MASTER, Figure, Line, Reader, SideId, Step, World
from tischrunde.lab.fights.fight import Outcome
from tischrunde.lab.fights.intervals import Share
from tischrunde.lab.fights.scenario import Scenario
from tischrunde.lab.fights.series import FightSummary, play_numbered_fight, play_series
from tischrunde.lab.fights.stopping import Goal, margin

DEFAULT_FIGHTS = 1000
DEFAULT_SEED = 1


@dataclass(frozen=True)
class FigureResult:
    """How often one figure, given as it began, ended out of the fight."""

    figure: Figure
    falls: Share
    """Struck down, whether dead or alive."""
    dies: Share
    gives_up: Share
    """Fled or surrendered."""


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """The result of fights 1 to `fights`."""

    scenario: Scenario
    seed: int
    within: float | None
    """The precision at which it stops early, if it does."""
    wanted: int
    """The fights asked for. With `within` this is a forecast, until it is complete."""
    fights: int
    wins: Mapping[SideId, Share]
    draws: int
    """The number of fights in which nobody was left."""
    unfinished: int
    figure_results: tuple[FigureResult, ...]
    turns: Mapping[int, int]
    """How many finished fights ended in each turn, in rising order."""
    first_wins: Mapping[SideId, int]
    """The number of a fight to replay, for each side that won one."""
    first_unfinished: int | None

    @property
    def complete(self) -> bool:
        return self.fights == self.wanted

    @property
    def party_wins(self) -> Share:
        """The wins of the scenario's `party` and its allies."""
        side, world = self.scenario.party, self.scenario.world
        allied = (share for other, share in self.wins.items() if not world.opposed(side, other))
        return self.share(sum(share.count for share in allied))

    @property
    def chances(self) -> tuple[Share, ...]:
        """The estimates whose precision decides when to stop."""
        return *self.wins.values(), self.party_wins

    @property
    def margin(self) -> float:
        return margin(self.chances)

    def share(self, count: int) -> Share:
        """So many of its fights."""
        return Share(count, self.fights, self.within is not None)

    @property
    def mean_turns(self) -> float | None:
        finished = sum(self.turns.values())
        return sum(turn * n for turn, n in self.turns.items()) / finished if finished else None


class Tally:
    """Running counts, which take no more room after a million fights than after a hundred."""

    def __init__(self, scenario: Scenario, seed: int, goal: Goal) -> None:
        self._scenario, self._seed, self._goal = scenario, seed, goal
        self._fighters = scenario.fighters
        self._fights = 0
        self._endings = Counter[tuple[bool, SideId | None]]()
        self._firsts: dict[tuple[bool, SideId | None], int] = {}
        self._turns = Counter[int]()
        self._states = Counter[tuple[int, str]]()

    def add(self, summary: FightSummary) -> None:
        self._fights += 1
        ending = summary.finished, summary.winner
        self._endings[ending] += 1
        self._firsts.setdefault(ending, self._fights)
        self._states.update(enumerate(summary.states))
        if summary.finished:
            self._turns[summary.turns] += 1

    def result(self) -> Simulation:
        fights, states, scenario = self._fights, self._states, self._scenario

        def share(count: int) -> Share:
            return Share(count, fights, self._goal.stops_early)

        result = Simulation(
            scenario=scenario,
            seed=self._seed,
            within=self._goal.within,
            wanted=self._goal.fights,
            fights=fights,
            wins={side: share(self._endings[True, side]) for side in scenario.tempers},
            draws=self._endings[True, None],
            unfinished=self._endings[False, None],
            figure_results=tuple(
                FigureResult(
                    figure,
                    falls=share(states[n, "out"] + states[n, "dead"]),
                    dies=share(states[n, "dead"]),
                    gives_up=share(states[n, "gave up"]),
                )
                for n, figure in enumerate(self._fighters)
            ),
            turns=dict(sorted(self._turns.items())),
            first_wins={side: number for (_, side), number in self._firsts.items() if side},
            first_unfinished=self._firsts.get((False, None)),
        )
        return replace(result, wanted=self._goal.needed(fights, result.chances))


def simulate(
    scenario: Scenario,
    fights: int = DEFAULT_FIGHTS,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    *,
    within: float | None = None,
    progress: Callable[[Simulation], None] | None = None,
    cancel: Event | None = None,
    in_subprocess: bool = False,
) -> Simulation:
    """Plays the fights and counts the results. If `cancel` is set, it returns those so far.

    With `within` it stops before `fights` once each chance of a win is known so precisely.
    `jobs` defaults to all cores and never changes the result. A single job runs in this process
    unless `in_subprocess`, as a server wants. `progress` gets each interim result, in this thread.
    """
    tally = Tally(scenario, seed, Goal(fights, within))
    with closing(play_series((scenario,), fights, seed, jobs, cancel, in_subprocess)) as played:
        for _index, summary in played:
            tally.add(summary)
            if progress is None and within is None:
                continue
            so_far = tally.result()
            if progress:
                progress(so_far)
            if so_far.complete:
                break
    return tally.result()


@dataclass(frozen=True)
class ReplayStep:
    """What followed from one command, and the world after it."""

    steps: tuple[Step, ...]
    world: World

    @property
    def lines(self) -> list[Line]:
        """The lines that the game master's log would show."""
        reader = Reader(self.world, GAME_MASTER)
        return [line for step in self.steps for e in step.events if (line := e.log_line(reader))]


@dataclass(frozen=True)
class Replay:
    moments: tuple[ReplayStep, ...]
    """One for each command, starting from the scenario's world."""
    outcome: Outcome


def replay(scenario: Scenario, seed: int, number: int) -> Replay:
    """The fight with this number, counted from 1, just as `simulate` plays it."""
    moments: list[ReplayStep] = []
    outcome = play_numbered_fight(
        scenario, seed, number, lambda steps, world: moments.append(ReplayStep(tuple(steps), world))
    )
    return Replay(tuple(moments), outcome)

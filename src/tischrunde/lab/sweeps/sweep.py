"""One scenario at each value of a number, fight by fight on the same seeds."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from threading import Event

from tischrunde.i18n import Refusal
from tischrunde.lab.fights.intervals import Share
from tischrunde.lab.fights.series import FightSummary, play_series
from tischrunde.lab.fights.simulation import DEFAULT_SEED, Simulation, Tally
from tischrunde.lab.fights.stopping import MAX_FIGHTS, Goal
from tischrunde.lab.sweeps.evenness import Evenness, evenness_of
from tischrunde.lab.sweeps.variable import Value, Variable


@dataclass(frozen=True)
class Sweep:
    variable: Variable
    goal: Goal
    seed: int
    points: Mapping[Value, Simulation]
    """For each value in rising order, what `simulate` makes of the scenario with it."""
    matters: bool
    """Whether any fight ended differently at two values."""

    @property
    def fights(self) -> int:
        return sum(point.fights for point in self.points.values())

    @property
    def wanted(self) -> int:
        return sum(point.wanted for point in self.points.values())

    @property
    def complete(self) -> bool:
        return self.fights == self.wanted

    @property
    def curve(self) -> dict[Value, Share]:
        """The wins of the party and its allies."""
        return {value: point.party_wins for value, point in self.points.items()}

    @property
    def evenness(self) -> Evenness:
        return evenness_of(self.curve)


def check_size(values: Sequence[Value], goal: Goal) -> None:
    """Refuses too many fights. No precision takes so many."""
    if not goal.stops_early and len(values) * goal.fights > MAX_FIGHTS:
        raise Refusal(
            "fight-count",
            "A sweep plays at most {most} fights in all. For {values} values choose up to {each}.",
            most=MAX_FIGHTS,
            values=len(values),
            each=MAX_FIGHTS // len(values),
        )


def sweep(
    variable: Variable,
    values: Sequence[Value],
    goal: Goal,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    *,
    progress: Callable[[Sweep], None] | None = None,
    cancel: Event | None = None,
    in_subprocess: bool = False,
) -> Sweep:
    """Plays each value until it reaches `goal`. The other parameters are those of `simulate`.

    The values take turns, so that there is a whole curve early, and also after a cancel.
    """
    check_size(values, goal)
    scenarios = [variable.scenario_at(value) for value in values]
    tallies = [Tally(scenario, seed, goal) for scenario in scenarios]
    points = [tally.result() for tally in tallies]
    matters = False
    previous: tuple[int, FightSummary | None] = 0, None

    def result() -> Sweep:
        return Sweep(variable, goal, seed, dict(zip(values, points, strict=True)), matters)

    def goes_on(index: int) -> bool:
        return not points[index].complete

    series = play_series(scenarios, goal.fights, seed, jobs, cancel, in_subprocess, goes_on)
    with closing(series) as played:
        for index, summary in played:
            tallies[index].add(summary)
            points[index] = tallies[index].result()
            number = points[index].fights
            matters |= previous[0] == number and previous[1] != summary
            previous = number, summary
            if progress:
                progress(result())
    return result()

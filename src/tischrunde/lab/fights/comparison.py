"""One scenario under two sets of rules, fight by fight on the same seeds."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from threading import Event

from tischrunde.engine import SideId
from tischrunde.lab.fights.fight import MAX_TURNS
from tischrunde.lab.fights.intervals import Difference, paired_means, paired_shares
from tischrunde.lab.fights.scenario import Scenario
from tischrunde.lab.fights.series import play_series
from tischrunde.lab.fights.simulation import DEFAULT_FIGHTS, DEFAULT_SEED, Simulation, Tally
from tischrunde.lab.fights.stopping import Goal, margin


@dataclass(frozen=True)
class Comparison:
    a: Simulation
    b: Simulation
    wins: Mapping[SideId, Difference]
    """Each side's chance under B, less that under A."""
    turns: Difference
    """The change in length, over the fights that finished under both."""
    differing: int
    """How many fights ended differently in any way."""

    @property
    def within_noise(self) -> bool:
        """Whether the fights show no change in who wins."""
        return all(difference.within_noise for difference in self.wins.values())

    @property
    def margin(self) -> float:
        return margin(self.wins.values())


def compare(
    a: Scenario,
    b: Scenario,
    fights: int = DEFAULT_FIGHTS,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    *,
    within: float | None = None,
    progress: Callable[[Comparison], None] | None = None,
    cancel: Event | None = None,
    in_subprocess: bool = False,
) -> Comparison:
    """Plays `fights` fights of each, as `simulate` does. `within` is about the differences."""
    goal = Goal(fights, within)
    tally_a, tally_b = Tally(a, seed, goal), Tally(b, seed, goal)
    gained, lost, longer = Counter[SideId | None](), Counter[SideId | None](), Counter[int]()
    differing = 0

    def result() -> Comparison:
        first, second = tally_a.result(), tally_b.result()
        wins = {
            side: paired_shares(gained[side], lost[side], first.fights, goal.stops_early)
            for side in a.tempers
        }
        wanted = goal.needed(first.fights, wins.values())
        first, second = replace(first, wanted=wanted), replace(second, wanted=wanted)
        return Comparison(first, second, wins, paired_means(longer, MAX_TURNS), differing)

    with closing(play_series((a, b), fights, seed, jobs, cancel, in_subprocess)) as played:
        for (_a, under_a), (_b, under_b) in zip(played, played, strict=False):
            tally_a.add(under_a)
            tally_b.add(under_b)
            differing += under_a != under_b
            if under_a.winner != under_b.winner:
                lost[under_a.winner] += 1
                gained[under_b.winner] += 1
            if under_a.finished and under_b.finished:
                longer[under_b.turns - under_a.turns] += 1
            so_far = result()
            if progress:
                progress(so_far)
            if so_far.a.complete:
                break
    return result()

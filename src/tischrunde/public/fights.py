"""Whole fights, played by bots."""

from dataclasses import dataclass
from pathlib import Path

from tischrunde.lab.fights import comparison, simulation
from tischrunde.lab.fights.intervals import Difference
from tischrunde.lab.fights.simulation import DEFAULT_FIGHTS, DEFAULT_SEED
from tischrunde.public import File
from tischrunde.public.files import Rules, Scenario, read_before_and_after, read_scenario

__all__ = ["Comparison", "Estimate", "Simulation", "compare", "simulate"]


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """A measured value with its 95 % interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, kw_only=True)
class Simulation:
    fights: int
    sides: tuple[str, ...]
    wins: tuple[Estimate, ...]
    """The chance of each of `sides`."""
    draws: int
    unfinished: int
    turns: dict[int, int]
    """How many fights ended in each turn."""
    mean_turns: float | None


@dataclass(frozen=True, kw_only=True)
class Comparison:
    before: Simulation
    after: Simulation
    wins: tuple[Estimate, ...]
    """How much each side's chance changes."""
    turns: Estimate
    within_noise: bool
    """Whether the fights show no change in who wins."""


def simulate(
    scenario: Scenario | File,
    *,
    fights: int = DEFAULT_FIGHTS,
    seed: int = DEFAULT_SEED,
    jobs: int = 1,
) -> Simulation:
    """Play a scenario. `jobs` is the number of processes, and never changes the result."""
    loaded = _as_scenario(scenario)
    return _public_simulation(loaded, simulation.simulate(loaded._scenario, fights, seed, jobs))


def compare(
    scenario: Scenario | File,
    house_rules: Rules | File,
    *,
    fights: int = DEFAULT_FIGHTS,
    seed: int = DEFAULT_SEED,
    jobs: int = 1,
) -> Comparison:
    """The same fights as they are, and with these house rules on top of the scenario's own."""
    files = scenario._files if isinstance(scenario, Scenario) else (Path(scenario),)
    before, after = read_before_and_after(files, house_rules)
    found = comparison.compare(before._scenario, after._scenario, fights, seed, jobs)
    return Comparison(
        before=_public_simulation(before, found.a),
        after=_public_simulation(after, found.b),
        wins=tuple(map(_estimate, found.wins.values())),
        turns=_estimate(found.turns),
        within_noise=found.within_noise,
    )


def _as_scenario(scenario: Scenario | File) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else read_scenario(scenario)


def _public_simulation(scenario: Scenario, found: simulation.Simulation) -> Simulation:
    return Simulation(
        fights=found.fights,
        sides=scenario.sides,
        wins=tuple(Estimate(value=s.chance, low=s.low, high=s.high) for s in found.wins.values()),
        draws=found.draws,
        unfinished=found.unfinished,
        turns=dict(found.turns),
        mean_turns=found.mean_turns,
    )


def _estimate(difference: Difference) -> Estimate:
    return Estimate(value=difference.change, low=difference.low, high=difference.high)

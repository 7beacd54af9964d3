"""Whole fights, played by bots."""

from dataclasses import dataclass
from decimal import Decimal
from math import isfinite
from pathlib import Path

from tischrunde.i18n import Refusal
from tischrunde.lab.fights import comparison, simulation
from tischrunde.lab.fights.intervals import Difference, Share
from tischrunde.lab.fights.simulation import DEFAULT_FIGHTS, DEFAULT_SEED
from tischrunde.lab.fights.stopping import DEFAULT_WITHIN, MAX_FIGHTS, Goal
from tischrunde.lab.sweeps import sweep as sweeping
from tischrunde.lab.sweeps.finding import variable_named
from tischrunde.public import File
from tischrunde.public.files import Rules, Scenario, read_before_and_after, read_scenario

__all__ = ["Comparison", "Estimate", "Simulation", "Sweep", "compare", "simulate", "sweep"]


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


@dataclass(frozen=True, kw_only=True)
class Sweep:
    values: tuple[float, ...]
    chances: tuple[Estimate, ...]
    """At each of `values`, the chance that the first side or an ally of it wins."""
    simulations: tuple[Simulation, ...]
    even: tuple[Estimate, ...]
    """Each place at which the chance clearly crosses one half."""
    unclear: tuple[float, ...]
    """The other values whose fights cannot be told from even."""


def simulate(
    scenario: Scenario | File,
    *,
    fights: int = DEFAULT_FIGHTS,
    seed: int = DEFAULT_SEED,
    jobs: int = 1,
    within: float | None = None,
) -> Simulation:
    """Play a scenario. `jobs` is the number of processes, and never changes the result.

    With `within`, such as 0.05, it stops before `fights` once each chance is known so precisely.
    """
    loaded = _as_scenario(scenario)
    found = simulation.simulate(loaded._scenario, fights, seed, jobs, within=within)
    return _public_simulation(loaded, found)


def compare(
    scenario: Scenario | File,
    house_rules: Rules | File,
    *,
    fights: int = DEFAULT_FIGHTS,
    seed: int = DEFAULT_SEED,
    jobs: int = 1,
    within: float | None = None,
) -> Comparison:
    """The same fights as they are, and with these house rules on top of the scenario's own."""
    files = scenario._files if isinstance(scenario, Scenario) else (Path(scenario),)
    before, after = read_before_and_after(files, house_rules)
    found = comparison.compare(before._scenario, after._scenario, fights, seed, jobs, within=within)
    return Comparison(
        before=_public_simulation(before, found.a),
        after=_public_simulation(after, found.b),
        wins=tuple(map(_estimate, found.wins.values())),
        turns=_estimate(found.turns),
        within_noise=found.within_noise,
    )


def sweep(
    scenario: Scenario | File,
    number: str,
    first: float,
    last: float,
    *,
    step: float = 1,
    fights: int | None = None,
    seed: int = DEFAULT_SEED,
    jobs: int = 1,
    within: float | None = None,
) -> Sweep:
    """Play a scenario at each value of a number such as "Ghoul.count" or "weapons.sword.damage".

    Without `fights` and `within`, each value is played until its chance is known to ±0.05.
    """
    loaded = _as_scenario(scenario)
    variable = variable_named(loaded._scenario, number)
    if not all(map(isfinite, (first, last, step))):
        raise Refusal("bad-range", "A range needs finite numbers.")
    values = variable.values(*(Decimal(str(end)) for end in (first, last, step)))
    if fights is None:
        fights, within = MAX_FIGHTS, DEFAULT_WITHIN if within is None else within
    found = sweeping.sweep(variable, values, Goal(fights, within), seed, jobs)
    evenness = found.evenness
    return Sweep(
        values=tuple(map(float, values)),
        chances=tuple(map(_chance, found.curve.values())),
        simulations=tuple(_public_simulation(loaded, point) for point in found.points.values()),
        even=tuple(
            Estimate(value=c.estimate, low=float(c.low), high=float(c.high))
            for c in evenness.crossings
        ),
        unclear=tuple(map(float, evenness.unclear)),
    )


def _as_scenario(scenario: Scenario | File) -> Scenario:
    return scenario if isinstance(scenario, Scenario) else read_scenario(scenario)


def _public_simulation(scenario: Scenario, found: simulation.Simulation) -> Simulation:
    return Simulation(
        fights=found.fights,
        sides=scenario.sides,
        wins=tuple(map(_chance, found.wins.values())),
        draws=found.draws,
        unfinished=found.unfinished,
        turns=dict(found.turns),
        mean_turns=found.mean_turns,
    )


def _chance(share: Share) -> Estimate:
    return Estimate(value=share.chance, low=share.low, high=share.high)


def _estimate(difference: Difference) -> Estimate:
    return Estimate(value=difference.change, low=difference.low, high=difference.high)

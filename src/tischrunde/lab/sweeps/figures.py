"""The figures' own numbers and how many there are of them, as a sweep varies them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from tischrunde.dice import Dice
from tischrunde.engine import Figure, Runner, SideId, World, evolve
from tischrunde.i18n import Name, Refusal, _
from tischrunde.lab.fights.scenario import MAX_FIGURES, Scenario
from tischrunde.lab.protocol import HasLab, lab_of
from tischrunde.lab.sweeps.variable import Owner, Value, Variable, bounds_of, is_number, label_of
from tischrunde.rulebook.files.fields import spellings_of
from tischrunde.rulebook.tables.outline import columns
from tischrunde.tabletop.figures.bestiary import distinct_names, numbered
from tischrunde.tabletop.figures.numbering import split_number
from tischrunde.tabletop.figures.roster import FigureAdded, FigureRemoved
from tischrunde.tabletop.map.placement import free_hex_near

COUNT = Name("Anzahl", "Count")


def figure_owners(scenario: Scenario) -> Iterator[Owner]:
    """Each group of a side's fighters of one name, the largest first, and then its members."""
    groups: dict[tuple[SideId, Name], list[Figure]] = defaultdict(list)
    for figure in scenario.fighters:
        groups[figure.side, split_number(figure.name)[0]].append(figure)
    sides_with = Counter(name for _side, name in groups)
    for (_side, name), members in sorted(groups.items(), key=lambda group: -len(group[1])):
        yield _owner(scenario, name, members, shared=sides_with[name] > 1, counted=True)
        for member in members if len(members) > 1 else ():
            # Beside "Ghoul 2", a plain "Ghoul" is the first, since its name means the group.
            own = numbered(name, 1) if member.name == name else member.name
            yield _owner(scenario, own, [member], shared=False, counted=False)


def _owner(
    scenario: Scenario, name: Name, members: Sequence[Figure], *, shared: bool, counted: bool
) -> Owner:
    """If another side has `shared` the name, the side is part of the path and the label."""
    side = scenario.world.sides[members[0].side]
    path = f"{side.en}.{name.en}" if shared else name.en
    label = _("{name} ({side})", name=name, side=side) if shared else name
    with_side = map(".".join, product((side.en, side.de), (name.en, name.de)))

    def variables() -> list[Variable]:
        make = partial(Variable, owner=label, scenario=scenario)
        count = [_count(make, path, scenario, name, members)] if counted else []
        return [*count, *_own_numbers(make, path, scenario, members)]

    return Owner(
        path=path,
        label=_("{name} × {count}", name=label, count=len(members)) if members[1:] else label,
        spellings=(name.en, name.de, *with_side),
        foremost=counted,
        variables=variables,
    )


def _count(
    make: partial[Variable], path: str, scenario: Scenario, name: Name, members: Sequence[Figure]
) -> Variable:
    others = [figure for figure in scenario.fighters if figure not in members]
    return make(
        path=f"{path}.count",
        label=COUNT,
        spellings=(COUNT.en, COUNT.de),
        present=len(members),
        least=0 if any(figure.side == members[0].side for figure in others) else 1,
        most=max(len(members), MAX_FIGURES - len(others)),
        change=partial(_with_count, scenario, name, members),
    )


def _with_count(
    scenario: Scenario, name: Name, members: Sequence[Figure], count: Value | Dice
) -> Scenario:
    """The last ones leave with their mounts. New ones are unhurt copies of the first, on foot."""
    assert isinstance(count, int)
    world, group = scenario.world, list(members)
    for leaving in members[count:]:
        for figure in filter(None, (world.mount_of(leaving.id), leaving)):
            world = FigureRemoved(figure.id).apply(world)
    while len(group) < count:
        group.append(_newcomer(world, name, group, members[len(group) % len(members)]))
        world = FigureAdded(group[-1], members[0].id).apply(world)
    all_fearless = all(figure.id in scenario.fearless for figure in members)
    fearless = (figure.id for figure in group[len(members) :] if all_fearless)
    return replace(scenario, world=world, fearless=(*scenario.fearless, *fearless))


def _newcomer(world: World, name: Name, group: Sequence[Figure], beside: Figure) -> Figure:
    if (at := free_hex_near(world, beside.hex)) is None:
        raise Refusal("no-room", "There is room for only {count} of them.", count=len(group))
    return evolve(
        group[0].reset(),
        id=f"sweep-{len(group) + 1}",
        name=distinct_names(world, name, 1)[0],
        at=at,
        facing=beside.facing,
        trail=(),
    )


def _own_numbers(
    make: partial[Variable], path: str, scenario: Scenario, members: Sequence[Figure]
) -> Iterator[Variable]:
    if not isinstance(scenario.ruleset, HasLab):
        return
    lab, tables = lab_of(scenario.ruleset), scenario.world.tables
    bestiary = tables.row_types()["creatures"]
    for key, fields in lab.FIGURE_NUMBERS.items():
        column = columns(bestiary)[key]
        having = [figure for figure in members if is_number(column, _read(figure, fields))]
        if having:
            yield make(
                path=f"{path}.{key}",
                label=label_of(column, column.label),
                spellings=tuple(spellings_of(bestiary, key)),
                present=_read(lab.with_derived_numbers(tables, having[0]), fields),
                least=bounds_of(column)[0],
                most=bounds_of(column)[1],
                change=partial(_edited, scenario, having, fields),
            )


def _edited(
    scenario: Scenario, members: Sequence[Figure], fields: Sequence[str], value: Value | Dice
) -> Scenario:
    """The scenario after the game master has given each of them this value."""
    runner, edit = Runner(scenario.world), lab_of(scenario.ruleset).edit_figure
    for figure in members:
        runner.start(f"sweep-{figure.id}", edit(figure.id, _written(figure, fields, value)))
    return replace(scenario, world=runner.world)


def _read(holder: Any, fields: Sequence[str]) -> Any:
    return _read(getattr(holder, fields[0]), fields[1:]) if fields and holder else holder


def _written(holder: Any, fields: Sequence[str], value: object) -> Any:
    if not fields:  # Where a group's dice differ, each keeps its own.
        return holder.bare.plus(value.bonus) if isinstance(value, Dice) else value
    return evolve(holder, **{fields[0]: _written(getattr(holder, fields[0]), fields[1:], value)})

"""Duels, rankings and charts as JSON objects and as rows for a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence

from tischrunde.i18n import Language
from tischrunde.lab.basis import Ruling
from tischrunde.lab.exact.builds import Grid
from tischrunde.lab.exact.charts import Chart
from tischrunde.lab.exact.duel import DuelOdds
from tischrunde.lab.exact.mechanisms import LeftOut
from tischrunde.lab.exact.ranking import Ranked, Ranking
from tischrunde.rulebook.spreadsheets.grid import Cell

SLOTS = ("weapon", "armour", "shield")


def _rulings(rulings: Iterable[Ruling]) -> dict[str, object]:
    return {ruling.path: {"value": ruling.value, "layer": ruling.layer} for ruling in rulings}


def _ruling_rows(rulings: Iterable[Ruling]) -> Iterator[Sequence[Cell]]:
    yield ()
    yield ("ruling", "value", "layer")
    yield from ((ruling.path, ruling.value, ruling.layer.value) for ruling in rulings)


def _left_out_rows(left_out: Sequence[LeftOut]) -> Iterator[Sequence[Cell]]:
    if left_out:
        yield from ((), ("left_out",), *((each.path,) for each in left_out))


def duel_json(odds: DuelOdds) -> dict[str, object]:
    keys = ("wins", "stalemate", "turns", "longer", "mean_turns", "remaining")
    return {key: getattr(odds, key) for key in keys} | {
        "rulings": _rulings(odds.rulings),
        "left_out": [each.path for each in odds.left_out],
    }


def duel_rows(odds: DuelOdds) -> Iterator[Sequence[Cell]]:
    yield ("result", "number", "chance")
    yield from (("wins_a", None, odds.wins[0]), ("wins_b", None, odds.wins[1]))
    yield ("stalemate", None, odds.stalemate)
    yield from (("turns", turn, chance) for turn, chance in odds.turns.items())
    yield ("longer", None, odds.longer)
    for name, left in zip(("remaining_a", "remaining_b"), odds.remaining, strict=True):
        yield from ((name, points, chance) for points, chance in left.items())
    yield from _ruling_rows(odds.rulings)
    yield from _left_out_rows(odds.left_out)


def _entry(ranked: Ranked) -> dict[str, Cell]:
    build = ranked.build
    gear = {slot: ware and ware.key for slot, ware in zip(SLOTS, build.gear, strict=True)}
    return {
        **build.values,
        **gear,
        "price": build.price,
        "wins": ranked.wins,
        "alike": ranked.alike,
    }


def _grid(grid: Grid, language: Language) -> dict[str, object]:
    return {
        "title": language(grid.title),
        "rows": [language(label) for label in grid.rows],
        "columns": [language(label) for label in grid.columns],
        "unit": grid.unit,
        "values": grid.values,
    }


def ranking_json(ranking: Ranking, language: Language, top: int | None = None) -> dict[str, object]:
    """The ranking as JSON. Only the titles and labels of heat maps depend on the language."""
    keys = ("budget", "builds", "fighters", "complete", "against_wins")
    return {key: getattr(ranking, key) for key in keys} | {
        "best": [_entry(ranked) for ranked in ranking.ranked[:top]],
        "counters": [_entry(ranked) for ranked in ranking.counters[:top]],
        "matchups": _grid(ranking.matchups, language),
        "grids": [_grid(grid, language) for grid in ranking.grids],
        "poor_buys": [
            {"ware": buy.ware.key, "instead": buy.instead and buy.instead.key}
            for buy in ranking.poor_buys
        ],
        "rulings": _rulings(ranking.rulings),
        "left_out": [each.path for each in ranking.left_out],
    }


def ranking_rows(ranking: Ranking) -> Iterator[Sequence[Cell]]:
    """Every fighter, then the heat maps and the rulings, each after an empty row."""
    beats = {id(counter.build): counter.wins for counter in ranking.counters}
    for place, ranked in enumerate(ranking.ranked, start=1):
        entry = _entry(ranked) | ({"beats_given": beats[id(ranked.build)]} if beats else {})
        if place == 1:
            yield ("rank", *entry)
        yield (place, *entry.values())
    for grid in (ranking.matchups, *ranking.grids):
        yield ()
        yield (grid.title, *grid.columns)
        yield from ((label, *row) for label, row in zip(grid.rows, grid.values, strict=True))
    yield from _ruling_rows(ranking.rulings)
    yield from _left_out_rows(ranking.left_out)


def charts_json(charts: Iterable[Chart]) -> dict[str, object]:
    return {
        chart.key: {
            "curves": {curve.key: curve.points for curve in chart.curves},
            "rulings": _rulings(chart.rulings),
        }
        for chart in charts
    }


def chart_rows(charts: Sequence[Chart]) -> Iterator[Sequence[Cell]]:
    yield ("chart", "curve", "x", "y")
    for chart in charts:
        for curve in chart.curves:
            yield from ((chart.key, curve.key, x, y) for x, y in curve.points.items())
    yield from _ruling_rows(dict.fromkeys(ruling for chart in charts for ruling in chart.rulings))

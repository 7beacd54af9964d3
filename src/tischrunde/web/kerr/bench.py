"""The bench that KERR's builder works at."""

from dataclasses import replace
from typing import TypeAlias

from tischrunde.engine import FigureId
from tischrunde.rulesets.kerr.tables import Tables
from tischrunde.web.kerr import facts
from tischrunde.web.kerr.draft import Draft
from tischrunde.web.sheet import bench
from tischrunde.web.sitting import Sitting

Bench: TypeAlias = bench.Bench[Tables, Draft]


def bench_for(sitting: Sitting, figure_id: FigureId | None) -> Bench:
    view = facts.world_of(sitting)
    figure = view.figure(figure_id) if figure_id else None
    start = Draft.of(view.tables, figure) if figure else Draft.blank(view.tables)
    start = replace(start, may_overspend=sitting.seat.is_game_master)
    return Bench(sitting, view.tables, start, figure)

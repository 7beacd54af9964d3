"""The bench that KERR's builder works at."""

from dataclasses import replace
from typing import TypeAlias

from tischrunde.rulesets.kerr.tables import Tables
from tischrunde.web.kerr import facts
from tischrunde.web.kerr.draft import Draft
from tischrunde.web.sheet import bench
from tischrunde.web.sitting import Sitting

Bench: TypeAlias = bench.Bench[Tables, Draft]


def bench_for(sitting: Sitting) -> Bench:
    tables = facts.tables_of(sitting)
    start = replace(Draft.blank(tables), may_overspend=sitting.seat.is_game_master)
    return Bench(sitting, tables, start)

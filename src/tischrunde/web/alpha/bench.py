"""The bench that Alpha's builder works at."""

from dataclasses import replace
from typing import TypeAlias

from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.web.alpha.draft import Draft
from tischrunde.web.alpha.facts import world_of
from tischrunde.web.sheet import bench
from tischrunde.web.sitting import Sitting

Bench: TypeAlias = bench.Bench[Tables, Draft]


def bench_for(sitting: Sitting) -> Bench:
    tables = world_of(sitting).tables
    start = replace(Draft.blank(tables), may_overspend=sitting.seat.is_game_master)
    return Bench(sitting, tables, start)

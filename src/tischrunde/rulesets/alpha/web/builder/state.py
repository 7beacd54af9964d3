"""The bench that Alpha's builder works at."""

from dataclasses import replace
from typing import TypeAlias

from tischrunde.engine import FigureId
from tischrunde.rulesets.alpha.tables import Tables
from tischrunde.rulesets.alpha.web.builder.draft import Draft
from tischrunde.rulesets.alpha.web.facts import world_of
from tischrunde.web.session import PageSession
from tischrunde.web.sheet import builder_state

Bench: TypeAlias = builder_state.BuilderState[Tables, Draft]


def bench_for(session: PageSession, figure_id: FigureId | None) -> Bench:
    view = world_of(session)
    figure = view.figure(figure_id) if figure_id else None
    start = Draft.of(view.tables, figure) if figure else Draft.blank(view.tables)
    start = replace(start, may_overspend=session.seat.is_game_master)
    return Bench(session, view.tables, start, figure)

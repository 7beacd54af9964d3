"""An exact duel between two figures or creatures."""

from functools import partial

from tischrunde.i18n import Joined, Localizable, Percent, _, in_context
from tischrunde.lab.exact.duel import DuelOdds, duel
from tischrunde.lab.exact.mechanisms import left_out_line
from tischrunde.lab.exact.reports import duel_json, duel_rows
from tischrunde.web.kit import Switch, box, button, text
from tischrunde.web.lab import charts, fields, results
from tischrunde.web.lab.job import JobPanel
from tischrunde.web.session import PageSession

DRAWN_SHARE = 0.999
"""The chart of turns ends where this share of the duels is over."""


def duel_part(session: PageSession, job_panel: JobPanel) -> None:
    say, figures = session.say, list(session.view.figures.values())
    foe = next((f.id for f in figures if session.view.are_enemies(figures[0], f)), None)
    first = fields.fighter(session, in_context("duel", "Who"))
    second = fields.fighter(session, in_context("duel", "Against"), foe)
    unhurt = Switch(say(_("Everyone starts unhurt")), True, lambda _on: None)

    def begin() -> None:
        one, other = (f.reset() if unhurt.value else f for f in (first(), second()))
        tables = session.view.tables
        names: tuple[Localizable, Localizable] = one.name, other.name
        if say(one) == say(other):
            names = Joined((one, "(1)"), " "), Joined((other, "(2)"), " ")
        job_panel.run(
            lambda _job: duel(session.ruleset, tables, one, other), partial(_draw, session, names)
        )

    button(say(_("Work out the duel")), partial(session.attempt, begin), "primary")
    with job_panel.root:
        text(say(_("The two stand face to face and strike every turn. The odds are exact.")))


def _draw(session: PageSession, names: tuple[Localizable, Localizable], odds: DuelOdds) -> None:
    say, better = session.say, int(odds.wins[1] > odds.wins[0])
    results.verdict(
        say,
        _("{name} wins {chance} of duels", name=names[better], chance=Percent(odds.wins[better]))
        if any(odds.wins)
        else _("Neither can win"),
        odds.mean_turns and _("Mean number of turns: {turns}", turns=round(odds.mean_turns, 1)),
        _("Never decided: {chance}", chance=Percent(odds.stalemate)) if odds.stalemate else None,
        *(Joined(pair, ": ") for pair in zip(names, odds.attacks, strict=True)),
        left_out_line(odds.left_out),
    )
    left = [odds.mean_remaining(n) for n in (0, 1)]
    results.table(
        say,
        _("How it ends"),
        ("", in_context("lab", "Wins"), _("Mean points left after a win")),
        (
            (name, Percent(wins), "–" if points is None else round(points, 1))
            for name, wins, points in zip(names, odds.wins, left, strict=True)
        ),
    )
    remaining = [
        (name, {points: chance / wins for points, chance in spread.items()})
        for name, wins, spread in zip(names, odds.wins, odds.remaining, strict=True)
        if wins
    ]
    if any(odds.wins):
        with box("lab-charts"):
            title, last = _("How long it takes"), odds.turn_by_which(DRAWN_SHARE)
            turns = dict(list(odds.turns.items())[:last])
            charts.plot(say, title, in_context("lab", "Turns"), [(title, turns)])
            charts.plot(say, _("What the winner has left"), _("Points"), remaining)
    results.exact_basis(say, odds.rulings)
    results.downloads(say, "duel", partial(duel_json, odds), partial(duel_rows, odds))

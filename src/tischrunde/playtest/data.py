"""The report as JSON. docs/playtest-data.md lists the keys."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from tischrunde.i18n import Language
from tischrunde.playtest.fights import PlayedFight
from tischrunde.playtest.report import TABLES, Period, Report
from tischrunde.playtest.tallies import Lengths, Tally, Total, change_in_turns


def report_data(report: Report, say: Language) -> dict[str, Any]:
    evenings = report.evenings
    lengths = [period.lengths for period in report.periods]
    longer = change_in_turns(*lengths) if report.split else None
    questions = evenings.ruleset.book().questions
    return {
        "name": say(evenings.name),
        "rules": evenings.ruleset.id,
        "evenings": [day.isoformat() for day in sorted(evenings.days)],
        "players": report.players,
        "rule_changes": [
            {"number": number, "time": _time(change.made), "text": say(change.what)}
            for number, change in enumerate(evenings.rule_changes, start=1)
        ],
        "split": report.split,
        "periods": [_period(report, period, say) for period in report.periods],
        "change_in_turns": longer and {**asdict(longer), "within_noise": longer.within_noise},
        "never_used": {table: [row.key for row in report.never_used(table)] for table in TABLES},
        "rulings_not_counted": [key for key in questions if key not in evenings.occasions],
        "remarks": [
            {
                "article": article,
                "by": say(remark.writer.label),
                "text": remark.text,
                "line": say(remark.wording),
                "time": _time(remark.made),
                "undone": report.was_undone(remark),
                "period": report.period_of(remark),
            }
            for article, remarks in report.remarks_by_article().items()
            for remark in remarks
        ],
    }


def _period(report: Report, period: Period, say: Language) -> dict[str, Any]:
    tallies = period.tallies.items()
    return {
        "fights": [_fight(fight, say) for fight in period.fights],
        "lengths": _lengths(period.lengths),
        **{
            table: {key: _tally(tally, say) for (own, key), tally in tallies if own == table}
            for table in TABLES
        },
        "rulings": {key: period.rulings[key] for key in report.evenings.occasions},
        "overrulings": [
            {
                "kind": each.what.kind,
                "code": each.what.code,
                "text": say(each.what.what),
                "time": _time(each.made),
            }
            for each in period.overrulings
        ],
    }


def _fight(fight: PlayedFight, say: Language) -> dict[str, Any]:
    return {
        "scene": fight.scene and say(fight.scene),
        "time": _time(fight.began),
        "turns": fight.turns,
        "seconds": fight.seconds,
        "over": fight.over,
        "winner": fight.winner and say(fight.winner),
        "played_by": fight.played_by,
    }


def _lengths(lengths: Lengths) -> dict[str, Any]:
    turns, told = lengths.turns, lengths.turns if lengths.enough else None
    return {
        "fights": lengths.fights,
        "mean_turns": turns and turns.change,
        "low": told and max(1.0, told.low),
        "high": told and told.high,
        "mean_seconds": lengths.seconds,
    }


def _tally(tally: Tally, say: Language) -> dict[str, Any]:
    share = tally.hits.share
    return {
        "name": say(tally.subject.name),
        "uses": tally.uses,
        "by_bots": tally.by_bots,
        "hits": {**_total(tally.hits), "low": share.low, "high": share.high},
        "damage": _total(tally.damage),
        "healed": tally.healed,
        "set_aside": dict(tally.set_aside),
    }


def _total(total: Total) -> dict[str, Any]:
    return {
        "count": total.count,
        "actual": total.actual,
        "expected": float(total.expected),
        "luck": total.luck,
        "verdict": total.verdict,
    }


def _time(made: datetime | None) -> str | None:
    return made.isoformat(timespec="seconds") if made else None

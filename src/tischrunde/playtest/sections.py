"""The report in words. The page, the terminal and the PDF all show these sections."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from fractions import Fraction

from babel.dates import format_date

from tischrunde.campaign.chronicle.remarks import Remark
from tischrunde.i18n import Joined, Language, Localizable, Percent, _, in_context
from tischrunde.playtest.evenings import Noted, evening_of
from tischrunde.playtest.fights import PlayedFight
from tischrunde.playtest.overrulings import KINDS
from tischrunde.playtest.report import TABLES, Period, Players, Report
from tischrunde.playtest.tallies import (
    MIN_FIGHTS,
    MIN_ROLLS,
    Lengths,
    Tally,
    Total,
    change_in_turns,
)
from tischrunde.playtest.uses import SET_ASIDE, Table

TITLE = _("Playtest report")
MAX_LISTED = 30
"""How many fights are listed, and how many overrulings of one kind. The JSON has all."""
PLAYERS: dict[Players, Localizable] = {
    "all": _("People and bots"),
    "people": _("People only"),
    "bots": _("Bots only"),
}
PERIODS = (in_context("report", "Before"), in_context("report", "After"))
TABLE_TITLES: dict[Table, Localizable] = {
    "weapons": _("Weapons"),
    "spells": _("Spells"),
    "manoeuvres": _("Manoeuvres"),
}
VERDICTS = {
    "too_few": _("too few to tell"),
    "as_promised": _("as promised"),
    "above": _("more than luck explains"),
    "below": _("less than luck explains"),
}
PLAYED_BY = {"people": _("people"), "bots": _("bots"), "both": _("people and bots")}
NOTHING = "–"


@dataclass(frozen=True)
class Line:
    """A row of a table. A cell may have several lines. `details` are the small print under it."""

    cells: Sequence[Localizable]
    details: Sequence[Localizable] = ()


@dataclass(frozen=True)
class Section:
    """Paragraphs, and a table whose first column is headed by the title."""

    title: Localizable
    notes: Sequence[Localizable] = ()
    columns: Sequence[Localizable] = ()
    lines: Sequence[Line] = ()
    brief: bool = False
    """Whether the columns after the first hold only a number or a word."""


@dataclass(frozen=True)
class Day:
    day: date

    def localize(self, language: Language) -> str:
        return format_date(self.day, "medium", locale=language.code)


def summary(report: Report) -> list[Localizable]:
    """What the report rests on."""
    evenings, days = report.evenings, sorted(report.evenings.days)
    counts = _(
        "Evenings: {evenings} · fights: {fights} · uses: {uses} · remarks: {remarks}",
        evenings=len(days),
        fights=sum(len(period.fights) for period in report.periods),
        uses=sum(tally.uses for period in report.periods for tally in period.tallies.values()),
        remarks=len(evenings.remarks),
    )
    span = Joined(map(Day, dict.fromkeys((*days[:1], *days[-1:]))), " – ")
    lines: list[Localizable] = [
        Joined((evenings.ruleset.name, span, PLAYERS[report.players]), " · "),
        counts,
    ]
    if report.split:
        change = change_label(report.split, evenings.rule_changes[report.split - 1])
        lines.append(_("Split at rule change {change}", change=change))
    return [*lines, _("Only what was not undone is counted.")]


def change_label(number: int, change: Noted[Localizable]) -> Localizable:
    return Joined((number, _day(change.made), change.what), " · ")


def sections(report: Report) -> list[Section]:
    return [
        *_remarks(report),
        _lengths(report),
        *_uses(report),
        _never_used(report),
        *_rulings(report),
        _overrulings(report),
        *_rule_changes(report),
        *_fights(report),
    ]


def _day(made: datetime | None) -> Localizable | None:
    return Day(evening_of(made)) if made else None


def _tenths(value: float | Fraction) -> float:
    return round(float(value), 1)


def _stacked(*lines: Localizable | None) -> Localizable:
    return Joined(lines, "\n")


def _count_columns(report: Report) -> Sequence[Localizable]:
    return PERIODS if report.split else (in_context("report", "Times"),)


# “This felt wrong”


def _remarks(report: Report) -> Iterator[Section]:
    title, articles = _("This felt wrong"), report.evenings.ruleset.book().articles
    if not report.evenings.remarks:
        hint = _("Nobody has marked a line yet. The flag on a card of the log does that.")
        yield Section(title, [hint])
    for key, remarks in report.remarks_by_article().items():
        rule = articles[key].title if key else _("No particular rule")
        heading = _("{title}: {rule} ({count})", title=title, rule=rule, count=len(remarks))
        yield Section(heading, lines=[_remark(report, remark) for remark in remarks])


def _remark(report: Report, remark: Remark) -> Line:
    period = PERIODS[report.period_of(remark)] if report.split else None
    undone = _("the line was undone") if report.was_undone(remark) else None
    said = Joined((remark.writer.label, remark.text or _("marked without a word")), ": ")
    return Line([said], [remark.wording, Joined((_day(remark.made), period, undone), " · ")])


# Fights


def _lengths(report: Report) -> Section:
    title, lengths = _("Length of fights"), [period.lengths for period in report.periods]
    if not any(period.fights for period in report.periods):
        return Section(title, [_("No fight has been played.")])
    lines = [
        Line([_("Fights that a side won"), *(each.fights for each in lengths)]),
        Line([_("Turns on average"), *map(_mean_turns, lengths)]),
        Line([_("Time on average, with people"), *(_minutes(each.seconds) for each in lengths)]),
    ]
    notes = list(_length_notes(report, lengths))
    return Section(title, notes, PERIODS if report.split else ("",), lines, brief=True)


def _fights(report: Report) -> Iterator[Section]:
    labels = PERIODS if report.split else (None,)
    fights = [(f, label) for label, p in zip(labels, report.periods, strict=True) for f in p.fights]
    notes = [_("The latest {count} are listed.", count=MAX_LISTED)] * (len(fights) > MAX_LISTED)
    if lines := [_fight(*pair) for pair in fights[-MAX_LISTED:]]:
        columns = _("Turns"), in_context("report", "Time")
        yield Section(_("The fights"), notes, columns, lines, brief=True)


def _length_notes(report: Report, lengths: Sequence[Lengths]) -> Iterator[Localizable]:
    if not all(each.enough for each in lengths):
        yield _("Too little to tell: an average takes {least} won fights.", least=MIN_FIGHTS)
    elif report.split and (longer := change_in_turns(*lengths)):
        turns = _tenths(abs(longer.change))
        if longer.within_noise:
            yield _("The difference in turns is within noise.")
        elif longer.change > 0:
            yield _("Fights have become {turns} turns longer, beyond noise.", turns=turns)
        else:
            yield _("Fights have become {turns} turns shorter, beyond noise.", turns=turns)
    if sum(bool(fight.winner) for fight in report.periods[0].fights) > lengths[0].fights:
        yield _("The rules changed during a fight, which counts for neither average.")


def _mean_turns(lengths: Lengths) -> Localizable:
    if lengths.turns is None:
        return NOTHING
    ends = _tenths(max(1, lengths.turns.low)), _tenths(lengths.turns.high)
    interval = Joined(("(", Joined(ends, " … "), ")"), "") if lengths.enough else None
    return _stacked(_tenths(lengths.turns.change), interval)


def _minutes(seconds: float | None) -> Localizable:
    if seconds is None:
        return NOTHING
    return _("{count} min", count=round(seconds / 60) if seconds >= 60 else "<1")


def _fight(fight: PlayedFight, period: Localizable | None) -> Line:
    end = _("ended without a winner") if fight.over else _("still going on")
    if fight.winner:
        end = _("Victory: {side}", side=fight.winner)
    by = _("played by {whom}", whom=PLAYED_BY[fight.played_by])
    details = Joined((period, _day(fight.began), end, by), " · ")
    return Line([fight.scene or NOTHING, fight.turns, _minutes(fight.seconds)], [details])


# Weapons, spells and manoeuvres


def _uses(report: Report) -> Iterator[Section]:
    notes = [
        _(
            "The numbers in brackets are what the odds promised for these very rolls, under the "
            "rules of the time. A verdict takes {least} rolls, and one in twenty is off by luck.",
            least=MIN_ROLLS,
        )
    ]
    whole = (in_context("report", "Uses"), in_context("report", "Hits"), _("Damage"))
    for table in TABLES:
        uses: Counter[tuple[Table, str]] = Counter()
        for period in report.periods:
            uses.update({key: t.uses for key, t in period.tallies.items() if key[0] == table})
        if uses:
            lines = [_use_line(report, key) for key, _count in uses.most_common()]
            yield Section(TABLE_TITLES[table], notes, PERIODS if report.split else whole, lines)
            notes = []


def _use_line(report: Report, key: tuple[Table, str]) -> Line:
    tallies = [period.tallies.get(key) for period in report.periods]
    tally = next(filter(None, reversed(tallies)))
    if report.split:
        return Line([tally.subject.name, *(_period_cell(t) if t else NOTHING for t in tallies)])
    cells = [tally.subject.name, tally.uses, _hits(tally.hits), _damage(tally.damage)]
    small_print = Joined((_verdict(tally), *_asides(tally)), " · ")
    return Line(cells, [small_print] if small_print else [])


def _period_cell(tally: Tally) -> Localizable:
    return _stacked(
        _("uses: {count}", count=tally.uses),
        _("hits: {hits}", hits=_hits(tally.hits)) if tally.hits.count else None,
        _("damage: {damage}", damage=_damage(tally.damage)) if tally.damage.count else None,
        _verdict(tally),
        *_asides(tally),
    )


def _hits(hits: Total) -> Localizable:
    if not hits.count:
        return NOTHING
    return _(
        "{hits} of {tries} ({expected})",
        hits=hits.actual,
        tries=hits.count,
        expected=_tenths(hits.expected),
    )


def _damage(damage: Total) -> Localizable:
    if not damage.count:
        return NOTHING
    return Joined((damage.actual, " (", _tenths(damage.expected), ")"), "")


def _verdict(tally: Tally) -> Localizable | None:
    """One word if hits and damage agree, and else one for each."""
    hits, damage, share = tally.hits, tally.damage, tally.hits.share
    verdicts = {total.verdict for total in (hits, damage) if total.rolled}
    words: Localizable | None = VERDICTS[min(verdicts)] if verdicts else None
    if len(verdicts) > 1:
        words = _(
            "hits: {hits}, damage: {damage}",
            hits=VERDICTS[hits.verdict],
            damage=VERDICTS[damage.verdict],
        )
    if hits.verdict == "too_few":
        return words
    rate = _("hit rate {low} … {high}", low=Percent(share.low), high=Percent(share.high))
    return Joined((words, rate), " · ")


def _asides(tally: Tally) -> Iterator[Localizable]:
    if tally.healed:
        yield _("healed: {points}", points=tally.healed)
    if tally.by_bots:
        yield _("{count} by bots", count=tally.by_bots)
    for reason, count in tally.set_aside.items():
        yield _("{count} not compared: {reason}", count=count, reason=SET_ASIDE[reason])


def _never_used(report: Report) -> Section:
    notes: list[Localizable] = []
    for table in TABLES:
        rows = report.never_used(table)
        carried = [r for r in rows if table == "weapons" and r.key in report.evenings.carried]
        if carried:
            notes.append(Joined((_("Weapons carried into a fight"), Joined(carried)), ": "))
        if rest := Joined(row for row in rows if row not in carried):
            label = _("Other weapons") if carried else TABLE_TITLES[table]
            notes.append(Joined((label, rest), ": "))
    return Section(_("Never used"), notes or [_("Everything in the tables has been used.")])


# Rulings and overrulings


def _rulings(report: Report) -> Iterator[Section]:
    questions, occasions = report.evenings.ruleset.book().questions, report.evenings.occasions
    if not occasions:
        return
    totals = sum((period.rulings for period in report.periods), Counter[str]())
    note = _(
        "{arisen} of {counted} came up. The other {rest} questions are not counted. Most of "
        "them forbid something, hold all the time or only give values.",
        arisen=len(totals),
        counted=len(occasions),
        rest=len(questions) - len(occasions),
    )
    lines = [
        Line(
            [questions[key].question, *(period.rulings[key] for period in report.periods)],
            [questions[key].outcome, _("Counted: {what}.", what=occasions[key].counts)],
        )
        for key, _count in totals.most_common()
    ]
    yield Section(_("Rulings that came up"), [note], _count_columns(report), lines, brief=True)
    if absent := [each.counts for key, each in occasions.items() if key not in totals]:
        note = _("Looked for and not found: {what}.", what=Joined(absent, "; "))
        yield Section(_("Rulings that never came up"), [note])


def _overrulings(report: Report) -> Section:
    title = _("Overruled and corrected")
    lines = [line for kind in KINDS if (line := _overruled(kind, report.periods))]
    if not lines:
        return Section(title, [_("The game master has overruled nothing.")])
    return Section(title, [], _count_columns(report), lines, brief=True)


def _overruled(kind: str, periods: Sequence[Period]) -> Line | None:
    by_period = [[each for each in p.overrulings if each.what.kind == kind] for p in periods]
    cases = [each for own in by_period for each in own]
    details: list[Localizable] = [
        Joined((_day(case.made), case.what.what), ", ") for case in cases[-MAX_LISTED:]
    ]
    if len(cases) > MAX_LISTED:
        details.append(_("The latest {count} are listed.", count=MAX_LISTED))
    return Line([KINDS[kind], *map(len, by_period)], details) if cases else None


def _rule_changes(report: Report) -> Iterator[Section]:
    changes = enumerate(report.evenings.rule_changes, start=1)
    if labels := [change_label(number, change) for number, change in changes]:
        yield Section(_("Rule changes"), labels)

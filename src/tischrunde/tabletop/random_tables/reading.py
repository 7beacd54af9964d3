"""Reading a random table from its text: its title, its dice, and a row for each total."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby
from typing import NamedTuple

from tischrunde.dice import Dice, parse
from tischrunde.dice.mentions import DiceMention, dice_in
from tischrunde.engine.validation import check_length
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.rulebook.tables.limits import check_dice
from tischrunde.tabletop.random_tables.lines import TypedRow, split_table

MAX_TABLE_LENGTH = 50_000
MAX_LINES = 1_000
MAX_ROWS = 200
MAX_RESULT_LENGTH = 2_000
MAX_DICE_IN_RESULT = 10
MAX_FAULTS_NAMED = 8
USUAL_SIDES = (4, 6, 8, 10, 12, 20)
D66 = "1d6*10+1d6"
_HEADER_WORDS = re.compile(
    r"wurf|würfel|augen|nr|nummer|von|bis|ergebnis|roll|die|dice|no|number|from|to|result|",
    re.IGNORECASE,
)


class Span(NamedTuple):
    low: int
    high: int
    text: str
    line: int


@dataclass(frozen=True)
class Reading:
    title: str
    dice: Dice
    rows: tuple[Span, ...]


def span_text(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def dice_of(text: str) -> Dice:
    """A table's dice. "d66" is one die for the tens and one for the ones."""
    dice = parse(text)
    if not isinstance(dice, Dice) or not dice.count:
        raise Refusal("table-dice", "Name dice for the table, such as 1d6 or 2d6.")
    check_dice(dice)
    return dice_of(D66) if dice == Dice.of(1, 66) else dice


def dice_name(dice: Dice) -> Dice:
    """The dice as a table's heading has them."""
    return Dice.of(1, 66) if str(dice) == D66 else dice


def dice_to_roll(result: str) -> list[DiceMention]:
    """The dice in a result that are rolled with it. Those of a check are left to the players."""
    return [found for found in dice_in(result) if not found.is_check]


def read_table(text: str, dice: str = "") -> Reading:
    """Read a typed table. Its dice are those given, those in its heading, or fit its numbers."""
    check_length(MAX_TABLE_LENGTH, text)
    lines = text.splitlines()
    if sum(map(bool, lines)) > MAX_LINES:
        raise _wrong_row_count()
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_RESULT_LENGTH:
            raise _too_much_in(number)
    heading, typed = split_table(text)
    _check_rows(typed)
    named = dice.strip() or next((str(f.dice) for line in heading for f in dice_in(line)), "")
    chosen = dice_of(named) if named else None
    if typed[0].low:
        rows = _numbered(typed, chosen)
        chosen = chosen or _fitting(rows)
    else:
        chosen = chosen or Dice.of(1, len(typed))
        rows = _spread(typed, chosen)
    _check_cover(rows, chosen)
    return Reading(_title(heading), chosen, tuple(sorted(rows)))


def _totals(dice: Dice) -> list[int]:
    return sorted(dice.distribution().weights)


def _wrong_row_count() -> Refusal:
    return Refusal(
        "table-rows",
        "A table has 2 to {most} results, each on a line of its own, such as “1–3 a wolf”.",
        most=MAX_ROWS,
    )


def _too_much_in(line: int) -> Refusal:
    return Refusal(
        "table-result",
        "Line {line}: a result has at most {most} characters and {dice} rolls. Shorten it.",
        line=str(line),
        most=MAX_RESULT_LENGTH,
        dice=MAX_DICE_IN_RESULT,
    )


def _check_rows(rows: Sequence[TypedRow]) -> None:
    if not 2 <= len(rows) <= MAX_ROWS:
        raise _wrong_row_count()
    for row in rows:
        if not row.text:
            raise Refusal(
                "table-result", "Line {line} has a number but no result.", line=str(row.line)
            )
        if len(row.text) > MAX_RESULT_LENGTH or len(dice_to_roll(row.text)) > MAX_DICE_IN_RESULT:
            raise _too_much_in(row.line)


def _numbered(typed: Sequence[TypedRow], dice: Dice | None) -> list[Span]:
    def value(digits: str, opens_table: bool) -> int:
        """As on the dice, "0" is 10 and "00" is 100, except where a table begins with it."""
        return int(digits) or (0 if opens_table else 10 ** len(digits))

    from_zero = dice is None or _totals(dice)[0] <= 0
    rows = []
    for row in typed:
        first = row is typed[0] and from_zero
        low = value(row.low, first)
        if row.high == "+":
            high = max(low, _totals(dice)[-1]) if dice else low
        else:
            high = value(row.high, first and row.high == row.low)
        if high < low:
            raise Refusal(
                "table-range",
                "Line {line}: {low}–{high} runs backwards. Put the lower number first.",
                line=str(row.line),
                low=row.low,
                high=row.high,
            )
        rows.append(Span(low, high, row.text, row.line))
    return rows


def _fitting(rows: Sequence[Span]) -> Dice:
    low, high = min(row.low for row in rows), max(row.high for row in rows)
    if (low, high) == (11, 66):
        return dice_of(D66)
    if 2 <= low <= 5 and high / low in USUAL_SIDES:
        return Dice.of(low, high // low)
    return Dice.of(1, high + 1, -1) if low == 0 else Dice.of(1, high)


def _spread(typed: Sequence[TypedRow], dice: Dice) -> list[Span]:
    """Number a plain list. Three results on a d6 get two numbers each."""
    totals = _totals(dice)
    each, rest = divmod(len(totals), len(typed))
    if rest:
        raise Refusal(
            "table-dice",
            "{count} results do not fit {dice}. Number them, or name other dice.",
            count=len(typed),
            dice=dice,
        )
    return [
        Span(totals[place * each], totals[(place + 1) * each - 1], row.text, row.line)
        for place, row in enumerate(typed)
    ]


def _check_cover(rows: Sequence[Span], dice: Dice) -> None:
    """Refuse unless each total has exactly one row, and name all that is wrong."""
    totals, faults = _totals(dice), list[Localizable]()
    missing = [n for n in totals if not any(row.low <= n <= row.high for row in rows)]
    if missing:
        faults.append(_("There is no result for {numbers}.", numbers=_runs(missing)))
    for one, other in combinations(rows, 2):
        if (low := max(one.low, other.low)) <= (high := min(one.high, other.high)):
            twice = _(
                "Lines {first} and {second} overlap at {numbers}.",
                first=str(one.line),
                second=str(other.line),
                numbers=span_text(low, high),
            )
            faults.append(twice)
    for row in rows:
        if beyond := [n for n in (row.low, row.high) if n not in totals]:
            never = _(
                "Line {line}: the dice never show {number}.",
                line=str(row.line),
                number=str(beyond[0]),
            )
            faults.append(never)
    if faults:
        more = "…" if len(faults) > MAX_FAULTS_NAMED else None
        raise Refusal(
            "table-ranges",
            "The numbers do not fit {dice}. {faults}",
            dice=dice,
            faults=Joined((*faults[:MAX_FAULTS_NAMED], more), " "),
        )


def _runs(numbers: Iterable[int]) -> str:
    runs = (
        [n for _i, n in run] for _key, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])
    )
    return ", ".join(span_text(run[0], run[-1]) for run in runs)


def _title(heading: Iterable[str]) -> str:
    """The first words above the table that are neither dice nor the name of a column of numbers."""
    for line in heading:
        for found in reversed(list(dice_in(line))):
            line = line[: found.start] + line[found.end :]
        cells = (re.sub(r"\(\s*\)|^[\W_]+|[^\w)!?]+$", "", cell) for cell in re.split("[;|]", line))
        for cell in (" ".join(cell.split()) for cell in cells):
            if not _HEADER_WORDS.fullmatch(cell):
                return cell
    return ""

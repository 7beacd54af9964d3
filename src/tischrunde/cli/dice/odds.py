"""The `odds` command."""

from argparse import Namespace
from fractions import Fraction
from itertools import accumulate

from tischrunde.cli.dice.expression import EXPRESSION, read_expression
from tischrunde.cli.options import COMMON, language_of
from tischrunde.cli.output import bar, print_bars, print_json, print_lines, print_table
from tischrunde.dice import Check, Dice, Distribution, Save
from tischrunde.i18n import Joined, Language, Localizable, Percent, _, in_context

MAX_ROWS = 40
TAIL = 2000
"""In a table too long for one row per total, the outer 1/TAIL at each end share a row."""

PARAMETERS = (EXPRESSION, *COMMON)
EXAMPLE = _('tischrunde odds "3d6 vs 12"')


def command(args: Namespace) -> None:
    roll, label = read_expression(args.expression, args.house_rules)
    language = language_of(args.lang)
    if args.json:
        print_json(
            {"expression": str(roll), **_as_json(roll), **({"label": label} if label else {})}
        )
        return
    if label:
        print_lines(language, label)
    if isinstance(roll, Dice):
        _print_sum(language, roll)
    else:
        _print_grades(language, roll)


def _as_json(roll: Dice | Check | Save) -> dict[str, object]:
    if isinstance(roll, Check):
        return {"success": roll.success, "grades": roll.chances()}
    if isinstance(roll, Save):
        return {grade.value: chance for grade, chance in roll.chances().items()}
    totals = roll.distribution()
    return {"distribution": totals.floats(), "mean": totals.mean}


def _print_grades(language: Language, roll: Check | Save) -> None:
    rows = [
        (grade.localize(language), chance) for grade, chance in roll.chances().items() if chance
    ]
    if isinstance(roll, Check):
        print_lines(
            language, _("{check}: {chance} to succeed", check=roll, chance=Percent(roll.success))
        )
    else:
        print_lines(language, roll)
    print_bars(language, rows)


def _print_sum(language: Language, dice: Dice) -> None:
    totals = dice.distribution()
    print_lines(
        language, _("{dice}: {mean} on average", dice=dice, mean=float(round(totals.mean, 2)))
    )
    bands = _bands(totals)
    weights = totals.weights
    chances = [Fraction(sum(weights[total] for total in band), totals.ways) for band in bands]
    at_least = reversed(list(accumulate(reversed(chances))))
    peak = max(chances)
    print_table(
        language,
        [
            (_label(band), Percent(chance), Percent(tail), bar(chance / peak))
            for band, chance, tail in zip(bands, chances, at_least, strict=True)
        ],
        headings=[in_context("odds", "Total"), in_context("odds", "Chance"), _("or more")],
        right=(0, 1, 2),
    )


def _bands(totals: Distribution) -> list[list[int]]:
    """Runs of neighbouring totals, few enough to fit on a screen."""
    outcomes = list(totals.weights)
    if len(outcomes) <= MAX_ROWS:
        return [[total] for total in outcomes]
    weights, rare = list(totals.weights.values()), totals.ways // TAIL
    start = sum(ways <= rare for ways in accumulate(weights))
    stop = len(outcomes) - sum(ways <= rare for ways in accumulate(reversed(weights)))
    width = -((start - stop) // (MAX_ROWS - 2))
    middle = [outcomes[first : min(first + width, stop)] for first in range(start, stop, width)]
    return [band for band in (outcomes[:start], *middle, outcomes[stop:]) if band]


def _label(band: list[int]) -> Localizable:
    return band[0] if len(band) == 1 else Joined([band[0], band[-1]], " … ")

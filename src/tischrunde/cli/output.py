"""What commands print: JSON for scripts; lines, tables and bars for people.

Nothing here reads text as Rich markup, so a name such as "[bold]" stays as it is, and no
control character of a name reaches the terminal.
"""

import sys
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from tischrunde.i18n import Language, Localizable, Percent
from tischrunde.i18n.terminal import without_controls

INTERRUPTED = 130
"""The exit status after Ctrl-C."""
BAR_WIDTH = 36
BAR_ENDS = ("", *"▏▎▍▌▋▊▉")


def print_json(result: Mapping[str, object]) -> None:
    """Print one JSON object. Fractions and decimals become numbers, number keys strings."""
    import json  # Imported late, like Rich below: a plain `roll` should not wait for it.

    print(json.dumps(result, default=_as_number))


def _as_number(value: object) -> float:
    if isinstance(value, Fraction | Decimal):
        return float(value)
    raise TypeError(f"{type(value).__name__} has no form in JSON")


def print_lines(language: Language, *lines: Localizable) -> None:
    for line in lines:
        print(without_controls(language(line)))


def print_error(language: Language, message: Localizable) -> None:
    print(without_controls(language(message)), file=sys.stderr)


def print_table(
    language: Language,
    rows: Iterable[Sequence[Localizable]],
    headings: Sequence[Localizable] = (),
    right: Sequence[int] = (),
) -> None:
    """Print a table. The columns in `right`, counted from 0, are aligned to the right."""
    # Imported late: `roll` prints no table and should not wait for Rich.
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    cells = [[Text(without_controls(language(cell))) for cell in row] for row in rows]
    table = Table(box=None, show_header=bool(headings), pad_edge=False)
    for column in range(max([len(headings), *map(len, cells)])):
        table.add_column(
            Text(without_controls(language(headings[column])) if column < len(headings) else ""),
            justify="right" if column in right else "left",
            overflow="fold",
        )
    for row in cells:
        table.add_row(*row)
    Console().print(table)


def print_bars(
    language: Language,
    chances: Iterable[tuple[Localizable, Fraction | float]],
    heading: Localizable | None = None,
    chance_heading: Localizable = "",
) -> None:
    """One row for each label and its chance. The likeliest gets the full bar."""
    rows = list(chances)
    peak = max((chance for _, chance in rows), default=0) or 1
    print_table(
        language,
        [(label, Percent(chance), bar(chance / peak)) for label, chance in rows],
        headings=() if heading is None else (heading, chance_heading),
        right=(0, 1),
    )


def bar(share: Fraction | float) -> str:
    """A bar for a share from 0 to 1, in steps of an eighth of a character."""
    whole, eighths = divmod(round(share * BAR_WIDTH * 8), 8)
    return "█" * whole + BAR_ENDS[eighths]

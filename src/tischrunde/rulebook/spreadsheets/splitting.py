"""A sheet that holds several tables, side by side or one below the other."""

from collections.abc import Iterator
from itertools import groupby, islice, pairwise

from tischrunde.rulebook.documents.limits import MAX_TABLES
from tischrunde.rulebook.spreadsheets.grid import Grid, Line
from tischrunde.rulebook.spreadsheets.groups import group_number
from tischrunde.rulebook.spreadsheets.header import headers_in, is_title
from tischrunde.rulebook.tables.base import BaseTables
from tischrunde.rulebook.tables.outline import sections

_MAX_TITLES = 5


def split(grid: Grid, tables: type[BaseTables]) -> Iterator[Grid]:
    for strip in _strips(grid.lines, tables):
        cuts = [0, *islice(_cuts(strip, tables), MAX_TABLES + 1), len(strip)]
        parts = [strip[start:end] for start, end in pairwise(cuts)]
        is_prose = all(len(line.filled) == 1 and not headers_in(line, tables) for line in parts[0])
        if len(parts) > 1 and is_prose and not any(_begun(line, tables) for line in parts[0]):
            del parts[0]
        yield from (grid._replace(lines=lines) for lines in parts)


def _strips(lines: list[Line], tables: type[BaseTables]) -> list[list[Line]]:
    """The sheet cut at each empty column after which a table of its own begins."""
    filled = sorted({position for line in lines for position in line.filled})
    runs = [[p for _n, p in run] for _k, run in groupby(enumerate(filled), lambda e: e[1] - e[0])]
    starts = [
        run[0]
        for run in (runs if len(runs) > 1 else ())
        if any(_begun(line, tables) for line in _within(lines, run[0], run[-1] + 1))
    ]
    if len(starts) < 2:
        return [lines]
    return [_within(lines, *edges) for edges in pairwise([0, *starts[1:], filled[-1] + 1])]


def _within(lines: list[Line], left: int, right: int) -> list[Line]:
    return [
        line._replace(cells=[""] * left + line.cells[left:right])
        for line in lines
        if any(line.cells[left:right])
    ]


def _cuts(lines: list[Line], tables: type[BaseTables]) -> Iterator[int]:
    """Where each further table begins: after an empty row or a title, and with its titles."""
    current: set[str] = set()
    header, last = None, -1
    for index, line in enumerate(lines):
        titled = index > 0 and lines[index - 1].filled == line.filled[:1]
        if not (index == 0 or titled or _after_gap(lines, index)):
            continue
        begun, is_label = _begun(line, tables), not headers_in(line, tables)
        if not begun or (begun & current if is_label else line.cells == header and not titled):
            continue
        if start := _first_title(lines, index, last):
            yield start
        current, header, last = begun, line.cells, index


def _first_title(lines: list[Line], index: int, last: int) -> int:
    """Where the lines begin that stand alone above a header. Without a gap there is one at most."""
    first, start = lines[index].filled[0], index
    top = max(last + 1, index - _MAX_TITLES)
    while start > top and len(above := lines[start - 1].filled) == 1 and above[0] <= first:
        start -= 1
    after_gaps = (at for at in range(start, index + 1) if at == 0 or _after_gap(lines, at))
    return next(after_gaps, max(start, index - 1))


def _after_gap(lines: list[Line], index: int) -> bool:
    return lines[index].number > lines[index - 1].number + 1


def _begun(line: Line, tables: type[BaseTables]) -> set[str]:
    """The tables that this line surely begins, as a header or with a label such as “IQ 7”."""
    cells = [cell for cell in line.cells if cell]
    if is_title(cells[0], tables):
        headers = headers_in(line, tables)
        most = max((len(header.fields) for header in headers), default=0)
        sure = most > 1 and 2 * most > len(cells)
        return {h.section.name for h in headers if sure and len(h.fields) == most}
    return {name for name, section in sections(tables).items() if group_number(section, cells[0])}

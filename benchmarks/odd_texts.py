"""The longest senseless texts that a note or a random table may hold, and some beyond the limit."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from benchmarks.fights import Row
from benchmarks.timing import seconds_each
from tischrunde.i18n import Refusal
from tischrunde.i18n.markdown import MAX_LENGTH
from tischrunde.tabletop.random_tables.reading import MAX_TABLE_LENGTH, read_table
from tischrunde.web.kit import markdown_node

BLOCK_MARKS = ("> ", "- ", "1. ", "|a|\n|-|\n", "a\n")
INLINE_MARKS = ("*a ", "**a*", "[", "![[", "`a``", "~~", "\\", "<")
TABLE_MARKS = (" ", "-", "- ", "|", "1,", "# a", '"', "1W6+", "1;", "|-", "²;")


def notes() -> Iterator[str]:
    for mark in BLOCK_MARKS + INLINE_MARKS:
        for length in (MAX_LENGTH - 100, 50 * MAX_LENGTH):
            yield mark * (length // len(mark)) + "core" + " a*" * 30


def tables() -> Iterator[str]:
    for mark in TABLE_MARKS:
        for width in (50, 1_999, MAX_TABLE_LENGTH - 1):
            line = (mark * width)[: width - 1] + "x\n"
            yield line * (MAX_TABLE_LENGTH // len(line))


def try_table(text: str) -> None:
    with suppress(Refusal):
        read_table(text)


def slowest(work: str, read: Callable[[str], object], texts: Iterable[str]) -> Row:
    """Each text is read once, as a second reading would come from a cache."""
    seconds = max(seconds_each(partial(read, text), rounds=1) for text in texts)
    return work, f"{seconds:.2f} s", "under 1 s", seconds < 1


def measure() -> list[Row]:
    return [
        slowest("The slowest senseless note", markdown_node, notes()),
        slowest("The slowest senseless random table", try_table, tables()),
    ]

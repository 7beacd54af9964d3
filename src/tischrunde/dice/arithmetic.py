"""A sum's total and its written arithmetic, from what each group of dice shows."""

from collections.abc import Iterable, Iterator

from tischrunde.dice.counting import Group
from tischrunde.dice.terms import Scaled, Sum


def groups_in(dice: Sum) -> Iterator[Group]:
    """The groups in order, without signs and factors: 2d6 and 1d4 for 2d6×10−1d4+1."""
    for term in dice.groups:
        if isinstance(term, Scaled):
            yield from groups_in(term.inner)
        else:
            yield term._replace(sign=1)


def total_of(dice: Sum, shown: Iterable[int]) -> int:
    """The total, given what each of `groups_in(dice)` shows."""
    rest = iter(shown)
    return dice.bonus + sum(
        term.apply(total_of(term.inner, rest))
        if isinstance(term, Scaled)
        else term.sign * next(rest)
        for term in dice.groups
    )


def format_sum(dice: Sum, shown: Iterable[str]) -> str:
    """The sum with a text in place of each of `groups_in(dice)`, such as "7 × 10 − 3 + 1"."""
    rest, parts = iter(shown), []
    for term in dice.groups:
        parts.append("+" if term.sign > 0 else "−")
        if isinstance(term, Scaled):
            inner = format_sum(term.inner, rest)
            parts.append(f"({inner})" if term.needs_parentheses else inner)
            parts += (f"{'/' if scale.divides else '×'} {scale.number}" for scale in term.scales)
        else:
            parts.append(next(rest))
    if dice.bonus:
        parts.append(f"{'+' if dice.bonus > 0 else '−'} {abs(dice.bonus)}")
    return " ".join(parts).removeprefix("+ ")

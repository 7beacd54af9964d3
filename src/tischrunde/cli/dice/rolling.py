"""The work of `roll`, kept apart from its Typer declaration.

Typer and pydantic take longer to load than a whole roll may, so `plain_order` reads the usual
command lines itself. Help, rare spellings and every mistake are left to Typer.
"""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from tischrunde.cli.dice.expression import dice_of, read_expression
from tischrunde.cli.language import CODES, language_of
from tischrunde.cli.output import print_json, print_line
from tischrunde.dice import Dice, Grade, Pool, SaveGrade, Throw
from tischrunde.dice.arithmetic import groups_in, written_out
from tischrunde.dice.counting import Group
from tischrunde.i18n import Joined, Localizable, Refusal, _

PLAIN_VALUES = {"--seed": "[0-9]{1,30}", "--faces": "[0-9, ]*", "--lang": "|".join(CODES)}


class Order(NamedTuple):
    words: Sequence[str]
    seed: int | None = None
    faces: str | None = None
    lang: str | None = None
    as_json: bool = False
    house_rules: Path | None = None


def plain_order(arguments: Sequence[str]) -> Order | None:
    words: list[str] = []
    values: dict[str, str] = {}
    rest = iter(arguments)
    for word in rest:
        if word in PLAIN_VALUES:
            value = next(rest, None)
            if value is None or not re.fullmatch(PLAIN_VALUES[word], value):
                return None
            values[word] = value
        elif not word.startswith("-"):
            words.append(word)
        elif word != "--json":
            return None
    if not words:
        return None
    seed = int(values["--seed"]) if "--seed" in values else None
    return Order(words, seed, values.get("--faces"), values.get("--lang"), "--json" in arguments)


def carry_out(order: Order) -> None:
    roll, label = read_expression(order.words, order.house_rules)
    dice = dice_of(roll)
    throw = dice.roll(Random(order.seed)) if order.faces is None else dice.read(_faces(order.faces))
    total = dice.total(throw)
    grade: Grade | SaveGrade | None = None if isinstance(roll, Dice) else roll.grade(total)
    if order.as_json:
        graded = {"grade": grade} if grade else {}
        labelled = {"label": label} if label else {}
        print_json(
            {"expression": str(roll), "faces": throw.faces, "total": total, **graded, **labelled}
        )
        return
    language = language_of(order.lang)
    # A grade is a string too, which a language would leave as it is.
    verdict = grade.localize(language) if grade else None
    told = Joined([Joined([roll, label], " # "), _sum(dice, throw)], ": ")
    print_line(language, Joined([told, verdict], " → "))


def _faces(text: str) -> list[int]:
    faces = text.replace(",", " ").split()
    for face in faces:
        if not re.fullmatch("[0-9]{1,9}", face):
            raise Refusal(
                "cli.faces",
                "“{face}” is not the face of a die. Write --faces like 6,6,5.",
                face=face,
            )
    return [int(face) for face in faces]


def _sum(dice: Dice | Pool, throw: Throw) -> Localizable:
    """The arithmetic, such as "[6, 5, 4, (1)] − [2] + 3 = 16". Dropped dice are in parentheses."""
    if isinstance(dice, Pool):
        sixes = _("1 six") if throw.shown == 1 else _("{count} sixes", count=throw.shown)
        return Joined([str(list(throw.faces)), sixes], " = ")
    faces = iter(throw.faces)
    listed = [_listed(group, list(islice(faces, group.number))) for group in groups_in(dice)]
    return Joined([written_out(dice, listed), dice.total(throw)], " = ")


def _listed(group: Group, faces: Sequence[int]) -> str:
    ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=not group.lowest)
    kept = set(ranked[: group.kept])
    return f"[{', '.join(str(f) if place in kept else f'({f})' for place, f in enumerate(faces))}]"

"""The `roll` command. It has to start quickly, so it imports little."""

import re
from argparse import Namespace
from collections.abc import Sequence
from itertools import islice
from random import Random

from tischrunde.cli.dice.expression import EXPRESSION, dice_of, read_expression
from tischrunde.cli.options import COMMON, language_of
from tischrunde.cli.output import print_json, print_lines
from tischrunde.cli.parser import Option
from tischrunde.dice import Dice, Grade, Pool, SaveGrade, Throw
from tischrunde.dice.arithmetic import format_sum, groups_in
from tischrunde.dice.counting import Group
from tischrunde.i18n import Joined, Localizable, Refusal, _

PARAMETERS = (
    EXPRESSION,
    Option("--seed", "N", _("The same seed gives the same faces."), int),
    Option("--faces", "6,6,5", _("Read these faces instead of rolling.")),
    *COMMON,
)
EXAMPLE = _('tischrunde roll "3d6 vs 12" --faces 6,6,5')


def command(args: Namespace) -> None:
    roll, label = read_expression(args.expression, args.house_rules)
    dice = dice_of(roll)
    throw = (
        dice.roll(Random(args.seed)) if args.faces is None else dice.read(_parse_faces(args.faces))
    )
    total = dice.total(throw)
    grade: Grade | SaveGrade | None = None if isinstance(roll, Dice) else roll.grade(total)
    if args.json:
        graded = {"grade": grade} if grade else {}
        labelled = {"label": label} if label else {}
        print_json(
            {"expression": str(roll), "faces": throw.faces, "total": total, **graded, **labelled}
        )
        return
    language = language_of(args.lang)
    # A grade is a string too, which a language would leave as it is.
    verdict = grade.localize(language) if grade else None
    line = Joined([Joined([roll, label], " # "), _arithmetic(dice, throw)], ": ")
    print_lines(language, Joined([line, verdict], " → "))


def _parse_faces(text: str) -> list[int]:
    faces = text.replace(",", " ").split()
    for face in faces:
        if not re.fullmatch("[0-9]{1,9}", face):
            raise Refusal(
                "cli.faces",
                "“{face}” is not the face of a die. Write --faces like 6,6,5.",
                face=face,
            )
    return [int(face) for face in faces]


def _arithmetic(dice: Dice | Pool, throw: Throw) -> Localizable:
    """The arithmetic, such as "[6, 5, 4, (1)] − [2] + 3 = 16". Dropped dice are in parentheses."""
    if isinstance(dice, Pool):
        sixes = _("1 six") if throw.shown == 1 else _("{count} sixes", count=throw.shown)
        return Joined([str(list(throw.faces)), sixes], " = ")
    faces = iter(throw.faces)
    listed = [_faces_text(group, list(islice(faces, group.number))) for group in groups_in(dice)]
    return Joined([format_sum(dice, listed), dice.total(throw)], " = ")


def _faces_text(group: Group, faces: Sequence[int]) -> str:
    ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=not group.lowest)
    kept = set(ranked[: group.kept])
    return f"[{', '.join(str(f) if index in kept else f'({f})' for index, f in enumerate(faces))}]"

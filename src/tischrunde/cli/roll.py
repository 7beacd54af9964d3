"""`tischrunde roll`."""

from typing import Annotated

import typer

from tischrunde.cli.options import Expression, HouseRules, Json, Lang
from tischrunde.cli.rolling import Order, carry_out


def command(
    expression: Expression,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same faces.")
    ] = None,
    faces: Annotated[
        str | None, typer.Option(metavar="6,6,5", help="Read these faces instead of rolling.")
    ] = None,
    lang: Lang = None,
    as_json: Json = False,
    house_rules: HouseRules = None,
) -> None:
    """Roll dice, or read dice thrown by hand.

    Example: tischrunde roll "3d6 vs 12" --faces 6,6,5
    """
    carry_out(Order(expression, seed, faces, lang, as_json, house_rules))

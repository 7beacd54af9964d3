"""`tischrunde roll`."""

from typing import Annotated

import typer

from tischrunde.cli.dice.rolling import Order, carry_out
from tischrunde.cli.options import Expression, HouseRules, Json, Lang
from tischrunde.i18n import _

EXAMPLE = _('tischrunde roll "3d6 vs 12" --faces 6,6,5')


def command(
    expression: Expression,
    seed: Annotated[
        int | None, typer.Option(metavar="N"), _("The same seed gives the same faces.")
    ] = None,
    faces: Annotated[
        str | None, typer.Option(metavar="6,6,5"), _("Read these faces instead of rolling.")
    ] = None,
    lang: Lang = None,
    as_json: Json = False,
    house_rules: HouseRules = None,
) -> None:
    carry_out(Order(expression, seed, faces, lang, as_json, house_rules))

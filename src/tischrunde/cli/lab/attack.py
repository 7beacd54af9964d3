"""The `attack` command."""

from enum import StrEnum
from typing import Annotated

import typer

from tischrunde.cli.characters import file_or_creature, read_characters
from tischrunde.cli.options import HouseRules, Json, Lang, language_of
from tischrunde.cli.output import print_bars, print_json, print_line
from tischrunde.i18n import Percent, Refusal, _
from tischrunde.lab.exact.attack import attack_odds
from tischrunde.lab.exact.situation import FARTHEST, Situation

EXAMPLE = _("tischrunde attack examples/gropp.toml Ghoul --from-behind")


class Parry(StrEnum):
    REGULAR = "regular"
    OUT_OF_TURN = "out-of-turn"


def command(
    attacker: Annotated[
        str,
        typer.Argument(metavar="A"),
        _("Who attacks, with their first weapon: a character file or a creature's name."),
    ],
    target: Annotated[
        str, typer.Argument(metavar="B"), _("The target: a character file or a creature's name.")
    ],
    distance: Annotated[int, typer.Option(min=1, max=FARTHEST), _("How many hexes apart.")] = 1,
    from_behind: Annotated[bool, typer.Option("--from-behind"), _("From directly behind.")] = False,
    dodging: Annotated[bool, typer.Option("--dodging"), _("B dodges.")] = False,
    charge: Annotated[bool, typer.Option("--charge"), _("A charges; spears double.")] = False,
    throw: Annotated[bool, typer.Option("--throw"), _("A throws the weapon.")] = False,
    spell: Annotated[str | None, typer.Option(metavar="NAME"), _("A releases this spell.")] = None,
    charges: Annotated[int, typer.Option(metavar="N"), _("With how much gathered energy.")] = 1,
    parry: Annotated[
        Parry | None, typer.Option(), _("B parries, in turn or out of turn (Alpha).")
    ] = None,
    lang: Lang = None,
    as_json: Json = False,
    house_rules: HouseRules = None,
) -> None:
    ruleset, tables, (own, other) = read_characters(
        house_rules, file_or_creature(attacker), file_or_creature(target)
    )
    situation = Situation(
        distance=distance,
        from_behind=from_behind,
        dodging=dodging,
        charge=charge,
        throw=throw,
        spell=spell,
        charges=charges,
        parry=parry and parry.value,
    )
    try:
        odds = attack_odds(ruleset, tables, own, other, situation)
    except Refusal as refusal:
        if refusal.code == "in-contact":
            raise Refusal(
                refusal.code, "{reason} Set --distance to 2 or more.", reason=refusal
            ) from refusal
        if refusal.code != "out-of-reach" or spell:
            raise
        raise Refusal(
            refusal.code, "{reason} For melee, leave out --distance or set it to 1.", reason=refusal
        ) from refusal
    if as_json:
        print_json({"hit": odds.hit, "loss": odds.loss, "mean": odds.mean_loss, "down": odds.down})
        return
    language = language_of(lang, ruleset.id)
    print_line(language, _("{name} attacks {target}", name=own, target=other))
    print_line(language, odds.explained)
    summary = _(
        "Hits {hit} · mean loss {mean} · out of the fight {down}",
        hit=Percent(odds.hit),
        mean=round(float(odds.mean_loss), 2),
        down=Percent(odds.down),
    )
    print_line(language, summary)
    print_line(language)
    print_bars(language, odds.loss.items(), _("Loss"), _("Chance"))
